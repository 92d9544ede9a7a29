/// \file
/// A first look at a window's tracks: their noise, the spikes that are sure, and whether to expect more.
///
/// Robust weights find nearly every spike, but take the peak of a fast kick for one too. So they are kept for tracks in
/// which spikes have been seen.
#pragma once

#include <lissom/decomposition/detail/spike_search.hpp>
#include <lissom/decomposition/detail/window_tracks.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// Sets each track's `noise`. With `robust`, it also sets `least_spike` where spikes are many or `expected`, removes
/// the sure ones, and returns their number.
inline std::size_t survey_tracks(const BasicClipView<const double>& poses, const Body& body, MovingTracks& tracks,
                                 bool robust, bool expected, Memory memory) {
  constexpr double least_turn = 0.06;   // Radians. Anything smaller may be an impact, however quiet the capture.
  constexpr double least_shift = 0.05;  // The same in body sizes, which is 25 mm for a person, and for scales.
  // Spikes are many from this number of sure samples in a track, or from these shares of likely ones in the window.
  constexpr std::size_t many = 6;
  constexpr double share_of_tracks = 0.4, share_of_samples = 0.006;
  const PoseSize size = poses.first.size();
  const auto least_spike = [&](int track) {
    if (track < size.rotations) return least_turn;
    return least_shift * (track < size.rotations + size.translations ? body.size : 1);
  };
  std::size_t spikes = 0;
  double moving = 0, suspect_tracks = 0, suspect_samples = 0;
  for_each_track(tracks, memory, [&](int index, Track& track) {
    measure_noise(poses.times, track, memory);
    tracks[index]->least_spike.reset();
    if (!robust) return;
    const auto [removed, likely] =
        SpikeSearch(poses.times, track.values, track.weights, track.noise, least_spike(index)).run();
    if (removed >= many) tracks[index]->least_spike = least_spike(index);
    spikes += removed, moving += 1;
    suspect_tracks += likely > 0 ? 1 : 0, suspect_samples += static_cast<double>(likely);
  });
  const bool all = (robust && expected) || suspect_tracks > share_of_tracks * moving ||
                   suspect_samples > share_of_samples * moving * poses.size();
  for (int index = 0; all && index < std::ssize(tracks); ++index) {
    if (tracks[index]) tracks[index]->least_spike = least_spike(index);
  }
  return spikes;
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
