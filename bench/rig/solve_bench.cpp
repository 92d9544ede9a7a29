// The frame solver beside plain Ceres with numeric differences, on the same native rig and the same reachable clip.
// Both start each frame from the last. The peer is handed the true first frame; ours has to find it.
#include <benchmark/benchmark.h>
#include <ceres/dynamic_numeric_diff_cost_function.h>
#include <ceres/problem.h>
#include <ceres/solver.h>

#include <lissom/rig/humanoid_rig.hpp>
#include <lissom/rig/native_rig.hpp>
#include <lissom/rig/solve_rig.hpp>
#include <synthetic/rig_clips.hpp>
#include <synthetic/walk.hpp>

namespace rig_bench {

using namespace lissom;

/// The ready rig's 56 main IK channels. Each of its `strands` adds a chain of five joints with 15 channels.
NativeRig make_rig(int strands) {
  const auto person = synthetic::person<double>();
  std::vector<Joint<double>> joints(person.size());
  for (int joint = 0; joint < person.size(); ++joint) joints[joint] = person.joint(joint);
  constexpr std::array roots = {"Head", "Hips", "LeftHand", "RightHand", "Spine2"};
  for (int link = 0; link < 6 * strands; ++link) {
    const int parent =
        link % 6 == 0 ? person.find(roots[link / 6 % roots.size()]) : static_cast<int>(joints.size()) - 1;
    joints.push_back({"Strand", parent, {.translation = {0.02 * std::sin(link), -0.04, -0.02}}});
  }
  RigDescription rig = *humanoid_rig(*Skeleton<double>::create(joints), *Humanoid::find(person));
  for (Channel& channel : rig.channels) {
    if (channel.use == ChannelUse::tweak || channel.name.find("_fk") != std::string::npos)
      channel.use = ChannelUse::locked;
    if (channel.name.starts_with("Strand")) channel.use = ChannelUse::main;
  }
  return *NativeRig::create(rig);
}

struct Task {
  Task(int strands, int frames)
      : rig(make_rig(strands)),
        truth(synthetic::random_curves(rig.layout(), 1, frames)),
        targets(synthetic::points_under(rig, truth)),
        points(targets.names.size()) {
    for (int c = 0; c < truth.channels; ++c) {
      if (rig.layout().channels[c].use == ChannelUse::main) solved.push_back(c);
    }
  }

  void report(benchmark::State& state, double mean_error) const {
    state.counters["items"] = truth.size();
    state.counters["channels"] = static_cast<double>(solved.size());
    state.counters["mean_mm"] = 1000 * mean_error;
    if (mean_error > 1e-4) state.SkipWithError("the mean error is above 0.1 mm");
  }

  /// The peer's residuals.
  bool operator()(const double* const* parameters, double* residuals) {
    for (std::size_t i = 0; i < solved.size(); ++i) values[solved[i]] = parameters[0][i];
    rig.evaluate(values, points);
    for (int p = 0; p < std::ssize(points); ++p)
      Eigen::Map<Vec3<double>>(residuals + 3 * std::ptrdiff_t{p}) = points[p] - targets.view()[frame][p];
    return true;
  }

  NativeRig rig;
  ControlCurves truth;
  Points<double> targets;
  std::vector<Vec3<double>> points;
  std::vector<int> solved;
  std::vector<double> values = rig.layout().rest_values();
  int frame = 0;
};

void ours(benchmark::State& state, int strands, int frames) {
  const Task task(strands, frames);
  auto solver = RigSolver<NativeRig>::create(task.rig);
  double error = 0;
  for ([[maybe_unused]] auto _ : state) error = solve_rig(*solver, {task.targets.view()})->error.mean;
  task.report(state, error);
}

/// Ends a solve as soon as its error is as small as ours.
struct GoodEnough : ceres::IterationCallback {
  ceres::CallbackReturnType operator()(const ceres::IterationSummary& summary) override {
    return summary.cost < cost ? ceres::SOLVER_TERMINATE_SUCCESSFULLY : ceres::SOLVER_CONTINUE;
  }
  double cost = 0;
};

template <ceres::NumericDiffMethodType Method>
void peer(benchmark::State& state, int strands, int frames) {
  Task task(strands, frames);
  struct Residuals {
    Task* task;
    bool operator()(const double* const* parameters, double* residuals) const { return (*task)(parameters, residuals); }
  };
  auto* cost = new ceres::DynamicNumericDiffCostFunction<Residuals, Method>(new Residuals{&task});
  cost->AddParameterBlock(static_cast<int>(task.solved.size()));
  cost->SetNumResiduals(3 * static_cast<int>(task.points.size()));
  std::vector<double> x(task.solved.size());
  ceres::Problem problem;
  problem.AddResidualBlock(cost, nullptr, x.data());
  ceres::Solver::Options options;
  options.linear_solver_type = ceres::DENSE_NORMAL_CHOLESKY;
  GoodEnough enough;
  enough.cost = 0.5 * static_cast<double>(task.points.size()) * squared(1e-5);
  options.callbacks = {&enough};
  options.logging_type = ceres::SILENT;

  double error = 0;
  std::vector<double> residuals(3 * task.points.size());
  for ([[maybe_unused]] auto _ : state) {
    for (std::size_t i = 0; i < x.size(); ++i) x[i] = task.truth[0][task.solved[i]];
    error = 0;
    for (task.frame = 0; task.frame < frames; ++task.frame) {
      ceres::Solver::Summary summary;
      ceres::Solve(options, &problem, &summary);
      const double* block = x.data();
      task(&block, residuals.data());
      error +=
          Eigen::Map<Eigen::Matrix3Xd>(residuals.data(), 3, std::ssize(task.points)).colwise().norm().mean() / frames;
    }
  }
  task.report(state, error);
}

// Central differences are Ceres's default, and forward ones its fastest.
constexpr auto plain = peer<ceres::CENTRAL>;
constexpr auto tuned = peer<ceres::FORWARD>;

BENCHMARK_CAPTURE(ours, , 0, 240)->Name("rig.solve/lissom");
BENCHMARK_CAPTURE(plain, , 0, 240)->Name("rig.solve/peer");
BENCHMARK_CAPTURE(ours, , 0, 240)->Name("rig.solve_forward/lissom");
BENCHMARK_CAPTURE(tuned, , 0, 240)->Name("rig.solve_forward/peer");
BENCHMARK_CAPTURE(ours, , 30, 120)->Name("rig.solve_500/lissom");
BENCHMARK_CAPTURE(plain, , 30, 12)->Name("rig.solve_500/peer");

}  // namespace rig_bench
