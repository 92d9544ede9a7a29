/// \file
/// Robust weights: a sample that lies far from the estimate counts for next to nothing.
#pragma once

#include <lissom/decomposition/detail/tracks.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// The frames of a running median, which passes over a spike of up to three.
inline constexpr std::ptrdiff_t median_width = 7;

/// The median of the values about each one. Near the ends it is that of the first or last few.
LISSOM_FLATTEN inline void running_median(std::span<const Four> values, std::span<Four> medians) {
  constexpr std::array<std::array<std::size_t, 2>, 13> exchanges{
      {{0, 5}, {0, 3}, {1, 6}, {2, 4}, {0, 1}, {3, 5}, {2, 6}, {2, 3}, {3, 6}, {4, 5}, {1, 4}, {1, 3}, {3, 4}}};
  const auto last = std::ssize(values) - 1;
  for (std::ptrdiff_t frame = 0; frame <= last; ++frame) {
    const auto first = clamped<std::ptrdiff_t>(frame - median_width / 2, 0, last + 1 - median_width);
    std::array<Four, median_width> v;
    for (std::ptrdiff_t k = 0; k < median_width; ++k) v[k] = values[first + k];
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      const auto order = [](Four& a, Four& b) {
        const Four lesser = minimum(a, b);
        b = maximum(a, b), a = lesser;
      };
      (order(v[exchanges[I][0]], v[exchanges[I][1]]), ...);
    }
    (std::make_index_sequence<exchanges.size()>());
    medians[frame] = v[3];
  }
}

/// The squared distance from the estimate, in units of the noise, within which no sample is a spike.
inline Four least_limit(const Four& noise, double least) {
  constexpr double deviations = 4.5;
  return squared(maximum(deviations, least / maximum(maximum(noise[0], noise[1]), noise[2])));
}

/// For each frame, the squared distance beyond which its sample is a spike. A spike is entered and left by a jump.
/// A peak of motion, however sharp, is reached smoothly from one side at least, and has no limit.
LISSOM_FLATTEN inline void spike_limits(std::span<const double> times, std::span<const Four> values,
                                        std::span<const Four> medians, const Four& least, std::span<Four> limits) {
  constexpr double least_jump = 0.6;  // Of the distance from the median.
  constexpr double most_stretch = 3;  // A much briefer step than the next is mostly noise.
  const auto count = std::ssize(values);
  const auto reached_smoothly = [&](std::ptrdiff_t frame, std::ptrdiff_t side, double most) {
    for (std::ptrdiff_t at = frame; std::abs(at - frame) < median_width / 2; at += side) {
      if (at + 2 * side < 0 || at + 2 * side >= count) return false;
      const double stretch =
          abs(times[at] - times[at + side]) / (abs(times[at + side] - times[at + 2 * side]) + negligible);
      const Four surprise =
          values[at] - values[at + side] - (values[at + side] - values[at + 2 * side]) * minimum(stretch, most_stretch);
      if (dot(surprise, surprise) > most) return false;
    }
    return true;
  };
  for (std::ptrdiff_t frame = 0; frame < count; ++frame) {
    const Four off = values[frame] - medians[frame];
    const double most = squared(least_jump) * dot(off, off);
    limits[frame] =
        reached_smoothly(frame, -1, most) || reached_smoothly(frame, 1, most) ? Four(1 / negligible) : least;
  }
}

/// 1 up to the limit, and falling steeply beyond.
LISSOM_INLINE Four spike_weight(const Four& residual, const Four& weight, const Four& limit) {
  const Four distance = dot(residual * weight, residual);
  return squared(squared(limit / maximum(distance, limit)));
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
