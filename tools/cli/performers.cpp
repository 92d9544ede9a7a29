#include "performers.hpp"

#include <jobs/documents.hpp>
#include <jobs/retargeting.hpp>

namespace lissom::cli {
namespace {

Motion reported(Fitted fit) {
  say("fitted {} joints: error {:.3g} on average, {:.3g} at most", fit.motion.skeleton.size(), fit.mean_error,
      fit.max_error);
  return std::move(fit.motion);
}

// A depth sensor's log looks like a table of positions, until its clock steps back.
Points<double> load_positions(const std::string& path, std::optional<double> rate) {
  try {
    return load_points(path, rate);
  } catch (const Failure& failure) {
    if (!std::string_view(failure.what()).ends_with("runs backwards")) throw;
    throw Failure(fmt::format("{}. If this is a sensor's recording, `lissom capture` takes it", failure.what()));
  }
}

}  // namespace

const SourceOptions& source_options(Command& command) {
  auto& options = command.state<SourceOptions>();
  command.option("--map", options.map, "Joints for the roles that are not found by themselves").value_name = "MAP.json";
  options.reading = &read_options(command);
  options.rate = &rate_option(command);
  return options;
}

Motion load_source(const std::string& path, const SourceOptions& options, bool refit) {
  const io::RoleMap map = load_role_map(options.map);
  const MapPart part{map.source, options.map, "source"};
  if (is_table(path)) return reported(fit_to_points(load_positions(path, *options.rate), part, path));
  Motion motion = load_motion(path, *options.reading);
  if (motion.clip.size() == 0) throw Failure(path + ": holds no motion; the motion comes first, then the character");
  motion.roles = settle_roles({motion, path}, part);
  if (refit) return reported(fit_to_joints({motion, path}));
  return motion;
}

Motion load_character(const std::string& path, const SourceOptions& options) {
  if (is_table(path)) throw Failure(path + ": a table of positions is no character; give a BVH, glTF, GLB or VRM file");
  Motion character = load_motion(path);
  character.roles = settle_roles({character, path}, {load_role_map(options.map).character, options.map, "character"});
  return character;
}

}  // namespace lissom::cli
