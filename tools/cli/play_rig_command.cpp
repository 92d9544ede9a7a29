// lissom play-rig RIG.json CONTROLS.csv... OUT
#include <jobs/documents.hpp>
#include <jobs/rigging.hpp>

#include "batch.hpp"
#include "files.hpp"

namespace lissom::cli {

void play_rig_command(Command& command) {
  Batch& batch = Batch::declare(command,
                                "RIG.json CONTROLS.csv OUT. The curves are t and any of the rig's channels; with many "
                                "files or a folder of them, OUT is a folder",
                                {Inputs::tables}, Batch::motion_formats());
  command.run = [&] {
    if (batch.paths().size() < 3) throw WrongCall("name a rig, its curves and an output: RIG.json CONTROLS.csv OUT");
    const std::string file = batch.take_shared(0);
    const NativeRig shared = native_rig(load_rig(file), file);
    batch.run(".bvh", [&](const Job& job) {
      expect_saveable(job.output);
      expect_own_file(job.output, {job.input});
      NativeRig rig = shared;
      const Motion motion = play_controls(rig, load_controls(job.input, rig.layout()), job.input);
      save_motion(job.output, motion);
      say_written(job.output, motion);
    });
  };
}

}  // namespace lissom::cli
