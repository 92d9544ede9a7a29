#include <lissom/ceres/calibration_driver.hpp>

#undef CHECK  // glog's.
#include "lab.hpp"

#undef CHECK
#define CHECK DOCTEST_CHECK

namespace lab {
namespace {

using detail::sizing::Block;
using detail::sizing::SharedCost;
using Problem = detail::sizing::Problem<double>;

// The largest gap between any cost's Jacobian and central differences, over that cost's largest slope.
double jacobian_gap(Problem& p) {
  constexpr double h = 1e-6;
  double gap = 0;
  detail::sizing::add_costs(p, [&](int rows, const std::vector<Block>& blocks, const SharedCost::Fill& fill) {
    const SharedCost cost(rows, blocks, fill);
    std::vector<double> above(rows), below(rows);
    std::vector<std::vector<double>> slopes;
    std::vector<double*> pointers;
    slopes.reserve(blocks.size()), pointers.reserve(blocks.size());
    for (const Block& block : blocks) pointers.push_back(slopes.emplace_back(rows * block.size).data());
    evaluate(p), cost.Evaluate(nullptr, above.data(), pointers.data());
    double largest = 1, worst = 0;
    for (std::size_t b = 0; b < blocks.size(); ++b) {
      for (int i = 0; i < blocks[b].size; ++i) {
        double& x = p.x[blocks[b].first + i];
        x += h, evaluate(p), cost.Evaluate(nullptr, above.data(), nullptr);
        x -= 2 * h, evaluate(p), cost.Evaluate(nullptr, below.data(), nullptr);
        x += h;
        for (int row = 0; row < rows; ++row) {
          const double slope = slopes[b][row * blocks[b].size + i];
          largest = maximum(largest, abs(slope)),
          worst = maximum(worst, abs(slope - (above[row] - below[row]) / (2 * h)));
        }
      }
    }
    gap = maximum(gap, worst / largest);
  });
  return gap;
}

}  // namespace

TEST_CASE("every analytic Jacobian matches differences") {
  Wearer person = trackers().wearer({.pose_error = 0.3});
  person.strike(3, 3);
  const MeasuredSize<double> known[] = {{"height", 1.7}};
  auto calibrator =
      *Calibrator<double>::create(trackers().body, trackers().sensors, {.measured = known, .max_iterations = 1});
  double gap = missing<double>;
  static_cast<void>(calibrator.solve(person.trial(), [&](Problem& p) {
    for (std::size_t i = 0; i < p.x.size(); ++i)
      p.x[i] += (static_cast<int>(i) < p.shared_size() ? 0.01 : 0.3) * sin(static_cast<double>(i));
    gap = jacobian_gap(p);
    return false;
  }));
  CHECK(gap < 1e-6);
}

TEST_CASE("Ceres and the built-in solver reach the same sizes and SDs") {
  Wearer moving = markers().wearer();
  moving.move(150);
  for (const auto& [lab, person] : {std::pair(&trackers(), trackers().posed()), std::pair(&markers(), moving)}) {
    auto calibrator = *Calibrator<double>::create(lab->body, lab->sensors, {.max_frames = 8});
    REQUIRE(calibrator.solve(person.trial()));
    const Found own = calibrator.result();
    REQUIRE(calibrator.solve(person.trial(), CeresDriver()));
    CHECK(calibrator.result().converged);
    CHECK(largest_difference(own, calibrator.result()) < 0.001);
    CHECK(calibrator.result().height.sd == doctest::Approx(own.height.sd).scale(0).epsilon(0.1));
  }
}

}  // namespace lab
