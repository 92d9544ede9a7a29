// The one check of analytic Jacobians, against ceres::Jet. It needs Ceres's headers, but no linking.
#pragma once

#include <ceres/jet.h>

#include <Eigen/Core>
#include <algorithm>

namespace support {

/// The exact Jacobian of `function` at `x`. It takes an Eigen vector of `N` Jets and returns an Eigen vector of them.
template <int N, typename Function>
Eigen::MatrixXd jet_jacobian(Function function, const Eigen::Matrix<double, N, 1>& x) {
  using Jet = ceres::Jet<double, N>;
  Eigen::Matrix<Jet, N, 1> seeded;
  for (int i = 0; i < N; ++i) seeded[i] = Jet(x[i], i);
  const auto values = function(seeded).eval();
  Eigen::MatrixXd jacobian(values.size(), N);
  for (Eigen::Index row = 0; row < values.size(); ++row) jacobian.row(row) = values[row].v.transpose();
  return jacobian;
}

/// The largest difference between `analytic` and the exact Jacobian, over the largest exact entry if that exceeds 1.
/// It is NaN, which fails any comparison, if either holds one or their shapes differ.
template <int N, typename Function>
double jacobian_error(Function function, const Eigen::Matrix<double, N, 1>& x, const Eigen::MatrixXd& analytic) {
  const Eigen::MatrixXd exact = jet_jacobian(function, x);
  if (exact.rows() != analytic.rows() || exact.cols() != analytic.cols()) return std::nan("");
  return (exact - analytic).cwiseAbs().maxCoeff<Eigen::PropagateNaN>() / std::max(1.0, exact.cwiseAbs().maxCoeff());
}

}  // namespace support
