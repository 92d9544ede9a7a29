// Motions with a known truth, noise for them, and measures of error.
#pragma once

#include <doctest/doctest.h>

#include <lissom/decomposition/layers.hpp>
#include <lissom/decomposition/live_smoother.hpp>
#include <lissom/decomposition/smooth.hpp>
#include <synthetic/random.hpp>
#include <synthetic/walk.hpp>

namespace motions {

using Clip = lissom::Clip<double>;
using Points = lissom::Points<double>;
using Quat = lissom::Quat<double>;
using Vec3 = lissom::Vec3<double>;
using Options = lissom::SmoothOptions<double>;

inline constexpr double degree = std::numbers::pi / 180;
inline constexpr double turn = 2 * std::numbers::pi;
inline constexpr double lost = lissom::missing<double>;

inline const lissom::Skeleton<double>& person() {
  static const auto skeleton = synthetic::person<double>();
  return skeleton;
}

inline Clip walk(double seconds = 3, double rate = 60) {
  return synthetic::walk(person(), {.seconds = seconds, .rate = rate});
}

inline void twist(Clip& clip, int frame, int joint, const Vec3& by) {
  clip[frame].rotations.set(joint, clip[frame].rotations[joint] * lissom::exp_map(by));
}

// White noise of `level` degrees on every joint, and `level` times 5 mm on the root.
inline Clip noisy(Clip clip, double level = 1) {
  synthetic::Random random(1);
  for (int frame = 0; frame < clip.size(); ++frame) {
    for (int joint = 0; joint < person().size(); ++joint)
      twist(clip, frame, joint, random.normal_vector(level * degree));
    clip[frame].translations.set(0, clip[frame].translations[0] + random.normal_vector(level * 0.005));
  }
  return clip;
}

inline Clip smoothed(Clip clip, const Options& options = {}, const lissom::Certainty<double>& certainty = {}) {
  REQUIRE(lissom::smooth(person(), clip, options, certainty));
  return clip;
}

inline Clip smoothed_live(Clip clip, const lissom::LiveSmootherOptions<double>& options = {}) {
  REQUIRE(lissom::smooth_live(person(), clip, options));
  return clip;
}

// The mean distance between points, over `count` frames from `first` on.
inline double distance(const Points& a, const Points& b, int first = 0, int count = -1) {
  if (count < 0) count = a.view().size() - first;
  double sum = 0;
  for (int frame = first; frame < first + count; ++frame) {
    for (int i = 0; i < a.view().first.size; ++i) sum += (a.view()[frame][i] - b.view()[frame][i]).norm();
  }
  return sum / count / a.view().first.size;
}

inline Points positions(const Clip& clip) { return lissom::world_positions(person(), clip); }

inline double distance(const Clip& a, const Clip& b, int first = 0, int count = -1) {
  return distance(positions(a), positions(b), first, count);
}

inline bool same_times(const Clip& a, const Clip& b) {
  return std::equal(a.times().begin(), a.times().end(), b.times().begin(), b.times().end());
}

inline double angle(const Clip& a, const Clip& b, int frame, int joint) {
  return a[frame].rotations[joint].angularDistance(b[frame].rotations[joint]);
}

inline double worst_angle(const Clip& a, const Clip& b, int joint) {
  double worst = 0;
  for (int frame = 0; frame < a.size(); ++frame) worst = lissom::maximum(worst, angle(a, b, frame, joint));
  return worst;
}

// A walk whose hips also spin about the vertical.
inline Clip spinning(double turns_a_second, double rate) {
  Clip clip = walk(3, rate);
  for (int frame = 0; frame < clip.size(); ++frame) twist(clip, frame, 0, {0, turn * turns_a_second * frame / rate, 0});
  return clip;
}

// One point that follows `path`, at the given times.
template <typename Path>
Points traced(const std::vector<double>& times, Path path) {
  Points points{.names = {"point"}, .times = {times.begin(), times.end()}};
  for (const double time : times) {
    const Vec3 at = path(time);
    points.positions.insert(points.positions.end(), at.data(), at.data() + 3);
  }
  return points;
}

inline std::vector<double> even_times(int frames, double rate) {
  std::vector<double> times(frames);
  for (int frame = 0; frame < frames; ++frame) times[frame] = frame / rate;
  return times;
}

inline std::vector<double> uneven_times(int frames, double rate) {
  std::vector<double> times = even_times(frames, rate);
  synthetic::Random random(2);
  for (double& time : times) time += random.uniform(0, 0.95 / rate);
  return times;
}

inline Vec3 circle(double time) { return {std::cos(turn * time), std::sin(turn * time), 0.3 * time}; }

inline Points noisy(Points points, double size) {
  synthetic::Random random(1);
  for (int frame = 0; frame < points.view().size(); ++frame) {
    const auto row = points.view()[frame];
    for (int i = 0; i < row.size; ++i) row.set(i, row[i] + random.normal_vector(size));
  }
  return points;
}

inline Points smoothed(Points points, const Options& options = {}, const lissom::Certainty<double>& certainty = {}) {
  REQUIRE(lissom::smooth(points.view(), options, certainty));
  return points;
}

}  // namespace motions
