// lissom info IN
#include <lissom/io/resample.hpp>

#include "files.hpp"

namespace lissom::cli {

void info_command(Command& command) {
  auto& input = command.state<std::string>();
  command.required("IN", input, "A BVH, glTF, GLB or VRM file");
  const io::ReadOptions& reading = read_options(command);
  command.run = [&] {
    const Motion motion = load_motion(input, reading);
    say("joints: {}", motion.skeleton.size());
    say("frames: {}", motion.clip.size());
    if (motion.clip.size() > 1) say("rate: {:.5g} frames a second", 1 / io::mean_frame_time(motion.clip.times()));
  };
}

}  // namespace lissom::cli
