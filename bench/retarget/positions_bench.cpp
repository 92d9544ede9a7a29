// 30 points to 78 unknowns along a clip, warm started, in double: exact points, and points with 5 mm of noise.
// The peer is Ceres with automatic differentiation, tuned: one problem for all frames, one fixed-size residual block a
// limb so that Jets stay short, dense normal equations, a wide trust region, our start from the last velocity, and a
// stop at our error. It has no limits or twist rules to pay for. Both report their mean distance from the true points.
#include <benchmark/benchmark.h>
#include <ceres/ceres.h>
#include <ceres/rotation.h>

#include <lissom/core/rotation_vector.hpp>
#include <lissom/retarget/pose_solver.hpp>
#include <random>
#include <synthetic/walk.hpp>

namespace positions_bench {

using namespace lissom;

Skeleton<double> with_fingertips(const Skeleton<double>& person) {
  std::vector<Joint<double>> joints(person.size());
  for (int joint = 0; joint < person.size(); ++joint) joints[joint] = person.joint(joint);
  joints.push_back({"LeftTip", person.find("LeftHand_End"), {{0.04, 0, 0}}});
  joints.push_back({"RightTip", person.find("RightHand_End"), {{-0.04, 0, 0}}});
  return *Skeleton<double>::create(joints);
}

// The walk at 120 frames a second, with every joint swaying out of its plane.
struct Take {
  Skeleton<double> skeleton = with_fingertips(synthetic::person<double>());
  Points<double> truth, measured;

  explicit Take(double noise) {
    Clip<double> clip = synthetic::walk(skeleton, {.seconds = 2, .rate = 120});
    for (int frame = 0; frame < clip.size(); ++frame) {
      for (int joint = 0; joint < skeleton.size(); ++joint) {
        const double t = 6 * clip.view().time(frame) + joint;
        const Vec3<double> sway(sin(t), sin(1.3 * t + 1), sin(0.7 * t + 2));
        clip[frame].rotations.set(joint, clip[frame].rotations[joint] * exp_map<double>(0.08 * sway));
      }
    }
    measured = truth = world_positions(skeleton, clip);
    std::mt19937 random(1);
    std::normal_distribution<double> normal;
    for (double& value : measured.positions) value += noise * normal(random);
  }

  void report(benchmark::State& state, const Clip<double>& clip) const {
    const Points<double> solved = world_positions(skeleton, clip);
    using Columns = Eigen::Map<const Eigen::Matrix3Xd>;
    const auto count = std::ssize(truth.positions) / 3;
    const auto apart = Columns(solved.positions.data(), 3, count) - Columns(truth.positions.data(), 3, count);
    state.counters["error_mm"] = 1000 * apart.colwise().norm().mean();
    state.counters["items"] = clip.size();
  }
};

void ours(benchmark::State& state, double noise) {
  const Take take(noise);
  auto solver = *PoseSolver<double>::create(take.skeleton, joint_targets(take.skeleton));
  Clip<double> clip(take.skeleton, take.truth.times);
  for ([[maybe_unused]] auto iteration : state) {
    for (int frame = 0; frame < clip.size(); ++frame)
      solver.update({take.measured.view()[frame]}, clip[frame], 1. / 120);
    benchmark::ClobberMemory();
  }
  take.report(state, clip);
}

// The points of one chain from the hips outwards, whose last joint is an end. It takes blocks of rotation vectors, the
// first after the root's translation, and leaves the points above `first_point` to another chain.
template <int... Sizes>
struct Chain {
  const Skeleton<double>& skeleton;
  const StridedVectors<const double>& goals;
  std::vector<int> joints;
  std::size_t first_point;

  template <typename J>
  void errors(const std::array<const J*, sizeof...(Sizes)>& blocks, J* residuals) const {
    constexpr std::array sizes{Sizes...};
    Vec3<J> position(blocks[0]);
    std::array<J, 4> world, local;
    std::size_t link = 0;
    const auto measure = [&] {
      if (link < first_point) return;
      Eigen::Map<Vec3<J>>(residuals + 3 * (link - first_point)) = position - goals[joints[link]];
    };
    measure();
    for (std::size_t block = 0; block < sizes.size(); ++block) {
      for (int at = block == 0 ? 3 : 0; at < sizes[block]; at += 3) {
        ceres::AngleAxisToQuaternion(blocks[block] + at, local.data());
        const std::array<J, 4> parent = std::exchange(world, local);
        if (link > 0) ceres::QuaternionProduct(parent.data(), local.data(), world.data());
        const Vec3<J> axis(&world[1]);
        const Vec3<J> twice = axis.cross(Vec3<double>(2 * skeleton.rest(joints[++link]).translation));
        position += skeleton.rest(joints[link]).translation + twice * world[0] + axis.cross(twice);
        measure();
      }
    }
  }

  template <typename J>
  bool operator()(const J* root, const J* limb, J* residuals) const {
    return errors<J>({root, limb}, residuals), true;
  }
  template <typename J>
  bool operator()(const J* root, const J* spine, const J* limb, J* residuals) const {
    return errors<J>({root, spine, limb}, residuals), true;
  }
};

struct CeresSolver : ceres::IterationCallback {
  const Skeleton<double>& skeleton;
  StridedVectors<const double> goals;
  std::vector<double> unknowns;  // the root's translation, then a rotation vector for each of `turning`
  std::vector<double> earlier;
  std::vector<int> turning{0};
  ceres::Problem problem;
  ceres::Solver::Options options;

  CeresSolver(const Skeleton<double>& body, bool noisy) : skeleton(body), unknowns(78), earlier(78) {
    double* root = unknowns.data();
    double* spine = add_block({"Spine", "Spine1", "Spine2"});
    add<8, 6, 9, 9>("HeadTop_End", root, spine, add_block({"Neck", "Head", "HeadTop"}));
    for (const std::string s : {"Left", "Right"}) {
      add<6, 6, 9, 15>(s + "Tip", root, spine,
                       add_block({s + "Shoulder", s + "Arm", s + "ForeArm", s + "Hand", s + "Hand_End"}));
      add<5, 6, 12>(s + "ToeBase_End", root, add_block({s + "UpLeg", s + "Leg", s + "Foot", s + "ToeBase"}));
    }
    options.linear_solver_type = ceres::DENSE_NORMAL_CHOLESKY;
    options.initial_trust_region_radius = options.max_trust_region_radius = noisy ? 1e3 : 1e5;
    options.jacobi_scaling = false;
    options.min_lm_diagonal = 1e-2;
    options.function_tolerance = 0.1;
    options.logging_type = ceres::SILENT;
    options.callbacks.push_back(this);
  }

  double* add_block(const std::vector<std::string>& names) {
    double* block = &unknowns[3 + 3 * turning.size()];
    for (const std::string& name : names) turning.push_back(skeleton.find(name));
    return block;
  }

  template <int Points, int... Sizes, typename... Blocks>
  void add(const std::string& end, Blocks*... blocks) {
    std::vector<int> joints;
    for (int joint = skeleton.find(end); joint != none; joint = skeleton.parent(joint))
      joints.insert(joints.begin(), joint);
    auto* chain = new Chain<Sizes...>{skeleton, goals, joints, joints.size() - Points};
    problem.AddResidualBlock(new ceres::AutoDiffCostFunction<Chain<Sizes...>, 3 * Points, Sizes...>(chain), nullptr,
                             blocks...);
  }

  ceres::CallbackReturnType operator()(const ceres::IterationSummary& summary) override {
    constexpr double met = 0.5 * 30 * 1e-5 * 1e-5;  // the cost at 0.01 mm a point
    return summary.cost < met ? ceres::SOLVER_TERMINATE_SUCCESSFULLY : ceres::SOLVER_CONTINUE;
  }

  void update(const StridedVectors<const double>& points, const PoseView<double>& pose, bool coasts) {
    goals = points;
    for (std::size_t i = 0; i < unknowns.size(); ++i) {
      const double last = unknowns[i];
      if (coasts) unknowns[i] += last - earlier[i];
      earlier[i] = last;
    }
    ceres::Solver::Summary summary;
    ceres::Solve(options, &problem, &summary);
    pose.translations.set(0, Vec3<double>(unknowns.data()));
    for (std::size_t i = 0; i < turning.size(); ++i)
      pose.rotations.set(turning[i], exp_map(Vec3<double>(&unknowns[3 + 3 * i])));
  }
};

void peer(benchmark::State& state, double noise) {
  const Take take(noise);
  CeresSolver solver(take.skeleton, noise > 0);
  Clip<double> clip(take.skeleton, take.truth.times);
  for ([[maybe_unused]] auto iteration : state) {
    std::fill(solver.unknowns.begin(), solver.unknowns.end(), 0.0);
    for (int frame = 0; frame < clip.size(); ++frame) {
      solver.update(take.measured.view()[frame], clip[frame], noise == 0 && frame > 1);
    }
  }
  take.report(state, clip);
}

BENCHMARK_CAPTURE(ours, exact, 0.0)->Name("retarget.positions/lissom");
BENCHMARK_CAPTURE(peer, exact, 0.0)->Name("retarget.positions/peer");
BENCHMARK_CAPTURE(ours, noisy, 0.005)->Name("retarget.positions_noisy/lissom");
BENCHMARK_CAPTURE(peer, noisy, 0.005)->Name("retarget.positions_noisy/peer");

}  // namespace positions_bench
