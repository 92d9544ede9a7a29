/// \file
/// A skeleton reduced to the rigid bodies that its targets can move, and their present state.
///
/// Lengths are in legs. A body's rotation is its turn from the rest pose in world axes, so bone axes drop out.
#pragma once

#include <lissom/core/pose.hpp>
#include <lissom/retarget/joint_rule.hpp>
#include <lissom/solve/tree_solver.hpp>

namespace lissom::inline v0::detail {

template <typename T>
struct Linkage {
  struct Body {
    TreeJoint tree;
    JointRule<T> rule;
    Vec3<T> offset;             // from the parent body at rest; for a base, from the world's origin
    Quat<T> rest, parent_rest;  // the world rotations of its joint, and of that joint's parent in the skeleton
    Vec3<T> position = offset;
    Quat<T> rotation = Quat<T>::Identity();
    Quat<T> previous = Quat<T>::Identity();  // against the parent, in the frame before
    bool pinned = false;                     // a point at its origin is seen
    Vec3<T> force = Vec3<T>::Zero();  // with which the points at and below it pull
    Transform<T> spare = {};          // its place in another try at this frame
  };

  struct Point {
    int body = none;
    int origin_of = none;  // the body at whose origin it lies, if any
    Vec3<T> offset = Vec3<T>::Zero();
    Quat<T> rest = Quat<T>::Identity();
    T full_weight = 0, full_orientation_weight = 0;
    T weight = 0, orientation_weight = 0;  // in this frame
    Vec3<T> goal = Vec3<T>::Zero(), lever = Vec3<T>::Zero(), error = Vec3<T>::Zero();
    Quat<T> goal_rotation = Quat<T>::Identity();  // of the body
  };

  /// Two points whose distance no pose changes.
  struct Strut {
    int from, to;
    T length;
  };

  /// The joint whose translation carries a base: the base's own, or the nearest above it that poses store.
  struct Carrier {
    int body, slot;
    Eigen::Matrix<T, 3, 3> to_local;  // from a shift in legs
  };

  Linkage(const Skeleton<T>& skeleton, const Memory& memory)
      : bodies(memory), points(memory), struts(memory), carriers(memory), rest_pose(skeleton, memory) {}

  Quat<T> parent_rotation(const Body& body) const {
    return body.tree.parent == none ? Quat<T>(1, 0, 0, 0) : bodies[body.tree.parent].rotation;
  }

  /// Brings the bodies' positions up to date with their rotations.
  void place_bodies() {
    for (Body& body : bodies) {
      if (body.tree.parent == none) continue;
      const Body& parent = bodies[body.tree.parent];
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
      const Vec3<T> error = point.goal - bodies[point.body].position - point.lever;
      moved = maximum(moved, (error - point.error).squaredNorm());
      point.error = error;
    }
    return moved;
  }

  /// Exchanges the present pose with the spare one.
  void swap_spare() {
    for (Body& body : bodies) {
      std::swap(body.position, body.spare.translation);
      std::swap(body.rotation, body.spare.rotation);
    }
  }

  /// Makes the present pose the previous one. Signs stay continuous, through a fresh start too.
  void remember() {
    for (Body& body : bodies) {
      body.previous = same_sign<T>(parent_rotation(body).conjugate() * body.rotation, body.previous);
    }
  }

  void write(const PoseView<T>& pose) const {
    copy_pose<T>(rest_pose, pose);
    for (const Body& body : bodies) {
      pose.rotations.set(body.rule.joint, body.parent_rest.conjugate() * body.previous * body.rest);
    }
    for (const auto& [body, slot, to_local] : carriers) {
      pose.translations.set(slot, pose.translations[slot] + to_local * (bodies[body].position - bodies[body].offset));
    }
  }

  void read(const ConstPoseView<T>& pose) {
    for (Body& body : bodies) {
      if (!body.tree.turns) continue;
      body.previous = normalized<T>(body.parent_rest * pose.rotations[body.rule.joint] * body.rest.conjugate());
      body.rotation = parent_rotation(body) * body.previous;
    }
    for (const auto& [body, slot, to_local] : carriers) {
      const Vec3<T> shift = pose.translations[slot] - rest_pose.view().translations[slot];
      bodies[body].position = bodies[body].offset + to_local.inverse() * shift;
    }
  }

  Vector<Body> bodies;
  Vector<Point> points;  // one for each target
  Vector<Strut> struts;
  Vector<Carrier> carriers;
  Pose<T> rest_pose;
  T leg = 1;  // in the skeleton's unit
};

}  // namespace lissom::inline v0::detail
