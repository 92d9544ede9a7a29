#include "arrays.hpp"

#include <lissom/core/kinematics.hpp>
#include <lissom/core/rotation_vector.hpp>

namespace lissom::jobs {
namespace {

using RowMatrix = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;

Quat<double> turn_of(RowMatrix matrix) {
  for (int axis = 0; axis < 3; ++axis) matrix.col(axis) /= matrix.col(axis).norm();
  if (matrix.determinant() < 0) throw WrongCall("a matrix is a mirror image, and so no rotation");
  return Quat<double>(matrix);
}

Quat<double> read_rotation(const double* at, RotationForm form) {
  if (form == RotationForm::axis_angle) return exp_map(Vec3<double>(at));
  Quat<double> q = form == RotationForm::matrix ? turn_of(RowMatrix(at))
                   : form == RotationForm::xyzw ? Quat<double>(at)
                                                : Quat<double>(at[0], at[1], at[2], at[3]);
  q.coeffs() /= q.norm();
  return q;
}

void write_rotation(double* at, RotationForm form, const Quat<double>& q) {
  if (form == RotationForm::matrix) {
    Eigen::Map<RowMatrix>{at} = q.toRotationMatrix();
  } else if (form == RotationForm::axis_angle) {
    StridedVectors<double>{at, 1}.set(0, log_map(q));
  } else {
    StridedQuats<double>{at, 1, 0, form == RotationForm::xyzw ? QuatOrder::xyzw : QuatOrder::wxyz}.set(0, q);
  }
}

}  // namespace

void convert_rotations(std::span<const double> given, RotationForm from, std::span<double> result, RotationForm to) {
  const std::size_t count = given.size() / width_of(from);
  if (result.size() != count * width_of(to)) throw WrongCall("the two arrays hold different numbers of rotations");
  for (std::size_t i = 0; i < count; ++i)
    write_rotation(&result[i * width_of(to)], to, read_rotation(&given[i * width_of(from)], from));
}

bool are_unit(const StridedQuats<double>& rotations) {
  constexpr double slack = 1e-5;  // Of the squared length.
  bool is_off = false;
  for (int joint = 0; joint < rotations.size; ++joint)
    is_off |= std::abs(Eigen::Map<const Eigen::Vector4d>(rotations.at(joint)).squaredNorm() - 1) > slack;
  return !is_off;
}

void make_unit(const StridedQuats<double>& rotations) {
  for (int joint = 0; joint < rotations.size; ++joint) {
    Eigen::Map<Eigen::Vector4d> parts(rotations.at(joint));
    parts /= parts.norm();
  }
}

Points<double> positions_in_world(const MotionView& motion) { return world_positions(motion.skeleton, motion.clip); }

Vector<double> rotations_in_world(const MotionView& motion) {
  std::vector<Transform<double>> world(motion.skeleton.size());
  Vector<double> rotations;
  rotations.reserve(4 * world.size() * motion.clip.times.size());
  for (int frame = 0; frame < motion.clip.size(); ++frame) {
    forward_kinematics(motion.skeleton, motion.clip[frame], world);
    for (const Transform<double>& joint : world)
      rotations.insert(rotations.end(), joint.rotation.coeffs().data(), joint.rotation.coeffs().data() + 4);
  }
  return rotations;
}

Clip<double> copy_of(const Skeleton<double>& skeleton, const ConstClipView<double>& clip) {
  Clip<double> copy(skeleton);
  copy.reserve(clip.size());
  for (int frame = 0; frame < clip.size(); ++frame) copy_pose<double>(clip[frame], copy.append(clip.time(frame)));
  return copy;
}

}  // namespace lissom::jobs
