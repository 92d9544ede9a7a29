// Drives a rig that is only a callback, frame by frame: a crane whose hook must follow a circle.
#include <cstdio>
#include <lissom/rig/black_box.hpp>
#include <lissom/rig/solver.hpp>

using Point = lissom::Vec3<double>;

// Stands for an animation package, which computes in single precision and shows nothing of its insides.
Eigen::Vector3f hook_in_package(float slew, float luff, float rope) {
  const float radius = 2 * std::cos(luff);
  return {radius * std::cos(slew), 2 * std::sin(luff) - rope, radius * std::sin(slew)};
}

int main() {
  const lissom::RigLayout layout{
      .channels = {{.name = "slew"},
                   {.name = "luff", .rest = 0.8, .lower = 0.1, .upper = 1.4},
                   {.name = "rope", .kind = lissom::ChannelKind::length, .rest = 1, .lower = 0}},
      .points = {{"hook"}},
  };
  lissom::BlackBoxRig rig(layout, [](std::span<const double> values, std::span<Point> points) {
    points[0] = hook_in_package(float(values[0]), float(values[1]), float(values[2])).cast<double>();
  });
  auto solver = lissom::RigSolver<decltype(rig)>::create(rig);
  if (!solver) return std::fprintf(stderr, "%s\n", solver.error().message.c_str());

  int evaluations = 0;
  double worst = 0;
  for (int frame = 0; frame < 100; ++frame) {
    const Point target(1 + 0.5 * std::cos(0.05 * frame), 0.2, 0.5 * std::sin(0.05 * frame));
    const lissom::RigFit fit = solver->update(std::array{target}, 1.0 / 30);
    evaluations += fit.evaluations;
    worst = std::max(worst, fit.max_error);
  }
  std::printf("%.1f evaluations a frame, worst error %.2f mm\n", evaluations / 100.0, 1000 * worst);
  return worst < 1e-3 ? 0 : 1;
}
