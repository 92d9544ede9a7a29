// lissom rig IN... RIG.json OUT.csv
#include <jobs/documents.hpp>
#include <jobs/rigging.hpp>

#include "batch.hpp"
#include "performers.hpp"
#include "rig_arguments.hpp"

namespace lissom::cli {
namespace rigging {

struct Arguments {
  std::string rig, guide, report;
  RigArguments objective;
  std::optional<double> reduce;
  bool whole_clip = false;
  bool retarget = false;
};

// The input is let go before the curves are reduced and written.
RigSolution solve_input(const NativeRig& rig, const std::string& path, const RigOptions& options,
                        const Arguments& arguments, const SourceOptions& loading) {
  const auto solve = [&](RigTargets targets) {
    ControlCurves guide;
    if (!arguments.guide.empty()) {
      guide = must(at_times(load_controls(arguments.guide, rig.layout()), targets.points.times), arguments.guide);
      targets.guide = &guide;
    }
    return solve_controls(rig, targets, options, arguments.whole_clip, arguments.rig);
  };
  if (rig.joint_of(0) == none) {
    const Points<double> marks = must(rig_targets(rig.layout(), load_points(path, *loading.rate)), path);
    return solve({marks.view()});
  }
  if (!is_table(path) && !arguments.retarget) {
    const Motion own = load_motion(path, *loading.reading);
    if (const auto match = match_joints(rig, own.skeleton); match && own.clip.size() > 0) {
      say("the motion is on the rig's own character, and is taken as it is");
      return solve(must(clip_targets(rig, own.skeleton, own.clip, *match), path));
    }
  }
  const Motion moved = retargeted_to_rig(rig, {load_source(path, loading), path}, arguments.rig);
  return solve(
      must(clip_targets(rig, moved.skeleton, moved.clip, JointMatch::one_to_one(rig.skeleton().size())), path));
}

void write_report(const std::string& path, const RigLayout& layout, const RigSolution& solution) {
  io::CsvWriter csv = must(io::CsvWriter::create(io::to_path(path)));
  for (const char* column : {"joint", "mean_error", "worst_error", "worst_frame"}) csv.text(column);
  csv.end_row();
  for (std::size_t point = 0; point < layout.points.size(); ++point) {
    const RigError& error = solution.point_errors[point];
    if (error.worst_frame == none) continue;
    csv.text(layout.points[point].name);
    for (const double number : {error.mean, error.worst, static_cast<double>(error.worst_frame)}) csv.number(number);
    csv.end_row();
  }
  must(csv.commit());
}

void expect_own_table(const std::string& path, std::initializer_list<std::string> others) {
  if (!is_table(path)) throw WrongCall(path + ": this output is a .csv file");
  expect_own_file(path, others);
  expect_writable(path);
}

void solve_file(const Job& job, NativeRig rig, const RigOptions& options, const Arguments& arguments,
                const SourceOptions& loading) {
  const std::string report = side_file(job, arguments.report, ".csv");
  expect_own_table(job.output, {job.input, arguments.guide});
  if (!report.empty()) expect_own_table(report, {job.input, arguments.guide, job.output});
  const RigLayout& layout = rig.layout();
  RigSolution solution = solve_input(rig, job.input, options, arguments, loading);

  const RigError& error = solution.error;
  const std::string_view worst = layout.points[solution.worst_point].name;
  say("error: mean {:.3g}, worst {:.3g} at {} in frame {} (a leg is {:.3g})", error.mean, error.worst, worst,
      error.worst_frame, layout.size);
  if (arguments.reduce) {
    ReducedCurves reduced = reduced_controls(rig, solution.curves, *arguments.reduce, arguments.rig);
    say("keys: {} -> {}, which moves no joint more than {:.3g}", solution.curves.values.size(), reduced.keys,
        reduced.max_error);
    solution.curves = std::move(reduced.curves);
  }
  save_controls(job.output, layout, solution.curves);
  if (!report.empty()) write_report(report, layout, solution);
  say("wrote {}: {} channels, {} frames", job.output, layout.channels.size(), solution.curves.size());
}

void run(Batch& batch, Arguments& arguments, const SourceOptions& loading) {
  if (batch.paths().size() < 3) throw WrongCall("name a motion, a rig and an output: IN RIG.json OUT.csv");
  arguments.rig = batch.take_shared(batch.paths().size() - 2);
  const RigOptions options = arguments.objective.options();
  const NativeRig rig = native_rig(load_rig(arguments.rig), arguments.rig);
  batch.run(".csv", [&](const Job& job) { solve_file(job, rig, options, arguments, loading); });
}

}  // namespace rigging

void rig_command(Command& command) {
  auto& arguments = command.state<rigging::Arguments>();
  Batch& batch = Batch::declare(
      command,
      "IN RIG.json OUT.csv. IN is a motion or a CSV of joint positions, or any files and folders, and then OUT is a "
      "folder. The rig is from make-rig or the Blender exporter",
      {Inputs::motions, Inputs::tables});
  command.option("--whole-clip", arguments.whole_clip, "Solve all frames together: slower, with smoother curves");
  Argument& reduce =
      command.option("--reduce", arguments.reduce, "Drop keys while no joint moves more than this, in the rig's unit");
  reduce.value_name = "ERROR";
  reduce.range = {0, 1e9};
  command.option("--guide", arguments.guide, "Control values to stay near").value_name = "CONTROLS.csv";
  command.option("--report", arguments.report, "Write each joint's error; for many inputs, into this folder")
      .value_name = "ERRORS.csv";
  command.option("--retarget", arguments.retarget, "Retarget even a motion that is on the rig's own character");
  arguments.objective.declare(command);
  const SourceOptions& loading = source_options(command);
  command.run = [&] { rigging::run(batch, arguments, loading); };
}

}  // namespace lissom::cli
