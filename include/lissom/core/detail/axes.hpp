/// \file
/// A 3 x 3 matrix as plain scalars, for kernels: what Triple is to a vector.
#pragma once

#include <lissom/core/detail/versor.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

template <typename T>
struct Axes {
  Triple<T> x, y, z;  // The columns.

  LISSOM_INLINE static Axes identity() { return {{T(1), T(0), T(0)}, {T(0), T(1), T(0)}, {T(0), T(0), T(1)}}; }
  /// A unit rotation's. From the second vector on, they are cheaper to apply than it is.
  LISSOM_INLINE static Axes of(const Versor<T>& rotation) {
    const Triple<T>& v = rotation.v;
    const Triple<T> twice = v + v;
    const Triple<T> squares = twice.times(v);
    const Triple<T> turns = twice * rotation.w;
    return {{T(1) - (squares.y + squares.z), twice.y * v.x + turns.z, twice.z * v.x - turns.y},
            {twice.y * v.x - turns.z, T(1) - (squares.x + squares.z), twice.z * v.y + turns.x},
            {twice.z * v.x + turns.y, twice.z * v.y - turns.x, T(1) - (squares.x + squares.y)}};
  }
  Eigen::Matrix<T, 3, 3> matrix() const { return (Eigen::Matrix<T, 3, 3>() << x.vec(), y.vec(), z.vec()).finished(); }
  auto quat() const { return Eigen::Quaternion<T, Eigen::DontAlign>(matrix()); }

  LISSOM_INLINE const Triple<T>& operator[](int column) const { return column == 0 ? x : column == 1 ? y : z; }
  LISSOM_INLINE Triple<T> operator*(const Triple<T>& v) const { return x * v.x + y * v.y + z * v.z; }
  /// The product with the transpose, which for a rotation takes a vector into its axes.
  LISSOM_INLINE Triple<T> into(const Triple<T>& v) const { return {x.dot(v), y.dot(v), z.dot(v)}; }
  LISSOM_INLINE Axes operator*(const Axes& b) const { return {*this * b.x, *this * b.y, *this * b.z}; }
  LISSOM_INLINE Axes operator*(const T& factor) const { return {x * factor, y * factor, z * factor}; }
  LISSOM_INLINE Axes operator+(const Axes& b) const { return {x + b.x, y + b.y, z + b.z}; }
  LISSOM_INLINE Axes operator-(const Axes& b) const { return {x - b.x, y - b.y, z - b.z}; }
  /// Each column by a factor of its own.
  LISSOM_INLINE Axes scaled(const Triple<T>& by) const { return {x * by.x, y * by.y, z * by.z}; }
  LISSOM_INLINE Axes transposed() const { return {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}; }

  LISSOM_INLINE T trace() const { return x.x + y.y + z.z; }
  LISSOM_INLINE T determinant() const { return x.dot(y.cross(z)); }
  LISSOM_INLINE T squared_norm() const { return x.squared_norm() + y.squared_norm() + z.squared_norm(); }

  /// Its columns are the inverse's rows.
  LISSOM_INLINE Axes inverse_transposed() const {
    return Axes{y.cross(z), z.cross(x), x.cross(y)} * (T(1) / determinant());
  }
  LISSOM_INLINE Axes inverse() const { return inverse_transposed().transposed(); }
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
