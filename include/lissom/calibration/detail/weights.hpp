/// \file
/// Each residual's weight: one over its variance, times the slope of the robust loss.
#pragma once

#include <lissom/calibration/detail/residuals.hpp>
#include <lissom/core/detail/quantile.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail::sizing {

/// Only the lowest of the heels and toes is known to touch the floor. The choice is soft, and half of it is kept from
/// the last step, so that two soles do not take turns.
template <typename T>
void weigh_soles(FrameFit<T>& frame) {
  constexpr T contact_sd = T(0.006);  // Metres: about how well a sole's height is known.
  constexpr T in_the_air = 6;         // SDs, for a pose that was caught in a jump.
  if (frame.pose == none) return;
  T deepest = std::numeric_limits<T>::lowest(), sum = 0, before = 0;
  for (const SoleFit<T>& sole : frame.soles) deepest = maximum(deepest, sole.error), before += sole.weight;
  const auto nearness = [&](const SoleFit<T>& sole) { return std::exp((sole.error - deepest) / contact_sd); };
  for (const SoleFit<T>& sole : frame.soles) sum += nearness(sole);
  const T weight = loss_weight(Loss::cauchy, squared(deepest / (in_the_air * contact_sd))) / squared(contact_sd);
  const T kept = before > 0 ? T(0.5) : T(0);
  for (SoleFit<T>& sole : frame.soles) sole.weight = kept * sole.weight + (1 - kept) * weight * nearness(sole) / sum;
}

/// The sensors' weights of one kind. `ratio` gives a squared error in SDs, and `set` takes the loss's factor.
/// While the fit is still far off as a whole, the loss's scale follows the median error.
template <typename T, typename Ratio, typename Set>
void weigh_sensors(Problem<T>& p, Vector<T>& scratch, Ratio ratio, Set set) {
  constexpr T typical = 9;  // Up to three times the median error is never an outlier.
  scratch.clear();
  for (int f = 0; f < p.count; ++f) {
    for (int m = 0; m < p.sensor_count(); ++m) {
      if (const T r = ratio(p.frames[f].sensors[m], m); r > 0) scratch.push_back(r);
    }
  }
  const T least = squared(p.options.outlier);
  const auto far_off = std::count_if(scratch.begin(), scratch.end(), [&](T r) { return typical * r > least; });
  const T scale = 1 / (2 * far_off > std::ssize(scratch) ? typical * median_of(scratch) : least);
  for (int f = 0; f < p.count; ++f) {
    for (int m = 0; m < p.sensor_count(); ++m) {
      SensorFit<T>& fit = p.frames[f].sensors[m];
      set(fit, m, p.frame_share() * loss_weight(p.options.loss, ratio(fit, m) * scale));
    }
  }
}

/// Sets every weight from the present errors and noise levels. `scratch` has room for a number a sensor and frame.
template <typename T>
void reweigh(Problem<T>& p, Vector<T>& scratch) {
  const auto position = [&](const SensorFit<T>& fit, int m) {
    return fit.seen.trust / (squared(p.sensors[m].noise) * p.noise.position);
  };
  weigh_sensors(
      p, scratch, [&](const SensorFit<T>& fit, int m) { return position(fit, m) * fit.error.squared_norm(); },
      [&](SensorFit<T>& fit, int m, T factor) { fit.weight = position(fit, m) * factor; });
  const T turn = 1 / (squared(p.options.orientation_noise) * p.noise.orientation);
  weigh_sensors(
      p, scratch,
      [&](const SensorFit<T>& fit, int) { return turn * fit.seen.turn_trust * fit.turn_error.squared_norm(); },
      [&](SensorFit<T>& fit, int, T factor) { fit.turn_weight = turn * fit.seen.turn_trust * factor; });

  const auto robust = [&](T weight, T error) {
    return weight * loss_weight(p.options.loss, weight * error / squared(p.options.outlier));
  };
  for (int f = 0; f < p.count; ++f) {
    FrameFit<T>& frame = p.frames[f];
    for (const int j : p.order)
      frame.joints[j].weight = p.frame_share() * robust(frame.pose == none ? 1 : 1 / p.noise.pose, strain(p, f, j));
    weigh_soles(frame);
  }
  // A small person varies less. The scale enters as a weight, which keeps the model linear in the shape.
  const T shrunk = 1 / squared(p.scale());
  for (int m = 0; m < p.sensor_count(); ++m)
    p.priors[m].weight = robust(shrunk / squared(p.sensors[m].place_sd), p.place_error(m).squared_norm());
  for (int i = 0; i < p.shape.size(); ++i) p.shape_weights[i] = shrunk / p.shape.variances[i];
  p.shape_weights[Shape<T>::scale] = 1 / p.scale_variance;
  p.shape_weights[Shape<T>::floor] = 1 / p.floor_variance;
}

}  // namespace lissom::inline v0::detail::sizing
LISSOM_END_HEADER
