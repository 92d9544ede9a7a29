/// \file
/// The two_bone_ik constraint.
#pragma once

#include <lissom/rig/detail/affine.hpp>
#include <lissom/rig/detail/circuit.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// How a limb spans a distance.
struct LimbBend {
  double cosine, sine;                    // Of the angle between its bones, in the hinge's plane.
  std::array<double, 2> growth = {1, 1};  // Of each bone.
};

/// A limb's two bones: each one's length, the part of it in the hinge's plane, and the part along the hinge.
struct LimbBones {
  std::array<double, 2> length, flat, along;

  /// The law of cosines.
  LimbBend rigid(double distance) const {
    const double fixed = squared(along[0] + along[1]) + squared(flat[0]) + squared(flat[1]);
    const double cosine = clamped((squared(distance) - fixed) / (2 * flat[0] * flat[1] + negligible), -1.0, 1.0);
    return {cosine, sqrt(1 - cosine * cosine)};
  }

  /// An IK that moves by least-norm steps, and may stretch, shares each step between the bend and the lengths; the
  /// straighter the limb, the less a bend achieves. Summed along the way from the bend that it had, the limb grows by
  ///
  ///     give x log(sin(bend before / 2) / sin(bend / 2))
  ///
  /// of its length. Newton's method finds that logarithm, starting on the side from which it cannot overshoot.
  /// Folded nearly flat, it evens out its bones instead, and so reaches its own root.
  LimbBend yielding(double distance, double cosine_before, double give) const {
    constexpr int most_steps = 20;
    constexpr double settled = 1e-8;     // The step after such a one would be lost in rounding.
    constexpr double least_half = 5e-3;  // A limb that was straight counts as bent by twice this.
    const double half_before = maximum(sqrt(maximum(1 - cosine_before, 0.0) / 2), least_half);
    const double rate = give * (length[0] + length[1]) / 2;
    const std::array<double, 2> gain{rate / length[0], rate / length[1]};
    const double uneven = length[0] - length[1];
    const double evened =
        uneven / 2 * (1 - distance / sqrt(std::hypot(squared(distance), squared(abs(uneven) + 4 * rate))));
    const auto growth = [&](double by) {
      return std::array{1 - evened / length[0] + gain[0] * by, 1 + evened / length[1] + gain[1] * by};
    };
    const double full = sqrt(squared(flat[0] + flat[1]) + squared(along[0] + along[1]));
    const double half_rigid = sqrt((1 - rigid(distance).cosine) / 2);
    double opening = maximum(-std::log(maximum(half_rigid / half_before, 1.0)), (distance / full - 1) / give);
    for (int step = 0; step < most_steps; ++step) {
      const auto [upper, lower] = growth(opening);
      const double a = flat[0] * upper;
      const double b = flat[1] * lower;
      const double h = along[0] * upper + along[1] * lower;
      const double fold = 4 * squared(half_before) * std::exp(-2 * opening);
      const double excess = squared(h) + squared(a + b) - fold * a * b - squared(distance);
      const double slope = 2 * h * (along[0] * gain[0] + along[1] * gain[1]) +
                           (2 * (a + b) - fold * b) * flat[0] * gain[0] + (2 * (a + b) - fold * a) * flat[1] * gain[1] +
                           2 * fold * a * b;
      const double change = excess / (slope + negligible);
      opening -= change;
      if (abs(change) < settled) break;
    }
    const double half = minimum(half_before * std::exp(-opening), 1.0);
    return {1 - 2 * half * half, 2 * half * sqrt(1 - half * half), growth(opening)};
  }
};

/// The turn that takes `reach` onto `wanted`, and `ahead` into the half plane of `pole`.
inline Mat3d swing_to_pole(const Vec3d& reach, const Vec3d& ahead, const Vec3d& wanted, const Vec3d& pole) {
  const auto frame = [](const Vec3d& along, const Vec3d& toward) {
    const Vec3d side = along.cross(toward);
    const Vec3d x = along.unit(), y = (side.is_zero() ? along.perpendicular() : side).unit();
    return Mat3d{x, y, x.cross(y)};
  };
  return frame(wanted, pole) * frame(reach, ahead).transposed();
}

/// Bends `lower` about its hinge until the tip is as far from the root as the target is, and then swings both bones
/// onto the target: the shortest way, or so that `pole_axis` faces the pole.
inline void two_bone_ik(const RigCircuit::Rule& c, const Vec3d& target, Vec3d pole, double stretch, Affine& upper,
                        Affine& lower) {
  const Vec3d hinge = (lower.linear * c.axis).unit();
  Vec3d first = lower.origin - upper.origin;
  const Vec3d second = lower.linear * c.tip;
  const Vec3d wanted = target - upper.origin;
  const double distance = wanted.norm();

  const Vec3d a = first.across(hinge);
  const Vec3d b = second.across(hinge);
  const LimbBones bones{{first.norm() + negligible, second.norm() + negligible},
                        {a.norm(), b.norm()},
                        {hinge.dot(first), hinge.dot(second)}};
  const double product = bones.flat[0] * bones.flat[1] + negligible;
  const double cosine_now = a.dot(b) / product;
  const double sine_now = hinge.dot(a.cross(b)) / product;
  const LimbBend bend = c.give > 0 ? bones.yielding(distance, cosine_now, c.give) : bones.rigid(distance);
  const double cos_turn = bend.cosine * cosine_now + bend.sine * sine_now;
  const double sin_turn = bend.sine * cosine_now - bend.cosine * sine_now;
  const auto bent = [&](const Vec3d& v) {
    return v * cos_turn + hinge.cross(v) * sin_turn + hinge * (hinge.dot(v) * (1 - cos_turn));
  };
  first = first * bend.growth[0];
  const Mat3d high = upper.linear * bend.growth[0];
  const Mat3d low = Mat3d{bent(lower.linear.x), bent(lower.linear.y), bent(lower.linear.z)} * bend.growth[1];

  const Vec3d reach = first + low * c.tip;
  const Mat3d turn = c.pole == none ? shortest_swing(reach, wanted)
                                    : swing_to_pole(reach, high * c.pole_axis, wanted, pole - upper.origin);
  const Mat3d swing = turn * (1 + stretch * maximum(distance / (reach.norm() + negligible) - 1, 0.0));
  upper.linear = swing * high;
  lower = {swing * low, upper.origin + swing * first};
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
