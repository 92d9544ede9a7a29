/// \file
/// A clip at other times.
#pragma once

#include <lissom/core/clip.hpp>
#include <lissom/core/detail/quantile.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// The mean of the seconds between frames, from a list of `float` or `double`; 0 for fewer than two.
template <typename Times>
double mean_frame_time(const Times& times) {
  if (times.size() < 2) return 0;
  return (static_cast<double>(times.back()) - times.front()) / static_cast<double>(times.size() - 1);
}

/// The median of the seconds between frames that differ in time; 0 if none do.
inline double median_frame_time(std::span<const double> times, Memory memory = {}) {
  Vector<double> steps(memory);
  for (std::size_t i = 1; i < times.size(); ++i) {
    if (times[i] > times[i - 1]) steps.push_back(times[i] - times[i - 1]);
  }
  // The lesser of two, since the other may be a pause.
  return steps.empty() ? 0 : detail::value_at_rank(steps, (steps.size() - 1) / 2);
}

/// Calls `blend(index, before, after, share)` for each of the `wanted` times, with the two of `times` around it.
/// Both lists are in order, and `times` is not empty. Beyond its ends, the first or last stands.
template <typename Blend>
void for_each_between(std::span<const double> times, std::span<const double> wanted, const Blend& blend) {
  for (std::size_t index = 0, before = 0; index < wanted.size(); ++index) {
    while (before + 2 < times.size() && times[before + 1] <= wanted[index]) ++before;
    const std::size_t after = minimum(before + 1, times.size() - 1);
    const double gap = times[after] - times[before];
    blend(static_cast<int>(index), static_cast<int>(before), static_cast<int>(after),
          gap > 0 ? saturated((wanted[index] - times[before]) / gap) : 1.0);
  }
}

/// Sets `pose` to `a` at `share` 0, to `b` at 1, and to their blend between. It may be either of them.
template <typename T>
void blend_poses(const ConstPoseView<T>& a, const ConstPoseView<T>& b, T share, const PoseView<T>& pose) {
  for (int i = 0; i < pose.rotations.size; ++i) pose.rotations.set(i, a.rotations[i].slerp(share, b.rotations[i]));
  for (int i = 0; i < pose.translations.size; ++i)
    pose.translations.set(i, a.translations[i] + (b.translations[i] - a.translations[i]) * share);
  for (int i = 0; i < pose.scales.size; ++i) pose.scales.set(i, a.scales[i] + (b.scales[i] - a.scales[i]) * share);
}

/// A clip of at least one frame, at the given times. Between frames over `longest_gap` seconds apart, the first is
/// held.
template <typename T>
Clip<T> resampled(const Skeleton<T>& skeleton, const ConstClipView<T>& clip, std::span<const double> times,
                  double longest_gap = 1 / negligible, Memory memory = {}) {
  Clip<T> result(skeleton, times, memory);
  for_each_between(clip.times, times, [&](int frame, int before, int after, double share) {
    if (clip.time(after) - clip.time(before) > longest_gap) share = std::floor(share);
    blend_poses<T>(clip[before], clip[after], static_cast<T>(share), result[frame]);
  });
  return result;
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
