/// \file
/// A native rig's control curves as a clip of its character.
#pragma once

#include <lissom/core/clip.hpp>
#include <lissom/rig/curves.hpp>
#include <lissom/rig/native_rig.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// The character's motion under some control curves.
struct PlayedRig {
  Skeleton<double> skeleton;  ///< The rig's, in which only the joints translate that the curves shift.
  Clip<double> clip;          ///< At the curves' times.
};

/// Plays curves, with straight lines between their keys. The error names the frame and constraint that is not finite.
inline Result<PlayedRig> play_rig(NativeRig& rig, ControlCurves curves, Memory memory = {}) {
  constexpr double still = 1e-5;  // Of the rig's size. A joint that shifts less than this keeps its rest offset.
  constexpr int survey_step = 16;
  if (curves.channels != std::ssize(rig.layout().channels)) return fail("the curves are not this rig's");
  curves = fill_between_keys(rig.layout(), std::move(curves));
  const Skeleton<double>& free = rig.skeleton();
  Vector<Joint<double>> joints(memory);
  joints.reserve(free.size());
  for (int joint = 0; joint < free.size(); ++joint)
    joints.push_back({free.name(joint), free.parent(joint), free.rest(joint)});

  Pose<double> pose(free, memory);
  bool found_more = false;
  const auto play = [&](int frame) {
    auto posed = rig.pose(curves[frame], pose);
    for (int joint = 0; posed && joint < free.size(); ++joint) {
      const Vec3<double> shift = pose.view().translations[joint] - free.rest(joint).translation;
      if (joints[joint].translates || free.parent(joint) == none || shift.norm() <= still * rig.layout().size) continue;
      joints[joint].translates = found_more = true;
    }
    return posed;
  };
  // A clip must know its translating joints beforehand. Some frames show them; if one is missed, it is played again.
  for (int frame = 0; frame < curves.size() && play(frame);) frame += survey_step;
  while (true) {
    Skeleton<double> skeleton = *Skeleton<double>::create(joints, memory);
    Clip<double> clip(skeleton, curves.times, memory);
    found_more = false;
    for (int frame = 0; frame < clip.size(); ++frame) {
      if (const auto posed = play(frame); !posed) return fail("frame ", frame, ": ", posed.error().message);
      const PoseView<double> now = clip[frame], before = clip[maximum(frame - 1, 0)];
      for (int joint = 0; joint < free.size(); ++joint) {
        Transform<double> local = local_transform(free, pose, joint);
        local.rotation = same_sign(local.rotation, before.rotations[joint]);
        set_local_transform(skeleton, now, joint, local);
      }
    }
    if (!found_more) return PlayedRig{std::move(skeleton), std::move(clip)};
  }
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
