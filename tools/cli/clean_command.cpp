// lissom clean IN OUT [--live]
#include <lissom/pipeline/clean.hpp>

#include "feet.hpp"
#include "smoothing.hpp"

namespace lissom::cli {

void clean_command(Command& command) {
  const SmoothArguments& smoothing = smooth_arguments(command);
  const FeetArguments& arguments = feet_arguments(command);
  const io::ReadOptions& reading = read_options(command);
  command.for_each_file([&](const Job& job) {
    Motion motion = load_motion(job.input, reading);
    const FeetJob feet = prepare_feet(arguments, job, motion);
    const Probe before(motion);
    progress("cleaning");
    const CleanReport<double> report = must(
        smoothing.live
            ? clean_live(motion.skeleton, feet.legs, motion.clip, {smoothing.online(), feet.options}, feet.contacts)
            : clean(motion.skeleton, feet.legs, motion.clip, {smoothing.offline(), feet.options}, feet.contacts),
        job.input);
    save_motion(job.output, motion);
    report_smoothing(report.smooth);
    report_feet(arguments, feet, report.feet);
    say("smoothing and planting together:");  // A foot that is held stops more sharply than one that slides.
    report_change(before, Probe(motion));
    say_written(job.output, motion);
  });
}

}  // namespace lissom::cli
