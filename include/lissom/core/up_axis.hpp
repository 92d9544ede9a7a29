/// \file
/// Which way is up. Files do not say, so it is read from how the body stands.
#pragma once

#include <lissom/core/kinematics.hpp>

namespace lissom::inline v0 {

/// The signed coordinate axis nearest to a direction.
template <typename T>
Vec3<T> nearest_axis(const Vec3<T>& direction) {
  Eigen::Index axis = 0;
  direction.cwiseAbs().maxCoeff(&axis);
  return Vec3<T>::Unit(axis) * (direction[axis] < T(0) ? T(-1) : T(1));
}

/// The signed coordinate axis that points up in a clip, or in the rest pose if the clip is empty.
/// `hips` and `ankles` are the top and bottom joints of each leg.
///
/// It is the axis along which the legs point, on average. But a body that sits or lies has its legs along the floor: if
/// the feet are not at that axis's zero, and the hips are near the zero of the rest pose's axis, that one is up.
template <typename T>
Vec3<T> find_up_axis(const Skeleton<T>& skeleton, const ConstClipView<T>& clip, std::span<const int> hips,
                     std::span<const int> ankles) {
  constexpr int most_samples = 64;
  // A floor lies within this many leg lengths of 0 in nearly every file.
  constexpr T floor_range = T(0.35);

  const auto sum_of = [&](const ConstPoseView<T>& pose, std::span<const int> joints) {
    Vec3<T> sum = Vec3<T>::Zero();
    for (const int joint : joints) sum += world_transform(skeleton, pose, joint).translation;
    return sum;
  };
  const Pose<T> rest(skeleton);
  const Vec3<T> rest_legs = sum_of(rest, hips) - sum_of(rest, ankles);
  Vec3<T> rest_up = nearest_axis(rest_legs);

  Vec3<T> legs = Vec3<T>::Zero();
  Vec3<T> ankles_off_zero = Vec3<T>::Zero();
  Vec3<T> hips_off_zero = Vec3<T>::Zero();
  T total = 0;
  for (int frame = 0; frame < clip.size(); frame += 1 + clip.size() / most_samples) {
    const Vec3<T> top = sum_of(clip[frame], hips);
    const Vec3<T> bottom = sum_of(clip[frame], ankles);
    if (!is_finite<T>(top + bottom)) continue;
    legs += top - bottom;
    hips_off_zero += top.cwiseAbs();
    ankles_off_zero += bottom.cwiseAbs();
    total += rest_legs.norm();
  }
  if (legs.norm() <= T(0)) return rest_up;

  const Vec3<T> moving_up = nearest_axis(legs);
  const auto height = [&](const Vec3<T>& sums, const Vec3<T>& axis) { return sums.dot(axis.cwiseAbs()) / total; };
  const bool stands_on_moving = height(ankles_off_zero, moving_up) < floor_range;
  const bool lies_on_rest = height(hips_off_zero, rest_up) < 2 * floor_range;
  return lies_on_rest && !stands_on_moving ? rest_up : moving_up;
}

}  // namespace lissom::inline v0
