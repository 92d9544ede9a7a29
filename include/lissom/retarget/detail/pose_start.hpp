/// \file
/// A pose in closed form, near enough for Gauss-Newton whichever way the body faces: from the base outwards, each
/// body turns to its nearest seen points.
#pragma once

#include <lissom/retarget/detail/linkage.hpp>
#include <lissom/solve/best_rotation.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

template <typename T>
class PoseStart {
 public:
  explicit PoseStart(Linkage<T>& linkage) : linkage_(linkage), bodies_(linkage.bodies) {}

  void run() {
    for (RigidBody& body : bodies_) {
      body.position = body.offset;
      body.rotation = {};
      if (body.tree.parent != none) body.rotation = parent(body).rotation * Versor<T>(body.rule.neutral);
    }
    for (int index = 0; index < std::ssize(bodies_); ++index) {
      if (!bodies_[index].tree.turns) continue;
      aim(index);
      if (bodies_[index].tree.parent != none && !bodies_[index].pinned && bodies_[index].rule.bone.isZero())
        kink(index);
      if (bodies_[index].tree.shifts) {
        linkage_.place_points();
        bodies_[index].position += mean_over(index, [](const Point& point) { return point.error; });
      }
    }
    for (RigidBody& body : bodies_) {
      if (!body.rule.hinge.isZero() && body.tree.parent != none) turn_to_bend(body);
    }
  }

 private:
  using RigidBody = typename Linkage<T>::RigidBody;
  using Point = typename Linkage<T>::Point;

  static constexpr T reluctance = T(0.03);  // Points within some ten degrees of a line leave its twist alone.
  static constexpr T shortest = T(0.05);    // Legs. The direction to a nearer point is mostly noise.
  static constexpr T sure_bend = T(0.35);   // Radians. A lesser bend may be a limb that is overstretched.

  RigidBody& parent(const RigidBody& body) const { return bodies_[body.tree.parent]; }

  /// Whether a point is on the body, or below it with no seen joint between. A base looks one seen joint further,
  /// since its own few points may lie in a line.
  bool steers(const Point& point, int index) const {
    int between = 0;
    int body = point.body;
    for (; body > index; body = bodies_[body].tree.parent) {
      between += body != point.origin_of && bodies_[body].pinned && bodies_[body].offset.norm() > shortest;
    }
    return point.weight > 0 && body == index && between <= (bodies_[index].tree.shifts ? 1 : 0);
  }

  template <typename Value>
  Triple<T> mean_over(int index, Value value) const {
    Triple<T> sum = {};
    T total = T(negligible);
    for (const Point& point : linkage_.points) {
      if (steers(point, index)) sum += value(point) * point.weight, total += point.weight;
    }
    return sum * (1 / total);
  }

  void aim(int index) {
    const RigidBody& body = bodies_[index];
    for (const Point& point : linkage_.points) {
      if (point.body == index && point.orientation_weight > 0) {
        return turn(index, point.goal_rotation * body.rotation.conjugate());
      }
    }
    linkage_.place_points();
    Triple<T> centre = body.position, goal_centre = body.position;
    if (body.tree.shifts) {
      centre = mean_over(index, [](const Point& point) { return point.goal - point.error; });
      goal_centre = mean_over(index, [](const Point& point) { return point.goal; });
    }
    BestRotation<T> best;
    for (const Point& point : linkage_.points) {
      if (point.origin_of == index && point.weight > 0 && !body.tree.shifts) goal_centre = point.goal;
    }
    for (const Point& point : linkage_.points) {
      if (!steers(point, index)) continue;
      const Triple<T> from = point.goal - point.error - centre;
      best.add(from.vec(), (point.goal - goal_centre).vec(), point.weight / (from.squared_norm() + squared(shortest)));
    }
    turn(index, best.rotation(body.tree.shifts ? 0 : reluctance));
  }

  /// A straight chain that points at too near a goal has no side to buckle to.
  void kink(int index) {
    constexpr T slightly = T(0.02);
    const RigidBody& body = bodies_[index];
    turn(index,
         Versor<T>(1, body.rotation * Triple<T>(normalized(perpendicular(body.offset.vec()))) * slightly).unit());
  }

  /// Turns a body and all below it.
  void turn(int index, const Versor<T>& by) {
    for (int below = index; below < std::ssize(bodies_); ++below) {
      int above = below;
      while (above > index) above = bodies_[above].tree.parent;
      if (above == index) bodies_[below].rotation = (by * bodies_[below].rotation).unit();
    }
  }

  /// Rolls both bones of a bent limb until its hinge lies across the bend.
  void turn_to_bend(RigidBody& lower) {
    RigidBody& upper = parent(lower);
    const Triple<T> upper_bone = upper.rotation * Triple<T>(normalized(lower.offset.vec()));
    const Triple<T> lower_bone = lower.rotation * Triple<T>(lower.rule.bone);
    const Triple<T> across = upper_bone.cross(lower_bone);
    if (upper.tree.parent == none || upper_bone.dot(lower_bone) > cos(sure_bend)) return;
    const auto roll = [&](RigidBody& body, const Triple<T>& hinge, const Triple<T>& bone) {
      const T angle = atan2(hinge.cross(across).dot(bone), hinge.dot(across));
      body.rotation = Versor<T>(cos(angle / 2), bone * sin(angle / 2)) * body.rotation;
    };
    roll(upper, upper.rotation * Triple<T>(lower.rule.neutral * lower.rule.hinge), upper_bone);
    roll(lower, lower.rotation * Triple<T>(lower.rule.hinge), lower_bone);
  }

  Linkage<T>& linkage_;
  Vector<RigidBody>& bodies_;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
