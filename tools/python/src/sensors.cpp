// Calibration and capture, from files or from arrays.
#include "sensors.hpp"

#include <jobs/calibrating.hpp>
#include <lissom/sensor/conventions.hpp>

#include "module.hpp"
#include "options.hpp"

namespace lissom::python {
namespace {

// In metres, from a unit's name, a number or None.
std::optional<double> unit_of(py::handle given) {
  if (!py::isinstance<py::str>(given)) return given.cast<std::optional<double>>();
  if (const auto metres = io::metres_in(bytes_of(given))) return metres;
  throw WrongCall("unit must be m, dm, cm, mm, in or ft, or the metres in one unit");
}

// (points, orientations as x, y, z, w, poses, unit)
py::tuple read_trial_file(py::handle path, py::handle rate) {
  const std::string file = bytes_of(path);
  const auto given = rate.cast<std::optional<double>>();
  io::TrialFile<double> trial = without_gil([&] { return load_trial(file, given); });
  const auto turns = std::make_shared<std::vector<double>>(std::move(trial.orientations));
  const Extents shape{std::ssize(trial.points.times), std::ssize(trial.points.names), 4};
  const py::object orientations = turns->empty() ? py::none() : array_of({turns, turns->data(), shape, {}});
  return py::make_tuple(parts_of(std::move(trial.points)), orientations, trial.poses, trial.unit);
}

CalibrationRequest request_from(const py::dict& asked, const std::string& label) {
  CalibrationRequest request{label,
                             bytes_of(asked["template"]),
                             bytes_of(asked["sizes"]),
                             bytes_of(asked["sensors"]),
                             bytes_of(asked["population"]),
                             {},
                             {}};
  Keywords field(asked, false);
  field("noise", request.noise), field("variance_share", request.variance_share),
      field("components", request.components);
  field("plain", request.plain), field("ceres", request.ceres), field("skeleton_only", request.skeleton_only);
  return request;
}

// ((body, frames), the report as JSON, the take's mean error)
py::tuple calibrate_points(const py::tuple& parts, const py::dict& asked) {
  HeldPoints points(parts);
  const Buffer orientations(asked["orientations"]);
  const auto poses = asked["poses"].cast<std::vector<int>>();
  const Trial<double> trial{points.view, points.confidences, orientations.flat(), poses};
  if (const std::string subject = bytes_of(asked["subject"]); !subject.empty())
    keep_subject(points.names, subject, points.label);

  auto options = options_from<CalibrationOptions<double>>(asked);
  options.up = direction_of(asked["up"]);
  options.unit = unit_of(asked["unit"]);
  const std::vector<std::string> names = all_bytes_of(asked["measured"]);
  std::vector<MeasuredSize<double>> measured(names.size());
  for (std::size_t i = 0; i < names.size(); ++i)
    measured[i] = {names[i], asked["measured"][text_of(names[i])].cast<double>()};
  options.measured = measured;

  const CalibrationRequest request = request_from(asked, points.label);
  Calibrated result = without_gil([&] { return calibrate_trial(trial, points.names, request, options); });
  return py::make_tuple(parts_of(std::move(result.motion)), text_of(result.report), result.mean_error);
}

// ((body, frames), report)
py::tuple capture_recording(const io::Recording<double>& recording, const py::tuple& asked, bool live,
                            const std::string& label) {
  using namespace py::literals;
  const CaptureCall call(asked);
  Captured<double> result = without_gil([&] {
    return must(capture_take(recording.found.layout(), recording.frames, recording.times, call.options, live), label);
  });
  const CaptureReport<double>& r = result.report;
  const py::dict report("sensor"_a = text_of(recording.found.sensor.name), "tilt"_a = r.tilt, "height"_a = r.height,
                        "error"_a = r.error, "sliding_before"_a = r.sliding_before, "sliding_after"_a = r.sliding_after,
                        "feet_locked"_a = r.feet_locked, "frames_used"_a = r.frames_used,
                        "frames_dropped"_a = r.frames_dropped);
  Motion motion = call.body(std::move(result.skeleton));
  motion.clip = std::move(result.clip);
  return py::make_tuple(parts_of(std::move(motion)), report);
}

py::tuple capture_file(py::handle path, const py::tuple& reading, const py::tuple& asked, bool live) {
  const std::string file = bytes_of(path);
  const io::RecordingOptions options = recording_options(reading);
  return capture_recording(without_gil([&] { return load_recording(file, options); }), asked, live, file);
}

py::tuple capture_points(const py::tuple& parts, const py::tuple& reading, const py::tuple& asked, bool live) {
  const HeldPoints points(parts);
  const io::RecordingOptions options = recording_options(reading);
  return capture_recording(
      without_gil([&] { return recording_of(points.view, points.names, points.confidences, options, points.label); }),
      asked, live, points.label);
}

}  // namespace

CaptureCall::CaptureCall(const py::tuple& parts)
    : options{.up = direction_of(parts[0]),
              .floor = parts[1].cast<std::optional<double>>(),
              .lock_feet = parts[2].cast<bool>(),
              .rate = parts[3].cast<double>()} {
  if (parts[4].is_none()) return;
  const MotionView character = roles_.emplace(parts[5]).settled(character_.emplace(parts[4]));
  aim_at_character(options, character);
}

Motion CaptureCall::body(Skeleton<double> skeleton) const {
  if (character_) return body_like(character_->body, std::move(skeleton));
  return {skeleton, Clip<double>(skeleton)};
}

io::RecordingOptions recording_options(const py::tuple& parts) {
  io::RecordingOptions options{.unit = unit_of(parts[1]),
                               .axes = parts[2].cast<std::optional<std::array<int, 3>>>(),
                               .rate = parts[3].cast<std::optional<double>>(),
                               .body = parts[4].cast<std::optional<std::uint64_t>>()};
  if (!parts[0].is_none()) options.sensor = must(layout_named(bytes_of(parts[0])));
  return options;
}

FoundLayout layout_for(py::handle names, const io::RecordingOptions& options) {
  FoundLayout found;
  if (!names.is_none()) {
    found = must(options.sensor ? find_layout(all_bytes_of(names), *options.sensor) : find_layout(all_bytes_of(names)));
  } else if (options.sensor) {
    found = {*options.sensor, {options.sensor->joints.begin(), options.sensor->joints.end()}};
  }
  found.sensor.unit = options.unit.value_or(found.sensor.unit);
  found.sensor.axes = options.axes.value_or(found.sensor.axes);
  must(validate(found.layout()));
  return found;
}

void bind_sensors(py::module_& module) {
  module.def("load_trial", read_trial_file).def("calibrate", calibrate_points);
  module.def("capture_file", capture_file).def("capture_points", capture_points);
  const py::dict joints;
  for (const SensorLayout& sensor : sensors::all) {
    py::list names;
    for (const SensorJoint& joint : sensor.joints) names.append(text_of(joint.name));
    joints[text_of(sensor.name)] = py::tuple(names);
  }
  module.attr("sensors") = joints;
}

}  // namespace lissom::python
