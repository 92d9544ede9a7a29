// Foot lock in a game loop: in place on the engine's own bones, under a character that the game moves over terrain.
#include <cstdio>
#include <lissom/contact/foot_lock.hpp>
#include <lissom/contact/humanoid_legs.hpp>
#include <synthetic/walk.hpp>

namespace engine {

struct Bone {
  std::array<float, 4> rotation;  // x, y, z, w
  std::array<float, 3> position;
};

constexpr float slope = 0.1F;

float terrain_height(float z) { return slope * z; }

}  // namespace engine

int main() {
  // Stand-ins for the engine's assets: a character, and a walk on the spot at 1 m/s.
  const lissom::Skeleton<float> skeleton = synthetic::person<float>();
  const lissom::Clip<float> walk = synthetic::walk(skeleton, {.skate = -1});
  std::vector<engine::Bone> bones(skeleton.size());

  // Once, at load time.
  const auto humanoid = lissom::Humanoid::find(skeleton);
  if (!humanoid) return std::puts(humanoid.error().message.c_str());
  const auto legs = lissom::legs_of(*humanoid);
  const auto below = [](const lissom::Vec3<float>& foot) {
    return lissom::GroundSample<float>{.height = engine::terrain_height(foot.z()), .normal = {0, 1, -engine::slope}};
  };
  auto lock = lissom::FootLock<float>::create(
      skeleton, legs, {.ground = lissom::Ground<float>::terrain(&below), .move_root_horizontally = false});
  if (!lock) return std::puts(lock.error().message.c_str());
  const lissom::PoseView<float> pose{.rotations = {bones[0].rotation.data(), skeleton.size(), sizeof(engine::Bone)},
                                     .translations = {bones[0].position.data(), 1, sizeof(engine::Bone)}};

  const float dt = 1.0F / 60;
  lissom::Transform<float> placement;
  lissom::Vec3<float> last_toe = lissom::Vec3<float>::Zero();
  float slid = 0;
  float planted = 0;
  for (int frame = 0; frame < walk.size(); ++frame) {
    // The game moves the character 15% faster than its steps, and samples the animation.
    placement.translation.z() += 1.15F * dt;
    placement.translation.y() = engine::terrain_height(placement.translation.z());
    lissom::copy_pose(walk[frame], pose);

    // Each frame, after animation and before skinning.
    lock->update(pose, dt, {.placement = &placement});
    const bool left_toe_down = lock->contact(0).toe;

    const lissom::Vec3<float> toe = placement * lissom::world_transform(skeleton, pose, legs[0].toe).translation;
    slid += left_toe_down ? std::abs(toe.z() - last_toe.z()) : 0;
    planted += left_toe_down ? dt : 0;
    last_toe = toe;
  }
  std::printf("the planted toe slid at %.1f cm/s, in place of 15\n", 100 * slid / planted);
  return slid / planted < 0.03F ? 0 : 1;
}
