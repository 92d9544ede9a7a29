/// \file
/// Decides which source joints drive each target joint.
#pragma once

#include <lissom/retarget/stance.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// A skeleton with its roles.
template <typename T>
struct Anatomy {
  const Skeleton<T>& skeleton;
  const Humanoid& humanoid;

  int operator[](Role role) const { return humanoid[role]; }
  /// Where the legs part.
  int crotch() const { return skeleton.common_ancestor((*this)[Role::left_thigh], (*this)[Role::right_thigh]); }
  /// The lowest joint that carries both the legs and the trunk. Usually it is the hips.
  int pelvis() const { return skeleton.common_ancestor(crotch(), (*this)[Role::hips]); }

  /// The top of the spine; the hips if there is none.
  int chest() const {
    for (const Role role : {Role::upper_chest, Role::chest, Role::spine}) {
      if ((*this)[role] != none) return (*this)[role];
    }
    return (*this)[Role::hips];
  }
};

/// A skeleton with its stance.
template <typename T>
struct RoleBody : Anatomy<T> {
  const Stance<T>& stance;

  RoleBody(const Skeleton<T>& joints, const Stance<T>& standing)
      : Anatomy<T>{joints, standing.humanoid}, stance(standing) {}

  /// \name A joint in the T pose
  /// @{
  const Vec3<T>& at(int joint) const { return stance.t_pose[joint].translation; }
  const Quat<T>& axes(int joint) const { return stance.t_pose[joint].rotation; }
  /// @}
};

/// A target joint turns from its T pose as the blend of two source joints turns from theirs.
template <typename T>
struct Driver {
  int from = none;  ///< None for a joint that keeps its standing pose.
  int to = none;
  T share = 0;  ///< Of `to`.

  bool is_single() const { return from == to; }
};

/// The joints from `low` to `high`, each with its bone's middle as a share of the way. The ends stand at 0 and 1.
template <typename T>
Vector<std::pair<int, T>> stations(const RoleBody<T>& body, int low, int high, Memory memory) {
  Vector<std::pair<int, T>> found(1, {high, T(0)}, memory);
  T length = 0;
  const int end = body.skeleton.is_below(high, low) ? low : high;
  for (int joint = high; joint != end; joint = body.skeleton.parent(joint)) {
    const T bone = (body.at(joint) - body.at(body.skeleton.parent(joint))).norm();
    found.emplace_back(body.skeleton.parent(joint), length + bone / 2);
    length += bone;
  }
  std::reverse(found.begin(), found.end());
  for (auto& station : found) station.second = 1 - station.second / (length + T(negligible));
  found.front().second = 0;
  return found;
}

/// Spreads a chain's bend over the inner joints of another, however many each has.
template <typename T>
void drive_chain(const Vector<std::pair<int, T>>& source, const Vector<std::pair<int, T>>& target,
                 Vector<Driver<T>>& drivers) {
  constexpr T close = T(0.02);  // So near a source joint, a blend is not worth its cost.
  for (std::size_t i = 1; i + 1 < target.size() && source.size() > 1; ++i) {
    const auto [joint, place] = target[i];
    std::size_t above = 1;
    while (above + 1 < source.size() && source[above].second < place) ++above;
    const auto [from, low] = source[above - 1];
    const auto [to, high] = source[above];
    const T share = saturated((place - low) / (high - low + T(negligible)));
    drivers[joint] = {share > 1 - close ? to : from, share < close ? from : to, share};
  }
}

/// A driver for each target joint.
template <typename T>
Vector<Driver<T>> choose_drivers(const RoleBody<T>& source, const RoleBody<T>& target, bool fingers, Memory memory) {
  using enum Role;
  Vector<Driver<T>> drivers(static_cast<std::size_t>(target.skeleton.size()), memory);
  const auto drive = [&](int joint, int by) {
    if (joint != none && by != none) drivers[joint] = {by, by};
  };
  for (int index = static_cast<int>(head); index < role_count; ++index) {
    const auto role = static_cast<Role>(index);
    const Role left = on_side(Side::left, role);
    if (left >= left_thumb_1 && !fingers) continue;
    // A twist joint on the way to the elbow or knee holds the bone's roll.
    const bool rolls =
        (left == left_upper_arm || left == left_thigh) && source[role] != none && source[role + 1] != none;
    drive(target[role], rolls ? source.skeleton.parent(source[role + 1]) : source[role]);
  }
  if (source[head] != none && target[head] != none) {
    drive_chain(stations(source, source.chest(), source[head], memory),
                stations(target, target.chest(), target[head], memory), drivers);
  }
  drive_chain(stations(source, source[hips], source.chest(), memory),
              stations(target, target[hips], target.chest(), memory), drivers);
  drive(target.chest(), source.chest());

  // The thighs must keep their place on the pelvis, also where they hang from a Biped's first spine joint.
  for (int joint = target.crotch(); joint != target.pelvis(); joint = target.skeleton.parent(joint))
    drivers[joint] = {};
  drive(target.pelvis(), source[hips]);
  return drivers;
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
