// What the rig tests share. They use doctest's long macro names, because Ceres brings a CHECK of its own.
#pragma once

#include <doctest/doctest.h>

#include <lissom/rig/black_box.hpp>
#include <lissom/rig/humanoid_rig.hpp>
#include <lissom/rig/motion.hpp>
#include <lissom/rig/play.hpp>
#include <lissom/rig/solve_rig.hpp>
#include <synthetic/rig_clips.hpp>
#include <synthetic/walk.hpp>

namespace rig_test {

using namespace lissom;
using V = Vec3<double>;
using AnyBox = BlackBoxRig<std::function<void(std::span<const double>, std::span<V>)>>;

inline constexpr double mm = 1e-3;
inline constexpr double pi = std::numbers::pi;

template <typename Value>
Value must(Result<Value> result) {
  DOCTEST_REQUIRE_MESSAGE(result, result.error().message);
  return *std::move(result);
}

template <typename Value>
void expect_error(const Result<Value>& result, const std::string& words) {
  DOCTEST_REQUIRE_MESSAGE(!result, words);
  DOCTEST_CHECK_MESSAGE(result.error().message.find(words) != std::string::npos, result.error().message);
}

inline RigDescription ready_description(const HumanoidRigOptions& options = {}) {
  const auto person = synthetic::person<double>();
  return must(humanoid_rig(person, must(Humanoid::find(person)), options));
}

inline NativeRig ready_rig(const HumanoidRigOptions& options = {}) {
  return must(NativeRig::create(ready_description(options)));
}

/// A native rig behind a callback that rounds what goes in and comes out to `float`.
inline AnyBox boxed(NativeRig rig) {
  RigLayout layout = rig.layout();
  std::vector<double> rounded(layout.channels.size());
  return {
      std::move(layout), [rig = std::move(rig), rounded](std::span<const double> values, std::span<V> points) mutable {
        std::transform(values.begin(), values.end(), rounded.begin(), [](double v) { return static_cast<float>(v); });
        rig.evaluate(rounded, points);
        for (V& point : points) point = point.cast<float>().cast<double>();
      }};
}

inline Points<double> walk_targets(const NativeRig& rig, double seconds = 1.5) {
  const auto person = synthetic::person<double>();
  return must(rig_targets(rig, person, synthetic::walk(person, {.seconds = seconds, .rate = 30}),
                          JointMatch::one_to_one(person.size())));
}

/// The rig's points with some channels set, and the others at rest.
inline std::vector<V> points_with(NativeRig& rig, std::initializer_list<std::pair<const char*, double>> settings = {}) {
  std::vector<double> values = rig.layout().rest_values();
  for (const auto& [name, value] : settings) values.at(index_of(rig.layout().channels, name)) = value;
  std::vector<V> points(rig.layout().points.size());
  rig.evaluate(values, points);
  return points;
}

/// One point that two sliders move along x: the main `a`, and `b`.
inline AnyBox two_sliders(ChannelUse use_of_b) {
  return {{{{"a", ChannelKind::length}, {"b", ChannelKind::length, use_of_b}}, {{"p"}}},
          [](std::span<const double> values, std::span<V> points) {
            points[0] = {values[0] + values[1], 0, 0};
          }};
}

/// One point that stands at `x(frame)` on the x axis, at 30 frames a second.
inline Points<double> along_x(int frames, const std::function<double(int)>& x) {
  Points<double> points{.names = {String("p")}};
  for (int frame = 0; frame < frames; ++frame) {
    points.times.push_back(frame / 30.0);
    points.positions.insert(points.positions.end(), {x(frame), 0, 0});
  }
  return points;
}

}  // namespace rig_test
