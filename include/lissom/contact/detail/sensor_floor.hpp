/// \file
/// The floor as a tilted sensor sees it. A person who stands tall is upright, and the lower ankle is on the floor; so
/// the body gives the slope where the feet have not been, and the feet give it where they have. Metres.
#pragma once

#include <lissom/contact/detail/floor_fit.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// The lower of two ankles' heights, or the one that was seen.
inline double lower_seen(double left, double right) {
  return !is_finite(left) ? right : !is_finite(right) ? left : minimum(left, right);
}

class SensorFloor {
 public:
  /// The past fades after `memory` seconds, so that a sensor which was nudged is found again.
  explicit SensorFloor(double memory) : memory_(memory) {}

  /// `standing` is the distance from ankles to shoulders of one who stands tall. A frame counts for `seconds`.
  void add_body(const Triple<double>& ankles_to_shoulders, double standing, double seconds) {
    constexpr double slouch = 0.03;  // A body this share shorter counts for 1/e as much.
    constexpr double lying = 0.75;   // The cosine of more tilt than a sensor has.
    const double length = ankles_to_shoulders.norm();
    if (!is_finite(length) || ankles_to_shoulders.y <= lying * length) return;
    const double weight = seconds * std::exp(minimum(length / standing - 1, 0.0) / slouch);
    upright_ += (ankles_to_shoulders.unit() - upright_) * (weight / (upright_weight_ + weight));
    upright_weight_ = minimum(upright_weight_ + weight, memory_);
  }

  /// An ankle counts as far as it is the lower one, and near the `known` plane if there is one.
  void add_ankles(const std::array<Triple<double>, 2>& ankles, const Patch<double>* known, double seconds) {
    constexpr double beside = 0.03, lifted = 0.08;  // Above the other ankle.
    constexpr double noise = 0.05, jump = 0.15;     // Off the plane.
    const Patch<double> plane = known ? *known : Patch<double>{0, body_slope()};
    const auto above = [&](std::size_t side) { return ankles[side].y - plane.at(flat(ankles[side])); };
    for (const std::size_t side : {0U, 1U}) {
      if (!is_finite(ankles[side])) continue;
      const double lower = is_finite(ankles[1 - side]) ? fade(above(side) - above(1 - side), beside, lifted) : 1;
      const double close = known ? fade(abs(above(side)), noise, jump) : 1;
      fit_.add(ankles[side], seconds * lower * close / 2, memory_);
    }
  }

  /// The same, live. A floor that the lower ankle keeps off is given up: soon from below, but one may stand on a box.
  void follow_ankles(const std::array<Triple<double>, 2>& ankles, double seconds) {
    constexpr double miss = 0.1, time_below = 0.5, time_above = 20;
    const Patch<double> known = plane();
    const auto above = [&](std::size_t side) { return ankles[side].y - known.at(flat(ankles[side])); };
    const double lower = lower_seen(above(0), above(1));
    doubt_ = is_finite(lower) && abs(lower) > miss ? doubt_ + seconds / (lower < 0 ? time_below : time_above) : 0;
    if (doubt_ > 1) forget_ankles();
    add_ankles(ankles, is_known() ? &known : nullptr, seconds);
  }

  /// Whether any ankle has been seen.
  bool is_known() const { return fit_.weight > 0; }

  /// The plane in which planted ankles lie.
  Patch<double> plane() const {
    const Flat<double> prior = body_slope();
    FloorFit<double> beyond_body = fit_;
    beyond_body.xy -= fit_.xx * prior.x + fit_.xz * prior.z;
    beyond_body.zy -= fit_.xz * prior.x + fit_.zz * prior.z;
    // A standing body is upright within this slope, so more is a step or a ramp.
    constexpr double sway = 0.07, stood = 0.01;
    const Flat<double> more = beyond_body.plane().slope;
    const Flat<double> slope = prior + more - beyond(more, sway) * saturated(upright_weight_ / stood);
    return {fit_.mean.y - slope.dot(flat(fit_.mean)), slope};
  }

  /// Keeps what the body has shown, for another round over a take.
  void forget_ankles() { fit_ = {}, doubt_ = 0; }

 private:
  Flat<double> body_slope() const { return flat(upright_) * (-1 / upright_.y); }

  // The sensor's own up is worth so little that it only serves for one who never stands.
  Triple<double> upright_ = {0, 1, 0};
  double upright_weight_ = 1e-4;
  FloorFit<double> fit_ = {};
  double doubt_ = 0;  // at 1, the fit is given up
  double memory_;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
