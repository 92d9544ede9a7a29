/// \file
/// What the commands that read and write files have in common.
#pragma once

#include <jobs/files.hpp>

#include "command.hpp"
#include "console.hpp"

namespace lissom::cli {

/// Adds `--animation` to a command, and returns the options that it fills, for load_motion.
inline io::ReadOptions& read_options(Command& command) {
  auto& options = command.state<io::ReadOptions>();
  command.option("--animation", options.animation, "Which of a glTF's animations to read; by default the last")
      .value_name = "NAME|INDEX";
  return options;
}

/// Adds `--rate` to a command, and returns the value that it fills, for load_points.
inline std::optional<double>& rate_option(Command& command) {
  auto& rate = command.state<std::optional<double>>();
  command.option("--rate", rate, "Frames a second, for a table of positions without times; by default 30").range = {
      0.01, 1e5};
  return rate;
}

/// Prints a command's last line.
inline void say_written(const std::string& path, const Motion& motion) {
  say("wrote {}: {} joints, {} frames", path, motion.skeleton.size(), motion.clip.size());
}

/// The same for points.
inline void say_written(const std::string& path, const Points<double>& points) {
  say("wrote {}: {} points, {} frames", path, points.names.size(), points.times.size());
}

}  // namespace lissom::cli
