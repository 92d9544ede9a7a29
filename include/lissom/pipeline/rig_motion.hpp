/// \file
/// From a character to its ready rig, and from any skeleton's clip to one on a rig's character, by retargeting.
#pragma once

#include <lissom/core/humanoid_motion.hpp>
#include <lissom/pipeline/retarget.hpp>
#include <lissom/rig/humanoid_rig.hpp>
#include <lissom/rig/motion.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// The ready rig for a character as a file holds it. `clip` is empty, or the character's own motion where the rest pose
/// may not show how it stands, as in a BVH file; the rig then keeps what retargeting learns from that.
inline Result<RigDescription> character_rig(const Skeleton<double>& skeleton, const ConstClipView<double>& clip,
                                            std::span<const RoleOverride> roles = {},
                                            const HumanoidRigOptions& options = {}) {
  const auto humanoid = find_humanoid(skeleton, clip, roles);
  if (!humanoid) return humanoid.error();
  if (clip.size() == 0) return humanoid_rig(skeleton, *humanoid, options);
  const auto stance = Stance<double>::find(skeleton, *humanoid, clip);
  if (!stance) return stance.error();

  std::vector<Joint<double>> joints;
  std::vector<bool> is_below_hips;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const int parent = skeleton.parent(joint);
    is_below_hips.push_back(parent != none && (parent == (*humanoid)[Role::hips] || is_below_hips[parent]));
    Transform<double>& rest = joints.emplace_back(skeleton.joint(joint)).rest;
    rest = local_transform(skeleton, stance->pose, joint);
    if (!is_below_hips.back()) rest.translation = skeleton.rest(joint).translation;
  }
  const auto standing = Skeleton<double>::create(joints);
  auto rig = standing ? humanoid_rig(*standing, *humanoid, options) : standing.error();
  if (rig) {
    rig->stance = {
        stance->frame, 0, stance->ankle_height, stance->leg_length, {stance->t_pose.begin(), stance->t_pose.end()}};
  }
  return rig;
}

/// Retargets a clip onto a rig's character, with its contacts kept. It is ready for clip_targets with
/// JointMatch::one_to_one.
/// The rig supplies the target's roles and stance. An error about either skeleton starts with "source: " or "target: ".
inline Result<Retargeted<double>> retarget_to_rig(const NativeRig& rig, const Skeleton<double>& source,
                                                  const ConstClipView<double>& clip,
                                                  RetargetOptions<double> options = {}) {
  std::vector<RoleOverride> roles;
  std::vector<Joint<double>> joints;
  for (int joint = 0; joint < rig.skeleton().size(); ++joint) {
    if (const auto role = rig.role(joint)) roles.push_back({*role, joint});
    joints.emplace_back(rig.skeleton().joint(joint)).translates = false;
  }
  const Skeleton<double> character = *Skeleton<double>::create(joints);
  if (options.target_roles.empty()) options.target_roles = roles;

  std::optional<Stance<double>> stance;
  if (const RigStance& s = rig.stance(); !s.t_pose.empty()) {
    if (std::ssize(s.t_pose) != character.size() || !(s.leg_length > 0)) {
      return fail("target: its stance needs a leg length, and a transform for each joint");
    }
    const auto humanoid = Humanoid::find(character, options.target_roles);
    if (const auto whole = humanoid ? humanoid->require_upper_body() : humanoid.error(); !whole) {
      return fail("target: ", whole.error().message);
    }
    options.target_stance = &stance.emplace(Stance<double>{*humanoid,
                                                           Pose<double>(character),
                                                           {s.t_pose.begin(), s.t_pose.end()},
                                                           normalized(s.frame),
                                                           s.leg_length,
                                                           s.ankle_height,
                                                           s.floor});
  }
  return retarget_motion(source, clip, character, options);
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
