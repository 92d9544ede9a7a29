/// \file
/// Writing positions as CSV: `t,<name>_x,<name>_y,<name>_z,...`, with an empty cell for what was not seen.
#pragma once

#include <lissom/core/kinematics.hpp>
#include <lissom/io/csv_writer.hpp>
#include <lissom/io/matrices.hpp>

namespace lissom::inline v0::io {
namespace detail {

template <typename T>
void write_points_header(CsvWriter& csv, const Points<T>& points) {
  csv.text("t");
  for (const String& name : points.names) {
    for (const char* axis : {"_x", "_y", "_z"}) csv.text(name + axis);
    if (!points.confidences.empty()) csv.text(name + "_c");
  }
  csv.end_row();
}

template <typename T>
void write_points_rows(CsvWriter& csv, const Points<T>& points, const FixedPoint& length) {
  const T* position = points.positions.data();
  const T* confidence = points.confidences.data();
  for (const double time : points.times) {
    csv.number(time);
    for (std::size_t point = 0; point < points.names.size(); ++point) {
      for (int axis = 0; axis < 3; ++axis) csv.number(*position++, length);
      if (!points.confidences.empty()) csv.number(*confidence++);
    }
    csv.end_row();
  }
}

}  // namespace detail

/// Writes points, each with a column `<name>_c` if they have confidences.
template <typename T>
Result<void> write_points(const Path& path, const Points<T>& points) {
  auto csv = CsvWriter::create(path);
  if (!csv) return csv.error();
  T size = 0;
  for (const T value : points.positions) size = is_finite(value) ? maximum(size, abs(value)) : size;
  detail::write_points_header(*csv, points);
  detail::write_points_rows(*csv, points, FixedPoint::for_size(size));
  return csv->commit();
}

/// Writes the world position of every joint in every frame.
template <typename T>
Result<void> write_world_positions(const Path& path, const Skeleton<T>& skeleton, const ConstClipView<T>& clip) {
  constexpr int block = 128;  // Frames in memory at once.
  if (const auto fits = validate(skeleton, clip); !fits) return fail(to_text(path), ": ", fits.error().message);
  auto csv = CsvWriter::create(path);
  if (!csv) return csv.error();
  const FixedPoint length = FixedPoint::for_size(rest_bounds(skeleton).sizes().norm());
  detail::write_points_header(*csv, world_positions(skeleton, clip.frames(0, 0)));
  for (int start = 0; start < clip.size(); start += block) {
    detail::write_points_rows(*csv, world_positions(skeleton, clip.frames(start, minimum(block, clip.size() - start))),
                              length);
  }
  return csv->commit();
}

}  // namespace lissom::inline v0::io
