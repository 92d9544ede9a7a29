// The standard body with one set of sensors, and shortcuts for calibrating made-up people in it.
#pragma once

#include <doctest/doctest.h>

#include <lissom/calibration/calibrator.hpp>
#include <synthetic/wearer.hpp>

namespace lab {

using namespace lissom;
using Options = CalibrationOptions<double>;
using Found = Calibration<double>;
using synthetic::Wearer;

struct Lab {
  BodyModel<double> body = standard_body<double>();
  Vector<BodySensor<double>> sensors;

  Lab(const std::vector<std::string>& labels, SensorSet set) : sensors(ready_sensors(body, labels, set)) {
    for (BodySensor<double>& sensor : sensors) sensor.noise = synthetic::Sitting().noise;
  }

  Wearer wearer(const synthetic::Sitting& sitting = {}) const { return {body, sensors, sitting}; }
  Wearer posed(const synthetic::Sitting& sitting = {}) const { return wearer(sitting).strike_all(); }

  Result<Found> attempt(const Wearer& person, Options options = {}) const {
    options.max_frames = minimum(options.max_frames, maximum(person.points.view().size(), 1));
    return calibrate(body, sensors, person.trial(), options);
  }
  Found solve(const Wearer& person, const Options& options = {}) const {
    auto found = attempt(person, options);
    REQUIRE_MESSAGE(found, found.error().message);
    CHECK(found->converged);
    return *std::move(found);
  }

  int size(std::string_view name) const {
    const auto named = [&](const BodySize<double>& size) { return size.name == name; };
    return static_cast<int>(std::find_if(body.sizes.begin(), body.sizes.end(), named) - body.sizes.begin());
  }
  int sensor(std::string_view name) const {
    const auto named = [&](const BodySensor<double>& sensor) { return sensor.name == name; };
    return static_cast<int>(std::find_if(sensors.begin(), sensors.end(), named) - sensors.begin());
  }
  double height(const Wearer& person) const {
    double sum = 0;
    for (const char* part : {"ankle_height", "shank", "thigh", "torso", "head"}) sum += person.sizes[size(part)];
    return sum;
  }
};

inline const Lab& markers() {
  static const Lab lab(synthetic::cmu_markers(), SensorSet::markers);
  return lab;
}
inline const Lab& trackers() {
  static const Lab lab(synthetic::six_trackers, SensorSet::trackers);
  return lab;
}

inline double largest_difference(const Found& a, const Found& b) {
  double largest = 0;
  for (std::size_t k = 0; k < a.sizes.size(); ++k) largest = maximum(largest, abs(a.sizes[k].value - b.sizes[k].value));
  return largest;
}

inline bool says(const Error& error, std::string_view words) {
  INFO(error.message);
  CHECK(error.message.find(words) != std::string::npos);
  return error.message.find(words) != std::string::npos;
}

/// Errors over many people.
struct Tally {
  double error = 0, z_squared = 0, covered = 0, count = 0;

  void add(const Wearer& person, const Found& found) {
    for (std::size_t k = 0; k < person.sizes.size(); ++k) {
      const double off = abs(found.sizes[k].value - person.sizes[k]), z = off / found.sizes[k].sd;
      error += off, z_squared += z * z, covered += z < 1.96 ? 1 : 0, count += 1;
    }
  }
  void expect(double mean_error) const {
    CHECK(error / count < mean_error);
    CHECK(sqrt(z_squared / count) == doctest::Approx(1).scale(0).epsilon(0.2));
    CHECK(covered / count > 0.89);
  }
};

}  // namespace lab
