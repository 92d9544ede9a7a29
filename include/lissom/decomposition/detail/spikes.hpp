/// \file
/// Robust weights: a sample that lies far from the estimate counts for next to nothing.
#pragma once

#include <lissom/decomposition/detail/sharpness.hpp>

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

/// For each frame, the squared distance from the estimate, in units of the noise, beyond which a sample is a spike.
/// Clean capture has so little noise that a stamp would pass for one, so the limit also rises with the speed.
inline void spike_limits(std::span<const Four> medians, const Four& noise, double least, std::span<Four> limits) {
  constexpr double steps_away = 1.2;  // In frames' worth of motion. A median cuts a sharp turn short by that.
  const auto count = std::ssize(medians);
  constexpr auto half = median_width / 2;
  for (std::ptrdiff_t frame = 0; frame < count; ++frame) {
    const auto at = maximum(minimum(frame, count - 1 - half), half + 1);
    const Four step = medians[at] - medians[at - 1];
    limits[frame] = dot(step, step);
  }
  blur(limits, half);
  const Four floor = least_limit(noise, least);
  for (std::ptrdiff_t frame = 0; frame < count; ++frame) {
    const auto late = maximum<std::ptrdiff_t>(half - minimum(frame, count - 1 - frame), 0);  // The median, at an end.
    limits[frame] = maximum(floor, limits[frame] * squared(steps_away + static_cast<double>(late)));
  }
}

/// 1 up to the limit, and falling steeply beyond.
LISSOM_INLINE Four spike_weight(const Four& residual, const Four& weight, const Four& limit) {
  const Four distance = dot(residual * weight, residual);
  return squared(squared(limit / maximum(distance, limit)));
}

}  // namespace lissom::inline v0::detail
