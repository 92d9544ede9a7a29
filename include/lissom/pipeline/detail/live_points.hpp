/// \file
/// Denoises a sensor's points as they arrive, and foretells those that are lost for a moment.
#pragma once

#include <lissom/decomposition/live_smoother.hpp>
#include <lissom/pipeline/detail/body_points.hpp>
#include <lissom/pipeline/detail/sensor_clock.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

template <typename T>
class LivePoints {
 public:
  explicit LivePoints(Memory memory)
      : smoother_(*LiveSmoother<T>::create(body_point_count, {.expect_spikes = true}, memory)) {}

  void update(SensorFrame<T>& frame, double dt) {
    constexpr T foretold = T(0.25);  // The confidence of such a point.
    smoother_.update(points_of(frame), static_cast<T>(dt), frame.confidences);
    for (std::size_t point = 0; point < unseen_.size(); ++point) {
      T& confidence = frame.confidences[point];
      unseen_[point] = confidence > 0 ? 0 : unseen_[point] + dt;
      if (unseen_[point] > longest_sensor_gap) frame.positions[point].setConstant(missing<T>);
      if (confidence <= 0 && is_finite(frame.positions[point])) confidence = foretold;
    }
  }

  void reset() { smoother_.reset(), unseen_ = {}; }

 private:
  LiveSmoother<T> smoother_;
  std::array<double, body_point_count> unseen_ = {};  // seconds since each point was seen
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
