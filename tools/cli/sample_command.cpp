// lissom sample OUT
#include <synthetic/walk.hpp>

#include "files.hpp"
#include "slips.hpp"

namespace lissom::cli {

void sample_command(Command& command) {
  auto& output = command.state<std::string>();
  auto& gait = command.state<synthetic::Gait>();
  gait.skate = 0.15;
  command.required("OUT", output, "The file to write");
  command.option("--seconds", gait.seconds, "The walk's duration").range = {0, 3600};
  command.option("--skate", gait.skate, "The share by which the hips outrun the steps").range = {-1, 1};
  command.run = [&] {
    expect_no_character_lost({{}, output}, {});
    const Skeleton<double> person = synthetic::person<double>();
    const Motion motion{person, synthetic::walk(person, gait)};
    save_motion(output, motion);
    say_written(output, motion);
  };
}

}  // namespace lissom::cli
