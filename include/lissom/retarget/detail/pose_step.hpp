/// \file
/// One damped Gauss-Newton step of a Linkage towards its points' goals.
#pragma once

#include <lissom/retarget/detail/linkage.hpp>
#include <lissom/solve/loss.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

template <typename T>
struct StepWeights {
  T variance;  // of a point's coordinate
  T inertia;   // one over the variance of a joint's turn since the last frame
  T damping;
  Loss loss;
  T loss_scale;
  bool clean;  // The points are exact. Else a jolt may be noise, which the inertia is there to resist.
};

/// The share of its inertia that a joint keeps. One that has turned far more than joints do had a jolt, as from a
/// glitch in its point. Holding it back would only twist the joints above it, to spare it part of the way.
template <typename T>
LISSOM_INLINE T kept_inertia(const Triple<T>& turn, T inertia) {
  constexpr T jolt = 2;  // Standard deviations.
  const T size = turn.squared_norm() * inertia;
  return size > squared(jolt) ? squared(squared(jolt) / size) : 1;
}

/// Returns the limits. Only on a retry are those held that the last try passed.
template <typename T>
LISSOM_INLINE std::span<Stop<T>> add_body_terms(Linkage<T>& linkage, TreeSolver<T>& solver,
                                                const StepWeights<T>& weights, bool retry) {
  constexpr T firm = 50;  // Points that pull a limb past its limit move it by under a hundredth of their wish.
  std::size_t stops = 0;
  for (int index = 0; index < solver.size(); ++index) {
    auto& body = linkage.bodies[index];
    const Versor<T> parent = linkage.parent_rotation(body);
    body.force = {};
    solver.place(index, body.position);
    const Triple<T> back = turn_towards<T>(parent * body.previous, body.rotation);
    const T kept = weights.clean ? kept_inertia(back, weights.inertia) : 1;
    solver.add_turn_prior(index, back, weights.variance * weights.inertia * kept);
    solver.add_turn_damping(index, weights.damping);
    if (body.tree.parent != none) {
      add_rule(solver, index, body.rule, parent, body.rotation, weights.variance,
               [&](const JointAngle<T>& angle, T low, T high) {
                 Stop<T>& stop = linkage.stops[stops++];
                 if (!retry) stop = {index, angle, low, high};
                 if (stop.held_at) solver.add_turn_row(index, angle.row, *stop.held_at - angle.value, firm);
               });
    } else {  // No rule holds a base, and its points may be too few to.
      solver.add_turn_damping(index, weights.variance);
      solver.add_shift_prior(index, {}, weights.variance);
    }
  }
  return {linkage.stops.data(), stops};
}

/// Holds each limit that the solver's step would pass. False if there is none.
template <typename T>
LISSOM_INLINE bool hold_passed(std::span<Stop<T>> stops, const TreeSolver<T>& solver) {
  bool passed = false;
  for (Stop<T>& stop : stops) {
    const T reached = stop.angle.value + stop.angle.row.dot(solver.turn(stop.body));
    if (stop.held_at || (reached >= stop.low && reached <= stop.high)) continue;
    stop.held_at = clamped(reached, stop.low, stop.high);
    passed = true;
  }
  return passed;
}

/// A bone that is pulled along its length resists turning, which Gauss-Newton does not see. Without this second-order
/// term, a limb that is seen only at its end flaps about a goal beyond its reach.
template <typename T>
LISSOM_INLINE void add_tension(TreeSolver<T>& solver, int body, const Triple<T>& bone, const Triple<T>& force) {
  const T tension = force.dot(bone);
  if (tension > T(negligible)) solver.add_swing_damping(body, bone, tension / bone.squared_norm());
}

template <typename T>
LISSOM_INLINE void add_point_terms(Linkage<T>& linkage, TreeSolver<T>& solver, const StepWeights<T>& weights) {
  const T per_scale = 1 / squared(weights.loss_scale);
  for (const auto& point : linkage.points) {
    if (point.weight > 0) {
      T weight = point.weight * loss_weight(weights.loss, point.error.squared_norm() * per_scale);
      // A free joint could follow an outlier until it looked right, but no pose mends its struts.
      if (point.least_strain > weights.loss_scale)
        weight *= loss_weight(weights.loss, squared(squared(point.least_strain) * per_scale - 1));
      if (point.origin_of == none) {
        solver.add_point(point.body, point.lever, point.error, weight);
        if (!linkage.bodies[point.body].pinned) add_tension(solver, point.body, point.lever, point.error * weight);
      } else {
        solver.add_point(point.body, point.error, weight);
      }
      linkage.bodies[point.body].force += point.error * weight;
    }
    if (point.orientation_weight > 0) {
      const Triple<T> error = turn_towards(point.goal_rotation, linkage.bodies[point.body].rotation);
      const T ratio = point.orientation_weight * error.squared_norm() * per_scale;
      solver.add_orientation(point.body, error, point.orientation_weight * loss_weight(weights.loss, ratio));
    }
  }
}

template <typename T>
LISSOM_INLINE void add_bone_tensions(Linkage<T>& linkage, TreeSolver<T>& solver) {
  for (auto body = linkage.bodies.rbegin(); body != linkage.bodies.rend(); ++body) {
    if (body->tree.parent == none) continue;
    auto& parent = linkage.bodies[body->tree.parent];
    parent.force += body->force;
    if (body->pinned && parent.pinned) continue;
    add_tension(solver, body->tree.parent, body->position - parent.position, body->force);
  }
}

/// Turns the bodies and shifts the bases. Returns the largest squared turn. The points must be placed before and after.
template <typename T>
LISSOM_FLATTEN T step(Linkage<T>& linkage, TreeSolver<T>& solver, const StepWeights<T>& weights) {
  constexpr T largest_turn = T(0.8);  // Radians. Beyond it the linear model says little.
  constexpr int most_tries = 3;
  for (int tries = 0; tries < most_tries; ++tries) {
    const std::span<Stop<T>> stops = add_body_terms(linkage, solver, weights, tries > 0);
    add_point_terms(linkage, solver, weights);
    add_bone_tensions(linkage, solver);
    solver.solve();
    if (!hold_passed(stops, solver)) break;
  }

  // World rotations take the step, since a bone's direction is nearly linear in its own.
  T largest = 0;
  for (int index = 0; index < solver.size(); ++index) {
    auto& body = linkage.bodies[index];
    const Triple<T> turn = solver.motion(index).turn;
    const T size = turn.squared_norm();
    const T real = size > squared(largest_turn) ? 2 * sqrt(size) / largest_turn : 2;
    body.rotation = (Versor<T>(real, turn) * body.rotation).unit();
    if (body.tree.shifts) body.position += solver.shift(index);
    largest = maximum(largest, size);
  }
  return largest;
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
