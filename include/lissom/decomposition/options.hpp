/// \file
/// What the offline forms of the decomposition take, and what all forms report.
#pragma once

#include <array>
#include <lissom/core/result.hpp>
#include <lissom/core/scalar.hpp>
#include <optional>
#include <span>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// Where the latent frames lie.
enum class Spacing {
  uniform,  ///< At even steps of time.
  dynamic,  ///< Closer together where the motion is sharp.
};

/// How a frame follows from the latents around it.
enum class Interpolation {
  linear,  ///< From two. The prior is on their second differences.
  cubic,   ///< From four, as a B-spline. The prior is on third differences, and on second ones for the base.
};

/// How much of the controllable layer to add to the base: 1 denoises, less calms and more exaggerates.
/// The three weights multiply.
template <typename T>
struct Detail {
  T weight = T(1);                   ///< For the whole clip.
  std::span<const T> by_joint = {};  ///< One for each joint or point, or none.
  std::span<const T> by_frame = {};  ///< One for each frame, or none.
};

/// Settings of `smooth` and `decompose`. The defaults need no tuning, in any unit and at any frame rate.
template <typename T>
struct SmoothOptions {
  Detail<T> detail = {};  ///< For `smooth`. `decompose` leaves it to `compose`.
  bool loop = false;      ///< The clip is one cycle, so its end must lead into its start.

  T base_cutoff = T(0.4);              ///< Hz. Slower motion is the base. A joint that spins gets a higher one.
  T base_rate = T(8);                  ///< The base's latents a second, on average.
  T latent_rate = T(120);              ///< The same for the controllable layer. There is at most about one a frame.
  Spacing spacing = Spacing::uniform;  ///< Of both layers' latents.
  Interpolation interpolation = Interpolation::cubic;  ///< Of both layers.

  /// Hz. With a value, the controllable layer is one fixed linear fit, and the switches below do not apply.
  /// Without, each channel's smoothness comes from the marginal likelihood.
  std::optional<T> cutoff = {};
  bool robust = true;      ///< Passes over spikes, and over samples that a tracker held.
  bool varying = true;     ///< Lets smoothness vary in time, which keeps impacts sharp and pauses still.
  bool world_pass = true;  ///< Smooths world positions too, which restores the counter-rotations along a limb.
  bool colour = true;      ///< Looks for noise that is correlated in time, as from video.

  /// With `robust`: whatever lies far from the fit is a spike, as suits a depth sensor. Else that holds only where
  /// plain spikes are many, since the peak of a fast kick lies far from the fit too.
  bool expect_spikes = false;

  /// The published form: linear interpolation, second differences and one smoothness.
  static SmoothOptions plain() {
    return {.latent_rate = T(15), .interpolation = Interpolation::linear, .cutoff = T(6)};
  }
};

/// How far to trust the samples, and where to put how far to trust the result. Either may be empty.
template <typename T>
struct Certainty {
  /// By frame, then joint or point: each sample's relative precision, from 0 (not seen) to 1.
  std::span<const T> confidences = {};
  /// By frame, then a pose's rotations, translations and scales, or the points: receives the posterior's standard
  /// deviation along one axis, in radians or the clip's units. It is NaN for what was never seen.
  std::span<T> deviations = {};
};

/// What was found in the input.
struct SmoothReport {
  int cuts = 0;                  ///< Jumps that nothing was smoothed across, as after a T-pose.
  std::size_t filled = 0;        ///< Samples of a joint or point that were missing or held.
  std::size_t spikes = 0;        ///< Samples that were passed over as outliers.
  double rotation_noise = 0;     ///< Radians along one axis: the root mean square over the joints that turn.
  double translation_noise = 0;  ///< The same for translations or points, in the clip's units.
  bool coloured = false;         ///< Whether any of the noise was correlated in time. The live form does not look.
};

namespace detail {

/// The noise of many tracks, for the report.
class NoiseSums {
 public:
  void add(bool rotation, double variance, double weight) {
    variances_[rotation ? 0 : 1] += variance * weight;
    weights_[rotation ? 0 : 1] += weight;
  }

  SmoothReport added_to(SmoothReport report) const {
    report.rotation_noise = std::sqrt(variances_[0] / maximum(weights_[0], 1.0));
    report.translation_noise = std::sqrt(variances_[1] / maximum(weights_[1], 1.0));
    return report;
  }

 private:
  std::array<double, 2> variances_{}, weights_{};  // of rotations, and of translations
};

template <typename T>
bool is_positive(T value) {
  return is_finite(value) && value > T(0);
}

template <typename T>
T weight_at(const Detail<T>& detail, int frame, int joint) {
  return detail.weight * (detail.by_frame.empty() ? T(1) : detail.by_frame[frame]) *
         (detail.by_joint.empty() ? T(1) : detail.by_joint[joint]);
}

inline Result<void> validate_count(const char* name, std::size_t has, std::size_t needs) {
  if (has == 0 || has == needs) return {};
  return fail(name, " has ", has, " values, but needs ", needs, " or none");
}

template <typename T>
Result<void> validate_detail(const Detail<T>& detail, std::size_t joints, std::size_t frames) {
  for (const std::span<const T> weights : {std::span<const T>(&detail.weight, 1), detail.by_joint, detail.by_frame}) {
    for (const T weight : weights) {
      if (!is_finite(weight)) return fail("detail: every weight must be finite");
    }
  }
  if (auto valid = validate_count("detail.by_joint", detail.by_joint.size(), joints); !valid) return valid;
  return validate_count("detail.by_frame", detail.by_frame.size(), frames);
}

template <typename T>
Result<void> validate_options(const SmoothOptions<T>& options, std::size_t joints, std::size_t frames) {
  if (!is_positive(options.base_cutoff)) return fail("base_cutoff must be above 0");
  if (!is_positive(options.base_rate)) return fail("base_rate must be above 0");
  if (!is_positive(options.latent_rate)) return fail("latent_rate must be above 0");
  if (!is_positive(options.cutoff.value_or(T(1)))) return fail("cutoff must be above 0");
  return validate_detail(options.detail, joints, frames);
}

}  // namespace detail
}  // namespace lissom::inline v0
LISSOM_END_HEADER
