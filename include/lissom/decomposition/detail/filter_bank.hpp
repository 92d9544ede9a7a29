/// \file
/// The model's causal form. A prior on second differences is a Kalman filter of place and velocity; eight of them, from
/// stiff to loose, run in lanes, and each axis follows those that have lately foretold it best.
#pragma once

#include <lissom/decomposition/detail/tracks.hpp>
#include <numbers>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// One number for each filter. Places are relative to the estimate, so `float` is enough at any distance.
using Bank = Lane<float, 8>;
using BankVector = std::array<Bank, 3>;

/// What one step of time does to every filter.
struct BankStep {
  BankStep() = default;
  BankStep(double dt, double max_cutoff) {
    constexpr double lowest = 0.45;  // Hz.
    constexpr double ratio = 1.7;    // From one filter to the next.

    constexpr double damping = 0.2;  // Per second and Hz: a velocity does not last, least of all a jerky one.
    constexpr double most_damping = 1.2;
    constexpr double lead_cycles = 0.002;  // Of a filter's cutoff.
    constexpr double memory = 0.45;  // Seconds over which the filters are judged, and a longer time that steadies that.
    constexpr double slow_memory = 3;
    constexpr double independent = 0.4;  // Half the share of a score's samples that count as independent.
    double cutoff = lowest;
    for (int k = 0; k < Bank::size; ++k, cutoff *= ratio) {
      const double hz = k + 1 < Bank::size ? minimum(cutoff, max_cutoff) : max_cutoff;
      const double drive = squared(squared(2 * std::numbers::pi * hz)) * squared(dt);
      const double decay = minimum(damping * hz, most_damping) * dt;
      keep[k] = static_cast<float>(1 / (1 + decay));
      travel[k] = static_cast<float>(dt / (1 + decay / 2));
      lead[k] = static_cast<float>(lead_cycles / hz);
      velocity_noise[k] = static_cast<float>(drive);
      shared_noise[k] = static_cast<float>(drive * dt / 2);
      place_noise[k] = static_cast<float>(drive * dt * dt / 3);
    }
    forget = static_cast<float>(dt / (dt + memory));
    slow_forget = static_cast<float>(dt / (dt + slow_memory));
    sharpness = static_cast<float>(independent * memory / maximum(dt, 1e-6));
  }

  Bank keep = 1, travel = 0;  // of a velocity
  Bank lead = 0;              // Seconds of look-ahead, which cancel the slight lag of a stiff filter.
  Bank place_noise = 0, shared_noise = 0, velocity_noise = 0;  // in units of a sample's variance
  float forget = 0, slow_forget = 0;
  float sharpness = 0;  // how many independent samples a score rests on, halved
};

/// An earlier moment of a track, which later samples still correct: fixed-lag smoothing.
struct BankPast {
  BankVector place;
  Bank with_place, with_velocity;  // its covariance with the present
};

class FilterBank {
 public:
  /// Starts at a sample, knowing nothing of the velocity. What it has learnt of the filters stays.
  void restart() {
    constexpr float unknown = 1e3;  // A variance, against a sample's, in a second squared.
    place_.fill(0), velocity_.fill(0);
    place_variance_ = 1, covariance_ = 0, velocity_variance_ = unknown;
  }

  LISSOM_INLINE void predict(const BankStep& step, std::span<BankPast> pasts) {
    for (std::size_t axis = 0; axis < 3; ++axis)
      place_[axis] += velocity_[axis] * step.travel, velocity_[axis] *= step.keep;
    const Bank carried = covariance_ + velocity_variance_ * step.travel;
    place_variance_ += (covariance_ + carried) * step.travel + step.place_noise;
    covariance_ = carried * step.keep + step.shared_noise;
    velocity_variance_ = velocity_variance_ * squared(step.keep) + step.velocity_noise;
    for (BankPast& past : pasts) past.with_place += past.with_velocity * step.travel, past.with_velocity *= step.keep;
  }

  /// After `predict`, for a step that no filter foresaw: each will take the next sample nearly as it is.
  void doubt_forecast(float dt) {
    constexpr float doubt = 100;  // Against a sample's variance.
    place_variance_ += doubt, covariance_ += doubt / dt, velocity_variance_ += 2 * doubt / squared(dt);
  }

  /// Without a sample, the estimate coasts to a stop.
  LISSOM_INLINE void slow_down(float keep) {
    for (Bank& velocity : velocity_) velocity *= keep;
  }

  LISSOM_INLINE void observe(const Vec3<float>& sample, float confidence, const BankStep& step,
                             std::span<BankPast> pasts) {
    const Bank inverse = Bank(1) / (place_variance_ + 1 / confidence);
    BankVector surprise;
    samples_ = minimum(samples_ + 1, 1e6F);
    const float forget = maximum(step.forget, 1 / samples_), slow_forget = maximum(step.slow_forget, 1 / samples_);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const Bank error = sample[static_cast<int>(axis)] - place_[axis];
      surprise[axis] = error * inverse;
      place_[axis] += place_variance_ * surprise[axis];
      velocity_[axis] += covariance_ * surprise[axis];
      score_[axis] += (squared(error) * confidence - score_[axis]) * forget;
      slow_score_[axis] += (squared(error) * confidence - slow_score_[axis]) * slow_forget;
    }
    for (BankPast& past : pasts) {
      for (std::size_t axis = 0; axis < 3; ++axis) past.place[axis] += past.with_place * surprise[axis];
      past.with_velocity -= past.with_place * covariance_ * inverse;
      past.with_place *= inverse * (1 / confidence);
    }
    velocity_variance_ = maximum(velocity_variance_ - squared(covariance_) * inverse, Bank(0));
    covariance_ *= inverse * (1 / confidence);
    place_variance_ *= inverse * (1 / confidence);
    share_out(step);
  }

  /// The filters' mixture of one of their quantities.
  LISSOM_INLINE Vec3<float> mixed(const BankVector& values) const {
    return {(values[0] * share_[0]).sum(), (values[1] * share_[1]).sum(), (values[2] * share_[2]).sum()};
  }
  LISSOM_INLINE Vec3<float> place() const { return mixed(place_); }
  /// The mean squared length of the surprises of late.
  LISSOM_INLINE float surprise() const { return mixed(score_).sum(); }

  /// The variance of a sample along one axis: the surprises, without the share that the forecasts' own doubt explains.
  float noise_variance() const {
    const Bank share = maximum(Bank(1) - place_variance_, Bank(0)) * (1.0F / 3);
    return mixed({slow_score_[0] * share, slow_score_[1] * share, slow_score_[2] * share}).sum();
  }

  /// Whether the loosest filter foretells best, as it does where there is no noise.
  bool is_clean() const {
    const Bank score = slow_score_[0] + slow_score_[1] + slow_score_[2];
    return score[Bank::size - 1] <= score[Bank::size / 2];
  }

  /// Moves the origin to the estimate, and returns how far that is.
  LISSOM_INLINE Vec3<float> advance(const Bank& lead) {
    Vec3<float> step =
        mixed({place_[0] + velocity_[0] * lead, place_[1] + velocity_[1] * lead, place_[2] + velocity_[2] * lead});
    for (std::size_t axis = 0; axis < 3; ++axis) place_[axis] -= step[static_cast<int>(axis)];
    return step;
  }

  BankPast remember() const { return {place_, place_variance_, covariance_}; }

 private:
  // With the noise unknown, a filter's likelihood is its score to the power of minus half the number of samples.
  LISSOM_INLINE void share_out(const BankStep& step) {
    constexpr float pooling = 0.15F;  // How much the other axes, and the longer past, count in a score.
    constexpr float slow = 0.5F;
    const Bank pooled = (score_[0] + score_[1] + score_[2]) * pooling + 1e-30F;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const Bank score = score_[axis] + pooled + slow_score_[axis] * slow;
      float best = score[0];
      for (int k = 1; k < Bank::size; ++k) best = minimum(best, score[k]);
      // (1 + x / 8) to the power of -8 stands in for exp(-x). The floor keeps the powers clear of subnormal numbers.
      const Bank root = Bank(best) / (Bank(best) + (score - best) * (step.sharpness / 8));
      const Bank share = squared(squared(squared(maximum(root, Bank(0.02F)))));
      share_[axis] = share * (1 / share.sum());
    }
  }

  BankVector place_{0, 0, 0}, velocity_{0, 0, 0};
  Bank place_variance_ = 1, covariance_ = 0, velocity_variance_ = 0;
  BankVector score_{0, 0, 0}, slow_score_{0, 0, 0};
  BankVector share_{0.125F, 0.125F, 0.125F};
  float samples_ = 0;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
