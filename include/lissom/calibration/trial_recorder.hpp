/// \file
/// Keeps an even sample of a live stream in fixed memory, so that a calibration can be refined as it goes on.
#pragma once

#include <lissom/calibration/trial.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// When it is full it drops every second frame, and from then on keeps frames half as often.
template <std::floating_point T>
class TrialRecorder {
 public:
  /// For frames of `points` points. The default capacity is as many frames as a Calibrator chooses from.
  static Result<TrialRecorder> create(int points, int capacity = 96, Memory memory = {}) {
    if (points < 1 || capacity < 2) return fail("a recorder needs at least 1 point and room for 2 frames");
    return TrialRecorder(static_cast<std::size_t>(points), static_cast<std::size_t>(capacity + capacity % 2), memory);
  }

  /// Offers one frame of free movement, with confidences and orientations if there are any. It allocates nothing.
  void add(StridedVectors<const T> positions, std::span<const T> confidences = {},
           StridedQuats<const T> orientations = {}) {
    LISSOM_ASSERT(positions.size == points_);
    if (offered_++ % interval_ != 0) return;
    if (count_ == std::ssize(times_)) thin();
    for (int i = 0; i < points_; ++i) {
      const int at = count_ * points_ + i;
      positions_[at] = positions[i];
      confidences_[at] = confidences.empty() ? T(1) : confidences[i];
      orientations_[at] = orientations.size == 0 ? Quat<T>(0, 0, 0, 0) : orientations[i];
    }
    ++count_;
  }

  /// The number of frames that are kept.
  int size() const { return count_; }

  /// The frames that are kept, for Calibrator::solve. Valid until the next `add`.
  Trial<T> trial() const {
    const auto frames = static_cast<std::size_t>(count_), samples = frames * points_;
    return {.positions = {{positions_[0].data(), points_},
                          std::span(times_).first(frames),
                          static_cast<std::ptrdiff_t>(sizeof(Vec3<T>)) * points_},
            .confidences = std::span(confidences_).first(samples),
            .orientations = {orientations_[0].coeffs().data(), 4 * samples}};
  }

  /// Forgets all frames, as for another person.
  void reset() { count_ = 0, offered_ = 0, interval_ = 1; }

 private:
  TrialRecorder(std::size_t points, std::size_t frames, Memory memory)
      : points_(static_cast<int>(points)),
        times_(frames, 0.0, memory),
        positions_(points * frames, Vec3<T>::Zero(), memory),
        orientations_(points * frames, Quat<T>::Identity(), memory),
        confidences_(points * frames, T(0), memory) {}

  void thin() {
    count_ /= 2, interval_ *= 2;
    for (int to = points_; to < count_ * points_; ++to) {
      const int from = to + to / points_ * points_;
      positions_[to] = positions_[from], orientations_[to] = orientations_[from], confidences_[to] = confidences_[from];
    }
  }

  int points_;
  int count_ = 0;
  std::int64_t offered_ = 0;
  std::int64_t interval_ = 1;
  Vector<double> times_;  // Calibration does not read them.
  Vector<Vec3<T>> positions_;
  Vector<Quat<T>> orientations_;
  Vector<T> confidences_;
};

}  // namespace lissom::inline v0
LISSOM_END_HEADER
