/// \file
/// From bare joint positions, as pose estimators and motion generators write them, to a skeleton and its motion.
#pragma once

#include <lissom/retarget/fit_skeleton.hpp>
#include <lissom/retarget/solve_poses.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// A motion in the unit and axes of the points that it was fitted to.
template <typename T>
struct FittedMotion {
  Skeleton<T> skeleton;      ///< With Mixamo's names, resting in a T pose.
  Clip<T> clip;              ///< One pose for each frame of the points, at its time.
  Vector<int> sources;       ///< For each joint, the point at which it lies, or none.
  T mean_error = 0;          ///< From those joints to their points.
  T max_error = 0;           ///< Of any of them, in any frame.
  int mirrored_axis = none;  ///< The axis that was negated because the points were a mirror image, or none.
};

/// fit_skeleton, then solve_poses.
template <typename T>
Result<FittedMotion<T>> fit_motion(const Points<T>& points, const SkeletonFitOptions<T>& options = {},
                                   const PoseSolverOptions<T>& solving = {}, Memory memory = {}) {
  auto fitted = fit_skeleton(points, options, memory);
  if (!fitted) return fitted.error();
  const Points<T>& goals = fitted->points;
  auto solved = solve_poses(fitted->skeleton, fitted->targets, {goals.view(), goals.confidences}, solving, memory);
  if (!solved) return solved.error();

  const auto [mean, largest] = detail::summarise(
      solved->errors, [&](std::size_t sample) { return fitted->sources[sample % fitted->sources.size()] != none; });
  return FittedMotion<T>{
      std::move(fitted->skeleton), std::move(solved->clip), std::move(fitted->sources), mean, largest,
      fitted->mirrored_axis};
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
