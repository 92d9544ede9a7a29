// A made-up person and their walk, whose true contacts are known. The demo, examples, tests and benchmarks use it.
// Metres, Y up, facing +Z with the left at +X. Planted toe joints are at height 0.
#pragma once

#include <array>
#include <lissom/core/clip.hpp>
#include <numbers>
#include <string>
#include <vector>

namespace synthetic {

inline constexpr double thigh_length = 0.43;
inline constexpr double shin_length = 0.41;
inline constexpr double ankle_height = 0.07;
inline constexpr double toe_ahead = 0.14;

/// A 28-joint body in a T pose, with perfectly straight limbs and Mixamo's names.
template <typename T>
lissom::Skeleton<T> person() {
  struct Bone {
    std::string name;
    std::string parent;
    lissom::Vec3<double> offset;
  };
  std::vector<Bone> bones{{"Hips", "", {0, 0.05 + thigh_length + shin_length + ankle_height, 0}},
                          {"Spine", "Hips", {0, 0.10, 0}},
                          {"Spine1", "Spine", {0, 0.13, 0}},
                          {"Spine2", "Spine1", {0, 0.13, 0}},
                          {"Neck", "Spine2", {0, 0.16, 0}},
                          {"Head", "Neck", {0, 0.10, 0}},
                          {"HeadTop", "Head", {0, 0.17, 0}},
                          {"HeadTop_End", "HeadTop", {0, 0.01, 0}}};
  for (const auto& [side, x] : {std::pair<std::string, double>{"Left", 1}, {"Right", -1}}) {
    bones.insert(bones.end(), {{side + "Shoulder", "Spine2", {0.04 * x, 0.11, 0}},
                               {side + "Arm", side + "Shoulder", {0.14 * x, 0, 0}},
                               {side + "ForeArm", side + "Arm", {0.29 * x, 0, 0}},
                               {side + "Hand", side + "ForeArm", {0.26 * x, 0, 0}},
                               {side + "Hand_End", side + "Hand", {0.17 * x, 0, 0}},
                               {side + "UpLeg", "Hips", {0.09 * x, -0.05, 0}},
                               {side + "Leg", side + "UpLeg", {0, -thigh_length, 0}},
                               {side + "Foot", side + "Leg", {0, -shin_length, 0}},
                               {side + "ToeBase", side + "Foot", {0, -ankle_height, toe_ahead}},
                               {side + "ToeBase_End", side + "ToeBase", {0, 0, 0.06}}});
  }
  // Depth first, as files list their joints.
  std::vector<lissom::Joint<T>> joints;
  const auto add_children = [&](const auto& self, const std::string& name, int index) -> void {
    for (const Bone& bone : bones) {
      if (bone.parent != name) continue;
      joints.push_back(
          {.name = bone.name, .parent = index, .rest = {.translation = lissom::converted<T>(bone.offset)}});
      self(self, bone.name, static_cast<int>(joints.size()) - 1);
    }
  };
  add_children(add_children, "", lissom::none);
  return *lissom::Skeleton<T>::create(joints);
}

/// How the person walks.
struct Gait {
  double seconds = 6;
  double rate = 60;  ///< Frames a second.
  double speed = 1;  ///< Metres a second. The legs reach up to about 1.
  double skate = 0;  ///< The hips travel this share farther than the steps do, so the feet slide.
  double rise = 0;   ///< Each footfall is this much higher than the one before, as on stairs or a slope.

  static constexpr double cycle = 1.1;     ///< Seconds for a step with each foot.
  static constexpr double heel_off = 0.4;  ///< The share of a cycle for which the foot is flat.
  static constexpr double toe_off = 0.6;   ///< The share for which the toe is planted.

  int frames() const { return static_cast<int>(std::lround(seconds * rate)); }

  /// Cycles since a foot first landed. Side 0 is the left.
  static double cycles(int side, double time) { return time / cycle + 0.5 * side; }

  /// The true contacts: left heel, left toe, right heel, right toe.
  static std::array<bool, 4> contacts(double time) {
    const double left = std::fmod(cycles(0, time), 1);
    const double right = std::fmod(cycles(1, time), 1);
    return {left < heel_off, left < toe_off, right < heel_off, right < toe_off};
  }
};

namespace detail {

inline lissom::Quat<double> turn(double angle, int axis) {
  return lissom::Quat<double>(Eigen::AngleAxisd(angle, lissom::Vec3<double>::Unit(axis)));
}

// The local rotations of hip, knee, ankle and toe about X, by the law of cosines in the plane of the walk.
inline std::array<double, 4> leg_angles(const Gait& gait, int side, double time, const lissom::Vec3<double>& hip) {
  const double cycles = Gait::cycles(side, time);
  const double phase = std::fmod(cycles, 1);
  const double swing = lissom::saturated((phase - Gait::toe_off) / (1 - Gait::toe_off));
  const double pitch =
      0.7 * (lissom::smoothstep((phase - Gait::heel_off) / 0.3) - lissom::smoothstep((phase - 0.7) / 0.3));
  const double footfall = std::floor(cycles) - 0.5 * side;
  const double lift = (0.06 + std::abs(gait.rise)) * lissom::squared(std::sin(std::numbers::pi * swing));
  const double strides = footfall + lissom::smoothstep(swing);
  const lissom::Vec3<double> toe(0, 2 * gait.rise * strides + lift,
                                 (strides + 0.25) * gait.speed * Gait::cycle + toe_ahead);
  const lissom::Vec3<double> reach = toe - turn(pitch, 0) * lissom::Vec3<double>(0, -ankle_height, toe_ahead) - hip;

  const auto angle_between = [](double a, double b, double opposite) {
    return std::acos(lissom::clamped((a * a + b * b - opposite * opposite) / (2 * a * b), -1.0, 1.0));
  };
  const double thigh = std::atan2(-reach.z(), -reach.y()) - angle_between(thigh_length, reach.norm(), shin_length);
  const double knee = std::numbers::pi - angle_between(thigh_length, shin_length, reach.norm());
  return {thigh, knee, pitch - thigh - knee, -pitch * (1 - lissom::smoothstep(2 * swing))};
}

}  // namespace detail

/// A walk along +Z for `person()`, or for any skeleton with its names and leg bones.
template <typename T>
lissom::Clip<T> walk(const lissom::Skeleton<T>& skeleton, const Gait& gait = {}) {
  lissom::Clip<T> clip(skeleton, gait.frames(), 1 / gait.rate);
  for (int frame = 0; frame < clip.size(); ++frame) {
    const double time = clip.view().time(frame);
    const double beat = 2 * std::numbers::pi * Gait::cycles(0, time);
    const auto pose = [&](const std::string& name, const lissom::Quat<double>& rotation) {
      clip[frame].rotations.set(skeleton.find(name), rotation.template cast<T>());
    };
    const double floor = gait.rise * (2 * Gait::cycles(0, time) - 0.5) - 0.7 * std::abs(gait.rise);
    const lissom::Vec3<double> hip(0, floor + ankle_height + 0.795 - 0.017 * std::cos(2 * beat), gait.speed * time);
    const lissom::Vec3<double> hips = hip + lissom::Vec3<double>(0, 0.05, gait.skate * hip.z());
    clip[frame].translations.set(skeleton.translation_slot(skeleton.find("Hips")), lissom::converted<T>(hips));
    pose("Spine1", detail::turn(0.08 * std::cos(beat), 1) * detail::turn(0.05, 0));
    pose("Neck", detail::turn(-0.08 * std::cos(beat), 1));

    for (const int side : {0, 1}) {
      const std::string name = side == 0 ? "Left" : "Right";
      const double x = side == 0 ? 1 : -1;
      const std::array<double, 4> angles = detail::leg_angles(gait, side, time, hip);
      pose(name + "UpLeg", detail::turn(angles[0], 0));
      pose(name + "Leg", detail::turn(angles[1], 0));
      pose(name + "Foot", detail::turn(angles[2], 0));
      pose(name + "ToeBase", detail::turn(angles[3], 0));
      pose(name + "Arm", detail::turn(0.35 * x * std::cos(beat), 0) * detail::turn(-1.4 * x, 2));
      pose(name + "ForeArm", detail::turn(-0.45 * x + 0.2 * std::cos(beat), 1));
    }
  }
  return clip;
}

}  // namespace synthetic
