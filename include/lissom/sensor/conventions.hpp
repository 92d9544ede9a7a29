/// \file
/// A recording's unit and axes, from the body in it. Loggers convert them, ZED lets the application choose them, and
/// ordinary joint names say nothing of them.
#pragma once

#include <lissom/core/detail/quantile.hpp>
#include <lissom/core/up_axis.hpp>
#include <lissom/sensor/detail/body_measures.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {
namespace detail {

/// The metres in a unit in which a leg is this long: the stated unit if it can be, else a usual one.
inline double unit_for_leg(double leg, std::optional<double> stated) {
  constexpr double usual_leg = 0.82;  // Metres, of an adult.
  const auto is_leg = [&](double unit, double shortest, double longest) {
    return leg * unit > shortest && leg * unit < longest;
  };
  if (stated && is_leg(*stated, 0.25, 1.5)) return *stated;  // From a toddler to a tall person badly tracked.
  for (const double unit : {1.0, 0.01, 0.001, 0.0254}) {
    if (is_leg(unit, 0.45, 1.2)) return unit;
  }
  return usual_leg / leg;
}

/// How far knees, toes and nose lie ahead of the body that its left and right imply. It is negative in a mirror image.
template <typename T>
double seen_ahead(const SensorFrame<T>& frame) {
  using enum BodyPoint;
  const Vec3<T> left = frame[left_hip] - frame[right_hip] + frame[left_shoulder] - frame[right_shoulder];
  const Vec3<T> forward = normalized<T>(left.cross(seen_rise(frame)));
  const auto middle = [&](BodyPoint point) { return between_sides(frame, point); };
  const std::array<Vec3<T>, 3> signs = {middle(left_knee) - (middle(left_hip) + middle(left_ankle)) / 2,
                                        middle(left_toe) - middle(left_ankle), frame[nose] - middle(left_ear)};
  double ahead = 0;
  for (const Vec3<T>& sign : signs) ahead += is_finite(sign) ? forward.dot(sign) / seen_leg_length(frame) : 0;
  return ahead;
}

/// Axes, turned so that `up`, a signed axis of their result, becomes Y.
inline std::array<int, 3> turned_upright(const std::array<int, 3>& axes, const Vec3<double>& up) {
  const auto [x, y, z] = axes;
  const int sign = up.sum() < 0 ? -1 : 1;
  if (up.x() != 0) return {-sign * y, sign * x, z};
  if (up.z() != 0) return {x, sign * z, -sign * y};
  return {sign * x, sign * y, z};
}

}  // namespace detail

/// The layout with the unit and axes that `frames`, which were made with it, bear out.
///
/// If `is_stated`, the layout's own stand unless the body rules them out: a leg of an impossible length, a body that is
/// upside down or not in front of the sensor, or knees and toes that plainly point backwards. Else the person is taken
/// to be upright on average. Frames that lack a leg or a shoulder do not count, and without any other nothing changes.
template <typename T>
SensorLayout fit_conventions(SensorLayout layout, std::span<const SensorFrame<T>> frames, bool is_stated = true) {
  constexpr double nearest = 0.35;    // Legs. No depth sensor tracks a nearer ankle.
  constexpr double centred = 0.2;     // Legs, from the origin to hips that never leave it.
  constexpr double backwards = 0.02;  // Legs. Real takes lie 0.07 or more ahead, and straight knees alone 0.01 behind.
  constexpr double briefly_backwards = 0.08;  // A tracker can have the legs this wrong for a moment.
  constexpr std::size_t moment = 60;          // Frames.

  std::vector<double> legs;
  Vec3<double> rise = Vec3<double>::Zero();
  double ahead = 0, in_front = 0, farthest_hips = 0;
  for (const SensorFrame<T>& frame : frames) {
    if (!detail::shows_whole_body(frame)) continue;
    const double leg = legs.emplace_back(detail::seen_leg_length(frame));
    rise += converted<double>(normalized(detail::seen_rise(frame)));
    ahead += detail::seen_ahead(frame);
    in_front += detail::between_sides(frame, BodyPoint::left_ankle).z() > nearest * leg ? 1 : -1;
    farthest_hips = maximum(farthest_hips, detail::between_sides(frame, BodyPoint::left_hip).norm() / leg);
  }
  if (legs.empty()) return layout;

  layout.unit = detail::unit_for_leg(detail::median_of(legs) / layout.unit,
                                     is_stated ? std::optional(layout.unit) : std::nullopt);
  layout.hip_centred = layout.hip_centred || farthest_hips < centred;

  const Vec3<double> up = nearest_axis(rise);
  const bool axes_stand = is_stated && (layout.hip_centred || in_front > 0) && up.y() >= 0;
  if (!axes_stand) layout.axes = detail::turned_upright(layout.axes, up);
  const double doubt = axes_stand && legs.size() < moment ? briefly_backwards : backwards;
  if (ahead < -doubt * static_cast<double>(legs.size())) layout.axes[0] = -layout.axes[0];
  return layout;
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
