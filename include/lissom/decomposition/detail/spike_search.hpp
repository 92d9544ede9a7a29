/// \file
/// Spikes that their shape gives away. One jumps off the path, stays there for up to three frames, and jumps back. A
/// kick or a punch may be as brief and go as far, but it builds up or dies down, or ends somewhere else.
#pragma once

#include <lissom/core/resample.hpp>
#include <lissom/decomposition/detail/tracks.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

class SpikeSearch {
 public:
  /// Numbers of samples.
  struct Found {
    std::size_t removed = 0;
    std::size_t likely = 0;  // Those too. At a low rate, only the plainest are removed.
  };

  /// A jump must exceed both the `noise` of a sample of weight 1 and `least`.
  SpikeSearch(std::span<const double> times, std::span<Four> values, std::span<Four> weights, const Four& noise,
              double least)
      : times_(times),
        values_(values),
        weights_(weights),
        per_noise_(Four(1) / noise),
        least_(least),
        frame_time_(mean_frame_time(times)),
        strictness_(maximum(frame_time_ / coarse_frame_time, 1.0)) {}

  /// Puts each spike's samples back on the path, with weight 0.
  Found run() && {
    // A spike is judged from the frames before it, so those at the start are judged backwards.
    backwards_ = true;
    scan(maximum(size() - lead - longest_spike, lead));
    backwards_ = false;
    scan(lead);
    return found_;
  }

 private:
  static constexpr int lead = 3;  // Frames before a spike, which show the path.

  int size() const { return static_cast<int>(values_.size()); }
  std::size_t index(int frame) const { return backwards_ ? size() - 1 - frame : frame; }
  double seconds(int from, int to) const { return abs(times_[index(to)] - times_[index(from)]) + negligible; }
  Four step_to(int frame) const { return values_[index(frame)] - values_[index(frame - 1)]; }
  static double length(const Four& v) { return std::sqrt(dot(v, v)); }

  // In the step to `frame`. If that is so brief that it is mostly noise, in the step to its `neighbour` too.
  Four velocity(int frame, int neighbour) const {
    const int other = seconds(frame - 1, frame) > frame_time_ / 2 ? frame : neighbour;
    const int from = minimum(frame, other) - 1, to = maximum(frame, other);
    return (values_[index(to)] - values_[index(from)]) * (1 / seconds(from, to));
  }

  LISSOM_FLATTEN void scan(int from) {
    constexpr double deviations = 6;
    return_frame_ = none;
    for (int first = from; first < size(); ++first) {
      const Four surprise = step_to(first) - velocity(first - 1, first - 2) * seconds(first - 1, first);
      if (dot(surprise, surprise) <= squared(least_)) continue;
      if (dot(squared(surprise * per_noise_), weights_[index(first)]) > squared(deviations)) judge(first);
    }
  }

  LISSOM_OUTLINE void judge(int first) {
    int count = 0;
    double least_doubt = 1;
    for (int frames = 1; frames <= minimum(longest_spike, size() - first); ++frames) {
      if (const double doubt = doubt_of(first, frames); doubt < least_doubt) least_doubt = doubt, count = frames;
    }
    if (first + count < size() || strictness_ == 1) found_.likely += count;
    if (count == 0) return;
    const int end = first + count;
    return_frame_ = end;
    if (least_doubt * strictness_ > 1) return;
    const Four from = values_[index(first - 1)];
    const Four slope = end < size() ? (values_[index(end)] - from) * (1 / seconds(first - 1, end)) : Four(0);
    for (int frame = first; frame < end; ++frame)
      values_[index(frame)] = from + slope * seconds(first - 1, frame), weights_[index(frame)] = 0;
    found_.removed += count;
  }

  // Under 1 if `count` frames from `first` on have the shape of a spike.
  double doubt_of(int first, int count) const {
    // Shares of the jump: the path's own bends, the moves within the spike, by how much it misses the path on its
    // return, and how far the step after that carries on. Without a return to go by, the first two must be less.
    constexpr double most_bend = 0.35, most_wander = 0.6, most_miss = 0.5, most_tail = 0.35, most_unreturned = 0.15;
    const int end = first + count;
    const Four before = velocity(first - 1, first - 2);
    Four after = before;
    if (end + 2 < size()) {  // The median of three, since another spike may follow.
      const Four next = velocity(end + 1, end + 2), later = velocity(end + 2, end + 1);
      after = clamped(before, minimum(next, later), maximum(next, later));
    }
    const Four gain = (after - before) * (1.0 / (count + 2));
    const double bend =
        maximum(length(before - velocity(first - 2, first - 1)), length(gain)) * seconds(first - lead, first) / lead;
    const auto jump_to = [&](int frame) {
      return step_to(frame) - (before + gain * (frame - first + 1)) * seconds(frame - 1, frame);
    };
    const Four in = jump_to(first);
    Four off = in;
    double wander = 0;
    for (int frame = first + 1; frame < end; ++frame)
      off += jump_to(frame), wander = maximum(wander, length(jump_to(frame)));
    if (end == size()) {
      // At a low rate, two frames may be a move, and an animator's short action may end on a snap. So may a hold.
      constexpr double longest_action = 2;  // Seconds.
      const bool may_be_motion = strictness_ > 1 && (count > 1 || seconds(0, size() - 1) < longest_action);
      if (may_be_motion || first == return_frame_ || dot(before, before) == 0) return 1;
      return maximum(bend, wander) / (length(in) * most_unreturned * strictness_ + negligible);
    }
    const Four out = jump_to(end);
    const double height = minimum(length(in), length(out));
    if (height <= least_ || dot(in, out) > 0) return 1;
    const double tail =
        end + 1 < size() ? dot(step_to(end + 1) - before * seconds(end, end + 1), out) / dot(out, out) : 0;
    return maximum(maximum(maximum(bend / most_bend, wander / most_wander), length(off + out) / most_miss) / height,
                   tail / most_tail);
  }

  std::span<const double> times_;
  std::span<Four> values_;
  std::span<Four> weights_;
  Four per_noise_;
  double least_;
  double frame_time_;
  double strictness_;  // How much plainer a spike between two stretches must be, at a low rate.
  bool backwards_ = false;
  int return_frame_ = none;  // The one after the last likely spike. Its jump is the way back.
  Found found_;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
