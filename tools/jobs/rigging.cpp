#include "rigging.hpp"

// First, because the rig's pipeline calls what it declares.
#include "retargeting.hpp"

// Then the pipeline itself.
#include <lissom/io/control_curves.hpp>
#include <lissom/pipeline/rig_motion.hpp>
#include <lissom/rig/play.hpp>
#ifdef LISSOM_HAS_CERES
#include <lissom/ceres/rig_clip.hpp>
#endif

namespace lissom::jobs {
namespace {

Result<RigSolution> solve_in_form(const NativeRig& rig, const RigTargets& targets, const RigOptions& options,
                                  bool whole_clip) {
  if (!whole_clip) return solve_rig(rig, targets, options);
#ifdef LISSOM_HAS_CERES
  return solve_rig_clip(rig, targets, options);
#else
  throw Failure("--whole-clip needs a lissom that was built with Ceres");
#endif
}

}  // namespace

RigDescription ready_rig(const MotionView& character, const HumanoidRigOptions& options) {
  const ConstClipView<double> own = character.is_bvh ? character.clip : ConstClipView<double>();
  RigDescription rig = must(character_rig(character.skeleton, own, character.roles, options), character.file);
  native_rig(rig, character.file);
  return rig;
}

NativeRig native_rig(const RigDescription& description, const std::string& file) {
  return must(NativeRig::create(description), file);
}

std::optional<Points<double>> own_targets(const NativeRig& rig, const MotionView& motion) {
  const auto match = match_joints(rig, motion.skeleton);
  if (!match || motion.clip.size() == 0) return std::nullopt;
  return must(rig_targets(rig, motion.skeleton, motion.clip, *match), motion.file);
}

Motion retargeted_to_rig(const NativeRig& rig, const MotionView& motion, const std::string& file) {
  progress("retargeting");
  auto moved = retarget_to_rig(rig, motion.skeleton, motion.clip,
                               {.source_roles = motion.roles, .trust_source_rest = motion.is_gltf});
  if (!moved) blame_side(moved.error(), motion.file, file);
  return {std::move(moved->skeleton), std::move(moved->clip)};
}

Points<double> retargeted_targets(const NativeRig& rig, const MotionView& motion, const std::string& file) {
  const Motion moved = retargeted_to_rig(rig, motion, file);
  return must(rig_targets(rig, moved.skeleton, moved.clip, JointMatch::one_to_one(rig.skeleton().size())), motion.file);
}

RigSolution solve_controls(const NativeRig& rig, const RigTargets& targets, const RigOptions& options, bool whole_clip,
                           const std::string& file) {
  constexpr double unreached = 0.01;  // Of the rig's size.
  RigTargets watched = targets;
  watched.progress = [](double share) { progress("solving", share); };
  RigSolution solution = must(solve_in_form(rig, watched, options, whole_clip), file);
  if (solution.error.worst > unreached * rig.layout().size) {
    warn(fmt::format("the rig does not reach the pose at {} in frame {}; --report lists every joint",
                     rig.layout().points[solution.worst_point].name, solution.error.worst_frame));
  }
  warn_of_jumps(solution);
  return solution;
}

void warn_of_jumps(const RigSolution& solution) {
  if (solution.recoveries > 0)
    warn(fmt::format("the curves jump in {} frames, where the solver had to start afresh", solution.recoveries));
}

ReducedCurves reduced_controls(NativeRig& rig, const ControlCurves& curves, double tolerance, const std::string& file) {
  progress("reducing keys");
  return must(reduce_keys(rig, curves, tolerance), file);
}

Motion play_controls(NativeRig& rig, ControlCurves curves, const std::string& file) {
  progress("playing");
  PlayedRig played = must(play_rig(rig, std::move(curves)), file);
  return {std::move(played.skeleton), std::move(played.clip)};
}

ControlCurves load_controls(const std::string& path, const RigLayout& layout) {
  progress("reading");
  return must(io::read_curves(io::to_path(path), layout));
}

void save_controls(const std::string& path, const RigLayout& layout, const ControlCurves& curves) {
  progress("writing");
  must(io::write_curves(io::to_path(path), layout, curves));
}

}  // namespace lissom::jobs
