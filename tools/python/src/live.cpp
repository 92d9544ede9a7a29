// The live classes. Poses pass packed in a bytearray, and every update works on memory that its caller made for it.
#include <jobs/arrays.hpp>

#include "cleaning.hpp"
#include "module.hpp"
#include "rigs.hpp"
#include "sensors.hpp"

namespace lissom::python {
namespace {

// A copy carries the whole state. The Python side lets in one thread at a time.
struct Live {
  std::function<py::object(const py::args&)> update;
};

PoseView<double> pose_in(const Buffer& buffer, PoseSize size) {
  return packed_pose(buffer.flat(scalar_count(size)).data(), size);
}

// A caller's pose, whose rotations may have any length.
PoseView<double> given_pose(const Buffer& buffer, PoseSize size) {
  const PoseView<double> pose = pose_in(buffer, size);
  if (!are_unit(pose.rotations)) make_unit(pose.rotations);
  return pose;
}

StridedVectors<const double> points_in(const Buffer& buffer, std::size_t count) {
  return {buffer.flat(3 * count).data(), static_cast<int>(count)};
}

// (live, the number of legs). It takes (pose, dt, given contacts, held contacts).
py::tuple foot_lock(const py::tuple& parts, const py::tuple& asked) {
  const HeldMotion body(parts);
  FeetCall feet(asked);
  feet.settle(body.view());
  const std::size_t legs = feet.legs.size();
  Live live{
      [step = live_feet(body.view(), feet.legs, feet.options), size = body.clip.first.size(), legs](const py::args& a) {
        const Buffer pose(a[0], Buffer::write), given(a[2]), held(a[3], Buffer::write);
        const auto dt = a[1].cast<double>();
        without_gil([&] {
          step(given_pose(pose, size), dt, given.flat<FootContact>(legs, true), held.flat<FootContact>(legs));
        });
        return py::none();
      }};
  return py::make_tuple(std::move(live), legs);
}

// It takes (pose or points, dt, confidences).
Live live_smoother(const Motion* body, int points, const py::dict& options) {
  const PoseSize size = body ? body->skeleton.pose_size() : PoseSize{0, points, 0};
  const std::size_t joints = body ? size.rotations : points;
  LiveSmoothing created =
      live_smoothing(body ? &body->skeleton : nullptr, points, options_from<LiveSmootherOptions<double>>(options));
  return {[step = std::move(created), size, joints](const py::args& a) {
    const Buffer pose(a[0], Buffer::write), confidences(a[2]);
    const auto dt = a[1].cast<double>();
    without_gil([&] { step(given_pose(pose, size), dt, confidences.flat(joints, true)); });
    return py::none();
  }};
}

// (live, the character's body). It takes (source pose, target pose), and tells whether the source was finite.
py::tuple retargeter(const py::tuple& from, const py::tuple& from_roles, const py::tuple& to, const py::tuple& to_roles,
                     const py::dict& options) {
  const HeldMotion source(from), character(to);
  RoleCall source_roles(from_roles), character_roles(to_roles);
  Skeleton<double> moving = character.body.skeleton;
  LiveRetargeting created = live_retargeting(source_roles.settled(source), character_roles.settled(character),
                                             options_from<RetargeterOptions<double>>(options), moving);
  Live live{[step = std::move(created), in = source.clip.first.size(), out = moving.pose_size()](const py::args& a) {
    const Buffer given(a[0], Buffer::write), result(a[1], Buffer::write);
    return py::bool_(without_gil([&] { return step(given_pose(given, in), pose_in(result, out)); }));
  }};
  return py::make_tuple(std::move(live), body_like(character.body, std::move(moving)));
}

// `points` is (joints, offsets, weights). It takes (positions, dt, confidences, pose).
Live pose_solver(const Motion& body, const py::tuple& points, const py::dict& options) {
  const auto joints = points[0].cast<std::vector<int>>();
  const std::size_t count = joints.size();
  const Buffer offsets(points[1]), weights(points[2]);
  std::vector<Target<double>> targets(count);
  for (std::size_t i = 0; i < count; ++i)
    targets[i] = {joints[i], points_in(offsets, count)[static_cast<int>(i)], weights.flat(count)[i]};
  LiveSolving created = live_solving(body.skeleton, targets, options_from<PoseSolverOptions<double>>(options));
  return {[step = std::move(created), size = body.skeleton.pose_size(), count](const py::args& a) {
    const Buffer positions(a[0]), confidences(a[2]), pose(a[3], Buffer::write);
    const auto dt = a[1].cast<double>();
    without_gil([&] { step({points_in(positions, count), confidences.flat(count, true)}, pose_in(pose, size), dt); });
    return py::none();
  }};
}

// It takes (targets, dt, guide, values), and gives (status, mean error, greatest error).
Live rig_solver(const NativeRig& rig, const py::tuple& asked) {
  const std::size_t points = rig.layout().points.size(), channels = rig.layout().channels.size();
  return {[step = live_rigging(rig, rig_options(asked)), points, channels](const py::args& a) {
    const Buffer targets(a[0]), guide(a[2]), values(a[3], Buffer::write);
    const auto dt = a[1].cast<double>();
    const RigFit fit = without_gil(
        [&] { return step(points_in(targets, points), dt, guide.flat(channels, true), values.flat(channels)); });
    return py::make_tuple(static_cast<int>(fit.status), fit.mean_error, fit.max_error);
  }};
}

// (live, body, the number of joints). It takes (positions, time, confidences, pose, contacts), and tells whether the
// pose is new.
py::tuple live_capture(py::handle names, const py::tuple& reading, const py::tuple& asked) {
  const FoundLayout found = layout_for(names, recording_options(reading));
  const CaptureCall call(asked);
  std::optional<Skeleton<double>> skeleton;
  LiveCapturing created = live_capturing(found.layout(), call.options, skeleton);
  Live live{[step = std::move(created), found, size = skeleton->pose_size()](const py::args& a) {
    const Buffer positions(a[0]), confidences(a[2]), pose(a[3], Buffer::write), contacts(a[4], Buffer::write);
    const auto time = a[1].cast<double>();
    const std::size_t count = found.joints.size();
    return py::bool_(without_gil([&] {
      const auto frame =
          sensor_frame<double>(found.layout(), points_in(positions, count), confidences.flat(count, true));
      return step(frame, time, pose_in(pose, size), contacts.flat<FootContact>(2).first<2>());
    }));
  }};
  return py::make_tuple(std::move(live), call.body(*std::move(skeleton)), found.joints.size());
}

}  // namespace

void bind_live(py::module_& module) {
  py::class_<Live>(module, "Live")
      .def("update", [](const Live& live, const py::args& arguments) { return live.update(arguments); })
      .def("copy", [](const Live& live) { return live; });
  module.def("foot_lock", foot_lock).def("live_smoother", live_smoother).def("retargeter", retargeter);
  module.def("pose_solver", pose_solver).def("rig_solver", rig_solver).def("live_capture", live_capture);
}

}  // namespace lissom::python
