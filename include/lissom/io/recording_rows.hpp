/// \file
/// A sensor's recording as its file gives it, before anything is known of the sensor.
#pragma once

#include <cstring>
#include <deque>
#include <functional>
#include <lissom/io/points_read.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io {

inline constexpr std::size_t max_bodies = 100;  ///< At one time in a recording. Trackers report up to ten.

/// The id that text stands for: the whole number, of which Kinect's have more digits than a `double`, or else a hash.
inline std::uint64_t body_id(std::string_view text) {
  std::uint64_t id = 0;
  const bool is_whole = std::from_chars(text.data(), text.data() + text.size(), id).ec == std::errc();
  const bool is_plain = text.find_first_not_of("0123456789.") == std::string_view::npos;
  return text.empty() || (is_whole && is_plain) ? id : std::hash<std::string_view>()(text);
}

namespace detail {

/// One body at one time, in `float` as sensors give it.
struct RawBody {
  std::uint64_t id = 0;
  std::vector<std::array<float, 4>> joints;  ///< x, y, z and confidence; NaN where the file has none.

  bool shows_any_joint() const {
    return std::any_of(joints.begin(), joints.end(), [](const std::array<float, 4>& joint) {
      return is_finite(joint[0] + joint[1] + joint[2]) && (joint[0] != 0 || joint[1] != 0 || joint[2] != 0);
    });
  }

  bool repeats(const RawBody& other) const {
    return id == other.id && joints.size() == other.joints.size() &&
           std::memcmp(joints.data(), other.joints.data(), std::span(joints).size_bytes()) == 0;
  }
};

/// All the bodies at one time, which is in the file's own unit.
struct RawMoment {
  double stamp = 0;
  std::vector<RawBody> bodies = {};
};

/// What the readers of both formats fill.
struct RawRecording {
  std::string source;                                    ///< Its name in messages.
  std::function<void(const std::string& warning)> warn;  ///< Takes "file:line: what".
  std::function<Result<void>()> on_moment = {};          ///< If set, called whenever `moments` is complete so far.
  std::vector<std::string> names = {};                   ///< Of the joints. The SDK's JSON gives them last.
  Clock clock = {};
  std::deque<RawMoment> moments = {};
  std::size_t rows = 0;
  std::size_t clashes = 0;  ///< Rows with the time and id of the one before, but other positions.

  Error shared_times() const {
    return fail(source,
                ": many rows share a time; it needs finer times, or a body_id column if it holds several people");
  }

  /// The stamp from which times count: the first, unless that is a huge stray one, which would cost the rest their
  /// digits.
  double origin() const {
    constexpr double stray = 1000;  // Times the second stamp.
    if (moments.size() < 2) return moments.empty() ? 0 : moments[0].stamp;
    return moments[abs(moments[0].stamp) > stray * (1 + abs(moments[1].stamp)) ? 1 : 0].stamp;
  }

  /// Whether a row with this stamp belongs to the last moment.
  bool continues(double stamp) const { return !moments.empty() && moments.back().stamp == stamp; }

  Result<void> add(double stamp, RawBody body) {
    if (++rows > max_frames) return fail(source, ": more frames than the limit of ", max_frames);
    if (!continues(stamp)) moments.push_back({stamp});
    std::vector<RawBody>& bodies = moments.back().bodies;
    const auto any = [&](auto holds) { return std::any_of(bodies.begin(), bodies.end(), holds); };
    if (!body.shows_any_joint() || any([&](const RawBody& other) { return body.repeats(other); })) return {};
    if (bodies.size() == max_bodies) return shared_times();
    clashes += any([&](const RawBody& other) { return other.id == body.id; }) ? 1 : 0;
    bodies.push_back(std::move(body));
    return {};
  }

  Result<void> end_moment() const { return on_moment ? on_moment() : Result<void>(); }
};

}  // namespace detail
}  // namespace lissom::inline v0::io
LISSOM_END_HEADER
