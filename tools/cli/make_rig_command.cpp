// lissom make-rig CHARACTER RIG.json
#include <jobs/documents.hpp>
#include <jobs/rigging.hpp>

#include "performers.hpp"

namespace lissom::cli {

void make_rig_command(Command& command) {
  struct Arguments {
    std::string character;
    std::string output;
    HumanoidRigOptions rig;
    SourceOptions loading;
    io::ReadOptions reading;
  };
  auto& arguments = command.state<Arguments>();
  arguments.loading.reading = &arguments.reading;
  command.required("CHARACTER", arguments.character, "A BVH, glTF, GLB or VRM file");
  command.required("RIG", arguments.output, "The rig, as JSON");
  command.option("--fk", arguments.rig.fk, "Start with the limbs' switches at FK");
  command.option("--poles", arguments.rig.poles, "Steer elbows and knees by pole controls, not by a swivel angle");
  command.option("--map", arguments.loading.map, "Joints for the roles that are not found by themselves").value_name =
      "MAP.json";
  command.run = [&] {
    if (io::extension_of(io::to_path(arguments.output)) != ".json")
      throw WrongCall(arguments.output + ": a rig is a .json file");
    expect_own_file(arguments.output, {arguments.loading.map});
    const Motion character = load_character(arguments.character, arguments.loading);
    const RigDescription rig = ready_rig({character, arguments.character}, arguments.rig);
    save_rig(arguments.output, rig);
    const auto count = [&](ChannelUse use) {
      return std::count_if(rig.channels.begin(), rig.channels.end(), [&](const Channel& c) { return c.use == use; });
    };
    say("wrote {}: {} joints; {} main, {} tweak and {} locked channels", arguments.output, rig.joints.size(),
        count(ChannelUse::main), count(ChannelUse::tweak), count(ChannelUse::locked));
  };
}

}  // namespace lissom::cli
