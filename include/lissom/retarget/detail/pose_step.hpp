/// \file
/// One damped Gauss-Newton step of a Linkage towards its points' goals.
#pragma once

#include <lissom/retarget/detail/linkage.hpp>
#include <lissom/solve/loss.hpp>

namespace lissom::inline v0::detail {

template <typename T>
struct StepWeights {
  T variance;  // of a point's coordinate
  T inertia;   // one over the variance of a joint's turn since the last frame
  T damping;
  Loss loss;
  T loss_scale;
};

template <typename T>
LISSOM_INLINE void add_body_terms(Linkage<T>& linkage, TreeSolver<T>& solver, const StepWeights<T>& weights) {
  for (int index = 0; index < solver.size(); ++index) {
    auto& body = linkage.bodies[index];
    const Quat<T> parent = linkage.parent_rotation(body);
    body.force.setZero();
    solver.place(index, body.position);
    solver.add_turn_prior(index, turn_towards<T>(parent * body.previous, body.rotation),
                          weights.variance * weights.inertia);
    solver.add_turn_prior(index, Vec3<T>::Zero(), weights.damping);
    if (body.tree.parent != none) {
      add_rule(solver, index, body.rule, parent, body.rotation, weights.variance);
    } else {  // No rule holds a base, and its points may be too few to.
      solver.add_turn_prior(index, Vec3<T>::Zero(), weights.variance);
      solver.add_shift_prior(index, Vec3<T>::Zero(), weights.variance);
    }
  }
}

template <typename T>
LISSOM_INLINE void add_point_terms(Linkage<T>& linkage, TreeSolver<T>& solver, const StepWeights<T>& weights) {
  const T per_scale = 1 / squared(weights.loss_scale);
  for (const auto& point : linkage.points) {
    if (point.weight > 0) {
      const T weight = point.weight * loss_weight(weights.loss, point.error.squaredNorm() * per_scale);
      if (point.origin_of == none) {
        solver.add_point(point.body, point.lever, point.error, weight);
      } else {
        solver.add_point(point.body, point.error, weight);
      }
      linkage.bodies[point.body].force += point.error * weight;
    }
    if (point.orientation_weight > 0) {
      const Vec3<T> error = turn_towards(point.goal_rotation, linkage.bodies[point.body].rotation);
      const T ratio = point.orientation_weight * error.squaredNorm() * per_scale;
      solver.add_orientation(point.body, error, point.orientation_weight * loss_weight(weights.loss, ratio));
    }
  }
}

/// A bone that is pulled along its length resists turning, which Gauss-Newton does not see. Without this second-order
/// term, a limb that is seen only at its end flaps about a goal beyond its reach.
template <typename T>
LISSOM_INLINE void add_tension(Linkage<T>& linkage, TreeSolver<T>& solver) {
  for (auto body = linkage.bodies.rbegin(); body != linkage.bodies.rend(); ++body) {
    if (body->tree.parent == none) continue;
    auto& parent = linkage.bodies[body->tree.parent];
    parent.force += body->force;
    if (body->pinned && parent.pinned) continue;
    const Vec3<T> bone = body->position - parent.position;
    const T tension = body->force.dot(bone);
    if (tension > T(negligible)) solver.add_swing_damping(body->tree.parent, bone, tension / bone.squaredNorm());
  }
}

/// Turns the bodies and shifts the bases. Returns the largest squared turn. The points must be placed before and after.
template <typename T>
LISSOM_FLATTEN T step(Linkage<T>& linkage, TreeSolver<T>& solver, const StepWeights<T>& weights) {
  constexpr T largest_turn = T(0.8);  // Radians. Beyond it the linear model says little.
  add_body_terms(linkage, solver, weights);
  add_point_terms(linkage, solver, weights);
  add_tension(linkage, solver);
  solver.solve();

  // World rotations take the step, since a bone's direction is nearly linear in its own.
  T largest = 0;
  for (int index = 0; index < solver.size(); ++index) {
    auto& body = linkage.bodies[index];
    const Screw<T>& motion = solver.motion(index);
    const T turn = motion.turn.squaredNorm();
    const T real = turn > squared(largest_turn) ? 2 * sqrt(turn) / largest_turn : 2;
    body.rotation = normalized<T>(quaternion(real, motion.turn) * body.rotation);
    body.position += motion.shift;
    largest = maximum(largest, turn);
  }
  return largest;
}

}  // namespace lissom::inline v0::detail
