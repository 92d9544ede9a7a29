/// \file
/// Takes each frame's pose out of the normal equations, leaf to root as the tree solver does, and carries the shared
/// columns along. What is left is their Schur complement.
#pragma once

#include <lissom/calibration/detail/columns.hpp>
#include <lissom/calibration/detail/residuals.hpp>
#include <lissom/solve/quadratic.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail::sizing {

template <typename T>
class PoseElimination {
 public:
  /// Three unknowns of one frame: a joint's turn or, after the last joint, the root's shift.
  struct Node {
    Pivot<T> pivot;
    std::array<T, 3> root = {};  // The square roots of the pivot's inverses.
    Axes<T> from_turn;           // Each column is one unknown's change for a turn in the world.
  };

  Columns<T> columns;
  DenseRows<T> matrix;  // The upper triangle, over the columns.

  PoseElimination(const Problem<T>& p, Memory memory)
      : columns(p, memory),
        matrix(columns.size(), columns.size(), memory),
        joints_(p.joint_count()),
        nodes_(p.frames.size() * (joints_ + 1), memory),
        couplings_(memory),
        forms_(p.ranges.size(), memory),
        loads_(6, columns.size(), memory) {
    for (int node = 0; node <= joints_; ++node) {
      const auto& run = columns.runs[node % joints_];
      couplings_.emplace_back(run.end > 0 ? 3 * p.options.max_frames : 0, run.end - run.below, memory);
    }
  }

  int shift_node() const { return joints_; }
  Node& node(int frame, int index) { return nodes_[frame * (joints_ + 1) + index]; }
  const Node& node(int frame, int index) const { return nodes_[frame * (joints_ + 1) + index]; }
  /// A node's rows of the factor, three a frame, over the columns below its joint.
  const DenseRows<T>& coupling(int index) const { return couplings_[index]; }

  /// Fills `matrix`. `damping` is a weight on every joint's turn.
  void eliminate(const Problem<T>& p, T damping) {
    matrix.clear_upper();
    for (int frame = 0; frame < p.count; ++frame) eliminate_frame(p, frame, damping);
    for (const int j : p.order) subtract_gram(matrix, columns.runs[j].below, couplings_[j], 3 * p.count);
    subtract_gram(matrix, columns.runs[0].below, couplings_[joints_], 3 * p.count);
  }

  /// The change of a sole's height for a motion of its joint.
  static Six<T> height_row(const Problem<T>& p, const SoleFit<T>& sole) {
    return {sole.lever.cross(p.body.up), p.body.up};
  }

 private:
  using L = Lane<T>;

  void eliminate_frame(const Problem<T>& p, int f, T damping) {
    const FrameFit<T>& frame = p.frames[f];
    std::fill(forms_.begin(), forms_.end(), Stiffness<T>());
    for (auto at = p.order.rbegin(); at != p.order.rend(); ++at) {
      const int j = *at;
      const JointFit<T>& joint = frame.joints[j];
      const Triple<T> arm = joint.position - frame.joints[0].position;
      Stiffness<T>& form = forms_[j];
      for (const auto& [sensor, column] : columns.worn(j)) add_sensor(p, frame, sensor, column, arm);

      Node& turn = node(f, j);
      turn.from_turn = joint.rate.inverse_transposed();
      turn.pivot.prior = {damping, damping, damping};
      for (int axis = 0; axis < 3; ++axis) {
        const Triple<T>& row = turn.from_turn[axis];
        turn.pivot.prior.add_outer(row, row * (joint.weight * joint.precision.vec()[axis]));
      }
      turn.pivot.eliminate(form, form.turn, {form.turn.x(), form.x}, {form.turn.y(), form.y}, {form.turn.z(), form.z});
      reduce_columns(f, j, arm);
      if (j == 0) break;
      if (p.ranges[j].is_sole) add_soles(p, frame, j, arm);
      add_bone(p, frame, j, arm);
      forms_[p.parent(j)] += form.carried(joint.position - frame.joints[p.parent(j)].position);
    }
    Stiffness<T>& form = forms_[0];
    const auto row = [&](int axis, const Triple<T>& own) {
      return Six<T>{{form.x.vec()[axis], form.y.vec()[axis], form.z.vec()[axis]}, own};
    };
    node(f, joints_)
        .pivot.eliminate(form, form.shift, row(0, form.shift.x()), row(1, form.shift.y()), row(2, form.shift.z()));
    reduce_columns(f, joints_, Triple<T>());
  }

  // A column's load is kept about the root, so that it needs no carrying from joint to joint.
  static Six<T> about_root(const Six<T>& load, const Triple<T>& arm) {
    return {load.turn + arm.cross(load.shift), load.shift};
  }

  static std::array<T, 6> listed(const Six<T>& s) {
    return {s.turn.x, s.turn.y, s.turn.z, s.shift.x, s.shift.y, s.shift.z};
  }

  void set_load(int column, const Six<T>& load) {
    for (int i = 0; i < 6; ++i) loads_[i][column] = listed(load)[i];
  }

  void add_sensor(const Problem<T>& p, const FrameFit<T>& frame, int sensor, int column, const Triple<T>& arm) {
    const SensorFit<T>& fit = frame.sensors[sensor];
    const int joint = p.sensors[sensor].joint;
    const Axes<T>& axes = frame.joints[joint].rotation;
    forms_[joint].add_point(fit.lever, fit.weight);
    for (int axis = 0; axis < 3; ++axis) {
      set_load(column + axis, about_root({Triple<T>(), axes[axis] * fit.weight}, arm + fit.lever));
      matrix[column + axis][column + axis] += fit.weight;
    }
    if (!p.is_oriented(sensor)) return;
    forms_[joint].turn.add_identity(fit.turn_weight);
    const Axes<T> turns = axes * p.priors[sensor].mount_rate;
    for (int a = 0; a < 3; ++a) {
      set_load(column + 3 + a, {turns[a] * fit.turn_weight, Triple<T>()});
      for (int b = a; b < 3; ++b) matrix[column + 3 + a][column + 3 + b] += fit.turn_weight * turns[a].dot(turns[b]);
    }
  }

  // A sole turns with the foot, so it joins the toe's form after the toe's own turn has left it.
  void add_soles(const Problem<T>& p, const FrameFit<T>& frame, int joint, const Triple<T>& arm) {
    const int column = columns.runs[joint].floor;
    Six<T> load;
    for (const SoleFit<T>& sole : frame.soles) {
      if (sole.joint != joint) continue;
      const Six<T> row = height_row(p, sole);
      forms_[joint].add_outer(row, row * sole.weight);
      load = load - row * sole.weight;
      matrix[column][column] += sole.weight;
    }
    set_load(column, about_root(load, arm));
  }

  void add_bone(const Problem<T>& p, const FrameFit<T>& frame, int joint, const Triple<T>& arm) {
    const auto& run = columns.runs[joint];
    const Stiffness<T>& form = forms_[joint];
    for (int column = run.floor - 1; column >= run.first; --column) {
      const Triple<T> v =
          frame.joints[p.parent(joint)].rotation * p.shape.terms[run.first_term + column - run.first].direction;
      const Six<T> load{{form.x.dot(v), form.y.dot(v), form.z.dot(v)},
                        {form.shift.x().dot(v), form.shift.y().dot(v), form.shift.z().dot(v)}};
      set_load(column, about_root(load, arm));
      for (int c = column; c < run.end; ++c)
        matrix[column][c] += v.x * loads_[3][c] + v.y * loads_[4][c] + v.z * loads_[5][c];
    }
  }

  // Pivot::reduce, for a lane of columns at a time.
  LISSOM_FLATTEN void reduce_columns(int frame, int index, const Triple<T>& arm) {
    Node& n = node(frame, index);
    const Triple<T>& inverse = n.pivot.factors.inverse;
    n.root = {sqrt(inverse.x), sqrt(inverse.y), sqrt(inverse.z)};
    const std::array<T, 3> lever{arm.x, arm.y, arm.z};
    const std::array rows{listed(about_root(n.pivot.x, arm)), listed(about_root(n.pivot.y, arm)),
                          listed(about_root(n.pivot.z, arm))};
    DenseRows<T>& out = couplings_[index];
    const int first = columns.runs[index % joints_].below;
    L left;  // Columns to go. Those past the run belong to other joints.
    for (int lane = 0; lane < L::size; ++lane) left[lane] = T(out.columns() - lane);
    for (int c = 0; c < out.columns(); c += L::size, left -= L::size) {
      std::array<L, 6> load;
      for (int i = 0; i < 6; ++i) load[i] = L::load(loads_[i] + first + c);
      std::array<L, 3> own;
      for (int i = 0; i < 3; ++i) {
        const int a = (i + 1) % 3, b = (i + 2) % 3;
        const L torque = load[i] - load[3 + b] * lever[a] + load[3 + a] * lever[b];
        own[i] = select(left > L(0), index == joints_ ? load[3 + i] : torque, L(0));
      }
      n.pivot.factors.forward(own[0], own[1], own[2]);
      for (int k = 0; k < 3; ++k) {
        (own[k] * n.root[k]).store(out[3 * frame + k] + c);
        for (int i = 0; i < 6; ++i) load[i] -= own[k] * rows[k][i];
      }
      for (int i = 0; i < 6; ++i) load[i].store(loads_[i] + first + c);
    }
  }

  int joints_;
  Vector<Node> nodes_;
  Vector<DenseRows<T>> couplings_;
  Vector<Stiffness<T>> forms_;
  DenseRows<T> loads_;  // How each column pulls on the joint that has been reached: torque, then force.
};

}  // namespace lissom::inline v0::detail::sizing
LISSOM_END_HEADER
