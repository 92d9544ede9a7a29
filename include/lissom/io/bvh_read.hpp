/// \file
/// Reading BVH. Rotations are in degrees and multiply in the order listed; a position replaces that part of OFFSET.
#pragma once

#include <lissom/io/bvh_rows.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io {
namespace detail {

/// The number after a label such as "frames:", on the next line.
inline Result<double> read_labelled(LineReader& lines, std::string_view label) {
  const std::string line = plainly_typed(lines.next());
  const auto letters = [](std::string_view text) {
    std::string lower = lower_case(text);
    std::erase_if(lower, [](char c) { return is_blank(c) || c == ':'; });
    return lower;
  };
  const std::size_t start = minimum(line.find_first_of("0123456789+-.,"), line.size());
  const auto number = bvh_number(line.substr(start));
  if (letters(line.substr(0, start)) != letters(label) || !number || *number < 0) {
    return lines.error("expected '", label, "' and a number of 0 or more",
                       line.empty() ? "" : ", not " + excerpt(line));
  }
  return *number;
}

}  // namespace detail

/// Reads BVH from a stream. `name` stands for it in messages, and its size in `bytes`, if known, saves reallocation.
template <typename T>
Result<Motion<T>> read_bvh(std::istream& stream, std::string name, std::uint64_t bytes = 0) {
  detail::LineReader lines(stream, std::move(name));
  const auto source = std::make_shared<detail::BvhSource>();
  const auto skeleton = detail::BvhHierarchyReader<T>(lines, *source).read();
  if (!skeleton) return skeleton.error();

  const auto frames = detail::read_labelled(lines, "Frames:");
  if (!frames) return frames.error();
  const auto declared = static_cast<std::uint64_t>(*frames);
  const std::int64_t frames_line = lines.line();
  const auto frame_time = detail::read_labelled(lines, "Frame Time:");
  if (!frame_time) return frame_time.error();
  const auto timed = validate_frame_time(*frame_time);
  const Error no_time = lines.error(*frame_time == 0 ? "the frame time must be more than 0" : timed.error().message);
  if (!timed && declared > 1) return no_time;
  source->frame_time = *frame_time;

  // The declared count may be wrong, but a value takes two bytes at least.
  const std::uint64_t expected =
      minimum<std::uint64_t>(declared, bytes / (2 * maximum<std::size_t>(source->columns, 1)));
  if (const auto fits = validate_size(source->joints.size(), expected, expected * source->columns); !fits) {
    return lines.error_at(frames_line, fits.error().message);
  }
  Motion<T> motion{.skeleton = *skeleton, .clip = Clip<T>(*skeleton), .bvh = source};
  motion.clip.reserve(static_cast<int>(expected));
  if (const auto rows = detail::BvhRowReader<T>(motion, *source).read(lines); !rows) return rows.error();

  const int found = motion.clip.size();
  if (!timed && found > 1) return no_time;
  if (std::cmp_not_equal(found, declared)) {
    motion.warnings.push_back(
        lines.error_at(frames_line, declared, " frames are declared, but ", found, " are there, and were read")
            .message);
  }
  return motion;
}

/// Reads a BVH file. A failure says "file:line: cause".
template <typename T>
Result<Motion<T>> read_bvh(const Path& path) {
  auto file = open_file(path);
  if (!file) return file.error();
  auto motion = read_bvh<T>(file->stream, to_text(path), file->size);
  if (motion) motion->name = to_text(path.stem());
  return motion;
}

}  // namespace lissom::inline v0::io
LISSOM_END_HEADER
