/// \file
/// A person's bone sizes and sensor places, from sensors seen in reference poses or in free movement. It minimises
///
///     |f(s, z; q exp(w)) - c|^2 + |lambda|^2 + |z - z0|^2 + |w|^2,      s = g mean + sum of lambda_n axis_n
///
/// with each term over its variance and under a robust loss. docs/calibration.md has the whole model.
#pragma once

#include <lissom/calibration/detail/diagnosis.hpp>
#include <lissom/calibration/detail/start.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// Calibrates people who wear one set of sensors. It is created once; `solve` then allocates nothing unless it fails.
template <std::floating_point T>
class Calibrator {
 public:
  /// Fails, naming the joint, sensor or option at fault.
  static Result<Calibrator> create(const BodyModel<T>& body, std::span<const BodySensor<T>> sensors,
                                   const SizePrior& prior, const CalibrationOptions<T>& options = {},
                                   Memory memory = {}) {
    if (const auto valid = validate(body); !valid) return valid.error();
    if (const auto valid = validate(body, sensors); !valid) return valid.error();
    if (const auto valid = validate(options); !valid) return valid.error();
    auto shape = detail::sizing::Shape<T>::create(body, sensors, prior, options, memory);
    if (!shape) return shape.error();
    return Calibrator({body, sensors, options, *std::move(shape), memory}, prior, memory);
  }

  /// The same with the built-in prior.
  static Result<Calibrator> create(const BodyModel<T>& body, std::span<const BodySensor<T>> sensors,
                                   const CalibrationOptions<T>& options = {}, Memory memory = {}) {
    return create(body, sensors, *principal_components(adults(memory), {}, memory), options, memory);
  }

  /// Calibrates from scratch. A failure names its likely cause, and leaves `result` as it was.
  /// A `driver` takes the steps in place of the built-in solver: see ceres/calibration_driver.hpp.
  template <typename Driver = std::nullptr_t>
  Result<void> solve(const Trial<T>& seen, Driver driver = nullptr) {
    constexpr int most_repairs = 2;
    if (auto valid = validate_trial(seen); !valid) return valid;
    if (auto read = start_.read(problem_, seen, descent_.scratch); !read) return read;
    for (int repairs = 0; repairs <= most_repairs; ++repairs) {
      start_.guess(problem_, descent_.scratch);
      if (!descent_.run(problem_, driver)) return broke_down();
      if (!problem_.options.repair_swaps || repairs == most_repairs || !exchange_swapped(problem_)) break;
    }
    if (auto sound = judge(); !sound) return sound;
    report();
    return {};
  }

  /// What the last solve that succeeded found; before any, the mean body.
  const Calibration<T>& result() const { return result_; }
  /// The template.
  const BodyModel<T>& body() const { return problem_.body; }
  /// The sensors, each with its `point` set.
  std::span<const BodySensor<T>> sensors() const { return problem_.sensors; }

  /// The person's skeleton. It allocates.
  Skeleton<T> skeleton(Memory memory = {}) const { return calibrated_skeleton(body().skeleton, result_, memory); }

  /// Writes the pose of one of `result().frames`, for `skeleton`, straight after a solve that succeeded.
  void fitted_pose(int index, const PoseView<T>& pose) const {
    const detail::sizing::FrameFit<T>& frame = problem_.frames[index];
    for (int j = 0; j < problem_.joint_count(); ++j) {
      const Quat<T> expected = frame.pose == none ? problem_.ranges[j].relaxed : body().poses[frame.pose].rotations[j];
      pose.rotations.set(j, exp_map(problem_.three(problem_.turn_at(index, j)).vec()) * expected);
    }
    pose.rotations.set(0, normalized(frame.joints[0].rotation.quat()));
    pose.translations.set(0, frame.joints[0].position.vec());
  }

 private:
  Calibrator(detail::sizing::Problem<T> problem, const SizePrior& prior, Memory memory)
      : problem_(std::move(problem)),
        start_(problem_, memory),
        descent_(problem_, memory),
        result_({Vector<SizeEstimate<T>>(memory), Vector<Vec3<T>>(memory), Vector<T>(prior.mean.size(), T(0), memory),
                 Vector<SensorEstimate<T>>(memory), Vector<FrameEstimate<T>>(memory), Vector<T>(memory),
                 Vector<Finding>(memory)}) {
    for (const BodySize<T>& size : body().sizes) result_.sizes.push_back({size.value});
    for (int j = 0; j < problem_.joint_count(); ++j)
      result_.translations.push_back(body().skeleton.rest(j).translation);
    for (const BodySensor<T>& s : sensors()) {
      const Vec3<T> from = s.toward == none ? Vec3<T>::Zero() : Vec3<T>(result_.translations[s.toward] * s.along);
      result_.sensors.push_back({from + s.place, s.mount, s.point.value_or(none)});
    }
    result_.frames.reserve(problem_.frames.size());
    result_.residuals.reserve(problem_.frames.size() * sensors().size());
    result_.findings.reserve(problem_.frames.size() + 2 * sensors().size());
  }

  Result<void> validate_trial(const Trial<T>& seen) const {
    for (int m = 0; m < problem_.sensor_count(); ++m) {
      if (auto valid = validate(seen, problem_.point(m)); !valid) return valid;
    }
    for (int frame = 0; frame < seen.positions.size(); ++frame) {
      if (seen.pose(frame) < none || seen.pose(frame) >= body().poses.size())
        return fail("frame ", frame, " is of pose ", seen.pose(frame), ", but the template has ", body().poses.size(),
                    ", counted from 0");
    }
    return {};
  }

  static Error broke_down() {
    return fail("no body fits the positions: the labels are wrong, or an axis is mirrored as in left-handed engines");
  }

  void report() {
    result_.findings.clear();
    result_.residuals.resize(static_cast<std::size_t>(problem_.count) * problem_.sensors.size());
    report_body(problem_, descent_.equations, result_);
    report_sensors(problem_, result_);
    report_frames(problem_, result_, descent_.scratch);
    result_.iterations = descent_.iterations, result_.converged = descent_.converged;
    result_.unit = start_.unit, result_.upright = start_.upright;
  }

  Result<void> judge() {
    constexpr T most_error = T(0.06);  // Of the height. Depth sensors stay under a third of it.
    const detail::sizing::Problem<T>& p = problem_;
    const T height = p.value(p.shape.sizes, p.shape.height());
    if (!p.options.weighted) return {};
    Vector<T>& errors = descent_.scratch;
    errors.clear();
    for (int f = 0; f < p.count; ++f) {
      for (int m = 0; m < p.sensor_count(); ++m) {
        const auto& fit = p.frames[f].sensors[m];
        if (fit.seen.trust > 0) errors.push_back(fit.error.norm() + p.place_error(m).norm());
      }
    }
    if (detail::median_of(errors) > most_error * height) return broke_down();
    if (!(height >= p.options.least_height && height <= p.options.greatest_height))
      return detail::sizing::absurd_height(height, p.options, start_.unit);
    for (int k = 0; k < p.shape.height(); ++k) {
      if (p.value(p.shape.sizes, k) <= 0)
        return fail("the size '", body().sizes[k].name,
                    "' would not be above 0: a sensor is probably on the wrong joint");
    }
    return {};
  }

  detail::sizing::Problem<T> problem_;
  detail::sizing::Start<T> start_;
  detail::sizing::Descent<T> descent_;
  detail::sizing::Roomy<Calibration<T>> result_;
};

/// Calibrates one person with the built-in prior. calibrated_skeleton gives their skeleton.
template <typename T>
Result<Calibration<T>> calibrate(const BodyModel<T>& body, std::span<const BodySensor<std::type_identity_t<T>>> sensors,
                                 const Trial<T>& seen, const CalibrationOptions<T>& options = {}, Memory memory = {}) {
  auto calibrator = Calibrator<T>::create(body, sensors, options, memory);
  if (!calibrator) return calibrator.error();
  if (const auto solved = calibrator->solve(seen); !solved) return solved.error();
  return calibrator->result();
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
