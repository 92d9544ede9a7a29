/// \file
/// The usual clean-up of a capture: smooth, then feet. In that order, because contacts are easier to find without
/// noise, and smoothing afterwards would let planted feet slide again.
#pragma once

#include <lissom/contact/clean_feet.hpp>
#include <lissom/decomposition/live_smoother.hpp>
#include <lissom/decomposition/smooth.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// Settings of `clean`.
template <typename T>
struct CleanOptions {
  SmoothOptions<T> smooth = {};  ///< For the first step.
  FootLockOptions<T> feet = {};  ///< For the second. Give it the up axis: see find_up_axis.
};

/// Settings of `clean_live`.
template <typename T>
struct LiveCleanOptions {
  LiveSmootherOptions<T> smooth = {};  ///< For the first step.
  FootLockOptions<T> feet = {};        ///< For the second.
};

/// What `clean` or `clean_live` found and did.
template <typename T>
struct CleanReport {
  SmoothReport smooth;  ///< Of the input.
  FootReport<T> feet;   ///< Its sliding before is that of the smoothed motion.
};

/// Smooths a clip and then holds its planted feet, in place. `contacts`, by frame and then leg, replace the detected
/// ones unless empty. A failure changes nothing.
template <typename T>
Result<CleanReport<T>> clean(const Skeleton<T>& skeleton, std::span<const Leg> legs, const ClipView<T>& clip,
                             const CleanOptions<T>& options = {}, std::span<const FootContact> contacts = {},
                             Memory memory = {}) {
  if (auto valid = detail::validate_feet<T>(skeleton, legs, clip, options.feet, contacts); !valid) return valid.error();
  const auto smoothed = smooth(skeleton, clip, options.smooth, {}, memory);
  if (!smoothed) return smoothed.error();
  return CleanReport<T>{*smoothed, *clean_feet(skeleton, legs, clip, options.feet, contacts, memory)};
}

/// The same as a LiveSmoother and then a FootLock would do it: each frame depends only on those up to the lag after it.
template <typename T>
Result<CleanReport<T>> clean_live(const Skeleton<T>& skeleton, std::span<const Leg> legs, const ClipView<T>& clip,
                                  const LiveCleanOptions<T>& options = {}, std::span<const FootContact> contacts = {},
                                  Memory memory = {}) {
  if (auto valid = detail::validate_feet<T>(skeleton, legs, clip, options.feet, contacts); !valid) return valid.error();
  const auto smoothed = smooth_live(skeleton, clip, options.smooth, {}, memory);
  if (!smoothed) return smoothed.error();
  return CleanReport<T>{*smoothed, *clean_feet_live(skeleton, legs, clip, options.feet, contacts, memory)};
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
