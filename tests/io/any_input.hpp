// Feeds any bytes to a reader, and what it accepts to the writers. The seeded test and the fuzzer share it.
#pragma once

#include <lissom/io/motion_file.hpp>
#include <lissom/io/points_read.hpp>
#include <sstream>

namespace io_test {

enum class Outcome { refused, survived, broke };

// A BVH that was written must read again, unless baking has taken its numbers past the limit.
inline Outcome try_motion(const lissom::Result<lissom::io::Motion<double>>& motion, const lissom::io::Path& folder) {
  using namespace lissom;
  constexpr int most_poses = 20'000;  // Keeps a run quick.
  if (!motion) return motion.error().message.empty() ? Outcome::broke : Outcome::refused;
  if (motion->clip.size() * motion->skeleton.size() > most_poses) return Outcome::survived;
  if (const auto glb = io::to_glb(*motion)) (void)io::parse_gltf<double>(glb->bytes, folder);
  if (!io::is_even(motion->clip.times()) || !io::write_bvh(folder / "out.bvh", *motion)) return Outcome::survived;
  const auto again = io::read_bvh<double>(folder / "out.bvh");
  if (!again) return again.error().message.find("number") == std::string::npos ? Outcome::broke : Outcome::survived;
  return again->skeleton.size() == motion->skeleton.size() ? Outcome::survived : Outcome::broke;
}

inline Outcome try_input(lissom::io::Format format, const std::string& bytes, const lissom::io::Path& folder) {
  using namespace lissom;
  if (format == io::Format::gltf) return try_motion(io::parse_gltf<double>(bytes, folder), folder);
  if (format == io::Format::bvh) {
    std::istringstream stream(bytes);
    return try_motion(io::read_bvh<double>(stream, "in.bvh", bytes.size()), folder);
  }
  const auto table = io::Table::parse(bytes, "in.csv");
  const auto points = table ? io::to_points<double>(*table) : table.error();
  if (!points) return Outcome::refused;
  const bool is_whole = points->positions.size() == 3 * points->names.size() * points->times.size();
  return is_whole && validate_times(points->times) ? Outcome::survived : Outcome::broke;
}

}  // namespace io_test
