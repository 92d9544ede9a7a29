// lissom retarget IN... [CHARACTER] OUT [--map MAP.json]
#include <jobs/retargeting.hpp>
#include <lissom/core/kinematics.hpp>
#include <lissom/io/format.hpp>

#include "batch.hpp"
#include "performers.hpp"

namespace lissom::cli {
namespace retargeting {

struct Arguments {
  std::string character;
  std::optional<double> ground;
  bool plain = false;
  bool no_fingers = false;
};

void report(const Retargeted<double>& result) {
  int matched = 0;
  for (int index = 0; index < role_count; ++index) {
    const auto role = static_cast<Role>(index);
    matched += result.source_roles[role] != none && result.target_roles[role] != none ? 1 : 0;
  }
  say("matched {} roles; travel scaled by {:.4g}", matched, result.scale);
  if (const FootReport<double>& feet = result.feet; !feet.contacts.empty()) {
    say("sliding: {:.3f} -> {:.3f} leg lengths a second", feet.sliding_before / feet.leg_length,
        feet.sliding_after / feet.leg_length);
  }
}

Motion onto_character(const Job& job, Motion character, const Arguments& arguments, const SourceOptions& loading) {
  const Motion source = load_source(job.input, loading);
  auto options = arguments.plain ? RetargetOptions<double>::plain() : RetargetOptions<double>();
  options.floor = arguments.ground;
  options.transfer.fingers = !arguments.no_fingers;
  Retargeted<double> result = retarget_onto({source, job.input}, {character, arguments.character}, options);
  report(result);
  character.skeleton = std::move(result.skeleton);
  character.clip = std::move(result.clip);
  character.name = source.name;
  return character;
}

// Whether writing one over the other would lose nothing, as when a command is repeated.
bool is_same_motion(const Motion& a, const Motion& b) {
  constexpr double rounding = 1e-3;  // Of the joints' spread, and far above what a file's digits lose.
  if (a.skeleton.size() != b.skeleton.size() || a.clip.size() != b.clip.size()) return false;
  const Points<double> rest = world_positions(a.skeleton, Clip<double>(a.skeleton, 1, 1));
  const auto [least, most] = std::minmax_element(rest.positions.begin(), rest.positions.end());
  const auto places = [](const Motion& motion) { return world_positions(motion.skeleton, motion.clip).positions; };
  const Vector<double> ours = places(a), theirs = places(b);
  return std::equal(ours.begin(), ours.end(), theirs.begin(),
                    [limit = rounding * (*most - *least)](double x, double y) { return abs(x - y) <= limit; });
}

// One who forgets OUT names their character last, and must not lose it.
bool looks_like_character(const Job& job, const Motion& fitted) {
  if (!job.alone || is_table(job.input)) return false;
  try {
    return !is_same_motion(fitted, load_motion(job.output));
  } catch (const Failure&) {
    return false;
  }
}

Motion onto_fitted(const Job& job, const SourceOptions& loading) {
  Motion fitted = load_source(job.input, loading, true);
  if (looks_like_character(job, fitted)) {
    throw WrongCall(job.output +
                    ": this looks like a character, and would be overwritten; name OUT after it, or remove the file");
  }
  return fitted;
}

// The path before OUT is the character, unless it is the only input, or is one of many tables or folders.
bool names_character(const std::vector<std::string>& paths) {
  if (paths.size() < 3) return false;
  const std::string& path = paths[paths.size() - 2];
  const bool ends_in_file = io::format_of(io::to_path(paths.back())) != io::Format::unknown;
  return ends_in_file || !(is_table(path) || is_folder(path));
}

void run(Batch& batch, Arguments& arguments, const SourceOptions& loading) {
  std::optional<Motion> character;
  std::string extension = ".bvh";
  if (names_character(batch.paths())) {
    arguments.character = batch.take_shared(batch.paths().size() - 2);
    extension = io::extension_of(io::to_path(arguments.character));
    character = load_character(arguments.character, loading);
    if (batch.is_many()) say("the character is {}", arguments.character);
  } else if (arguments.ground || arguments.plain || arguments.no_fingers) {
    throw WrongCall("--ground, --plain and --no-fingers need a CHARACTER");
  }
  batch.keep_columns();
  batch.run(extension, [&](const Job& job) {
    expect_saveable(job.output);
    // A glTF gains an animation and loses nothing, so it may take its own place.
    expect_own_file(job.output, {job.input, character && !character->gltf ? arguments.character : ""});
    const Motion result = character ? onto_character(job, *character, arguments, loading) : onto_fitted(job, loading);
    save_motion(job.output, result);
    say_written(job.output, result);
  });
}

}  // namespace retargeting

void retarget_command(Command& command) {
  auto& arguments = command.state<retargeting::Arguments>();
  Batch& batch = Batch::declare(
      command,
      "IN [CHARACTER] OUT. IN is a motion or a CSV of joint positions, or any files and folders, and then OUT is a "
      "folder. Without a character, a skeleton is fitted to IN",
      {Inputs::motions, Inputs::tables}, Batch::motion_formats());
  const SourceOptions& loading = source_options(command);
  command.option("--ground", arguments.ground, "The height at which the character's planted toe joints rest")
      .value_name = "H";
  command.option("--no-fingers", arguments.no_fingers, "Leave the character's fingers at rest");
  command.option("--plain", arguments.plain, "Copy rotations and scale the travel, with no regard for contacts");
  command.run = [&] { retargeting::run(batch, arguments, loading); };
}

}  // namespace lissom::cli
