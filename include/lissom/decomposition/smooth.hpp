/// \file
/// Denoises, calms or exaggerates a whole clip in place: base + detail * controllable.
#pragma once

#include <lissom/decomposition/detail/split.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {
namespace detail {

template <typename T>
Result<SmoothReport> smooth_tracks(const BasicClipView<T>& clip, const Body& body, const SmoothOptions<T>& options,
                                   const Certainty<T>& certainty, Memory memory) {
  struct Writer {
    const BasicClipView<T>& clip;
    const Body& body;
    const Detail<T>& detail;
    Planes<T> pose;
    Planes<T> displacement = pose;

    void take_latent(double /*time*/, const Planes<T>& /*latent*/) {}
    void take_base(int index, const Planes<T>& base, std::span<const T> /*whole*/) { base.write(clip[index]); }
    void take_controllable(int index, std::span<const T> layer) {
      for (int track = 0; track < std::ssize(body.owners); ++track) {
        displacement.set_vector(
            track, Vec3<T>(&layer[3 * static_cast<std::size_t>(track)]) * weight_at(detail, index, body.owners[track]));
      }
      pose.read(clip[index]);
      pose.displace(displacement);
      pose.write(clip[index]);
    }
  } writer{clip, body, options.detail, {clip.first.size(), memory}};
  const bool weighted =
      options.detail.weight != T(1) || !options.detail.by_joint.empty() || !options.detail.by_frame.empty();
  return split(clip, body, options, certainty, LayerSink<T>::of(writer), weighted, memory);
}

}  // namespace detail

/// Smooths a clip in place, and fills its gaps: samples that are NaN, have confidence 0 or were held. Times may be
/// irregular, and stay as they are. A joint that was never seen takes its rest pose. A failure changes nothing.
template <typename T>
Result<SmoothReport> smooth(const Skeleton<T>& skeleton, const ClipView<T>& clip, const SmoothOptions<T>& options = {},
                            const Certainty<T>& certainty = {}, Memory memory = {}) {
  if (auto valid = validate<T>(skeleton, clip); !valid) return valid.error();
  return detail::smooth_tracks(clip, detail::body_of(skeleton, memory), options, certainty, memory);
}

/// The same for points, such as markers or a sensor's joints. A point that was never seen stays NaN. One that
/// jumps to or from exactly 0, 0, 0 was not seen there.
template <std::floating_point T>
Result<SmoothReport> smooth(const PointsView<T>& points, const SmoothOptions<T>& options = {},
                            const Certainty<T>& certainty = {}, Memory memory = {}) {
  return detail::smooth_tracks(detail::as_clip(points), detail::body_of(points, memory), options, certainty, memory);
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
