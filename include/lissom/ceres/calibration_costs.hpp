/// \file
/// The calibration's residuals as Ceres's cost functions. Their parameter blocks are the problem's own unknowns, and
/// their values are the ones that the built-in solver reads.
#pragma once

#include <ceres/cost_function.h>

#include <functional>
#include <lissom/calibration/detail/residuals.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail::sizing {

using Jacobian = Eigen::Map<Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>>;

/// A run of the problem's unknowns.
struct Block {
  int first, size;
};

/// Residuals that read the evaluated problem. `fill` writes them and, unless it is given none, a Jacobian a block.
class SharedCost final : public ceres::CostFunction {
 public:
  using Fill = std::function<void(double* residuals, std::span<Jacobian> by)>;

  SharedCost(int rows, const std::vector<Block>& blocks, Fill fill) : fill_(std::move(fill)) {
    set_num_residuals(rows);
    for (const Block& block : blocks) mutable_parameter_block_sizes()->push_back(block.size);
  }

  bool Evaluate(const double* const* /*parameters*/, double* residuals, double** jacobians) const override {
    const auto& sizes = parameter_block_sizes();
    const std::size_t count = jacobians == nullptr ? 0 : sizes.size();
    const auto block = [&](std::size_t i) {
      return i < count ? Jacobian(jacobians[i], num_residuals(), sizes[i]) : Jacobian(nullptr, 0, 0);
    };
    std::array<Jacobian, 3> by{block(0), block(1), block(2)};
    for (Jacobian& jacobian : by) jacobian.setZero();
    fill_(residuals, std::span(by).first(count));
    return true;
  }

 private:
  Fill fill_;
};

/// Row `row` of the Jacobians by pose and by shape, for `axis`.dot(a point that `joint` carries).
inline void add_point_row(const Problem<double>& p, const FrameFit<double>& frame, int joint,
                          const Triple<double>& point, const Triple<double>& axis, int row, std::span<Jacobian> by) {
  add_to(&by[0](row, 0), axis);
  for (int j = joint; j != none; j = p.parent(j)) {
    const JointFit<double>& above = frame.joints[j];
    add_to(&by[0](row, 3 * (j + 1L)), above.rate.transposed() * (point - above.position).cross(axis));
    if (j > 0) p.shape.add_bone(&by[1](row, 0), j, frame.joints[p.parent(j)].rotation.transposed() * axis);
  }
}

/// Calls `add(rows, blocks, fill)` for one sensor in one frame.
template <typename Add>
void add_sensor_costs(const Problem<double>& p, int f, int m, Add& add) {
  const FrameFit<double>& frame = p.frames[f];
  const SensorFit<double>& fit = frame.sensors[m];
  const int joint = p.sensors[m].joint, unknown = p.priors[m].unknown;
  const Block pose{p.root_at(f), p.root_at(f + 1) - p.root_at(f)};
  if (fit.seen.trust > 0) {
    add(3, {pose, {p.shape_at, p.shape.size()}, {unknown, 3}}, [&, joint](double* out, std::span<Jacobian> by) {
      const double weight = sqrt(fit.weight);
      store(out, fit.error * -weight);
      if (by.empty()) return;
      for (int axis = 0; axis < 3; ++axis)
        add_point_row(p, frame, joint, frame.joints[joint].position + fit.lever, Vec3<double>::Unit(axis) * weight,
                      axis, by);
      by[2] = weight * frame.joints[joint].rotation.matrix();
    });
  }
  if (fit.seen.turn_trust > 0) {
    add(3, {pose, {unknown + 3, 3}}, [&, joint, m](double* out, std::span<Jacobian> by) {
      store(out, fit.turn_error * -sqrt(fit.turn_weight));
      if (by.empty()) return;
      const Axes<double> by_turn = Exponential<double>(-fit.turn_error).rate.inverse();
      const auto rows = [&](const Axes<double>& turns) {
        return ((by_turn * turns).matrix() * sqrt(fit.turn_weight)).eval();
      };
      for (int j = joint; j != none; j = p.parent(j)) by[0].block<3, 3>(0, 3 * (j + 1L)) = rows(frame.joints[j].rate);
      by[1] = rows(frame.joints[joint].rotation * p.priors[m].mount_rate);
    });
  }
}

/// The same for one frame's expected pose and its floor.
template <typename Add>
void add_pose_costs(const Problem<double>& p, int f, Add& add) {
  const FrameFit<double>& frame = p.frames[f];
  const Block pose{p.root_at(f), p.root_at(f + 1) - p.root_at(f)};
  add(3 * p.joint_count(), {pose}, [&, f](double* out, std::span<Jacobian> by) {
    for (int i = 0; i < 3 * p.joint_count(); ++i) {
      const double weight = sqrt(frame.joints[i / 3].weight * frame.joints[i / 3].precision.vec()[i % 3]);
      out[i] = weight * p.x[p.turn_at(f, 0) + i];
      if (!by.empty()) by[0](i, 3 + i) = weight;
    }
  });
  for (const SoleFit<double>& sole : frame.soles) {
    add(1, {pose, {p.shape_at, p.shape.size()}}, [&](double* out, std::span<Jacobian> by) {
      *out = -sqrt(sole.weight) * sole.error;
      if (by.empty()) return;
      const int foot = p.parent(sole.joint);
      const Triple<double> up = p.body.up * sqrt(sole.weight), in_foot = frame.joints[foot].rotation.transposed() * up;
      const Triple<double> foot_up = p.ranges[sole.joint].foot_up;
      add_point_row(p, frame, foot, frame.joints[sole.joint].position + sole.lever, up, 0, by);
      p.shape.add_bone(by[1].data(), sole.joint, sole.is_heel ? foot_up * foot_up.dot(in_foot) : in_foot);
      by[1](0, Shape<double>::floor) = -sqrt(sole.weight);
    });
  }
}

/// The same for the priors of the shape and the sensors, and for the measured sizes.
template <typename Add>
void add_prior_costs(const Problem<double>& p, Add& add) {
  const Block shape{p.shape_at, p.shape.size()};
  add(shape.size, {shape}, [&](double* out, std::span<Jacobian> by) {
    for (int i = 0; i < p.shape.size(); ++i) {
      out[i] = -sqrt(p.shape_weights[i]) * p.shape_error(i);
      if (!by.empty()) by[0](i, i) = sqrt(p.shape_weights[i]);
    }
  });
  for (const auto& known : p.shape.measured) {
    add(1, {shape}, [&](double* out, std::span<Jacobian> by) {
      *out = sqrt(known.weight) * (p.value(p.shape.sizes, known.row) - known.value);
      if (!by.empty()) by[0] = sqrt(known.weight) * p.shape.sizes.row(known.row).transpose();
    });
  }
  for (int m = 0; m < p.sensor_count(); ++m) {
    const SensorPrior<double>& prior = p.priors[m];
    add(3, {shape, {prior.unknown, 3}}, [&, m](double* out, std::span<Jacobian> by) {
      store(out, p.place_error(m) * -sqrt(prior.weight));
      for (int axis = 0; axis < 3 && !by.empty(); ++axis) {
        by[0].row(axis) = -sqrt(prior.weight) * p.shape.places.row(3 * m + axis).transpose();
        by[1](axis, axis) = sqrt(prior.weight);
      }
    });
    if (!p.is_oriented(m)) continue;
    add(3, {{prior.unknown + 3, 3}}, [&](double* out, std::span<Jacobian> by) {
      store(out, p.three(prior.unknown + 3) * sqrt(prior.mount_precision));
      if (!by.empty()) by[0].diagonal().setConstant(sqrt(prior.mount_precision));
    });
  }
}

/// All of the above.
template <typename Add>
void add_costs(const Problem<double>& p, Add add) {
  add_prior_costs(p, add);
  for (int f = 0; f < p.count; ++f) {
    add_pose_costs(p, f, add);
    for (int m = 0; m < p.sensor_count(); ++m) add_sensor_costs(p, f, m, add);
  }
}

}  // namespace lissom::inline v0::detail::sizing
LISSOM_END_HEADER
