// 10,000 frames of 96 channels, a root and 31 rotations, beside SciPy on the same numbers.
#include <benchmark/benchmark.h>

#include <cstdio>
#include <fstream>
#include <lissom/decomposition/fit.hpp>
#include <lissom/decomposition/layers.hpp>
#include <lissom/decomposition/live_smoother.hpp>
#include <lissom/decomposition/smooth.hpp>
#include <random>

namespace {

constexpr int frames = 10000;
constexpr int joints = 31;
constexpr int channels = 3 * (joints + 1);
constexpr double rate = 120;

// Five limbs on one root. Every channel is two waves under white noise.
struct Recording {
  lissom::Skeleton<float> skeleton = limbs();
  lissom::Clip<float> clip{skeleton, frames, 1 / rate};
  std::vector<float> table;

  static lissom::Skeleton<float> limbs() {
    std::vector<lissom::Joint<float>> bones(joints);
    for (int joint = 1; joint < joints; ++joint) {
      bones[joint] = {.parent = std::max(joint - 5, 0),
                      .rest = {.translation = lissom::Vec3<float>::Unit(joint % 5 % 3) * 0.15F}};
    }
    return *lissom::Skeleton<float>::create(bones);
  }

  Recording() {
    std::mt19937 random(0);
    std::normal_distribution<double> noise(0, 0.02);
    for (int frame = 0; frame < frames; ++frame) {
      for (int c = 0; c < channels; ++c) {
        const double phase = frame / rate * (2 + 0.05 * c) + c;
        table.push_back(static_cast<float>(0.4 * std::sin(phase) + 0.1 * std::sin(2.7 * phase) + noise(random)));
      }
      const float* row = &table.back() + 1 - channels;
      clip[frame].translations.set(0, lissom::Vec3<float>(row));
      for (int joint = 0; joint < joints; ++joint)
        clip[frame].rotations.set(joint, lissom::exp_map(lissom::Vec3<float>(row += 3)));
    }
  }
};

const Recording& recording() {
  static const Recording made;
  return made;
}

// The processor seconds that SciPy takes for all channels, or 0 if it cannot be run.
double scipy_seconds(const std::string& peer) {
  const std::vector<double> table(recording().table.begin(), recording().table.end());
  std::ofstream(PEER_TABLE, std::ios::binary)
      .write(reinterpret_cast<const char*>(table.data()), static_cast<std::streamsize>(std::span(table).size_bytes()));
  const std::string command =
      "OPENBLAS_NUM_THREADS=1 '" PEER_PYTHON "' '" PEER_SCRIPT "' " + peer + " '" PEER_TABLE "'";
  std::FILE* output = popen(command.c_str(), "r");
  double seconds = 0;
  const bool read = output != nullptr && std::fscanf(output, "%lf", &seconds) == 1;
  return output != nullptr && pclose(output) == 0 && read ? seconds * channels : 0;
}

void report_peer(benchmark::State& state, double seconds) {
  if (seconds == 0) return state.SkipWithError("SciPy did not run");
  for ([[maybe_unused]] auto iteration : state) state.SetIterationTime(seconds);
  state.counters["items"] = frames * channels;
}

void sosfiltfilt(benchmark::State& state) { report_peer(state, scipy_seconds("sosfiltfilt")); }

void smoothing_spline(benchmark::State& state) {
  static const double seconds = scipy_seconds("spline");  // It is too slow to repeat.
  report_peer(state, seconds);
}

void smooth_fit(benchmark::State& state) {
  std::vector<float> table = recording().table;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(lissom::fit_channels<float>(recording().clip.times(), table));
  }
  state.counters["items"] = frames * channels;
}

void smooth_layers(benchmark::State& state) {
  const Recording& input = recording();
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(lissom::decompose(input.skeleton, input.clip, {.latent_rate = 30, .cutoff = 6.0F}));
  }
  state.counters["items"] = frames * channels;
}

void smooth_auto(benchmark::State& state) {
  const Recording& input = recording();
  for ([[maybe_unused]] auto iteration : state) {
    lissom::Clip<float> clip = input.clip;
    benchmark::DoNotOptimize(lissom::smooth(input.skeleton, clip));
  }
  state.counters["items"] = frames * channels;
}

// In units for each joint.
void smooth_live(benchmark::State& state) {
  const Recording& input = recording();
  for ([[maybe_unused]] auto iteration : state) {
    lissom::Clip<float> clip = input.clip;
    benchmark::DoNotOptimize(lissom::smooth_live(input.skeleton, clip));
  }
  state.counters["items"] = frames * joints;
}

BENCHMARK(smooth_fit)->Name("smooth.fit/lissom");
BENCHMARK(sosfiltfilt)->Name("smooth.fit/peer")->UseManualTime()->Iterations(1);
BENCHMARK(smooth_layers)->Name("smooth.layers/lissom");
BENCHMARK(sosfiltfilt)->Name("smooth.layers/peer")->UseManualTime()->Iterations(1);
BENCHMARK(smooth_auto)->Name("smooth.auto/lissom");
BENCHMARK(smoothing_spline)->Name("smooth.auto/peer")->UseManualTime()->Iterations(1);
BENCHMARK(smooth_live)->Name("smooth.live/lissom");

}  // namespace
