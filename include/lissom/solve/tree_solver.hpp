/// \file
/// Linear least squares over the small motions of a tree of joints: one Gauss-Newton step of inverse kinematics.
///
/// Each joint hands its parent a 6 x 6 quadratic with its own unknowns eliminated, so nothing fills in and the cost
/// is linear in joints and terms. All vectors are in world axes.
#pragma once

#include <lissom/core/skeleton.hpp>
#include <lissom/solve/quadratic.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// A body's small motion in world axes, or a Jacobian's row for one.
template <typename T>
struct Screw {
  Vec3<T> turn = Vec3<T>::Zero();   ///< A rotation vector, about the body's origin.
  Vec3<T> shift = Vec3<T>::Zero();  ///< How far the origin moves.

  /// How far the point at `lever` from the origin moves.
  LISSOM_INLINE Vec3<T> at(const Vec3<T>& lever) const { return shift + turn.cross(lever); }
};

/// One joint's place in the tree and its unknowns. With neither, it is locked to its parent.
struct TreeJoint {
  int parent = none;    ///< An earlier joint, or none for a root.
  bool turns = true;    ///< Whether it may rotate against its parent.
  bool shifts = false;  ///< Whether it may translate against its parent.
};

/// For each step: `place` every joint, add terms, `solve`, and read the step. Nothing allocates after `create`.
/// A term adds `weight` |change - `error`|^2, so an error is the wanted value less the present one. It must be finite
/// even at weight zero. With a Lane for `T`, this is one problem a lane.
template <typename T>
class TreeSolver {
 public:
  using Xyz = detail::Triple<T>;  ///< Any Vec3, or expression of them, converts to this.

  /// Fails on a parent that does not come before its child.
  static Result<TreeSolver> create(std::span<const TreeJoint> joints, Memory memory = {}) {
    TreeSolver solver(memory);
    solver.nodes_.reserve(joints.size());
    for (const TreeJoint& joint : joints) {
      if (joint.parent < none || joint.parent >= solver.size()) {
        return fail("joint ", solver.size(), ": its parent, ", joint.parent, ", must be an earlier joint");
      }
      solver.nodes_.emplace_back().joint = joint;
    }
    return solver;
  }

  /// The number of joints.
  int size() const { return static_cast<int>(nodes_.size()); }

  /// Gives a joint's present world position, and drops its terms.
  LISSOM_INLINE void place(int joint, const Xyz& position) {
    Node& n = node(joint);
    n.position = position;
    n.form = {}, n.load = {};
    n.turn.prior = {}, n.turn.pull = {};
    if (n.joint.shifts) n.shift.prior = {}, n.shift.pull = {};
  }

  /// The joint itself should move by `error`.
  LISSOM_INLINE void add_point(int joint, const Xyz& error, const T& weight) {
    node(joint).form.shift.add_identity(weight);
    node(joint).load.shift += error * weight;
  }

  /// The point that the joint carries, now at `lever` from it, should move by `error`.
  LISSOM_INLINE void add_point(int joint, const Xyz& lever, const Xyz& error, const T& weight) {
    node(joint).form.add_point(lever, weight);
    add_force(joint, lever, error * weight);
  }

  /// The joint's world orientation should turn by the rotation vector `error`.
  LISSOM_INLINE void add_orientation(int joint, const Xyz& error, const T& weight) {
    node(joint).form.turn.add_identity(weight);
    node(joint).load.turn += error * weight;
  }

  /// The joint's world orientation should not swing `lever`. It may twist about it.
  LISSOM_INLINE void add_swing_damping(int joint, const Xyz& lever, const T& weight) {
    node(joint).form.add_swing(lever, lever * weight);
  }

  /// The joint's own turn, against its parent, should be `error`.
  LISSOM_INLINE void add_turn_prior(int joint, const Xyz& error, const T& weight) {
    node(joint).turn.prior.add_identity(weight);
    node(joint).turn.pull += error * weight;
  }

  /// The joint's own turn should be zero.
  LISSOM_INLINE void add_turn_damping(int joint, const T& weight) { node(joint).turn.prior.add_identity(weight); }

  /// Any one residual on the joint's own turn, such as a limit: `row`.dot(turn) should be `error`.
  LISSOM_INLINE void add_turn_row(int joint, const Xyz& row, const T& error, const T& weight) {
    const Xyz weighted = row * weight;
    node(joint).turn.prior.add_outer(row, weighted);
    node(joint).turn.pull += weighted * error;
  }

  /// The joint's own shift, against its parent, should be `error`.
  LISSOM_INLINE void add_shift_prior(int joint, const Xyz& error, const T& weight) {
    node(joint).shift.prior.add_identity(weight);
    node(joint).shift.pull += error * weight;
  }

  /// Finds the step, and uses the terms up. A direction that no term constrains gets some finite step; damp it.
  void solve() {
    factor();
    substitute();
  }

  /// The joint's own turn. Its local rotation q becomes exp(P^-1 turn) q, for its parent's present world rotation P.
  LISSOM_INLINE Vec3<T> turn(int joint) const { return node(joint).turn.step.vec(); }
  /// The joint's own shift.
  LISSOM_INLINE Vec3<T> shift(int joint) const { return node(joint).shift.step.vec(); }
  /// The joint's whole motion, to first order: its own and what it inherits.
  Screw<T> motion(int joint) const { return {node(joint).motion.turn.vec(), node(joint).motion.shift.vec()}; }

  /// Adds to the right-hand side alone: a point's weighted error, acting at `lever` from the joint.
  LISSOM_INLINE void add_force(int joint, const Xyz& lever, const Xyz& force) {
    node(joint).load = node(joint).load + Six{lever.cross(force), force};
  }

  /// After `solve`, solves the same matrix for the forces added since, at a third of the cost. These are the columns
  /// of a Schur complement, when unknowns outside the tree are solved with it.
  LISSOM_FLATTEN void substitute() {
    for (auto n = nodes_.rbegin(); n != nodes_.rend(); ++n) {
      Six load = std::exchange(n->load, {});
      if (n->joint.turns) n->turn.reduce(load, load.turn), n->turn.pull = {};
      if (n->joint.shifts) n->shift.reduce(load, load.shift), n->shift.pull = {};
      if (n->joint.parent == none) continue;
      add_force(n->joint.parent, lever(*n), load.shift);
      node(n->joint.parent).load.turn += load.turn;
    }
    for (Node& n : nodes_) {
      Six motion;
      if (n.joint.parent != none) {
        const Six& above = node(n.joint.parent).motion;
        motion = {above.turn, above.shift + above.turn.cross(lever(n))};
      }
      if (n.joint.shifts) motion.shift += n.shift.substitute(motion);
      if (n.joint.turns) motion.turn += n.turn.substitute(motion);
      n.motion = motion;
    }
  }

 private:
  using Six = detail::Six<T>;

  struct Node {
    TreeJoint joint;
    Xyz position;
    detail::Stiffness<T> form;
    Six load, motion;
    detail::Pivot<T> turn, shift;
  };

  explicit TreeSolver(const Memory& memory) : nodes_(memory) {}

  LISSOM_FLATTEN void factor() {
    for (auto n = nodes_.rbegin(); n != nodes_.rend(); ++n) {
      detail::Stiffness<T> f = n->form;
      if (n->joint.turns) n->turn.eliminate(f, f.turn, {f.turn.x(), f.x}, {f.turn.y(), f.y}, {f.turn.z(), f.z});
      if (n->joint.shifts) {
        n->shift.eliminate(f, f.shift, {{f.x.x, f.y.x, f.z.x}, f.shift.x()}, {{f.x.y, f.y.y, f.z.y}, f.shift.y()},
                           {{f.x.z, f.y.z, f.z.z}, f.shift.z()});
      }
      if (n->joint.parent != none) node(n->joint.parent).form += f.carried(lever(*n));
    }
  }

  LISSOM_INLINE Xyz lever(const Node& n) const { return n.position - node(n.joint.parent).position; }
  LISSOM_INLINE Node& node(int joint) { return const_cast<Node&>(std::as_const(*this).node(joint)); }
  LISSOM_INLINE const Node& node(int joint) const {
    LISSOM_ASSERT(joint >= 0 && joint < size());
    return nodes_[static_cast<std::size_t>(joint)];
  }

  Vector<Node> nodes_;
};

}  // namespace lissom::inline v0
LISSOM_END_HEADER
