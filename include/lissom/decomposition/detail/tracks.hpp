/// \file
/// A clip as tracks: its rotations, then its translations, then its scales. Points are a clip of translations alone.
#pragma once

#include <lissom/core/kinematics.hpp>
#include <lissom/core/lane.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// One sample of a track: a quaternion, or a vector and a zero.
using Four = Lane<double, 4>;

inline int track_count(PoseSize size) { return size.rotations + size.translations + size.scales; }

LISSOM_INLINE double dot(const Four& a, const Four& b) { return (a * b).sum(); }

LISSOM_INLINE Four four(double x, double y, double z, double w = 0) {
  const std::array<double, 4> values{x, y, z, w};
  return Four::load(values.data());
}

template <typename S>
LISSOM_INLINE S* vector_at(const BasicPoseView<S>& pose, int track) {
  const int index = track - pose.rotations.size;
  return index < pose.translations.size ? pose.translations.at(index) : pose.scales.at(index - pose.translations.size);
}

template <typename S>
LISSOM_INLINE Four sample_of(const BasicPoseView<S>& pose, int track) {
  if (track < pose.rotations.size) {
    if constexpr (std::is_same_v<const S, const double>) {
      if (pose.rotations.order == QuatOrder::xyzw) return Four::load(pose.rotations.at(track));
    }
    const auto q = pose.rotations[track];
    return four(q.x(), q.y(), q.z(), q.w());
  }
  const S* v = vector_at(pose, track);
  return four(v[0], v[1], v[2]);
}

template <typename T>
LISSOM_INLINE void set_sample(const BasicPoseView<T>& pose, int track, const Four& value) {
  if (track < pose.rotations.size) {
    pose.rotations.set(track, Quat<double>(value[3], value[0], value[1], value[2]).cast<T>());
    return;
  }
  T* v = vector_at(pose, track);
  for (int axis = 0; axis < 3; ++axis) v[axis] = static_cast<T>(value[axis]);
}

/// Four joints from `first` on, one a lane, with their coefficients in the order in which they are stored. Spare lanes
/// repeat the last joint.
template <typename S, typename Lanes = Lane<std::remove_const_t<S>, 4>>
LISSOM_INLINE Quat<Lanes> four_rotations(const StridedQuats<S>& rotations, int first) {
  Quat<Lanes> q;
  const std::array coefficients{&q.x(), &q.y(), &q.z(), &q.w()};
  if (first + 4 <= rotations.size) {
    Lanes::load_fours(coefficients, [&](int lane) { return rotations.at(first + lane); });
  } else {
    Lanes::load_fours(coefficients, [&](int lane) { return rotations.at(minimum(first + lane, rotations.size - 1)); });
  }
  return q;
}

/// Seconds. In a longer frame, a kick or a punch moves as abruptly as a spike does.
inline constexpr double coarse_frame_time = 1.0 / 55;

/// Samples are squared in `float`, which a longer one would overflow.
inline constexpr double longest_sample = 1e18;

/// Whether a sample was seen. Trackers also report a lost rotation as zeros, and a lost point as the largest number.
LISSOM_INLINE bool is_seen(const Four& sample, bool rotation) {
  const double square = dot(sample, sample);
  return is_finite(square) && square < squared(longest_sample) && (!rotation || square > negligible);
}

/// Frames. What stays away for longer is real.
inline constexpr int longest_spike = 3;

/// Whether a point was seen elsewhere than at 0, 0, 0.
LISSOM_INLINE bool is_placed(const Four& point) { return is_seen(point, false) && dot(point, point) > 0; }

/// The squared step of a whole body of points, which a teleport shares. `places` gives a point's two samples.
template <typename Places>
double shared_stride(int points, const Places& places) {
  Four sum = 0;
  double count = negligible;
  for (int point = 0; point < points; ++point) {
    const auto [from, to] = places(point);
    if (is_placed(from) && is_placed(to)) sum += to - from, count += 1;
  }
  return dot(sum, sum) / squared(count);
}

/// Loggers write 0, 0, 0 for a point that they lost. It is a real place only for one that was a few such squared
/// `stride`s from it, or next to it for a body of this size.
inline bool reaches_origin(const Four& point, double stride, double body_size) {
  constexpr double strides = 3, next_to = 0.05;
  return dot(point, point) <= maximum(squared(strides) * stride, squared(next_to * body_size));
}

/// The sample, or for a rotation whichever of its two signs lies nearer to `reference`.
LISSOM_INLINE Four aligned(const Four& sample, const Four& reference, bool rotation) {
  return rotation && dot(sample, reference) < 0 ? -sample : sample;
}

/// `a` at share 0, and `b` at 1.
LISSOM_INLINE Four blended(const Four& a, const Four& b, double share, bool rotation) {
  const Four mix = a + (aligned(b, a, rotation) - a) * share;
  return rotation ? mix * rsqrt(dot(mix, mix) + negligible) : mix;
}

/// Poses that own their memory and, unlike a Clip, need no skeleton.
template <typename T>
class Poses {
 public:
  Poses(PoseSize size, std::span<const double> times, Memory memory)
      : size_(size), times_(times.begin(), times.end(), memory), values_(scalar_count(size) * times.size(), memory) {}

  BasicClipView<T> view() {
    const auto stride = static_cast<std::ptrdiff_t>(scalar_count(size_) * sizeof(T));
    return {packed_pose(values_.data(), size_), times_, stride, stride, stride};
  }

 private:
  PoseSize size_;
  Vector<double> times_;
  Vector<T> values_;
};

/// How far to trust each sample of some frames. Most tracks have no gap, and need no memory.
struct SampleWeights {
  std::span<const Vector<float>> tracks = {};  // by frame, or empty where all are 1; no tracks if that is everywhere
  int first = 0;

  bool are_all_one() const { return tracks.empty(); }
  bool are_all_one(int track) const { return tracks.empty() || tracks[track].empty(); }
  float operator()(int frame, int track) const { return are_all_one(track) ? 1 : tracks[track][first + frame]; }
  /// Those from a frame on.
  SampleWeights from(int frame) const { return {tracks, first + frame}; }
};

/// What the tracks of a clip stand for.
struct Body {
  struct Bone {
    int parent;
    int translation;  // track, or none
    int scale;        // track, or none
    Transform<double> rest;
  };

  Vector<Bone> bones;  // empty for points
  Vector<int> owners;  // each track's joint or point
  int joints = 0;
  double size = 0;  // the root mean square distance from the centre, which is about 0.3 of a person's height
};

/// The root mean square distance from their centre of those points that were seen.
template <typename Point>
double spread_of(int count, Point point) {
  // Measured from one of them, so that a lone point spreads by exactly 0, however the compiler rounds.
  Vec3<double> first = Vec3<double>::Zero(), sum = first;
  double squares = 0;
  int seen = 0;
  for (int i = 0; i < count; ++i) {
    const Vec3<double> p = point(i).template cast<double>();
    if (!is_seen(four(p.x(), p.y(), p.z()), false)) continue;
    if (seen++ == 0) first = p;
    const Vec3<double> offset = p - first;
    sum += offset, squares += offset.squaredNorm();
  }
  return seen == 0 ? 0 : std::sqrt(maximum(squares / seen - (sum / seen).squaredNorm(), 0.0));
}

template <typename T>
Body body_of(const Skeleton<T>& skeleton, Memory memory) {
  const PoseSize size = skeleton.pose_size();
  Body body{Vector<Body::Bone>(memory), Vector<int>(track_count(size), memory), skeleton.size()};
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const auto track = [](int slot, int first) { return slot == none ? none : first + slot; };
    const auto& [translation, rotation, scale] = skeleton.rest(joint);
    const Body::Bone bone{
        skeleton.parent(joint),
        track(skeleton.translation_slot(joint), size.rotations),
        track(skeleton.scale_slot(joint), size.rotations + size.translations),
        {translation.template cast<double>(), rotation.template cast<double>(), scale.template cast<double>()}};
    body.bones.push_back(bone);
    for (const int owned : {joint, bone.translation, bone.scale}) {
      if (owned != none) body.owners[owned] = joint;
    }
  }
  const Vector<Transform<T>> world = rest_world(skeleton, memory);
  body.size = spread_of(skeleton.size(), [&](int joint) { return world[joint].translation; });
  return body;
}

template <typename S>
Body body_of(const PointsView<S>& points, Memory memory) {
  constexpr int looks = 63;  // Frames whose median spread is the size.
  Body body{Vector<Body::Bone>(memory), Vector<int>(memory), points.first.size};
  for (int point = 0; point < body.joints; ++point) body.owners.push_back(point);
  Vector<double> spreads(memory);
  for (int frame = 0; frame < points.size(); frame += points.size() / looks + 1) {
    const double spread = spread_of(body.joints, [&](int point) { return points[frame][point]; });
    if (spread > 0) spreads.push_back(spread);
  }
  std::sort(spreads.begin(), spreads.end());
  body.size = spreads.empty() ? 0 : spreads[spreads.size() / 2];
  return body;
}

template <typename S>
BasicClipView<S> as_clip(const PointsView<S>& points) {
  return {.first = {.translations = points.first}, .times = points.times, .translation_stride = points.frame_stride};
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
