/// \file
/// The whole method, for poses and points alike: fills gaps, finds cuts, and splits each shot into its layers.
#pragma once

#include <lissom/decomposition/detail/cuts.hpp>
#include <lissom/decomposition/detail/gaps.hpp>
#include <lissom/decomposition/detail/loop.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// Receives the layers, each in the order of its frames, and a frame's base before its controllable displacement. From
/// then on it may overwrite that frame of the clip. Displacements are three numbers a track.
template <typename T>
struct LayerSink {
  void* context = nullptr;
  /// `whole` is the displacement from the base to the input, or empty if it is not at hand.
  void (*base)(void* context, int index, const Planes<T>& pose, std::span<const T> whole) = nullptr;
  void (*controllable)(void* context, int index, std::span<const T> layer) = nullptr;
  void (*latent)(void* context, double time, const Planes<T>& pose) = nullptr;

  template <typename Receiver>
  static LayerSink of(Receiver& receiver) {
    return {&receiver,
            [](void* to, int index, const Planes<T>& pose, std::span<const T> whole) {
              static_cast<Receiver*>(to)->take_base(index, pose, whole);
            },
            [](void* to, int index, std::span<const T> layer) {
              static_cast<Receiver*>(to)->take_controllable(index, layer);
            },
            [](void* to, double time, const Planes<T>& pose) { static_cast<Receiver*>(to)->take_latent(time, pose); }};
  }
};

/// The frames of `source` from `margin` on are those of the clip from `first` on.
struct Placement {
  int first;
  int count;
  int margin = 0;
};

/// Hands on the base of `source` and the displacement from it. With a cutoff, `source` is the input itself, and the
/// displacement is fitted first.
template <typename T>
void emit_layers(const BasicClipView<const T>& source, Placement place, const Body& body,
                 const SmoothOptions<double>& options, const LayerSink<T>& sink, Memory memory) {
  Planes<T> mean(source.first.size(), memory), layer = mean;
  Vector<T> row(layer.displacement_width(), memory);
  const std::span<const T> packed = layer.pack(row.data());
  const auto emit_unfitted = [&](int frame) {
    sink.base(sink.context, place.first + frame, mean, {});
    sink.controllable(sink.context, place.first + frame, packed);
  };
  if (!can_fit(source.times)) {
    for (int frame = 0; frame < place.count; ++frame) {
      mean.read(source[place.margin + frame]);
      sink.latent(sink.context, source.time(place.margin + frame), mean);
      emit_unfitted(frame);
    }
    return;
  }
  const Vector<double> density = latent_density(source, body, options.spacing, memory);
  const Base<T> base(source, {options.base_cutoff, options.base_rate, options.interpolation, density}, memory);
  for (std::size_t i = 0; i < base.basis().size(); ++i) {
    const double time = base.basis().time(i);
    if (place.count < source.size() &&
        (time < source.time(place.margin) || time > source.time(place.margin + place.count - 1)))
      continue;
    base.latent(i, mean);
    sink.latent(sink.context, time, mean);
  }
  const auto displace = [&](int frame, const Planes<T>& pose) {
    base.evaluate(place.margin + frame, mean);
    layer.set_displacement(mean, pose);
    layer.pack(row.data());
  };
  if (!options.cutoff) {
    for_each_pose(source.frames(place.margin, place.count), 1, memory, [&](int frame, const Planes<T>& pose) {
      displace(frame, pose);
      emit_unfitted(frame);
    });
    return;
  }
  const Basis basis(source.times, detail_shape(options.latent_rate, options.interpolation, density), memory);
  SharedFit<T> fit(basis, padded<T>(packed.size()), memory);
  for_each_pose(source, 1, memory, [&](int frame, const Planes<T>& pose) {
    displace(frame, pose);
    sink.base(sink.context, place.first + frame, mean, packed);
    fit.add(basis.frames()[frame], row.data());
  });
  fit.solve(basis, *options.cutoff);
  for (int frame = 0; frame < place.count; ++frame) {
    fit.evaluate(basis.frames()[frame], row.data());
    sink.controllable(sink.context, place.first + frame, packed);
  }
}

/// `layers` says that the sink must see the frames even if the clip is already denoised in place.
template <typename T>
void split_shot(const Shot<T>& shot, int first, const Body& body, SmoothOptions<double> options,
                const LayerSink<T>& sink, bool layers, Findings& findings, Memory memory) {
  const Placement place{first, shot.poses.size()};
  // With fixed settings and even weights, all channels share one factorisation.
  const bool shared = options.cutoff && !options.loop && shot.weights.are_all_one() && shot.deviations.empty();
  if (shared || !can_fit(shot.poses.times)) {
    if (shared || layers) emit_layers<T>(shot.poses, place, body, options, sink, memory);
    return;
  }
  std::optional<Loop<T>> loop;
  if (options.loop) {
    loop.emplace(shot, body, options, memory).denoise_cycle(options, findings);
  } else {
    denoise(shot, body, options, findings, memory);
  }
  if (!layers) return;
  // The base is fitted anew to the denoised motion, which keeps spikes and gaps out of it.
  options.cutoff.reset();
  if (!loop) return emit_layers<T>(shot.poses, place, body, options, sink, memory);
  Poses<T> repeats = loop->unrolled();
  const int margin = loop->margin();
  loop->for_each_shot(repeats.view().size(), margin, [&](int start, int end) {
    const int from = maximum(start, margin), to = minimum(end, margin + place.count);
    if (from >= to) return;
    emit_layers<T>(repeats.view().frames(start, end - start), {first + from - margin, to - from, from - start}, body,
                   options, sink, memory);
  });
}

/// Joins the shots of a loop into one cycle, but for still ones at either end, such as a T-pose.
template <typename T>
void join_cycle(const BasicClipView<T>& clip, Vector<int>& starts, Memory memory) {
  const auto moves = [&](std::size_t shot) {
    const BasicClipView<T> frames = clip.frames(starts[shot], starts[shot + 1] - starts[shot]);
    const Vector<char> moving = find_moving(frames, memory);
    return can_fit(frames.times) && std::find(moving.begin(), moving.end(), 1) != moving.end();
  };
  std::size_t first = 0, last = starts.size() - 2;
  while (first < last && !moves(first)) ++first;
  while (last > first && !moves(last)) --last;
  starts.erase(starts.begin() + static_cast<std::ptrdiff_t>(first) + 1,
               starts.begin() + static_cast<std::ptrdiff_t>(last) + 1);
}

/// Works in place on `clip`. Points that were never seen end as NaN.
template <typename T>
Result<SmoothReport> split(const BasicClipView<T>& clip, const Body& body, const SmoothOptions<T>& options,
                           const Certainty<T>& certainty, const LayerSink<T>& sink, bool layers, Memory memory) {
  const std::size_t frames = clip.times.size(), tracks = body.owners.size();
  for (const Result<void>& valid : {validate_times(clip.times), validate_options(options, body.joints, frames),
                                    validate_count("confidences", certainty.confidences.size(), frames * body.joints),
                                    validate_count("deviations", certainty.deviations.size(), frames * tracks)}) {
    if (!valid) return valid.error();
  }
  for (const Body::Bone& bone : body.bones) {
    const Vec3<double>& rest = bone.rest.translation;
    if (!is_seen(four(rest.x(), rest.y(), rest.z()), false)) return fail("the bones are too long to compute with");
  }
  if (frames == 0 || tracks == 0) return SmoothReport{};
  std::fill(certainty.deviations.begin(), certainty.deviations.end(), T(0));

  Gaps<T> gaps(clip, memory);
  gaps.fill_missing(body, certainty.confidences);
  Vector<int> starts = Cuts<T>(clip, body).find(memory);
  Findings findings;
  findings.report.cuts = static_cast<int>(starts.size()) - 2;
  for (std::size_t i = 0; i + 1 < starts.size() && options.robust && !options.cutoff; ++i)
    gaps.fill_held(starts[i], starts[i + 1] - starts[i]);
  if (options.loop) join_cycle(clip, starts, memory);
  const Shot<T> whole{clip, gaps.weights(), certainty.deviations};
  for (std::size_t i = 0; i + 1 < starts.size(); ++i)
    split_shot<T>(whole.part(starts[i], starts[i + 1]), starts[i], body, in_double(options), sink, layers, findings,
                  memory);
  for (const int track : gaps.unseen()) {
    for (std::size_t i = track; i < certainty.deviations.size(); i += tracks) certainty.deviations[i] = missing<T>;
    for (int frame = 0; frame < clip.size() && body.bones.empty(); ++frame)
      set_sample(clip[frame], track, missing<double>);
  }
  SmoothReport report = findings.noise.added_to(findings.report);
  report.filled = gaps.filled();
  return report;
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
