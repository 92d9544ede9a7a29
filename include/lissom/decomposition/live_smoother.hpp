/// \file
/// The decomposition as frames arrive: it sees only the past, or as much of the future as a chosen lag lets in.
#pragma once

#include <lissom/decomposition/detail/live_stream.hpp>
#include <lissom/decomposition/options.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// Settings of LiveSmoother. It finds the noise and the smoothness by itself.
template <typename T>
struct LiveSmootherOptions {
  T lag = T(0);            ///< Seconds by which the output is late, up to 1. Even a frame or two make it much better.
  T detail = T(1);         ///< The weight of the controllable layer: 1 denoises, less calms and more exaggerates.
  T base_cutoff = T(0.4);  ///< Hz. `detail` weighs what is faster than this.
  /// Hz. The loosest filter, which by default all but passes its input. Lower it for noise that looks like motion
  /// because it is correlated in time, as a depth sensor's is.
  T max_cutoff = T(60);
  /// Under 55 frames a second a punch starts as a spike does, so sudden steps are believed until a few have proved to
  /// be spikes. True doubts them from the start, as suits a depth sensor.
  bool expect_spikes = false;
};

/// Fails, naming the option, on one out of range.
template <typename T>
Result<void> validate(const LiveSmootherOptions<T>& options) {
  if (!is_finite(options.lag) || options.lag < T(0) || options.lag > T(1))
    return fail("lag must be from 0 to 1 second");
  if (!is_finite(options.detail)) return fail("detail must be finite");
  if (!detail::is_positive(options.base_cutoff)) return fail("base_cutoff must be above 0");
  if (!detail::is_positive(options.max_cutoff)) return fail("max_cutoff must be above 0");
  return {};
}

namespace detail {

template <typename T>
Result<SmoothReport> play(Body body, const BasicClipView<T>& clip, const LiveSmootherOptions<T>& options,
                          std::span<const T> confidences, Memory memory) {
  const auto joints = static_cast<std::size_t>(body.joints);
  if (auto valid = validate(options); !valid) return valid.error();
  if (auto valid = validate_count("confidences", confidences.size(), joints * clip.times.size()); !valid)
    return valid.error();
  LiveStream stream(std::move(body), clip.first.size(),
                    {options.lag, options.detail, options.base_cutoff, options.max_cutoff, options.expect_spikes},
                    memory);
  constexpr double rounding = 1e-4;  // Seconds. A lag of whole frames is often typed a little short.
  constexpr int noise_stride = 32;   // Frames. The estimate changes over seconds.
  NoiseSums noise;
  int written = 0;
  for (int frame = 0; frame < clip.size(); ++frame) {
    stream.take<T>(clip[frame], clip.time(frame) - clip.time(maximum(frame - 1, 0)),
                   confidences.empty() ? confidences : confidences.subspan(frame * joints, joints));
    const bool last = frame + 1 == clip.size();
    if (last || (frame + 1) % noise_stride == 0) stream.measure_noise(noise);
    for (; written <= frame &&
           (last || options.lag == T(0) || clip.time(frame + 1) - clip.time(written) > options.lag + rounding);
         ++written) {
      stream.give(clip[written], clip.time(frame) - clip.time(written));
    }
  }
  return noise.added_to(stream.tally());
}

}  // namespace detail

/// Smooths poses or points as they arrive. Nothing allocates after `create`, and a copy is a snapshot for rollback.
template <typename T>
class LiveSmoother {
 public:
  /// For the poses of a skeleton. Fails, naming the option, on one that is out of range.
  static Result<LiveSmoother> create(const Skeleton<T>& skeleton, const LiveSmootherOptions<T>& options = {},
                                     Memory memory = {}) {
    if (auto valid = validate(options); !valid) return valid.error();
    return LiveSmoother(detail::body_of(skeleton, memory), skeleton.pose_size(), options, memory);
  }

  /// For a number of points.
  static Result<LiveSmoother> create(int points, const LiveSmootherOptions<T>& options = {}, Memory memory = {}) {
    if (points < 1) return fail("there must be at least one point");
    if (auto valid = validate(options); !valid) return valid.error();
    return LiveSmoother(detail::body_of(PointsView<const T>{{nullptr, points}}, memory), {0, points, 0}, options,
                        memory);
  }

  /// Replaces a pose by the estimate of `lag` seconds ago. `dt` is the seconds since the last call; unless it is above
  /// 0, the last estimate comes again. `confidences`, from 0 to 1 for each joint, may be empty. A sample that is not
  /// finite or has confidence 0 is foretold; it stays as it is until its joint has been seen once.
  void update(const PoseView<T>& pose, T dt, std::span<const T> confidences = {}) {
    stream_.take<T>(pose, dt, confidences);
    stream_.give(pose, stream_.lag());
  }

  /// The same for points.
  void update(const StridedVectors<T>& points, T dt, std::span<const T> confidences = {}) {
    update(PoseView<T>{.translations = points}, dt, confidences);
  }

  /// Forgets the past, as after a teleport.
  void reset() { stream_.reset(); }

 private:
  LiveSmoother(detail::Body body, PoseSize size, const LiveSmootherOptions<T>& options, Memory memory)
      : stream_(std::move(body), size,
                {options.lag, options.detail, options.base_cutoff, options.max_cutoff, options.expect_spikes}, memory) {
  }

  detail::LiveStream stream_;
};

/// Plays a clip through a LiveSmoother in place. The output is moved back by the lag, so that it keeps the input's
/// timing; each frame then depends on the input up to `lag` seconds after it. `confidences` lie by frame, or are empty.
template <typename T>
Result<SmoothReport> smooth_live(const Skeleton<T>& skeleton, const ClipView<T>& clip,
                                 const LiveSmootherOptions<T>& options = {},
                                 std::span<const std::type_identity_t<T>> confidences = {}, Memory memory = {}) {
  if (auto valid = validate<T>(skeleton, clip); !valid) return valid.error();
  return detail::play(detail::body_of(skeleton, memory), clip, options, confidences, memory);
}

/// The same for points.
template <std::floating_point T>
Result<SmoothReport> smooth_live(const PointsView<T>& points, const LiveSmootherOptions<T>& options = {},
                                 std::span<const std::type_identity_t<T>> confidences = {}, Memory memory = {}) {
  if (auto valid = validate_times(points.times); !valid) return valid.error();
  return detail::play(detail::body_of(PointsView<const T>{points.first}, memory), detail::as_clip(points), options,
                      confidences, memory);
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
