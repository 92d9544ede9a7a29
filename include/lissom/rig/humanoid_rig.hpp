/// \file
/// A ready control rig for any humanoid: a torso, a bending spine and neck, IK/FK limbs, foot roll and finger curls.
/// Every other joint gets a tweak, so the rig can take any pose of the character.
#pragma once

#include <lissom/core/humanoid.hpp>
#include <lissom/core/up_axis.hpp>
#include <lissom/rig/detail/limb_builder.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// Choices for humanoid_rig.
struct HumanoidRigOptions {
  bool fk = false;     ///< Whether the limbs' IK/FK switches rest at FK.
  bool poles = false;  ///< Whether elbows and knees point at pole controls, in place of a swivel angle.
};

namespace detail {

class HumanoidRigBuilder {
 public:
  HumanoidRigBuilder(const Skeleton<double>& skeleton, const Humanoid& humanoid, const HumanoidRigOptions& options)
      : skeleton_(skeleton),
        roles_(humanoid),
        options_(options),
        rest_(rest_world(skeleton)),
        carriers_(skeleton.size(), none),
        children_(skeleton.size(), none),
        limb_of_(carriers_) {
    for (Transform<double>& joint : rest_) joint.scale.setOnes();
    for (int joint = skeleton.size(); joint-- > 0;) {
      if (skeleton.parent(joint) != none) children_[skeleton.parent(joint)] = joint;
    }
    for (int joint = 0; joint < skeleton.size(); ++joint)
      is_body_.push_back(roles_.role_of(joint) || is_body(skeleton.parent(joint)));
    holds_body_ = is_body_;
    for (int joint = skeleton.size(); joint-- > 0;) {
      if (holds_body_[joint] && skeleton.parent(joint) != none) holds_body_[skeleton.parent(joint)] = true;
    }
    b_.set_aside("spine_bend");
    b_.set_aside("neck_bend");
  }

  Result<RigDescription> build() {
    using enum Role;
    if (const auto whole =
            roles_.require({hips, left_thigh, left_shin, left_foot, right_thigh, right_shin, right_foot});
        !whole) {
      return whole.error();
    }
    b_.rig.size = (at(left_shin) - at(left_thigh)).norm() + (at(left_foot) - at(left_shin)).norm();
    const Vec3<double> up = nearest_axis<double>(at(left_thigh) + at(right_thigh) - at(left_foot) - at(right_foot));
    body_ = RigBuilder::bone_axes(up, at(left_thigh) - at(right_thigh));

    root_ = b_.node("root", none, {Vec3<double>::Zero(), body_});
    b_.shift(root_, ChannelUse::locked, "xyz", true);
    b_.tumble(root_, ChannelUse::locked, true);
    torso_ = b_.node("torso", root_, {at(hips), body_});
    b_.shift(torso_, ChannelUse::main, "xyz", true);
    b_.tumble(torso_, ChannelUse::main, true);
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
      if (carriers_[joint] == none) carriers_[joint] = carry(joint);
      add_joint(joint);
    }
    return std::move(b_.rig);
  }

 private:
  Vec3<double> at(Role role) const { return rest_[roles_[role]].translation; }
  bool is_within(int joint, int top) const { return top != none && (joint == top || skeleton_.is_below(joint, top)); }
  static std::string suffix(Role role) { return role < Role::right_shoulder ? ".L" : ".R"; }

  bool is_body(int joint) const { return joint != none && is_body_[joint]; }

  int node_above(int joint) const {
    return is_body(skeleton_.parent(joint)) ? carriers_[skeleton_.parent(joint)] : torso_;
  }

  int carry(int joint) {
    using enum Role;
    if (!is_body(joint)) return holds_body_[joint] ? root_ : carry_apart(joint);
    const std::optional<Role> role = roles_.role_of(joint);
    const Role left = role ? on_side(Side::left, *role) : hips;
    if (role == hips) return torso_;
    if ((left == left_upper_arm || left == left_thigh) && roles_[*role + 1] != none && roles_[*role + 2] != none) {
      return build_limb(*role);
    }
    const int above = node_above(joint);
    if (!role && children_[joint] == none && limb_of_[skeleton_.parent(joint)] == none) return above;
    if (left >= left_thumb_1) return build_finger(joint, *role);

    const bool is_main =
        left == head || left == left_shoulder || left == left_upper_arm || left == left_forearm || left == left_hand;
    const std::string name = !role ? std::string(skeleton_.name(joint))
                             : left < left_shoulder
                                 ? role_name(left)
                                 : role_name(left).substr(std::string_view("left_").size()) + suffix(*role);
    const int node = b_.node(name, above, {rest_[joint].translation, body_});
    b_[node].order = left == left_toe ? AxisOrder{1, 2, 0} : AxisOrder{2, 0, 1};
    b_.turn(node, is_main ? ChannelUse::main : ChannelUse::tweak);
    if (left == left_toe) b_.drive(node, 0, rolls_[suffix(*role) == ".L" ? 0 : 1], -1);
    if (!share_bend(joint, node, "neck_bend", roles_[neck], roles_[head])) {
      int top = roles_[neck] != none ? roles_[neck] : roles_[head];
      if (top == none && roles_[left_upper_arm] != none)
        top = roles_[left_shoulder] != none ? roles_[left_shoulder] : roles_[left_upper_arm];
      share_bend(joint, node, "spine_bend", roles_[spine], top);
    }
    return node;
  }

  /// For a joint of a prop, an IK helper or a second figure. Any of them may move on its own.
  int carry_apart(int joint) {
    const int parent = skeleton_.parent(joint);
    const bool is_top = parent == none || holds_body_[parent];
    const int node = b_.node(std::string(skeleton_.name(joint)), is_top ? root_ : carriers_[parent],
                             {rest_[joint].translation, body_});
    b_.shift(node, ChannelUse::main, "xyz", true);
    b_.tumble(node, ChannelUse::main, true);
    return node;
  }

  /// Spreads one control evenly over the joints from `first` to below `last`. True if this joint is among them.
  bool share_bend(int joint, int node, const std::string& control, int first, int last) {
    if (last == none || !skeleton_.is_below(last, joint) || !is_within(joint, first)) return false;
    int count = 0;
    for (int above = last; above != first; above = skeleton_.parent(above)) ++count;
    for (int axis = 0; axis < 3; ++axis) {
      const std::string name = control + ".r" + "xyz"[axis];
      b_.drive(node, axis, joint == first ? b_.angle(name) : RigLink(name), 1.0 / count);
    }
    return true;
  }

  int build_limb(Role first) {
    const bool is_leg = on_side(Side::left, first) == Role::left_thigh;
    const bool has_ball = is_leg && roles_[first + 3] != none;
    const LimbNodes nodes = LimbBuilder(b_, {is_leg,
                                             suffix(first),
                                             {at(first), at(first + 1), at(first + 2)},
                                             has_ball ? std::optional(at(first + 3)) : std::nullopt,
                                             body_,
                                             node_above(roles_[first]),
                                             root_,
                                             torso_,
                                             options_.fk,
                                             options_.poles})
                                .build();
    if (is_leg) rolls_[first == Role::left_thigh ? 0 : 1] = nodes.roll;
    carriers_[roles_[first + 1]] = nodes.lower;
    carriers_[roles_[first + 2]] = nodes.end;
    limb_of_[roles_[first]] = nodes.upper;
    limb_of_[roles_[first + 1]] = nodes.lower;
    return nodes.upper;
  }

  int build_finger(int joint, Role role) {
    const Side side = role < Role::right_shoulder ? Side::left : Side::right;
    const int index = static_cast<int>(role) - static_cast<int>(finger_role(side, 0, 0));
    const std::string own = role_name(on_side(Side::left, role)).substr(std::string_view("left_").size());
    const std::string curl = own.substr(0, own.size() - 1) + "curl" + suffix(role);
    const Vec3<double> place = rest_[joint].translation;
    const Vec3<double> along = children_[joint] != none ? Vec3<double>(rest_[children_[joint]].translation - place)
                                                        : place - rest_[skeleton_.parent(joint)].translation;
    // Fingers curl towards the palm: across the line of the knuckles, or else downwards.
    Vec3<double> palm = body_ * -Vec3<double>::UnitY();
    const Role first = finger_role(side, 1, 0);
    const Role last = finger_role(side, finger_count - 1, 0);
    const Role hand = on_side(side, Role::left_hand);
    if (roles_[first] != none && roles_[last] != none && roles_[hand] != none) {
      palm = (at(first) - at(hand)).cross(at(last) - at(hand)) * (side == Side::left ? -1 : 1);
    }
    const Transform<double> frame{place, RigBuilder::bone_axes(along, along.cross(palm))};
    const bool is_base = index % finger_joints == 0;
    // A finger's base turns too far for Euler angles, so its tweak is a node of its own.
    const int curled = b_.node(own + (is_base ? "_curled" : "") + suffix(role), node_above(joint), frame);
    const bool is_new = is_base || index_of(b_.rig.channels, curl) == none;
    b_.drive(curled, 0, is_new ? b_.angle(curl) : RigLink(curl));
    if (is_base) {
      const int base = b_.node(own + suffix(role), curled, frame);
      b_.tumble(base, ChannelUse::tweak);
      return base;
    }
    b_[curled].order = {1, 2, 0};
    b_.turn(curled, ChannelUse::tweak);
    return curled;
  }

  void add_joint(int joint) {
    const int parent = skeleton_.parent(joint);
    const Transform<double> above = parent == none ? Transform<double>() : rest_[parent];
    const std::optional<Role> role = roles_.role_of(joint);
    b_.rig.joints.push_back({.name = std::string(skeleton_.name(joint)),
                             .parent = parent,
                             .rest = seen_from(above, rest_[joint]),
                             .node = b_.name(carriers_[joint]),
                             .weight = carriers_[joint] == root_ ? 0.0 : 1.0,
                             .oriented = parent == none || carriers_[joint] != carriers_[parent],
                             .role = role});
  }

  const Skeleton<double>& skeleton_;
  Humanoid roles_;
  HumanoidRigOptions options_;
  Vector<Transform<double>> rest_;
  std::vector<int> carriers_;     // By joint: the node that it rides on.
  std::vector<int> children_;     // By joint: its first child.
  std::vector<int> limb_of_;      // By joint: its node, if it is a limb's upper or lower bone.
  std::vector<bool> is_body_;     // By joint: whether it has a role or hangs from one.
  std::vector<bool> holds_body_;  // By joint: that, or whether the body hangs from it.
  RigBuilder b_;
  Quat<double> body_ = Quat<double>::Identity();
  std::array<RigLink, 2> rolls_;
  int root_ = none;
  int torso_ = none;
};

}  // namespace detail

/// The ready rig for a character, in the character's units. Its controls' axes are x left, y up and z forward.
/// Pass the result to NativeRig::create, or change it first.
inline Result<RigDescription> humanoid_rig(const Skeleton<double>& skeleton, const Humanoid& humanoid,
                                           const HumanoidRigOptions& options = {}) {
  return detail::HumanoidRigBuilder(skeleton, humanoid, options).build();
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
