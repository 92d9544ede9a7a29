/// \file
/// All tracks of a live pose, with the recent past that a lag reads from.
#pragma once

#include <lissom/decomposition/detail/cuts.hpp>
#include <lissom/decomposition/detail/live_base.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

class LiveStream {
 public:
  struct Settings {
    double lag;
    double detail;
    double base_cutoff;
    double max_cutoff;
    bool expect_spikes;
  };

  LiveStream(Body body, PoseSize size, const Settings& settings, Memory memory)
      : body_(std::move(body)),
        size_(size),
        settings_(settings),
        depth_(settings.lag > 0 ? static_cast<std::size_t>(settings.lag / finest_step) + 3 : 0),
        tracks_(track_count(size), memory),
        bases_(tracks_.size(), memory),
        times_(depth_, memory),
        moments_(depth_ * tracks_.size(), memory),
        pasts_(moments_.size(), memory) {
    reset();
  }

  double lag() const { return settings_.lag; }

  void reset() {
    for (int track = 0; track < track_count(size_); ++track) {
      tracks_[track] = {}, bases_[track] = {};
      tracks_[track].rotation = track < size_.rotations;
    }
    if (body_.bones.empty()) body_.size = 0;
    since_cut_ = quick_cuts_ = 0;
    started_ = false, stored_ = 0, now_ = 0, given_ = 0, usual_step_ = 0, spikes_seen_ = 0, tally_ = {};
  }

  /// The cuts, gaps and spikes since the start.
  const SmoothReport& tally() const { return tally_; }

  /// Adds the noise of late in each track that moves.
  void measure_noise(NoiseSums& noise) const {
    for (int index = 0; index < size_.rotations + size_.translations; ++index) {
      const LiveTrack& track = tracks_[index];
      if (track.age >= LiveTrack::settled) noise.add(track.rotation, track.bank.noise_variance(), 1);
    }
  }

  template <typename T>
  void take(const BasicPoseView<const T>& pose, double dt, std::span<const T> confidences) {
    LISSOM_ASSERT(pose.size() == size_ && (confidences.empty() || std::ssize(confidences) == body_.joints));
    constexpr double least_turn = 0.17;   // Radians. A smaller surprise may be an impact, however quiet the capture.
    constexpr double least_shift = 0.15;  // The same in body sizes, and for scales.
    constexpr double least_confidence = 1e-6;
    constexpr int most_quick_cuts = 3;  // More, with no time to settle between them, are heavy noise.
    if (!is_positive(dt) && started_) return;
    advance_clock(is_positive(dt) ? dt : finest_step);
    if (body_.bones.empty() && body_.size == 0)
      body_.size = spread_of(size_.translations, [&](int point) { return pose.translations[point]; });

    const double stride =
        body_.bones.empty()
            ? shared_stride(size_.translations,
                            [&](int point) { return std::pair(tracks_[point].steps.sample(), sample_of(pose, point)); })
            : 0;
    int votes = 0;
    bool spiked = false;
    for (int index = 0; index < track_count(size_); ++index) {
      LiveTrack& track = tracks_[index];
      const Four value = sample_of(pose, index);
      const double given = is_lost_point(track, value, stride) ? 0
                           : confidences.empty()               ? 1
                                                               : confidences[body_.owners[index]];
      const bool scale = index >= size_.rotations + size_.translations;
      track.judge(value, is_finite(given) && given > least_confidence ? static_cast<float>(minimum(given, 1.0)) : 0,
                  track.rotation ? least_turn : least_shift * (scale ? 1 : body_.size), step_, pasts(index));
      spiked = spiked || (track.verdict != LiveTrack::Verdict::unseen && track.steps.returned());
      const double least = Jump::least(size_, index, body_.size) * (track.rotation ? 2 : 1);
      if (!scale && least > 0 && track.may_have_jumped(quick_cuts_ < most_quick_cuts) && track.miss > squared(least))
        votes += Jump::votes(size_, index);
    }
    const bool cut = votes >= Jump::quorum(size_) || step_.dt > Jump::pause;
    tally_.cuts += cut && started_ ? 1 : 0;
    since_cut_ = cut ? 0 : minimum(since_cut_ + 1, LiveTrack::settled);
    quick_cuts_ = since_cut_ == LiveTrack::settled ? 0 : minimum(quick_cuts_ + (cut ? 1 : 0), most_quick_cuts);
    started_ = true;
    spikes_seen_ += spiked ? 1 : 0;
    for (int index = 0; index < track_count(size_); ++index) tracks_[index].settle(cut, step_, pasts(index), tally_);
    if (depth_ > 0) remember();
  }

  /// The estimate of `age` seconds ago, which is at most the lag.
  template <typename T>
  void give(const BasicPoseView<T>& pose, double age) {
    constexpr double rounding = 1e-6;
    const double time = now_ - age;
    const auto later = minimum<std::size_t>(
        std::lower_bound(times_.data(), times_.data() + stored_, time - rounding) - times_.data(), stored_ - 1);
    const std::size_t earlier = later == 0 ? 0 : later - 1;
    const double share =
        depth_ == 0 || later == 0 ? 1 : saturated((time - times_[earlier]) / (times_[later] - times_[earlier]));
    for (int index = 0; index < track_count(size_); ++index) {
      const LiveTrack& track = tracks_[index];
      if (track.age == 0) continue;
      Four value = track.estimate;
      int shot = track.shot;
      if (depth_ > 0) {
        const Moment& before = moments_[index * depth_ + earlier];
        const Moment& after = moments_[index * depth_ + later];
        const bool joined = before.shot == after.shot;
        const std::size_t at = joined || share > 0.5 ? later : earlier;
        shot = moments_[index * depth_ + at].shot;
        if (shot == 0) continue;
        value = smoothed(index, at);
        if (joined && share < 1) value = blended(smoothed(index, earlier), value, share, track.rotation);
      }
      if (settings_.detail != 1) {
        if (std::exchange(bases_[index].shot, shot) != shot) bases_[index].base = {};
        value = bases_[index].base.weigh(value, track.rotation, maximum(time - given_, 0.0), settings_.base_cutoff,
                                         settings_.detail);
      }
      set_sample(pose, index, value);
    }
    given_ = time;
  }

 private:
  static constexpr double finest_step = 1.0 / 250;  // Seconds. The past is kept no more finely than this.

  struct Moment {
    Four estimate;
    int shot;
  };
  struct Follower {
    LiveBase base;
    int shot = 0;
  };

  void advance_clock(double dt) {
    constexpr double lost_steps = 3.5, shortest_loss = 0.08;  // The latter in seconds.
    constexpr double brief_share = 0.5, usual_rate = 0.25;
    // Lost frames are a gap in every track, or a limb that moved on meanwhile would be taken for a spike.
    const bool lost = usual_step_ > 0 && dt > maximum(lost_steps * usual_step_, shortest_loss);
    for (int index = 0; lost && index < track_count(size_); ++index) tracks_[index].waited += usual_step_;
    if (abs(dt - step_.dt) > 1e-6 * dt) step_ = {dt, BankStep(minimum(dt, Jump::pause), settings_.max_cutoff)};
    step_.brief = dt < brief_share * usual_step_;
    if (started_)
      usual_step_ += usual_step_ == 0 ? dt : usual_rate * (minimum(dt, lost_steps * usual_step_) - usual_step_);
    constexpr double spike_memory = 10, enough_spikes = 2.5;  // Seconds, and frames with one.
    spikes_seen_ = spikes_seen_ > negligible ? spikes_seen_ * spike_memory / (spike_memory + dt) : 0;
    const bool trusting = usual_step_ > coarse_frame_time && spikes_seen_ < enough_spikes;
    step_.suspicion = settings_.expect_spikes ? Suspicion::wary : trusting ? Suspicion::trusting : Suspicion::usual;
    now_ += dt;
  }

  bool is_lost_point(const LiveTrack& track, const Four& value, double stride) const {
    if (!body_.bones.empty() || dot(value, value) != 0) return false;
    const double own = track.age > 1 ? track.steps.stride() : 0;
    return track.age == 0 || !reaches_origin(track.steps.sample(), maximum(own, stride), body_.size);
  }

  std::span<BankPast> pasts(int track) { return std::span(pasts_).subspan(track * depth_, stored_); }

  Four smoothed(int index, std::size_t at) const {
    const LiveTrack& track = tracks_[index];
    return offset_by(moments_[index * depth_ + at].estimate, track.bank.mixed(pasts_[index * depth_ + at].place),
                     track.rotation);
  }

  // Keeps the moments that the lag can still reach, oldest first. One too near its forerunner gives way to the next.
  void remember() {
    if (stored_ > 1 && times_[stored_ - 1] - times_[stored_ - 2] < finest_step) --stored_;
    std::size_t old = stored_ == depth_ ? 1 : 0;
    while (old + 1 < stored_ && times_[old + 1] < now_ - settings_.lag) ++old;
    const auto push = [&](auto* first, const auto& value) {
      if (old > 0) std::copy(first + old, first + stored_, first);
      first[stored_ - old] = value;
    };
    push(times_.data(), now_);
    for (std::size_t index = 0; index < tracks_.size(); ++index) {
      push(&moments_[index * depth_], Moment{tracks_[index].estimate, tracks_[index].shot});
      push(&pasts_[index * depth_], tracks_[index].bank.remember());
    }
    stored_ += 1 - old;
  }

  Body body_;
  PoseSize size_;
  Settings settings_;
  std::size_t depth_;  // moments that a track can hold
  Vector<LiveTrack> tracks_;
  Vector<Follower> bases_;
  Vector<double> times_;
  Vector<Moment> moments_;  // by track, then moment
  Vector<BankPast> pasts_;
  std::size_t stored_ = 0;
  SmoothReport tally_;
  LiveStep step_;
  double usual_step_ = 0;   // a running mean, from the second frame on
  double spikes_seen_ = 0;  // frames in which one ended, fading
  double now_ = 0;
  double given_ = 0;    // the time of the last output
  int since_cut_ = 0;   // frames, until the tracks have settled
  int quick_cuts_ = 0;  // since they last did
  bool started_ = false;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
