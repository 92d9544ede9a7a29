/// \file
/// Several poses seen as one pose of Lanes, so that a kernel written for a PoseView runs on all of them at once.
#pragma once

#include <bitset>
#include <lissom/core/lane.hpp>
#include <lissom/core/pose.hpp>

namespace lissom::inline v0 {

/// One lane of a vector.
template <typename T, int N>
LISSOM_INLINE Vec3<T> lane_of(const Vec3<Lane<T, N>>& v, int lane) {
  return {v.x()[lane], v.y()[lane], v.z()[lane]};
}

/// Sets one lane of a vector.
template <typename T, int N>
LISSOM_INLINE void set_lane(Vec3<Lane<T, N>>& v, int lane, const Vec3<T>& value) {
  for (int axis = 0; axis < 3; ++axis) v[axis][lane] = value[axis];
}

/// `N` poses that share a layout (sizes, strides and quaternion order) and may lie anywhere.
/// Its members read and write like a PoseView's. `S` is `const` to only read.
template <typename S, int N = default_lanes<std::remove_const_t<S>>>
class PoseLanes {
  using T = std::remove_const_t<S>;
  using L = Lane<T, N>;

  struct Rows {
    std::array<S*, static_cast<std::size_t>(N)> first;
    std::ptrdiff_t stride;
    std::bitset<static_cast<std::size_t>(N)> skipped;
    mutable std::array<T, 4> sink;

    LISSOM_INLINE T* target(int lane, int index) const {
      return skipped[static_cast<std::size_t>(lane)] ? sink.data() : at(lane, index);
    }
    LISSOM_INLINE S* at(int lane, int index) const {
      return advanced(first[static_cast<std::size_t>(lane)], index * stride);
    }
  };

  struct Vectors : Rows {
    LISSOM_INLINE Vec3<L> operator[](int index) const {
      Vec3<L> v;
      for (int lane = 0; lane < N; ++lane) set_lane<T, N>(v, lane, Vec3<T>(this->at(lane, index)));
      return v;
    }

    LISSOM_INLINE void set(int index, const Vec3<L>& v) const {
      for (int lane = 0; lane < N; ++lane) Eigen::Map<Vec3<T>>(this->target(lane, index)) = lane_of(v, lane);
    }
  };

  struct Quats : Rows {
    QuatOrder order;

    LISSOM_INLINE Quat<L> operator[](int index) const {
      const auto [a, b, c, d] = L::load_fours([&](int lane) { return this->at(lane, index); });
      return order == QuatOrder::xyzw ? Quat<L>(d, a, b, c) : Quat<L>(a, b, c, d);
    }

    LISSOM_INLINE void set(int index, const Quat<L>& q) const {
      using Four = std::array<L, 4>;
      L::store_fours(order == QuatOrder::xyzw ? Four{q.x(), q.y(), q.z(), q.w()} : Four{q.w(), q.x(), q.y(), q.z()},
                     [&](int lane) { return this->target(lane, index); });
    }
  };

 public:
  /// Lane `i` is `pose_of(i)`, for the first `count` lanes. Spare lanes read the last pose and write nothing.
  template <typename PoseOf>
  LISSOM_INLINE explicit PoseLanes(PoseOf pose_of, int count = N) {
    const BasicPoseView<S> layout = pose_of(0);
    rotations.stride = layout.rotations.stride;
    rotations.order = layout.rotations.order;
    translations.stride = layout.translations.stride;
    scales.stride = layout.scales.stride;
    for (int lane = 0; lane < N; ++lane) {
      const BasicPoseView<S> pose = pose_of(minimum(lane, count - 1));
      if (lane >= count) skip(lane);
      LISSOM_ASSERT(pose.size() == layout.size() && pose.rotations.order == layout.rotations.order);
      LISSOM_ASSERT(pose.rotations.stride == rotations.stride && pose.translations.stride == translations.stride);
      rotations.first[static_cast<std::size_t>(lane)] = pose.rotations.data;
      translations.first[static_cast<std::size_t>(lane)] = pose.translations.data;
      scales.first[static_cast<std::size_t>(lane)] = pose.scales.data;
    }
  }

  /// From now on, nothing is written to this lane's pose.
  void skip(int lane) {
    for (Rows* rows : std::array<Rows*, 3>{&rotations, &translations, &scales})
      rows->skipped[static_cast<std::size_t>(lane)] = true;
  }

  Quats rotations;       ///< By joint.
  Vectors translations;  ///< By Skeleton::translation_slot.
  Vectors scales;        ///< By Skeleton::scale_slot.
};

}  // namespace lissom::inline v0
