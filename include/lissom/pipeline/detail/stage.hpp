/// \file
/// Where the person stands: takes a sensor's space to a level floor at 0, with the start at the origin.
#pragma once

#include <lissom/contact/detail/sensor_floor.hpp>
#include <lissom/pipeline/capture_options.hpp>
#include <lissom/pipeline/detail/person.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

template <typename T>
class Stage {
 public:
  using Frame = StridedVectors<const T>;

  /// The floor is found from the last `memory` seconds.
  Stage(const SensorLayout& layout, const CaptureOptions<T>& options, double memory)
      : floor_(memory),
        given_(rotation_between(converted<double>(options.up.value_or(Vec3<T>::UnitY())), up().vec())),
        height_(options.floor),
        level_(options.up.has_value()),
        hip_centred_(layout.hip_centred) {}

  /// Finds the floor from all of `take`, and puts its first body at the origin. One who faces the sensor faces +Z.
  void survey(const PointsView<const T>& take, double frame_time, const Person<T>& person) {
    constexpr int rounds = 3;
    constexpr double square_on = 0.7;  // The cosine within which the person already faces +Z.
    for (int frame = 0; frame < take.size(); ++frame) see_body(take[frame], person, frame_time);
    for (int round = 0; round < rounds && !hip_centred_; ++round) {
      const Patch<double> known = floor_.plane();
      const SensorFloor before = floor_;
      floor_.forget_ankles();
      for (int frame = 0; frame < take.size(); ++frame)
        floor_.add_ankles(ankles(take[frame]), round > 0 ? &known : nullptr, frame_time);
      if (!floor_.is_known()) floor_ = before;  // Between two levels, no ankle is near the first plane.
    }
    int first = 0;
    while (first + 1 < take.size() && !is_finite(centre(take[first]))) ++first;
    const Triple<double> left =
        at(take[first], Side::left, BodyPoint::left_shoulder) - at(take[first], Side::right, BodyPoint::left_shoulder);
    if (!is_finite(left) || left.unit().x < square_on) heading_ = {0, up()};
    const Triple<double> start = is_finite(centre(take[first])) ? centre(take[first]) : Triple<double>();
    follow(start, person, 1);
    shift_ -= raised(flat(place(start)), 0.0);
  }

  /// Learns from one more frame, and moves a `share` of the way to the floor as it is then known.
  void refine(Frame points, const Person<T>& person, double dt, double share) {
    see_body(points, person, dt);
    if (!hip_centred_) floor_.follow_ankles(ankles(points), dt);
    if (is_finite(centre(points))) follow(centre(points), person, share);
  }

  /// Takes a frame's points to the stage. Hip-centred points are set down on their lower ankle.
  void apply(StridedVectors<T> points, const Person<T>& person) const {
    const Versor<double> turn = rotation();
    Triple<double> shift = shift_;
    if (hip_centred_) {
      const auto height = [&](Side side) { return (turn * point_of<T>(points, side, BodyPoint::left_ankle)).y; };
      const double lower = lower_seen(height(Side::left), height(Side::right));
      if (is_finite(lower)) shift.y = person.ankle_height() - lower;
    }
    for (int i = 0; i < points.size; ++i)
      points.set(i, (turn * Triple<T>(points[i]).template as<double>() + shift).template as<T>().vec());
  }

  Transform<T> placement() const { return {shift_.as<T>().vec(), rotation().template as<T>().quat()}; }
  /// Radians between the sensor's up and the floor's.
  T tilt() const { return static_cast<T>(std::acos(clamped((rotation() * up()).y, -1.0, 1.0))); }

 private:
  static Triple<double> up() { return {0, 1, 0}; }

  Versor<double> rotation() const { return heading_ * tilt_ * given_; }
  Triple<double> place(const Triple<double>& point) const { return heading_ * (tilt_ * point) + shift_; }
  Triple<double> at(Frame points, Side side, BodyPoint left) const { return given_ * point_of(points, side, left); }

  Triple<double> centre(Frame points) const {
    constexpr double torso = 0.5;
    const Triple<double> hips = between_sides(points, BodyPoint::left_hip);
    return is_finite(hips) ? given_ * hips : given_ * between_sides(points, BodyPoint::left_shoulder) - up() * torso;
  }

  void see_body(Frame points, const Person<T>& person, double seconds) {
    if (level_) return;
    using enum BodyPoint;
    const auto leg = [&](Side side) { return point_of(points, side, left_hip) - point_of(points, side, left_ankle); };
    const Triple<double> left = leg(Side::left), right = leg(Side::right);
    const Triple<double> legs = !is_finite(left) ? right : !is_finite(right) ? left : (left + right) * 0.5;
    floor_.add_body(between_sides(points, left_shoulder) - between_sides(points, left_hip) + legs, person.standing(),
                    seconds);
  }

  std::array<Triple<double>, 2> ankles(Frame points) const {
    return {at(points, Side::left, BodyPoint::left_ankle), at(points, Side::right, BodyPoint::left_ankle)};
  }

  // It turns about the floor under the hips, so that the feet stay put. Without ankles, the person is taken to stand.
  void follow(const Triple<double>& hips, const Person<T>& person, double share) {
    const Patch<double> plane = floor_.plane();
    const Triple<double> normal = level_ ? up() : raised(-plane.slope, 1.0).unit();
    const double above = floor_.is_known() ? (hips.y - plane.at(flat(hips))) * normal.y : person.leg_length();
    const Triple<double> feet = hips - normal * above, before = place(feet);
    tilt_ = tilt_.towards(Versor<double>::between(normal, up(), 1), share);
    shift_ += before - place(feet);
    if (height_) {
      shift_.y = -*height_;
    } else if (floor_.is_known() || share == 1) {
      shift_.y += (person.ankle_height() - before.y) * share;
    }
  }

  SensorFloor floor_;  // In the space in which the given up is Y.
  Versor<double> given_, tilt_, heading_;
  Triple<double> shift_;
  std::optional<T> height_;
  bool level_, hip_centred_;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
