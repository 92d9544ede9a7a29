/// \file
/// The calibration's residuals at the present unknowns, with the levers and rates that make up their Jacobians.
#pragma once

#include <lissom/calibration/detail/problem.hpp>

namespace lissom::inline v0::detail::sizing {

/// exp(v) as a matrix, and the turn of that matrix for a change of `v`: the left Jacobian.
template <typename T>
struct Exponential {
  Mat3<T> rotation, rate;

  explicit Exponential(const Vec3<T>& v) {
    constexpr T series_below = T(0.1);  // Of the squared angle. The first dropped term is then under 1e-12.
    const T s = v.squaredNorm();
    T b = T(0.5) - s / 24 * (1 - s / 30 * (1 - s / 56 * (1 - s / 90)));
    T c = T(1) / 6 - s / 120 * (1 - s / 42 * (1 - s / 72 * (1 - s / 110)));
    if (s > series_below) b = (1 - cos(sqrt(s))) / s, c = (1 - sin(sqrt(s)) / sqrt(s)) / s;
    const auto combined = [&](T of_cross, T of_square) {
      const Vec3<T> k = v * of_cross;
      const T diagonal = 1 - s * of_square;
      Mat3<T> m;
      m << diagonal, -k.z(), k.y(), k.z(), diagonal, -k.x(), -k.y(), k.x(), diagonal;
      return Mat3<T>(m + (v * of_square) * v.transpose());
    };
    rotation = combined(1 - s * c, b);
    rate = combined(b, c);
  }
};

/// The bones and the expected sensor places of the present shape.
template <typename T>
void evaluate_shape(Problem<T>& p) {
  for (Vec3<T>& translation : p.translations) translation.setZero();
  for (int i = 0; i < std::ssize(p.shape.terms); ++i)
    p.translations[p.shape.terms[i].joint] += p.shape.terms[i].direction * p.value(p.shape.lengths, i);
  for (int m = 0; m < p.sensor_count(); ++m) {
    const BodySensor<T>& sensor = p.sensors[m];
    p.priors[m].expected = sensor.place * p.scale();
    if (sensor.toward != none) p.priors[m].expected += p.translations[sensor.toward] * sensor.along;
    if (p.is_oriented(m)) p.priors[m].mount_rate = Exponential<T>(p.three(p.priors[m].unknown + 3)).rate;
  }
}

/// From a sensor's axes to its joint's.
template <typename T>
Quat<T> mount_of(const Problem<T>& p, int sensor) {
  const SensorPrior<T>& prior = p.priors[sensor];
  return p.is_oriented(sensor) ? Quat<T>(exp_map(p.three(prior.unknown + 3)) * prior.mount) : prior.mount;
}

/// Forward kinematics and errors of one frame, after evaluate_shape.
template <typename T>
void evaluate_frame(Problem<T>& p, int index) {
  FrameFit<T>& frame = p.frames[index];
  for (const int j : p.order) {
    JointFit<T>& joint = frame.joints[j];
    const Exponential<T> turn(p.three(p.turn_at(index, j)));
    joint.rotation = turn.rotation * joint.expected;
    if (j == 0) {
      joint.position = p.three(p.root_at(index)), joint.rate = turn.rate;
      continue;
    }
    const JointFit<T>& parent = frame.joints[p.parent(j)];
    joint.position = parent.position + parent.rotation * p.translations[j];
    joint.rotation = parent.rotation * joint.rotation;
    joint.rate = parent.rotation * turn.rate;
  }
  for (int m = 0; m < p.sensor_count(); ++m) {
    SensorFit<T>& fit = frame.sensors[m];
    const JointFit<T>& joint = frame.joints[p.sensors[m].joint];
    fit.lever = joint.rotation * p.three(p.priors[m].unknown);
    fit.error = fit.seen.position - joint.position - fit.lever;
    if (fit.seen.turn_trust > 0)
      fit.turn_error = log_map<T>(fit.seen.orientation * (Quat<T>(joint.rotation) * mount_of(p, m)).conjugate());
  }
  for (std::size_t i = 0; i < frame.soles.size(); ++i) {
    SoleFit<T>& sole = frame.soles[i];
    const int foot = p.parent(sole.joint);
    const Vec3<T>& up = p.ranges[sole.joint].foot_up;
    if (i % 2 == 1) sole.lever = frame.joints[foot].rotation * -rejected(p.translations[sole.joint], up);  // The heel.
    sole.error = p.stated_floor + p.floor() - p.body.up.dot(frame.joints[sole.joint].position + sole.lever);
  }
}

template <typename T>
void evaluate(Problem<T>& p) {
  evaluate_shape(p);
  for (int frame = 0; frame < p.count; ++frame) evaluate_frame(p, frame);
}

/// A joint's squared distance from its expected rotation, in stated SDs.
template <typename T>
T strain(const Problem<T>& p, int frame, int joint) {
  return p.three(p.turn_at(frame, joint)).cwiseAbs2().dot(p.frames[frame].joints[joint].precision);
}

/// The sum of weighted squared errors, by kind.
template <typename T>
struct Cost {
  T position = 0, orientation = 0, pose = 0, other = 0;

  T total() const { return position + orientation + pose + other; }
};

/// The cost under the present weights, after `evaluate`.
template <typename T>
Cost<T> cost_of(const Problem<T>& p) {
  Cost<T> cost;
  for (int f = 0; f < p.count; ++f) {
    const FrameFit<T>& frame = p.frames[f];
    for (const SensorFit<T>& fit : frame.sensors) {
      cost.position += fit.weight * fit.error.squaredNorm();
      cost.orientation += fit.turn_weight * fit.turn_error.squaredNorm();
    }
    for (const int j : p.order)
      (frame.pose == none ? cost.other : cost.pose) += frame.joints[j].weight * strain(p, f, j);
    for (const SoleFit<T>& sole : frame.soles) cost.other += sole.weight * squared(sole.error);
  }
  for (int m = 0; m < p.sensor_count(); ++m) {
    cost.other += p.priors[m].weight * p.place_error(m).squaredNorm();
    if (p.is_oriented(m)) cost.other += p.priors[m].mount_precision * p.three(p.priors[m].unknown + 3).squaredNorm();
  }
  for (int i = 0; i < p.shape.size(); ++i) cost.other += p.shape_weights[i] * squared(p.shape_error(i));
  for (const auto& [row, value, weight] : p.shape.measured)
    cost.other += weight * squared(value - p.value(p.shape.sizes, row));
  return cost;
}

}  // namespace lissom::inline v0::detail::sizing
