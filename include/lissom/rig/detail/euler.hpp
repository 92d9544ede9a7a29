/// \file
/// Euler angles in any order, to a matrix and back.
#pragma once

#include <lissom/rig/detail/affine.hpp>
#include <numbers>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

LISSOM_INLINE Mat3d euler_matrix(const Vec3<double>& angles, const AxisOrder& order) {
  Mat3d m = Mat3d::identity();
  for (int step = 3; step-- > 0;) {
    const int axis = order[step];
    if (angles[axis] == 0) continue;
    const double c = cos(angles[axis]);
    const double s = sin(angles[axis]);
    const auto turn = [&](Vec3d& u, Vec3d& v) { v = v * c - std::exchange(u, u * c + v * s) * s; };
    axis == 0 ? turn(m.y, m.z) : axis == 1 ? turn(m.z, m.x) : turn(m.x, m.y);
  }
  return m;
}

/// Of all the Euler angles that give a rotation, those nearest to `reference`.
inline Vec3<double> euler_angles(const Mat3d& rotation, const AxisOrder& order,
                                 const Vec3<double>& reference = Vec3<double>::Zero()) {
  constexpr double gimbal_lock = 1e-9;
  const Eigen::Matrix3d m = rotation.matrix();
  const auto [i, j, k] = order;
  const double sign = j == (i + 1) % 3 ? 1 : -1;
  const double cosine = sqrt(squared(m(i, i)) + squared(m(j, i)));
  Vec3<double> first;
  first[i] = sign * (cosine > gimbal_lock ? atan2(m(k, j), m(k, k)) : atan2(-m(j, k), m(j, j)));
  first[j] = sign * atan2(-m(k, i), cosine);
  first[k] = cosine > gimbal_lock ? sign * atan2(m(j, i), m(i, i)) : 0;
  Vec3<double> second = first.array() + std::numbers::pi;
  second[j] = std::numbers::pi - first[j];
  for (int axis = 0; axis < 3; ++axis) {
    for (double* angle : {&first[axis], &second[axis]})
      *angle = reference[axis] + std::remainder(*angle - reference[axis], 2 * std::numbers::pi);
  }
  return (first - reference).lpNorm<1>() <= (second - reference).lpNorm<1>() ? first : second;
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
