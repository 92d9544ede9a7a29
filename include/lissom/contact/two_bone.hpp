/// \file
/// Two-bone inverse kinematics in closed form, without trigonometry, a pole vector or a given hinge.
///
/// The knee turns about its bend axis until hip and ankle are the right distance apart. Then the hip takes the
/// smallest turn that puts the ankle on the target. Neither adds twist, and no bone changes length.
#pragma once

#include <lissom/core/rotation.hpp>

namespace lissom::inline v0 {

/// The axis about which a knee bends: the pose's own where it is clearly bent, else the unit axis `remembered`.
/// All three are in the thigh's space.
template <typename T>
LISSOM_INLINE Vec3<T> bend_axis(const Vec3<T>& thigh, const Vec3<T>& shin, const Vec3<T>& remembered) {
  // Under 20 degrees, a bend may be a knock knee, an over-stretched one or noise.
  constexpr double clear_sine_squared = 0.117;
  constexpr double pose_weight = 200;
  const Vec3<T> normal = thigh.cross(shin);
  const T clearly = maximum(normal.dot(normal) - T(clear_sine_squared) * thigh.dot(thigh) * shin.dot(shin), T(0));
  const T size = thigh.dot(thigh) + shin.dot(shin);
  return normalized<T>(remembered * (size * size * size) + normal * (T(8 * pose_weight) * clearly));
}

/// What solves a leg. Both are in the thigh's space as it was before.
template <typename T>
struct TwoBoneTurns {
  Quat<T> knee;  ///< Turns the shin about the knee. It comes first.
  Quat<T> hip;   ///< Turns the whole leg about the hip.
};

/// The turns that bring the ankle to `target`, or as near as the leg reaches.
/// All are in the thigh's space, where the hip is the origin and the ankle is at `thigh + shin`. `hinge` is a unit
/// axis.
template <typename T>
LISSOM_INLINE TwoBoneTurns<T> two_bone_turns(const Vec3<T>& thigh, const Vec3<T>& shin, const Vec3<T>& hinge,
                                             const Vec3<T>& target) {
  // Cosines and sines of the bend, all times the same product of the bones' lengths across the hinge.
  const Vec3<T> across = rejected(shin, hinge);
  const Vec3<T> sideways = hinge.cross(shin);
  const T cosine = thigh.dot(across);
  const T sine = -thigh.dot(sideways);
  const T size_squared = squared(cosine) + squared(sine) + T(negligible);

  const Vec3<T> ankle = thigh + shin;
  const T stretch = (target - ankle).dot(target + ankle) * T(0.5);
  const T new_cosine = cosine + stretch;
  const T new_sine_squared = maximum(squared(sine) - stretch * (cosine + new_cosine), T(0));
  // An over-stretched knee stays so while little changes, and passes smoothly to a forward bend as more does.
  const T backwards = squared(minimum(sine, T(0)));
  const T kept = squared(backwards / (maximum(new_sine_squared, backwards) + T(negligible)));
  const T new_sine = sqrt(new_sine_squared) * (T(1) - kept - kept);

  // The turn between the two bends, by its half angle. Out of reach, the new bend is longer than the old one.
  const T dot = cosine * new_cosine + sine * new_sine;
  const T cross = cosine * new_sine - sine * new_cosine;
  const T lengths = sqrt(size_squared * (squared(new_cosine) + squared(new_sine)));
  const auto acute = dot >= T(0);
  const T half_cosine = select(acute, lengths + dot + T(1e15 * negligible) * size_squared, cross);
  const T half_sine = select(acute, cross, lengths - dot);
  const T inverse = rsqrt(squared(half_cosine) + squared(half_sine) + T(negligible));
  const T w = half_cosine * inverse;
  const T s = half_sine * inverse;

  const Vec3<T> bent = ankle + (sideways * w - across * s) * (s + s);
  return {quaternion<T>(w, hinge * s), rotation_between(bent, target)};
}

/// A limb of two bones, by its local transforms.
template <typename T>
struct TwoBone {
  Quat<T> hip;    ///< In the space of the hip's parent.
  Quat<T> knee;   ///< In the thigh's space.
  Vec3<T> thigh;  ///< The knee's translation.
  Vec3<T> shin;   ///< The ankle's translation.
  Vec3<T> hinge;  ///< The unit axis, in the thigh's space, about which a straight limb bends. A bent one updates it.
};

/// Turns `limb.hip` and `limb.knee` so that the ankle reaches `target`: from the hip, in the space of the hip's parent.
template <typename T>
LISSOM_FLATTEN void solve_two_bone(TwoBone<T>& limb, const Vec3<T>& target) {
  const Vec3<T> shin = limb.knee * limb.shin;
  limb.hinge = bend_axis(limb.thigh, shin, limb.hinge);
  const TwoBoneTurns<T> turns = two_bone_turns<T>(limb.thigh, shin, limb.hinge, limb.hip.conjugate() * target);
  limb.knee = turns.knee * limb.knee;
  limb.hip = limb.hip * turns.hip;
}

}  // namespace lissom::inline v0
