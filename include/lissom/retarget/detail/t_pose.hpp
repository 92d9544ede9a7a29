/// \file
/// Bends a standing pose into the T pose that all skeletons share: Y up, facing +Z, left arm along +X, palms down.
#pragma once

#include <lissom/core/rotation_vector.hpp>
#include <lissom/retarget/detail/stance_survey.hpp>
#include <lissom/retarget/detail/subtree.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// The rotation that takes +Y to a unit `up`, and +X as near to `left` as it can.
template <typename T>
Quat<T> body_frame(const Vec3<T>& left, const Vec3<T>& up) {
  const Quat<T> tilt = rotation_between<T>(Vec3<T>::UnitY(), up);
  const Vec3<T> level = tilt.conjugate() * left;
  return tilt * exp_map<T>(Vec3<T>::UnitY() * atan2(-level.z(), level.x()));
}

/// World transforms in the body's frame, which its functions change in place.
template <typename T>
struct TPoser {
  const Skeleton<T>& skeleton;
  const Humanoid& humanoid;
  std::span<Transform<T>> world;
  Memory memory;

  /// From one role's joint to another's, or zero if either is empty.
  Vec3<T> between(Role from, Role to) const {
    if (humanoid[from] == none || humanoid[to] == none) return Vec3<T>::Zero();
    return world[humanoid[to]].translation - world[humanoid[from]].translation;
  }

  /// Turns a role's joint, and all below it, about the joint.
  void turn(Role role, const Quat<T>& rotation) const {
    const int top = humanoid[role];
    if (top == none) return;
    const Vec3<T> pivot = world[top].translation;
    const Vector<char> turned = subtree(skeleton, top, memory);
    for (int joint = top; joint < skeleton.size(); ++joint) {
      if (turned[joint] == 0) continue;
      world[joint].translation = pivot + rotation * Vec3<T>(world[joint].translation - pivot);
      world[joint].rotation = rotation * world[joint].rotation;
    }
  }

  /// Points a limb's bone the shortest way.
  void aim(Role bone, const Vec3<T>& direction) const {
    turn(bone, rotation_between(between(bone, bone + 1), direction));
  }

  /// `designed` says that the pose is a rest pose, and no frame of a motion.
  void pose_arm(Side side, bool designed) const {
    const Vec3<T> outward = Vec3<T>::UnitX() * T(side == Side::left ? 1 : -1);
    const Role forearm = on_side(side, Role::left_forearm);
    if (humanoid[forearm] == none) return;
    const Quat<T> direct = rotation_between(between(forearm, forearm + 1), outward) * world[humanoid[forearm]].rotation;
    aim(on_side(side, Role::left_upper_arm), outward);
    aim(forearm, outward);
    if (!designed) {
      // A person's palm turns down as a hanging arm bends, about as far as the shortest way out to the side has it.
      constexpr T most_pronated = T(0.9);
      const T pronation = log_map<T>(direct * world[humanoid[forearm]].rotation.conjugate()).x();
      turn(forearm, exp_map<T>(Vec3<T>::UnitX() * clamped(pronation, -most_pronated, most_pronated)));
    }

    // With the palm down the knuckles run forwards. Hands are never square, so only a clear roll is taken out.
    constexpr T clear_roll = T(0.9);
    const Vec3<T> knuckles = between(on_side(side, Role::left_ring_1), on_side(side, Role::left_index_1));
    if (const T roll = atan2(knuckles.y(), knuckles.z()); designed && abs(roll) > clear_roll) {
      turn(forearm, exp_map<T>(Vec3<T>::UnitX() * roll));
    }
    for (int finger = 1; finger < finger_count; ++finger) {
      for (int joint = 0; joint + 1 < finger_joints; ++joint) {
        const Role bone = finger_role(side, finger, joint);
        const Vec3<T> curled = between(bone, bone + 1);
        aim(bone, Vec3<T>(outward.x() * std::hypot(curled.x(), curled.y()), 0, curled.z()));
      }
    }
  }

  void pose_leg(Side side, const FlatFoot<T>& flat, bool designed) const {
    const Role thigh = on_side(side, Role::left_thigh);
    const Role foot = on_side(side, Role::left_foot);
    const Role toes = on_side(side, Role::left_toe);
    const Quat<T> sole = rest_sole(side) * world[humanoid[foot]].rotation;
    aim(thigh, -Vec3<T>::UnitY());
    aim(thigh + 1, -Vec3<T>::UnitY());
    turn(foot, sole * world[humanoid[foot]].rotation.conjugate());

    // A skeleton fitted to markers stands some way off its rest pose. Much more is a dancer on tiptoe throughout.
    constexpr T plausible = T(0.75);  // The cosine of 41 degrees.
    constexpr T pointed = T(-0.9);    // The sine of the slope from ankle to toe.
    const bool rests_flat = designed && normalized(between(foot, toes)).y() > pointed;
    for (const auto& [role, local_up] : {std::pair(foot, flat.foot_up), std::pair(toes, flat.toe_up)}) {
      if (humanoid[role] == none) continue;
      const Vec3<T> up = normalized<T>(world[humanoid[role]].rotation * local_up);
      if (rests_flat && up.y() < plausible) break;
      turn(role, rotation_between<T>(up, Vec3<T>::UnitY()));
    }
    const Vec3<T> ahead = between(foot, toes);
    if (ahead.z() > abs(ahead.y()) / 4) turn(foot, exp_map<T>(Vec3<T>::UnitY() * -atan2(ahead.x(), ahead.z())));
  }

  /// What levels a foot at rest. Most rest flat whatever the leg does, but Acclaim's splay with the leg, toes and all.
  Quat<T> rest_sole(Side side) const {
    constexpr T splayed = T(0.25);  // Radians.
    const Role foot = on_side(side, Role::left_foot);
    const Vec3<T> leg = between(on_side(side, Role::left_thigh), foot);
    const T splay = atan2(leg.x(), -leg.y());
    const Quat<T> upright = exp_map<T>(Vec3<T>::UnitZ() * -splay);
    const Vec3<T> toes = between(foot, foot + 1);
    return abs(splay) > splayed && abs((upright * toes).x()) < abs(toes.x()) / 2 ? upright : Quat<T>(1, 0, 0, 0);
  }
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
