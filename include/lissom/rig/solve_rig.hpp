/// \file
/// Inverts a rig along a whole clip, frame by frame, and reports how near each point came.
#pragma once

#include <lissom/core/clip.hpp>
#include <lissom/rig/solver.hpp>
#include <lissom/rig/targets.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// Distances from targets, in the points' unit.
struct RigError {
  double mean = 0;         ///< Over the frames that have a target.
  double worst = 0;        ///< The greatest.
  int worst_frame = none;  ///< Where it lies, or none if there was no target.
};

/// Control curves, and how well they meet their targets.
struct RigSolution {
  ControlCurves curves = {};           ///< Every channel in every frame.
  Vector<RigError> point_errors = {};  ///< By point, so that a pose out of the rig's reach is seen.
  RigError error = {};                 ///< Over all points that have a weight.
  int worst_point = none;              ///< The point with the greatest error.
  Vector<int> cuts = {};               ///< The frames that do not follow on from the one before.
  int recoveries = 0;                  ///< Frames in which the solver lost track and found it again.
  std::int64_t evaluations = 0;        ///< Calls of the rig, without the probing.
  std::int64_t measurements = 0;       ///< Calls of a CorrectedRig's original.
};

namespace detail {

/// Sums the errors of frame after frame into a solution.
class ErrorTally {
 public:
  ErrorTally(RigSolution& solution, std::span<const double> weights)
      : solution_(solution), weights_(weights), counts_(weights.size(), solution.point_errors.get_allocator()) {
    solution.point_errors.assign(weights.size(), {});
    solution.error = {};
  }

  void add(int frame, std::span<const Vec3<double>> points, const StridedVectors<const double>& targets) {
    const auto count_in = [&](RigError& error, double& count, double distance) {
      error.mean += (distance - error.mean) / ++count;
      if (distance <= error.worst && error.worst_frame != none) return false;
      error = {error.mean, distance, frame};
      return true;
    };
    for (int p = 0; p < targets.size; ++p) {
      if (!is_finite(targets[p])) continue;
      const double distance = (points[p] - targets[p]).norm();
      count_in(solution_.point_errors[p], counts_[p], distance);
      if (weights_[p] > 0 && count_in(solution_.error, count_, distance)) solution_.worst_point = p;
    }
  }

 private:
  RigSolution& solution_;
  std::span<const double> weights_;
  Vector<double> counts_;
  double count_ = 0;
};

}  // namespace detail

/// Runs a solver over a clip, from a reset. A frame without targets gets values on the line between its neighbours.
/// The error names the frame and the channel if the rig returns NaN.
template <Rig R>
Result<RigSolution> solve_rig(RigSolver<R>& solver, const RigTargets& targets, Memory memory = {}) {
  const RigLayout& layout = solver.rig().layout();
  const PointsView<const double>& points = targets.points;
  const int channels = static_cast<int>(layout.channels.size());
  if (points.first.size != std::ssize(layout.points)) {
    return fail("the rig has ", layout.points.size(), " points, but the targets have ", points.first.size);
  }
  if (targets.guide != nullptr && (targets.guide->channels != channels || targets.guide->size() != points.size())) {
    return fail("the guide needs ", channels, " channels in ", points.size(), " frames");
  }
  if (const auto ordered = validate_times(points.times); !ordered) return ordered.error();

  RigSolution solution{ControlCurves::without_keys(channels, points.times, memory),
                       Vector<RigError>(memory),
                       {},
                       none,
                       Vector<int>(memory)};
  detail::ErrorTally tally(solution, solver.model().settings.weights);
  solver.reset();
  for (int frame = 0; frame < points.size(); ++frame) {
    const double dt = frame > 0 ? points.times[frame] - points.times[frame - 1] : 0;
    const StridedVectors<const double> goals = targets[frame];
    const RigFit fit = solver.update(goals, dt, targets.guide ? (*targets.guide)[frame] : std::span<const double>());
    if (fit.status == RigStatus::faulty) {
      if (fit.measurements > 0 && fit.faulty_channel == none)
        return fail("frame ", frame, ": the original rig returns NaN");
      if (fit.faulty_channel == none) return fail("frame ", frame, ": the rig returns NaN for the values pinned there");
      return fail("frame ", frame, ": the rig returns NaN as channel '", layout.channels[fit.faulty_channel].name,
                  "' moves");
    }
    if (fit.status != RigStatus::skipped) {
      std::copy(solver.values().begin(), solver.values().end(), solution.curves[frame].begin());
      tally.add(frame, solver.points(), goals);
    }
    solver.model().settings.each_pin(frame,
                                     [&](int channel, double value) { solution.curves[frame][channel] = value; });
    if (fit.status == RigStatus::searched || fit.status == RigStatus::recovered) solution.cuts.push_back(frame);
    solution.recoveries += fit.status == RigStatus::recovered ? 1 : 0;
    solution.evaluations += fit.evaluations;
    solution.measurements += fit.measurements;
    if (targets.progress) targets.progress((frame + 1.0) / points.size());
  }
  if (points.size() > 0 && solution.worst_point == none) return fail("no frame has a finite target");
  solution.curves = fill_between_keys(layout, std::move(solution.curves));
  return solution;
}

/// The same with a solver of its own.
template <Rig R>
Result<RigSolution> solve_rig(R rig, const RigTargets& targets, const RigOptions& options = {}, Memory memory = {}) {
  auto solver = RigSolver<R>::create(std::move(rig), options, memory);
  if (!solver) return solver.error();
  return solve_rig(*solver, targets, memory);
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
