// lissom info IN...
#include <jobs/feet.hpp>
#include <lissom/core/up_axis.hpp>
#include <lissom/io/format.hpp>
#include <lissom/io/matrices.hpp>
#include <lissom/io/resample.hpp>

#include "batch.hpp"
#include "files.hpp"

namespace lissom::cli {
namespace {

void describe_times(std::span<const double> times) {
  say("frames: {}", times.size());
  if (times.size() < 2) return;
  const bool is_even = io::is_even(times);
  say("rate: {:.5g} frames a second{}", 1 / (is_even ? mean_frame_time(times) : median_frame_time(times)),
      is_even ? "" : ", uneven");
  say("duration: {:.3f} s", times.back() - times.front());
}

void describe_body(const Motion& motion) {
  const Skeleton<double>& skeleton = motion.skeleton;
  const Vec3<double> size = io::rest_bounds(skeleton).sizes();
  say("size: {:.4g} x {:.4g} x {:.4g} at rest, in the file's units", size.x(), size.y(), size.z());
  const auto found = find_humanoid(skeleton, motion.clip, motion.roles);
  if (!found) return say("up axis: unknown"), say("humanoid: no; {}", found.error().message);

  const Humanoid& humanoid = *found;
  const auto world = rest_world(skeleton);
  const auto length = [&](Role upper) {
    return (world[humanoid[upper]].translation - world[humanoid[upper + 1]].translation).norm();
  };
  say("leg length: {:.4g}", length(Role::left_thigh) + length(Role::left_shin));
  const std::array hips{humanoid[Role::left_thigh], humanoid[Role::right_thigh]};
  const std::array ankles{humanoid[Role::left_foot], humanoid[Role::right_foot]};
  const Vec3<double> up = find_up_axis(skeleton, motion.clip, hips, ankles);
  say("up axis: {}", axis_name(up));
  say("humanoid roles:");
  for (int index = 0; index < role_count; ++index) {
    const auto role = static_cast<Role>(index);
    if (humanoid[role] != none) say("  {}: {}", role_name(role), skeleton.name(humanoid[role]));
  }
}

void describe_motion(const Motion& motion) {
  say("joints: {}", motion.skeleton.size());
  if (!motion.name.empty() && !motion.animations.empty()) say("animation: {}", motion.name);
  describe_times(motion.clip.times());
  describe_body(motion);
  if (!motion.animations.empty()) say("animations:");
  for (std::size_t index = 0; index < motion.animations.size(); ++index)
    say("  {}: {}", index, motion.animations[index]);
}

void describe_points(const Points<double>& points) {
  say("points: {}", points.names.size());
  describe_times(points.times);
  const auto unseen =
      std::count_if(points.positions.begin(), points.positions.end(), [](double x) { return !is_finite(x); });
  say("missing: {:.1f}%", 100 * static_cast<double>(unseen) / static_cast<double>(points.positions.size()));
  const Humanoid humanoid = Humanoid::from_names(points.names);
  say("names:");
  for (int point = 0; point < std::ssize(points.names); ++point) {
    const auto role = humanoid.role_of(point);
    say("  {}{}", std::string_view(points.names[point]), role ? ": " + std::string(role_name(*role)) : "");
  }
}

}  // namespace

void info_command(Command& command) {
  const Batch& batch = Batch::declare(command, "BVH, glTF, GLB, VRM, C3D or TRC files, CSVs of positions, or folders",
                                      {Inputs::motions, Inputs::markers, Inputs::tables});
  const io::ReadOptions& reading = read_options(command);
  const std::optional<double>& rate = rate_option(command);
  command.run = [&] {
    batch.run_on_inputs([&](const Job& job) {
      if (io::format_of(io::to_path(job.input)) == io::Format::unknown)
        throw Failure(job.input + ": the name must end in .bvh, .glb, .gltf, .vrm, .c3d, .trc, .csv or .tsv");
      is_table(job.input) || is_markers(job.input) ? describe_points(load_points(job.input, rate))
                                                   : describe_motion(load_motion(job.input, reading));
    });
  };
}

}  // namespace lissom::cli
