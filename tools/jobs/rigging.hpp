/// \file
/// Rigs: making one, aiming it at a motion, solving it and playing its curves. `file` is what a failure calls the rig.
#pragma once

#include <lissom/rig/humanoid_rig.hpp>
#include <lissom/rig/key_reduction.hpp>
#include <lissom/rig/motion.hpp>
#include <lissom/rig/solve_rig.hpp>

#include "files.hpp"

namespace lissom::jobs {

/// The ready rig for a character, whose roles are settled.
RigDescription ready_rig(const MotionView& character, const HumanoidRigOptions& options);

/// A rig that runs.
NativeRig native_rig(const RigDescription& description, const std::string& file);

/// Where the rig's points should be, if the motion is on the rig's own character.
std::optional<Points<double>> own_targets(const NativeRig& rig, const MotionView& motion);

/// The motion of any humanoid whose roles are settled, on the joints of the rig's character.
Motion retargeted_to_rig(const NativeRig& rig, const MotionView& motion, const std::string& file);

/// Where the rig's points should be under that.
Points<double> retargeted_targets(const NativeRig& rig, const MotionView& motion, const std::string& file);

/// Solves frame by frame, or the `whole_clip` at once, and warns of poses out of reach and of jumps.
RigSolution solve_controls(const NativeRig& rig, const RigTargets& targets, const RigOptions& options, bool whole_clip,
                           const std::string& file);

/// Warns if the solver had to start afresh.
void warn_of_jumps(const RigSolution& solution);

/// Drops keys while no joint moves more than `tolerance`.
ReducedCurves reduced_controls(NativeRig& rig, const ControlCurves& curves, double tolerance, const std::string& file);

/// The character's motion under some curves. Here `file` is what a failure calls the curves.
Motion play_controls(NativeRig& rig, ControlCurves curves, const std::string& file);

/// Reads a table of curves.
ControlCurves load_controls(const std::string& path, const RigLayout& layout);

/// Writes one.
void save_controls(const std::string& path, const RigLayout& layout, const ControlCurves& curves);

}  // namespace lissom::jobs
