/// \file
/// The calibration's residuals at the present unknowns, with the levers and rates that make up their Jacobians.
#pragma once

#include <lissom/calibration/detail/problem.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail::sizing {

/// exp(v) as a matrix, and the turn of that matrix for a change of `v`: the left Jacobian.
template <typename T>
struct Exponential {
  Axes<T> rotation, rate;

  explicit Exponential(const Triple<T>& v) {
    constexpr T series_below = T(0.1);  // Of the squared angle. The first dropped term is then under 1e-12.
    const T s = v.squared_norm();
    T b = T(1. / 2) - s * (T(1. / 24) - s * (T(1. / 720) - s * (T(1. / 40320) - s * T(1. / 3628800))));
    T c = T(1. / 6) - s * (T(1. / 120) - s * (T(1. / 5040) - s * (T(1. / 362880) - s * T(1. / 39916800))));
    if (s > series_below) b = (1 - cos(sqrt(s))) / s, c = (1 - sin(sqrt(s)) / sqrt(s)) / s;
    rotation = combined(v, 1 - s * b, 1 - s * c, b);
    rate = combined(v, 1 - s * c, b, c);
  }

 private:
  // A sum of the identity, the cross product with v, and v v'.
  LISSOM_INLINE static Axes<T> combined(const Triple<T>& v, T one, T cross, T outer) {
    const Triple<T> k = v * cross, w = v * outer;
    return {{one + w.x * v.x, w.x * v.y + k.z, w.x * v.z - k.y},
            {w.y * v.x - k.z, one + w.y * v.y, w.y * v.z + k.x},
            {w.z * v.x + k.y, w.z * v.y - k.x, one + w.z * v.z}};
  }
};

/// The bones and the expected sensor places of the present shape.
template <typename T>
void evaluate_shape(Problem<T>& p) {
  for (Triple<T>& translation : p.translations) translation = {};
  for (int i = 0; i < std::ssize(p.shape.terms); ++i)
    p.translations[p.shape.terms[i].joint] += p.shape.terms[i].direction * p.value(p.shape.lengths, i);
  for (int m = 0; m < p.sensor_count(); ++m) {
    const BodySensor<T>& sensor = p.sensors[m];
    p.priors[m].expected = Triple<T>(sensor.place) * p.scale();
    if (sensor.toward != none) p.priors[m].expected += p.translations[sensor.toward] * sensor.along;
    if (p.is_oriented(m)) p.priors[m].mount_rate = Exponential<T>(p.three(p.priors[m].unknown + 3)).rate;
  }
}

/// From a sensor's axes to its joint's.
template <typename T>
Quat<T> mount_of(const Problem<T>& p, int sensor) {
  const SensorPrior<T>& prior = p.priors[sensor];
  return p.is_oriented(sensor) ? Quat<T>(exp_map(p.three(prior.unknown + 3).vec()) * prior.mount) : prior.mount;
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
      fit.turn_error = log_map<T>(fit.seen.orientation * (joint.rotation.quat() * mount_of(p, m)).conjugate());
  }
  for (SoleFit<T>& sole : frame.soles) {
    const int foot = p.parent(sole.joint);
    const Triple<T> up = p.ranges[sole.joint].foot_up, ball = p.translations[sole.joint];
    if (sole.is_heel) sole.lever = frame.joints[foot].rotation * (up * up.dot(ball) - ball);
    sole.error = p.stated_floor + p.floor() - (frame.joints[sole.joint].position + sole.lever).dot(p.body.up);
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
  const Triple<T> turn = p.three(p.turn_at(frame, joint));
  return turn.times(turn).dot(p.frames[frame].joints[joint].precision);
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
      cost.position += fit.weight * fit.error.squared_norm();
      cost.orientation += fit.turn_weight * fit.turn_error.squared_norm();
    }
    for (const int j : p.order)
      (frame.pose == none ? cost.other : cost.pose) += frame.joints[j].weight * strain(p, f, j);
    for (const SoleFit<T>& sole : frame.soles) cost.other += sole.weight * squared(sole.error);
  }
  for (int m = 0; m < p.sensor_count(); ++m) {
    cost.other += p.priors[m].weight * p.place_error(m).squared_norm();
    if (p.is_oriented(m)) cost.other += p.priors[m].mount_precision * p.three(p.priors[m].unknown + 3).squared_norm();
  }
  for (int i = 0; i < p.shape.size(); ++i) cost.other += p.shape_weights[i] * squared(p.shape_error(i));
  for (const auto& [row, value, weight] : p.shape.measured)
    cost.other += weight * squared(value - p.value(p.shape.sizes, row));
  return cost;
}

}  // namespace lissom::inline v0::detail::sizing
LISSOM_END_HEADER
