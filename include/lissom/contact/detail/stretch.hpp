/// \file
/// How far a leg stretches. Near a straight leg, a centimetre of reach is 18 degrees of knee, so reach is softened from
/// the animation's own extension on, and knees are smoothed by their bend, not by their distance.
#pragma once

#include <lissom/contact/detail/stance.hpp>
#include <lissom/contact/options.hpp>
#include <lissom/contact/reach.hpp>
#include <span>

namespace lissom::inline v0 {
namespace detail {
namespace stretch {

inline constexpr double free_slack = 0.3;     // the share of its slack that a leg uses before the root helps
inline constexpr double kept_slack = 0.15;    // the share that it never uses
inline constexpr double flattest_leg = 0.15;  // a leg that spans less height cannot be shortened by raising its foot

}  // namespace stretch

/// A leg, and where its foot should be.
template <typename S>
struct Stretch {
  Vec3<S> reach;  // from the hip, before the root moves, to the ankle's target
  S distance;     // from hip to ankle in the animation
  S length;

  LISSOM_INLINE Stretch(const LegStance<S>& leg, const Vec3<S>& ankle) : reach(ankle - leg.hip), length(leg.length) {
    const Vec3<S> animated = leg.points[heel] - leg.hip;
    distance = sqrt(animated.dot(animated));
  }
  Stretch() : reach(Vec3<S>::Zero()), distance(0), length(1) {}

  /// The shifts of the root from which this leg reaches. The less it is held, the less it asks of a root at `shift`.
  template <typename T>
  LISSOM_INLINE Ball<S> ball(const FootLockOptions<T>& options, const Vec3<S>& shift, const S& hold) const {
    const S radius = options.soft_reach ? distance + (length - distance) * S(stretch::free_slack) : length;
    const S lack = maximum(sqrt((reach - shift).dot(reach - shift)) - radius, S(0));
    // A free leg must not stand in the way of the others.
    return {reach, radius + (lack + S(0.1)) * (S(1) - hold)};
  }

  /// Proportional to the knee's angle, where that is small.
  LISSOM_INLINE S bend() const { return sqrt(slack()); }

  /// How much more `bend` the target asks for, once the root has moved by `shift`.
  template <typename T>
  LISSOM_INLINE S extra_bend(const FootLockOptions<T>& options, const Vec3<S>& shift) const {
    const S wanted = S(1) - sqrt((reach - shift).dot(reach - shift)) / length;
    const S usable = slack() * S(1 - stretch::kept_slack);
    const S asked = maximum(slack() - wanted, S(0));
    const S soft = slack() - usable * asked / (usable + asked + S(negligible));
    return sqrt(
               maximum(wanted, options.soft_reach ? minimum(soft, slack()) * select(asked > S(0), S(1), S(0)) : S(0))) -
           bend();
  }

  /// The reach of a leg with `extra` bend. The foot's height makes up the difference, so that it does not slide.
  LISSOM_INLINE Vec3<S> bent(const Vec3<S>& shift, const S& extra) const {
    Vec3<S> span = reach - shift;
    const S wanted_squared = squared(length * (S(1) - squared(saturated(bend() + extra))));
    const S height_squared = squared(span.y());
    const S change =
        (wanted_squared - span.dot(span)) * saturated(height_squared * S(1 / squared(stretch::flattest_leg)) - S(1));
    span.y() *= sqrt(maximum(height_squared + change, S(0.25) * height_squared) / (height_squared + S(negligible)));
    return span * sqrt(wanted_squared / (span.dot(span) + S(negligible)));
  }

 private:
  LISSOM_INLINE S slack() const { return maximum(S(1) - distance / length, S(0)); }
};

/// The least further move of a root at `shift` that brings it into all `count` balls. `ball_of(leg)` gives each.
template <typename S, typename BallOf>
LISSOM_INLINE Vec3<S> move_into_reach(const Vec3<S>& shift, std::size_t count, bool horizontally, BallOf ball_of) {
  if (!horizontally) {
    S sink(0);
    for (std::size_t leg = 0; leg < count; ++leg) {
      const Ball<S> ball = ball_of(leg);
      const Vec3<S> out = shift - ball.centre;
      // Past 45 degrees, sinking gains little reach.
      const S least = minimum(S(0.7) * ball.radius, out.y());
      sink =
          maximum(sink, out.y() - maximum(sqrt(maximum(squared(ball.radius) - flat(out).dot(flat(out)), S(0))), least));
    }
    return {S(0), -sink, S(0)};
  }
  // Exact for one or two legs. More take turns in pairs.
  Vec3<S> root = shift;
  for (std::size_t turn = 0; turn < (count > 2 ? 2 * count : 1); ++turn) {
    root = nearest_inside(root, ball_of(turn % count), ball_of((turn + 1) % count));
  }
  return root - shift;
}

}  // namespace detail
}  // namespace lissom::inline v0
