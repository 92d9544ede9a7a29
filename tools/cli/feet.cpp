#include "feet.hpp"

#include <lissom/io/contacts.hpp>

namespace lissom::cli {
namespace {

std::vector<LegNames> named_legs(const FeetArguments& arguments) {
  std::vector<LegNames> legs(arguments.legs.size());
  std::transform(arguments.legs.begin(), arguments.legs.end(), legs.begin(), io::listed);
  return legs;
}

}  // namespace

const FeetArguments& feet_arguments(Command& command) {
  auto& arguments = command.state<FeetArguments>();
  command.option("--ground", arguments.ground, "The height at which a planted toe joint rests; estimated if left out")
      .value_name = "H";
  command.option("--contacts", arguments.contacts_out, "Write the contacts to this CSV file").value_name = "FILE";
  command.option("--use-contacts", arguments.contacts_in, "Hold these contacts in place of the detected ones")
      .value_name = "FILE";
  command.option("--keep-root-path", arguments.keep_root_path, "Move the root only up and down");
  command.option("--up", arguments.up, "The up axis; found from the motion if left out").choices = {"x",  "y",  "z",
                                                                                                    "-x", "-y", "-z"};
  command.option("--leg", arguments.legs, "A leg's joints, once for each leg, left first; found if left out")
      .value_name = "HIP,KNEE,ANKLE[,TOE]";
  return arguments;
}

FeetJob prepare_feet(const FeetArguments& arguments, const Job& job, const Motion& motion,
                     const FootLockOptions<double>& options) {
  if (!job.alone && !(arguments.contacts_in + arguments.contacts_out).empty()) {
    throw WrongCall("--contacts and --use-contacts need a single input");
  }
  expect_own_file(job.output, {arguments.contacts_in});
  expect_own_file(arguments.contacts_out, {job.input, job.output, arguments.contacts_in});
  if (!arguments.contacts_out.empty()) expect_writable(arguments.contacts_out);

  const MotionView view(motion, job.input);
  FeetJob feet{legs_for(view, named_legs(arguments)), {"left", "right"}, options, {}};
  if (feet.legs.size() != 2) {
    feet.leg_names.clear();
    for (std::size_t leg = 1; leg <= feet.legs.size(); ++leg) feet.leg_names.push_back(fmt::format("leg{}", leg));
  }
  place_ground(feet.options, view, feet.legs,
               arguments.up.empty() ? std::nullopt : std::optional(axis_named(arguments.up)), arguments.ground);
  feet.options.move_root_horizontally = !arguments.keep_root_path;
  if (!arguments.contacts_in.empty()) {
    const io::Table table = must(io::Table::read(io::to_path(arguments.contacts_in)));
    feet.contacts = must(io::to_contacts(table, feet.leg_names, motion.clip.size()));
  }
  return feet;
}

void report_feet(const FeetArguments& arguments, const FeetJob& feet, const FootReport<double>& report) {
  if (!arguments.contacts_out.empty())
    must(io::write_contacts(io::to_path(arguments.contacts_out), feet.leg_names, report.contacts));
  const auto planted =
      std::count_if(report.contacts.begin(), report.contacts.end(), [](FootContact c) { return c.heel || c.toe; });
  say("up axis: {}", axis_name(feet.options.up));
  if (planted == 0) return say("no foot is ever planted");
  say("planted: {:.0f}% of the time", 100 * static_cast<double>(planted) / static_cast<double>(report.contacts.size()));
  say("sliding: {:.4g} -> {:.4g} units a second ({:.3f} -> {:.3f} leg lengths)", report.sliding_before,
      report.sliding_after, report.sliding_before / report.leg_length, report.sliding_after / report.leg_length);
}

}  // namespace lissom::cli
