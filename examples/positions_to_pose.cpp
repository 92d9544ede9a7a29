// Joint positions from a sensor or a pose estimator become a skeleton's rotations, frame by frame.
#include <cstdio>
#include <lissom/retarget/pose_solver.hpp>
#include <synthetic/walk.hpp>

int main() {
  const auto skeleton = synthetic::person<float>();
  const auto measured = lissom::world_positions(skeleton, synthetic::walk(skeleton));
  const auto points = measured.view();
  const float dt = 1.F / 60;

  // One point on each joint. A Target may also sit at an offset, as a marker does.
  auto solver = lissom::PoseSolver<float>::create(skeleton, lissom::joint_targets(skeleton));
  if (!solver) return std::puts(solver.error().message.c_str()), 1;

  lissom::Pose<float> pose(skeleton);
  for (int frame = 0; frame < points.size(); ++frame) {
    solver->update({.positions = points[frame]}, pose, dt);  // NaN marks a point that was not seen
  }

  const float error = solver->error(skeleton.find("LeftHand"));
  std::printf("the left hand ends %.4f mm from its point\n", 1000.0 * error);
  return error < 1e-4F ? 0 : 1;
}
