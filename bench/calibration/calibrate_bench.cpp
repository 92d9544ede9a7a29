// Whole calibrations with default options: the start, the noise levels, the SDs and the findings included.
#include <benchmark/benchmark.h>

#include <deque>
#include <synthetic/wearer.hpp>

#include "autodiff_peer.hpp"

namespace {

using namespace lissom;

constexpr int people = 4;

struct Lab {
  BodyModel<double> body = standard_body<double>();
  Vector<BodySensor<double>> sensors;
  std::vector<synthetic::Wearer> wearers;

  Lab(const std::vector<std::string>& labels, SensorSet set, int free_frames = 0)
      : sensors(ready_sensors(body, labels, set)) {
    for (BodySensor<double>& sensor : sensors) sensor.noise = synthetic::Sitting().noise;
    for (unsigned seed = 1; seed <= people; ++seed) {
      synthetic::Wearer& wearer = wearers.emplace_back(body, sensors, synthetic::Sitting{seed});
      if (free_frames > 0)
        wearer.move(free_frames);
      else
        wearer.strike_all();
    }
  }
};

void ours(benchmark::State& state, const Lab& lab) {
  auto calibrator = *Calibrator<double>::create(lab.body, lab.sensors);
  for ([[maybe_unused]] auto _ : state) {
    for (const synthetic::Wearer& wearer : lab.wearers) {
      if (!calibrator.solve(wearer.trial()) || !calibrator.result().converged)
        state.SkipWithError("it did not converge");
    }
  }
  state.counters["items"] = people;
}

void markers(benchmark::State& state) { ours(state, {synthetic::cmu_markers(), SensorSet::markers}); }
void trackers(benchmark::State& state) { ours(state, {synthetic::six_trackers, SensorSet::trackers}); }
void free_movement(benchmark::State& state) { ours(state, {synthetic::cmu_markers(), SensorSet::markers, 300}); }

void markers_on_ceres(benchmark::State& state) {
  constexpr double agreement = 3e-3;  // Of the cost.
  const Lab lab(synthetic::cmu_markers(), SensorSet::markers);
  const auto shape = peer::Shape::create(lab.body, lab.sensors, *principal_components(adults()), {}, {});
  std::deque<peer::Calibration> problems;
  for (const synthetic::Wearer& wearer : lab.wearers) {
    peer::Problem problem(lab.body, lab.sensors, {}, *shape, {});
    detail::sizing::Start<double> start(problem, {});
    detail::sizing::Descent<double> descent(problem, {});
    if (!start.read(problem, wearer.trial(), descent.scratch)) return state.SkipWithError("no start");
    start.guess(problem, descent.scratch);
    const peer::Problem first = problem;
    if (std::nullptr_t own = nullptr; !descent.run(problem, own)) return state.SkipWithError("no solution");
    const double theirs = 2 * problems.emplace_back(first, problem).solve().final_cost;
    state.counters["cost_gap"] =
        maximum<double>(state.counters["cost_gap"], abs(theirs / cost_of(problem).total() - 1));
    if (state.counters["cost_gap"] > agreement) return state.SkipWithError("Ceres found another minimum");
  }
  for ([[maybe_unused]] auto _ : state) {
    for (peer::Calibration& problem : problems) problem.solve();
  }
  state.counters["items"] = people;
}

BENCHMARK(markers)->Name("calibrate.markers/lissom");
BENCHMARK(markers_on_ceres)->Name("calibrate.markers/peer");
BENCHMARK(trackers)->Name("calibrate.trackers/lissom");
BENCHMARK(free_movement)->Name("calibrate.free/lissom");

}  // namespace
