/// \file
/// How a joint likes to move, and how far it can: what decides a pose where the points do not.
#pragma once

#include <lissom/core/skeleton.hpp>
#include <numbers>

namespace lissom::inline v0 {

/// One joint's habits and limits. Vectors and rotations are in the rest pose's world axes, so bone axes do not matter.
/// Angles are in radians from `neutral`. A give is a standard deviation: it weighs against the points' noise, and so
/// yields to exact points. Limits hold whatever the points say.
template <typename T>
struct JointRule {
  static constexpr T unlimited = std::numbers::pi_v<T>;  ///< A limit that is never met.

  int joint = none;                       ///< The joint that it rules.
  bool locked = false;                    ///< Keeps the joint at rest, a root's translation too.
  Quat<T> neutral = Quat<T>::Identity();  ///< The turn from rest to the middle of the joint's usual range.
  T give = 1;                             ///< About any axis.

  Vec3<T> bone = Vec3<T>::Zero();  ///< Along the bone that starts at the joint. The fields below need it.
  T twist_give = 1;                ///< About the bone.
  T most_twist = unlimited;        ///< About the bone, either way.
  T most_swing = unlimited;        ///< The cone that holds the bone.

  Vec3<T> hinge = Vec3<T>::Zero();  ///< The axis of a knee or elbow, across the bone. The fields below need it.
  T least_bend = -unlimited;        ///< About the hinge.
  T most_bend = unlimited;          ///< About the hinge.
  T slack = 0;                      ///< How far the bone can go past the ends of that arc.
  T side_slack = 0;                 ///< How far it can leave the hinge's plane.
  T slack_give = T(0.07);           ///< How far it usually does either.
};

namespace detail {

/// An angle, and its derivative by the joint's own turn in world axes.
template <typename T>
struct JointAngle {
  T value;
  Vec3<T> row;
};

/// The pull of a chordal distance 2 |`goal` - `present`|, whose Jacobian's square is the identity.
template <typename T>
LISSOM_INLINE Vec3<T> turn_towards(const Quat<T>& goal, const Quat<T>& present) {
  const Quat<T> error = goal * present.conjugate();
  return error.vec() * select(error.w() < T(0), T(-2), T(2));
}

/// Twice the part of the joint's quaternion that lies along `axis`, where `turned` takes neutral to present.
/// About the bone, this is the twist. Unlike the twist angle it has no singular pose.
template <typename T>
LISSOM_INLINE JointAngle<T> twist_chord(const Quat<T>& turned, const Vec3<T>& axis) {
  return {T(2) * turned.vec().dot(axis), axis * turned.w() + axis.cross(turned.vec())};
}

/// How far the twist about `bone` lies past `most`, as a chord. It is negative inside the limit.
template <typename T>
JointAngle<T> twist_excess(const Quat<T>& turned, const Vec3<T>& bone, const T& most) {
  const JointAngle<T> twist = twist_chord(turned, bone);
  const T along = cos(most * T(0.5)) * select(twist.value < T(0), T(-1), T(1));
  const T real = sin(most * T(0.5)) * select(turned.w() < T(0), T(-1), T(1));
  return {twist.value * along - T(2) * turned.w() * real, twist.row * along + turned.vec() * real};
}

/// The angle from a direction that the parent carries to the bone.
template <typename T>
JointAngle<T> swing_angle(const Vec3<T>& neutral, const Vec3<T>& bone) {
  const Vec3<T> across = neutral.cross(bone);
  return {atan2(sqrt(across.dot(across) + T(negligible)), neutral.dot(bone)), normalized(across)};
}

/// The sine of the angle by which the bone leaves the hinge's plane.
template <typename T>
LISSOM_INLINE JointAngle<T> sideways_sine(const Vec3<T>& hinge, const Vec3<T>& bone) {
  return {bone.dot(hinge), bone.cross(hinge)};
}

/// The bone's angle about the hinge, from the direction `zero` in its plane.
template <typename T>
LISSOM_INLINE JointAngle<T> bend_angle(const Vec3<T>& hinge, const Vec3<T>& zero, const Vec3<T>& bone) {
  constexpr double least_in_plane = 0.01;  // A bone along the hinge has no such angle.
  const T sideways = bone.dot(hinge);
  return {atan2(bone.dot(hinge.cross(zero)), bone.dot(zero)),
          (hinge - bone * sideways) / maximum(T(1) - squared(sideways), T(least_in_plane))};
}

/// Adds a rule's terms to a TreeSolver. `parent` and `own` are world turns from rest; `variance` is the points'.
template <typename T, typename Solver>
LISSOM_INLINE void add_rule(Solver& solver, int index, const JointRule<T>& rule, const Quat<T>& parent,
                            const Quat<T>& own, T variance) {
  constexpr T firm = 50;  // Points that pull a limb past its limit move it by under a hundredth of their wish.
  const auto add = [&](const JointAngle<T>& angle, T wanted, T weight) {
    solver.add_turn_row(index, angle.row, wanted - angle.value, weight);
  };
  const auto hold = [&](const JointAngle<T>& angle, T low, T high, T weight) {
    if (angle.value < low || angle.value > high) add(angle, clamped(angle.value, low, high), weight);
  };
  const Quat<T> neutral = parent * rule.neutral;
  const Quat<T> turned = own * neutral.conjugate();
  solver.add_turn_prior(index, turned.vec() * (turned.w() < 0 ? T(2) : T(-2)), variance / squared(rule.give));
  if (rule.bone == Vec3<T>::Zero()) return;

  const Vec3<T> bone = own * rule.bone;
  add(twist_chord(turned, bone), 0, variance / squared(rule.twist_give));
  if (rule.most_twist < rule.unlimited) hold(twist_excess(turned, bone, rule.most_twist), -rule.unlimited, 0, firm);
  if (rule.most_swing < rule.unlimited) hold(swing_angle<T>(neutral * rule.bone, bone), 0, rule.most_swing, firm);
  if (rule.hinge == Vec3<T>::Zero()) return;

  const Vec3<T> hinge = neutral * rule.hinge;
  const JointAngle<T> sideways = sideways_sine(hinge, bone);
  JointAngle<T> bend = bend_angle<T>(hinge, neutral * rule.bone, bone);
  // The angle wraps in the middle of what is forbidden, so that a bone there leaves by the nearer end.
  const T middle = (rule.least_bend + rule.most_bend) / 2;
  if (abs(bend.value - middle) > rule.unlimited) bend.value += std::copysign(2 * rule.unlimited, middle);
  const T soft = variance / squared(rule.slack_give);
  add(sideways, 0, soft);
  hold(sideways, -rule.side_slack, rule.side_slack, firm);
  hold(bend, rule.least_bend, rule.most_bend, soft);
  hold(bend, rule.least_bend - rule.slack, rule.most_bend + rule.slack, firm);
}

}  // namespace detail
}  // namespace lissom::inline v0
