/// \file
/// The same world positions on a skeleton without rest rotations or scales, which BVH cannot hold.
#pragma once

#include <lissom/io/motion.hpp>

namespace lissom::inline v0::io::detail {

template <typename T>
using Affine = decltype(Transform<T>().affine());

/// Fills `world` with exact world matrices, given each joint's local transform.
template <typename T, typename Local>
void world_matrices(const Skeleton<T>& skeleton, Local local, std::vector<Affine<T>>& world) {
  world.resize(skeleton.size());
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const int parent = skeleton.parent(joint);
    world[joint] = parent == none ? local(joint).affine() : world[parent] * local(joint).affine();
  }
}

/// The diagonal of the box around the rest pose.
template <typename T>
T rest_size(const Skeleton<T>& skeleton) {
  std::vector<Affine<T>> world;
  world_matrices(
      skeleton, [&](int joint) { return skeleton.rest(joint); }, world);
  Eigen::AlignedBox<T, 3> box;
  for (const Affine<T>& joint : world) box.extend(joint.translation());
  return box.diagonal().norm();
}

template <typename T>
bool needs_baking(const Skeleton<T>& skeleton) {
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (skeleton.rest(joint).rotation.vec() != Vec3<T>::Zero()) return true;
  }
  return skeleton.is_scaled();
}

/// The rotation in a matrix that may also scale; the identity for one that is flat.
template <typename T>
Quat<T> rotation_in(Eigen::Matrix<T, 3, 3> matrix) {
  matrix /= std::cbrt(matrix.determinant());
  if (!is_finite(matrix.sum())) matrix.setIdentity();
  return normalized(Quat<T>(matrix));
}

/// Every joint's axes become the world's in the rest pose, so that zero angles show that pose. What a scale does to a
/// joint's place goes into its translation.
template <typename T>
Result<Motion<T>> baked(const Motion<T>& motion) {
  const Skeleton<T>& skeleton = motion.skeleton;

  std::vector<Affine<T>> world;
  world_matrices(
      skeleton, [&](int joint) { return skeleton.rest(joint); }, world);
  const auto from_parent = [&](int joint) -> Vec3<T> {
    const int parent = skeleton.parent(joint);
    return world[joint].translation() - (parent == none ? Vec3<T>::Zero() : Vec3<T>(world[parent].translation()));
  };

  std::vector<Joint<T>> joints;
  std::vector<Eigen::Matrix<T, 3, 3>> undo_rest;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const bool translates = skeleton.is_scaled() || skeleton.translation_slot(joint) != none;
    joints.push_back({skeleton.name(joint), skeleton.parent(joint), {from_parent(joint)}, translates});
    undo_rest.emplace_back(world[joint].linear().inverse());
  }
  const auto plain = Skeleton<T>::create(joints);
  if (!plain) return plain.error();

  Motion<T> result{*plain, Clip<T>(*plain, motion.clip.times())};
  std::vector<Quat<T>> turns(joints.size());
  for (int frame = 0; frame < motion.clip.size(); ++frame) {
    const ConstPoseView<T> pose = motion.clip[frame];
    const PoseView<T> target = result.clip[frame];
    world_matrices(
        skeleton, [&](int joint) { return local_transform(skeleton, pose, joint); }, world);
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      turns[joint] = rotation_in<T>(world[joint].linear() * undo_rest[joint]);
      const int parent = skeleton.parent(joint);
      const Quat<T> back = parent == none ? Quat<T>::Identity() : turns[parent].conjugate();
      set_local_transform(*plain, target, joint, {back * from_parent(joint), back * turns[joint]});
    }
  }
  return result;
}

}  // namespace lissom::inline v0::io::detail
