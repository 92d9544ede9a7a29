/// \file
/// Keeps what a LiveCapture shows, as a clip with a steady rate and constant bones.
#pragma once

#include <lissom/pipeline/detail/capture_figures.hpp>
#include <lissom/pipeline/live_capture.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// The frames that start the capture are played through it again, so none is lost. A character goes on following the
/// refined sizes; the person's own skeleton keeps the bones that those first frames showed.
template <std::floating_point T>
class CaptureRecorder : public CaptureState<T> {
 public:
  /// Fails as LiveCapture::create does.
  static Result<CaptureRecorder> create(const SensorLayout& layout, const CaptureOptions<T>& options = {},
                                        Memory memory = {}) {
    auto chain = detail::CaptureChain<T>::create(layout, options, memory);
    if (!chain) return chain.error();
    return CaptureRecorder(*std::move(chain), options.rate, memory);
  }

  /// The same as LiveCapture::update. It allocates as the clip grows.
  bool update(SensorFrame<T> frame, double timestamp) {
    ++take_.offered;
    const std::optional<double> time = clock_.read(timestamp);
    if (!time) return false;
    take_.first = minimum(take_.first, *time), take_.last = maximum(take_.last, *time);
    if (!detail::sift(frame)) return false;
    if (chain_.started()) return record(frame, *time);
    take_.waiting.emplace_back(frame, *time);
    if (chain_.advance(frame, *time)) replay();
    return chain_.started();
  }

  /// The clip so far. It fails if nobody was seen, or no calibration succeeded.
  Result<Captured<T>> finish() {
    if (!chain_.started() && chain_.start_early()) replay();
    if (!chain_.started()) return chain_.trouble() ? detail::nobody_seen() : chain_.trouble().error();
    ConstClipView<T> clip = take_.clip;
    const auto steady = detail::steady_times(clip.times, take_.last - take_.first, rate_, memory_);
    if (!steady) return steady.error();
    Vector<double> times(clip.times.begin(), clip.times.end(), memory_);
    for (double& time : times) time -= take_.first;
    clip.times = times;
    // While nobody was seen, the pose stood still.
    return Captured<T>{
        take_.skeleton, resampled(take_.skeleton, clip, *steady, detail::longest_sensor_gap, memory_),
        take_.figures.report(chain_.person(), chain_.stage(), chain_.body().plants, clip.size(), take_.offered)};
  }

  /// Forgets the clip, the person, the floor and the clock.
  void reset() { chain_.reset(), clock_ = {}, take_ = Take(chain_.skeleton(), memory_); }

 private:
  using CaptureState<T>::chain_;
  using CaptureState<T>::clock_;
  using Waiting = Vector<std::pair<SensorFrame<T>, double>>;

  struct Take {
    Take(Skeleton<T> joints, Memory memory) : skeleton(std::move(joints)), clip(skeleton, memory), waiting(memory) {}
    Skeleton<T> skeleton;
    Clip<T> clip;
    Waiting waiting;  // the frames before the start
    detail::CaptureFigures<T> figures;
    double first = 1e300, last = -1e300;
    int offered = 0;
  };

  CaptureRecorder(detail::CaptureChain<T> chain, double rate, Memory memory)
      : CaptureState<T>(std::move(chain)), take_(chain_.skeleton(), memory), memory_(memory), rate_(rate) {}

  void replay() {
    chain_.rewind(!chain_.has_character());
    if (!chain_.has_character()) take_.skeleton = chain_.person().fixed(memory_);
    take_.clip = Clip<T>(take_.skeleton, memory_);
    for (const auto& [frame, time] : std::exchange(take_.waiting, Waiting(memory_))) record(frame, time);
  }

  bool record(SensorFrame<T> seen, double time) {
    if (!chain_.advance(seen, time)) return false;
    const double dt = take_.clip.size() > 0 ? time - take_.clip.times().back() : 0;
    const PoseView<T> kept = take_.clip.append(time);
    ConstPoseView<T> shown = chain_.pose();
    shown.translations.size = kept.translations.size;
    copy_pose<T>(shown, kept);
    const detail::Person<T>& person = chain_.person();
    chain_.stage().apply(detail::points_of(seen), person);
    take_.figures.add(person, person.skeleton, chain_.body().pose, detail::points_of(seen), chain_.body().contacts, dt);
    return true;
  }

  Take take_;
  Memory memory_;
  double rate_;
};

/// The same as `capture`, by playing the take through a LiveCapture: after the start, each frame depends only on those
/// up to it.
template <typename T>
Result<Captured<T>> capture_live(const SensorLayout& layout, std::span<const SensorFrame<T>> frames,
                                 std::span<const double> times, const CaptureOptions<T>& options = {},
                                 Memory memory = {}) {
  if (auto valid = detail::validate_stamps(frames.size(), times.size()); !valid) return valid.error();
  auto recorder = CaptureRecorder<T>::create(layout, options, memory);
  if (!recorder) return recorder.error();
  for (std::size_t frame = 0; frame < frames.size(); ++frame) recorder->update(frames[frame], times[frame]);
  return recorder->finish();
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
