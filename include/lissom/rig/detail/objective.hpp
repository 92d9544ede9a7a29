/// \file
/// What one frame minimises, over the columns that are not held:
///
///     sum_p weights_p |points_p - targets_p|^2  +  sum_c pulls_c (values_c - anchors_c)^2
#pragma once

#include <lissom/core/strided.hpp>
#include <lissom/rig/detail/model.hpp>
#include <lissom/rig/fit.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// Channel values, and the rig's points under them.
struct RigState {
  Vector<double> values;
  Vector<Vec3<double>> points;
};

struct RigObjective {
  RigModel model;
  RigState state;
  Vector<Vec3<double>> targets;   // Finite, also where the weight is 0.
  Vector<double> weights;         // By point.
  Vector<double> pulls, anchors;  // By column.
  Vector<char> held;              // By column.

  RigObjective(RigModel rig_model, Memory memory)
      : model(std::move(rig_model)),
        state{Vector<double>(model.settings.channels.size(), memory),
              Vector<Vec3<double>>(model.points(), Vec3<double>::Zero(), memory)},
        targets(state.points),
        weights(model.settings.weights),
        pulls(model.columns(), memory),
        anchors(pulls),
        held(model.columns(), memory) {}

  /// False, with nothing changed, if no point that has a weight has a target.
  bool take_targets(const StridedVectors<const double>& given) {
    bool any = false;
    for (int p = 0; p < given.size; ++p) any = any || (model.settings.weights[p] > 0 && is_finite(given[p]));
    for (int p = 0; any && p < given.size; ++p) {
      const bool is_seen = is_finite(given[p]);
      weights[p] = is_seen ? model.settings.weights[p] : 0;
      targets[p] = is_seen ? given[p] : Vec3<double>::Zero();
    }
    return any;
  }

  /// The weighted squared error of a state's points.
  double misfit(const RigState& s) const {
    double sum = 0;
    for (std::size_t p = 0; p < targets.size(); ++p) sum += weights[p] * (s.points[p] - targets[p]).squaredNorm();
    return sum;
  }

  /// The misfit if every point were off by so many rig sizes.
  double cost_at(double error) const {
    return std::reduce(weights.begin(), weights.end()) * squared(error * model.settings.size);
  }

  /// The misfit with the pulls.
  double cost_of(const RigState& s) const {
    double sum = misfit(s);
    for (int c = 0; c < model.columns(); ++c) {
      if (held[c] == 0) sum += pulls[c] * squared(s.values[model.channel(c)] - anchors[c]);
    }
    return sum;
  }

  /// Whether any point that a column moves is farther from its target than `limit` rig sizes.
  bool is_off(int column, double limit) const {
    const auto points = model.structure.moved[column];
    return std::any_of(points.begin(), points.end(), [&](int p) {
      return weights[p] > 0 && (state.points[p] - targets[p]).squaredNorm() > squared(limit * model.settings.size);
    });
  }

  /// The distance from its target of the farthest point that has a weight.
  double max_error() const {
    double most = 0;
    for (int p = 0; p < model.points(); ++p) {
      if (weights[p] > 0) most = maximum(most, (state.points[p] - targets[p]).squaredNorm());
    }
    return sqrt(most);
  }

  /// The errors of `state`.
  RigFit fit() const {
    RigFit result;
    int count = 0;
    for (int p = 0; p < model.points(); ++p) {
      if (weights[p] == 0) continue;
      const double error = (state.points[p] - targets[p]).norm();
      result.mean_error += error;
      if (++count == 1 || error > result.max_error) result.worst_point = p;
      result.max_error = maximum(result.max_error, error);
    }
    result.mean_error /= count;
    return result;
  }
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
