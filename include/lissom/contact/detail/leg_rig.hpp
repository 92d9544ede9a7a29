/// \file
/// Between a skeleton's poses and the space of stance.hpp: reads where the legs are, and writes where they should be.
#pragma once

#include <lissom/contact/detail/joint_chain.hpp>
#include <lissom/contact/detail/leg_shape.hpp>
#include <lissom/contact/detail/stance.hpp>
#include <lissom/contact/options.hpp>
#include <lissom/contact/two_bone.hpp>

namespace lissom::inline v0 {
namespace detail {

/// The joint that moves the body, in one frame.
template <typename S>
struct RootPose {
  Vec3<S> translation;   // as the pose stores it
  Vec3<S> position;      // in the world's own space and unit
  S height;              // the rest are in the stance space
  Similarity<S> parent;  // its translation is not used
  Quat<S> rotation;
  S scale;
};

/// What is needed to turn a leg's joints again, without reading the pose twice.
template <typename S>
struct LegPose {
  Quat<S> hip_rotation;   // in the root's space
  Axes<S> thigh_axes;     // in the stance space
  Quat<S> knee_rotation;  // this and the rest are in the thigh's space
  Quat<S> foot_rotation;
  Vec3<S> thigh;
  Vec3<S> shin;
  Vec3<S> foot;
};

/// A number that is finite only if a leg can be worked on. Later steps multiply many lengths, and divide by one.
template <typename S>
LISSOM_INLINE S fitness(const LegPose<S>& pose, const LegStance<S>& stance) {
  const Vec3<S> span = stance.points[toe] - stance.hip;
  const S extent = span.dot(span) + squared(stance.length) + pose.foot_rotation.squaredNorm();
  return squared(squared(squared(extent))) + S(1) / stance.length;
}

template <typename T>
class LegRig {
 public:
  struct Limb {
    Chain hip, knee, ankle, toe;
    Vec3<T> hinge;
    T ankle_height;
  };

  static Result<LegRig> create(const Skeleton<T>& skeleton, std::span<const Leg> legs,
                               const FootLockOptions<T>& options, Memory memory) {
    if (auto valid = validate(options); !valid) return valid.error();
    if (auto valid = validate_legs(skeleton, legs); !valid) return valid.error();
    LegRig rig(memory);
    rig.pose_size_ = skeleton.pose_size();
    rig.upright_ = rotation_between<T>(options.up, Vec3<T>::UnitY());
    const int root = moving_joint(skeleton, legs);
    rig.root_slot_ = skeleton.translation_slot(root);
    rig.above_root_ = rig.chains_.add(skeleton, none, skeleton.parent(root));
    rig.root_ = rig.chains_.add(skeleton, skeleton.parent(root), root);

    const Pose<T> pose(skeleton, memory);
    const Vec3<T> left = world_transform(skeleton, pose, legs.front().hip).translation -
                         world_transform(skeleton, pose, legs.back().hip).translation;
    rig.limbs_.reserve(legs.size());
    for (const Leg& leg : legs) {
      const RestLeg<T> rest(skeleton, pose, leg);
      if (minimum(rest.thigh.norm(), rest.shin.norm()) <= T(0)) {
        return fail("leg ", rig.size(), ": the bones on both sides of '", skeleton.name(leg.knee), "' need a length");
      }
      const bool toed = leg.toe != none && options.track_toes;
      rig.unit_ += (rest.thigh.norm() + rest.shin.norm()) / static_cast<T>(legs.size());
      rig.limbs_.push_back({rig.chains_.add(skeleton, root, leg.hip), rig.chains_.add(skeleton, leg.hip, leg.knee),
                            rig.chains_.add(skeleton, leg.knee, leg.ankle),
                            toed ? rig.chains_.add(skeleton, leg.ankle, leg.toe) : Chain(), rest.hinge(left),
                            toed ? rest.ankle_height() : T(0)});
    }
    for (Limb& limb : rig.limbs_) limb.ankle_height /= rig.unit_;
    rig.from_world_ = rig.upright_.toRotationMatrix() / rig.unit_;
    return rig;
  }

  std::size_t size() const { return limbs_.size(); }
  const Limb& limb(std::size_t leg) const { return limbs_[leg]; }
  PoseSize pose_size() const { return pose_size_; }
  /// The mean length of the legs, in the world's unit.
  T unit() const { return unit_; }
  /// The hip, knee and ankle joints.
  std::array<int, 3> joints(std::size_t leg) const {
    return {chains_.last_joint(limbs_[leg].hip), chains_.last_joint(limbs_[leg].knee),
            chains_.last_joint(limbs_[leg].ankle)};
  }

  /// Takes a displacement from the world to the stance space.
  template <typename S>
  LISSOM_INLINE Vec3<S> from_world(const Vec3<S>& v) const {
    return Vec3<S>(axis<S>(0).dot(v), axis<S>(1).dot(v), axis<S>(2).dot(v));
  }

  template <typename S>
  LISSOM_INLINE Vec3<S> to_world(const Vec3<S>& v) const {
    return upright<S>().conjugate() * v * S(unit_);
  }

  /// `placement` takes the pose's space to the world's. Null is the identity.
  template <typename S, typename Poses>
  LISSOM_INLINE RootPose<S> read_root(const Poses& poses, const Similarity<S>* placement) const {
    Similarity<S> parent = placement ? *placement : Similarity<S>{Vec3<S>::Zero(), Quat<S>::Identity(), S(1)};
    if (!above_root_.empty()) {
      const Similarity<S> above = chains_.read(poses, above_root_, parent.scale);
      parent = {parent.translation + parent.rotation * above.translation, parent.rotation * above.rotation,
                above.scale};
    }
    const Similarity<S> root = chains_.read(poses, root_, S(1));
    const bool has_parent = placement || !above_root_.empty();
    const Vec3<S> position =
        has_parent ? Vec3<S>(parent.translation + parent.rotation * root.translation * parent.scale) : root.translation;
    parent.rotation = has_parent ? Quat<S>(upright<S>() * parent.rotation) : upright<S>();
    parent.scale *= S(1 / unit_);
    return {root.translation,         position, axis<S>(1).dot(position), parent, parent.rotation * root.rotation,
            root.scale * parent.scale};
  }

  template <typename S, typename Poses>
  LISSOM_INLINE void read_leg(const Poses& poses, const RootPose<S>& root, std::size_t leg, LegPose<S>& pose,
                              LegStance<S>& stance) const {
    const Limb& limb = limbs_[leg];
    const Similarity<S> hip = chains_.read(poses, limb.hip, root.scale);
    const Similarity<S> knee = chains_.read(poses, limb.knee, hip.scale);
    const Similarity<S> ankle = chains_.read(poses, limb.ankle, knee.scale);
    const Axes<S> thigh_axes(root.rotation * hip.rotation);
    const Quat<S> foot_rotation = knee.rotation * ankle.rotation;
    const Vec3<S> shin = knee.rotation * ankle.translation;
    const Vec3<S> foot = limb.toe.empty()
                             ? Vec3<S>::Zero()
                             : foot_rotation * chains_.template read<false>(poses, limb.toe, ankle.scale).translation;
    pose = {hip.rotation, thigh_axes, knee.rotation, foot_rotation, knee.translation, shin, foot};

    Vec3<S> at_hip = root.rotation * hip.translation;
    at_hip.y() += root.height;
    const Vec3<S> at_ankle = at_hip + thigh_axes.out_of(knee.translation + shin);
    stance = {at_hip,
              {at_ankle, at_ankle + thigh_axes.out_of(foot)},
              sqrt(knee.translation.dot(knee.translation)) + sqrt(shin.dot(shin))};
  }

  template <typename S, typename Poses>
  LISSOM_INLINE void move_root(const Poses& poses, const RootPose<S>& root, const Vec3<S>& shift) const {
    const Vec3<S> local = root.parent.rotation.conjugate() * shift * (S(1) / root.parent.scale);
    poses.translations.set(root_slot_, Vec3<S>(root.translation + local));
  }

  /// Gives the knee its turn, swings the ankle along `reach`, and aims the foot along `foot`, which is about as long.
  template <typename S, typename Poses>
  LISSOM_INLINE void write_leg(const Poses& poses, std::size_t leg, const LegPose<S>& pose, const KneeTurn<S>& bent,
                               const Vec3<S>& reach, const Vec3<S>& foot) const {
    const Limb& limb = limbs_[leg];

    const Quat<S> swing = rotation_between<S>(bent.ankle, pose.thigh_axes.into(reach),
                                              sqrt(abs(bent.distance_squared) * reach.dot(reach)));
    const Quat<S> aim = rotation_between<S>(pose.foot, pose.thigh_axes.into(foot),
                                            (pose.foot.dot(pose.foot) + foot.dot(foot)) * S(0.5));
    const Quat<S> knee = bent.turn * pose.knee_rotation;
    chains_.write(poses, limb.hip, Quat<S>(pose.hip_rotation * swing));
    chains_.write(poses, limb.knee, knee);
    chains_.write(poses, limb.ankle, Quat<S>((swing * knee).conjugate() * (aim * pose.foot_rotation)));
  }

 private:
  explicit LegRig(Memory memory) : chains_(memory), limbs_(memory) {}

  template <typename S>
  LISSOM_INLINE Vec3<S> axis(int row) const {
    return {S(from_world_(row, 0)), S(from_world_(row, 1)), S(from_world_(row, 2))};
  }

  template <typename S>
  LISSOM_INLINE Quat<S> upright() const {
    return {S(upright_.w()), S(upright_.x()), S(upright_.y()), S(upright_.z())};
  }

  JointChains<T> chains_;
  Vector<Limb> limbs_;
  Chain above_root_;
  Chain root_;
  int root_slot_ = none;
  PoseSize pose_size_;
  Quat<T> upright_;
  T unit_ = 0;
  Eigen::Matrix<T, 3, 3> from_world_ = Eigen::Matrix<T, 3, 3>::Zero();  // turns upright, and scales to legs
};

}  // namespace detail
}  // namespace lissom::inline v0
