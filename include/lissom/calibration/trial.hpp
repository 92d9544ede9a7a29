/// \file
/// The observations that a calibration is given.
#pragma once

#include <lissom/core/points.hpp>
#include <lissom/core/skeleton.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// What the sensors saw, in someone else's memory, in any unit and with right-handed axes.
template <typename T>
struct Trial {
  PointsView<const T> positions = {};   ///< A point that is NaN, or exactly 0, 0, 0, was not seen.
  std::span<const T> confidences = {};  ///< By frame, then point, from 0 to 1. Empty when all count alike.
  /// By frame, then point: quaternions as x, y, z, w, from the sensor's axes to the world's. NaN or zero where unknown.
  /// Empty for none at all.
  std::span<const T> orientations = {};
  /// By frame: which reference pose was struck, or none. Empty for free movement.
  std::span<const int> poses = {};

  /// The reference pose of a frame, or none.
  int pose(int frame) const { return poses.empty() ? none : poses[frame]; }

  /// A point's confidence, and 0 if it was not seen.
  T trust(int frame, int point) const {
    if (point == none) return 0;
    const Vec3<T> position = positions[frame][point];
    if (!is_finite(position.squaredNorm()) || position == Vec3<T>::Zero()) return 0;
    const T given = confidences.empty() ? T(1) : confidences[index(frame, point)];
    return is_finite(given) ? saturated(given) : T(0);
  }

  /// A point's orientation, if it has one.
  std::optional<Quat<T>> orientation(int frame, int point) const {
    if (orientations.empty()) return std::nullopt;
    const Quat<T> q(&orientations[4 * index(frame, point)]);
    return is_finite(q.dot(q)) && q.dot(q) > T(0) ? std::optional(normalized(q)) : std::nullopt;
  }

  /// A point's place among all frames' points.
  std::size_t index(int frame, int point) const {
    return static_cast<std::size_t>(frame) * positions.first.size + point;
  }
};

/// Fails if a trial's parts differ in length, or its frames do not reach a sensor's `point`.
template <typename T>
Result<void> validate(const Trial<T>& trial, int point) {
  const int frames = trial.positions.size(), points = trial.positions.first.size;
  if (point >= points) return fail("a sensor is point ", point, ", but a frame has only ", points);
  if (!trial.poses.empty() && std::ssize(trial.poses) != frames) return fail("poses needs one entry a frame, or none");
  const auto fits = [](std::span<const T> given, std::size_t size) { return given.empty() || given.size() == size; };
  if (!fits(trial.confidences, trial.index(frames, 0)) || !fits(trial.orientations, 4 * trial.index(frames, 0)))
    return fail("orientations and confidences need one entry a point and frame, or none");
  return {};
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
