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
    const auto [a, b, c, d] = planes_at(data(), pose.rotations.order);
    if (pose.rotations.stride == 4 * sizeof(T)) {
      unzip(pose.rotations.data, rotations_, a, b, c, d);
    } else {
      for (int i = 0; i < rotations_; ++i) unzip(pose.rotations.at(i), 1, a + i, b + i, c + i, d + i);
    }
    T* next = data() + 3 * plane_;
    for (const auto& vectors : {pose.translations, pose.scales}) {
      for (int i = 0; i < vectors.size; ++i, next += 3) Eigen::Map<Vec3<T>>{next} = vectors[i];
    }
  }

  LISSOM_FLATTEN void write(const BasicPoseView<T>& pose) const {
    if (pose.rotations.stride == 4 * sizeof(T)) {
      zip<4>(pose.rotations.data, rotations_, planes_at(data(), pose.rotations.order));
    } else {
      for (int i = 0; i < rotations_; ++i) zip<4>(pose.rotations.at(i), 1, planes_at(data() + i, pose.rotations.order));
    }
    const T* next = data() + 3 * plane_;
    for (const auto& vectors : {pose.translations, pose.scales}) {
      for (int i = 0; i < vectors.size; ++i, next += 3) vectors.set(i, Vec3<T>(next));
    }
  }

  /// Stores a displacement as three numbers a track.
  LISSOM_FLATTEN void write_displacement(T* target) const {
    zip<3>(target, rotations_, planes_at(data(), QuatOrder::xyzw));
    std::copy_n(data() + 3 * plane_, 3 * vectors_, target + 3 * static_cast<std::ptrdiff_t>(rotations_));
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

  /// Adds 1 to a joint's entry of `runs` where this unnormalised base is far from `pose`, and else sets it to 0.
  /// An entry that has reached `enough` stays.
  LISSOM_FLATTEN void count_strays(const Planes& pose, T enough, T* runs) const {
    constexpr double half_cosine = 0.64;  // 100 degrees
    constexpr double shrunk = 0.5;        // A mean of quaternions that is shorter than this has averaged a spin away.
    for (std::size_t i = 0; i < plane_; i += Lanes::size) {
      const Quat<Lanes> mean = rotation(i);
      const Lanes square = mean.dot(mean), run = Lanes::load(runs + i);
      const auto away = square < squared(shrunk) || squared(mean.dot(pose.rotation(i))) < square * squared(half_cosine);
      select(away || run >= enough, minimum(run + 1, Lanes(enough)), Lanes(0)).store(runs + i);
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
  // With a constant stride and planes that cannot overlap, compilers turn these loops into shuffles.
  static void unzip(const T* __restrict packed, int count, T* __restrict a, T* __restrict b, T* __restrict c,
                    T* __restrict d) {
    for (std::ptrdiff_t i = 0; i < count; ++i)
      a[i] = packed[4 * i], b[i] = packed[4 * i + 1], c[i] = packed[4 * i + 2], d[i] = packed[4 * i + 3];
  }
  template <int Width>
  static void zip(T* __restrict packed, int count, const std::array<const T*, 4> planes) {
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      for (int k = 0; k < Width; ++k) packed[Width * i + k] = planes[k][i];
    }
  }

  template <typename S>
  LISSOM_INLINE std::array<S*, 4> planes_at(S* x, QuatOrder order) const {
    S *y = x + plane_, *z = y + plane_, *w = x + real_;
    return order == QuatOrder::xyzw ? std::array{x, y, z, w} : std::array{w, x, y, z};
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
