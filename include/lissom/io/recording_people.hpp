/// \file
/// Which of a whole recording's bodies are the performer's.
#pragma once

#include <lissom/io/recording_sensor.hpp>
#include <lissom/sensor/person_follower.hpp>
#include <set>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io::detail {

inline std::vector<TrackedBody> tracked_bodies(const SensorLayout& layout, const RawMoment& moment) {
  std::vector<TrackedBody> bodies;
  bodies.reserve(moment.bodies.size());
  for (const RawBody& body : moment.bodies) bodies.push_back(TrackedBody::of(body.id, frame_of<float>(layout, body)));
  return bodies;
}

/// Follows people through a recording, forwards and backwards from where their id first shows.
class People {
 public:
  People(const RawRecording& recording, const SensorLayout& layout, double seconds_in_stamp) {
    for (const RawMoment& moment : recording.moments) {
      times_.push_back((moment.stamp - recording.origin()) * seconds_in_stamp);
      for (const TrackedBody& body : bodies_.emplace_back(tracked_bodies(layout, moment))) {
        if (is_finite(body.place)) presence_[body.id] += body.prominence();
      }
    }
  }

  /// One person, under whatever ids.
  struct Trail {
    std::vector<int> bodies;  ///< For each moment, an index or none.
    double presence = 0;
  };

  /// The trail of the person with this id, or else of the one who is most in view.
  Trail trail_of(std::optional<std::uint64_t> wanted) {
    if (wanted) return follow(*wanted);
    constexpr std::size_t most_tried = 16;
    std::vector<std::pair<double, std::uint64_t>> ranked;
    ranked.reserve(presence_.size());
    for (const auto& [id, presence] : presence_) ranked.emplace_back(-presence, id);
    std::sort(ranked.begin(), ranked.end());
    ranked.resize(minimum(ranked.size(), most_tried));
    Trail best{std::vector(bodies_.size(), none)};
    for (const auto& [presence, id] : ranked) {
      if (Trail trail = follow(id); trail.presence > best.presence) best = std::move(trail);
    }
    return best;
  }

 private:
  Trail follow(std::uint64_t id) {
    const auto shows = [&](const std::vector<TrackedBody>& bodies) {
      return std::any_of(bodies.begin(), bodies.end(), [&](const TrackedBody& body) { return body.id == id; });
    };
    std::set<std::uint64_t> others;
    for (const std::vector<TrackedBody>& bodies : bodies_) {
      if (!shows(bodies)) continue;
      for (const TrackedBody& body : bodies) others.insert(body.id);
    }
    Trail trail{std::vector(bodies_.size(), none)};
    const auto first = std::find_if(bodies_.begin(), bodies_.end(), shows) - bodies_.begin();
    for (const int step : {-1, 1}) {
      PersonFollower follower(id);
      for (auto moment = first; moment >= 0 && moment < std::ssize(bodies_); moment += step) {
        for (TrackedBody& body : bodies_[moment]) body.is_other = others.contains(body.id);
        const int body = trail.bodies[moment] = follower.update(bodies_[moment], times_[moment]);
        if (body != none) trail.presence += bodies_[moment][body].prominence();
      }
    }
    return trail;
  }

  std::vector<double> times_;
  std::vector<std::vector<TrackedBody>> bodies_;
  std::map<std::uint64_t, double> presence_;
};

/// Turns moments into one person's frames, and tells of those who were left out.
template <typename T>
class PersonFrames {
 public:
  using Pass = std::function<void(const SensorFrame<T>&, double time)>;

  PersonFrames(const RawRecording& recording, const SensorLayout& layout, double seconds_in_stamp, Pass pass)
      : recording_(recording),
        layout_(layout),
        origin_(recording.origin()),
        unit_(seconds_in_stamp),
        pass_(std::move(pass)) {}

  double time_of(const RawMoment& moment) { return (moment.stamp - origin_) * unit_; }

  /// `body` is the person's index in the moment, or none.
  void add(const RawMoment& moment, int body) {
    constexpr std::size_t most_named = 8;
    if (body != none && !followed_) followed_ = moment.bodies[body].id;
    for (const RawBody& other : moment.bodies) {
      if ((body == none || other.id != moment.bodies[body].id) && others_.size() < most_named) others_.insert(other.id);
    }
    pass_(body == none ? SensorFrame<T>() : frame_of<T>(layout_, moment.bodies[body]), time_of(moment));
  }

  Result<void> finish(const RecordingOptions& options) {
    if (followed_) others_.erase(*followed_);
    std::string ids;
    for (const std::uint64_t id : others_) ids.append(ids.empty() ? "" : ", ").append(std::to_string(id));
    if (!followed_ && options.body)
      return fail(recording_.source, ": there is no body ", *options.body, "; the ids are ", ids);
    if (!followed_) return fail(recording_.source, ": no frame shows a body");
    if (!others_.empty() && !options.body)
      recording_.warn(fail(recording_.source, ": followed body ", *followed_, ", and left out ", ids).message);
    return {};
  }

 private:
  const RawRecording& recording_;
  SensorLayout layout_;
  double origin_;
  double unit_;
  Pass pass_;

  std::optional<std::uint64_t> followed_;
  std::set<std::uint64_t> others_;
};

}  // namespace lissom::inline v0::io::detail
LISSOM_END_HEADER
