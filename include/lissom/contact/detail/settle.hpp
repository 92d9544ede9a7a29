/// \file
/// The vertical offsets, live. The body's lift takes what the planted feet share, and each foot settles the rest.
#pragma once

#include <lissom/contact/detail/footing.hpp>

namespace lissom::inline v0 {
namespace detail {
namespace settle {

inline constexpr double lift_time = 0.14;
inline constexpr double land_time = 0.03;
inline constexpr double first_guess = 0.02;  // feet this near a given ground in a first frame are taken to stand on it
inline constexpr double floor_memory = 4;    // seconds of contact to which an estimated floor is fitted
inline constexpr double rough_time = 1;      // how long a miss counts against an estimated floor
inline constexpr double max_sag = 0.04;      // how far a foot off the ground is held from its animation

}  // namespace settle

/// The floor that is estimated live.
template <typename S>
struct RunningFloor {
  FloorFit<S> fit;
  S roughness;  // by how much contacts have lately missed the fit

  LISSOM_INLINE S trust(const Flat<S>& slope) const {
    return floor_trust(roughness, slope) * saturated(fit.weight * S(20));
  }

  LISSOM_INLINE void add(const Vec3<S>& place, const S& miss, const S& hold, const Tick<S>& tick) {
    const S seen = saturated(fit.weight * S(20));
    roughness += (abs(miss) * seen - roughness) * hold * tick.blend(S(settle::rough_time));
    // A floor that no longer fits is forgotten quickly.
    fit.add(place, hold * tick.dt,
            S(settle::floor_memory) * (S(0.1) + S(0.9) * fade(roughness, 0, footing::estimated_range)));
  }
};

}  // namespace detail
}  // namespace lissom::inline v0
