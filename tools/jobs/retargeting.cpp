#include "retargeting.hpp"

#include <lissom/pipeline/fit_points.hpp>
#include <lissom/retarget/names_for_fit.hpp>

namespace lissom::inline v0 {

template decltype(retarget_motion<double>) retarget_motion<double>;

}  // namespace lissom::inline v0

namespace lissom::jobs {
namespace {

std::string map_advice(std::string_view part) {
  return fmt::format(R"(name its joints with --map: {{"version": 1, "{}": {{"ROLE": "JOINT"}}}})", part);
}

Fitted fit_with_names(const Points<double>& points, const std::vector<std::string>& names, const std::string& file) {
  progress("fitting a skeleton");
  auto fit = fit_motion(points, {.names = names});
  if (!fit && points.names.size() > max_fitted_points) throw Failure(file + ": " + fit.error().message);
  if (!fit)
    throw Failure(fmt::format("{}: {}. If it holds a human body, {}", file, fit.error().message, map_advice("source")));
  if (fit->mirrored_axis != none) {
    warn(fmt::format("{}: the positions are a mirror image, so {} was negated", file, "xyz"[fit->mirrored_axis]));
  }
  return {{.skeleton = std::move(fit->skeleton),
           .clip = std::move(fit->clip),
           .name = io::to_text(io::to_path(file).stem())},
          fit->mean_error,
          fit->max_error};
}

}  // namespace

std::vector<RoleOverride> settle_roles(const MotionView& motion, const MapPart& map) {
  std::vector<std::string_view> names(motion.skeleton.size());
  for (int joint = 0; joint < motion.skeleton.size(); ++joint) names[joint] = motion.skeleton.name(joint);
  std::vector<RoleOverride> roles =
      must(io::resolve_roles(map.roles, names, {motion.roles.begin(), motion.roles.end()}), map.file + ": " + map.part);
  const auto humanoid = find_humanoid(motion.skeleton, motion.clip, roles);
  const Result<void> sure = humanoid ? humanoid->require_upper_body() : humanoid.error();
  if (sure) return warn_of_other_bodies(motion, *humanoid), roles;
  throw Failure(
      fmt::format("{}: not recognised as a humanoid: {}. Retargeting needs a body on two legs; if this is one, {}",
                  motion.file, sure.error().message, map_advice(map.part)));
}

Fitted fit_to_points(const Points<double>& points, const MapPart& map, const std::string& file) {
  const std::vector<std::string_view> names(points.names.begin(), points.names.end());
  const auto roles = must(io::resolve_roles(map.roles, names), map.file + ": " + map.part);
  return fit_with_names(points, roles.empty() ? std::vector<std::string>() : named_for_roles(names, roles), file);
}

Fitted fit_to_joints(const MotionView& motion) {
  const Humanoid humanoid = must(find_humanoid(motion.skeleton, motion.clip, motion.roles), motion.file);
  return fit_with_names(world_positions(motion.skeleton, motion.clip), names_for_fit(motion.skeleton, humanoid),
                        motion.file);
}

Retargeted<double> retarget_onto(const MotionView& source, const MotionView& character,
                                 RetargetOptions<double> options) {
  options.source_roles = source.roles;
  options.target_roles = character.roles;
  options.trust_source_rest = source.is_gltf;
  if (character.is_bvh) options.target_clip = character.clip;
  progress("retargeting");
  auto result = retarget_motion(source.skeleton, source.clip, character.skeleton, options);
  if (!result) blame_side(result.error(), source.file, character.file);
  return *std::move(result);
}

void blame_side(const Error& error, const std::string& source, const std::string& target) {
  const std::string& cause = error.message;
  if (!cause.starts_with("source: ") && !cause.starts_with("target: ")) throw Failure(cause);
  throw Failure((cause.starts_with("source") ? source : target) + cause.substr(cause.find(':')));
}

}  // namespace lissom::jobs
