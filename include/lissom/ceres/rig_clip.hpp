/// \file
/// Inverts a rig along a whole clip on Ceres. The residuals are the frame solver's, but the temporal term is each
/// channel's acceleration with the frames on both sides, so curves prepare for a pin or a bound and do not lag.
#pragma once

#include <lissom/ceres/rig_window.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// Starts from solve_rig's answer. Time and memory grow in step with the clip, because it is solved in overlapping
/// windows; a frame's pull on another dies away well within the overlap.
template <Rig R>
Result<RigSolution> solve_rig_clip(R rig, const RigTargets& targets, const RigOptions& options = {}) {
  constexpr int kept = 112;
  constexpr int overlap = 16;
  constexpr double first_pass = 0.1;  // Its share of the time.
  auto solver = RigSolver<R>::create(std::move(rig), options);
  if (!solver) return solver.error();
  auto solution = solve_rig(*solver, targets.stage(0, first_pass));
  if (!solution) return solution;

  detail::RigModel model = solver->model();
  detail::RigCall call(solver->rig());
  ControlCurves& curves = solution->curves;
  for (int first = 0, end = 0; end < curves.size(); first += kept) {
    end = minimum(first + kept + overlap, curves.size());
    detail::RigWindow(call, model, targets, *solution, first, end).solve();
    if (targets.progress) targets.progress(first_pass + (1 - first_pass) * end / curves.size());
  }

  detail::ErrorTally tally(*solution, model.settings.weights);
  std::vector<Vec3<double>> points(model.points());
  for (int frame = 0; frame < curves.size(); ++frame) {
    detail::normalize_quaternions(model.settings, frame, curves[frame]);
    call.evaluate(curves[frame], points);
    tally.add(frame, points, targets[frame]);
  }
  solution->evaluations += call.evaluations;
  return solution;
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
