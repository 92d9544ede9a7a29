/// \file
/// A run of frames of a rig's clip as one Ceres problem.
#pragma once

#include <ceres/evaluation_callback.h>
#include <ceres/problem.h>
#include <ceres/solver.h>

#include <lissom/ceres/rig_costs.hpp>
#include <lissom/rig/solve_rig.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// Improves the frames from `first` to before `end` in place. The two frames before them are fixed, and lead into them.
class RigWindow final : public ::ceres::EvaluationCallback {
 public:
  RigWindow(RigCall& rig, RigModel& model, const RigTargets& targets, RigSolution& solution, int first, int end)
      : rig_(rig),
        model_(model),
        targets_(targets),
        curves_(solution.curves),
        cuts_(solution.cuts),
        first_(first),
        end_(end),
        costs_(end - first),
        held_(end - first),
        points_(model.points()),
        preferred_(curves_.channels),
        problem_(problem_options()) {
    // A tweak that no frame here needs stays at rest.
    std::vector<char> idle(model.columns());
    for (int column = 0; column < model.columns(); ++column) {
      bool is_idle = model.setting(column).use == ChannelUse::tweak;
      for (int frame = first; frame < end; ++frame)
        is_idle = is_idle && *value(frame, column) == model.setting(column).rest;
      idle[column] = static_cast<char>(is_idle);
    }
    for (int frame = first; frame < end; ++frame) add_frame(frame, idle);
  }

  void solve() {
    constexpr int max_iterations = 12;
    constexpr int most_rounds = 3;
    ::ceres::Solver::Options options;
    options.linear_solver_type = options.sparse_linear_algebra_library_type == ::ceres::NO_SPARSE
                                     ? ::ceres::CGNR
                                     : ::ceres::SPARSE_NORMAL_CHOLESKY;
    options.max_num_iterations = max_iterations;
    options.function_tolerance = 0.01;
    options.parameter_tolerance = options.gradient_tolerance = 0;
    options.initial_trust_region_radius = 1e6;  // The start is close.
    options.max_num_line_search_step_size_iterations = 0;
    options.logging_type = ::ceres::SILENT;
    ::ceres::Solver::Summary summary;
    const std::vector<double> before(curves_[first_].begin(), curves_[end_ - 1].end());
    ::ceres::Solve(options, &problem_, &summary);
    const double initial_cost = summary.initial_cost;
    for (int round = 0; round < most_rounds && hold_at_bounds(); ++round) ::ceres::Solve(options, &problem_, &summary);
    if (!summary.IsSolutionUsable() || summary.final_cost >= initial_cost) {
      std::copy(before.begin(), before.end(), curves_[first_].begin());
    }
  }

  void PrepareForEvaluation(bool with_jacobians, bool) override {
    for (int frame = first_; frame < end_; ++frame) {
      const auto& costs = costs_[frame - first_];
      if (costs.empty()) continue;
      rig_.evaluate(curves_[frame], points_);
      if (with_jacobians) model_.differentiate(rig_, curves_[frame], points_, held_[frame - first_]);
      const StridedVectors<const double> goals = targets_[frame];
      for (PointCost* cost : costs) {
        const double weight = sqrt(model_.settings.weights[cost->point]);
        cost->error = weight * (points_[cost->point] - goals[cost->point]);
        const Vec3<double>* row = model_.jacobian.row(cost->point);
        for (std::size_t i = 0; with_jacobians && i < cost->entries.size(); ++i)
          cost->slopes[i] = weight * row[cost->entries[i]];
      }
    }
  }

 private:
  ::ceres::Problem::Options problem_options() {
    ::ceres::Problem::Options options;
    options.evaluation_callback = this;
    options.disable_all_safety_checks = true;
    return options;
  }

  double* value(int frame, int column) { return &curves_[frame][model_.channel(column)]; }
  bool is_cut(int frame) const { return frame == 0 || std::binary_search(cuts_.begin(), cuts_.end(), frame); }

  /// Ceres cuts a step off at a bound, and the other channels do not make up for that until the channel is held there.
  bool hold_at_bounds() {
    bool any = false;
    for (int frame = first_; frame < end_; ++frame) {
      for (int column = 0; column < model_.columns(); ++column) {
        double* now = value(frame, column);
        char& held = held_[frame - first_][column];
        if (held != 0 || (model_.setting(column).lower < *now && *now < model_.setting(column).upper)) continue;
        problem_.SetParameterBlockConstant(now);
        held = 1;
        any = true;
      }
    }
    return any;
  }

  void add_frame(int frame, const std::vector<char>& idle) {
    std::vector<char>& held = held_[frame - first_] = idle;
    std::vector<char> is_pinned(curves_.channels);
    model_.settings.each_pin(frame, [&](int channel, double) { is_pinned[channel] = 1; });
    std::vector<char> is_free(curves_.channels);
    rig_.prefer(curves_[frame], preferred_);
    for (int column = 0; column < model_.columns(); ++column) {
      if (idle[column] != 0) continue;
      const RigSettings::Setting& c = model_.setting(column);
      add_pulls(frame, column);
      held[column] = static_cast<char>(is_pinned[model_.channel(column)] != 0 || c.lower == c.upper);
      is_free[model_.channel(column)] = static_cast<char>(held[column] == 0);
      if (held[column] != 0) problem_.SetParameterBlockConstant(value(frame, column));
      if (held[column] == 0 && c.lower > -unbounded) problem_.SetParameterLowerBound(value(frame, column), 0, c.lower);
      if (held[column] == 0 && c.upper < unbounded) problem_.SetParameterUpperBound(value(frame, column), 0, c.upper);
    }
    each_quaternion(model_.settings, [&](int w) {
      double* q = &curves_[frame][w];
      if (is_free[w] == 0) return;
      problem_.AddResidualBlock(new UnitLengthCost, nullptr, q, q + 1, q + 2, q + 3);
      for (int part = 1; part < 4; ++part) {
        if (is_free[w + part] == 0) problem_.SetParameterBlockConstant(q + part);
      }
    });
    const StridedVectors<const double> goals = targets_[frame];
    for (int point = 0; point < model_.points(); ++point) {
      std::vector<double*> blocks;
      std::vector<int> entries;
      const std::span<const int> columns = model_.jacobian.rows()[point];
      for (int entry = 0; entry < std::ssize(columns); ++entry) {
        if (held[columns[entry]] != 0) continue;
        blocks.push_back(value(frame, columns[entry]));
        entries.push_back(entry);
      }
      if (blocks.empty() || !is_finite(goals[point])) continue;
      problem_.AddResidualBlock(costs_[frame - first_].emplace_back(new PointCost(point, std::move(entries))), nullptr,
                                blocks);
    }
  }

  void add_pulls(int frame, int column) {
    // Seconds. Motion that is faster than this is smoothed away even where the joints see it well.
    constexpr double smoothing = 4e-3;
    constexpr double shortest_frame = 1e-3;
    double* now = value(frame, column);
    const double guide = targets_.guide != nullptr ? (*targets_.guide)[frame][model_.channel(column)] : missing<double>;
    const Pull pull = model_.standing_pull(column, *now, guide, preferred_[model_.channel(column)]);
    const double root = sqrt(pull.weight);
    problem_.AddResidualBlock(new LinearCost({root}, root * pull.anchor()), nullptr, now);
    if (model_.settings.temporal_weight == 0 || is_cut(frame) || is_cut(frame - 1)) return;

    const double early = maximum(curves_.times[frame - 1] - curves_.times[frame - 2], shortest_frame);
    const double late = maximum(curves_.times[frame] - curves_.times[frame - 1], shortest_frame);
    const double gain =
        sqrt(model_.settings.temporal_weight * model_.metric[column]) * squared(smoothing) * 2 / (early + late);
    problem_.AddResidualBlock(new LinearCost({gain / early, -gain / early - gain / late, gain / late}, 0), nullptr,
                              value(frame - 2, column), value(frame - 1, column), now);
    for (int fixed = frame - 2; fixed < first_; ++fixed) problem_.SetParameterBlockConstant(value(fixed, column));
  }

  RigCall& rig_;
  RigModel& model_;
  const RigTargets& targets_;
  ControlCurves& curves_;
  std::span<const int> cuts_;
  int first_, end_;
  std::vector<std::vector<PointCost*>> costs_;  // By frame. The problem owns them.
  std::vector<std::vector<char>> held_;         // By frame and column.
  std::vector<Vec3<double>> points_;
  std::vector<double> preferred_;
  ::ceres::Problem problem_;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
