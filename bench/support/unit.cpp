// The unit of cost: one joint of plain Eigen forward kinematics over 28 joints, in float.
#include <benchmark/benchmark.h>

#include <Eigen/Geometry>
#include <array>

namespace {

constexpr std::size_t unit_joints = 28;

struct UnitPose {
  // Two legs, a spine with its head, and two arms.
  std::array<int, unit_joints> parents{-1, 0,  1,  2,  3,  4,  0,  6,  7,  8,  9,  0,  11, 12,
                                       13, 14, 15, 16, 13, 18, 19, 20, 21, 13, 23, 24, 25, 26};
  std::array<Eigen::Vector3f, unit_joints> translations;
  std::array<Eigen::Quaternionf, unit_joints> rotations;
  std::array<Eigen::Vector3f, unit_joints> world_positions;
  std::array<Eigen::Quaternionf, unit_joints> world_rotations;
};

[[gnu::noinline]] void plain_forward_kinematics(UnitPose& pose) {
  pose.world_positions[0] = pose.translations[0];
  pose.world_rotations[0] = pose.rotations[0];
  for (std::size_t j = 1; j < unit_joints; ++j) {
    const auto p = static_cast<std::size_t>(pose.parents[j]);
    pose.world_positions[j] = pose.world_positions[p] + pose.world_rotations[p] * pose.translations[j];
    pose.world_rotations[j] = pose.world_rotations[p] * pose.rotations[j];
  }
}

void unit(benchmark::State& state) {
  UnitPose pose;
  for (Eigen::Vector3f& translation : pose.translations) translation = Eigen::Vector3f::Random();
  for (Eigen::Quaternionf& rotation : pose.rotations) rotation = Eigen::Quaternionf::UnitRandom();
  for ([[maybe_unused]] auto iteration : state) {
    plain_forward_kinematics(pose);
    benchmark::DoNotOptimize(&pose);
    benchmark::ClobberMemory();
  }
  state.counters["items"] = unit_joints;
}
BENCHMARK(unit);

}  // namespace
