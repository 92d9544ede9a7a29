/// \file
/// A rig that lissom evaluates itself, from a RigDescription.
#pragma once

#include <lissom/core/kinematics.hpp>
#include <lissom/rig/detail/linking.hpp>
#include <lissom/rig/detail/poles.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// A running graph of controls and constraints. A copy is independent; one object serves one thread at a time.
///
/// Its points are each joint's place and, for an oriented joint, two marks `<joint>:x` and `<joint>:z` on its axes.
class NativeRig {
 public:
  /// How far from a joint its two marks lie, as a share of the rig's size. A turn of 1 degree moves them by 1.5 mm.
  static constexpr double lever = 0.1;

  /// Fails, naming the node, constraint or channel, on an unknown name, a cycle, or a rest pose that is not finite.
  /// It keeps nothing of the description, and all that it allocates comes from `memory`.
  static Result<NativeRig> create(const RigDescription& description, Memory memory = {}) {
    detail::Linker linker(description, memory);
    auto circuit = linker.link();
    if (!circuit) return circuit.error();
    const Transform<double>& placement = description.placement;
    if (!(placement.scale.x() > 0) || !placement.scale.isConstant(placement.scale.x()) ||
        !is_finite(placement.translation) || !(placement.rotation.norm() > negligible)) {
      return fail("the rig's placement must be finite, with an even and positive scale");
    }
    Vector<Joint<double>> joints(memory);
    for (const RigJoint& joint : description.joints) {
      joints.push_back({joint.name, joint.parent, {joint.rest.translation, joint.rest.rotation}, true});
    }
    if (joints.empty() && !description.marks.empty()) joints.push_back({.name = "root"});
    auto skeleton = Skeleton<double>::create(joints, memory);
    if (!skeleton) return skeleton.error();

    NativeRig rig(description, std::move(*skeleton), std::move(*circuit), memory);
    rig.attach(description, linker, memory);
    if (const auto valid = validate(rig.layout_); !valid) return valid.error();
    if (const auto sound = rig.graph_.find_fault(); !sound) return sound.error();
    return rig;
  }

  /// Its channels and points.
  const RigLayout& layout() const { return layout_; }
  /// The character. Every joint translates, since a rig may stretch any bone.
  const Skeleton<double>& skeleton() const { return skeleton_; }
  /// A joint's part in a human body, if the description gave it one.
  std::optional<Role> role(int joint) const { return joint < std::ssize(riders_) ? riders_[joint].role : std::nullopt; }
  /// The description's stance.
  const RigStance& stance() const { return stance_; }
  /// The joint that a point belongs to, or none for a RigMark.
  int joint_of(int point) const { return marks_[point].joint; }

  /// Every point's world position. It allocates nothing.
  void evaluate(std::span<const double> values, std::span<Vec3<double>> points) {
    graph_.evaluate(values);
    place_marks([&](int node) -> const detail::Affine& { return graph_.world(node); }, points);
  }

  /// The same points on nodes that another program has posed. `matrices` holds a 4 x 4 matrix for each node of the
  /// description, column by column, in the rig's own space.
  template <typename Scalar>
  void points_on(std::span<const Scalar> matrices, std::span<Vec3<double>> points) const {
    constexpr std::size_t entries = 16;
    LISSOM_ASSERT(matrices.size() == entries * graph_.circuit().nodes.size());
    const auto world = [&](std::size_t node) {
      const auto column = [&](std::size_t index) {
        const Scalar* v = &matrices[entries * node + 4 * index];
        return detail::Triple<Scalar>(v[0], v[1], v[2]).template as<double>();
      };
      return detail::Affine{{column(0), column(1), column(2)}, column(3)};
    };
    place_marks(world, points);
  }

  /// Sets the entries of `places` for the channels that are better drawn somewhere else than to rest: pole controls.
  void prefer(std::span<const double> values, std::span<double> places) { detail::place_poles(graph_, values, places); }

  /// The character's pose: each joint's place and turn, without scale. It allocates nothing.
  /// The error names the node or constraint that is not finite under these values.
  Result<void> pose(std::span<const double> values, const PoseView<double>& out) {
    graph_.evaluate(values, true);
    for (int joint = 0; joint < std::ssize(riders_); ++joint) {
      Rider& rider = riders_[joint];
      Transform<double> local = detail::rigid_part(placement_ * graph_.world(rider.node) * rider.offset);
      rider.world = local;
      if (const int parent = skeleton_.parent(joint); parent != none)
        local = detail::seen_from(riders_[parent].world, local);
      if (!is_finite(local.translation) || !is_finite(local.rotation)) {
        const auto sound = graph_.find_fault();
        return sound ? fail("joint '", skeleton_.name(joint), "' is not finite") : sound.error();
      }
      set_local_transform(skeleton_, out, joint, local);
    }
    return {};
  }

  /// Where the points should be for the joints to have these world transforms. A RigMark gets no target.
  void targets(std::span<const Transform<double>> world, std::span<Vec3<double>> points) const {
    for (std::size_t i = 0; i < marks_.size(); ++i) {
      const Mark& mark = marks_[i];
      points[i] = Vec3<double>::Constant(missing<double>);
      if (mark.joint != none) points[i] = world[mark.joint].translation + world[mark.joint].rotation * mark.on_joint;
    }
  }

 private:
  struct Mark {
    int node;
    detail::Vec3d offset, arm;
    double reach;
    int joint = none;
    Vec3<double> on_joint = Vec3<double>::Zero();
  };
  struct Rider {
    int node;
    detail::Affine offset;
    std::optional<Role> role;
    Transform<double> world = {};
  };

  NativeRig(const RigDescription& description, Skeleton<double> skeleton, detail::RigCircuit circuit, Memory memory)
      : layout_{Vector<Channel>(memory), Vector<RigPoint>(memory), description.size, description.placement.scale.x()},
        skeleton_(std::move(skeleton)),
        graph_(std::move(circuit), description.channels),
        marks_(memory),
        riders_(memory),
        placement_(detail::Affine::of(description.placement)),
        is_placed_((placement_.linear - detail::Mat3d::identity()).squared_norm() > 0 || !placement_.origin.is_zero()),
        stance_{.t_pose = Vector<Transform<double>>(memory)} {
    // Assignment leaves a container on its own memory.
    stance_ = description.stance;
    layout_.channels.assign(description.channels.size(), {String(memory)});
    std::copy(description.channels.begin(), description.channels.end(), layout_.channels.begin());
  }

  void attach(const RigDescription& description, detail::Linker& linker, Memory memory) {
    const auto add = [&](std::string_view name, const char* suffix, int level, double weight, const Mark& mark) {
      layout_.points.push_back({String(name, memory), level, weight});
      layout_.points.back().name += suffix;
      marks_.push_back(mark);
      graph_.want(mark.node);
    };
    for (const auto& [point, node, offset, arm] : description.marks) {
      add(point.name, "", point.level, point.weight, {linker.node(node), offset, arm, arm.norm()});
    }

    const Vector<Transform<double>> rest = rest_world(skeleton_, memory);
    const double length = lever * layout_.size;
    Vector<int> levels(memory);
    for (const RigJoint& joint : description.joints) {
      const int index = static_cast<int>(levels.size());
      const int node = linker.node(joint.node);
      const auto offset = (placement_ * graph_.rest_world(node)).inverse() * detail::Affine::of(rest[index]);
      riders_.push_back({node, offset, joint.role});
      levels.push_back(joint.parent == none ? 0 : levels[joint.parent] + 1);
      if (joint.weight == 0 || !description.marks.empty()) continue;
      add(joint.name, "", levels.back(), joint.weight, {node, offset.origin, {}, 0, index});
      for (int axis = 0; joint.oriented && axis < 3; axis += 2) {
        add(joint.name, axis == 0 ? ":x" : ":z", levels.back(), joint.weight,
            {node, offset.origin, offset.linear[axis], length / description.placement.scale.x(), index,
             length * Vec3<double>::Unit(axis)});
      }
    }
  }

  template <typename World>
  void place_marks(World world, std::span<Vec3<double>> points) const {
    LISSOM_ASSERT(points.size() == marks_.size());
    for (std::size_t i = 0; i < marks_.size(); ++i) {
      const Mark& mark = marks_[i];
      const detail::Affine& node = world(mark.node);
      detail::Vec3d point = node * mark.offset;
      if (mark.reach > 0) point += (node.linear * mark.arm).unit() * mark.reach;
      points[i] = (is_placed_ ? placement_ * point : point).vec();
    }
  }

  RigLayout layout_;
  Skeleton<double> skeleton_;
  detail::RigGraph graph_;
  Vector<Mark> marks_;
  Vector<Rider> riders_;
  detail::Affine placement_;
  bool is_placed_;
  RigStance stance_;
};

}  // namespace lissom::inline v0
LISSOM_END_HEADER
