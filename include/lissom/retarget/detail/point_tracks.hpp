/// \file
/// Bare points as one track each, with the robust statistics from which a skeleton is fitted.
#pragma once

#include <algorithm>
#include <lissom/core/detail/quantile.hpp>
#include <lissom/core/points.hpp>
#include <lissom/core/skeleton.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// The value below which `share` of the finite values lie, or NaN if there is none.
template <typename T>
T finite_quantile(Vector<T> values, double share = 0.5) {
  std::erase_if(values, [](T value) { return !is_finite(value); });
  if (values.empty()) return missing<T>;
  return value_at_rank(values, std::lround(share * static_cast<double>(values.size() - 1)));
}

/// Sorts by a finite `cost`, and equals by their index. `std::stable_sort` would draw on the global heap.
template <typename Cost>
void sort_indices(Vector<int>& indices, Cost cost) {
  std::sort(indices.begin(), indices.end(),
            [&](int a, int b) { return std::pair(cost(a), a) < std::pair(cost(b), b); });
}

template <typename T>
class PointTracks {
 public:
  /// How far apart two points stay: the median, and the mean departure from it with the worst tenth left out.
  struct Distance {
    T median, spread;
  };

  /// A sample with no confidence is unseen. So is one at exactly zero, which is what loggers write for none, unless
  /// the point is always there, as the hips of root-relative data are.
  PointTracks(const Points<T>& points, Memory memory)
      : tracks_(points.names.size(), Track(memory), memory), samples_(memory) {
    constexpr int most_samples = 400;  // Medians gain nothing from more frames.
    const PointsView<const T> view = points.view();
    for (int point = 0; point < size(); ++point) {
      Track& track = tracks_[point];
      track.reserve(points.times.size());
      for (int frame = 0; frame < view.size(); ++frame) {
        const bool trusted = points.confidences.empty() || points.confidences[tracks_.size() * frame + point] > 0;
        track.push_back(trusted && is_finite(view[frame][point].squaredNorm()) ? view[frame][point] : unseen());
      }
      const auto zero = [](const Vec3<T>& at) { return at == Vec3<T>::Zero(); };
      const auto elsewhere = [&](const Vec3<T>& at) { return is_finite(at) && !zero(at); };
      if (std::any_of(track.begin(), track.end(), elsewhere))
        std::replace_if(track.begin(), track.end(), zero, unseen());
    }
    for (int frame = 0; frame < view.size(); ++frame) {
      if (std::any_of(tracks_.begin(), tracks_.end(),
                      [&](const Track& t) { return is_finite(t[frame]) && !t[frame].isZero(0); })) {
        samples_.push_back(frame);
      }
    }
    const std::size_t kept = minimum<std::size_t>(samples_.size(), most_samples);
    for (std::size_t i = 0; i < kept; ++i) samples_[i] = samples_[i * samples_.size() / kept];
    samples_.resize(kept);
  }

  Memory memory() const { return samples_.get_allocator().memory; }
  int size() const { return static_cast<int>(tracks_.size()); }
  /// NaN where the track was not seen, and for none.
  Vec3<T> at(int track, int frame) const { return track == none ? unseen() : tracks_[track][frame]; }
  /// The frames from which statistics are taken.
  const Vector<int>& samples() const { return samples_; }

  /// Adds the track that lies `share` of the way between two others.
  int between(int from, int to, T share = T(0.5)) {
    Track track = tracks_[from];
    for (std::size_t frame = 0; frame < track.size(); ++frame)
      track[frame] += (tracks_[to][frame] - track[frame]) * share;
    tracks_.push_back(std::move(track));
    return size() - 1;
  }

  /// Negates one coordinate of everything.
  void mirror(int axis) {
    for (Track& track : tracks_) {
      for (Vec3<T>& at : track) at[axis] = -at[axis];
    }
  }

  /// `value(frame)` for each of `frames`.
  template <typename Value>
  static Vector<T> gather(const Vector<int>& frames, Value value) {
    Vector<T> values(frames.size(), frames.get_allocator());
    std::transform(frames.begin(), frames.end(), values.begin(), value);
    return values;
  }

  /// Each coordinate's median of `value(frame)`.
  template <typename Value>
  static Vec3<T> median_vector(const Vector<int>& frames, Value value) {
    const Vector<T> empty(frames.get_allocator());
    std::array<Vector<T>, 3> axes{empty, empty, empty};
    for (const int frame : frames) {
      const Vec3<T> v = value(frame);
      for (int axis = 0; axis < 3; ++axis) axes[axis].push_back(v[axis]);
    }
    return {finite_quantile(axes[0]), finite_quantile(axes[1]), finite_quantile(axes[2])};
  }

  /// NaN if the two are never seen together.
  Distance distance(int a, int b) const {
    constexpr double kept = 0.9;
    Vector<T> lengths = gather(samples_, [&](int frame) { return (at(a, frame) - at(b, frame)).norm(); });
    const T median = finite_quantile(lengths);
    std::erase_if(lengths, [](T length) { return !is_finite(length); });
    for (T& length : lengths) length = abs(length - median);
    const T most = finite_quantile(lengths, kept);
    T sum = 0;
    for (const T off : lengths) sum += minimum(off, most);
    return {median, lengths.empty() ? missing<T> : sum / static_cast<T>(lengths.size())};
  }

  /// A quick guess at `distance` from a few frames, with plain means for both figures.
  Distance rough_distance(int a, int b) const {
    constexpr std::size_t looks = 24;
    std::array<T, looks> lengths{};
    std::size_t count = 0;
    T mean = 0, spread = 0;
    for (std::size_t i = 0; i < samples_.size(); i += samples_.size() / looks + 1) {
      const T length = (at(a, samples_[i]) - at(b, samples_[i])).norm();
      if (is_finite(length)) mean += lengths[count++] = length;
    }
    if (count == 0) return distance(a, b);
    mean /= static_cast<T>(count);
    for (std::size_t i = 0; i < count; ++i) spread += abs(lengths[i] - mean);
    return {mean, spread / static_cast<T>(count)};
  }

 private:
  using Track = Vector<Vec3<T>>;

  static Vec3<T> unseen() { return Vec3<T>::Constant(missing<T>); }

  Vector<Track> tracks_;
  Vector<int> samples_;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
