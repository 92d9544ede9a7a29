/// \file
/// The right-hand side of the normal equations, up the tree and back down. It takes levers and errors from the present
/// state and only the pivots from the factor, so an older factor still leads to the same minimum.
#pragma once

#include <lissom/calibration/detail/pose_elimination.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail::sizing {

template <typename T>
class PoseSubstitution {
 public:
  DenseRows<T> values;  // One row over the columns: their right-hand side after `reduce`, their step for `expand`.

  PoseSubstitution(const Problem<T>& p, int columns, Memory memory)
      : values(1, columns, memory), sixes_(p.ranges.size(), memory) {}

  void reduce(const Problem<T>& p, PoseElimination<T>& e) {
    values.clear();
    for (int f = 0; f < p.count; ++f) {
      const FrameFit<T>& frame = p.frames[f];
      std::fill(sixes_.begin(), sixes_.end(), Six<T>());
      for (auto at = p.order.rbegin(); at != p.order.rend(); ++at) {
        const int j = *at;
        const JointFit<T>& joint = frame.joints[j];
        Six<T>& load = sixes_[j];
        for (const auto& [sensor, column] : e.columns.worn(j)) add_sensor(p, frame, sensor, column);
        const Triple<T> pull = p.three(p.turn_at(f, j)).times(joint.precision) * -joint.weight;
        e.node(f, j).pivot.pull = joint.rate.inverse_transposed() * pull;
        reduce_node(e, f, j, load, load.turn);
        if (j == 0) break;
        for (const SoleFit<T>& sole : frame.soles) {
          if (sole.joint != j) continue;
          load = load + e.height_row(p, sole) * (sole.weight * sole.error);
          values[0][e.columns.runs[j].floor] -= sole.weight * sole.error;
        }
        const JointFit<T>& parent = frame.joints[p.parent(j)];
        const Triple<T> force = parent.rotation.into(load.shift);
        for_terms(p, e, j, [&](T& value, const Triple<T>& direction) { value += direction.dot(force); });
        const Triple<T> torque = load.turn + (joint.position - parent.position).cross(load.shift);
        sixes_[p.parent(j)] = sixes_[p.parent(j)] + Six<T>{torque, load.shift};
      }
      reduce_node(e, f, e.shift_node(), sixes_[0], sixes_[0].shift);
    }
  }

  /// Writes each frame's part of the step.
  void expand(const Problem<T>& p, PoseElimination<T>& e, std::span<T> step) {
    for (int f = 0; f < p.count; ++f) {
      const FrameFit<T>& frame = p.frames[f];
      for (const int j : p.order) {
        Six<T> motion;
        if (j == 0) {
          motion.shift = expand_node(e, f, e.shift_node(), motion);
          store(&step[p.root_at(f)], motion.shift);
        } else {
          const JointFit<T>& parent = frame.joints[p.parent(j)];
          const Six<T>& above = sixes_[p.parent(j)];
          Triple<T> growth;
          for_terms(p, e, j, [&](T value, const Triple<T>& direction) { growth += direction * value; });
          motion = {above.turn, above.shift + above.turn.cross(frame.joints[j].position - parent.position) +
                                    parent.rotation * growth};
        }
        const Triple<T> turn = expand_node(e, f, j, motion);
        store(&step[p.turn_at(f, j)], e.node(f, j).from_turn.into(turn));
        sixes_[j] = {motion.turn + turn, motion.shift};
      }
    }
  }

 private:
  using L = Lane<T>;

  template <typename Visit>
  void for_terms(const Problem<T>& p, const PoseElimination<T>& e, int joint, Visit visit) {
    const auto& run = e.columns.runs[joint];
    for (int c = run.first; c < run.floor; ++c)
      visit(values[0][c], p.shape.terms[run.first_term + c - run.first].direction);
  }

  void add_sensor(const Problem<T>& p, const FrameFit<T>& frame, int sensor, int column) {
    const SensorFit<T>& fit = frame.sensors[sensor];
    const int joint = p.sensors[sensor].joint;
    const Axes<T>& axes = frame.joints[joint].rotation;
    const Triple<T> force = fit.error * fit.weight, torque = fit.turn_error * fit.turn_weight;
    sixes_[joint] = sixes_[joint] + Six<T>{fit.lever.cross(force) + torque, force};
    add_to(values[0] + column, axes.into(force));
    if (p.is_oriented(sensor)) add_to(values[0] + column + 3, (axes * p.priors[sensor].mount_rate).into(torque));
  }

  T* below(const PoseElimination<T>& e, int index) { return values[0] + e.columns.runs[index % e.shift_node()].below; }

  void reduce_node(PoseElimination<T>& e, int frame, int index, Six<T>& load, Triple<T> own) {
    auto& [pivot, root, from_turn] = e.node(frame, index);
    pivot.reduce(load, own);
    const auto [x, y, z] = pivot.reduced;
    const std::array<T, 3> share{x / (root[0] + T(negligible)), y / (root[1] + T(negligible)),
                                 z / (root[2] + T(negligible))};
    const DenseRows<T>& w = e.coupling(index);
    T* const out = below(e, index);
    for (int c = 0; c < w.columns(); c += L::size) {
      L sum = L::load(out + c);
      for (int k = 0; k < 3; ++k) sum -= L::load(w[3 * frame + k] + c) * share[k];
      sum.store(out + c);
    }
  }

  Triple<T> expand_node(PoseElimination<T>& e, int frame, int index, const Six<T>& inherited) {
    auto& [pivot, root, from_turn] = e.node(frame, index);
    const DenseRows<T>& w = e.coupling(index);
    const T* const in = below(e, index);
    std::array<L, 3> sums{0, 0, 0};
    for (int c = 0; c < w.columns(); c += L::size) {
      for (int k = 0; k < 3; ++k) sums[k] += L::load(w[3 * frame + k] + c) * L::load(in + c);
    }
    pivot.reduced =
        pivot.reduced - Triple<T>(root[0] * sums[0].sum(), root[1] * sums[1].sum(), root[2] * sums[2].sum());
    return pivot.substitute(inherited);
  }

  Vector<Six<T>> sixes_;  // By joint: loads on the way up, motions on the way down.
};

}  // namespace lissom::inline v0::detail::sizing
LISSOM_END_HEADER
