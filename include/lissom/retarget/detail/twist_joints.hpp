/// \file
/// Spreads a limb's roll over its twist joints, so that the skin does not pinch at the wrist or shoulder.
#pragma once

#include <lissom/retarget/detail/joint_drivers.hpp>
#include <lissom/retarget/detail/subtree.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// A twist joint is one without a role that lies on a limb's bone. On a forearm or shin it takes the share of the
/// hand's or foot's roll that its place gives. Beside an upper arm or thigh it gives back that bone's roll, most near
/// the trunk.
template <typename T>
class TwistJoints {
 public:
  explicit TwistJoints(Memory memory) : bones_(memory), joints_(memory) {}

  void find(const RoleBody<T>& body) {
    for (const Side side : both_sides) {
      for (const Role role : {Role::left_upper_arm, Role::left_thigh}) {
        const Role upper = on_side(side, role);
        if (body[upper] == none || body[upper + 1] == none || body[upper + 2] == none) continue;
        add_bone(body, body[upper], body[upper + 1], true);
        add_bone(body, body[upper + 1], body[upper + 2], false);
      }
    }
  }

  /// Rolls the twist joints of a pose in which they stand as in the T pose. No role's joint moves or turns in the
  /// world.
  LISSOM_FLATTEN void apply(const StridedQuats<T> rotations) const {
    for (const Bone& bone : bones_) {
      const Quat<T> turn = same_sign<T>(rotations[bone.gauge] * bone.undo_rest, Quat<T>::Identity());
      const T along = turn.vec().dot(bone.axis);
      // Near a half turn, of roll or of swing, the roll flips sign. It fades out before that.
      constexpr T fade_below = T(0.35);
      // The tangent of a quarter of the roll is nearly as even as the angle, and needs no trigonometry.
      const T roll = smoothstep(turn.w() / fade_below) * along /
                     (turn.w() + sqrt(squared(turn.w()) + squared(along) + T(negligible)));
      for (const Share& share : std::span(joints_).subspan(bone.first, bone.count)) {
        const T added = (share.own - share.inherited) * roll / (1 + share.own * share.inherited * squared(roll));
        const T scale = 2 / (1 + squared(added));
        rotations.set(share.joint, quaternion<T>(scale - 1, share.axis * (scale * added)) * rotations[share.joint]);
      }
    }
  }

 private:
  struct Bone {
    int gauge;          ///< The joint whose roll is spread.
    Quat<T> undo_rest;  ///< The inverse of its local rotation in the T pose.
    Vec3<T> axis;       ///< In its parent's axes.
    std::size_t first, count;
  };
  struct Share {
    int joint;
    Vec3<T> axis;      ///< In its parent's axes.
    T own, inherited;  ///< Its share of the roll, and its parent's.
  };

  void add_bone(const RoleBody<T>& body, int start, int end, bool upper) {
    // Shares of the bone's length. A joint that carries the next bone must not swing it as it rolls.
    constexpr T beside_line = T(0.05);
    constexpr T on_line = T(0.002);
    const Skeleton<T>& skeleton = body.skeleton;
    const Vec3<T> bone = body.at(end) - body.at(start);
    const auto axis_for = [&](int joint) { return body.axes(skeleton.parent(joint)).conjugate() * normalized(bone); };
    const std::size_t first = joints_.size();
    Vector<T> shares(static_cast<std::size_t>(skeleton.size()), T(0), joints_.get_allocator());
    const Memory memory = joints_.get_allocator().memory;
    const Vector<char> from_start = subtree(skeleton, start, memory), from_end = subtree(skeleton, end, memory);
    for (int joint = start + 1; joint < skeleton.size(); ++joint) {
      if (from_start[joint] == 0 || (from_end[joint] != 0 && joint != end)) continue;
      const Vec3<T> place = (body.at(joint) - body.at(start)) / (bone.squaredNorm() + T(negligible));
      const bool carries = skeleton.is_below(end, joint);
      const T along = place.dot(bone);
      const bool twists = place.cross(bone).norm() < (carries ? on_line : beside_line) && along > -beside_line &&
                          along < 1 - beside_line && !(upper && carries);
      const T inherited = shares[skeleton.parent(joint)];
      shares[joint] = joint == end ? T(0) : !twists ? inherited : upper ? along - 1 : along;
      if (shares[joint] != inherited) joints_.push_back({joint, axis_for(joint), shares[joint], inherited});
    }
    if (joints_.size() == first) return;
    const int gauge = upper ? start : end;
    bones_.push_back({gauge, body.axes(gauge).conjugate() * body.axes(skeleton.parent(gauge)), axis_for(gauge), first,
                      joints_.size() - first});
  }

  Vector<Bone> bones_;
  Vector<Share> joints_;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
