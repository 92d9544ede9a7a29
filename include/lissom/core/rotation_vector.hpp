/// \file
/// Between rotations and rotation vectors: the axis, scaled by the angle in radians.
#pragma once

#include <lissom/core/rotation.hpp>

namespace lissom::inline v0 {

/// The rotation about `v` by its length.
template <typename T>
Quat<T> exp_map(const Vec3<T>& v) {
  const T angle = sqrt(v.dot(v) + T(negligible));
  const T half = angle * T(0.5);
  return quaternion<T>(cos(half), v * (sin(half) / angle));
}

/// The rotation vector of a unit quaternion, at most pi long. `q` and `-q` give the same.
template <typename T>
Vec3<T> log_map(const Quat<T>& q) {
  const T sine = sqrt(q.vec().dot(q.vec()) + T(negligible));
  return q.vec() * (select(q.w() < T(0), T(-2), T(2)) * atan2(sine, abs(q.w())) / sine);
}

}  // namespace lissom::inline v0
