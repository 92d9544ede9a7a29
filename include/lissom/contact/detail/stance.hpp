/// \file
/// The space in which feet are cleaned, and the small maths of it.
///
/// Y is up and the unit is the leg's length. Heights count from the world's origin, but X and Z count from the root, so
/// that `float` keeps its digits far from the origin. `S` is the scalar that computes, which may be a Lane of `T`.
#pragma once

#include <array>
#include <lissom/core/detail/axes.hpp>
#include <lissom/core/rotation.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {
namespace detail {

inline constexpr std::size_t heel = 0;
inline constexpr std::size_t toe = 1;
inline constexpr std::array<std::size_t, 2> foot_points = {heel, toe};

/// One value for the heel and one for the toe.
template <typename Value>
using PerPoint = std::array<Value, 2>;

/// A horizontal vector.
template <typename S>
struct Flat {
  S x = S(0), z = S(0);

  template <typename To>
  LISSOM_INLINE Flat<To> as() const {
    return {static_cast<To>(x), static_cast<To>(z)};
  }

  LISSOM_INLINE Flat operator+(const Flat& b) const { return {x + b.x, z + b.z}; }
  LISSOM_INLINE Flat operator-(const Flat& b) const { return {x - b.x, z - b.z}; }
  LISSOM_INLINE Flat operator-() const { return {-x, -z}; }
  LISSOM_INLINE Flat operator*(const S& factor) const { return {x * factor, z * factor}; }
  LISSOM_INLINE void operator+=(const Flat& b) { x += b.x, z += b.z; }
  LISSOM_INLINE void operator-=(const Flat& b) { x -= b.x, z -= b.z; }
  LISSOM_INLINE S dot(const Flat& b) const { return x * b.x + z * b.z; }
  LISSOM_INLINE S squared_norm() const { return x * x + z * z; }
  LISSOM_INLINE S norm() const { return square_root(squared_norm()); }
};

template <typename S>
LISSOM_INLINE Flat<S> flat(const Triple<S>& v) {
  return {v.x, v.z};
}

template <typename S>
LISSOM_INLINE Triple<S> raised(const Flat<S>& v, const S& height) {
  return {v.x, height, v.z};
}

template <typename Point>
LISSOM_INLINE Point middle_of(const PerPoint<Point>& points) {
  return (points[heel] + points[toe]) * decltype(Point::x)(0.5);
}

/// Whether `v` is longer than `limit`, in any lane.
template <typename S>
LISSOM_INLINE bool exceeds(const Flat<S>& v, const S& limit) {
  return any_lane(v.squared_norm() > squared(limit));
}

/// The part of `v` that reaches beyond a length of `limit`.
template <typename S>
LISSOM_INLINE Flat<S> beyond(const Flat<S>& v, const S& limit) {
  return v * maximum(S(1) - limit * rsqrt(v.squared_norm() + S(negligible)), S(0));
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

  /// Whether this is the first frame since a cut.
  LISSOM_INLINE MaskOf<S> is_first() const { return age + dt <= S(0); }

  /// The share of the way that a low-pass filter goes. Its delay is `time` at any frame rate, and it cannot overshoot.
  LISSOM_INLINE S blend(const S& time) const { return dt / (time + dt + S(negligible)); }

  /// The same for a filter that starts as the plain mean of what it has seen.
  LISSOM_INLINE S average(const S& time) const { return blend(minimum(time, age)); }
};

/// From a hip to its ankle, as the leg is to be solved.
template <typename S>
struct Reach {
  Triple<S> direction;  // of any length
  S distance_squared;
};

/// Where one leg is in one frame.
template <typename S>
struct LegStance {
  Triple<S> hip;
  PerPoint<Triple<S>> points;  // ankle and toe, which are one point on a foot without toes
  S length;                    // of the stretched leg
};

}  // namespace detail
}  // namespace lissom::inline v0
LISSOM_END_HEADER
