/// \file
/// Even frame times, which BVH needs, from uneven ones.
#pragma once

#include <lissom/core/resample.hpp>
#include <lissom/io/limits.hpp>
#include <lissom/io/motion.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io {

/// Whether frames lie at even steps.
inline bool is_even(std::span<const double> times) {
  constexpr double slack = 0.07;  // Of a frame. Times rounded to milliseconds are this far off at 120 frames a second.
  const double step = mean_frame_time(times);
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (abs(times[i] - times[0] - step * static_cast<double>(i)) > slack * step) return false;
  }
  return true;
}

/// A clip with uneven times at even steps, near its usual rate. Its first and last frames stay where they are.
template <typename T>
Result<Clip<T>> resampled_evenly(const Skeleton<T>& skeleton, const ConstClipView<T>& clip) {
  const double usual = median_frame_time(clip.times);
  if (usual == 0) return fail("a clip needs two different times to be resampled");
  const double duration = clip.times.back() - clip.times.front();
  const auto steps = static_cast<int>(minimum(std::rint(duration / usual), static_cast<double>(max_frames)));
  const std::uint64_t numbers = clip.times.size() * scalar_count(skeleton.pose_size());
  if (const auto fits = validate_size(skeleton.size(), steps + 1, numbers); !fits) {
    return fail("the times have too long a gap for even steps: ", fits.error().message);
  }

  Vector<double> times(static_cast<std::size_t>(steps) + 1);
  for (int frame = 0; frame <= steps; ++frame) times[frame] = clip.time(0) + duration * frame / steps;
  return resampled(skeleton, clip, times);
}

}  // namespace lissom::inline v0::io
LISSOM_END_HEADER
