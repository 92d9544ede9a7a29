/// \file
/// A skeleton reduced to the rigid bodies that its targets can move, and their present state.
///
/// Lengths are in legs. A body's rotation is its turn from the rest pose in world axes, so bone axes drop out.
#pragma once

#include <lissom/core/kinematics.hpp>
#include <lissom/retarget/detail/joint_terms.hpp>
#include <lissom/retarget/targets.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

template <typename T>
struct Linkage {
  struct RigidBody {
    TreeJoint tree;
    JointRule<T> rule;
    Triple<T> offset;             // from the parent body at rest; for a base, from the world's origin
    Versor<T> rest, parent_rest;  // the world rotations of its joint, and of that joint's parent in the skeleton
    Triple<T> position = offset;
    Versor<T> rotation = {};
    Versor<T> previous = {};                     // against the parent, in the frame before
    Versor<T> earlier = {};                      // `rotation` in the frame before that
    bool pinned = false;                         // a point at its origin is seen
    Triple<T> force = {};                        // with which the points at and below it pull
    std::pair<Triple<T>, Versor<T>> spare = {};  // its place in another try at this frame
  };

  struct Point {
    int body = none;
    int origin_of = none;  // the body at whose origin it lies, if any
    Triple<T> offset = {};
    Versor<T> rest = {};
    T full_weight = 0, full_orientation_weight = 0;
    T weight = 0, orientation_weight = 0;  // in this frame
    Triple<T> goal = {}, lever = {}, error = {};
    Versor<T> goal_rotation = {};         // of the body
    T least_strain = 0, most_strain = 0;  // how far its seen struts are off their lengths; the least is -1 if none
  };

  /// Two points whose distance no pose changes.
  struct Strut {
    int body, from, to;
    T length;
  };

  /// The joint whose translation carries a base: the base's own, or the nearest above it that poses store.
  struct Carrier {
    int body, slot;
    Eigen::Matrix<T, 3, 3> to_local;  // from a shift in legs
  };

  Linkage(const Skeleton<T>& skeleton, const Memory& memory)
      : bodies(memory),
        points(memory),
        struts(memory),
        carriers(memory),
        stops(memory),
        idle_joints(memory),
        rest_pose(skeleton, memory) {}

  Versor<T> parent_rotation(const RigidBody& body) const {
    return body.tree.parent == none ? Versor<T>() : bodies[body.tree.parent].rotation;
  }

  /// A point's place from the origin of `body`, which carries it or the child at whose origin it lies.
  Triple<T> offset_on(int body, int point) const {
    return points[point].body == body ? points[point].offset : bodies[points[point].body].offset;
  }

  /// Measures bodies, points and struts on another rest pose.
  void resize(const Skeleton<T>& skeleton, const ConstPoseView<T>& rest, std::span<const Target<T>> targets) {
    LISSOM_ASSERT(targets.size() == points.size());
    copy_pose<T>(rest, rest_pose.view());
    const auto origin = [&](int body) -> Vec3<T> {
      return body == none ? Vec3<T>::Zero() : world_transform(skeleton, rest, bodies[body].rule.joint).translation;
    };
    for (int body = 0; body < std::ssize(bodies); ++body)
      bodies[body].offset = (origin(body) - origin(bodies[body].tree.parent)) / leg;
    for (std::size_t index = 0; index < points.size(); ++index) {
      Point& point = points[index];
      if (point.body == none || point.origin_of != none) continue;
      const Target<T>& target = targets[index];
      point.offset = (world_transform(skeleton, rest, target.joint) * target.offset - origin(point.body)) / leg;
    }
    for (Strut& strut : struts)
      strut.length = (offset_on(strut.body, strut.to) - offset_on(strut.body, strut.from)).norm();
  }

  /// Brings the bodies' positions up to date with their rotations.
  void place_bodies() {
    for (RigidBody& body : bodies) {
      if (body.tree.parent == none) continue;
      const RigidBody& parent = bodies[body.tree.parent];
      body.position = parent.position + parent.rotation * body.offset;
    }
  }

  /// Does the same for the points, and returns the largest squared change in a seen point's error.
  T place_points() {
    place_bodies();
    T moved = 0;
    for (Point& point : points) {
      if (point.weight <= 0) continue;
      if (point.origin_of == none) point.lever = bodies[point.body].rotation * point.offset;
      const Triple<T> error = point.goal - bodies[point.body].position - point.lever;
      moved = maximum(moved, (error - point.error).squared_norm());
      point.error = error;
    }
    return moved;
  }

  /// Carries each body's last turn, a small one, on by `share` of itself.
  void coast(T share) {
    for (RigidBody& body : bodies) {
      const Versor<T> turn = body.rotation * std::exchange(body.earlier, body.rotation).conjugate();
      if (share > 0) body.rotation = Versor<T>(1 - squared(share) * (1 - turn.w), turn.v * share) * body.rotation;
    }
  }

  /// Exchanges the present pose with the spare one.
  void swap_spare() {
    for (RigidBody& body : bodies) {
      std::swap(body.position, body.spare.first);
      std::swap(body.rotation, body.spare.second);
    }
  }

  /// Makes the present pose the previous one. Signs stay continuous, through a fresh start too.
  void remember() {
    for (RigidBody& body : bodies) {
      const Versor<T> local = parent_rotation(body).conjugate() * body.rotation;
      body.previous = local.scaled(local.dot(body.previous) < 0 ? -1 : 1);
    }
  }

  void write(const PoseView<T>& pose) const {
    const ConstPoseView<T> rest = rest_pose;
    LISSOM_ASSERT(pose.size() == rest.size());
    copy_pose<T>({{}, rest.translations, rest.scales}, {{}, pose.translations, pose.scales});
    for (const int joint : idle_joints) pose.rotations.set(joint, rest.rotations[joint]);
    for (const RigidBody& body : bodies) {
      pose.rotations.set(body.rule.joint, (body.parent_rest.conjugate() * body.previous * body.rest).quat());
    }
    for (const auto& [body, slot, to_local] : carriers) {
      pose.translations.set(slot,
                            pose.translations[slot] + to_local * (bodies[body].position - bodies[body].offset).vec());
    }
  }

  void read(const ConstPoseView<T>& pose) {
    for (RigidBody& body : bodies) {
      if (!body.tree.turns) continue;
      body.previous = (body.parent_rest * pose.rotations[body.rule.joint] * body.rest.conjugate()).unit();
      body.rotation = parent_rotation(body) * body.previous;
    }
    for (const auto& [body, slot, to_local] : carriers) {
      const Vec3<T> shift = pose.translations[slot] - rest_pose.view().translations[slot];
      bodies[body].position = bodies[body].offset + to_local.inverse() * shift;
    }
  }

  Vector<RigidBody> bodies;
  Vector<Point> points;  // one for each target
  Vector<Strut> struts;
  Vector<Carrier> carriers;
  Vector<Stop<T>> stops;    // with room for every limit
  Vector<int> idle_joints;  // that start no body
  Pose<T> rest_pose;
  int bases = 0;  // bodies without a parent
  T leg = 1;      // in the skeleton's unit
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
