// Foot clean-up, smoothing, the two together, and the metrics. Each changes the arrays that it is given.
#include "cleaning.hpp"

#include <jobs/arrays.hpp>
#include <jobs/measuring.hpp>
#include <lissom/pipeline/clean.hpp>

#include "module.hpp"

namespace lissom::python {
namespace {

using namespace py::literals;

py::object contacts_array(Vector<FootContact> contacts, py::ssize_t legs) {
  static_assert(sizeof(FootContact) == 2 * sizeof(bool));
  const py::ssize_t frames = std::ssize(contacts) / legs;
  return array_of(std::move(contacts), {frames, legs, 2});
}

py::dict smoothing_figures(const SmoothReport& report) {
  return py::dict("cuts"_a = report.cuts, "filled"_a = report.filled, "spikes"_a = report.spikes,
                  "rotation_noise"_a = report.rotation_noise, "translation_noise"_a = report.translation_noise,
                  "coloured"_a = report.coloured);
}

// From (options, live, detail by joint, detail by frame, confidences, room for deviations).
class SmoothCall {
  Buffer by_joint_, by_frame_, confidences_, deviations_;

 public:
  explicit SmoothCall(const py::tuple& parts)
      : by_joint_(parts[2]),
        by_frame_(parts[3]),
        confidences_(parts[4]),
        deviations_(parts[5], Buffer::write),
        live(parts[1].cast<bool>()),
        offline(options_from<SmoothOptions<double>>(parts[0])),
        online(options_from<LiveSmootherOptions<double>>(parts[0])),
        certainty{confidences_.flat(), deviations_.flat()} {
    offline.detail.by_joint = by_joint_.flat(), offline.detail.by_frame = by_frame_.flat();
  }

  // Of a skeleton and a clip, or of points.
  template <typename... Subject>
  py::dict run(const std::string& label, const Subject&... subject) const {
    return smoothing_figures(without_gil([&] {
      return must(
          live ? smooth_live(subject..., online, certainty.confidences) : smooth(subject..., offline, certainty),
          label);
    }));
  }

  bool live;
  SmoothOptions<double> offline;
  LiveSmootherOptions<double> online;
  Certainty<double> certainty;
};

py::dict hold_feet(const py::tuple& parts, const py::tuple& asked, bool live) {
  const HeldMotion motion(parts, Buffer::write);
  FeetCall feet(asked);
  FootReport<double> report = without_gil([&] {
    feet.settle(motion.view());
    const auto form = live ? clean_feet_live<double> : clean_feet<double>;
    return must(form(motion.body.skeleton, feet.legs, motion.clip, feet.options, feet.contacts, {}), motion.label);
  });
  return figures_of(std::move(report), std::ssize(feet.legs));
}

py::dict smooth_motion(const py::tuple& parts, const py::tuple& asked) {
  const HeldMotion motion(parts, Buffer::write);
  return SmoothCall(asked).run(motion.label, motion.body.skeleton, motion.clip);
}

py::dict smooth_points(const py::tuple& parts, const py::tuple& asked) {
  const HeldPoints points(parts, Buffer::write);
  return SmoothCall(asked).run(points.label, points.view);
}

py::dict clean_motion(const py::tuple& parts, const py::tuple& of_feet, const py::tuple& of_smoothing) {
  const HeldMotion motion(parts, Buffer::write);
  const Skeleton<double>& skeleton = motion.body.skeleton;
  FeetCall feet(of_feet);
  const SmoothCall smoothing(of_smoothing);
  CleanReport<double> report = without_gil([&] {
    feet.settle(motion.view());
    return must(smoothing.live
                    ? clean_live(skeleton, feet.legs, motion.clip, {smoothing.online, feet.options}, feet.contacts)
                    : clean(skeleton, feet.legs, motion.clip, {smoothing.offline, feet.options}, feet.contacts),
                motion.label);
  });
  py::dict figures = figures_of(std::move(report.feet), std::ssize(feet.legs));
  figures.attr("update")(smoothing_figures(report.smooth));
  return figures;
}

// (base, latents, controllable, residual, report)
py::tuple split_motion(const py::tuple& parts, const py::tuple& asked) {
  const HeldMotion motion(parts);
  const SmoothCall call(asked);
  Layers<double> layers = without_gil(
      [&] { return must(decompose(motion.body.skeleton, motion.clip, call.offline, call.certainty), motion.label); });
  const PoseSize pose = motion.clip.first.size();
  const Extents shape{motion.clip.size(), pose.rotations + pose.translations + pose.scales, 3};
  return py::make_tuple(frames_of(std::move(layers.base)), frames_of(std::move(layers.latents)),
                        array_of(std::move(layers.controllable), shape), array_of(std::move(layers.residual), shape),
                        smoothing_figures(layers.report));
}

// (base, controllable, residual, report)
py::tuple split_points(const py::tuple& parts, const py::tuple& asked) {
  const HeldPoints points(parts);
  const SmoothCall call(asked);
  PointLayers<double> layers = without_gil([&] {
    return must(decompose(PointsView<const double>(points.view), call.offline, call.certainty), points.label);
  });
  const Extents shape{points.view.size(), points.view.first.size, 3};
  return py::make_tuple(array_of(std::move(layers.base), shape), array_of(std::move(layers.controllable), shape),
                        array_of(std::move(layers.residual), shape), smoothing_figures(layers.report));
}

// `layers` is (controllable, residual, the residual's weight).
py::tuple join_layers(const py::tuple& parts, const py::tuple& layers, const py::tuple& asked) {
  const HeldMotion base(parts);
  const Skeleton<double>& skeleton = base.body.skeleton;
  const Buffer controllable(layers[0]), residual(layers[1]);
  const auto weight = layers[2].cast<double>();
  const SmoothCall call(asked);
  return frames_of(without_gil([&] {
    const auto owned = [](std::span<const double> values) { return Vector<double>(values.begin(), values.end()); };
    const Layers<double> whole{
        copy_of(skeleton, base.clip), Clip<double>(skeleton), owned(controllable.flat()), owned(residual.flat()), {}};
    return must(compose(skeleton, whole, call.offline.detail, weight));
  }));
}

py::dict measure_motion(const py::tuple& parts, const py::tuple& asked) {
  const HeldMotion motion(parts);
  FeetCall feet(asked);
  Metrics found = without_gil([&] {
    feet.settle(motion.view());
    return measure(motion.view(), feet.legs, feet.options, feet.contacts);
  });
  return py::dict("foot_sliding"_a = found.foot_sliding, "penetration"_a = found.penetration, "jitter"_a = found.jitter,
                  "leg_length"_a = found.leg_length,
                  "contacts"_a = contacts_array(std::move(found.contacts), std::ssize(feet.legs)));
}

}  // namespace

FeetCall::FeetCall(const py::tuple& parts)
    : options(options_from<FootLockOptions<double>>(parts[4])),
      up_(direction_of(parts[1])),
      ground_(parts[2].cast<std::optional<double>>()),
      contacts_(parts[3]) {
  for (const py::handle names : parts[0]) named_.push_back(all_bytes_of(names));
  contacts = contacts_.flat<FootContact>();
}

void FeetCall::settle(const MotionView& motion) {
  legs = legs_for(motion, named_);
  place_ground(options, motion, legs, up_, ground_);
}

py::dict figures_of(FootReport<double> report, py::ssize_t legs) {
  return py::dict("sliding_before"_a = report.sliding_before, "sliding_after"_a = report.sliding_after,
                  "leg_length"_a = report.leg_length, "contacts"_a = contacts_array(std::move(report.contacts), legs));
}

void bind_cleaning(py::module_& module) {
  module.def("clean_feet", hold_feet).def("clean", clean_motion).def("metrics", measure_motion);
  module.def("smooth", smooth_motion).def("smooth_points", smooth_points);
  module.def("decompose", split_motion).def("decompose_points", split_points).def("compose", join_layers);
}

}  // namespace lissom::python
