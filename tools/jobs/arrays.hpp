/// \file
/// Loops over whole arrays, for an interface that holds its motions in arrays of its own.
#pragma once

#include "files.hpp"

namespace lissom::jobs {

/// How a rotation is written. A matrix lies by row.
enum class RotationForm { xyzw, wxyz, axis_angle, matrix };

/// The numbers in one rotation.
constexpr std::size_t width_of(RotationForm form) {
  return form == RotationForm::matrix ? 9 : form == RotationForm::axis_angle ? 3 : 4;
}

/// Writes each rotation in another form. One that is not finite, or all zeros, becomes NaN. A matrix loses its
/// scale, and a mirror image ends the job.
void convert_rotations(std::span<const double> given, RotationForm from, std::span<double> result, RotationForm to);

/// Whether none is off unit length by more than the rounding of `float`. One that is not finite passes.
bool are_unit(const StridedQuats<double>& rotations);

/// Brings each to unit length. Zero becomes NaN.
void make_unit(const StridedQuats<double>& rotations);

/// world_positions.
Points<double> positions_in_world(const MotionView& motion);

/// Every joint's world rotation, by frame and then joint, as x, y, z, w.
Vector<double> rotations_in_world(const MotionView& motion);

/// A clip of its own with the same frames.
Clip<double> copy_of(const Skeleton<double>& skeleton, const ConstClipView<double>& clip);

}  // namespace lissom::jobs
