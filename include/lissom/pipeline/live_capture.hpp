/// \file
/// A depth sensor's joints to a clean pose, frame by frame: denoise, calibrate, level, solve, plant.
#pragma once

#include <lissom/pipeline/detail/capture_chain.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// What a LiveCapture or a CaptureRecorder shows of the present frame.
template <std::floating_point T>
class CaptureState {
 public:
  /// The character after with_travel; or else the person's joints, whose poses hold their bones as translations.
  const Skeleton<T>& skeleton() const { return chain_.skeleton(); }
  /// The latest pose of `skeleton`. Before the start it is the rest pose.
  ConstPoseView<T> pose() const { return chain_.pose(); }
  /// What the left (0) or right (1) foot touches.
  FootContact contact(int leg) const { return chain_.body().contacts[static_cast<std::size_t>(leg)]; }
  /// From a SensorFrame's space to the person's: metres, Y up, the floor at 0, and the start at the origin.
  Transform<T> placement() const { return chain_.stage().placement(); }
  /// Why the last calibration failed, if it did, as with a wrong unit. The start waits for one that succeeds.
  const Result<void>& trouble() const { return chain_.trouble(); }

 protected:
  /// \name For the two that drive it
  /// @{
  explicit CaptureState(detail::CaptureChain<T> chain) : chain_(std::move(chain)) {}
  detail::CaptureChain<T> chain_;
  detail::SensorClock clock_;
  /// @}
};

/// It sees only the past, and starts 0.8 s after it first sees a body. Sizes and floor are refined as it goes.
/// After `create`, only the text of a `trouble` allocates. A copy is a snapshot for rollback.
template <std::floating_point T>
class LiveCapture : public CaptureState<T> {
 public:
  /// Fails, naming the cause, on a layout, an option or a character that cannot be used.
  static Result<LiveCapture> create(const SensorLayout& layout, const CaptureOptions<T>& options = {},
                                    Memory memory = {}) {
    auto chain = detail::CaptureChain<T>::create(layout, options, memory);
    if (!chain) return chain.error();
    return LiveCapture(*std::move(chain));
  }

  /// Takes a frame with its timestamp in seconds, and returns whether there is a new pose. There is none before the
  /// start, while nobody is seen, or for a time that does not advance; `pose` then stays as it was.
  bool update(SensorFrame<T> frame, double timestamp) {
    const std::optional<double> time = this->clock_.read(timestamp);
    return time && detail::sift(frame) && this->chain_.advance(frame, *time);
  }

  /// Forgets the person, the floor and the clock.
  void reset() { this->chain_.reset(), this->clock_ = {}; }

 private:
  explicit LiveCapture(detail::CaptureChain<T> chain) : CaptureState<T>(std::move(chain)) {}
};

}  // namespace lissom::inline v0
LISSOM_END_HEADER
