/// \file
/// A clip of a native rig's character, or named points, as the rig's targets.
#pragma once

#include <lissom/rig/native_rig.hpp>
#include <lissom/rig/targets.hpp>
#include <numeric>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// Which joint of a skeleton each of a rig's joints is.
struct JointMatch {
  std::vector<int> joints = {};          ///< By the rig's joint.
  std::vector<Quat<double>> turns = {};  ///< From the rig's joint's axes to those of the skeleton's.

  /// The match for a skeleton that has the rig's joints in their order and with their axes.
  static JointMatch one_to_one(int count) {
    JointMatch match{std::vector<int>(count), {static_cast<std::size_t>(count), Quat<double>::Identity()}};
    std::iota(match.joints.begin(), match.joints.end(), 0);
    return match;
  }
};

/// The match, if a skeleton is the rig's own character: it has joints of the same names, whose bones are the same in
/// the world's axes or in their own. Its clips then need no retargeting.
inline std::optional<JointMatch> match_joints(const NativeRig& rig, const Skeleton<double>& skeleton) {
  const double same = 1e-3 * rig.layout().size;
  const Skeleton<double>& own = rig.skeleton();
  const auto ours = rest_world(own);
  const auto theirs = rest_world(skeleton);
  JointMatch match;
  std::vector<char> is_taken(skeleton.size());
  bool fits_in_world = true;
  bool fits_locally = true;
  for (int joint = 0; joint < own.size(); ++joint) {
    int found = 0;
    while (found < skeleton.size() && (is_taken[found] != 0 || skeleton.name(found) != own.name(joint))) ++found;
    if (found == skeleton.size()) return std::nullopt;
    is_taken[found] = 1;
    match.joints.push_back(found);
    match.turns.emplace_back(theirs[found].rotation.conjugate() * ours[joint].rotation);
    const int parent = own.parent(joint);
    if (parent == none) continue;
    const Transform<double>& above = theirs[match.joints[parent]];
    const Vec3<double> bone = theirs[found].translation - above.translation;
    fits_in_world = fits_in_world && (bone - (ours[joint].translation - ours[parent].translation)).norm() <= same;
    fits_locally = fits_locally && (above.rotation.conjugate() * bone - own.rest(joint).translation).norm() <= same;
  }
  if (fits_in_world) return match;
  std::fill(match.turns.begin(), match.turns.end(), Quat<double>::Identity());
  return fits_locally ? std::optional(match) : std::nullopt;
}

/// Where the rig's points should be in each frame of a clip of its own character. A frame's are worked out when they
/// are asked for, so they take no memory, and the rig, the skeleton and the clip must outlive the result.
inline Result<RigTargets> clip_targets(const NativeRig& rig, const Skeleton<double>& skeleton,
                                       const ConstClipView<double>& clip, const JointMatch& match) {
  LISSOM_ASSERT(std::ssize(match.joints) == rig.skeleton().size() && match.turns.size() == match.joints.size());
  if (const auto valid = validate(skeleton, clip); !valid) return valid.error();
  const int count = static_cast<int>(rig.layout().points.size());
  std::vector<Transform<double>> theirs(skeleton.size()), ours(match.joints.size());
  std::vector<Vec3<double>> points(count, Vec3<double>::Zero());
  const auto source = [=, &rig, &skeleton](int frame) mutable {
    forward_kinematics(skeleton, clip[frame], theirs);
    for (std::size_t joint = 0; joint < ours.size(); ++joint) {
      const Transform<double>& world = theirs[match.joints[joint]];
      ours[joint] = {world.translation, world.rotation * match.turns[joint]};
    }
    rig.targets(ours, points);
    return StridedVectors<const double>{points.front().data(), count};
  };
  return RigTargets{.points = {{nullptr, count}, clip.times}, .source = source};
}

/// The same points, worked out for all frames and named.
inline Result<Points<double>> rig_targets(const NativeRig& rig, const Skeleton<double>& skeleton,
                                          const ConstClipView<double>& clip, const JointMatch& match) {
  const auto frames = clip_targets(rig, skeleton, clip, match);
  if (!frames) return frames.error();
  Points<double> targets{.times = {clip.times.begin(), clip.times.end()}};
  for (const RigPoint& point : rig.layout().points) targets.names.emplace_back(point.name);
  targets.positions.reserve(3 * targets.names.size() * targets.times.size());
  for (int frame = 0; frame < clip.size(); ++frame) {
    const double* first = (*frames)[frame].data;
    targets.positions.insert(targets.positions.end(), first, first + 3 * targets.names.size());
  }
  return targets;
}

/// Takes each of a rig's points from the point of the same name, if there is one. It fails if none is.
inline Result<Points<double>> rig_targets(const RigLayout& layout, const Points<double>& named) {
  Points<double> targets{.times = named.times};
  for (const RigPoint& point : layout.points) targets.names.emplace_back(point.name);
  targets.positions.assign(3 * targets.names.size() * targets.times.size(), missing<double>);
  bool any = false;
  for (int point = 0; point < std::ssize(targets.names); ++point) {
    const auto found = std::find(named.names.begin(), named.names.end(), targets.names[point]);
    if (found == named.names.end()) continue;
    const int source = static_cast<int>(found - named.names.begin());
    for (int frame = 0; frame < named.view().size(); ++frame)
      targets.view()[frame].set(point, named.view()[frame][source]);
    any = true;
  }
  if (!any) return fail("no point has the name of one of the rig's, such as '", layout.points.front().name, "'");
  return targets;
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
