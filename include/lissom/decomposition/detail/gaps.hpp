/// \file
/// Finds the samples that were missing or held, gives them weight zero, and bridges them with straight lines, so that
/// all that follows sees finite poses.
#pragma once

#include <lissom/decomposition/detail/tracks.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// Whether every sample was seen.
template <typename T>
LISSOM_FLATTEN bool is_complete(const BasicClipView<T>& clip) {
  using Lanes = Lane<T, 4>;
  for (int frame = 0; frame < clip.size(); ++frame) {
    const BasicPoseView<T> pose = clip[frame];
    Lanes squares = 0, least = 1;
    for (int i = 0; i < pose.rotations.size; i += Lanes::size) {
      const Quat<Lanes> q = four_rotations(pose.rotations, i);
      squares += q.dot(q), least = minimum(least, q.dot(q));
    }
    T sum = squares.sum();
    for (int i = pose.rotations.size; i < track_count(pose.size()); ++i)
      sum += Vec3<T>(vector_at(pose, i)).squaredNorm();
    if (!is_finite(sum) || sum >= T(squared(longest_sample)) || any_lane(least <= negligible)) return false;
  }
  return true;
}

template <typename T>
class Gaps {
 public:
  Gaps(const BasicClipView<T>& clip, Memory memory)
      : clip_(clip), tracks_(track_count(clip.first.size())), weights_(memory), unseen_(memory) {}

  SampleWeights weights() const { return {weights_}; }
  std::size_t filled() const { return filled_; }
  /// The tracks without a single sample. They stand in the rest pose, or at the origin.
  std::span<const int> unseen() const { return unseen_; }

  void fill_missing(const Body& body, std::span<const T> confidences) {
    constexpr double least = 1e-6;  // A lower confidence is none.
    if (body.bones.empty()) lose_zeros(body.size);
    if (confidences.empty() && is_complete(clip_)) return;
    Vector<int> last(tracks_, none, weights_.get_allocator());
    for (int frame = 0; frame < clip_.size(); ++frame) {
      for (int track = 0; track < tracks_; ++track) {
        const T given = confidences.empty()
                            ? T(1)
                            : confidences[static_cast<std::size_t>(frame) * body.joints + body.owners[track]];
        if (!is_finite(given) || given < T(least) || !is_seen(sample(frame, track), is_rotation(track))) continue;
        if (given < T(1)) weight(frame, track) = static_cast<float>(given);
        bridge(track, std::exchange(last[track], frame), frame);
      }
    }
    for (int track = 0; track < tracks_; ++track) {
      if (last[track] == none) rest(body, track);
      bridge(track, maximum(last[track], 0), clip_.size());
    }
  }

  /// A tracker that loses a joint repeats its last value, and then jumps. An animator's hold leaves smoothly, lasts, or
  /// opens the shot.
  void fill_held(int first, int count) {
    constexpr double longest = 0.5;  // Seconds.
    Vector<int> since(tracks_, first, weights_.get_allocator());
    for (int frame = first + 1; frame < first + count; ++frame) {
      const BasicPoseView<T> pose = clip_[frame], before = clip_[frame - 1];
      for (int track = 0; track < tracks_; ++track) {
        const Four was = sample_of(before, track);
        const Four step = aligned(sample_of(pose, track), was, is_rotation(track)) - was;
        if (dot(step, step) == 0) continue;
        const int start = std::exchange(since[track], frame);
        if (start == frame - 1 || clip_.time(frame - 1) - clip_.time(start) > longest) continue;
        if (start == first || weights()(start, track) == 0) continue;
        const Four next =
            aligned(sample(minimum(frame + 1, first + count - 1), track), was, is_rotation(track)) - was - step;
        if (!leads_into(step, next) && !is_spike(track, start, frame, step)) bridge(track, start, frame);
      }
    }
  }

 private:
  // Marks as missing each run of zeros that a point jumps into or out of. Missing samples do not end a run.
  void lose_zeros(double body_size) {
    const auto is_inside = [&](int frame) { return frame >= 0 && frame < clip_.size(); };
    const auto shows = [&](int frame, int track) { return is_inside(frame) && is_placed(sample(frame, track)); };
    const auto jumps = [&](int track, int frame, int outwards) {
      if (!is_inside(frame)) return false;
      const Four own =
          shows(frame + outwards, track) ? sample(frame, track) - sample(frame + outwards, track) : Four(0);
      const double shared = shared_stride(
          tracks_, [&](int point) { return std::pair(sample(frame, point), sample(frame - outwards, point)); });
      return !reaches_origin(sample(frame, track), maximum(dot(own, own), shared), body_size);
    };
    Vector<int> starts(tracks_, 0, weights_.get_allocator());
    for (int frame = 0; frame <= clip_.size(); ++frame) {
      for (int track = 0; track < tracks_; ++track) {
        if (frame < clip_.size() && !shows(frame, track)) continue;
        const int start = std::exchange(starts[track], frame + 1);
        if (start == frame || (!jumps(track, start - 1, -1) && !jumps(track, frame, 1))) continue;
        for (int lost = start; lost < frame; ++lost) set_sample(clip_[lost], track, missing<double>);
      }
    }
  }

  // Whether a brief hold was entered by a step that the one out of it mostly undoes. Then it is a spike, whose shape
  // must stay.
  bool is_spike(int track, int start, int end, const Four& exit) const {
    if (end - start > longest_spike) return false;
    const Four held = sample(start, track);
    const Four miss = held - aligned(sample(start - 1, track), held, is_rotation(track)) + exit;
    return dot(miss, miss) < dot(exit, exit);
  }

  static bool leads_into(const Four& step, const Four& next) {
    constexpr double cosine = 0.9;
    constexpr double most_slowing = 1.3;
    const double step_size = std::sqrt(dot(step, step)), next_size = std::sqrt(dot(next, next));
    return step_size < most_slowing * next_size && dot(step, next) > cosine * step_size * next_size;
  }

  bool is_rotation(int track) const { return track < clip_.first.rotations.size; }
  Four sample(int frame, int track) const { return sample_of(clip_[frame], track); }

  float& weight(int frame, int track) {
    if (weights_.empty()) weights_.assign(tracks_, Vector<float>(weights_.get_allocator()));
    if (weights_[track].empty()) weights_[track].assign(clip_.times.size(), 1);
    return weights_[track][frame];
  }

  // Fills the frames between two samples. One of them may lie beyond the clip, and then the other is held.
  void bridge(int track, int before, int after) {
    if (after - before < 2) return;
    const int from = before == none ? after : before;
    const int to = after == clip_.size() ? before : after;
    const Four start = sample(from, track), end = sample(to, track);
    for (int frame = before + 1; frame < after; ++frame) {
      const double share = (clip_.time(frame) - clip_.time(from)) / (clip_.time(to) - clip_.time(from) + negligible);
      set_sample(clip_[frame], track,
                 dot(end - start, end - start) == 0 ? start : blended(start, end, share, is_rotation(track)));
      filled_ += std::exchange(weight(frame, track), 0.0F) > 0 ? 1 : 0;
    }
  }

  void rest(const Body& body, int track) {
    unseen_.push_back(track);
    Four value = 0;
    if (!body.bones.empty()) {
      const Body::Bone& bone = body.bones[body.owners[track]];
      const Vec3<double>& v = track == bone.scale ? bone.rest.scale : bone.rest.translation;
      value = is_rotation(track) ? Four::load(bone.rest.rotation.coeffs().data()) : four(v.x(), v.y(), v.z());
    }
    set_sample(clip_[0], track, value);
    ++filled_;
  }

  BasicClipView<T> clip_;
  int tracks_;
  Vector<Vector<float>> weights_;
  Vector<int> unseen_;
  std::size_t filled_ = 0;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
