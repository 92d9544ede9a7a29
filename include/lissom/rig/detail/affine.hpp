/// \file
/// Affine matrices, in which shear can build up, and the ways to take them apart.
#pragma once

#include <lissom/core/detail/axes.hpp>
#include <lissom/core/rotation_vector.hpp>
#include <lissom/rig/description.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

using Vec3d = Triple<double>;
using Mat3d = Axes<double>;

struct Affine {
  Mat3d linear = Mat3d::identity();
  Vec3d origin = {};

  static Affine of(const Transform<double>& t) {
    return {Mat3d::of(normalized(t.rotation)).scaled(t.scale), t.translation};
  }
  LISSOM_INLINE Vec3d operator*(const Vec3d& point) const {
    return origin + linear.x * point.x + linear.y * point.y + linear.z * point.z;
  }
  LISSOM_INLINE Affine operator*(const Affine& child) const { return {linear * child.linear, *this * child.origin}; }
  LISSOM_INLINE Affine inverse() const {
    const Mat3d back = linear.inverse();
    return {back, -(back * origin)};
  }
};

LISSOM_INLINE Vec3d axis_lengths(const Mat3d& m) { return {m.x.norm(), m.y.norm(), m.z.norm()}; }

LISSOM_INLINE Mat3d unit_axes(const Mat3d& m) { return {m.x.unit(), m.y.unit(), m.z.unit()}; }

/// The even scale of the same volume.
inline double mean_scale(const Mat3d& m) { return std::cbrt(abs(m.determinant())); }

/// The same volume without shear: y stays, and x and z give way equally.
inline Mat3d without_shear(const Mat3d& m) {
  constexpr double square = 1e-24;  // A squared cosine that is only rounding.
  const Vec3d y = m.y * (1 / (m.y.squared_norm() + negligible));
  const Vec3d x = m.x - y * m.y.dot(m.x);
  const Vec3d z = m.z - y * m.y.dot(m.z);
  const double lengths = x.squared_norm() * z.squared_norm() + negligible;
  if (squared(x.dot(z)) < square * lengths) return {x, m.y, z};

  const Vec3d between = (x.unit() + z.unit()).unit();
  const Vec3d apart = (x.unit() - z.unit()).unit();
  const double shrink = sqrt(0.5 * sqrt(maximum(1 - squared(x.dot(z)) / lengths, 0.0)));
  return {(between + apart) * (shrink * x.norm()), m.y, (between - apart) * (shrink * z.norm())};
}

/// The rotation that keeps the direction of y.
LISSOM_INLINE Mat3d rotation_of(const Mat3d& m) { return unit_axes(without_shear(m)); }

/// The smallest rotation that turns `from` to point along `to`.
LISSOM_INLINE Mat3d shortest_swing(const Vec3d& from, const Vec3d& to) {
  return Mat3d::of(Versor<double>::between(from, to, sqrt(from.squared_norm() * to.squared_norm())));
}

/// Place and turn, without scale.
inline Transform<double> rigid_part(const Affine& a) {
  return {a.origin.vec(), normalized(rotation_of(a.linear).quat())};
}

/// A place and turn in the space of another.
inline Transform<double> seen_from(const Transform<double>& above, const Transform<double>& place) {
  const Versor<double> back = Versor<double>(above.rotation).conjugate();
  return {(back * (Vec3d(place.translation) - above.translation)).vec(), (back * Versor(place.rotation)).quat()};
}

/// The rotation nearest to `m`, by Newton's iteration for the polar decomposition.
inline Mat3d nearest_rotation(const Mat3d& m) {
  constexpr int most_steps = 30;
  constexpr double settled = 1e-24;
  const double handed = m.determinant() < 0 ? -1 : 1;
  if (const Mat3d unit = unit_axes(m); (unit.transposed() * unit - Mat3d::identity()).squared_norm() < settled) {
    return unit * handed;
  }
  Mat3d r = m;
  for (int step = 0; step < most_steps; ++step) {
    const Mat3d change = (r.inverse_transposed() - r) * 0.5;
    r = r + change;
    if (squared(change.squared_norm()) < settled) break;
  }
  return r * handed;
}

/// Turns evenly from `a` to `b`, and blends their stretch and place in a straight line.
inline Affine blend(const Affine& a, const Affine& b, double share) {
  const Mat3d from = nearest_rotation(a.linear);
  const Mat3d to = nearest_rotation(b.linear);
  const Vec3d turn = log_map((from.transposed() * to).quat());
  const Mat3d stretch = from.transposed() * a.linear * (1 - share) + to.transposed() * b.linear * share;
  return {from * Mat3d::of(exp_map((turn * share).vec())) * stretch, a.origin + (b.origin - a.origin) * share};
}

/// Takes a node's local pose to the world, under its parent's present transform.
struct LocalSpace {
  Mat3d axes;                    // Carries the pose's turn and scale.
  Affine track;                  // Carries its location.
  Vec3d last_scale = {1, 1, 1};  // Along the posed axes.

  LocalSpace(InheritScale inherit_scale, bool local_location, const Affine& rest, const Affine& parent)
      : track(parent * rest) {
    switch (inherit_scale) {
      case InheritScale::full:
        axes = track.linear;
        break;
      case InheritScale::fix_shear:
        axes = without_shear(track.linear);
        break;
      case InheritScale::aligned:
        last_scale = axis_lengths(without_shear(parent.linear));
        [[fallthrough]];
      case InheritScale::ignore:
        axes = rotation_of(parent.linear) * rest.linear;
        break;
      case InheritScale::average:
        axes = rotation_of(parent.linear) * rest.linear * mean_scale(parent.linear);
        break;
    }
    if (!local_location) track.linear = parent.linear;
  }

  Affine to_world(const Affine& local) const {
    return {(axes * local.linear).scaled(last_scale), track * local.origin};
  }
  Affine to_local(const Affine& world) const {
    return {(axes.inverse() * world.linear).scaled({1 / last_scale.x, 1 / last_scale.y, 1 / last_scale.z}),
            track.inverse() * world.origin};
  }
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
