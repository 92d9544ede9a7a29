// The made-up walk as a depth sensor sees it: tilted, from above the floor, with drifting noise and foot spikes.
#pragma once

#include <lissom/core/kinematics.hpp>
#include <lissom/sensor/frame.hpp>
#include <synthetic/random.hpp>
#include <synthetic/walk.hpp>

namespace synthetic {

struct DepthSensor {
  unsigned seed = 1;
  double noise = 0.008;  ///< Metres, for each coordinate.
  double spikes = 0.05;  ///< The share of frames in which a foot jumps by 20 cm.
  double pitch = 0.2;    ///< Radians.
  double roll = -0.05;
  double height = 1.1;
  double size = 1;  ///< Of the person, against `person()`.
};

/// A take in which the person walks towards the sensor.
template <typename T>
struct DepthTake {
  struct Source {
    const char* joint;
    lissom::BodyPoint point;
  };
  using enum lissom::BodyPoint;
  static constexpr std::array<Source, 18> sources = {{{"Hips", pelvis},
                                                      {"Spine1", spine},
                                                      {"Neck", neck},
                                                      {"Head", head},
                                                      {"LeftArm", left_shoulder},
                                                      {"LeftForeArm", left_elbow},
                                                      {"LeftHand", left_wrist},
                                                      {"LeftUpLeg", left_hip},
                                                      {"LeftLeg", left_knee},
                                                      {"LeftFoot", left_ankle},
                                                      {"LeftToeBase", left_toe},
                                                      {"RightArm", right_shoulder},
                                                      {"RightForeArm", right_elbow},
                                                      {"RightHand", right_wrist},
                                                      {"RightUpLeg", right_hip},
                                                      {"RightLeg", right_knee},
                                                      {"RightFoot", right_ankle},
                                                      {"RightToeBase", right_toe}}};
  static constexpr auto joints = [] {
    std::array<lissom::SensorJoint, sources.size()> table;
    for (std::size_t i = 0; i < table.size(); ++i) table[i] = {sources[i].joint, lissom::none, sources[i].point};
    return table;
  }();

  explicit DepthTake(const DepthSensor& sensor = {}, const Gait& gait = {.rate = 30, .speed = 0.6})
      : into_sensor{{0, 0, 0},
                    detail::turn(sensor.pitch, 0) * detail::turn(sensor.roll, 2) * detail::turn(std::numbers::pi, 1)} {
    into_sensor.translation = into_sensor.rotation * lissom::Vec3<double>(0, -sensor.height, -5);
    const auto skeleton = person<double>();
    const auto world = lissom::world_positions(skeleton, walk(skeleton, gait));
    Random random(sensor.seed);
    const auto normal = [&] { return 2 * (random.uniform() + random.uniform() + random.uniform() - 1.5); };
    std::vector<lissom::Vec3<double>> noise(sources.size(), lissom::Vec3<double>::Zero());
    times.assign(world.times.begin(), world.times.end());
    frames.resize(times.size()), truth.resize(times.size());
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
      const bool spike = random.uniform() < sensor.spikes;
      frames[frame] = lissom::sensor_frame<T>(layout, [&](int index) {
        const auto [joint, point] = sources[static_cast<std::size_t>(index)];
        lissom::Vec3<double>& error = noise[static_cast<std::size_t>(index)];
        error = 0.6 * error + 0.8 * sensor.noise * lissom::Vec3<double>{normal(), normal(), normal()};
        truth[frame][point] = world.view()[static_cast<int>(frame)][skeleton.find(joint)] * sensor.size;
        lissom::Vec3<double> seen = into_sensor * truth[frame][point] + error;
        if (spike && (point == left_ankle || point == left_toe)) seen.x() += 0.2;
        return lissom::SensorSample<T>{lissom::converted<T>(seen), 1};
      });
    }
  }

  lissom::SensorLayout layout = {.name = "made_up", .joints = joints};
  lissom::Transform<double> into_sensor;  ///< From the walk's space.
  std::vector<double> times;
  std::vector<lissom::SensorFrame<T>> frames;
  std::vector<lissom::SensorFrame<double>> truth;  ///< In the walk's space.
};

}  // namespace synthetic
