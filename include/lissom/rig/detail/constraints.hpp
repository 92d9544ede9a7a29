/// \file
/// What each kind of constraint does to a matrix, at full influence.
#pragma once

#include <lissom/rig/detail/circuit.hpp>
#include <lissom/rig/detail/euler.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

inline void copy_location(const RigCircuit::Rule& c, const Vec3d& target, Affine& owner) {
  const auto kept = [&](int axis) { return c.axes[axis] == 0 || c.mix != CopyMix::replace ? 1.0 : 0.0; };
  owner.origin = target.times(c.axes) + owner.origin.times({kept(0), kept(1), kept(2)});
}

inline void copy_rotation(const RigCircuit::Rule& c, const Mat3d& target, Affine& owner) {
  Mat3d turn = rotation_of(target);
  if (c.axes != Vec3<double>::Ones() || c.mix == CopyMix::add) {
    const Vec3<double> own = euler_angles(unit_axes(owner.linear), c.order);
    Vec3<double> angles = euler_angles(turn, c.order, own).cwiseProduct(c.axes);
    for (int axis = 0; axis < 3; ++axis) {
      if (c.mix == CopyMix::add || (c.mix == CopyMix::replace && c.axes[axis] == 0)) angles[axis] += own[axis];
    }
    turn = euler_matrix(angles, c.order);
  }
  if (c.mix == CopyMix::after) turn = unit_axes(owner.linear) * turn;
  owner.linear = c.mix == CopyMix::before ? turn * owner.linear : turn.scaled(axis_lengths(owner.linear));
}

inline void copy_scale(const RigCircuit::Rule& c, const Mat3d& target, Affine& owner) {
  const Vec3d scale = c.uniform ? Vec3d(1, 1, 1) * mean_scale(target) : axis_lengths(target);
  const Mat3d copied = (c.mix == CopyMix::replace ? unit_axes(owner.linear) : owner.linear).scaled(scale);
  const auto column = [&](int axis) { return c.axes[axis] != 0 ? copied[axis] : owner.linear[axis]; };
  owner.linear = {column(0), column(1), column(2)};
}

LISSOM_INLINE void aim(const Vec3d& axis, const Vec3d& target, Affine& owner) {
  owner.linear = shortest_swing(owner.linear * axis, target - owner.origin) * owner.linear;
}

inline void stretch_to(const RigCircuit::Rule& c, const Vec3d& target, Affine& owner) {
  constexpr double shortest = 1e-6;  // Of the rest length. A bone of no length has no axes left.
  const Mat3d square = without_shear(owner.linear);
  const Vec3d reach = target - owner.origin;
  const double growth = maximum(reach.norm() / (square.y.norm() * c.length), shortest);
  const double girth = c.volume == 1 ? rsqrt(growth) : std::pow(growth, -0.5 * c.volume);
  owner.linear = (shortest_swing(square.y, reach) * square).scaled({girth, growth, girth});
}

inline void limit_rotation(const RigCircuit::Rule& c, Affine& owner) {
  const Mat3d square = without_shear(owner.linear);
  const Vec3<double> angles = euler_angles(unit_axes(square), c.order).cwiseMax(c.lower).cwiseMin(c.upper);
  owner.linear = euler_matrix(angles, c.order).scaled(axis_lengths(square));
}

inline void limit_distance(const RigCircuit::Rule& c, const Vec3d& target, const Mat3d& ruler, Affine& owner) {
  const Vec3d away = owner.origin - target;
  const double distance = (ruler.inverse() * away).norm();
  if (distance > c.length) owner.origin = target + away * (c.length / distance);
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
