// lissom convert IN OUT
#include "files.hpp"

namespace lissom::cli {

void convert_command(Command& command) {
  const io::ReadOptions& reading = read_options(command);
  const std::optional<double>& rate = rate_option(command);
  const auto work = [&](const Job& job) {
    if ((is_table(job.input) || is_markers(job.input)) && is_table(job.output)) {
      const Points<double> points = load_points(job.input, rate);
      save_points(job.output, points);
      return say_written(job.output, points);
    }
    const Motion motion = load_motion(job.input, reading);
    save_motion(job.output, motion);
    say_written(job.output, motion);
  };
  command.for_each_file(work, true);
}

}  // namespace lissom::cli
