/// \file
/// Arrays and text to and from Python. Arrays pass through the buffer protocol, so one build suits every NumPy.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <jobs/files.hpp>

namespace lissom::python {

namespace py = pybind11;
using namespace jobs;  // NOLINT(google-build-using-namespace): the bindings are a thin layer over the jobs.

/// Sizes, or strides in bytes.
using Extents = std::vector<py::ssize_t>;

/// An array's memory, held for the length of a call. None is an empty one. It needs the GIL to be made and destroyed.
class Buffer {
 public:
  /// Whether a call may change the array.
  enum Access { read, write };

  explicit Buffer(py::handle array, Access access = read);
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { PyBuffer_Release(&view_); }

  /// All of a contiguous array, as values of a type that is made of its items. A bytearray serves for any type.
  template <typename Value = double>
  std::span<Value> flat() const {
    expect(view_.obj == nullptr || PyByteArray_Check(view_.obj) ||
           (PyBuffer_IsContiguous(&view_, 'C') != 0 && view_.itemsize == alignof(Value)));
    return {static_cast<Value*>(view_.buf), static_cast<std::size_t>(view_.len) / sizeof(Value)};
  }

  /// The same, which must be `count` values, or none if `optional`.
  template <typename Value = double>
  std::span<Value> flat(std::size_t count, bool optional = false) const {
    const std::span<Value> values = flat<Value>();
    expect(values.size() == count || (optional && values.empty()));
    return values;
  }

  /// An array of doubles by frame, row and `width`, with any strides but for the last.
  PointsView<double> rows(std::span<const double> times, int width = 3) const;

  /// Refuses an array of the wrong layout, which the Python side never passes.
  static void expect(bool is_sound);

 private:
  Py_buffer view_ = {};
};

/// Memory that C++ owns, as Python sees it.
struct Block {
  std::shared_ptr<void> owner;  ///< Keeps it alive.
  void* data;                   ///< The first item.
  Extents shape;                ///< In items.
  Extents strides;              ///< Empty for a contiguous array.
  bool is_bool = false;         ///< Else it holds doubles.
};

/// A NumPy array on a block's memory.
py::object array_of(Block block);

/// A NumPy array that takes over a vector of doubles, or of values that are made of bools.
template <typename Value>
py::object array_of(Vector<Value> values, Extents shape) {
  const auto owner = std::make_shared<Vector<Value>>(std::move(values));
  return array_of({owner, owner->data(), std::move(shape), {}, alignof(Value) == 1});
}

/// Any bytes as a string. Those that are not UTF-8 become surrogates, as in a path.
py::object text_of(std::string_view bytes);

/// A string's bytes, by the same rule.
std::string bytes_of(py::handle text);

/// A list of strings.
template <typename Texts>
py::list texts_of(const Texts& texts) {
  py::list list;
  for (const auto& text : texts) list.append(text_of(text));
  return list;
}

/// The bytes of each string.
std::vector<std::string> all_bytes_of(py::handle texts);

/// A direction from an axis's name or three numbers. None gives none.
std::optional<Vec3<double>> direction_of(py::handle given);

/// What `work` returns, while other Python threads run.
template <typename Work>
auto without_gil(const Work& work) {
  const py::gil_scoped_release released;
  return work();
}

}  // namespace lissom::python
