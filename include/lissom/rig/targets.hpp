/// \file
/// What a clip's solve aims at.
#pragma once

#include <functional>
#include <lissom/core/points.hpp>
#include <lissom/rig/curves.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// Where a rig's points should be in each frame, and the values that its channels should stay near.
struct RigTargets {
  PointsView<const double> points = {};       ///< For each of the rig's points. NaN leaves one out.
  const ControlCurves* guide = nullptr;       ///< Values to stay near, in the same frames. NaN gives none.
  std::function<void(double)> progress = {};  ///< Told the share that is done, after each frame.
  /// If set, it gives a frame's points on request, and `points` only their number and the times. See clip_targets.
  std::function<StridedVectors<const double>(int)> source = {};

  /// One frame's points. They may go stale when another's are asked for.
  StridedVectors<const double> operator[](int frame) const { return source ? source(frame) : points[frame]; }

  /// The same targets for a stage of the work, which runs from the share `first` to `last`.
  RigTargets stage(double first, double last) const {
    RigTargets part = *this;
    if (progress) part.progress = [=, whole = progress](double share) { whole(std::lerp(first, last, share)); };
    return part;
  }
};

}  // namespace lissom::inline v0
LISSOM_END_HEADER
