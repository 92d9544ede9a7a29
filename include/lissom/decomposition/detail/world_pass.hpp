/// \file
/// Joints that are smoothed apart lose their counter-rotations: a planted foot is still, though hip and knee move fast.
/// So the joints' world positions are smoothed too, and one step of inverse kinematics a frame brings the pose to them.
#pragma once

#include <lissom/decomposition/detail/world_frames.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// The joints whose world positions say something of their own.
inline Vector<int> world_points(const Body& body, const MovingTracks& tracks, Memory memory) {
  constexpr double shortest = 0.03;  // Of the body's size. The end of a shorter bone only repeats its start.
  Vector<int> joints(memory);
  Vector<char> moves(body.bones.size(), memory);
  for (int joint = 0; joint < std::ssize(body.bones); ++joint) {
    const Body::Bone& bone = body.bones[joint];
    const bool shifts = bone.translation != none && tracks[bone.translation];
    const bool carried = bone.parent != none && moves[bone.parent] != 0;
    moves[joint] = static_cast<char>(carried || shifts || tracks[joint]);
    if (shifts || (carried && bone.rest.translation.norm() > shortest * body.size)) joints.push_back(joint);
  }
  return joints;
}

class WorldPass {
 public:
  /// `joints` are the world_points. They take over the `rows` of the tracks' values and means.
  WorldPass(const Body& body, const MovingTracks& tracks, std::span<const int> joints, WindowRows& rows, bool in_world,
            Memory memory)
      : body_(&body),
        tracks_(tracks),
        in_world_(in_world),
        memory_(memory),
        frames_(body, tracks, in_world, memory),
        points_(body.bones.size(), memory) {
    for (std::size_t row = 0; row < joints.size(); ++row)
      points_[joints[row]].emplace().track = {rows.first[row], rows.second[row], {}};
  }

  /// Takes four frames from `first` on, and writes over the tracks' values and means there. `samples` are those frames
  /// of the input, without its gaps and spikes.
  LISSOM_FLATTEN void measure(const BasicClipView<const double>& estimate, const BasicClipView<const double>& samples,
                              int first) {
    frames_.pose(estimate, first);
    frames_.carry_errors(samples, first);
    for (int joint = 0; joint < body_->joints; ++joint) {
      if (!points_[joint]) continue;
      auto& [track, start] = *points_[joint];
      const Vec3<Four>& position = frames_[joint].world.translation;
      if (first == 0) start = {frame_in_lane(position, 0), frame_in_lane(position, 1)};
      const Vec3<Four> value = position + frames_[joint].error.shift, weight = frames_.position_weight(joint);
      for (int lane = 0; lane < samples.size(); ++lane) {
        track.values[first + lane] = frame_in_lane(value, lane) - start[0];
        track.weights[first + lane] = frame_in_lane(weight, lane, 1);
      }
    }
  }

  /// Once every frame is measured: smooths the points, and moves the estimate towards them.
  void correct(const BasicClipView<double>& estimate, TrackSmoother& smoother, const TrackSettings& settings) {
    Vector<Four> mean(estimate.times.size(), memory_);
    Vector<TreeJoint> tree(body_->bones.size(), memory_);
    for (int joint = 0; joint < body_->joints; ++joint) {
      tree[joint] = {body_->bones[joint].parent, tracks_[joint].has_value(), shifts(joint)};
      if (!points_[joint]) continue;
      auto& [track, start] = *points_[joint];
      track.mean = mean;
      mean[0] = 0, mean[1] = start[1] - start[0];
      measure_noise(estimate.times, track, memory_);
      smoother.smooth(track, settings);
      track.mean = track.values;
      for (std::size_t frame = 0; frame < mean.size(); ++frame) track.mean[frame] = mean[frame] + start[0];
    }
    TreeSolver<Four> solver = *TreeSolver<Four>::create(tree, memory_);
    for (int first = 0; first < estimate.size(); first += Four::size) {
      frames_.pose(estimate, first);
      add_terms(first, solver);
      solver.solve();
      take_step(estimate, first, solver);
    }
  }

 private:
  struct Point {
    Track track;
    // The estimate's first two places. Values count from the first: far from the origin the likelihood loses digits.
    std::array<Four, 2> start;
  };

  bool shifts(int joint) const {
    const int track = body_->bones[joint].translation;
    return track != none && tracks_[track];
  }

  // Of a track's mean. A joint that barely moves has been averaged over many frames, and is known well.
  template <typename AnyTrack>
  static Four precision_of(const AnyTrack& track, int first) {
    const Vec3<Four> variance = sample_variance(track, first);
    return Four(3) / (variance.x() * track.share[0] + variance.y() * track.share[1] + variance.z() * track.share[2]);
  }

  void add_terms(int first, TreeSolver<Four>& solver) const {
    // How far the first estimate is trusted, against the positions.
    const double damping = in_world_ ? 4 : 2;
    for (int joint = 0; joint < body_->joints; ++joint) {
      const Body::Bone& bone = body_->bones[joint];
      const Vec3<Four>& position = frames_[joint].world.translation;
      solver.place(joint, position);
      if (points_[joint]) {
        const Track& point = points_[joint]->track;
        const Quat<Four> goal =
            four_frames(first, static_cast<int>(point.mean.size()), [&](int frame) { return point.mean[frame]; });
        solver.add_point(joint, goal.vec() - position, precision_of(point, first));
      }
      if (tracks_[joint]) {
        const Four weight = precision_of(*tracks_[joint], first) * damping;
        in_world_ ? solver.add_orientation(joint, Vec3<Four>::Zero(), weight)
                  : solver.add_turn_prior(joint, Vec3<Four>::Zero(), weight);
      }
      if (shifts(joint)) {
        const Four scale = frames_[bone.parent].world.scale.x();
        const Four weight = precision_of(*tracks_[bone.translation], first) * damping;
        solver.add_shift_prior(joint, Vec3<Four>::Zero(), weight / (squared(scale) + negligible));
      }
    }
  }

  void take_step(const BasicClipView<double>& estimate, int first, const TreeSolver<Four>& solver) const {
    const int lanes = minimum(Four::size, estimate.size() - first);
    for (int joint = 0; joint < body_->joints; ++joint) {
      const Body::Bone& bone = body_->bones[joint];
      if (tracks_[joint]) {
        const Quat<Four> q =
            frames_[joint].local * exp_map<Four>(frames_[joint].world.rotation.conjugate() * solver.turn(joint));
        for (int lane = 0; lane < lanes; ++lane)
          set_sample(estimate[first + lane], joint, frame_in_lane(q.vec(), lane, q.w()[lane]));
      }
      if (shifts(joint)) {
        const Transform<Four>& above = frames_[bone.parent].world;
        const Vec3<Four> shift = above.rotation.conjugate() * solver.shift(joint);
        const Vec3<Four> moved = four_frames(estimate, bone.translation, first).vec() +
                                 shift.cwiseProduct(above.scale) / (above.scale.squaredNorm() * (1.0 / 3) + negligible);
        for (int lane = 0; lane < lanes; ++lane)
          set_sample(estimate[first + lane], bone.translation, frame_in_lane(moved, lane));
      }
    }
  }

  const Body* body_;
  std::span<const std::optional<MovingTrack>> tracks_;
  bool in_world_;
  Memory memory_;
  WorldFrames frames_;
  Vector<std::optional<Point>> points_;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
