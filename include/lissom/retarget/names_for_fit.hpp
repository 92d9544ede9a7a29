/// \file
/// A skeleton's joints as named points, for fitting a new skeleton to its motion.
#pragma once

#include <lissom/core/humanoid.hpp>
#include <lissom/retarget/detail/subtree.hpp>
#include <set>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// SkeletonFitOptions::names for the world_positions of a skeleton. They say what its roles and hierarchy do, whatever
/// the joints were called, and leave out all that is not the humanoid's, such as a second person.
template <typename T>
std::vector<std::string> names_for_fit(const Skeleton<T>& skeleton, const Humanoid& humanoid) {
  std::vector<std::string> names(static_cast<std::size_t>(skeleton.size()));
  std::vector<RoleOverride> roles;
  int top = humanoid[Role::hips];
  for (int index = 0; index < role_count; ++index) {
    const int joint = roles.emplace_back(RoleOverride{Role::hips + index, humanoid[Role::hips + index]}).joint;
    if (joint != none && top != none) top = skeleton.common_ancestor(top, joint);
  }
  const Vector<char> inside = detail::subtree(skeleton, top, {});
  std::set<std::string_view> taken;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (inside[joint] == 0) continue;
    names[joint] = skeleton.name(joint);
    if (!taken.insert(skeleton.name(joint)).second) names[joint] += "_" + std::to_string(joint);
  }
  const auto name_way = [&](Role to, int from, const char* name) {
    if (humanoid[to] == none || from == none) return;
    for (int joint = skeleton.parent(humanoid[to]); joint > from; joint = skeleton.parent(joint)) {
      if (read_joint_name(names[joint]).word == BodyWord::unknown) names[joint] = name;
    }
  };
  name_way(Role::head, humanoid[Role::neck], "Neck1");
  name_way(Role::head, humanoid[Role::hips], "Spine1");
  const int crotch = skeleton.common_ancestor(humanoid[Role::left_thigh], humanoid[Role::right_thigh]);
  name_way(Role::left_thigh, crotch, "LeftHipJoint");
  name_way(Role::right_thigh, crotch, "RightHipJoint");
  return named_for_roles(names, roles);
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
