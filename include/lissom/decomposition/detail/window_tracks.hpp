/// \file
/// The tracks that move within a window, each as rows over time. A wide skeleton's rows take more memory than all else,
/// so the world pass takes them over, and the next window after it.
#pragma once

#include <lissom/decomposition/detail/moving_part.hpp>
#include <lissom/decomposition/detail/track_smoother.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// Rows of one length, in a block that only ever grows.
template <typename Value>
class SampleRows {
 public:
  explicit SampleRows(Memory memory) : values_(memory) {}

  /// Leaves the values unspecified.
  void reshape(std::size_t rows, std::size_t frames) {
    constexpr std::size_t slack = 4;  // A shot's windows differ by a frame.
    frames_ = frames;
    stride_ = frames / slack * slack + slack + 2;  // No power of two, or a frame's samples would share a cache set.
    if (rows * stride_ <= values_.size()) return;
    values_ = Vector<Value>(values_.get_allocator());
    values_.resize(rows * (stride_ + slack));
  }

  std::span<Value> operator[](std::size_t row) { return std::span(values_).subspan(row * stride_, frames_); }

 private:
  Vector<Value> values_;
  std::size_t frames_ = 0;
  std::size_t stride_ = 0;
};

/// What a window works in.
struct WindowRows {
  explicit WindowRows(Memory memory) : first(memory), second(memory), weights(memory) {}

  SampleRows<Four> first;   // a track's values, and later a point's
  SampleRows<Four> second;  // a track's mean, and later a point's weights
  SampleRows<double> weights;
};

/// A Track whose axes share their weights.
struct MovingTrack {
  std::span<Four> values;
  std::span<Four> mean;
  std::span<double> weights;
  Four noise = 1;
  Four share = 1;
  std::optional<double> least_spike = {};  // as in TrackSettings
};

/// By track, and empty for one that never moves.
using MovingTracks = Vector<std::optional<MovingTrack>>;

/// Calls `work(index, track)` for each that moves, as a Track.
template <typename Work>
void for_each_track(MovingTracks& tracks, Memory memory, Work work) {
  Vector<Four> weights(memory);
  for (int index = 0; index < std::ssize(tracks); ++index) {
    if (!tracks[index]) continue;
    MovingTrack& moving = *tracks[index];
    weights.assign(moving.weights.begin(), moving.weights.end());
    Track track{moving.values, weights, moving.mean, moving.noise};
    work(index, track);
    moving.noise = track.noise, moving.share = track.share;
    for (std::size_t frame = 0; frame < weights.size(); ++frame) moving.weights[frame] = weights[frame][0];
  }
}

/// Finds the tracks that move, and leaves them without rows.
inline MovingTracks moving_tracks(const BasicClipView<const double>& poses, Memory memory) {
  const Vector<char> moving = find_moving(poses, memory);
  MovingTracks tracks(moving.size(), memory);
  for (std::size_t track = 0; track < tracks.size(); ++track) {
    if (moving[track] != 0) tracks[track].emplace();
  }
  return tracks;
}

/// Gives each track its rows, and leaves room for `points`. `weights` are those of the body that `part` was taken from.
inline void give_rows(MovingTracks& tracks, WindowRows& rows, std::size_t frames, std::size_t points,
                      const SampleWeights& weights, const MovingPart& part) {
  std::size_t moving = 0;
  for (const std::optional<MovingTrack>& track : tracks) moving += track ? 1 : 0;
  rows.first.reshape(maximum(moving, points), frames);
  rows.second.reshape(maximum(moving, points), frames);
  rows.weights.reshape(moving, frames);
  for (int track = 0, row = 0; track < std::ssize(tracks); ++track) {
    if (!tracks[track]) continue;
    const MovingTrack& made = tracks[track].emplace(MovingTrack{rows.first[row], rows.second[row], rows.weights[row]});
    for (int frame = 0; frame < std::ssize(made.weights); ++frame)
      made.weights[frame] = weights(frame, part.tracks[track]);
    ++row;
  }
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
