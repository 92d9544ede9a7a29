// How well reachable clips are met, as counters: bench_rig --benchmark_filter=quality
#include <benchmark/benchmark.h>

#include <lissom/rig/black_box.hpp>
#include <lissom/rig/humanoid_rig.hpp>
#include <lissom/rig/native_rig.hpp>
#include <lissom/rig/solve_rig.hpp>
#include <synthetic/rig_clips.hpp>
#include <synthetic/walk.hpp>

namespace rig_bench {

using namespace lissom;

/// Over ten random clips on the ready rig. Errors are in mm, and roughness is over that of the true curves.
void quality(benchmark::State& state, HumanoidRigOptions form, bool as_black_box) {
  constexpr int first_seed = 101, clips = 10, frames = 120;
  const auto person = synthetic::person<double>();
  NativeRig rig = *NativeRig::create(*humanoid_rig(person, *Humanoid::find(person), form));
  std::vector<double> rounded(rig.layout().channels.size());
  const BlackBoxRig box(rig.layout(), [&](std::span<const double> values, std::span<Vec3<double>> points) {
    std::transform(values.begin(), values.end(), rounded.begin(), [](double v) { return static_cast<float>(v); });
    rig.evaluate(rounded, points);
    for (Vec3<double>& point : points) point = converted<double>(converted<float>(point));
  });
  for ([[maybe_unused]] auto _ : state) {
    double mean = 0, worst = 0, roughness = 0, evaluations = 0;
    for (int seed = first_seed; seed < first_seed + clips; ++seed) {
      const ControlCurves truth = synthetic::random_curves(rig.layout(), seed, frames);
      const Points<double> targets = synthetic::points_under(rig, truth);
      const RigSolution solved = *(as_black_box ? solve_rig(box, {targets.view()}) : solve_rig(rig, {targets.view()}));
      mean += 1000 * solved.error.mean / clips;
      worst = maximum(worst, 1000 * solved.error.worst);
      roughness += synthetic::roughness(solved.curves) / synthetic::roughness(truth) / clips;
      evaluations += static_cast<double>(solved.evaluations) / clips / frames;
    }
    state.counters = {{"mean", mean}, {"worst", worst}, {"roughness", roughness}, {"evaluations", evaluations}};
  }
}

BENCHMARK_CAPTURE(quality, ik, {}, false)->Iterations(1);
BENCHMARK_CAPTURE(quality, fk, {.fk = true}, false)->Iterations(1);
BENCHMARK_CAPTURE(quality, poles, {.poles = true}, false)->Iterations(1);
BENCHMARK_CAPTURE(quality, black_box, {}, true)->Iterations(1);

}  // namespace rig_bench
