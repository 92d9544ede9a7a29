/// \file
/// Motions and points to and from Python. A `_core.Body` is a Motion without frames: a skeleton and what its file held.
#pragma once

#include "arrays.hpp"

namespace lissom::python {

/// A Python motion's memory, held for the length of a call.
class HeldMotion {
 public:
  /// From (body, rotations, w is first, translations, scales, times, label, whether the rotations may have been
  /// edited). Rotations that are not of unit length are made so: in place with Buffer::write, and else in a copy.
  explicit HeldMotion(const py::tuple& parts, Buffer::Access access = Buffer::read);

  /// What a job reads.
  MotionView view() const { return {body, clip, label}; }

  const Motion& body;     ///< It has no frames.
  std::string label;      ///< What a failure calls it.
  ClipView<double> clip;  ///< To be changed only with Buffer::write.

 private:
  Buffer rotations_, translations_, scales_, times_;
  std::optional<Clip<double>> normalized_;
};

/// The same for points.
class HeldPoints {
 public:
  /// From (names, positions, confidences, times, label).
  explicit HeldPoints(const py::tuple& parts, Buffer::Access access = Buffer::read);

  /// A copy that owns its memory.
  Points<double> copy() const;

  Vector<String> names;                 ///< One for each point.
  std::string label;                    ///< What a failure calls them.
  PointsView<double> view;              ///< To be changed only with Buffer::write.
  std::span<const double> confidences;  ///< By frame, then point; or empty.

 private:
  Buffer positions_, confidences_, times_;
};

/// A clip as arrays that take it over: (rotations, translations, scales, times).
py::tuple frames_of(Clip<double> clip);

/// A body with what the file of `like` held, on another skeleton.
Motion body_like(const Motion& like, Skeleton<double> skeleton);

/// (body, frames)
py::tuple parts_of(Motion motion);

/// (names, positions, confidences, times)
py::tuple parts_of(Points<double> points);

}  // namespace lissom::python
