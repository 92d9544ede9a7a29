/// \file
/// Denoises a stretch of poses that is short enough to hold in the cache: base, displacement, controllable layer, and
/// the world pass.
#pragma once

#include <lissom/decomposition/detail/base.hpp>
#include <lissom/decomposition/detail/track_survey.hpp>
#include <lissom/decomposition/detail/world_choice.hpp>
#include <lissom/decomposition/detail/world_pass.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// Sums over windows, from which the report is made.
struct Findings {
  SmoothReport report;
  NoiseSums noise;
};

class Window {
 public:
  /// `poses` hold the `part` alone.
  Window(const BasicClipView<double>& poses, const SampleWeights& weights, const MovingPart& part,
         const SmoothOptions<double>& options, WindowRows& rows, Memory memory)
      : poses_(poses),
        size_(poses.first.size()),
        body_(&part.body),
        options_(&options),
        rows_(&rows),
        memory_(memory),
        tracks_(moving_tracks(poses, memory)),
        points_(memory),
        spare_(size_, poses.times.first(2), memory),
        pose_(size_, memory),
        displacement_(pose_) {
    if (!options.cutoff && options.world_pass && size_.rotations > 1)
      points_ = world_points(part.body, tracks_, memory);
    give_rows(tracks_, rows, poses.times.size(), points_.size(), weights, part);
    copy_pose<double>(poses[0], spare_.view()[0]);
  }

  /// `deviations` lie by frame and then track, or are empty.
  void denoise(std::span<double> deviations, Findings& findings) {
    constexpr double blur_time = 0.08;        // Seconds over which smoothness varies.
    constexpr double world_blur_time = 0.05;  // A foot lands more abruptly than a joint turns.
    const SmoothOptions<double>& options = *options_;
    const bool automatic = !options.cutoff;
    in_world_ = automatic && choose_world(poses_, *body_, tracks_, memory_);

    const Vector<double> density = latent_density(poses_, *body_, options.spacing, memory_);
    const Base<double> base(poses_, {options.base_cutoff, options.base_rate, options.interpolation, density}, memory_);
    take_displacements(base);

    const Basis basis(poses_.times, detail_shape(options.latent_rate, options.interpolation, density), memory_);
    TrackSmoother smoother(poses_.times, basis, memory_);
    TrackSettings settings{options.cutoff, {}, options.varying, blur_time};
    findings.report.spikes +=
        smooth_tracks(smoother, settings, automatic && options.robust && poses_.size() > median_width, deviations);
    if (automatic && options.colour) settings.colour = find_colour();
    if (!settings.colour.is_white()) smooth_tracks(smoother, settings, false, deviations);
    record(settings.colour, findings);

    settings.blur_time = world_blur_time;
    write_result(base, smoother, settings);
  }

 private:
  void take_displacements(const Base<double>& base) {
    Planes<double> mean = pose_;
    for (int frame = 0; frame < poses_.size(); ++frame) {
      pose_.read(poses_[frame]);
      base.evaluate(frame, mean);
      displacement_.set_displacement(mean, pose_);
      for (int track = 0; track < std::ssize(tracks_); ++track) {
        const Vec3<double> v = displacement_.vector(track);
        if (tracks_[track]) tracks_[track]->values[frame] = four(v.x(), v.y(), v.z());
      }
    }
  }

  std::size_t smooth_tracks(TrackSmoother& smoother, TrackSettings settings, bool robust,
                            std::span<double> deviations) {
    std::size_t spikes = survey_tracks(poses_, *body_, tracks_, robust, options_->expect_spikes, memory_);
    for_each_track(tracks_, memory_, [&](int index, Track& track) {
      settings.least_spike = tracks_[index]->least_spike;
      spikes += smoother.smooth(track, settings);
      if (deviations.empty()) return;
      std::size_t at = index;
      for (const Four& variance : smoother.variances())
        deviations[std::exchange(at, at + tracks_.size())] = std::sqrt(variance.sum() / 3);
    });
    return spikes;
  }

  Colour find_colour() const {
    ColourSurvey survey(poses_.times, memory_);
    for (const std::optional<MovingTrack>& track : tracks_) {
      if (track) survey.add(track->values, track->noise);
    }
    return survey.colour();
  }

  void record(const Colour& colour, Findings& findings) const {
    findings.report.coloured = findings.report.coloured || !colour.is_white();
    for (int track = 0; track < size_.rotations + size_.translations; ++track) {
      if (!tracks_[track]) continue;
      findings.noise.add(track < size_.rotations, dot(tracks_[track]->noise, tracks_[track]->noise) / 3, poses_.size());
    }
  }

  void write_result(const Base<double>& base, TrackSmoother& smoother, const TrackSettings& settings) {
    std::optional<WorldPass> world;
    if (!points_.empty()) world.emplace(*body_, tracks_, points_, *rows_, in_world_, memory_);
    Poses<double> samples(size_, poses_.times.first(Four::size), memory_);
    Planes<double> mean = pose_;
    for (int first = 0; first < poses_.size(); first += Four::size) {
      const int count = minimum(Four::size, poses_.size() - first);
      for (int frame = first; frame < first + count; ++frame) {
        base.evaluate(frame, mean);
        put_together(mean, &MovingTrack::mean, frame, poses_[frame]);
        if (world) put_together(mean, &MovingTrack::values, frame, samples.view()[frame - first]);
      }
      if (world) world->measure(poses_, samples.view().frames(0, count), first);
    }
    if (world) world->correct(poses_, smoother, settings);
  }

  // Base and displacement, as a local pose. A track that never moves keeps its very numbers.
  LISSOM_FLATTEN void put_together(const Planes<double>& base, std::span<Four> MovingTrack::*layer, int frame,
                                   const BasicPoseView<double>& local) {
    for (int track = 0; track < std::ssize(tracks_); ++track) {
      const Four v = tracks_[track] ? ((*tracks_[track]).*layer)[frame] : Four(0);
      displacement_.set_vector(track, {v[0], v[1], v[2]});
    }
    const BasicPoseView<double> given = spare_.view()[0], made = in_world_ ? spare_.view()[1] : local;
    pose_ = base;
    pose_.displace(displacement_);
    pose_.write(made);
    for (int track = 0; track < std::ssize(tracks_); ++track) {
      if (!tracks_[track] || in_world_) set_sample(local, track, sample_of(tracks_[track] ? made : given, track));
    }
    for (int joint = 0; in_world_ && joint < size_.rotations; ++joint) {
      const int parent = body_->bones[joint].parent;
      const Quat<double> above = parent == none ? Quat<double>(1, 0, 0, 0) : made.rotations[parent];
      if (tracks_[joint]) {
        local.rotations.set(joint, above.conjugate() * made.rotations[joint]);
      } else {
        made.rotations.set(joint, above * local.rotations[joint]);
      }
    }
  }

  BasicClipView<double> poses_;
  PoseSize size_;
  const Body* body_;
  const SmoothOptions<double>* options_;
  WindowRows* rows_;
  Memory memory_;
  MovingTracks tracks_;
  Vector<int> points_;   // empty without a world pass
  Poses<double> spare_;  // the first pose as it was given, and room for one in the world
  Planes<double> pose_;
  Planes<double> displacement_;
  bool in_world_ = false;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
