/// \file
/// A live track's last steps from sample to sample, and whether they have the shape of a spike.
#pragma once

#include <lissom/decomposition/detail/tracks.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

class LiveSteps {
 public:
  /// False if the sample repeats the last. A `brief` step is no measure for the next.
  LISSOM_INLINE bool take(const Four& value, bool rotation, double dt, bool brief) {
    constexpr double strides = 3;      // A spike begins with a step so much longer than the last. A punch builds up.
    constexpr double most_miss = 0.5;  // Of the leap.
    const Four next = aligned(value, sample_, rotation);
    step_ = next - sample_, sample_ = next;
    const double square = dot(step_, step_);
    // Motion goes farther in a longer frame, but noise goes no less far in a shorter one.
    abrupt_ = square * squared(minimum(stride_time_, dt)) > squared(strides * dt) * stride_;
    if (!brief) stride_ = square, stride_time_ = dt;
    returned_ =
        since_leap_ < longest_spike && dot(step_ + leap_, step_ + leap_) < squared(most_miss) * dot(leap_, leap_);
    if (since_leap_ < longest_spike) since_leap_ = returned_ || carries_on() ? longest_spike : since_leap_ + 1;
    return square > 0;
  }

  /// The last step may have begun a spike.
  void mark_leap() {
    if (!returned_) leap_ = step_, since_leap_ = 0;
  }

  const Four& sample() const { return sample_; }
  double stride_time() const { return stride_time_; }

  bool is_abrupt() const { return abrupt_; }
  /// Whether the last step undid the leap, which so was a spike.
  bool returned() const { return returned_; }
  /// Whether it went on the way of the leap, as motion does.
  bool carries_on() const {
    constexpr double least_share = 0.2;
    return dot(step_, leap_) > least_share * dot(leap_, leap_);
  }

  /// The squared step to the last sample, or to the one before if that was brief.
  double stride() const { return stride_; }

 private:
  Four sample_ = 0, step_ = 0, leap_ = 0;
  double stride_ = 0, stride_time_ = 0;  // the last squared step that was not brief, and its seconds
  int since_leap_ = longest_spike;       // frames
  bool abrupt_ = false, returned_ = false;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
