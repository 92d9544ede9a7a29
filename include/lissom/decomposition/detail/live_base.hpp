/// \file
/// The live base: two leaky means, combined so that steady motion leaves it no lag.
#pragma once

#include <lissom/decomposition/detail/live_track.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

class LiveBase {
 public:
  /// The base plus `weight` times the displacement from it to `estimate`.
  Four weigh(const Four& estimate, bool rotation, double dt, double cutoff, double weight) {
    constexpr float farthest_turn =
        1.75F;  // Radians. A spin drags the base along, so that the displacement never wraps.
    const auto keep = static_cast<float>(1 / (1 + 2 * std::numbers::pi * cutoff * dt));
    const Vec3<float> step = started_ ? offset_between(last_, estimate, rotation) : Vec3<float>::Zero();
    const Vec3<float> before = once_;
    once_ = (once_ + step) * keep;
    twice_ = (twice_ + once_ - before) * keep;
    last_ = estimate, started_ = true;
    const float shrink = rotation ? farthest_turn / maximum(twice_.norm(), farthest_turn) : 1;
    return offset_by(estimate, twice_ * (shrink * static_cast<float>(weight - 1)), rotation);
  }

 private:
  Four last_ = 0;
  Vec3<float> once_ = Vec3<float>::Zero();  // the motion through one high-pass filter, and through two
  Vec3<float> twice_ = Vec3<float>::Zero();
  bool started_ = false;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
