// lissom calibrate OBSERVED... OUT
#include "batch.hpp"
#include "calibrate_arguments.hpp"

namespace lissom::cli {
namespace {

void describe_calibration(const Calibrated& result, const Trial<double>& trial) {
  const Calibration<double>& found = result.found;
  say("{} sensors of {} points, {} of {} frames, {} steps; noise {:.1f} mm", found.sensors.size(),
      trial.positions.first.size, found.frames.size(), trial.positions.size(), found.iterations, 1000 * found.noise);
  const auto size = [](std::string_view name, const SizeEstimate<double>& estimate) {
    say("  {:<16}{:7.1f} mm, SD {:.1f}", name, 1000 * estimate.value, 1000 * estimate.sd);
  };
  size("height", found.height);
  for (std::size_t k = 0; k < found.sizes.size(); ++k) size(result.sizes[k], found.sizes[k]);
}

void run_calibration(const CalibrateArguments& a, std::optional<double> rate) {
  expect_saveable(a.output);
  expect_own_file(a.output, {a.observed, a.pattern, a.sizes, a.sensors, a.population});
  expect_own_file(a.report, {a.observed, a.pattern, a.sizes, a.sensors, a.population, a.output});
  if (!a.report.empty()) expect_writable(a.report);
  io::TrialFile<double> file = load_trial(a.observed, rate);
  if (!a.poses.empty()) file.poses = a.poses_by_frame(file.points.view().size());
  if (!a.subject.empty()) keep_subject(file.points.names, a.subject, a.observed);
  const std::vector<std::string> taped = io::listed(a.measured);
  const std::vector<MeasuredSize<double>> measured = a.measured_sizes(taped);
  CalibrationOptions<double> options = a.options(file.unit);
  options.measured = measured;
  const Calibrated result = calibrate_trial(file.trial(), file.points.names, a, options);

  // Neither file replaces an old one until both can.
  std::optional<io::OutputFile> report;
  if (!a.report.empty()) report.emplace(must(io::OutputFile::create(io::to_path(a.report))));
  if (report) report->write(result.report);
  save_motion(a.output, result.motion);
  if (report) must(report->commit());
  describe_calibration(result, file.trial());
  if (a.skeleton_only) return say("wrote {}", a.output);
  say("wrote {}: {} frames, {:.1f} mm from the sensors on average", a.output, result.motion.clip.size(),
      1000 * result.mean_error);
}

}  // namespace

void calibrate_command(Command& command) {
  auto& arguments = command.state<CalibrateArguments>();
  const Batch& batch = Batch::declare(
      command,
      "OBSERVED OUT. Markers, trackers or a depth sensor's joints (.c3d, .trc or .csv), and then the person's skeleton "
      "with the take's motion. With many files or a folder of them, OUT is a folder",
      {Inputs::markers, Inputs::tables}, Batch::motion_formats());
  arguments.declare(command);
  const std::optional<double>& rate = rate_option(command);
  command.run = [&] {
    batch.run(".bvh", [&](const Job& job) {
      CalibrateArguments own = arguments;
      own.observed = job.input, own.output = job.output, own.report = side_file(job, arguments.report, ".json");
      run_calibration(own, rate);
    });
  };
}

}  // namespace lissom::cli
