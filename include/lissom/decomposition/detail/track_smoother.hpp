/// \file
/// Finds one track's noise, spikes and smoothness, and its posterior mean under them.
#pragma once

#include <lissom/core/resample.hpp>
#include <lissom/decomposition/detail/colour.hpp>
#include <lissom/decomposition/detail/noise.hpp>
#include <lissom/decomposition/detail/spikes.hpp>
#include <lissom/decomposition/detail/track_model.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// A displacement or a point over time.
struct Track {
  std::span<Four> values;   // Gaps are bridged. Afterwards the mean stands in for gaps and spikes.
  std::span<Four> weights;  // 0 in a gap. Afterwards near 0 at a spike too.
  std::span<Four> mean;
  Four noise = 1;  // of a sample of weight 1
  Four share = 1;  // of the noise's variance that is left in the mean
};

inline constexpr std::size_t noise_looks = 600;  // Differences to measure the noise from.

/// Sets the track's noise, and brings its weights to a mean of 1.
inline void measure_noise(std::span<const double> times, Track& track, Memory memory) {
  constexpr double finest = 1e-5;  // Of the track's own range. The likelihood's digits run out below it.
  Four total = negligible;
  Four seen = negligible;
  for (const Four& weight : track.weights) total += weight, seen += select(weight > 0, Four(1), Four(0));
  for (Four& weight : track.weights) weight *= seen / total;
  Four weighted = 0;
  for (std::size_t frame = 0; frame < times.size(); ++frame)
    weighted += squared(track.values[frame]) * track.weights[frame];
  const double floor = finest * std::sqrt(weighted.sum() / static_cast<double>(times.size()) + negligible);
  track.noise = maximum(noise_level(times, track.values, track.weights, noise_looks, memory), Four(floor));
}

struct TrackSettings {
  std::optional<double> cutoff;
  std::optional<double> least_spike;  // in the track's units; none to trust every sample
  bool varying;
  double blur_time;
  Colour colour = {};
};

class TrackSmoother {
 public:
  TrackSmoother(std::span<const double> times, const Basis& basis, Memory memory)
      : times_(times),
        memory_(memory),
        model_(basis, memory),
        values_(times.size(), memory),
        weights_(times.size(), memory),
        limits_(times.size(), memory),
        spare_(times.size(), memory) {}

  /// After `measure_noise`. Returns the number of spikes. With a colour, the mean must start with two frames of an
  /// earlier one.
  std::size_t smooth(Track& track, const TrackSettings& settings) {
    normalize(track);
    if (settings.least_spike) {
      running_median(values_, track.mean);
      spike_limits(times_, values_, track.mean, least_limit(track.noise, *settings.least_spike), limits_);
    }
    weigh(track, settings);
    if (settings.cutoff) {
      model_.observe(values_, weights_);
      model_.set_cutoff(*settings.cutoff);
    } else if (settings.colour.is_white()) {
      learn(track, values_, settings);
    } else {
      learn_whitened(track, settings);
    }
    model_.solve();
    model_.evaluate(track.mean);
    track.share = model_.freedom() / static_cast<double>(times_.size());
    unforeseen_ = track.noise * (1 + settings.colour.gain);
    return restore(track, settings);
  }

  /// After `smooth`: the posterior's variance at every frame, in the track's units.
  std::span<const Four> variances() {
    model_.variances(spare_);
    for (Four& variance : spare_) variance *= squared(unforeseen_) * four(1, 1, 1);
    return spare_;
  }

 private:
  // Takes the values in units of their noise.
  void normalize(const Track& track) {
    const Four inverse = Four(1) / track.noise;
    for (std::size_t frame = 0; frame < values_.size(); ++frame) values_[frame] = track.values[frame] * inverse;
    Four squares = 0;
    for (const Four& value : values_) squares += squared(value);
    // In a long gap a spline swings wide. So the bridge counts for a little: one look in `pull_time` seconds, as
    // uncertain as the track's whole range.
    constexpr double pull_time = 0.3;
    pull_ =
        Four(minimum(mean_frame_time(times_) / pull_time, 1.0)) / (squares / static_cast<double>(times_.size()) + 1);
  }

  // Whether any weight changed. Without spikes none does.
  LISSOM_FLATTEN bool weigh(const Track& track, const TrackSettings& settings) {
    Four change = 0;
    for (std::size_t frame = 0; frame < values_.size(); ++frame) {
      Four weight = track.weights[frame];
      if (settings.least_spike) weight *= spike_weight(values_[frame] - track.mean[frame], weight, limits_[frame]);
      weight = select(track.weights[frame] > 0, weight, pull_);
      change = maximum(change, abs(weight - weights_[frame]));
      weights_[frame] = weight;
    }
    return change.sum() > 0;
  }

  void learn(Track& track, std::span<const Four> values, const TrackSettings& settings) {
    constexpr int rounds = 3;
    model_.observe(values, weights_);
    model_.choose_smoothness();
    for (int round = 0; round < rounds; ++round) {
      model_.solve();
      if (settings.least_spike) {
        model_.evaluate(track.mean);
        if (weigh(track, settings)) model_.observe(values, weights_);
      }
      model_.adapt(settings.varying, settings.blur_time);
    }
  }

  // Whitening commutes with smoothing. So the smoothness is learnt on whitened samples and applied to the real ones.
  void learn_whitened(Track& track, const TrackSettings& settings) {
    const Four start = track.mean[0] / track.noise;
    const Four slope = (track.mean[1] / track.noise - start) / (times_[1] - times_[0] + negligible);
    settings.colour.whiten(times_, values_, start, slope, spare_);
    constexpr double caution =
        0.92;  // The prior falls off more steeply than a drift does, and so errs towards stiffness.
    const Four rest = maximum(noise_level(times_, spare_, track.weights, noise_looks, memory_), Four(0.5)) * caution;
    for (Four& value : spare_) value /= rest;
    learn(track, spare_, settings);
    model_.observe(values_, weights_);
  }

  std::size_t restore(Track& track, const TrackSettings& settings) {
    constexpr double rejected = 0.25;
    std::size_t spikes = 0;
    for (std::size_t frame = 0; frame < values_.size(); ++frame) {
      const Four mean = track.mean[frame] *= track.noise;
      const Four given = track.weights[frame];
      const Four kept = select(given > 0, weights_[frame] / (given + negligible), Four(0));
      if (settings.least_spike && given[0] > 0 && kept[0] < rejected) ++spikes;
      track.values[frame] = mean + (track.values[frame] - mean) * kept;
      track.weights[frame] = given * kept;
    }
    return spikes;
  }

  std::span<const double> times_;
  Memory memory_;
  TrackModel model_;
  Vector<Four> values_;
  Vector<Four> weights_;
  Vector<Four> limits_;
  Vector<Four> spare_;
  Four pull_ = 0;
  Four unforeseen_ = 1;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
