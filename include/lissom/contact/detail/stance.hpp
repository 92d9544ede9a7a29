/// \file
/// The space in which feet are cleaned, and the small maths of it.
///
/// Y is up and the unit is the leg's length. Heights count from the world's origin, but X and Z count from the root, so
/// that `float` keeps its digits far from the origin. `S` is the scalar that computes, which may be a Lane of `T`.
#pragma once

#include <array>
#include <lissom/core/rotation.hpp>

namespace lissom::inline v0 {
namespace detail {

inline constexpr std::size_t heel = 0;
inline constexpr std::size_t toe = 1;
inline constexpr std::array<std::size_t, 2> foot_points = {heel, toe};

/// One value for the heel and one for the toe.
template <typename Value>
using PerPoint = std::array<Value, 2>;

/// A horizontal vector: X and Z.
template <typename S>
using Flat = Eigen::Matrix<S, 2, 1, Eigen::DontAlign>;

template <typename S>
LISSOM_INLINE Flat<S> flat(const Vec3<S>& v) {
  return {v.x(), v.z()};
}

template <typename S>
LISSOM_INLINE Vec3<S> raised(const Flat<S>& v, const S& height) {
  return {v.x(), height, v.y()};
}

template <typename Vector>
LISSOM_INLINE Vector middle_of(const PerPoint<Vector>& points) {
  return (points[heel] + points[toe]) * typename Vector::Scalar(0.5);
}

/// `v`, shortened to `limit` if it is longer.
template <typename S>
LISSOM_INLINE Flat<S> capped(const Flat<S>& v, const S& limit) {
  const S length_squared = v.dot(v);
  if (!any_lane(length_squared > squared(limit))) return v;
  return v * minimum(limit * rsqrt(length_squared + S(negligible)), S(1));
}

/// 1 up to `from`, 0 from `to` on, and smooth between.
template <typename S>
LISSOM_INLINE S fade(const S& x, double from, double to) {
  return smoothstep((S(to) - x) * S(1 / (to - from)));
}

/// The time from one frame to the next.
template <typename S>
struct Tick {
  S dt;
  S rate;  // 1 / dt, or 0 if no time passed
  S age;   // seconds from the last cut to the previous frame

  LISSOM_INLINE static Tick after(const S& dt, const S& age) {
    return {dt, select(dt > S(0), S(1) / maximum(dt, S(1e-6)), S(0)), age};
  }

  /// The share of the way that a low-pass filter goes. Its delay is `time` at any frame rate, and it cannot overshoot.
  LISSOM_INLINE S blend(const S& time) const { return dt / (time + dt + S(negligible)); }

  /// The same for a filter that starts as the plain mean of what it has seen.
  LISSOM_INLINE S average(const S& time) const { return blend(minimum(time, age)); }
};

/// Where one leg is in one frame.
template <typename S>
struct LegStance {
  Vec3<S> hip;
  PerPoint<Vec3<S>> points;  // ankle and toe, which are one point on a foot without toes
  S length;                  // of the stretched leg
};

}  // namespace detail
}  // namespace lissom::inline v0
