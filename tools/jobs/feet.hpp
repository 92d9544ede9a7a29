/// \file
/// Foot clean-up: choosing the legs, the up axis and the ground. Include it before any header that calls the method,
/// so that the one copy in feet.cpp serves.
#pragma once

#include <lissom/contact/clean_feet.hpp>
#include <lissom/contact/humanoid_legs.hpp>
#include <lissom/core/humanoid_motion.hpp>

#include "files.hpp"

namespace lissom::inline v0 {

extern template decltype(find_humanoid<double>) find_humanoid<double>;
extern template decltype(clean_feet<double>) clean_feet<double>;
extern template decltype(clean_feet_live<double>) clean_feet_live<double>;
extern template decltype(detect_contacts<double>) detect_contacts<double>;
extern template decltype(foot_sliding<double>) foot_sliding<double>;

}  // namespace lissom::inline v0

namespace lissom::jobs {

/// A leg's joints by name: hip, knee, ankle and perhaps toe.
using LegNames = std::vector<std::string>;

/// Warns if a second person stands beside the one that was found.
void warn_of_other_bodies(const MotionView& motion, const Humanoid& found);

/// The named legs, or with none named a humanoid's.
std::vector<Leg> legs_for(const MotionView& motion, std::span<const LegNames> named = {});

/// Sets the up axis in `options`, which is found unless given, and the ground if its coordinate is given.
void place_ground(FootLockOptions<double>& options, const MotionView& motion, std::span<const Leg> legs,
                  const std::optional<Vec3<double>>& up = {}, std::optional<double> ground = {});

}  // namespace lissom::jobs
