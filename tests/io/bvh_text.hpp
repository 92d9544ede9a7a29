// Small BVH files to test with.
#pragma once

#include <iterator>
#include <lissom/io/bvh_read.hpp>
#include <lissom/io/bvh_write.hpp>
#include <sstream>

#include "scratch.hpp"

namespace io_test {

using Rows = std::vector<std::vector<double>>;

// A root with the given channels, such as "xyzZXY" with positions in lower case, and an End Site at (1, 2, 3).
// The first row is line 14.
inline std::string one_joint(std::string_view channels, const Rows& rows) {
  std::ostringstream text;
  text.precision(12);
  text << "HIERARCHY\nROOT Hips\n{\nOFFSET 10 20 30\nCHANNELS " << channels.size();
  for (const char c : channels) text << ' ' << static_cast<char>(c & ~' ') << (c >= 'x' ? "position" : "rotation");
  text << "\nEnd Site\n{\nOFFSET 1 2 3\n}\n}\nMOTION\nFrames: " << rows.size() << "\nFrame Time: 0.02\n";
  for (const auto& row : rows) {
    for (const double value : row) text << value << ' ';
    text << '\n';
  }
  return text.str();
}

template <typename T = double>
Result<io::Motion<T>> from_bvh(const std::string& text) {
  std::istringstream stream(text);
  return io::read_bvh<T>(stream, "a.bvh", text.size());
}

struct WrittenBvh {
  std::string text;
  io::Warnings warnings;
  Rows rows = {};
};

template <typename T>
WrittenBvh to_bvh(const io::Motion<T>& motion) {
  const Scratch scratch;
  WrittenBvh written{"", value_of(io::write_bvh(scratch / "a.bvh", motion))};
  written.text = value_of(io::read_file(scratch / "a.bvh"));
  std::istringstream lines(written.text.substr(written.text.find('\n', written.text.find("Frame Time:")) + 1));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    written.rows.emplace_back(std::istream_iterator<double>(words), std::istream_iterator<double>());
  }
  return written;
}

inline Quat<double> degrees_about(int axis, double degrees) {
  return Quat<double>(Eigen::AngleAxisd(degrees * std::numbers::pi / 180, Vec3<double>::Unit(axis)));
}

}  // namespace io_test
