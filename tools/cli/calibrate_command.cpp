// lissom calibrate OBSERVED OUT
#include <lissom/calibration/labels.hpp>
#include <lissom/io/body_read.hpp>
#include <lissom/io/calibration_report.hpp>
#include <lissom/io/trial_read.hpp>
#include <lissom/pipeline/solve_take.hpp>
#ifdef LISSOM_HAS_CERES
#include <lissom/ceres/calibration_driver.hpp>
#endif

#include "calibrate_arguments.hpp"

namespace lissom::cli {
namespace {

io::TrialFile<double> load_trial(const CalibrateArguments& a, std::optional<double> rate) {
  progress("reading");
  auto file = must(io::read_trial<double>(io::to_path(a.observed), {rate}));
  for (const std::string& warning : file.warnings) warn(warning);
  if (!a.poses.empty()) file.poses = a.poses_by_frame(file.points.view().size());
  if (a.subject.empty()) return file;
  const std::string prefix = io::lower_case(a.subject) + (a.subject.ends_with(':') ? "" : ":");
  int kept = 0;
  for (String& name : file.points.names) io::lower_case(name).starts_with(prefix) ? void(++kept) : name.clear();
  if (kept == 0) throw Failure(a.observed + ": no label starts with " + io::excerpt(prefix));
  return file;
}

Vector<BodySensor<double>> load_sensors(const CalibrateArguments& a, const BodyModel<double>& body, double unit,
                                        const Vector<String>& labels) {
  Vector<BodySensor<double>> sensors;
  if (a.sensors.empty()) {
    auto known = recognise_sensors(body, labels);
    if (!known) throw Failure(a.observed + ": " + known.error().message + "; see --sensors and --subject");
    sensors = *std::move(known);
  } else {
    sensors = must(io::to_sensors(must(io::Table::read(io::to_path(a.sensors))), body.skeleton, unit));
    must(validate(body, sensors), a.sensors);
    must(find_points(sensors, labels), a.observed);
    const auto found = std::count_if(sensors.begin(), sensors.end(), [](const auto& s) { return s.point != none; });
    if (found < 3) throw Failure(fmt::format("{}: has only {} of the sensors in {}", a.observed, found, a.sensors));
  }
  for (BodySensor<double>& sensor : sensors) sensor.noise = a.noise.value_or(sensor.noise);
  return sensors;
}

SizePrior load_prior(const CalibrateArguments& a, BodyModel<double>& body) {
  constexpr int published_components = 6;
  SkeletonDatabase database =
      a.population.empty() ? SkeletonDatabase{adults()} : must(io::read_database(io::to_path(a.population)));
  if (a.pattern.empty()) must(database.apply_poses(body), a.population);
  if (a.plain) database.choice.components = minimum(database.choice.components, published_components);
  if (a.components >= 0 || a.variance_share)
    database.choice = {a.components < 0 ? Population::max_sizes : a.components, a.variance_share.value_or(1)};
  SizePrior prior = must(principal_components(database.population, database.choice), a.population);
  std::string lacking;
  for (const auto& size : body.sizes) {
    if (find_name(prior.names, size.name) == none) lacking += (lacking.empty() ? "" : ", ") + std::string(size.name);
  }
  if (!lacking.empty()) warn("the population has no " + lacking + ", so the template's own are expected");
  return prior;
}

Result<void> solve_as_asked(Calibrator<double>& calibrator, const Trial<double>& trial, bool with_ceres) {
  progress("calibrating");
  if (!with_ceres) return calibrator.solve(trial);
#ifdef LISSOM_HAS_CERES
  return calibrator.solve(trial, CeresDriver());
#else
  throw WrongCall("--ceres: this lissom was built without Ceres");
#endif
}

void describe_calibration(const Calibrator<double>& calibrator, const Trial<double>& trial) {
  const Calibration<double>& found = calibrator.result();
  say("{} sensors of {} points, {} of {} frames, {} steps; noise {:.1f} mm", found.sensors.size(),
      trial.positions.first.size, found.frames.size(), trial.positions.size(), found.iterations, 1000 * found.noise);
  const auto size = [](std::string_view name, const SizeEstimate<double>& estimate) {
    say("  {:<16}{:7.1f} mm, SD {:.1f}", name, 1000 * estimate.value, 1000 * estimate.sd);
  };
  size("height", found.height);
  for (std::size_t k = 0; k < found.sizes.size(); ++k) size(calibrator.body().sizes[k].name, found.sizes[k]);
  for (const Finding& finding : found.findings)
    warn(describe(finding, found, calibrator.body().skeleton, calibrator.sensors()));
  if (!found.converged) warn("the fit had not settled when it was stopped");
}

void run_calibration(const CalibrateArguments& a, std::optional<double> rate) {
  expect_saveable(a.output);
  for (const std::string& input : {a.observed, a.pattern, a.sizes, a.sensors, a.population}) {
    for (const std::string& output : {a.output, a.report}) {
      if (std::error_code error; std::filesystem::equivalent(io::to_path(input), io::to_path(output), error))
        throw WrongCall(output + " is an input, and would be lost");
    }
  }
  const io::TrialFile<double> file = load_trial(a, rate);
  BodyModel<double> body = standard_body<double>();
  Motion motion = a.pattern.empty() ? Motion{body.skeleton, body.poses} : load_motion(a.pattern);
  const double unit = io::template_unit(motion.skeleton);
  if (!a.sizes.empty())
    body = must(io::to_body(motion.skeleton, motion.clip, must(io::Table::read(io::to_path(a.sizes)))));
  must(validate(body), a.pattern);
  const auto sensors = load_sensors(a, body, unit, file.points.names);
  const SizePrior prior = load_prior(a, body);

  const std::vector<MeasuredSize<double>> measured = a.measured_sizes();
  CalibrationOptions<double> options = a.options(file.unit);
  options.measured = measured;
  options.max_frames = minimum(options.max_frames, file.points.view().size());
  auto calibrator = must(Calibrator<double>::create(body, sensors, prior, options));
  must(solve_as_asked(calibrator, file.trial(), a.ceres), a.observed);

  progress("solving the take");
  const auto take = a.skeleton_only ? SolvedPoses<double>{{calibrator.skeleton(), 1, io::default_frame_time}, {}}
                                    : must(solve_take(calibrator, file.trial()), a.observed);
  motion.skeleton = io::resized(calibrator.skeleton(), 1 / unit), motion.clip = take.clip;
  for (int frame = 0; frame < motion.clip.size(); ++frame) {
    const Vec3<double> root = a.skeleton_only ? calibrator.result().standing : take.clip[frame].translations[0];
    motion.clip[frame].translations.set(0, root / unit);
  }

  // Neither file replaces an old one until both can.
  std::optional<io::OutputFile> report;
  if (!a.report.empty()) report.emplace(must(io::OutputFile::create(io::to_path(a.report))));
  if (report) report->write(io::to_json(calibrator.result(), body, sensors, prior));
  save_motion(a.output, motion);
  if (report) must(report->commit());
  describe_calibration(calibrator, file.trial());
  if (a.skeleton_only) return say("wrote {}", a.output);
  say("wrote {}: {} frames, {:.1f} mm from the sensors on average", a.output, take.clip.size(), 1000 * take.mean_error);
}

}  // namespace

void calibrate_command(Command& command) {
  auto& arguments = command.state<CalibrateArguments>();
  arguments.declare(command);
  const std::optional<double>& rate = rate_option(command);
  command.run = [&] { run_calibration(arguments, rate); };
}

}  // namespace lissom::cli
