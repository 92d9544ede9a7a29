/// \file
/// Loading and saving for the commands. The formats are compiled once, in files.cpp.
/// Each function prints its warnings, and ends the command on a failure.
#pragma once

#include <lissom/core/points.hpp>
#include <lissom/io/motion.hpp>

#include "command.hpp"
#include "console.hpp"

namespace lissom::cli {

/// The command line computes in `double`.
using Motion = io::Motion<double>;

/// A signed coordinate axis as a user reads it, such as "+Y".
inline std::string axis_name(const Vec3<double>& axis) {
  return {axis.sum() < 0 ? '-' : '+', axis.x() != 0 ? 'X' : axis.y() != 0 ? 'Y' : 'Z'};
}

/// Adds `--animation` to a command, and returns the options that it fills, for load_motion.
io::ReadOptions& read_options(Command& command);

/// Reads a BVH, glTF, GLB or VRM file.
Motion load_motion(const std::string& path, const io::ReadOptions& options = {});

/// Fails now if a motion could not be saved here later, so that no long work is lost.
void expect_saveable(const std::string& path);

/// Writes a motion in the format that the extension names.
void save_motion(const std::string& path, const Motion& motion);

/// Whether a path names a table, such as a CSV file.
bool is_table(const std::string& path);

/// Whether a path names a C3D or TRC file, which load_points reads too.
bool is_markers(const std::string& path);

/// A motion as a GLB, with its character if it came with one, and with the clip as the last animation.
io::Glb glb_of(const Motion& motion);

/// Adds `--rate` to a command, and returns the value that it fills, for load_points.
std::optional<double>& rate_option(Command& command);

/// Reads a table of positions. `rate` is in frames a second, for a table without times.
Points<double> load_points(const std::string& path, std::optional<double> rate = {});

/// Writes points as CSV.
void save_points(const std::string& path, const Points<double>& points);

/// A text file's content in UTF-8, without a byte order mark.
std::string load_text(const std::string& path);

/// Writes a whole file.
void save_bytes(const std::string& path, std::string_view bytes);

}  // namespace lissom::cli
