// lissom play-rig RIG.json CONTROLS.csv OUT
#include <lissom/io/control_curves.hpp>
#include <lissom/io/rig_read.hpp>
#include <lissom/rig/motion.hpp>

#include "files.hpp"

namespace lissom::cli {

void play_rig_command(Command& command) {
  struct Arguments {
    std::string rig;
    std::string controls;
    std::string output;
  };
  auto& arguments = command.state<Arguments>();
  command.required("RIG", arguments.rig, "The rig, as JSON");
  command.required("CONTROLS", arguments.controls, "Its curves: a CSV of t and any of its channels");
  command.required("OUT", arguments.output, "The character's motion: a BVH, glTF or GLB file, or a CSV of positions");
  command.run = [&] {
    expect_saveable(arguments.output);
    std::error_code ignored;
    if (std::filesystem::equivalent(io::to_path(arguments.controls), io::to_path(arguments.output), ignored)) {
      throw WrongCall(arguments.output + ": OUT would overwrite the curves");
    }
    NativeRig rig = must(NativeRig::create(must(io::read_rig(io::to_path(arguments.rig)))), arguments.rig);
    const ControlCurves curves = must(io::read_curves(io::to_path(arguments.controls), rig.layout()));
    progress("playing");
    PlayedRig played = must(play_rig(rig, curves), arguments.controls);
    const Motion motion{std::move(played.skeleton), std::move(played.clip)};
    save_motion(arguments.output, motion);
    say("wrote {}: {} joints, {} frames", arguments.output, motion.skeleton.size(), motion.clip.size());
  };
}

}  // namespace lissom::cli
