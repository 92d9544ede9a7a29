/// \file
/// A recording's frames put in order, denoised, and brought to a steady rate.
#pragma once

#include <lissom/decomposition/smooth.hpp>
#include <lissom/pipeline/detail/body_points.hpp>
#include <lissom/pipeline/detail/sensor_clock.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// BodyPoints at the given times, none of them seen.
template <typename T>
Points<T> unseen_points(std::span<const double> times, Memory memory) {
  return {Vector<String>(body_point_count, String(memory), memory), Vector<double>(times.begin(), times.end(), memory),
          Vector<T>(3 * times.size() * body_point_count, missing<T>, memory),
          Vector<T>(times.size() * body_point_count, 0, memory)};
}

template <typename T>
struct SensorTake {
  Points<T> points;  // The frames with a body, from 0 at the recording's first time.
  double duration;
  int offered;  // Frames, with those that were dropped.

  static Result<SensorTake> create(std::span<const SensorFrame<T>> frames, std::span<const double> stamps,
                                   Memory memory) {
    if (auto valid = validate_stamps(frames.size(), stamps.size()); !valid) return valid.error();
    Vector<std::pair<double, std::size_t>> rows(memory);
    SensorClock clock;
    double start = 1e300, end = -start;
    for (std::size_t row = 0; row < frames.size(); ++row) {
      const std::optional<double> time = clock.read(stamps[row]);
      if (!time) continue;
      start = minimum(start, *time), end = maximum(end, *time);
      rows.emplace_back(*time, row);
    }
    std::sort(rows.begin(), rows.end());
    SensorTake take{unseen_points<T>({}, memory), end - start, static_cast<int>(frames.size())};
    Points<T>& points = take.points;
    for (const auto& [time, row] : rows) {
      SensorFrame<T> frame = frames[row];
      if ((!points.times.empty() && points.times.back() == time - start) || !sift(frame)) continue;
      points.times.push_back(time - start);
      for (const Vec3<T>& position : frame.positions)
        points.positions.insert(points.positions.end(), position.data(), position.data() + 3);
      points.confidences.insert(points.confidences.end(), frame.confidences.begin(), frame.confidences.end());
    }
    if (points.times.empty()) return nobody_seen();
    return take;
  }

  /// Smooths each stretch between two gaps by itself.
  Result<void> denoise(Memory memory) {
    const PointsView<T> all = points.view();
    for (std::size_t start = 0, end = 1; start < all.times.size(); start = end++) {
      while (end < all.times.size() && all.times[end] - all.times[end - 1] <= longest_sensor_gap) ++end;
      const PointsView<T> stretch{all[static_cast<int>(start)], all.times.subspan(start, end - start),
                                  all.frame_stride};
      const auto confidences =
          std::span(points.confidences).subspan(start * body_point_count, (end - start) * body_point_count);
      if (auto done = smooth<T>(stretch, {.expect_spikes = true}, {confidences}, memory); !done) return done.error();
    }
    return {};
  }

  /// Each point between its own sightings. Where those are far apart it is not seen.
  Points<T> at(std::span<const double> steady, Memory memory) const {
    Points<T> result = unseen_points<T>(steady, memory);
    Vector<double> times(memory);
    Vector<int> sightings(memory);
    for (int point = 0; point < body_point_count; ++point) {
      const auto sample = [&](int frame) {
        return static_cast<std::size_t>(frame) * body_point_count + static_cast<std::size_t>(point);
      };
      times.clear(), sightings.clear();
      for (int frame = 0; frame < points.view().size(); ++frame) {
        if (points.confidences[sample(frame)] > 0) times.push_back(points.times[frame]), sightings.push_back(frame);
      }
      if (times.empty()) continue;
      for_each_between(times, steady, [&](int frame, int before, int after, double share) {
        constexpr double slack = 0.05;  // Seconds. A frame this near a sighting is seen, whatever the gap.
        const double nearest = minimum(abs(steady[frame] - times[before]), abs(steady[frame] - times[after]));
        const bool between = share > 0 && share < 1 && times[after] - times[before] <= longest_sensor_gap;
        if (!between && nearest > slack) return;
        const Vec3<T> from = points.view()[sightings[before]][point], to = points.view()[sightings[after]][point];
        result.view()[frame].set(point, from + (to - from) * static_cast<T>(between ? share : std::rint(share)));
        result.confidences[sample(frame)] = points.confidences[sample(sightings[share < 0.5 ? before : after])];
      });
    }
    return result;
  }
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
