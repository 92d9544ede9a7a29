// Foot lock for a crowd, several characters at a time through SIMD lanes.
#include <cstdio>
#include <lissom/contact/foot_lock_crowd.hpp>
#include <lissom/contact/humanoid_legs.hpp>
#include <synthetic/walk.hpp>

int main() {
  const lissom::Skeleton<float> skeleton = synthetic::person<float>();
  const lissom::Clip<float> walk = synthetic::walk(skeleton, {.skate = 0.15});
  const auto legs = lissom::legs_of(*lissom::Humanoid::find(skeleton));
  const int count = 100;
  std::vector<lissom::Pose<float>> poses(count, lissom::Pose<float>(skeleton));
  const std::vector<lissom::PoseView<float>> views(poses.begin(), poses.end());

  auto crowd = lissom::FootLockCrowd<float>::create(skeleton, legs, count);
  if (!crowd) return std::puts(crowd.error().message.c_str());
  for (int frame = 0; frame < 120; ++frame) {
    for (int i = 0; i < count; ++i) lissom::copy_pose(walk[frame + i], views[i]);
    crowd->update(views, 1.0F / 60);
  }

  int planted = 0;
  for (int i = 0; i < count; ++i) planted += crowd->contact(i, 0).toe ? 1 : 0;
  std::printf("%d of %d left toes are planted\n", planted, count);
  return planted > count / 3 ? 0 : 1;
}
