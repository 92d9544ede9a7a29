// The module, and how a job's failures, warnings and progress reach Python.
#include "module.hpp"

#include <chrono>

#include "arrays.hpp"

namespace lissom::python {
namespace {

py::object messages() { return py::module_::import("lissom._messages"); }

void raise_in_python(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's signature
  const auto raise = [](const std::exception& error) {
    const py::object exception = messages().attr("error")(text_of(error.what()));
    PyErr_SetObject(py::type::handle_of(exception).ptr(), exception.ptr());
  };
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const Failure& error) {
    raise(error);
  } catch (const WrongCall& error) {
    raise(error);
  } catch (const py::cast_error&) {
    PyErr_SetString(PyExc_TypeError, "an argument has the wrong type, or is a whole number out of range");
  }
}

}  // namespace
}  // namespace lissom::python

void lissom::jobs::warn(std::string_view message) {
  const pybind11::gil_scoped_acquire held;
  python::messages().attr("warn")(python::text_of(message));
}

// Nothing is shown, but Ctrl-C gets through.
void lissom::jobs::progress(std::string_view /*stage*/, double share) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds interval(200);
  thread_local Clock::time_point looked;
  if (share < 0 || Clock::now() - looked < interval) return;
  looked = Clock::now();
  const pybind11::gil_scoped_acquire held;
  if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
}

PYBIND11_MODULE(_core, module) {
  using namespace lissom::python;
  py::register_local_exception_translator(raise_in_python);
  module.attr("version") = LISSOM_VERSION;
#ifdef LISSOM_HAS_CERES
  module.attr("has_ceres") = true;
#else
  module.attr("has_ceres") = false;
#endif
  for (const auto bind : {bind_arrays, bind_motions, bind_files, bind_options, bind_cleaning, bind_retargeting,
                          bind_rigs, bind_sensors, bind_live})
    bind(module);
}
