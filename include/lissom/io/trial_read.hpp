/// \file
/// Reading what sensors saw, for a calibration: a C3D or TRC file, or a table with `<sensor>_x`, `_y`, `_z`, and
/// optionally `_qw`, `_qx`, `_qy`, `_qz` and a column `pose` that says which reference pose each row is of.
#pragma once

#include <lissom/calibration/trial.hpp>
#include <lissom/io/format.hpp>
#include <lissom/io/marker_file.hpp>
#include <lissom/io/points_read.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io {

/// A Trial that owns its memory.
template <typename T>
struct TrialFile {
  Points<T> points = {};             ///< In the file's own unit and axes.
  std::vector<int> poses = {};       ///< As in Trial.
  std::vector<T> orientations = {};  ///< As in Trial.
  std::optional<T> unit = {};        ///< Metres, if the file says.
  Warnings warnings = {};            ///< Damage that reading passed over.

  /// The view that a Calibrator takes.
  Trial<T> trial() const { return {points.view(), points.confidences, orientations, poses}; }
};

namespace detail {

inline Result<int> read_pose(const Table& table, int row, int column) {
  constexpr std::array<std::string_view, 5> standard = {"t_pose", "arms_down", "arms_ahead", "squat", "knee_up"};
  const std::string word = Table::key(table.text(row, column));
  if (word.empty() || word == "free" || table.text(row, column) == "-") return none;
  if (const auto named = std::find(standard.begin(), standard.end(), word); named != standard.end())
    return static_cast<int>(named - standard.begin());
  const auto number = table.number(row, column);
  if (!number || *number < 0 || *number > max_frames || *number != std::floor(*number))
    return table.error(row, "the pose ", excerpt(table.text(row, column)), " must be a whole number from 0, or empty");
  return static_cast<int>(*number);
}

/// Fills one point's orientations, if it has the columns. The points are the table's last rows.
template <typename T>
Result<void> read_orientations(const Table& table, std::size_t point, TrialFile<T>& file) {
  const std::string name(file.points.names[point]);
  std::array<int, 4> columns{};
  for (std::size_t k = 0; k < columns.size(); ++k) {
    columns[k] = none;
    for (const char* word : {"_q", ".q", "q", "_rot_", "_quat_"})
      columns[k] = maximum(columns[k], table.find(name + word + "xyzw"[k]));
  }
  const auto lacking = std::count(columns.begin(), columns.end(), none);
  if (lacking == 4) return {};
  if (lacking > 0) return table.header_error("the orientation of ", excerpt(name), " needs all of qw, qx, qy and qz");
  const std::size_t count = file.points.names.size(), frames = file.points.times.size();
  file.orientations.resize(4 * count * frames);
  for (std::size_t frame = 0; frame < frames; ++frame) {
    for (std::size_t k = 0; k < columns.size(); ++k) {
      const auto value = table.number_or_missing(table.rows() - static_cast<int>(frames - frame), columns[k]);
      if (!value) return value.error();
      file.orientations[4 * (frame * count + point) + k] = static_cast<T>(*value);
    }
  }
  return {};
}

}  // namespace detail

/// Reads a table of sensors.
template <typename T>
Result<TrialFile<T>> to_trial(const Table& table, PointsOptions options = {}) {
  const int pose = table.find("pose");
  if (pose != none && !options.rate) options.rate = 1;
  TrialFile<T> file;
  auto points = to_points<T>(table, options, &file.warnings);
  if (!points) return points.error();
  file.points = *std::move(points);
  for (int row = table.rows() - file.points.view().size(); pose != none && row < table.rows(); ++row) {
    const auto struck = detail::read_pose(table, row, pose);
    if (!struck) return struck.error();
    file.poses.push_back(*struck);
  }
  for (std::size_t point = 0; point < file.points.names.size(); ++point) {
    if (const auto read = detail::read_orientations(table, point, file); !read) return read.error();
  }
  return file;
}

/// Reads a C3D, TRC or table file.
template <typename T>
Result<TrialFile<T>> read_trial(const Path& path, const PointsOptions& options = {}) {
  if (format_of(path) == Format::markers) {
    auto markers = read_markers<T>(path);
    if (!markers) return markers.error();
    return TrialFile<T>{.points = std::move(markers->points),
                        .unit = std::optional<T>(metres_in(markers->unit)),
                        .warnings = std::move(markers->warnings)};
  }
  if (format_of(path) != Format::table) return fail(to_text(path), ": the name must end in .c3d, .trc or .csv");
  const auto table = Table::read(path);
  if (!table) return table.error();
  return to_trial<T>(*table, options);
}

}  // namespace lissom::inline v0::io
LISSOM_END_HEADER
