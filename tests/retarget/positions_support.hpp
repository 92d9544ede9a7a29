// What the tests of positions to pose share.
#pragma once

#include <lissom/core/rotation_vector.hpp>
#include <lissom/retarget/solve_poses.hpp>
#include <support/rigs.hpp>
#include <synthetic/random.hpp>
#include <synthetic/walk.hpp>

namespace positions_test {

using namespace lissom;
using support::Rotation;
using support::Vec;

inline constexpr double tenth_mm = 1e-4;
inline constexpr double degree = std::numbers::pi / 180;

// The walk, with its true points. Every joint sways out of the walk's plane, the hinges least.
struct Walk {
  Skeleton<double> skeleton = synthetic::person<double>();
  Clip<double> clip = synthetic::walk(skeleton, {.seconds = 1});
  Points<double> points;

  Walk() {
    for (int frame = 0; frame < clip.size(); ++frame) {
      for (int joint = 0; joint < skeleton.size(); ++joint) {
        const double t = 5 * clip.view().time(frame) + joint;
        clip[frame].rotations.set(
            joint, clip[frame].rotations[joint] * exp_map<double>(0.04 * Vec(sin(t), sin(1.3 * t), cos(t))));
      }
    }
    points = world_positions(skeleton, clip);
  }

  int operator[](std::string_view name) const { return skeleton.find(name); }

  double distance(const ConstPoseView<double>& pose, int frame, int joint) const {
    return (world_transform(skeleton, pose, joint).translation - points.view()[frame][joint]).norm();
  }
  double worst_distance(const ConstPoseView<double>& pose, int frame) const {
    double worst = 0;
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      const double apart = distance(pose, frame, joint);
      worst = apart <= worst ? worst : apart;  // keeps a NaN
    }
    return worst;
  }
  double angle(const ConstPoseView<double>& pose, int frame, int joint) const {
    return world_transform(skeleton, pose, joint)
        .rotation.angularDistance(world_transform(skeleton, clip[frame], joint).rotation);
  }

  PoseSolver<double> solver(const PoseSolverOptions<double>& options = {}) const {
    return *PoseSolver<double>::create(skeleton, joint_targets(skeleton), options);
  }
  Clip<double> solved(const Points<double>& measured, const PoseSolverOptions<double>& options = {}) const {
    return solve_poses(skeleton, joint_targets(skeleton), {measured.view()}, options)->clip;
  }
};

}  // namespace positions_test
