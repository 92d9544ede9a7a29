#include "smoothing.hpp"

namespace lissom::inline v0 {

template Result<SmoothReport> detail::smooth_tracks(const BasicClipView<double>&, const detail::Body&,
                                                    const SmoothOptions<double>&, const Certainty<double>&, Memory);
template Result<SmoothReport> detail::play(detail::Body, const BasicClipView<double>&,
                                           const LiveSmootherOptions<double>&, std::span<const double>, Memory);
template Result<Layers<double>> decompose(const Skeleton<double>&, const ConstClipView<double>&,
                                          const SmoothOptions<double>&, const Certainty<double>&, Memory);
template Result<PointLayers<double>> decompose(const PointsView<const double>&, const SmoothOptions<double>&,
                                               const Certainty<double>&, Memory);
template decltype(compose<double>) compose<double>;

}  // namespace lissom::inline v0

namespace lissom::jobs {
namespace {

// Calls `visit` with the first of three frames in a row, for runs all along a clip but clear of a T-pose at its start.
template <typename Visit>
void for_probed_runs(int frames, int points, Visit visit) {
  constexpr int enough_samples = 25'000;  // For a mean of three digits.
  const int most_runs = clamped(enough_samples / maximum(points, 1), 50, 500);
  for (int first = frames > 3 ? 1 : 0; first + 3 <= frames; first += frames / most_runs + 1) visit(first);
}

void probe_run(const PointsView<const double>& points, int first, std::vector<Vec3<double>>& places,
               std::vector<Vec3<double>>& accelerations) {
  const double before = points.times[first + 1] - points.times[first];
  const double after = points.times[first + 2] - points.times[first + 1];
  for (int point = 0; point < points.first.size; ++point) {
    const Vec3<double> place = places.emplace_back(points[first + 1][point]);
    const Vec3<double> change = (points[first + 2][point] - place) / after - (place - points[first][point]) / before;
    accelerations.emplace_back(change * 2 / (before + after));
  }
}

// The mean of those lengths that are finite.
template <typename Length>
double mean_length(std::size_t count, Length length) {
  double sum = 0;
  double finite = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (const double value = length(i); is_finite(value)) sum += value, ++finite;
  }
  return sum / maximum(finite, 1.0);
}

}  // namespace

Probe::Probe(const Skeleton<double>& skeleton, const ConstClipView<double>& clip) {
  for_probed_runs(clip.size(), skeleton.size(), [&](int first) {
    const Points<double> run = world_positions(skeleton, clip.frames(first, 3));
    probe_run(run.view(), 0, places_, accelerations_);
  });
}

Probe::Probe(const PointsView<const double>& points) {
  for_probed_runs(points.size(), points.first.size,
                  [&](int first) { probe_run(points, first, places_, accelerations_); });
}

double Probe::jitter() const {
  return mean_length(accelerations_.size(), [&](std::size_t i) { return accelerations_[i].norm(); });
}

double Probe::distance_to(const Probe& other) const {
  return mean_length(places_.size(), [&](std::size_t i) { return (other.places_[i] - places_[i]).norm(); });
}

}  // namespace lissom::jobs
