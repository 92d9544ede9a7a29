// Seeded smooth curves for any rig, and the targets that they make: clips that the rig can reach exactly.
#pragma once

#include <lissom/core/points.hpp>
#include <lissom/rig/curves.hpp>
#include <numbers>
#include <random>

namespace synthetic {

/// Moves every main channel by the mean of three waves of up to 1 Hz: up to 0.6 radians, or 0.3 of the rig's size.
inline lissom::ControlCurves random_curves(const lissom::RigLayout& layout, unsigned seed, int frames,
                                           double rate = 30) {
  using enum lissom::ChannelKind;
  lissom::ControlCurves curves{.channels = static_cast<int>(layout.channels.size())};
  for (int frame = 0; frame < frames; ++frame) curves.times.push_back(frame / rate);
  curves.values.resize(curves.times.size() * layout.channels.size());
  std::mt19937 random(seed);
  const auto uniform = [&] { return static_cast<double>(random()) / 0x1p32; };
  int quaternion_part = 0;
  for (int index = 0; index < curves.channels; ++index) {
    const lissom::Channel& channel = layout.channels[index];
    const bool is_real_part = channel.kind == quaternion && quaternion_part++ % 4 == 0;
    const double reach = channel.kind == angle ? 0.6 : channel.kind == length ? 0.3 * layout.size : 0.3;
    for (int frame = 0; frame < frames; ++frame) curves[frame][index] = channel.rest;
    for (int wave = 0; wave < 3 && channel.use == lissom::ChannelUse::main && !is_real_part; ++wave) {
      const double hertz = 0.1 + 0.9 * uniform();
      const double phase = uniform();
      for (int frame = 0; frame < frames; ++frame) {
        curves[frame][index] += reach / 3 * std::sin(2 * std::numbers::pi * (hertz * curves.times[frame] + phase));
      }
    }
    for (int frame = 0; frame < frames && channel.kind == quaternion && quaternion_part % 4 == 0; ++frame) {
      Eigen::Map<Eigen::Vector4d>(&curves[frame][index - 3]).normalize();
    }
  }
  return curves;
}

/// Where a rig's points are in each frame.
template <lissom::Rig R>
lissom::Points<double> points_under(R& rig, const lissom::ControlCurves& curves) {
  lissom::Points<double> result{.times = curves.times};
  for (const lissom::RigPoint& point : rig.layout().points) result.names.emplace_back(point.name);
  std::vector<lissom::Vec3<double>> points(result.names.size());
  for (int frame = 0; frame < curves.size(); ++frame) {
    rig.evaluate(curves[frame], points);
    for (const auto& point : points) result.positions.insert(result.positions.end(), point.begin(), point.end());
  }
  return result;
}

/// The root of the sum over channels of the mean squared second difference.
inline double roughness(const lissom::ControlCurves& curves) {
  double sum = 0;
  for (int frame = 2; frame < curves.size(); ++frame) {
    for (int c = 0; c < curves.channels; ++c) {
      sum += lissom::squared(curves[frame][c] - 2 * curves[frame - 1][c] + curves[frame - 2][c]);
    }
  }
  return std::sqrt(sum / (curves.size() - 2));
}

/// The farthest that a point lies, halfway between two frames, from the middle of its places in them. A flip shows
/// here.
template <lissom::Rig R>
double error_between_keys(R& rig, const lissom::ControlCurves& curves, int first = 0) {
  const lissom::Points<double> on_keys = points_under(rig, curves);
  std::vector<double> values(curves.channels);
  std::vector<lissom::Vec3<double>> points(on_keys.names.size());
  double worst = 0;
  for (int frame = first + 1; frame < curves.size(); ++frame) {
    for (int c = 0; c < curves.channels; ++c) values[c] = (curves[frame - 1][c] + curves[frame][c]) / 2;
    rig.evaluate(values, points);
    for (int p = 0; p < std::ssize(points); ++p) {
      worst = std::max(worst, (points[p] - (on_keys.view()[frame - 1][p] + on_keys.view()[frame][p]) / 2).norm());
    }
  }
  return worst;
}

}  // namespace synthetic
