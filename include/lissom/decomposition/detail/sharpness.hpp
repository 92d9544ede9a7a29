/// \file
/// Where the motion is sharp, for the dynamic spacing of latents.
#pragma once

#include <lissom/decomposition/detail/basis.hpp>
#include <lissom/decomposition/detail/tracks.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// Blurs in place, with a standard deviation of `width` samples: a one-pole filter, run forth and back twice.
template <typename Value>
LISSOM_FLATTEN void blur(std::span<Value> values, double width) {
  const double variance = squared(width) / 4;
  const double keep = 2 * variance / (2 * variance + 1 + std::sqrt(4 * variance + 1));
  for (int round = 0; round < 2; ++round) {
    // The gain comes last, so that each step waits on one fused operation of the step before.
    Value sum = Value(0);
    for (Value& value : values) value = sum = sum * keep + value;
    sum = Value(0);
    for (std::size_t i = values.size(); i-- > 0;) sum = sum * keep + values[i], values[i] = sum * squared(1 - keep);
  }
}

/// For each frame, how closely latents should lie: the root of the acceleration, which evens out the error of
/// interpolating. It is empty for a uniform spacing.
template <typename S>
Vector<double> latent_density(const BasicClipView<S>& clip, const Body& body, Spacing spacing, Memory memory) {
  constexpr double reach = 0.05;       // Seconds to either side. A shorter step would measure the noise.
  constexpr double least_share = 0.2;  // Of the mean, so that a pause keeps some latents.
  Vector<double> density(memory);
  if (spacing == Spacing::uniform) return density;

  const int frames = clip.size();
  const double rate = (frames - 1) / (clip.times.back() - clip.times.front());
  const int step = static_cast<int>(clamped(std::round(reach * rate), 1.0, (frames - 1) / 2.0));
  const PoseSize size = clip.first.size();
  for (int frame = 0; frame < frames; ++frame) {
    const int at = clamped(frame, step, frames - 1 - step);
    const double share =
        (clip.time(at) - clip.time(at - step)) / (clip.time(at + step) - clip.time(at - step) + negligible);
    double bend = 0;
    for (int track = 0; track < size.rotations + size.translations; ++track) {
      const bool rotation = track < size.rotations;
      const Four here = sample_of(clip[at], track);
      const Four chord = blended(sample_of(clip[at - step], track), sample_of(clip[at + step], track), share, rotation);
      const Four off = aligned(chord, here, rotation) - here;
      bend += dot(off, off) * (rotation ? squared(2 * (body.size > 0 ? body.size : 1)) : 1);
    }
    density.push_back(bend);
  }
  blur<double>(density, step);
  double mean = 0;
  for (double& value : density) value = std::sqrt(std::sqrt(value)), mean += value / frames;
  for (double& value : density) value = mean > 0 ? maximum(value / mean, least_share) : 1;
  return density;
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
