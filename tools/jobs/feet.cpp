#include "feet.hpp"

namespace lissom::inline v0 {

template decltype(find_humanoid<double>) find_humanoid<double>;
template decltype(clean_feet<double>) clean_feet<double>;
template decltype(clean_feet_live<double>) clean_feet_live<double>;
template decltype(detect_contacts<double>) detect_contacts<double>;
template decltype(foot_sliding<double>) foot_sliding<double>;

}  // namespace lissom::inline v0

namespace lissom::jobs {
namespace {

Leg named_leg(const MotionView& motion, const LegNames& names) {
  std::vector<int> joints;
  for (const std::string& name : names) {
    joints.push_back(motion.skeleton.find(name));
    if (joints.back() == none) throw Failure(fmt::format("{}: no joint is named {}", motion.file, io::excerpt(name)));
  }
  if (joints.size() != 3 && joints.size() != 4) throw WrongCall("--leg takes HIP,KNEE,ANKLE or HIP,KNEE,ANKLE,TOE");
  return {joints[0], joints[1], joints[2], joints.size() == 4 ? joints[3] : none};
}

}  // namespace

void warn_of_other_bodies(const MotionView& motion, const Humanoid& found) {
  const Skeleton<double>& skeleton = motion.skeleton;
  std::vector<int> roots(skeleton.size()), sizes(skeleton.size());
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    roots[joint] = skeleton.parent(joint) == none ? joint : roots[skeleton.parent(joint)];
    ++sizes[roots[joint]];
  }
  const int own = roots[found[Role::left_thigh]];
  const int own_size = std::exchange(sizes[own], 0);
  const auto other = std::max_element(sizes.begin(), sizes.end());
  if (2 * *other <= own_size) return;  // A prop.
  warn(fmt::format("{}: the body under {} is worked on, and not the one under {}", motion.file,
                   io::excerpt(skeleton.name(own)),
                   io::excerpt(skeleton.name(static_cast<int>(other - sizes.begin())))));
}

std::vector<Leg> legs_for(const MotionView& motion, std::span<const LegNames> named) {
  std::vector<Leg> legs;
  for (const LegNames& names : named) legs.push_back(named_leg(motion, names));
  if (!legs.empty()) return legs;
  const auto humanoid = find_humanoid(motion.skeleton, motion.clip, motion.roles);
  if (!humanoid) {
    throw Failure(
        fmt::format("{}: {}; name each leg with --leg HIP,KNEE,ANKLE,TOE", motion.file, humanoid.error().message));
  }
  warn_of_other_bodies(motion, *humanoid);
  const std::array<Leg, 2> found = legs_of(*humanoid);
  return {found.begin(), found.end()};
}

void place_ground(FootLockOptions<double>& options, const MotionView& motion, std::span<const Leg> legs,
                  const std::optional<Vec3<double>>& up, std::optional<double> ground) {
  options.up = up ? *up : find_up_axis(motion.skeleton, motion.clip, legs, ground.value_or(0));
  // The user reads a height off the file's own coordinates, whichever way that axis points.
  if (ground) options.ground = Ground<double>::level(options.up.sum() < 0 ? -*ground : *ground);
}

}  // namespace lissom::jobs
