/// \file
/// Reading the rows of a BVH into frames.
#pragma once

#include <lissom/io/bvh_hierarchy.hpp>
#include <lissom/io/degrees.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io::detail {

/// How far a row could be read.
struct RowScan {
  std::size_t count = 0;  ///< The numbers found.
  std::string_view rest;  ///< From the first word that is none.
};

/// Reads a trimmed line's numbers, and stores the first `columns`.
LISSOM_FLATTEN inline RowScan scan_row(std::string_view line, double* values, std::size_t columns) {
  const char* const last = line.data() + line.size();
  std::size_t count = 0;
  for (const char* at = line.data(); at != last; ++count) {
    while (is_blank(*at)) ++at;
    const char* end = scan_number(at, last, values[minimum(count, columns)]);
    if (end == nullptr || (end != last && !is_blank(*end))) return {count, {at, static_cast<std::size_t>(last - at)}};
    at = end;
  }
  return {count, {}};
}

/// A rotation that is built up a channel at a time. As four plain numbers, it stays in registers.
struct Turning {
  double x = 0, y = 0, z = 0, w = 1;

  /// Turns on about one of its own axes, given the sine and cosine of half the angle.
  LISSOM_INLINE Turning turned(int axis, double s, double c) const {
    if (axis == 0) return {c * x + s * w, c * y + s * z, c * z - s * y, c * w - s * x};
    if (axis == 1) return {c * x - s * z, c * y + s * w, c * z + s * x, c * w - s * y};
    return {c * x + s * y, c * y - s * x, c * z + s * w, c * w - s * z};
  }

  /// Stores it with the sign that is nearer to `before`.
  template <typename T>
  LISSOM_INLINE void store(T* q, const T* before) const {
    const double sign = std::copysign(1.0, x * before[0] + y * before[1] + z * before[2] + w * before[3]);
    for (const double component : {x, y, z, w}) *q++ = static_cast<T>(sign * component);
  }
};

/// Turns the rows of a BVH into frames.
template <typename T>
class BvhRowReader {
 public:
  BvhRowReader(Motion<T>& motion, BvhSource& source)
      : motion_(motion),
        source_(source),
        values_(padded_to_lanes(source.columns)),
        sines_(values_),
        cosines_(values_),
        middles_(source.joints.size()) {
    std::transform(source.joints.begin(), source.joints.end(), middles_.begin(), middle_column);
  }

  Result<void> read(LineReader& lines) {
    for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
      auto [count, rest] = scan(line);
      if (count == source_.columns && rest.empty()) {
        const auto frames = static_cast<std::uint64_t>(motion_.clip.size()) + 1;
        const auto fits = validate_size(source_.joints.size(), frames, frames * source_.columns);
        if (!fits) return lines.error(fits.error().message);
        append_frame();
        continue;
      }
      if (is_comment(line)) continue;
      const std::string_view word = take_word(rest);
      const Error fault =
          word.empty()
              ? lines.error("the row has ", count, " values, but the hierarchy has ", source_.columns, " channels")
              : lines.error("value ", count + 1, ", ", excerpt(word), ", is not a number, or is too large");
      // A recording that was stopped ends inside its last row, perhaps inside a number.
      const bool is_cut = count < source_.columns && rest.empty() &&
                          word.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
      if (!is_cut || motion_.clip.size() == 0 || !lines.next().empty()) return fault;
      motion_.warnings.push_back(lines.error("the file stops inside its last row, which is left out").message);
    }
    return lines.finish();
  }

 private:
  RowScan scan(std::string_view line) {
    const RowScan plain = scan_row(line, values_.data(), source_.columns);
    if (plain.rest.empty()) return plain;
    // Beside decimal points, commas can only be separators.
    copy_ = replaced(plainly_typed(line), ",", line.find('.') == std::string_view::npos ? "." : " ");
    return scan_row(trimmed(copy_), values_.data(), source_.columns);
  }

  LISSOM_FLATTEN void append_frame() {
    half_sines(values_, sines_.data(), cosines_.data());

    const int frame = motion_.clip.size();
    const PoseView<T> pose = motion_.clip.append(frame * source_.frame_time);
    const PoseView<T> before = motion_.clip[maximum(frame - 1, 0)];
    for (int joint = 0; joint < pose.rotations.size; ++joint) {
      if (source_.joints[joint].channels.empty()) continue;
      std::size_t column = source_.joints[joint].first_column;
      Turning rotation;
      for (const BvhChannel& channel : source_.joints[joint].channels) {
        if (channel.rotates) {
          rotation = rotation.turned(channel.axis, sines_[column], cosines_[column]);
        } else {
          pose.translations.at(motion_.skeleton.translation_slot(joint))[channel.axis] =
              static_cast<T>(values_[column]);
        }
        ++column;
      }
      rotation.store(pose.rotations.at(joint), before.rotations.at(joint));
      const int middle = middles_[joint];
      if (frame == 0 || (middle != none && abs(sines_[middle]) > steep)) keep_angles(frame, joint);
    }
    source_.frames = frame + 1;
  }

  void keep_angles(int frame, int joint) {
    BvhAngles& angles = source_.angles.emplace_back(BvhAngles{frame, joint});
    std::size_t column = source_.joints[joint].first_column;
    for (const BvhChannel& channel : source_.joints[joint].channels) {
      if (channel.rotates) angles.by_axis[channel.axis] = static_cast<float>(values_[column]);
      ++column;
    }
  }

  // The column of the second of a joint's three rotations, or none.
  static int middle_column(const BvhJoint& joint) {
    std::vector<int> columns;
    for (std::size_t i = 0; i < joint.channels.size(); ++i) {
      if (joint.channels[i].rotates) columns.push_back(static_cast<int>(joint.first_column + i));
    }
    return columns.size() == 3 ? columns[1] : none;
  }

  static constexpr double steep = 0.64;  // The sine of half of 80 degrees.

  Motion<T>& motion_;
  BvhSource& source_;
  std::vector<double> values_;  // Longer than a row, so that values past its end have a place.
  std::vector<double> sines_;
  std::vector<double> cosines_;
  std::vector<int> middles_;  // By joint.
  std::string copy_;
};

}  // namespace lissom::inline v0::io::detail
LISSOM_END_HEADER
