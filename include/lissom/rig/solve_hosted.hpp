/// \file
/// Solves a rig that lives in another program, its host, with the help of a native export of it.
#pragma once

#include <lissom/rig/black_box.hpp>
#include <lissom/rig/corrected_rig.hpp>
#include <lissom/rig/detail/hindsight.hpp>
#include <lissom/rig/native_rig.hpp>
#include <lissom/rig/solve_rig.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// Asks the host where the export's points are under these values of its channels. See NativeRig::points_on.
using RigHost = std::function<void(std::span<const double>, std::span<Vec3<double>>)>;

/// How much of the host's rig an export carries.
enum class RigLikeness : std::uint8_t {
  whole,    ///< All that moves it. The export is solved, and the host corrects that.
  partial,  ///< Not all. If the same falls short, the host is solved as a black box too, and the better result kept.
  layout,   ///< Only its channels and points. The host is solved as a black box.
};

/// What solve_hosted_rig found.
struct HostedSolution {
  RigSolution solution;     ///< With the errors in the host.
  bool by_black_box;        ///< Whether it came from the host alone.
  std::int64_t host_calls;  ///< All of them, with any probing.
};

namespace detail {

/// Solves the export alone, smooths what its points leave free, and then corrects each frame from there.
inline Result<RigSolution> solve_corrected(const NativeRig& exported, const RigHost& host, const RigTargets& targets,
                                           RigOptions options) {
  constexpr double draft_share = 0.15;  // Of the time.
  constexpr double on_draft = 3e-4;     // It stands in for the temporal term, and is as faint.
  if (targets.guide != nullptr) return solve_rig(CorrectedRig(exported, host), targets, options);
  auto solver = RigSolver<NativeRig>::create(exported, options);
  auto draft = solver ? solve_rig(*solver, targets.stage(0, draft_share)) : solver.error();
  if (!draft) return draft.error();
  RigCall call(solver->rig());
  const ControlCurves guide = with_hindsight(call, solver->model(), std::move(draft->curves));

  options.guide_weight = on_draft * options.temporal_weight;
  options.temporal_weight = 0;
  options.recover = false;
  options.start_at_guide = true;
  RigTargets guided = targets.stage(draft_share, 1);
  guided.guide = &guide;
  auto solution = solve_rig(CorrectedRig(exported, host), guided, options);
  if (solution) {
    solution->cuts = std::move(draft->cuts);
    solution->recoveries = draft->recoveries;
    solution->evaluations += draft->evaluations + call.evaluations;
  }
  return solution;
}

}  // namespace detail

/// Finds the curves under which the host's points meet the targets.
inline Result<HostedSolution> solve_hosted_rig(const NativeRig& exported, RigLikeness likeness, const RigHost& host,
                                               const RigTargets& targets, const RigOptions& options = {}) {
  constexpr double close_enough = 0.005;  // Of the rig's size. A black box would not end much nearer.
  std::int64_t calls = 0;
  const auto counted = [&](std::span<const double> values, std::span<Vec3<double>> points) {
    ++calls;
    host(values, points);
  };
  Result<RigSolution> corrected = Error();
  if (likeness != RigLikeness::layout) corrected = detail::solve_corrected(exported, counted, targets, options);
  if (likeness == RigLikeness::whole && !corrected) return corrected.error();
  if (likeness == RigLikeness::whole || (corrected && corrected->error.worst < close_enough * exported.layout().size)) {
    return HostedSolution{*std::move(corrected), false, calls};
  }
  auto boxed = solve_rig(BlackBoxRig(exported.layout(), counted), targets, options);
  if (!boxed && !corrected) return boxed.error();
  const bool is_better = boxed && (!corrected || boxed->error.mean < corrected->error.mean);
  return HostedSolution{is_better ? *std::move(boxed) : *std::move(corrected), is_better, calls};
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
