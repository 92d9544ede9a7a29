/// \file
/// Finds a clip's foot contacts and its floor, and measures sliding, without changing the clip.
#pragma once

#include <lissom/contact/detail/take_ground.hpp>
#include <lissom/core/detail/quantile.hpp>
#include <optional>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// What detect_contacts found.
template <typename T>
struct DetectedContacts {
  Vector<FootContact> contacts;  ///< By frame, then leg.
  /// The plane through the planted toe joints, at the world's origin, with a unit normal. It is level where no plane
  /// fits, as on stairs, and then at the lowest contacts. Empty if no foot is ever planted.
  std::optional<GroundSample<T>> floor;
};

namespace detail {

/// Fails on whatever keeps a clip's feet from being cleaned.
template <typename T>
Result<void> validate_feet(const Skeleton<T>& skeleton, std::span<const Leg> legs, const ConstClipView<T>& clip,
                           const FootLockOptions<T>& options, std::span<const FootContact> contacts) {
  if (auto valid = validate(skeleton, clip); !valid) return valid;
  if (!contacts.empty() && contacts.size() != clip.times.size() * legs.size()) {
    return fail("there are ", contacts.size(), " contacts, but ", clip.size(), " frames of ", legs.size(), " legs");
  }
  return validate_rig(skeleton, legs, options);
}

/// Copies a take's contacts to their frames in the clip.
inline void store_contacts(const Take& take, const TakeContacts& found, std::span<FootContact> contacts) {
  for (std::size_t frame = 0; frame < take.size(); ++frame) {
    for (std::size_t leg = 0; leg < take.legs; ++leg) {
      contacts[static_cast<std::size_t>(take.frames[frame].frame) * take.legs + leg] = found.feet(frame, leg).contact;
    }
  }
}

/// The mean horizontal speed of planted points, in the world's unit a second.
template <typename T>
T mean_sliding(const LegRig<T>& rig, const LegTracks<T>& tracks, std::span<const FootContact> contacts) {
  double distance = 0;
  double seconds = 0;
  tracks.for_each_take([&](const Take& take) {
    for (std::size_t frame = 1; frame < take.size(); ++frame) {
      for (std::size_t leg = 0; leg < take.legs; ++leg) {
        const auto planted = [&](std::size_t i) {
          return holds_of<double>(contacts[static_cast<std::size_t>(take.frames[i].frame) * take.legs + leg]);
        };
        for (const std::size_t p : foot_points) {
          if (planted(frame - 1)[p] * planted(frame)[p] <= 0) continue;
          distance += flat(take.moves(frame - 1, frame, leg)[p]).norm();
          seconds += take.frames[frame].time - take.frames[frame - 1].time;
        }
      }
    }
  });
  return seconds > 0 ? static_cast<T>(distance / seconds) * rig.unit() : T(0);
}

template <typename T>
std::optional<GroundSample<T>> floor_in_world(const Take& take, const TakeContacts& contacts, const LegRig<T>& rig) {
  const TakeFloor floor = estimate_floor(take, contacts);
  Vector<double> soles(take.memory);
  for (std::size_t frame = 0; frame < take.size(); ++frame) {
    for (std::size_t leg = 0; leg < take.legs; ++leg) {
      if (contacts.feet(frame, leg).contact != FootContact{})
        soles.push_back(sole_height(take.stance(frame, leg).points, contacts.ankle_height[leg]));
    }
  }
  if (soles.empty()) return std::nullopt;
  const double low = value_at_rank(soles, soles.size() / 20);
  const Patch<double> plane = floor.trust > 0.5 ? floor.plane : Patch<double>{low, Flat<double>()};
  return GroundSample<T>{static_cast<T>(plane.height) * rig.unit(),
                         rig.to_world(raised<double>(-plane.slope, 1)).unit().template as<T>().vec()};
}

}  // namespace detail

/// The contacts that clean_feet would hold, and the floor of the clip's longest stretch without a cut.
template <typename T>
Result<DetectedContacts<T>> detect_contacts(const Skeleton<T>& skeleton, std::span<const Leg> legs,
                                            const ConstClipView<T>& clip, const FootLockOptions<T>& options = {},
                                            Memory memory = {}) {
  if (auto valid = detail::validate_feet(skeleton, legs, clip, options, {}); !valid) return valid.error();
  const detail::LegRig<T> rig(skeleton, legs, options, memory);
  DetectedContacts<T> detected{Vector<FootContact>(clip.times.size() * legs.size(), memory), std::nullopt};
  std::size_t longest = 0;
  detail::LegTracks<T>(rig, clip, memory).for_each_take([&](const detail::Take& take) {
    const detail::TakeContacts found(take, rig, options, {});
    detail::store_contacts(take, found, detected.contacts);
    if (take.size() > longest) detected.floor = detail::floor_in_world(take, found, rig);
    longest = maximum(longest, take.size());
  });
  return detected;
}

/// The mean horizontal speed of heels and toes while `contacts` has them planted, in the skeleton's unit a second.
template <typename T>
Result<T> foot_sliding(const Skeleton<T>& skeleton, std::span<const Leg> legs, const ConstClipView<T>& clip,
                       std::span<const FootContact> contacts, const Vec3<T>& up, Memory memory = {}) {
  const FootLockOptions<T> options{.up = up};
  if (auto valid = detail::validate_feet(skeleton, legs, clip, options, contacts); !valid) return valid.error();
  const detail::LegRig<T> rig(skeleton, legs, options, memory);
  return contacts.empty() ? T(0) : detail::mean_sliding(rig, detail::LegTracks<T>(rig, clip, memory), contacts);
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
