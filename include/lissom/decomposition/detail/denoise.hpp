/// \file
/// Denoises a shot in place, in overlapping windows. So memory does not grow with the clip, and the noise may change
/// along it.
#pragma once

#include <lissom/decomposition/detail/window.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// A stretch of a clip, with what belongs to its samples.
template <typename T>
struct Shot {
  BasicClipView<T> poses;
  SampleWeights weights;
  std::span<T> deviations;  // by frame and then track, or empty

  /// Its frames from `first` to before `end`.
  Shot part(int first, int end) const {
    const auto tracks = static_cast<std::size_t>(deviations.empty() ? 0 : track_count(poses.first.size()));
    return {poses.frames(first, end - first), weights.from(first),
            deviations.subspan(first * tracks, (end - first) * tracks)};
  }
};

template <typename T>
SmoothOptions<double> in_double(const SmoothOptions<T>& o) {
  return {{},       o.loop,   o.base_cutoff, o.base_rate,  o.latent_rate, o.spacing,      o.interpolation,
          o.cutoff, o.robust, o.varying,     o.world_pass, o.colour,      o.expect_spikes};
}

template <typename T>
void denoise(const Shot<T>& shot, const Body& body, const SmoothOptions<double>& options, Findings& findings,
             Memory memory) {
  constexpr double window_time = 15;  // Seconds: long enough to learn the noise from.
  constexpr double fewest = 1200;     // Frames, for the same reason.
  constexpr int overlaps_a_window = 12;
  const BasicClipView<T>& clip = shot.poses;
  const MovingPart part(clip, body, memory);
  const PoseSize size = part.size;
  const std::size_t tracks = part.tracks.size();
  if (tracks == 0) return;
  const double rate = (clip.size() - 1) / (clip.times.back() - clip.time(0));
  const auto length = static_cast<int>(minimum<double>(maximum(window_time * rate, fewest), clip.size()));
  const int windows = (clip.size() + length / 2) / length;
  const int overlap = length / overlaps_a_window;
  const auto start_of = [&](int window) { return static_cast<int>(std::int64_t{clip.size()} * window / windows); };

  const int longest = minimum(clip.size() / windows + 1 + overlap, clip.size());
  Poses<double> poses(size, clip.times.first(longest), memory);
  Poses<double> earlier(size, clip.times.first(windows > 1 ? overlap : 0), memory);
  WindowRows rows(memory);
  Vector<double> deviations(memory);
  for (int window = 0; window < windows; ++window) {
    const int first = start_of(window), own = start_of(window + 1) - first;
    const int count = minimum(own + overlap, clip.size() - first);
    BasicClipView<double> view = poses.view();
    view.times = clip.times.subspan(first, count);
    for (int frame = 0; frame < count; ++frame) {
      const BasicPoseView<T> given = clip[first + frame];
      for (int track = 0; track < track_count(size); ++track)
        set_sample(view[frame], track, sample_of(given, part.tracks[track]));
    }
    deviations.assign(shot.deviations.empty() ? 0 : count * tracks, 0);
    if (can_fit(view.times))
      Window(view, shot.weights.from(first), part, options, rows, memory).denoise(deviations, findings);
    for (std::size_t i = 0; i < minimum(deviations.size(), own * tracks); ++i)
      shot.deviations[(first + i / tracks) * body.owners.size() + part.tracks[i % tracks]] =
          static_cast<T>(deviations[i]);

    // The next window still needs the input of the overlap, so that is written only once both have seen it.
    for (int frame = 0; frame < own; ++frame) {
      const BasicPoseView<T> result = clip[first + frame], before = clip[maximum(first + frame - 1, 0)];
      for (int track = 0; track < track_count(size); ++track) {
        const bool rotation = track < size.rotations;
        Four value = sample_of(view[frame], track);
        if (window > 0 && frame < overlap) {
          const Four other = sample_of(earlier.view()[frame], track);
          if (dot(other - value, other - value) > 0)
            value = blended(other, value, smoothstep((frame + 0.5) / overlap), rotation);
        }
        set_sample(result, part.tracks[track], aligned(value, sample_of(before, part.tracks[track]), rotation));
      }
    }
    for (int frame = own; frame < count; ++frame) copy_pose<double>(view[frame], earlier.view()[frame - own]);
  }
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
