// A folder for a test's files, and checks that the tests of several formats share.
#pragma once

#include <doctest/doctest.h>

#include <lissom/core/kinematics.hpp>
#include <lissom/io/output_file.hpp>

namespace io_test {

using namespace lissom;

struct Scratch {
  io::Path folder = std::filesystem::temp_directory_path() / ("lissom-test-" + std::to_string(std::random_device()()));

  Scratch() { std::filesystem::create_directory(folder); }
  Scratch(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  io::Path operator/(std::string_view name) const { return folder / io::to_path(name); }
};

template <typename Value>
Value value_of(Result<Value> result) {
  REQUIRE_MESSAGE(static_cast<bool>(result), result.error().message);
  if constexpr (!std::is_void_v<Value>) return *std::move(result);
}

template <typename Value>
void expect_failure(const Result<Value>& result, const std::string& words) {
  REQUIRE_MESSAGE(!result, "expected a failure with: ", words);
  CHECK_MESSAGE(result.error().message.find(words) != std::string::npos, result.error().message, " lacks ", words);
}

// The greatest difference between world positions of joints of the same name.
template <typename Motion>
double position_gap(const Motion& a, const Motion& b) {
  REQUIRE(a.clip.size() == b.clip.size());
  const auto first = world_positions(a.skeleton, a.clip);
  const auto second = world_positions(b.skeleton, b.clip);
  double gap = 0;
  for (int joint = 0; joint < a.skeleton.size(); ++joint) {
    const int twin = b.skeleton.find(a.skeleton.name(joint));
    REQUIRE(twin != none);
    for (int frame = 0; frame < a.clip.size(); ++frame) {
      const double distance = (first.view()[frame][joint] - second.view()[frame][twin]).norm();
      if (!(distance <= gap)) gap = distance;
    }
  }
  return gap;
}

}  // namespace io_test
