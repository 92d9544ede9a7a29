/// \file
/// Noise that is correlated in time passes for motion. But motion differs from channel to channel and noise does not,
/// so the quietest channels in each octave show the noise's spectrum. The model for it is white noise plus a drift that
/// forgets exponentially.
#pragma once

#include <algorithm>
#include <lissom/core/resample.hpp>
#include <lissom/decomposition/detail/tracks.hpp>
#include <numbers>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

struct Colour {
  double time = 1;  // seconds in which the drift forgets
  double gain = 0;  // how much stronger the noise is at the lowest frequencies than its unforeseeable part, less 1

  bool is_white() const { return gain <= 0; }

  /// Takes from each value what the drift so far foretells of it. `start` and `slope` are the motion's at frame 0.
  void whiten(std::span<const double> times, std::span<const Four> values, const Four& start, const Four& slope,
              std::span<Four> whitened) const {
    Four foretold = (start - slope * (time / (1 + gain))) * (gain / (1 + gain));
    for (std::size_t frame = 0; frame < values.size(); ++frame) {
      const Four surprise = whitened[frame] = values[frame] - foretold;
      if (frame + 1 == values.size()) break;
      const double share = minimum(share_of(times[frame + 1] - times[frame]), 1 / (1 + gain));
      foretold += (surprise * gain - foretold) * share;
    }
  }

  /// The noise's power at the frequency whose step a frame has this cosine, over that of its unforeseeable part.
  double power(double cosine, double frame_time) const {
    const double share = minimum(share_of(frame_time), 1 / (1 + gain));
    const auto pole = [&](double a) { return 1 - 2 * a * cosine + a * a; };
    return pole(1 - share * (1 + gain)) / pole(1 - share);
  }

 private:
  double share_of(double step) const { return step / (time + step / 2); }
};

/// Gathers each channel's power by octave, and fits a Colour under the quietest of them.
class ColourSurvey {
 public:
  ColourSurvey(std::span<const double> times, Memory memory)
      : frames_(times.size()), frame_time_(mean_frame_time(times)), powers_(memory), low_(memory) {
    constexpr double longest_stride = 0.15;  // Seconds. Below that octave even quiet channels move.
    constexpr std::size_t fewest_strides = 12;
    while (octaves_ < most_octaves && static_cast<double>(stride(octaves_)) * frame_time_ < longest_stride &&
           stride(octaves_) * fewest_strides < frames_) {
      ++octaves_;
    }
  }

  /// An undecimated wavelet transform: fourth differences of an ever smoother copy.
  LISSOM_FLATTEN void add(std::span<const Four> values, const Four& noise) {
    constexpr double white_power = 70;  // of the fourth differences of unit noise
    low_.assign(values.begin(), values.end());
    std::array<Four, most_octaves> power;
    std::size_t count = frames_;
    for (std::size_t octave = 0; octave < octaves_; ++octave) {
      const std::size_t s = stride(octave);
      count -= 4 * s;
      Four sum = 0;
      for (std::size_t i = 0; i < count; ++i) {
        const Four even = low_[i] + low_[i + 4 * s] + low_[i + 2 * s] * 6;
        const Four odd = (low_[i + s] + low_[i + 3 * s]) * 4;
        sum += squared(even - odd);
        low_[i] = (even + odd) * (1.0 / 16);
      }
      power[octave] = sum / static_cast<double>(count);
    }
    for (int axis = 0; axis < 3; ++axis) {
      if (octaves_ == 0 || power[0][axis] < squared(noise[axis])) continue;  // This axis has no noise to speak of.
      Spectrum& spectrum = powers_.emplace_back();
      for (std::size_t octave = 0; octave < octaves_; ++octave)
        spectrum[octave] = power[octave][axis] / (white_power * squared(noise[axis]));
    }
  }

  /// The strongest drift that fits under the quietest channels in every octave, since motion can only add power.
  Colour colour() {
    constexpr std::size_t fewest_channels = 12;
    constexpr double drift_time = 0.05;  // Seconds. What forgets much more slowly cannot be told from motion.
    constexpr double least_rise = 1.6;   // Over white noise, two octaves down. Less may be quiet motion.
    constexpr double most_left = 2.3;    // If there is so much more power there, it is motion, not noise.
    constexpr double most_gain = 3;      // Too strong a drift costs more than too weak a one.
    constexpr double gain_step = 1.1;
    if (octaves_ < 3 || powers_.size() < fewest_channels) return {};
    const Spectrum quiet = quietest();
    Colour best;
    Spectrum noise = spectrum_of(best);
    const double white = noise[2];
    for (double gain = 0.25; gain < minimum(drift_time / frame_time_, most_gain); gain *= gain_step) {
      const Spectrum trial = spectrum_of({drift_time, gain});
      if (!std::equal(trial.begin(), trial.end(), quiet.begin(), std::less_equal())) break;
      best = {drift_time, gain}, noise = trial;
    }
    return noise[2] > least_rise * white && quiet[2] < most_left * noise[2] ? best : Colour{};
  }

 private:
  static constexpr std::size_t most_octaves = 7;
  using Spectrum = std::array<double, most_octaves>;  // each octave's power, over the noise's in the first

  static std::size_t stride(std::size_t octave) { return std::size_t{1} << octave; }

  Spectrum spectrum_of(const Colour& colour) const {
    Spectrum spectrum{};
    const std::size_t steps = 4 * stride(octaves_);
    for (std::size_t step = 0; step < steps; ++step) {
      double cosine = std::cos(std::numbers::pi * (static_cast<double>(step) + 0.5) / static_cast<double>(steps));
      double power = colour.power(cosine, frame_time_);
      for (std::size_t octave = 0; octave < octaves_; ++octave, cosine = 2 * squared(cosine) - 1) {
        spectrum[octave] += power * squared(squared(1 - cosine));
        power *= squared(squared((1 + cosine) / 2));
      }
    }
    for (std::size_t octave = octaves_; octave-- > 0;) spectrum[octave] /= spectrum[0];
    return spectrum;
  }

  // A low quantile of each octave, raised by as much as chance would have lowered it.
  Spectrum quietest() {
    constexpr double quantile = 0.05;
    constexpr double chance = 2.8;  // That quantile of a log power, times the root of its number of strides.
    constexpr double slack = 1.12;  // for a drift whose time is not quite ours
    const auto at = powers_.begin() + static_cast<std::ptrdiff_t>(static_cast<double>(powers_.size()) * quantile);
    Spectrum quiet{1};
    for (std::size_t octave = 1; octave < octaves_; ++octave) {
      std::nth_element(powers_.begin(), at, powers_.end(),
                       [&](const auto& a, const auto& b) { return a[octave] < b[octave]; });
      quiet[octave] = (*at)[octave] * slack *
                      std::exp(chance * std::sqrt(static_cast<double>(stride(octave)) / static_cast<double>(frames_)));
    }
    return quiet;
  }

  std::size_t frames_;
  double frame_time_;
  std::size_t octaves_ = 0;
  Vector<Spectrum> powers_;
  Vector<Four> low_;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
