/// \file
/// The right-hand side of the normal equations, up the tree and back down. It takes levers and errors from the present
/// state and only the pivots from the factor, so an older factor still leads to the same minimum.
#pragma once

#include <lissom/calibration/detail/pose_elimination.hpp>

namespace lissom::inline v0::detail::sizing {

template <typename T>
class PoseSubstitution {
 public:
  DenseRows<T> values;  // One row over the columns: their right-hand side after `reduce`, their step for `expand`.

  PoseSubstitution(const Problem<T>& p, int columns, Memory memory)
      : values(1, columns, memory), screws_(p.ranges.size(), memory) {}

  void reduce(const Problem<T>& p, PoseElimination<T>& e) {
    values.clear();
    for (int f = 0; f < p.count; ++f) {
      const FrameFit<T>& frame = p.frames[f];
      std::fill(screws_.begin(), screws_.end(), Screw<T>());
      for (auto at = p.order.rbegin(); at != p.order.rend(); ++at) {
        const int j = *at;
        const JointFit<T>& joint = frame.joints[j];
        Screw<T>& load = screws_[j];
        for (const auto& [sensor, column] : e.columns.worn(j)) add_sensor(p, frame, sensor, column);
        const Vec3<T> pull = p.three(p.turn_at(f, j)).cwiseProduct(joint.precision) * -joint.weight;
        e.node(f, j).pivot.pull = joint.rate.inverse().transpose() * pull;
        reduce_node(e, f, j, load, load.turn);
        if (j == 0) break;
        for (const SoleFit<T>& sole : frame.soles) {
          if (sole.joint != j) continue;
          load = load + e.height_row(p, sole) * (sole.weight * sole.error);
          values[0][e.columns.runs[j].floor] -= sole.weight * sole.error;
        }
        const JointFit<T>& parent = frame.joints[p.parent(j)];
        const Vec3<T> force = parent.rotation.transpose() * load.shift;
        for_terms(p, e, j, [&](T& value, const Vec3<T>& direction) { value += direction.dot(force); });
        const Vec3<T> torque = load.turn + (joint.position - parent.position).cross(load.shift);
        screws_[p.parent(j)] = screws_[p.parent(j)] + Screw<T>{torque, load.shift};
      }
      reduce_node(e, f, e.shift_node(), screws_[0], screws_[0].shift);
    }
  }

  /// Writes each frame's part of the step.
  void expand(const Problem<T>& p, PoseElimination<T>& e, std::span<T> step) {
    for (int f = 0; f < p.count; ++f) {
      const FrameFit<T>& frame = p.frames[f];
      for (const int j : p.order) {
        Screw<T> motion;
        if (j == 0) {
          motion.shift = expand_node(e, f, e.shift_node(), motion);
          Eigen::Map<Vec3<T>>(step.data() + p.root_at(f)) = motion.shift;
        } else {
          const JointFit<T>& parent = frame.joints[p.parent(j)];
          const Screw<T>& above = screws_[p.parent(j)];
          Vec3<T> growth = Vec3<T>::Zero();
          for_terms(p, e, j, [&](T value, const Vec3<T>& direction) { growth += direction * value; });
          motion = {above.turn, above.at(frame.joints[j].position - parent.position) + parent.rotation * growth};
        }
        const Vec3<T> turn = expand_node(e, f, j, motion);
        Eigen::Map<Vec3<T>>(step.data() + p.turn_at(f, j)) = e.node(f, j).from_turn * turn;
        screws_[j] = {motion.turn + turn, motion.shift};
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
    const Mat3<T>& axes = frame.joints[joint].rotation;
    const Vec3<T> force = fit.error * fit.weight, torque = fit.turn_error * fit.turn_weight;
    screws_[joint] = screws_[joint] + Screw<T>{fit.lever.cross(force) + torque, force};
    Eigen::Map<Vec3<T>>(values[0] + column) += axes.transpose() * force;
    if (p.is_oriented(sensor))
      Eigen::Map<Vec3<T>>(values[0] + column + 3) +=
          p.priors[sensor].mount_rate.transpose() * (axes.transpose() * torque);
  }

  T* below(const PoseElimination<T>& e, int index) { return values[0] + e.columns.runs[index % e.shift_node()].below; }

  void reduce_node(PoseElimination<T>& e, int frame, int index, Screw<T>& load, Vec3<T> own) {
    auto& [pivot, root, from_turn] = e.node(frame, index);
    pivot.reduce(load, own);
    const Vec3<T> share = pivot.reduced.array() / (root.array() + T(negligible));
    const DenseRows<T>& w = e.coupling(index);
    T* const out = below(e, index);
    for (int c = 0; c < w.columns(); c += L::size) {
      L sum = L::load(out + c);
      for (int k = 0; k < 3; ++k) sum -= L::load(w[3 * frame + k] + c) * share[k];
      sum.store(out + c);
    }
  }

  Vec3<T> expand_node(PoseElimination<T>& e, int frame, int index, const Screw<T>& inherited) {
    auto& [pivot, root, from_turn] = e.node(frame, index);
    const DenseRows<T>& w = e.coupling(index);
    const T* const in = below(e, index);
    std::array<L, 3> sums{0, 0, 0};
    for (int c = 0; c < w.columns(); c += L::size) {
      for (int k = 0; k < 3; ++k) sums[k] += L::load(w[3 * frame + k] + c) * L::load(in + c);
    }
    for (int k = 0; k < 3; ++k) pivot.reduced[k] -= root[k] * sums[k].sum();
    return pivot.substitute(inherited);
  }

  Vector<Screw<T>> screws_;  // By joint: loads on the way up, motions on the way down.
};

}  // namespace lissom::inline v0::detail::sizing
