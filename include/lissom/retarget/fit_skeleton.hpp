/// \file
/// A skeleton for bare joint positions, which come with no hierarchy, unit, up axis or rest pose.
#pragma once

#include <lissom/core/up_axis.hpp>
#include <lissom/retarget/detail/point_extremities.hpp>
#include <lissom/retarget/detail/point_joiner.hpp>
#include <lissom/retarget/detail/point_names.hpp>
#include <lissom/retarget/detail/point_shape.hpp>
#include <lissom/retarget/targets.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// The most points that a skeleton is fitted to. A body with hands and a face mesh has under 600.
inline constexpr std::size_t max_fitted_points = 1000;

/// Choices in fitting a skeleton.
template <typename T>
struct SkeletonFitOptions {
  Vec3<T> up = Vec3<T>::Zero();  ///< Zero takes the coordinate axis along which the body stands, on average.
  /// Names to read in place of the points' own, one for each; an empty one leaves its point out.
  std::span<const std::string> names = {};
};

/// A skeleton, and the points put in its order.
template <typename T>
struct FittedSkeleton {
  /// In the points' unit and axes, with Mixamo's names, resting in a T pose on the floor at 0.
  Skeleton<T> skeleton;
  Points<T> points;           ///< One for each joint. Those that were not measured are made of others, or are NaN.
  Vector<Target<T>> targets;  ///< For those points. The made ones weigh little.
  Vector<int> sources;        ///< For each joint, the given point at which it lies, or none.
  /// The axis that was negated because the points were a mirror image, as in left-handed axes; or none.
  int mirrored_axis = none;
};

namespace detail {

template <typename T>
Vec3<T> standing_axis(const PointFigure<T>& figure, const PointTracks<T>& tracks) {
  const int top = figure.shoulders == none ? figure.pelvis : figure.shoulders;
  Vec3<T> sum = Vec3<T>::Zero();
  for (const int frame : tracks.samples()) {
    for (const Side side : both_sides) {
      const Vec3<T> rise = normalized<T>(tracks.at(top, frame) - tracks.at(figure.track(side, Role::left_foot), frame));
      if (is_finite(rise)) sum += rise;
    }
  }
  return nearest_axis(sum);
}

/// Whether knees, toes and nose lie behind the body that its left and right imply.
template <typename T>
bool is_mirror_image(const PointFigure<T>& figure, const PointTracks<T>& tracks) {
  constexpr T clearly = T(0.03);  // legs a frame, summed over the signs
  const auto nose = figure.free_tracks(BodyWord::nose);
  T ahead = 0;
  for (const int frame : tracks.samples()) {
    const auto at = [&](int track) { return tracks.at(track, frame); };
    const auto add = [&](const Vec3<T>& down, const Vec3<T>& sign) {
      const Vec3<T> left = at(figure.roles[Role::left_thigh]) - at(figure.roles[Role::right_thigh]);
      if (const T along = normalized<T>(down.cross(left)).dot(sign); is_finite(along)) ahead += along;
    };
    for (const Side side : both_sides) {
      const int ankle = figure.track(side, Role::left_foot);
      const Vec3<T> hip = at(figure.track(side, Role::left_thigh)), knee = at(figure.track(side, Role::left_shin));
      add(at(ankle) - hip, knee - hip);
      add(at(ankle) - knee, at(figure.nodes[figure.children(figure.node_of(ankle))[0]].track) - at(ankle));
    }
    if (!nose.empty()) add(at(figure.pelvis) - at(figure.shoulders), at(nose[0]) - at(figure.shoulders));
  }
  return ahead < -clearly * figure.leg * static_cast<T>(tracks.samples().size());
}

/// The nodes in the order of a file: each before its children, and each branch whole.
template <typename T>
Vector<int> depth_first(const PointFigure<T>& figure) {
  Vector<int> order(figure.nodes.get_allocator());
  for (Vector<int> open(1, 0, order.get_allocator()); !open.empty();) {
    order.push_back(open.back());
    open.pop_back();
    const Vector<int> children = figure.children(order.back());
    open.insert(open.end(), children.rbegin(), children.rend());
  }
  return order;
}

template <typename T>
Result<FittedSkeleton<T>> assemble(const PointFigure<T>& figure, const PointTracks<T>& tracks, const Points<T>& given,
                                   const Vec3<T>& up) {
  constexpr T made_weight = T(0.05);
  const Quat<T> stand = up.y() > T(-0.99) ? rotation_between<T>(Vec3<T>::UnitY(), up) : Quat<T>(0, 1, 0, 0);
  const Vector<int> order = depth_first(figure);
  const Memory memory = tracks.memory();
  Vector<Joint<T>> joints(memory);
  for (const int index : order) {
    const auto& node = figure.nodes[index];
    const auto parent = static_cast<int>(std::find(order.begin(), order.end(), node.parent) - order.begin());
    joints.push_back({node.name, index == 0 ? none : parent, {stand * node.offset}});
  }
  auto skeleton = Skeleton<T>::create(joints, memory);
  if (!skeleton) return skeleton.error();

  FittedSkeleton<T> fitted{
      *std::move(skeleton),
      {Vector<String>(memory), Vector<double>(given.times, memory), Vector<T>(memory), Vector<T>(memory)},
      Vector<Target<T>>(memory),
      Vector<int>(memory)};
  for (const int index : order) {
    const auto& node = figure.nodes[index];
    const bool measured = node.track != none && node.track < std::ssize(given.names);
    fitted.targets.push_back({.joint = node.track == none ? none : static_cast<int>(fitted.targets.size()),
                              .weight = measured ? 1 : made_weight});
    fitted.sources.push_back(measured ? node.track : none);
    fitted.points.names.emplace_back(node.name);
  }
  fitted.points.positions.reserve(3 * order.size() * given.times.size());
  for (int frame = 0; frame < std::ssize(given.times); ++frame) {
    for (std::size_t joint = 0; joint < order.size(); ++joint) {
      const Vec3<T> at = tracks.at(figure.nodes[order[joint]].track, frame);
      fitted.points.positions.insert(fitted.points.positions.end(), at.begin(), at.end());
      if (given.confidences.empty()) continue;
      const int source = fitted.sources[joint];
      fitted.points.confidences.push_back(source == none ? 1 : given.confidences[given.names.size() * frame + source]);
    }
  }
  return fitted;
}

}  // namespace detail

/// Fits a humanoid skeleton to a take of joint positions. Names may be in any style that read_joint_name knows;
/// points without such names are read in the usual orders (SMPL, COCO, Human3.6M, Kinect, MediaPipe) if they move so.
/// Hips, knees and ankles are needed, and the error names what lacks.
template <typename T>
Result<FittedSkeleton<T>> fit_skeleton(const Points<T>& points, const SkeletonFitOptions<T>& options = {},
                                       Memory memory = {}) {
  const std::size_t count = points.names.size(), samples = count * points.times.size();
  if (samples == 0) return fail("a skeleton needs a frame or more, of 6 points or more");
  if (count > max_fitted_points)
    return fail("a skeleton is fitted to at most ", max_fitted_points, " points, and there are ", count);
  if (points.positions.size() != 3 * samples || !(points.confidences.empty() || points.confidences.size() == samples) ||
      !(options.names.empty() || options.names.size() == count)) {
    return fail("the positions, confidences and names must be those of ", count, " points");
  }
  if (!is_finite(options.up)) return fail("up must be finite");

  detail::PointTracks<T> tracks(points, memory);
  auto names =
      options.names.empty() ? detail::settle_names(points, tracks) : detail::copied_names(options.names, memory);
  if (!names) return names.error();
  auto figure = detail::FigureJoiner<T>(tracks, *std::move(names)).join();
  if (!figure) return figure.error();

  const Vec3<T> up = options.up.isZero(0) ? detail::standing_axis(*figure, tracks) : normalized(options.up);
  const int mirrored_axis = !detail::is_mirror_image(*figure, tracks) ? none : abs(up.z()) > T(0.5) ? 1 : 2;
  if (mirrored_axis != none) tracks.mirror(mirrored_axis);
  detail::ExtremityJoiner<T>(*figure, tracks).join();
  detail::FigureShaper<T>(*figure, tracks, up).shape();
  auto fitted = detail::assemble(*figure, tracks, points, up);
  if (fitted) fitted->mirrored_axis = mirrored_axis;
  return fitted;
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
