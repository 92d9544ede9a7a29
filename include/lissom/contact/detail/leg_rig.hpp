/// \file
/// Between a skeleton's poses and the space of stance.hpp: reads where the legs are, and writes where they should be.
#pragma once

#include <lissom/contact/detail/joint_chain.hpp>
#include <lissom/contact/detail/leg_pose.hpp>
#include <lissom/contact/detail/leg_shape.hpp>
#include <lissom/contact/options.hpp>
#include <lissom/core/pose.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {
namespace detail {

/// The joint that moves the body, in one frame.
template <typename S>
struct RootPose {
  Triple<S> translation;  // as the pose stores it
  Triple<S> position;     // in the world's own space and unit
  S height;               // the rest are in the stance space
  Versor<S> parent_rotation;
  S parent_scale;
  Versor<S> rotation;
  S scale;
  bool turned;  // whether the parent is
};

/// Fails with the name of the option, leg or joint that a LegRig cannot be made with.
template <typename T>
Result<void> validate_rig(const Skeleton<T>& skeleton, std::span<const Leg> legs, const FootLockOptions<T>& options) {
  const Result<void> valid = validate(options);
  return valid ? validate_legs(skeleton, legs) : valid.error();
}

template <typename T>
class LegRig {
 public:
  struct Limb {
    Chain hip, knee, ankle, toe;
    Triple<T> hinge;
    T ankle_height;
  };

  /// The arguments must pass validate_rig.
  LISSOM_OUTLINE LegRig(const Skeleton<T>& skeleton, std::span<const Leg> legs, const FootLockOptions<T>& options,
                        Memory memory)
      : chains_(most_links(skeleton, legs), memory),
        limbs_(legs.size(), memory),
        pose_size_(skeleton.pose_size()),
        upright_(Versor<T>::between(Triple<T>(options.up).unit(), {0, 1, 0}, 1)) {
    const int root = moving_joint(skeleton, legs);
    root_slot_ = skeleton.translation_slot(root);
    above_root_ = chains_.add(skeleton, none, skeleton.parent(root));
    root_ = chains_.add(skeleton, skeleton.parent(root), root);

    const Triple<T> left = RestLeg<T>(skeleton, legs.front()).hip - RestLeg<T>(skeleton, legs.back()).hip;
    for (std::size_t i = 0; i < legs.size(); ++i) {
      const Leg& leg = legs[i];
      const RestLeg<T> rest(skeleton, leg);
      const bool toed = leg.toe != none && options.track_toes;
      unit_ += (rest.thigh.norm() + rest.shin.norm()) / static_cast<T>(legs.size());
      limbs_[i] = {chains_.add(skeleton, root, leg.hip),
                   chains_.add(skeleton, leg.hip, leg.knee),
                   chains_.add(skeleton, leg.knee, leg.ankle),
                   toed ? chains_.add(skeleton, leg.ankle, leg.toe) : Chain(),
                   rest.hinge(left),
                   toed ? rest.ankle_height() : T(0)};
    }
    for (Limb& limb : limbs_) limb.ankle_height /= unit_;
    const auto rows = Axes<T>::of(upright_.conjugate());
    from_world_ = {rows.x * (1 / unit_), rows.y * (1 / unit_), rows.z * (1 / unit_)};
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
  LISSOM_INLINE Triple<S> from_world(const Triple<S>& v) const {
    return Triple<S>(axis<S>(0).dot(v), axis<S>(1).dot(v), axis<S>(2).dot(v));
  }

  template <typename S>
  LISSOM_INLINE Triple<S> to_world(const Triple<S>& v) const {
    return upright<S>().conjugate() * v * S(unit_);
  }

  /// `placement` takes the pose's space to the world's. Null is the identity.
  template <typename S, typename Poses>
  LISSOM_INLINE RootPose<S> read_root(const Poses& poses, const Similarity<S>* placement) const {
    RootPose<S> root;
    root.scale = S(1);
    chains_.read(poses, root_, root.scale, root.translation, &root.rotation);
    root.position = root.translation;
    root.parent_rotation = upright<S>();
    root.parent_scale = S(1 / unit_);
    root.turned = upright_.w < 1;
    if (placement || !above_root_.empty()) {
      Similarity<S> parent = placement ? *placement : Similarity<S>();
      if (!above_root_.empty()) {
        const Similarity<S> above = chains_.read_several(poses, above_root_, parent.scale);
        parent = {parent.translation + parent.rotation * above.translation, parent.rotation * above.rotation,
                  above.scale};
      }
      root.position = parent.translation + parent.rotation * root.translation * parent.scale;
      root.parent_rotation = root.parent_rotation * parent.rotation;
      root.parent_scale *= parent.scale;
      root.turned = true;
    }
    if (root.turned) root.rotation = root.parent_rotation * root.rotation;
    root.scale *= root.parent_scale;
    root.height = axis<S>(1).dot(root.position);
    return root;
  }

  template <typename S, typename Poses>
  LISSOM_INLINE void read_leg(const Poses& poses, const RootPose<S>& root, std::size_t leg, LegPose<S>& pose,
                              LegStance<S>& stance) const {
    const Limb& limb = limbs_[leg];
    Triple<S> socket, calf, ball;
    Versor<S> ankle;
    S scale = root.scale;
    chains_.read(poses, limb.hip, scale, socket, &pose.hip_rotation);
    chains_.read(poses, limb.knee, scale, pose.thigh, &pose.knee_rotation);
    chains_.read(poses, limb.ankle, scale, calf, &ankle);
    if (!limb.toe.empty()) chains_.template read<S>(poses, limb.toe, scale, ball, nullptr);

    pose.thigh_axes = Axes<S>::of(root.rotation * pose.hip_rotation);
    pose.foot_rotation = pose.knee_rotation * ankle;
    pose.shin = pose.knee_rotation * calf;
    pose.foot = pose.foot_rotation * ball;
    stance.hip = root.rotation * socket;
    stance.hip.y += root.height;
    stance.points[heel] = stance.hip + pose.thigh_axes * (pose.thigh + pose.shin);
    stance.points[toe] = stance.points[heel] + pose.thigh_axes * pose.foot;
    stance.length = pose.thigh.norm() + calf.norm();
  }

  template <typename S, typename Poses>
  LISSOM_INLINE void move_root(const Poses& poses, const RootPose<S>& root, const Triple<S>& shift) const {
    const Triple<S> local =
        (root.turned ? root.parent_rotation.conjugate() * shift : shift) * (S(1) / root.parent_scale);
    poses.translations.set(root_slot_, (root.translation + local).vec());
  }

  template <typename S, typename Poses>
  LISSOM_INLINE void write_leg(const Poses& poses, std::size_t leg, const LegPose<S>& pose,
                               const LegTurns<S>& turns) const {
    const Limb& limb = limbs_[leg];
    chains_.write(poses, limb.hip, pose.hip_rotation * turns.hip);
    chains_.write(poses, limb.knee, turns.knee);
    chains_.write(poses, limb.ankle, (turns.hip * turns.knee).conjugate() * turns.foot);
  }

 private:
  static int most_links(const Skeleton<T>& skeleton, std::span<const Leg> legs) {
    int links = 0;
    for (const Leg& leg : legs) links += JointChains<T>::length(skeleton, none, maximum(leg.ankle, leg.toe));
    return links;
  }

  template <typename S>
  LISSOM_INLINE Triple<S> axis(std::size_t row) const {
    return from_world_[row].template as<S>();
  }

  template <typename S>
  LISSOM_INLINE Versor<S> upright() const {
    return upright_.template as<S>();
  }

  JointChains<T> chains_;
  Buffer<Limb> limbs_;
  Chain above_root_;
  Chain root_;
  int root_slot_ = none;
  PoseSize pose_size_;
  Versor<T> upright_;
  T unit_ = 0;
  std::array<Triple<T>, 3> from_world_;  // by rows: turns upright, and scales to legs
};

}  // namespace detail
}  // namespace lissom::inline v0
LISSOM_END_HEADER
