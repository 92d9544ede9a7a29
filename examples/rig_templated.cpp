// Solves a rig that is a templated function, over a whole clip: a tail that one control curls and another sweeps.
#include <cstdio>
#ifdef LISSOM_HAS_CERES
#include <lissom/ceres/jet_rig.hpp>
#include <lissom/ceres/rig_clip.hpp>

struct Tail {
  template <typename T>
  void operator()(std::span<const T> values, std::span<lissom::Vec3<T>> points) const {
    using std::cos, std::sin;
    lissom::Vec3<T> tip = lissom::Vec3<T>::Zero();
    T heading = values[0];
    for (lissom::Vec3<T>& point : points) {
      heading += values[1];
      point = tip += lissom::Vec3<T>(cos(heading), sin(heading), T(0)) * T(0.3);
    }
  }
};

int main() {
  const lissom::RigLayout layout{{{"sweep"}, {"curl"}}, {{"base", 0}, {"middle", 1}, {"tip", 2}}};
  lissom::JetRig rig(layout, Tail());

  // Only the tip was measured.
  lissom::Points<double> measured{.names = {"base", "middle", "tip"}};
  for (int frame = 0; frame < 60; ++frame) {
    measured.times.push_back(frame / 30.0);
    measured.positions.insert(measured.positions.end(), 6, lissom::missing<double>);
    measured.positions.insert(measured.positions.end(), {0.6, 0.5 * std::cos(0.1 * frame), 0});
  }

  const lissom::RigOptions options{.rules = {{.channel = "curl", .lower = 0.1}}};
  const auto solution = lissom::solve_rig_clip(rig, {measured.view()}, options);
  if (!solution) return std::fprintf(stderr, "%s\n", solution.error().message.c_str());
  std::printf("worst error %.3f mm\n", 1000 * solution->error.worst);
  return solution->error.worst < 1e-3 ? 0 : 1;
}
#else
int main() { std::puts("This example needs Ceres."); }
#endif
