/// \file
/// One pose or displacement, laid out for lanes: a plane each for the rotations' x, y and z, then the translations and
/// scales, then a plane for w. A displacement has no w.
#pragma once

#include <lissom/core/rotation_vector.hpp>
#include <lissom/decomposition/detail/shared_fit.hpp>
#include <lissom/decomposition/detail/tracks.hpp>

namespace lissom::inline v0::detail {

template <typename T>
class Planes {
 public:
  using Lanes = Lane<T>;

  Planes(PoseSize size, Memory memory)
      : rotations_(size.rotations),
        vectors_(size.translations + size.scales),
        plane_(padded<T>(size.rotations)),
        real_(3 * plane_ + padded<T>(3 * static_cast<std::size_t>(vectors_))),
        values_(real_ + plane_, memory) {
    std::fill(data() + real_, data() + pose_width(), T(1));
  }

  T* data() { return values_.data(); }
  const T* data() const { return values_.data(); }
  std::size_t pose_width() const { return values_.size(); }
  std::size_t displacement_width() const { return real_; }

  /// Where a track's x, y, z or, as axis 3, w lies.
  LISSOM_INLINE std::size_t offset(int track, int axis) const {
    if (track >= rotations_) return 3 * plane_ + static_cast<std::size_t>(3 * (track - rotations_) + axis);
    return (axis == 3 ? real_ : axis * plane_) + track;
  }
  LISSOM_INLINE Vec3<T> vector(int track) const {
    return {values_[offset(track, 0)], values_[offset(track, 1)], values_[offset(track, 2)]};
  }
  LISSOM_INLINE void set_vector(int track, const Vec3<T>& value) {
    for (int axis = 0; axis < 3; ++axis) values_[offset(track, axis)] = value[axis];
  }

  LISSOM_FLATTEN void read(const BasicPoseView<const T>& pose) {
    copy_rotations(*this, pose, [](T& mine, const T& theirs) { mine = theirs; });
    T* next = data() + 3 * plane_;
    for (const auto& vectors : {pose.translations, pose.scales}) {
      for (int i = 0; i < vectors.size; ++i, next += 3) Eigen::Map<Vec3<T>>{next} = vectors[i];
    }
  }

  LISSOM_FLATTEN void write(const BasicPoseView<T>& pose) const {
    copy_rotations(*this, pose, [](const T& mine, T& theirs) { theirs = mine; });
    const T* next = data() + 3 * plane_;
    for (const auto& vectors : {pose.translations, pose.scales}) {
      for (int i = 0; i < vectors.size; ++i, next += 3) vectors.set(i, Vec3<T>(next));
    }
  }

  /// Stores a displacement as three numbers a track.
  LISSOM_FLATTEN void write_displacement(T* target) const {
    const T *x = data(), *y = x + plane_, *z = y + plane_;
    for (int joint = 0; joint < rotations_; ++joint, target += 3)
      target[0] = x[joint], target[1] = y[joint], target[2] = z[joint];
    std::copy_n(z + plane_, 3 * vectors_, target);
  }

  /// Takes another displacement from this one. What is not finite becomes 0.
  void subtract_where_seen(const Planes& other) {
    T* mine = data();
    const T* theirs = other.data();
    for (std::size_t i = 0, count = real_; i < count; ++i) mine[i] = is_finite(mine[i]) ? mine[i] - theirs[i] : T(0);
  }

  /// Gives each rotation the sign of `trend`, a running mean, which a glitch of half a turn cannot flip.
  LISSOM_FLATTEN void follow(Planes& trend) {
    constexpr double memory = 0.5;
    for (std::size_t i = 0; i < plane_; i += Lanes::size) {
      const Quat<Lanes> before = trend.rotation(i);
      const Quat<Lanes> q = same_sign(rotation(i), before);
      set_rotation(i, q);
      trend.set_rotation(i, Quat<Lanes>(before.coeffs() * Lanes(memory) + q.coeffs()));
    }
  }

  LISSOM_FLATTEN void normalize() {
    for (std::size_t i = 0; i < plane_; i += Lanes::size) set_rotation(i, normalized(rotation(i)));
  }

  /// Becomes the displacement from `base` to `pose`: log(base^-1 pose), or a difference.
  LISSOM_FLATTEN void set_displacement(const Planes& base, const Planes& pose) {
    for (std::size_t i = 0; i < plane_; i += Lanes::size) {
      set_turn(i, log_map(normalized(Quat<Lanes>(base.rotation(i).conjugate() * pose.rotation(i)))));
    }
    for (std::size_t i = 3 * plane_; i < real_; ++i) values_[i] = pose.values_[i] - base.values_[i];
  }

  /// Moves this pose on by a displacement.
  LISSOM_FLATTEN void displace(const Planes& displacement) {
    for (std::size_t i = 0; i < plane_; i += Lanes::size) set_rotation(i, rotation(i) * exp_map(displacement.turn(i)));
    for (std::size_t i = 3 * plane_; i < real_; ++i) values_[i] += displacement.values_[i];
  }

 private:
  template <typename Self, typename S, typename Copy>
  LISSOM_INLINE static void copy_rotations(Self& self, const BasicPoseView<S>& pose, Copy copy) {
    const StridedQuats<S> quats = pose.rotations;
    const bool real_last = quats.order == QuatOrder::xyzw;
    auto* x = self.data();
    auto *y = x + self.plane_, *z = y + self.plane_, *w = x + self.real_;
    const std::array planes = real_last ? std::array{x, y, z, w} : std::array{w, x, y, z};
    for (int joint = 0; joint < quats.size; ++joint) {
      for (std::size_t k = 0; k < 4; ++k) copy(planes[k][joint], quats.at(joint)[k]);
    }
  }

  LISSOM_INLINE Vec3<Lanes> turn(std::size_t i) const {
    return {Lanes::load(data() + i), Lanes::load(data() + plane_ + i), Lanes::load(data() + 2 * plane_ + i)};
  }
  LISSOM_INLINE Quat<Lanes> rotation(std::size_t i) const {
    return quaternion(Lanes::load(data() + real_ + i), turn(i));
  }
  LISSOM_INLINE void set_turn(std::size_t i, const Vec3<Lanes>& v) {
    for (int axis = 0; axis < 3; ++axis) v[axis].store(data() + axis * plane_ + i);
  }
  LISSOM_INLINE void set_rotation(std::size_t i, const Quat<Lanes>& q) {
    set_turn(i, {q.x(), q.y(), q.z()});
    q.w().store(data() + real_ + i);
  }

  int rotations_;
  int vectors_;
  std::size_t plane_;
  std::size_t real_;
  Vector<T> values_;
};

}  // namespace lissom::inline v0::detail
