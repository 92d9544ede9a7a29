// Rigs. A `_core.Rig` never changes: each call evaluates a copy, so threads may share it.
#include "rigs.hpp"

#include <jobs/documents.hpp>

#include "module.hpp"
#include "retargeting.hpp"

namespace lissom::python {
namespace {

constexpr const char* rig_label = "the rig";

// (channels, points), where a channel is (name, kind, use, rest, lower, upper).
py::tuple describe_rig(const NativeRig& rig) {
  py::list channels, points;
  for (const Channel& c : rig.layout().channels)
    channels.append(
        py::make_tuple(text_of(c.name), static_cast<int>(c.kind), static_cast<int>(c.use), c.rest, c.lower, c.upper));
  for (const RigPoint& point : rig.layout().points) points.append(text_of(point.name));
  return py::make_tuple(channels, points);
}

// From (values, times).
ControlCurves curves_from(const NativeRig& rig, const py::tuple& parts) {
  const Buffer given(parts[0]), when(parts[1]);
  const std::size_t channels = rig.layout().channels.size();
  const std::span<const double> times = when.flat(), values = given.flat(channels * times.size());
  return {static_cast<int>(channels), {times.begin(), times.end()}, {values.begin(), values.end()}};
}

py::tuple curve_parts(ControlCurves curves) {
  const int frames = curves.size();
  return py::make_tuple(array_of(std::move(curves.values), {frames, curves.channels}),
                        array_of(std::move(curves.times), {frames}));
}

// (rig, description)
py::tuple make_ready_rig(const py::tuple& parts, const py::tuple& roles, bool fk, bool poles) {
  const HeldMotion character(parts);
  RoleCall call(roles);
  RigDescription description = without_gil([&] { return ready_rig(call.settled(character), {fk, poles}); });
  NativeRig rig = without_gil([&] { return native_rig(description, rig_label); });
  return py::make_tuple(std::move(rig), std::move(description));
}

py::tuple motion_targets(const NativeRig& rig, const py::tuple& parts, const py::tuple& roles, bool retarget) {
  const HeldMotion motion(parts);
  RoleCall call(roles);
  return parts_of(without_gil([&] {
    auto own = retarget ? std::nullopt : own_targets(rig, motion.view());
    return own ? *std::move(own) : retargeted_targets(rig, call.settled(motion), rig_label);
  }));
}

py::tuple named_targets(const NativeRig& rig, const py::tuple& parts) {
  const HeldPoints points(parts);
  return parts_of(must(rig_targets(rig.layout(), points.copy()), points.label));
}

py::dict rig_figures(const RigLayout& layout, const RigSolution& solution) {
  using namespace py::literals;
  const py::dict by_point;
  for (std::size_t point = 0; point < layout.points.size(); ++point) {
    const RigError& error = solution.point_errors[point];
    if (error.worst_frame != none)
      by_point[text_of(layout.points[point].name)] = py::make_tuple(error.mean, error.worst, error.worst_frame);
  }
  const py::object worst =
      solution.worst_point == none ? py::none() : text_of(layout.points[solution.worst_point].name);
  return py::dict("mean_error"_a = solution.error.mean, "worst_error"_a = solution.error.worst,
                  "worst_frame"_a = solution.error.worst_frame, "worst_point"_a = worst, "point_errors"_a = by_point,
                  "cuts"_a = std::vector<int>(solution.cuts.begin(), solution.cuts.end()),
                  "recoveries"_a = solution.recoveries);
}

// ((values, times), report)
py::tuple solve_curves(const NativeRig& rig, const py::tuple& parts, py::handle guide, const py::tuple& asked,
                       bool whole_clip) {
  const HeldPoints targets(parts);
  const RigOptions options = rig_options(asked);
  std::optional<ControlCurves> wanted;
  if (!guide.is_none())
    wanted = must(at_times(curves_from(rig, guide.cast<py::tuple>()), targets.view.times), "the guide");
  RigSolution solution = without_gil([&] {
    return solve_controls(rig, {targets.view, wanted ? &*wanted : nullptr}, options, whole_clip, rig_label);
  });
  return py::make_tuple(curve_parts(std::move(solution.curves)), rig_figures(rig.layout(), solution));
}

// ((values, times), keys, the largest error)
py::tuple reduce_curves(NativeRig rig, const py::tuple& parts, double tolerance) {
  const ControlCurves curves = curves_from(rig, parts);
  ReducedCurves reduced = without_gil([&] { return reduced_controls(rig, curves, tolerance, rig_label); });
  return py::make_tuple(curve_parts(std::move(reduced.curves)), reduced.keys, reduced.max_error);
}

py::tuple play_curves(NativeRig rig, const py::tuple& parts) {
  ControlCurves curves = curves_from(rig, parts);
  return parts_of(without_gil([&] { return play_controls(rig, std::move(curves), "the curves"); }));
}

py::tuple read_curves_file(const NativeRig& rig, py::handle path) {
  const std::string file = bytes_of(path);
  return curve_parts(without_gil([&] { return load_controls(file, rig.layout()); }));
}

void write_curves_file(const NativeRig& rig, py::handle path, const py::tuple& parts) {
  const std::string file = bytes_of(path);
  const ControlCurves curves = curves_from(rig, parts);
  without_gil([&] { save_controls(file, rig.layout(), curves); });
}

}  // namespace

RigOptions rig_options(const py::tuple& parts) {
  auto options = options_from<RigOptions>(parts[0]);
  for (const py::handle item : parts[1]) {
    const auto rule = item.cast<py::tuple>();
    ChannelRule& added = options.rules.emplace_back(ChannelRule{
        bytes_of(rule[0]), {}, rule[2].cast<std::optional<double>>(), rule[3].cast<std::optional<double>>()});
    if (!rule[1].is_none()) added.use = static_cast<ChannelUse>(rule[1].cast<int>());
  }
  for (const py::handle item : parts[2]) {
    const auto pin = item.cast<py::tuple>();
    options.pins.push_back({bytes_of(pin[0]), pin[1].cast<double>(), pin[2].cast<int>(), pin[3].cast<int>()});
  }
  for (const auto& [joint, weight] : parts[3].cast<py::dict>())
    options.weights.push_back({bytes_of(joint), weight.cast<double>()});
  if (const auto levels = parts[4].cast<std::vector<double>>(); !levels.empty())
    options.level_weight = [levels](int level) { return levels[minimum<std::size_t>(level, levels.size() - 1)]; };
  return options;
}

void bind_rigs(py::module_& module) {
  const auto from_text = [](py::handle text, py::handle file) {
    return native_rig(rig_from_text(bytes_of(text), bytes_of(file)), bytes_of(file));
  };
  py::class_<NativeRig>(module, "Rig")
      .def(py::init(from_text))
      .def("describe", describe_rig)
      .def("has_joints", [](const NativeRig& rig) { return rig.joint_of(0) != none; })
      .def("motion_targets", motion_targets)
      .def("named_targets", named_targets)
      .def("solve", solve_curves)
      .def("reduce", reduce_curves)
      .def("play", play_curves)
      .def("load_curves", read_curves_file)
      .def("save_curves", write_curves_file);
  py::class_<RigDescription>(module, "RigDescription").def("json", [](const RigDescription& description) {
    return text_of(jobs::text_of(description));
  });
  module.def("make_rig", make_ready_rig);
  module.def("load_text", [](py::handle path) { return text_of(load_text(bytes_of(path))); });
}

}  // namespace lissom::python
