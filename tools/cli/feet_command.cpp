// lissom feet IN OUT [--live] [--ground H] [--contacts C.csv]
#include "feet.hpp"

namespace lissom::cli {

void feet_command(Command& command) {
  struct Form {
    bool live = false;
    bool plain = false;
  };
  auto& form = command.state<Form>();
  command.option("--live", form.live, "See only the past, as a game does");
  const FeetArguments& arguments = feet_arguments(command);
  command.option("--plain", form.plain, "The method as published, which is live and knows no ground");
  const io::ReadOptions& reading = read_options(command);
  command.for_each_file([&](const Job& job) {
    Motion motion = load_motion(job.input, reading);
    const FeetJob feet =
        prepare_feet(arguments, job, motion, form.plain ? FootLockOptions<double>::plain() : FootLockOptions<double>());
    progress("cleaning feet");
    const auto clean = form.live || form.plain ? clean_feet_live<double> : clean_feet<double>;
    const FootReport<double> report =
        must(clean(motion.skeleton, feet.legs, motion.clip, feet.options, feet.contacts, {}), job.input);
    save_motion(job.output, motion);
    report_feet(arguments, feet, report);
    say_written(job.output, motion);
  });
}

}  // namespace lissom::cli
