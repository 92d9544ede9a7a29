#include <doctest/doctest.h>

#include <lissom/solve/loss.hpp>
#include <support/jacobian.hpp>

namespace {

using namespace lissom;

TEST_CASE("each loss's weight is the slope of its cost") {
  const auto costs = []<typename Jet>(const Eigen::Matrix<Jet, 1, 1>& x) {
    const Jet& s = x[0];
    return Eigen::Matrix<Jet, 4, 1>(s, s < 1.0 ? s : 2.0 * sqrt(s) - 1.0, log(1.0 + s), s / (1.0 + s));
  };
  for (const double s : {0.0, 0.3, 2.0, 400.0}) {
    const Eigen::Vector4d weights(loss_weight(Loss::squared, s), loss_weight(Loss::huber, s),
                                  loss_weight(Loss::cauchy, s), loss_weight(Loss::geman_mcclure, s));
    CHECK(support::jacobian_error(costs, Eigen::Matrix<double, 1, 1>(s), weights) < 1e-12);
  }
}

}  // namespace
