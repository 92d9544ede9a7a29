#include <doctest/doctest.h>

#include <lissom/core/lane.hpp>
#include <lissom/solve/tree_solver.hpp>
#include <support/allocations.hpp>
#include <synthetic/random.hpp>

namespace {

using namespace lissom;

// A random tree with terms of every kind. It can state its cost without the solver's algebra.
struct RandomTree {
  struct Body {
    Vec3<double> position, lever, error, spin, wanted;
  };
  static constexpr double damping = 0.05;
  std::vector<TreeJoint> joints;
  std::vector<Body> bodies;

  explicit RandomTree(unsigned seed) {
    synthetic::Random random(seed);
    const auto vector = [&] { return random.uniform_vector(-1, 1); };
    for (int j = 0; j < 14; ++j) {
      const int parent = j % 11 == 0 ? none : j - 1 - random.below(std::min(j, 3));
      joints.push_back({parent, j % 5 != 3, j % 6 == 0});
      bodies.push_back({vector(), vector(), vector(), vector(), vector()});
    }
  }

  template <typename T>
  void state(TreeSolver<T>& solver, const T& gain) const {
    const auto in = [](const Vec3<double>& v) { return Vec3<T>(T(v.x()), T(v.y()), T(v.z())); };
    for (int j = 0; j < solver.size(); ++j) {
      const Body& b = bodies[j];
      solver.place(j, in(b.position));
      solver.add_point(j, in(b.spin) * gain, T(0.5));
      solver.add_point(j, in(b.lever), in(b.error) * gain, T(2));
      solver.add_orientation(j, in(b.spin) * gain, T(0.25));
      solver.add_turn_prior(j, in(b.wanted) * gain, T(damping));
      solver.add_turn_row(j, in(b.lever), gain, T(0.75));
      solver.add_shift_prior(j, in(b.error) * gain, T(damping));
    }
  }

  double cost(const std::vector<Screw<double>>& own) const {
    double sum = 0;
    for (int j = 0; j < std::ssize(joints); ++j) {
      const Body& b = bodies[j];
      Screw<double> m;
      for (int k = j; k != none; k = joints[k].parent) {
        m.turn += own[k].turn;
        m.shift += own[k].at(b.position - bodies[k].position);
      }
      sum += 0.5 * (m.shift - b.spin).squaredNorm() + 2 * (m.at(b.lever) - b.error).squaredNorm() +
             0.25 * (m.turn - b.spin).squaredNorm() +

             damping * (own[j].turn - b.wanted).squaredNorm() + 0.75 * squared(b.lever.dot(own[j].turn) - 1) +
             damping * (own[j].shift - b.error).squaredNorm();
    }
    return sum;
  }
};

TEST_CASE("the tree solver's step leaves the cost no slope along any unknown, and locked joints still") {
  for (unsigned seed = 0; seed < 5; ++seed) {
    const RandomTree tree(seed);
    auto solver = *TreeSolver<double>::create(tree.joints);
    CHECK(support::allocations_in([&] { tree.state(solver, 1.0), solver.solve(); }) == 0);
    std::vector<Screw<double>> step(tree.joints.size());
    for (int j = 0; j < solver.size(); ++j) step[j] = {solver.turn(j), solver.shift(j)};
    for (int j = 0; j < solver.size(); ++j) {
      for (int k = 0; k < 6; ++k) {
        const auto nudged = [&](double by) {
          auto other = step;
          (k < 3 ? other[j].turn : other[j].shift)[k % 3] += by;
          return tree.cost(other);
        };
        if (k < 3 ? tree.joints[j].turns : tree.joints[j].shifts) {
          CHECK(abs(nudged(1) - nudged(-1)) < 1e-9);
        } else {
          CHECK((k < 3 ? step[j].turn : step[j].shift)[k % 3] == 0);
        }
      }
    }
  }
}

TEST_CASE("each lane of the tree solver solves its own problem") {
  const RandomTree tree(7);
  auto scalar = *TreeSolver<double>::create(tree.joints);
  auto lanes = *TreeSolver<Lane<float>>::create(tree.joints);
  Lane<float> gain(0);
  for (int lane = 0; lane < Lane<float>::size; ++lane) gain[lane] = static_cast<float>(lane);
  tree.state(scalar, 1.0), scalar.solve();
  tree.state(lanes, gain), lanes.solve();
  for (int j = 0; j < scalar.size(); ++j) {
    for (int lane = 0; lane < Lane<float>::size; ++lane) {
      CHECK(lanes.turn(j).y()[lane] == doctest::Approx(lane * scalar.turn(j).y()).epsilon(1e-3));
    }
  }
}

TEST_CASE("an undamped chain meets a reachable point, and its factors serve a second force") {
  const std::array<TreeJoint, 3> joints{{{none}, {0}, {1}}};
  auto solver = *TreeSolver<double>::create(joints);
  solver.place(0, {0, 0, 0}), solver.place(1, {1, 0, 0}), solver.place(2, {1, 1, 0});
  solver.add_point(2, {0.1, 0.2, 0.3}, 4);
  solver.solve();
  CHECK(solver.motion(2).shift.isApprox(Vec3<double>(0.1, 0.2, 0.3)));
  solver.add_force(2, Vec3<double>::Zero(), {4, 0, -8});
  solver.substitute();
  CHECK(solver.motion(2).shift.isApprox(Vec3<double>(1, 0, -2)));
}

TEST_CASE("the tree solver refuses a parent that comes later") {
  const std::array<TreeJoint, 2> joints{{{none}, {1}}};
  CHECK(TreeSolver<double>::create(joints).error().message == "joint 1: its parent, 1, must be an earlier joint");
}

}  // namespace
