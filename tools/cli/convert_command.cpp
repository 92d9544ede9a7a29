// lissom convert IN OUT
#include "files.hpp"

namespace lissom::cli {

void convert_command(Command& command) {
  const io::ReadOptions& reading = read_options(command);
  command.for_each_file([&reading](const Job& job) {
    const Motion motion = load_motion(job.input, reading);
    save_motion(job.output, motion);
    say("wrote {}: {} joints, {} frames", job.output, motion.skeleton.size(), motion.clip.size());
  });
}

}  // namespace lissom::cli
