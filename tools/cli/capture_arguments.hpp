/// \file
/// The arguments of `lissom capture`, and the library's options that they make.
#pragma once

#include <jobs/capturing.hpp>

#include "batch.hpp"
#include "performers.hpp"

namespace lissom::cli::capturing {

struct Arguments {
  Batch* batch = nullptr;
  std::string sensor, character, axes, body;
  std::optional<double> unit, tilt, roll, floor, output_rate;
  bool live = false, no_foot_lock = false, show = false, loop = false;
  int port = 0;
  SourceOptions loading;
};

inline const Arguments& declare_arguments(Command& command) {
  auto& given = command.state<Arguments>();
  const auto option = [&](const char* name, auto& target, const char* value_name, const char* help) -> Argument& {
    Argument& argument = command.option(name, target, help);
    argument.value_name = value_name;
    return argument;
  };
  given.batch = &Batch::declare(command,
                                "RECORDING OUT: a CSV of joint positions, the Azure Kinect SDK's JSON or - for a pipe, "
                                "and the motion to write; or many recordings, and then a folder",
                                {Inputs::tables, Inputs::documents}, Batch::motion_formats());
  command.option("--live", given.live, "See only the past, as a camera loop does");
  option("--sensor", given.sensor, "NAME",
         "azure_kinect, orbbec_femto, kinect_v2, kinect_v1, nuitrack, zed_34, zed_38 or mediapipe; by default the "
         "joint names tell");
  option("--character", given.character, "FILE", "A humanoid to take the motion, in place of the person's skeleton");
  option("--map", given.loading.map, "MAP.json", "The character's joints for roles that are not found").needs = {
      "--character"};
  command.option("--show", given.show, "Serve a page that shows the joints beside the result, as they come");
  Argument& port = option("--port", given.port, "N", "The page's port; 0 takes a free one");
  port.range = {0, 65535}, port.needs = {"--show"};
  command.option("--loop", given.loop, "Replay a recording until Ctrl-C").needs = {"--show"};
  option("--body", given.body, "ID", "The id of the person to follow, of several");
  option("--tilt", given.tilt, "DEGREES", "How far the sensor looks down; by default it is found").range = {-90, 90};
  option("--roll", given.roll, "DEGREES", "How far it is turned clockwise, seen from behind").range = {-180, 180};
  option("--floor", given.floor, "METRES",
         "The floor's height: -1.2 for a sensor 1.2 m above it; by default it is found");
  command.option("--no-foot-lock", given.no_foot_lock, "Let planted feet drift as the sensor saw them");
  option("--unit", given.unit, "METRES", "The recording's unit, such as 0.001; by default it is found").range = {1e-9,
                                                                                                                 1e3};
  option("--axes", given.axes, "AXES", "The recording's axes that become X, Y (up) and Z, as in --axes=-x,-y,z");
  given.loading.rate = &rate_option(command);
  option("--output-rate", given.output_rate, "FPS", "Frames a second of OUT; by default the recording's").range = {
      1, 1000};
  return given;
}

inline std::array<int, 3> axes_named(const std::string& text) {
  std::vector<int> axes;
  int sign = 1, seen = 0;
  for (const char c : io::lower_case(text)) {
    if (c >= 'x' && c <= 'z') {
      axes.push_back(std::exchange(sign, 1) * (c - 'x' + 1));
      seen |= 1 << (c - 'x');
    } else if (c == '-') {
      sign = -1;
    }
  }
  if (axes.size() != 3 || seen != 0b111) throw WrongCall("--axes must name x, y and z once each, as in --axes=-x,-y,z");
  return {axes[0], axes[1], axes[2]};
}

inline io::RecordingOptions reading_options(const Arguments& given) {
  io::RecordingOptions options{.unit = given.unit, .rate = *given.loading.rate};
  if (!given.sensor.empty()) {
    const Result<SensorLayout> sensor = layout_named(given.sensor);
    if (!sensor) throw WrongCall("--sensor: " + sensor.error().message);
    options.sensor = *sensor;
  }
  if (!given.axes.empty()) options.axes = axes_named(given.axes);
  if (!given.body.empty()) options.body = io::body_id(given.body);
  return options;
}

inline CaptureOptions<double> capture_options(const Arguments& given, const Motion* character) {
  CaptureOptions<double> options{
      .floor = given.floor, .lock_feet = !given.no_foot_lock, .rate = given.output_rate.value_or(0)};
  if (given.tilt || given.roll) {
    // X is to the sensor's left, and Z away from it.
    constexpr double degree = std::numbers::pi / 180;
    const double tilt = given.tilt.value_or(0) * degree, roll = given.roll.value_or(0) * degree;
    options.up = Vec3<double>(std::cos(tilt) * std::sin(roll), std::cos(tilt) * std::cos(roll), -std::sin(tilt));
  }
  if (character != nullptr) aim_at_character(options, {*character, given.character});
  return options;
}

}  // namespace lissom::cli::capturing
