/// \file
/// How a skeleton stands. Two skeletons that are put in the same T pose can share a motion, whatever their rest poses,
/// units, up axes and bone axes.
#pragma once

#include <lissom/core/up_axis.hpp>
#include <lissom/retarget/detail/t_pose.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// One side of a retargeting. `find` fills it in; change `frame` or `floor` to stand the body somewhere else.
template <typename T>
struct Stance {
  Humanoid humanoid;            ///< The joints' roles.
  Pose<T> pose;                 ///< The standing pose that the T pose came from. Joints that nothing drives keep it.
  Vector<Transform<T>> t_pose;  ///< Each joint in the T pose, in body axes: Y up, facing +Z, the left at +X.
  Quat<T> frame;                ///< From body axes to the world's.
  T leg_length;                 ///< Thigh plus shin, in the world's units.
  T ankle_height;               ///< Of a flat foot's ankle over its toe joint; 0 without toes.
  T floor;                      ///< The height at which planted toe joints rest, or ankles without toes.

  /// The world's up.
  Vec3<T> up() const { return frame * Vec3<T>::UnitY(); }

  /// Reads the stance from the rest pose. A clip of the skeleton's own adds the up axis, the floor and how the soles
  /// lie on it, and gives its most upright frame if the rest pose is no standing pose, as when all bones lie along one
  /// axis.
  static Result<Stance> find(const Skeleton<T>& skeleton, const Humanoid& humanoid, const ConstClipView<T>& clip = {},
                             Memory memory = {}) {
    using enum Role;
    if (const auto fits = validate_inputs(skeleton, humanoid, clip); !fits) return fits.error();
    const Vec3<T> up = find_up_axis(skeleton, clip, std::array{humanoid[left_thigh], humanoid[right_thigh]},
                                    std::array{humanoid[left_foot], humanoid[right_foot]}, 0, memory);
    Stance stance{humanoid, Pose<T>(skeleton, memory), rest_world(skeleton, memory), Quat<T>::Identity(), 0, 0, 0};
    const Result<bool> from_rest = stance.stand(skeleton, clip, up, memory);
    if (!from_rest) return from_rest.error();

    const detail::TPoser<T> poser{skeleton, humanoid, stance.t_pose, memory};
    T rest_level = 0;
    std::optional<T> clip_level;
    for (const Side side : both_sides) {
      const Role foot = on_side(side, left_foot);
      rest_level += stance.t_pose[humanoid[foot]].translation.y() / 2;
      const auto flat = detail::flat_foot(skeleton, humanoid, side, clip, up, stance.leg_length, memory);
      if (!flat.foot_up.isZero()) clip_level = stance.level_of(clip_level.value_or(flat.ankle_level), flat.ankle_level);
      poser.pose_arm(side, *from_rest);
      poser.pose_leg(side, flat, *from_rest);
      stance.ankle_height -= poser.between(foot, foot + 1).y() / 2;
    }
    // A rest pose with the hips at the origin, as in most BVH files, says nothing of the floor.
    const bool rests_on_floor = clip.size() == 0 && rest_level > -stance.leg_length / 2;
    if (clip_level) stance.floor = *clip_level - stance.ankle_height;
    if (rests_on_floor) stance.floor = rest_level - stance.ankle_height;
    return stance;
  }

 private:
  static Result<void> validate_inputs(const Skeleton<T>& skeleton, const Humanoid& humanoid,
                                      const ConstClipView<T>& clip) {
    using enum Role;
    for (int index = 0; index < role_count; ++index) {
      const auto role = static_cast<Role>(index);
      if (humanoid[role] >= skeleton.size()) return fail("the ", role_name(role), " is no joint of this skeleton");
    }
    for (int joint = humanoid[hips]; joint != none; joint = skeleton.parent(joint)) {
      if (skeleton.rest(joint).scale.minCoeff() <= 0) {
        return fail("joint '", skeleton.name(joint), "' has a scale that is not positive: apply it before export");
      }
    }
    if (auto fits = clip.size() > 0 ? validate(skeleton, clip) : Result<void>(); !fits) return fits;
    if (auto sure = humanoid.require_upper_body(); !sure) return sure;
    return humanoid.require({hips, left_thigh, left_shin, left_foot, right_thigh, right_shin, right_foot});
  }

  /// Sets `pose`, `frame` and `leg_length`, and leaves `pose` in body axes in `t_pose`. True if it is the rest pose.
  Result<bool> stand(const Skeleton<T>& skeleton, const ConstClipView<T>& clip, const Vec3<T>& up, Memory memory) {
    using enum Role;
    if (const int first = detail::first_finite_frame<T>(clip); first != none) {
      // Where a clip moves every joint, its translations are the bones, and the rest pose's may be anything.
      copy_pose<T>(clip[first], pose.view());
      for (int joint = 0; joint < skeleton.size(); ++joint)
        pose.view().rotations.set(joint, skeleton.rest(joint).rotation);
    }
    forward_kinematics(skeleton, pose, t_pose);
    const detail::TPoser<T> body{skeleton, humanoid, t_pose, memory};
    for (const Role bone : {left_thigh, left_shin, right_thigh, right_shin}) {
      const T length = body.between(bone, bone + 1).norm();
      if (!(length > 0)) return fail("the ", role_name(bone), ", '", skeleton.name(humanoid[bone]), "', has no length");
      leg_length += length / 2;
    }

    const bool rest_stands = is_standing<T>(humanoid, t_pose);
    if (!rest_stands) {
      if (!detail::take_upright_pose(skeleton, humanoid, clip, up, pose.view(), memory)) {
        return fail("the rest pose is not a standing pose, and there is no frame to take one from");
      }
      forward_kinematics(skeleton, pose, t_pose);
    }
    const Vec3<T> legs = body.between(left_foot, left_thigh) + body.between(right_foot, right_thigh);
    const Vec3<T> own_up = rest_stands ? snapped(legs / 2 + body.between(hips, head)) : up;
    const Quat<T> facing = detail::body_frame(body.between(right_thigh, left_thigh), own_up);
    // Without a clip, the rest pose is the only word on the up axis. A frame of a motion is no word on the heading.
    const Vec3<T> world_up = clip.size() > 0 ? up : nearest_axis(own_up);
    frame = rest_stands ? detail::body_frame(snapped(rotation_between(own_up, world_up) * (facing * Vec3<T>::UnitX())),
                                             world_up)
                        : rotation_between<T>(Vec3<T>::UnitY(), up);
    for (Transform<T>& joint : t_pose) joint = Transform<T>{.rotation = facing.conjugate()} * joint;
    return rest_stands;
  }

  /// The level of flat feet, from each ankle's lowest. In a clip of a few frames, one may never come down.
  T level_of(T left, T right) const {
    constexpr T lifted = T(0.04);  // Leg lengths.
    return abs(left - right) > lifted * leg_length ? minimum(left, right) : (left + right) / 2;
  }

  /// The coordinate axis that a direction is meant to be, or the direction itself if none is close.
  static Vec3<T> snapped(const Vec3<T>& direction) {
    constexpr T close = T(0.92);  // The cosine of 23 degrees.
    const Vec3<T> unit = normalized(direction);
    return nearest_axis(unit).dot(unit) > close ? nearest_axis(unit) : unit;
  }
};

}  // namespace lissom::inline v0
LISSOM_END_HEADER
