/// \file
/// A pose near enough for Gauss-Newton, by rigid fits: the root first and, in free movement, then each joint in turn.
#pragma once

#include <lissom/calibration/detail/roomy.hpp>
#include <lissom/calibration/detail/weights.hpp>
#include <lissom/solve/best_rotation.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail::sizing {

/// Puts a frame in its expected pose at the origin.
template <typename T>
void expect_pose(Problem<T>& p, int f) {
  constexpr T lean = T(30 * one_degree);  // Of the hips, in free movement.
  constexpr T exact = T(1e5);             // Beside the plain form's weights of 1.
  FrameFit<T>& frame = p.frames[f];
  std::fill(p.x.begin() + p.root_at(f), p.x.begin() + p.root_at(f + 1), T(0));
  for (SoleFit<T>& sole : frame.soles) sole.weight = 0;
  for (const int j : p.order) {
    JointFit<T>& joint = frame.joints[j];
    if (frame.pose == none) {
      joint.expected = Axes<T>::of(p.ranges[j].relaxed);
      joint.precision = (j == 0 ? Vec3<T>::Constant(lean) : p.ranges[j].spread).cwiseAbs2().cwiseInverse();
    } else {
      joint.expected = Axes<T>::of(normalized(p.body.poses[frame.pose].rotations[j]));
      joint.precision = Vec3<T>::Constant(p.options.weighted ? 1 / squared(p.options.pose_error) : exact);
    }
  }
  frame.joints[0].precision = frame.joints[0].precision.times(Vec3<T>::Ones() - p.body.up.cwiseAbs());
  evaluate_frame(p, f);
}

/// Where the model has a sensor.
template <typename T>
Triple<T> modelled(const Problem<T>& p, const FrameFit<T>& frame, int sensor) {
  return frame.joints[p.sensors[sensor].joint].position + frame.sensors[sensor].lever;
}

/// How much a sensor says of a joint above it: less for every loose joint between them.
template <typename T>
T say_in(const Problem<T>& p, const FrameFit<T>& frame, int sensor, int joint) {
  constexpr T least_play = T(0.02);  // Metres. Bones are not yet the person's.
  const Triple<T> at = modelled(p, frame, sensor);
  T play = squared(least_play) + squared(minimum(p.sensors[sensor].place_sd, 3 * least_play));
  int j = p.sensors[sensor].joint;
  for (; j > joint; j = p.parent(j))
    play += (at - frame.joints[j].position).squared_norm() / frame.joints[j].precision.vec().minCoeff();
  return j == joint ? frame.sensors[sensor].seen.trust * rsqrt(play) : T(0);
}

/// The rigid motion that takes a frame's modelled sensors nearest to those seen, with outliers set aside.
template <typename T>
class RigidFit {
 public:
  Versor<T> rotation;
  Triple<T> translation;
  T misfit = 0;  // The sum of the distances that are left.

  explicit RigidFit(const Problem<T>& p, Memory memory)
      : says_(p.sensors.size(), memory), errors_(Vector<T>(p.sensors.size(), memory)) {}

  /// With `upright`, it only turns about the vertical.
  void fit(const Problem<T>& p, const FrameFit<T>& frame, bool upright) {
    constexpr T outlier = 9;  // Three times the median error, squared.
    for (int m = 0; m < p.sensor_count(); ++m) says_[m] = say_in(p, frame, m, 0);
    for (int round = 0; round < 3; ++round) {
      fit_once(p, frame, upright);
      const auto error = [&](int m) {
        return (rotation * modelled(p, frame, m) + translation - frame.sensors[m].seen.position).squared_norm();
      };
      errors_.clear(), misfit = 0;
      for (int m = 0; m < p.sensor_count(); ++m) {
        if (says_[m] > 0) errors_.push_back(error(m)), misfit += sqrt(errors_.back());
      }
      const T scale = outlier * median_of(errors_) + T(negligible);
      if (errors_.empty() || *std::max_element(errors_.begin(), errors_.end()) < scale * 2) return;
      for (int m = 0; m < p.sensor_count(); ++m) says_[m] *= loss_weight(Loss::geman_mcclure, error(m) / scale);
    }
  }

 private:
  void fit_once(const Problem<T>& p, const FrameFit<T>& frame, bool upright) {
    Triple<T> from, to;
    T total = T(negligible);
    for (int m = 0; m < p.sensor_count(); ++m)
      from += modelled(p, frame, m) * says_[m], to += frame.sensors[m].seen.position * says_[m], total += says_[m];
    from = from * (1 / total), to = to * (1 / total);
    BestRotation<T> best;
    T cosine = 0, sine = 0;
    const Triple<T> up = p.body.up;
    for (int m = 0; m < p.sensor_count(); ++m) {
      const Triple<T> a = modelled(p, frame, m) - from, b = frame.sensors[m].seen.position - to;
      if (upright) {
        cosine += says_[m] * (a.dot(b) - a.dot(up) * b.dot(up)), sine += says_[m] * a.cross(b).dot(up);
      } else {
        best.add(a.vec(), b.vec(), says_[m]);
      }
    }
    rotation = upright ? exp_map<T>(p.body.up * atan2(sine, cosine)) : best.rotation();
    translation = to - rotation * from;
  }

  Vector<T> says_;
  Roomy<Vector<T>> errors_;
};

/// Moves a frame in its expected pose by a rigid fit. The heading joins what is expected, and the tilt is a turn.
template <typename T>
void place_root(Problem<T>& p, int f, const RigidFit<T>& motion) {
  const Quat<T> heading = twist_about(motion.rotation.quat(), p.body.up);
  Axes<T>& expected = p.frames[f].joints[0].expected;
  expected = Axes<T>::of(heading) * expected;
  store<T>(&p.x[p.turn_at(f, 0)], log_map<T>(motion.rotation.quat() * heading.conjugate()));
  store(&p.x[p.root_at(f)], motion.translation);
  evaluate_frame(p, f);
}

/// Turns each joint, from the root down, toward the sensors that it carries.
template <typename T>
void aim_joints(Problem<T>& p, int f) {
  constexpr T reluctance = T(0.02);  // A straight limb leaves its twist open.
  constexpr T most_sds = 4;
  const FrameFit<T>& frame = p.frames[f];
  for (const int j : std::span(p.order).subspan(1)) {
    const Triple<T> origin = frame.joints[j].position;
    BestRotation<T> best;
    for (int m = 0; m < p.sensor_count(); ++m) {
      const T say = say_in(p, frame, m, j);
      if (say > 0)
        best.add((modelled(p, frame, m) - origin).vec(), (frame.sensors[m].seen.position - origin).vec(), say);
    }
    const Triple<T> turn = frame.joints[p.parent(j)].rotation.into(log_map(best.rotation(reluctance)));
    const Vec3<T> limit = most_sds * p.ranges[j].spread;
    store<T>(&p.x[p.turn_at(f, j)], turn.vec().cwiseMin(limit).cwiseMax(-limit));
    evaluate_frame(p, f);
  }
}

}  // namespace lissom::inline v0::detail::sizing
LISSOM_END_HEADER
