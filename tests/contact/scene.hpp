// A character, a clip and the measures that the foot tests share. The measures use forward kinematics alone.
#pragma once

#include <doctest/doctest.h>

#include <functional>
#include <lissom/contact/clean_feet.hpp>
#include <synthetic/walk.hpp>

namespace feet {

using namespace lissom;
using Vec = Vec3<double>;
using Options = FootLockOptions<double>;
using synthetic::Gait;

inline const Options on_floor{.ground = Ground<double>::level(0)};

inline Quat<double> turn(double angle, const Vec& axis) { return Quat<double>(Eigen::AngleAxisd(angle, axis)); }

inline FootContact true_contact(double time, int leg) {
  const auto [left_heel, left_toe, right_heel, right_toe] = Gait::contacts(time);
  return leg == 0 ? FootContact{left_heel, left_toe} : FootContact{right_heel, right_toe};
}

template <typename T>
std::vector<Leg> legs_by_name(const Skeleton<T>& skeleton) {
  std::vector<Leg> legs;
  for (const std::string side : {"Left", "Right"}) {
    legs.push_back({skeleton.find(side + "UpLeg"), skeleton.find(side + "Leg"), skeleton.find(side + "Foot"),
                    skeleton.find(side + "ToeBase")});
  }
  return legs;
}

// The made-up person, with each joint passed through `change`.
inline Skeleton<double> changed_person(const std::function<void(Joint<double>&)>& change) {
  const Skeleton<double> person = synthetic::person<double>();
  std::vector<Joint<double>> joints;
  for (int joint = 0; joint < person.size(); ++joint) change(joints.emplace_back(person.joint(joint)));
  return *Skeleton<double>::create(joints);
}

struct Scene {
  Skeleton<double> skeleton;
  Clip<double> clip;
  std::vector<Leg> legs = legs_by_name(skeleton);
  Vector<FootContact> contacts = {};

  static Scene walk(const Gait& gait, const Skeleton<double>& skeleton = synthetic::person<double>()) {
    return {skeleton, synthetic::walk(skeleton, gait)};
  }

  // Standing on the floor at 60 frames a second, with the knees bent by `bend`.
  static Scene stand(double seconds, double bend = 0.5) {
    const Skeleton<double> skeleton = synthetic::person<double>();
    Scene scene{skeleton, Clip<double>(skeleton, static_cast<int>(seconds * 60), 1.0 / 60)};
    for (int frame = 0; frame < scene.size(); ++frame) {
      for (const Leg& leg : scene.legs) scene.bend_leg(frame, leg, -bend / 2, bend, -bend / 2);
      scene.shift(frame, {0, -scene.at(frame, scene.legs[0].toe).y(), 0});
    }
    return scene;
  }

  int size() const { return clip.size(); }
  double time(int frame) const { return clip.times()[frame]; }
  Vec at(int frame, int joint) const { return world_transform(skeleton, clip[frame], joint).translation; }
  FootContact contact(int frame, int leg) const { return contacts[frame * legs.size() + leg]; }

  void bend_leg(int frame, const Leg& leg, double hip, double knee, double ankle) {
    for (const auto& [joint, angle] : {std::pair(leg.hip, hip), {leg.knee, knee}, {leg.ankle, ankle}}) {
      clip[frame].rotations.set(joint, turn(angle, Vec::UnitX()));
    }
  }

  void shift(int frame, const Vec& by) { clip[frame].translations.set(0, clip[frame].translations[0] + by); }

  // Turns one frame about `centre`.
  void spin(int frame, const Quat<double>& by, const Vec& centre = Vec::Zero()) {
    clip[frame].translations.set(0, centre + by * Vec(clip[frame].translations[0] - centre));
    clip[frame].rotations.set(0, by * clip[frame].rotations[0]);
  }

  Scene cleaned(bool live, const Options& options = {}, std::span<const FootContact> given = {}) const {
    Scene result = *this;
    auto report =
        (live ? clean_feet_live<double> : clean_feet<double>)(skeleton, legs, result.clip, options, given, {});
    REQUIRE_MESSAGE(report, report.error().message);
    result.contacts = report->contacts;
    return result;
  }

  // The most that `measure(frame)` reaches from frame `first` on.
  double worst(const std::function<double(int)>& measure, int first = 0) const {
    double most = 0;
    for (int frame = first; frame < size(); ++frame) {
      const double value = measure(frame);
      REQUIRE(is_finite(value));
      most = std::max(most, value);
    }
    return most;
  }

  // The farthest that any joint is from its place in `other`.
  double distance(const Scene& other, int first = 0) const {
    const Points<double> a = world_positions(skeleton, clip);
    const Points<double> b = world_positions(other.skeleton, other.clip);
    const auto apart = [&](int frame) {
      double most = 0;
      for (int joint = 0; joint < skeleton.size(); ++joint)
        most = std::max((a.view()[frame][joint] - b.view()[frame][joint]).norm(), most);
      return most;
    };
    return worst(apart, first);
  }

  // The mean of `measure(frame, joint)` over the ankles and toes that the gait has had planted for a frame.
  double while_planted(const std::function<double(int, int)>& measure, int first = 1) const {
    double sum = 0;
    int count = 0;
    for (int frame = first; frame < size(); ++frame) {
      for (int point = 0; point < 4; ++point) {
        const int joint = point % 2 == 0 ? legs[point / 2].ankle : legs[point / 2].toe;
        if (joint == none || !Gait::contacts(time(frame))[point] || !Gait::contacts(time(frame - 1))[point]) continue;
        sum += measure(frame, joint);
        ++count;
      }
    }
    REQUIRE(count > 0);
    return sum / count;
  }

  // Metres a second, horizontally.
  double sliding(int first = 1) const {
    const auto speed = [&](int frame, int joint) {
      const Vec move = at(frame, joint) - at(frame - 1, joint);
      return std::hypot(move.x(), move.z()) / std::max(time(frame) - time(frame - 1), 1e-3);
    };
    return while_planted(speed, first);
  }

  // The mean distance of planted soles from a floor whose height is `floor(z)`.
  double off_floor(const std::function<double(double)>& floor, int first = 1) const {
    const auto miss = [&](int frame, int joint) {
      const bool is_ankle = joint == legs[0].ankle || joint == legs[1].ankle;
      return std::abs(at(frame, joint).y() - (is_ankle ? synthetic::ankle_height : 0) - floor(at(frame, joint).z()));
    };
    return while_planted(miss, first);
  }
};

// Makes the rest of a test run twice: live, and with look-ahead.
inline bool live_or_not() {
  bool live = false;
  SUBCASE("live") { live = true; }
  SUBCASE("offline") { live = false; }
  return live;
}

}  // namespace feet
