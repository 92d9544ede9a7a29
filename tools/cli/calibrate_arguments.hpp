/// \file
/// The arguments of `lissom calibrate`, and the options that they stand for.
#pragma once

#include <jobs/calibrating.hpp>
#include <lissom/calibration/size_prior.hpp>
#include <lissom/io/markers.hpp>
#include <numbers>

#include "files.hpp"

namespace lissom::cli {

/// As they were typed. `declare` says what each is.
struct CalibrateArguments : CalibrationRequest {
  std::string output, report, subject, unit, up, poses, measured;
  std::optional<double> height, floor, pose_error;
  int frames = CalibrationOptions<double>().max_frames;
  bool no_floor = false, fixed_noise = false;

  /// Adds them to the command.
  void declare(Command& c) {
    const auto file = [&](const char* name, std::string& path, const char* help) -> Argument& {
      Argument& argument = c.option(name, path, help);
      return argument.value_name = "FILE", argument;
    };
    file("--report", report,
         "Write sizes, SDs, sensor places and residuals as JSON; for many inputs, into this folder");
    file("--template", pattern, "A skeleton whose frames are the reference poses; by default the built-in body")
        .needs = {"--sizes"};
    file("--sizes", sizes, "A table of how the template's bones follow the sizes");
    file("--sensors", sensors, "A table of where the sensors sit; by default they are known by their labels");
    file("--population", population, "A table of people's sizes, or a database; by default the built-in adults");
    c.option("--components", components, "The number of main components of the prior").range = {0,
                                                                                                Population::max_sizes};
    c.option("--variance-share", variance_share, "Or the share of the variance that they hold").range = {0.01, 1};
    c.option("--height", height, "The person's height, in metres").range = {0.3, 3};
    c.option("--measured", measured, "Sizes taken with a tape, in metres").value_name = "SIZE=M,...";
    c.option("--poses", poses, "The frames, from 0, in which reference poses 0, 1 and so on were struck").value_name =
        "FRAME,...";
    c.option("--subject", subject, "Whose markers to take, in a file with several people").value_name = "PREFIX";
    c.option("--unit", unit, "Of the positions; by default the file's, or found").choices = {"m",  "dm", "cm",
                                                                                             "mm", "in", "ft"};
    c.option("--up", up, "The positions' up axis; by default it is found").choices = {"x", "y", "z", "-x", "-y", "-z"};
    c.option("--floor", floor, "The height on which reference poses stand, in the positions' unit; by default 0");
    c.option("--no-floor", no_floor, "Assume nothing of the floor").excludes = {"--floor"};
    c.option("--noise", noise, "A first guess of the sensors' noise, in metres").range = {1e-5, 0.2};
    c.option("--pose-error", pose_error, "A first guess of how far poses are missed, in degrees").range = {0.01, 90};
    c.option("--fixed-noise", fixed_noise, "Keep those guesses, and estimate neither");
    c.option("--frames", frames, "The most frames to calibrate from").range = {1, 5000};
    c.option("--ceres", ceres, "Let Ceres take the steps");
    c.option("--skeleton-only", skeleton_only, "Write the rest pose alone, and do not solve the take");
    c.option("--plain", plain, "The published, unweighted method");
  }

  /// `--height`, and the `parts` of `--measured`, into which the names point.
  std::vector<MeasuredSize<double>> measured_sizes(const std::vector<std::string>& parts) const {
    std::vector<MeasuredSize<double>> known;
    if (height) known.push_back({"height", *height});
    for (const std::string_view part : parts) {
      const auto value = io::parse_number(io::trimmed(part.substr(part.find('=') + 1)));
      if (!value) throw WrongCall("--measured: " + io::excerpt(part) + " must be like forearm=0.26");
      known.push_back({io::trimmed(part.substr(0, part.find('='))), *value});
    }
    return known;
  }

  /// `--poses`, by frame.
  std::vector<int> poses_by_frame(int count) const {
    std::vector<int> struck(static_cast<std::size_t>(count), none);
    int pose = 0;
    for (const std::string_view part : io::listed(poses)) {
      const double frame = io::parse_number(part).value_or(-1);
      if (!part.empty() && (frame < 0 || frame >= count || frame != std::floor(frame)))
        throw WrongCall(fmt::format("--poses: {} must be a frame from 0 to {}", io::excerpt(part), count - 1));
      if (!part.empty()) struck[static_cast<std::size_t>(frame)] = pose;
      ++pose;
    }
    return struck;
  }

  /// All but the measured sizes.
  CalibrationOptions<double> options(std::optional<double> file_unit) const {
    auto o = plain ? CalibrationOptions<double>::plain() : CalibrationOptions<double>();
    o.unit = unit.empty() ? file_unit : io::metres_in(unit);
    if (!up.empty()) o.up = axis_named(up);
    if (floor || no_floor) o.floor = floor;
    if (pose_error) o.pose_error = *pose_error * std::numbers::pi / 180;
    o.estimate_noise = o.estimate_noise && !fixed_noise;
    o.max_frames = frames;
    return o;
  }
};

}  // namespace lissom::cli
