// lissom retarget IN [CHARACTER] OUT [--map MAP.json]
#include <lissom/io/role_map.hpp>
#include <lissom/pipeline/retarget.hpp>

#include "files.hpp"

namespace lissom::cli {
namespace retargeting {

struct Arguments {
  std::string input;
  std::vector<std::string> rest;
  std::string map;
  std::optional<double> ground;
  bool plain = false;
  bool no_fingers = false;
};

std::vector<RoleOverride> roles_for(const Motion& motion, std::span<const io::MappedRole> mapped,
                                    const std::string& part) {
  std::vector<std::string_view> names(motion.skeleton.size());
  for (int joint = 0; joint < motion.skeleton.size(); ++joint) names[joint] = motion.skeleton.name(joint);
  return must(io::resolve_roles(mapped, names, motion.roles), part);
}

// Says which file is at fault, and what to do about it.
void expect_humanoid(const Motion& motion, const std::string& path, std::string_view part) {
  const auto humanoid = find_humanoid(motion.skeleton, motion.clip, motion.roles);
  const Result<void> sure = humanoid ? humanoid->require_upper_body() : humanoid.error();
  if (sure) return;
  throw Failure(fmt::format(R"({}: not recognised as a humanoid: {}. Retargeting needs a body on two legs; if this is )"
                            R"(one, name its joints with --map: {{"version": 1, "{}": {{"ROLE": "JOINT"}}}})",
                            path, sure.error().message, part));
}

void report(const Retargeted<double>& result) {
  int driven = 0;
  for (int index = 0; index < role_count; ++index) {
    const auto role = static_cast<Role>(index);
    driven += result.source_roles[role] != none && result.target_roles[role] != none ? 1 : 0;
  }
  say("matched {} roles; travel scaled by {:.4g}", driven, result.scale);
  if (const FootReport<double>& feet = result.feet; !feet.contacts.empty()) {
    say("sliding: {:.3f} -> {:.3f} leg lengths a second", feet.sliding_before / feet.leg_length,
        feet.sliding_after / feet.leg_length);
  }
}

Motion onto_character(const Motion& source, const Arguments& arguments, const io::RoleMap& map) {
  const std::string& path = arguments.rest.front();
  Motion character = load_motion(path);
  character.roles = roles_for(character, map.character, arguments.map + ": character");
  expect_humanoid(character, path, "character");

  auto options = arguments.plain ? RetargetOptions<double>::plain() : RetargetOptions<double>();
  options.source_roles = source.roles;
  options.target_roles = character.roles;
  options.floor = arguments.ground;
  options.transfer.fingers = !arguments.no_fingers;
  if (character.bvh) options.target_clip = character.clip;
  progress("retargeting");
  auto result = retarget_motion(source.skeleton, source.clip, character.skeleton, options);
  if (!result) {
    const std::string& cause = result.error().message;
    throw Failure((cause.starts_with("source") ? arguments.input : path) + cause.substr(cause.find(':')));
  }
  report(*result);
  character.skeleton = std::move(result->skeleton);
  character.clip = std::move(result->clip);
  character.name = source.name;
  return character;
}

}  // namespace retargeting

void retarget_command(Command& command) {
  auto& arguments = command.state<retargeting::Arguments>();
  command.required("IN", arguments.input, "The motion: a BVH, glTF, GLB or VRM file, or a CSV of joint positions");
  command.required("FILES", arguments.rest,
                   "[CHARACTER] OUT. Without a character, a skeleton is fitted to IN's positions");
  command.option("--map", arguments.map, "Joints for the roles that are not found by themselves").value_name =
      "MAP.json";
  command.option("--ground", arguments.ground, "The height at which the character's planted toe joints rest")
      .value_name = "H";
  command.option("--no-fingers", arguments.no_fingers, "Leave the character's fingers at rest");
  command.option("--plain", arguments.plain, "Copy rotations and scale the travel, with no regard for contacts");
  const io::ReadOptions& reading = read_options(command);
  command.run = [&] {
    if (arguments.rest.size() > 2) throw WrongCall("retarget takes IN [CHARACTER] OUT");
    const std::string& output = arguments.rest.back();
    expect_saveable(output);
    const io::RoleMap map = arguments.map.empty() ? io::RoleMap() : must(io::read_role_map(io::to_path(arguments.map)));
    Motion source = load_motion(arguments.input, reading);
    source.roles = retargeting::roles_for(source, map.source, arguments.map + ": source");
    retargeting::expect_humanoid(source, arguments.input, "source");
    const Motion result = retargeting::onto_character(source, arguments, map);
    save_motion(output, result);
    say("wrote {}: {} joints, {} frames", output, result.skeleton.size(), result.clip.size());
  };
}

}  // namespace lissom::cli
