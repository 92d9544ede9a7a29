/// \file
/// The times at which a glTF animation, whose channels each have keys of their own, becomes frames.
#pragma once

#include <lissom/io/gltf_tracks.hpp>
#include <lissom/io/resample.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io::detail {

/// Seconds. Frames no farther apart than film's show what happens between keys.
inline constexpr double longest_step = 1.001 / 24;

/// What bounds the number of frames.
struct FrameRoom {
  std::size_t joints;
  std::size_t numbers;  ///< In the file.

  Result<void> validate(std::uint64_t frames) const { return validate_size(joints, frames, numbers); }
};

/// `keys`, with each gap cut into `parts(gap)` equal ones.
template <typename Parts>
Result<std::vector<double>> subdivided(const std::vector<double>& keys, const FrameRoom& room, Parts parts) {
  double total = 1;
  for (std::size_t i = 1; i < keys.size(); ++i) total += maximum(parts(keys[i] - keys[i - 1]), 1.0);
  const auto fits = room.validate(static_cast<std::uint64_t>(minimum(total, max_magnitude)));
  if (!fits) return fits.error();
  std::vector<double> times = {keys.front()};
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const double gap = keys[i] - keys[i - 1];
    const auto count = static_cast<int>(parts(gap));
    for (int part = 1; part < count; ++part) times.push_back(keys[i - 1] + gap * part / count);
    times.push_back(keys[i]);
  }
  return times;
}

/// Frames that hold every key: on the even steps of a usual rate if the keys lie on them.
inline Result<std::vector<double>> frames_around(const std::vector<double>& keys, const FrameRoom& room) {
  constexpr double slack = 0.02;  // Of a frame.
  const bool is_dense = is_even(keys) && mean_frame_time(keys) <= longest_step;
  for (const double rate : {30, 24, 25, 60, 50, 120}) {
    const auto is_on_step = [&](double key) { return abs(std::remainder((key - keys[0]) * rate, 1.0)) < slack; };
    if (is_dense || !std::all_of(keys.begin(), keys.end(), is_on_step)) continue;
    return subdivided(keys, room, [&](double gap) { return std::rint(gap * rate); });
  }
  return subdivided(keys, room, [](double gap) { return std::ceil(gap / longest_step); });
}

/// The mean seconds between the keys of the track that has the most. It has no bound if that is one.
inline double usual_key_step(const std::vector<Track>& tracks) {
  const auto has_fewer = [](const Track& a, const Track& b) { return a.times.size() < b.times.size(); };
  const std::span<const float> times = std::max_element(tracks.begin(), tracks.end(), has_fewer)->times;
  return times.size() < 2 ? max_magnitude : mean_frame_time(times);
}

/// A baked animation, whose moving tracks are linear and share their keys, has a frame at each key and no other.
inline Result<std::vector<double>> frame_times(const std::vector<Track>& tracks, const FrameRoom& room) {
  if (tracks.empty()) return std::vector<double>();
  std::vector<double> keys;
  std::set<const float*> merged;
  std::size_t fewest = max_frames;
  // Exporters compute each channel's times anew, so that they differ in the last bit. Late in a long clip, whole
  // frames lie as close.
  const auto is_same = [most = usual_key_step(tracks) / 4](double later, double earlier) {
    return later - earlier <= minimum(2e-7 * maximum(abs(later), 1.0), most);
  };
  for (const Track& track : tracks) {
    if (track.leaves(track.key(0)))
      fewest = track.interpolation == Interpolation::linear ? minimum(fewest, track.times.size()) : 0;
    if (!merged.insert(track.times.data()).second) continue;
    const auto middle = keys.insert(keys.end(), track.times.begin(), track.times.end());
    std::inplace_merge(keys.begin(), middle, keys.end());
    // The later of two stays, as it reaches a step's key.
    keys.erase(keys.begin(), std::unique(keys.rbegin(), keys.rend(), is_same).base());
    if (const auto fits = room.validate(keys.size()); !fits) return fits.error();
  }
  if (fewest >= keys.size()) return subdivided(keys, room, [](double) { return 1.0; });
  return frames_around(keys, room);
}

}  // namespace lissom::inline v0::io::detail
LISSOM_END_HEADER
