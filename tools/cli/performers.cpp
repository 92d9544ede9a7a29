#include "performers.hpp"

#include <lissom/core/humanoid_motion.hpp>
#include <lissom/io/role_map.hpp>
#include <lissom/pipeline/fit_points.hpp>

namespace lissom::cli {
namespace performers {

io::RoleMap map_of(const SourceOptions& options) {
  return options.map.empty() ? io::RoleMap() : must(io::read_role_map(io::to_path(options.map)));
}

std::string advice(std::string_view part) {
  return fmt::format(R"(name its joints with --map: {{"version": 1, "{}": {{"ROLE": "JOINT"}}}})", part);
}

// Adds the map's roles to the motion's. A failure says which file is at fault, and what to do about it.
Humanoid settle_roles(Motion& motion, const std::string& path, std::span<const io::MappedRole> mapped,
                      const SourceOptions& options, const std::string& part) {
  std::vector<std::string_view> names(motion.skeleton.size());
  for (int joint = 0; joint < motion.skeleton.size(); ++joint) names[joint] = motion.skeleton.name(joint);
  motion.roles = must(io::resolve_roles(mapped, names, motion.roles), options.map + ": " + part);
  const auto humanoid = find_humanoid(motion.skeleton, motion.clip, motion.roles);
  const Result<void> sure = humanoid ? humanoid->require_upper_body() : humanoid.error();
  if (sure) return *humanoid;
  throw Failure(
      fmt::format("{}: not recognised as a humanoid: {}. Retargeting needs a body on two legs; if this is one, {}",
                  path, sure.error().message, advice(part)));
}

Motion fitted(const Points<double>& points, std::span<const RoleOverride> roles, const std::string& path) {
  progress("fitting a skeleton");
  const std::vector<std::string> names =
      roles.empty() ? std::vector<std::string>() : named_for_roles(points.names, roles);
  auto fit = fit_motion(points, {.names = names});
  if (!fit)
    throw Failure(fmt::format("{}: {}. If it holds a human body, {}", path, fit.error().message, advice("source")));
  if (fit->mirrored_axis != none) {
    warn(fmt::format("{}: the positions are a mirror image, so {} was negated", path, "xyz"[fit->mirrored_axis]));
  }
  say("fitted {} joints: error {:.3g} on average, {:.3g} at most", fit->skeleton.size(), fit->mean_error,
      fit->largest_error);
  return {.skeleton = std::move(fit->skeleton),
          .clip = std::move(fit->clip),
          .name = io::to_text(io::to_path(path).stem())};
}

}  // namespace performers

const SourceOptions& source_options(Command& command) {
  auto& options = command.state<SourceOptions>();
  command.option("--map", options.map, "Joints for the roles that are not found by themselves").value_name = "MAP.json";
  options.reading = &read_options(command);
  options.rate = &rate_option(command);
  return options;
}

Motion load_source(const std::string& path, const SourceOptions& options, bool refit) {
  const io::RoleMap map = performers::map_of(options);
  if (is_table(path)) {
    const Points<double> points = load_points(path, *options.rate);
    const std::vector<std::string_view> names(points.names.begin(), points.names.end());
    return performers::fitted(points, must(io::resolve_roles(map.source, names), options.map + ": source"), path);
  }
  Motion motion = load_motion(path, *options.reading);
  if (motion.clip.size() == 0) throw Failure(path + ": holds no motion; the motion comes first, then the character");
  const Humanoid humanoid = performers::settle_roles(motion, path, map.source, options, "source");
  if (!refit) return motion;
  std::vector<RoleOverride> roles(role_count);
  for (int index = 0; index < role_count; ++index) roles[index] = {Role::hips + index, humanoid[Role::hips + index]};
  return performers::fitted(world_positions(motion.skeleton, motion.clip), roles, path);
}

Motion load_character(const std::string& path, const SourceOptions& options) {
  if (is_table(path)) throw Failure(path + ": a table of positions is no character; give a BVH, glTF, GLB or VRM file");
  Motion character = load_motion(path);
  performers::settle_roles(character, path, performers::map_of(options).character, options, "character");
  return character;
}

}  // namespace lissom::cli
