/// \file
/// A loop is smoothed as the middle of its own repetitions, each moved on by one cycle's travel and turn.
#pragma once

#include <lissom/decomposition/detail/cuts.hpp>
#include <lissom/decomposition/detail/denoise.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

template <typename T>
class Loop {
 public:
  /// Learns the cycle from a first, open smoothing, whose ends are less noisy than the samples.
  Loop(const Shot<T>& shot, const Body& body, const SmoothOptions<double>& options, Memory memory)
      : shot_(shot),
        size_(shot.poses.first.size()),
        body_(&body),
        memory_(memory),
        cuts_(Cuts<T>(shot.poses, body).find(memory)) {
    const BasicClipView<T>& clip = shot.poses;
    const int last = clip.size() - 1;
    Poses<T> open(size_, clip.times, memory);
    for (int frame = 0; frame <= last; ++frame) copy_pose<T>(clip[frame], open.view()[frame]);
    Findings ignored;

    denoise_shots({open.view(), shot.weights, {}}, 0, options, ignored);
    find_hips();

    const int ahead = repeats_start(open.view()) ? 0 : 1;
    frames_ = last + ahead;
    period_ = clip.time(last) - clip.time(0) + ahead * (clip.time(last) - clip.time(last - 1));
    find_step(open.view(), ahead);
    constexpr double settling = 6;  // Seconds. The base has forgotten the ends by then.
    margin_ = static_cast<int>(std::ceil(settling / period_ * frames_));
    margin_ = minimum(margin_, most_margin);
  }

  /// The frame of `unrolled` at which the clip itself starts.
  int margin() const { return margin_; }

  Poses<T> unrolled() const {
    Vector<double> times(memory_);
    for (int frame = -margin_; frame < 2 * frames_ + margin_; ++frame) {
      times.push_back(shot_.poses.time(phase(frame)) + cycle(frame) * period_);
    }
    Poses<T> poses(size_, times, memory_);
    for (int frame = -margin_; frame < 2 * frames_ + margin_; ++frame) {
      copy_pose<T>(shot_.poses[phase(frame)], poses.view()[frame + margin_]);
      move_on(poses.view()[frame + margin_], cycle(frame));
    }
    return poses;
  }

  /// Calls `visit(first, end)` for the stretches between the cycle's own cuts, in so many `frames` of repeats. The
  /// cycle starts at `margin`.
  template <typename Visit>
  void for_each_shot(int frames, int margin, const Visit& visit) const {
    for (int first = 0, end = 1; end <= frames; ++end) {
      const int at = frames_ > 0 ? phase(end - margin) : end;
      if (end == frames || std::binary_search(cuts_.begin() + 1, cuts_.end() - 1, at))
        visit(std::exchange(first, end), end);
    }
  }

  void denoise_cycle(const SmoothOptions<double>& options, Findings& findings) const {
    Poses<T> poses = unrolled();
    const BasicClipView<T> view = poses.view();
    const auto tracks = static_cast<std::size_t>(track_count(size_));
    Vector<Vector<float>> weights(shot_.weights.tracks.size(), Vector<float>(memory_), memory_);
    for (int track = 0; track < std::ssize(weights); ++track) {
      if (shot_.weights.are_all_one(track)) continue;
      weights[track].resize(view.times.size());
      for (int frame = 0; frame < view.size(); ++frame)
        weights[track][frame] = shot_.weights(phase(frame - margin_), track);
    }
    Vector<T> deviations(shot_.deviations.empty() ? 0 : view.size() * tracks, memory_);
    denoise_shots({view, {weights}, deviations}, margin_, options, findings);
    findings.report.spikes = findings.report.spikes * frames_ / view.size();
    for (std::size_t i = 0; i < shot_.deviations.size(); ++i) shot_.deviations[i] = deviations[margin_ * tracks + i];

    // The two cycles all but agree. Fading from the second to the first makes the end meet the start exactly.
    for (int frame = 0; frame < shot_.poses.size(); ++frame) {
      const BasicPoseView<T> result = shot_.poses[frame];
      copy_pose<T>(view[minimum(margin_ + frames_ + frame, view.size() - 1)], result);
      move_on(result, -1);
      for (int track = 0; track < track_count(size_); ++track) {
        const Four first = sample_of(view[margin_ + frame], track);
        set_sample(result, track,
                   blended(first, sample_of(result, track), 1 - frame / static_cast<double>(frames_),
                           track < size_.rotations));
      }
    }
  }

 private:
  static constexpr int most_margin = 6000;

  void denoise_shots(const Shot<T>& cycles, int margin, const SmoothOptions<double>& options,
                     Findings& findings) const {
    for_each_shot(cycles.poses.size(), margin, [&](int first, int end) {
      const Shot<T> shot = cycles.part(first, end);
      if (can_fit(shot.poses.times)) denoise(shot, *body_, options, findings, memory_);
    });
  }

  int phase(int frame) const { return (frame % frames_ + frames_) % frames_; }
  int cycle(int frame) const { return (frame - phase(frame)) / frames_; }

  // The last sample, carried on for `ahead` frames.
  Four end_of(const BasicClipView<T>& clip, int track, int ahead) const {
    return blended(sample_of(clip[clip.size() - 2], track), sample_of(clip[clip.size() - 1], track), 1.0 + ahead,
                   track < size_.rotations);
  }

  // Some loops end on a copy of their first frame, and some one step before it. The fastest joints tell which.
  bool repeats_start(const BasicClipView<T>& open) const {
    const bool rotation = size_.rotations > 0;
    const int count = rotation ? size_.rotations : size_.translations, last = open.size() - 1;
    const auto change = [&](const BasicClipView<T>& clip, int track, int from, int to) {
      const Four start = sample_of(clip[from], track);
      return aligned(sample_of(clip[to], track), start, rotation) - start;
    };
    // Its noise must not be that of the ends themselves.
    const auto step_of = [&](int track) {
      return (change(open, track, 1, 2) + change(open, track, last - 2, last - 1)) * 0.5;
    };
    Four travel = 0, mean_step = 0;
    for (int point = 0; point < count && !rotation; ++point) {
      travel += change(shot_.poses, point, last, 0) / count, mean_step += step_of(point) / count;
    }
    double beyond_half = 0;
    for (int track = 0; track < count; ++track) {
      const Four step = step_of(track) - mean_step;
      if (track != hips_)
        beyond_half += dot(step, step) * dot(change(shot_.poses, track, last, 0) - travel - step * 0.5, step);
    }
    return beyond_half <= 0;
  }

  // The first joint that travels, or else the root: some files keep a still joint above the hips.
  void find_hips() {
    for (int joint = size_.rotations - 1; joint >= 0; --joint) {
      const int track = body_->bones[joint].translation;
      if (track == none) continue;
      const Four step = sample_of(shot_.poses[shot_.poses.size() / 2], track) - sample_of(shot_.poses[0], track);
      if (dot(step, step) > 0 || (joint == 0 && hips_ == none)) hips_ = joint;
    }
  }

  // The change of a track over the cycle. Along an axis where noise could explain it, there is none.
  Vec3<double> significant(Vec3<double> change, const BasicClipView<T>& open, int track) const {
    constexpr double deviations = 2;
    double variance = 0;
    for (int frame = 0; frame < open.size(); ++frame) {
      const Four smooth = sample_of(open[frame], track);
      const Four off = aligned(sample_of(shot_.poses[frame], track), smooth, track < size_.rotations) - smooth;
      variance += dot(off, off) * (track < size_.rotations ? 4 : 1) / open.size();
    }
    for (int axis = 0; axis < 3; ++axis) {
      if (squared(change[axis]) < squared(deviations) * variance) change[axis] = 0;
    }
    return change;
  }

  void find_step(const BasicClipView<T>& open, int ahead) {
    const auto vector = [](const Four& v) { return Vec3<double>(v[0], v[1], v[2]); };
    if (hips_ == none) {  // Points travel as their mean does.
      for (int point = 0; point < size_.translations; ++point) {
        travel_ += vector(end_of(open, point, ahead) - sample_of(open[0], point)) / size_.translations;
      }
      if (size_.translations > 0) travel_ = significant(travel_, open, 0);
      return;
    }
    const Four end = end_of(open, hips_, ahead);
    const Quat<double> start = open[0].rotations[hips_].template cast<double>();
    turn_ = significant(log_map<double>(quaternion(end[3], vector(end)) * start.conjugate()), open, hips_);
    const int track = body_->bones[hips_].translation;
    pivot_ = vector(sample_of(open[0], track));
    travel_ = significant(vector(end_of(open, track, ahead)) - pivot_, open, track);
  }

  void move_on(const BasicPoseView<T>& pose, int cycles) const {
    if (hips_ == none) {
      for (int point = 0; point < size_.translations; ++point) {
        pose.translations.set(point, pose.translations[point] + (travel_ * cycles).template cast<T>());
      }
      return;
    }
    const int slot = body_->bones[hips_].translation - size_.rotations;
    const Quat<double> turn = exp_map<double>(cycles < 0 ? -turn_ : turn_);
    Vec3<double> place = pose.translations[slot].template cast<double>() - pivot_;
    for (int i = 0; i < std::abs(cycles); ++i) {
      place = cycles < 0 ? Vec3<double>(turn * Vec3<double>(place - travel_)) : Vec3<double>(turn * place + travel_);
    }
    pose.translations.set(slot, (place + pivot_).template cast<T>());
    pose.rotations.set(hips_, exp_map<double>(turn_ * cycles).template cast<T>() * pose.rotations[hips_]);
  }

  Shot<T> shot_;
  PoseSize size_;
  const Body* body_;
  Memory memory_;
  Vector<int> cuts_;  // as Cuts finds them
  int hips_ = none;
  int frames_ = 0;  // in one cycle
  int margin_ = 0;
  double period_ = 0;
  Vec3<double> turn_ = Vec3<double>::Zero();
  Vec3<double> pivot_ = Vec3<double>::Zero();
  Vec3<double> travel_ = Vec3<double>::Zero();
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
