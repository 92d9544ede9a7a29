#include "motions.hpp"

#include <jobs/arrays.hpp>
#include <jobs/feet.hpp>

#include "module.hpp"
#include "sources.hpp"

namespace lissom::python {
namespace {

// A rest transform is a translation, a quaternion with w last, and a scale.
constexpr std::size_t rest_width = 10;

// From what describe_body gives.
Motion make_body(const py::tuple& parts) {
  const std::vector<std::string> names = all_bytes_of(parts[0]);
  const auto parents = parts[1].cast<std::vector<int>>();
  const Buffer rest(parts[2]);
  const auto translates = parts[3].cast<std::vector<bool>>(), scales = parts[4].cast<std::vector<bool>>();
  Buffer::expect(parents.size() == names.size() && translates.size() == names.size() && scales.size() == names.size());
  const double* at = rest.flat(rest_width * names.size()).data();
  std::vector<Joint<double>> joints(names.size());
  for (std::size_t j = 0; j < names.size(); ++j, at += rest_width)
    joints[j] = {
        names[j], parents[j], {Vec3<double>(at), Quat<double>(at + 3), Vec3<double>(at + 7)}, translates[j], scales[j]};
  const Skeleton<double> skeleton = must(Skeleton<double>::create(joints));
  Motion body{skeleton, Clip<double>(skeleton)};
  if (parts.size() > 5) restore_source(body, parts[5].cast<std::string>());
  return body;
}

// (names, parents, rest transforms, which translate, which scale)
py::tuple describe_body(const Motion& body) {
  py::list names, parents, translates, scales;
  Vector<double> rest;
  for (int index = 0; index < body.skeleton.size(); ++index) {
    const Joint<double> joint = body.skeleton.joint(index);
    names.append(text_of(joint.name)), parents.append(joint.parent);
    translates.append(joint.translates), scales.append(joint.scales);
    const auto& [translation, rotation, scale] = joint.rest;
    for (const auto part :
         {std::span(translation.data(), 3), std::span(rotation.coeffs().data(), 4), std::span(scale.data(), 3)})
      rest.insert(rest.end(), part.begin(), part.end());
  }
  return py::make_tuple(names, parents, array_of(std::move(rest), {body.skeleton.size(), rest_width}), translates,
                        scales);
}

py::object joint_positions(const py::tuple& parts) {
  const HeldMotion motion(parts);
  Points<double> points = without_gil([&] { return positions_in_world(motion.view()); });
  return array_of(std::move(points.positions), {motion.clip.size(), motion.body.skeleton.size(), 3});
}

py::object joint_rotations(const py::tuple& parts) {
  const HeldMotion motion(parts);
  return array_of(without_gil([&] { return rotations_in_world(motion.view()); }),
                  {motion.clip.size(), motion.body.skeleton.size(), 4});
}

py::dict joint_roles(const py::tuple& parts) {
  const HeldMotion motion(parts);
  const Humanoid humanoid = must(find_humanoid(motion.body.skeleton, motion.clip, motion.body.roles), motion.label);
  py::dict roles;
  for (int index = 0; index < role_count; ++index) {
    if (const auto role = static_cast<Role>(index); humanoid[role] != none)
      roles[text_of(role_name(role))] = humanoid[role];
  }
  return roles;
}

void convert(py::handle given, int from, py::handle result, int to) {
  const Buffer input(given), output(result, Buffer::write);
  without_gil([&] { convert_rotations(input.flat(), RotationForm{from}, output.flat(), RotationForm{to}); });
}

}  // namespace

HeldMotion::HeldMotion(const py::tuple& parts, Buffer::Access access)
    : body(parts[0].cast<const Motion&>()),
      label(bytes_of(parts[6])),
      rotations_(parts[1], access),
      translations_(parts[3], access),
      scales_(parts[4], access),
      times_(parts[5]) {
  const std::span<const double> times = times_.flat();
  const PointsView<double> turns = rotations_.rows(times, 4), places = translations_.rows(times),
                           sizes = scales_.rows(times);
  const QuatOrder order = parts[2].cast<bool>() ? QuatOrder::wxyz : QuatOrder::xyzw;
  clip = {{{turns.first.data, turns.first.size, turns.first.stride, order}, places.first, sizes.first},
          times,
          turns.frame_stride,
          places.frame_stride,
          sizes.frame_stride};
  Buffer::expect(clip.first.size() == body.skeleton.pose_size());
  if (!parts[7].cast<bool>()) return;
  without_gil([&] {
    for (int frame = 0; frame < clip.size(); ++frame) {
      if (are_unit(clip[frame].rotations)) continue;
      if (access == Buffer::read && !normalized_) clip = normalized_.emplace(copy_of(body.skeleton, clip)).view();
      make_unit(clip[frame].rotations);
    }
  });
}

HeldPoints::HeldPoints(const py::tuple& parts, Buffer::Access access)
    : label(bytes_of(parts[4])), positions_(parts[1], access), confidences_(parts[2]), times_(parts[3]) {
  for (const py::handle name : parts[0]) names.emplace_back(bytes_of(name));
  view = positions_.rows(times_.flat());
  confidences = confidences_.flat(names.size() * view.times.size(), true);
  Buffer::expect(view.first.size == std::ssize(names));
}

Points<double> HeldPoints::copy() const {
  Points<double> points{names, {view.times.begin(), view.times.end()}, {}, {confidences.begin(), confidences.end()}};
  points.positions.resize(3 * names.size() * view.times.size());
  double* to = points.positions.data();
  for (int frame = 0; frame < view.size(); ++frame) {
    const StridedVectors<double> row = view[frame];
    for (int point = 0; point < row.size; ++point, to += 3) std::memcpy(to, row.at(point), 3 * sizeof(double));
  }
  return points;
}

py::tuple frames_of(Clip<double> clip) {
  const auto owner = std::make_shared<Clip<double>>(std::move(clip));
  const ClipView<double> view = owner->view();
  const auto part = [&](const auto& first, py::ssize_t width, py::ssize_t frame_stride) {
    return array_of(
        {owner, first.data, {view.size(), first.size, width}, {frame_stride, first.stride, sizeof(double)}});
  };
  return py::make_tuple(part(view.first.rotations, 4, view.rotation_stride),
                        part(view.first.translations, 3, view.translation_stride),
                        part(view.first.scales, 3, view.scale_stride),
                        array_of(Vector<double>(view.times.begin(), view.times.end()), {view.size()}));
}

Motion body_like(const Motion& like, Skeleton<double> skeleton) {
  Motion body = like;
  body.clip = Clip<double>(skeleton);
  body.skeleton = std::move(skeleton);
  return body;
}

py::tuple parts_of(Motion motion) {
  const py::tuple frames = frames_of(std::exchange(motion.clip, Clip<double>(motion.skeleton)));
  return py::make_tuple(std::move(motion), frames);
}

py::tuple parts_of(Points<double> points) {
  const py::ssize_t frames = std::ssize(points.times), count = std::ssize(points.names);
  const py::object confidences =
      points.confidences.empty() ? py::none() : array_of(std::move(points.confidences), {frames, count});
  return py::make_tuple(texts_of(points.names), array_of(std::move(points.positions), {frames, count, 3}), confidences,
                        array_of(std::move(points.times), {frames}));
}

void bind_motions(py::module_& module) {
  py::class_<Motion>(module, "Body")
      .def(py::init(&make_body))
      .def("describe", describe_body)
      .def("source", [](const Motion& body) { return py::bytes(source_bytes(body)); })
      .def("clips", [](const Motion& body) { return py::make_tuple(text_of(body.name), texts_of(body.animations)); });
  module.def("world_positions", joint_positions).def("world_rotations", joint_rotations).def("roles", joint_roles);
  module.def("convert_rotations", convert);
}

}  // namespace lissom::python
