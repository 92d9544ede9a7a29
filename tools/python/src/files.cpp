// Reading, writing and the viewer's page.
#include <jobs/arrays.hpp>
#include <jobs/viewing.hpp>

#include "module.hpp"
#include "motions.hpp"

namespace lissom::python {
namespace {

Motion whole_motion(const HeldMotion& held, std::string name) {
  Motion motion = held.body;
  motion.clip = copy_of(motion.skeleton, held.clip);
  motion.name = std::move(name);
  return motion;
}

py::tuple read_motion_file(py::handle path, py::handle animation) {
  const std::string file = bytes_of(path);
  const io::ReadOptions options{bytes_of(animation)};
  return parts_of(without_gil([&] { return load_motion(file, options); }));
}

py::tuple read_points_file(py::handle path, py::handle rate) {
  const std::string file = bytes_of(path);
  const auto given = rate.cast<std::optional<double>>();
  return parts_of(without_gil([&] { return load_points(file, given); }));
}

void write_motion_file(py::handle path, const py::tuple& parts, py::handle name) {
  const std::string file = bytes_of(path), title = bytes_of(name);
  const HeldMotion motion(parts);
  without_gil([&] { save_motion(file, whole_motion(motion, title)); });
}

void write_points_file(py::handle path, const py::tuple& parts) {
  const std::string file = bytes_of(path);
  const HeldPoints points(parts);
  without_gil([&] { save_points(file, points.copy()); });
}

// Each panel is (motion, title, a calibration's report).
py::object page_html(const py::list& panels) {
  std::vector<Shown> shown;
  for (const py::handle item : panels) {
    const auto panel = item.cast<py::tuple>();
    shown.push_back(
        {whole_motion(HeldMotion(panel[0]), ""), bytes_of(panel[1]), bytes_of(panel[2]), "the calibration"});
  }
  return text_of(without_gil([&] { return page_of(shown); }));
}

}  // namespace

void bind_files(py::module_& module) {
  module.def("load_motion", read_motion_file).def("load_points", read_points_file);
  module.def("save_motion", write_motion_file).def("save_points", write_points_file);
  module.def("save_text", [](py::handle path, py::handle text) { save_bytes(bytes_of(path), bytes_of(text)); });
  module.def("expect_saveable", [](py::handle path) { expect_saveable(bytes_of(path)); });
  module.def("expect_writable", [](py::handle path) { expect_writable(bytes_of(path)); });
  module.def("expect_own_file", [](py::handle a, py::handle b) { expect_own_file(bytes_of(a), {bytes_of(b)}); });
  module.def("holds_points", [](py::handle path) { return is_table(bytes_of(path)) || is_markers(bytes_of(path)); });
  module.def("page", page_html).attr("most_panels") = most_panels;
}

}  // namespace lissom::python
