/// \file
/// The factors of a descent's normal equations, which serve step after step and frame after frame while they fit.
#pragma once

#include <lissom/solve/sparse_cholesky.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

class RigFactors {
 public:
  RigFactors(const SparseJacobian<double>& jacobian, Memory memory)
      : cholesky_(jacobian, memory),
        weights_(jacobian.rows().size(), memory),
        diagonal_(jacobian.columns().size(), memory) {}

  /// To be called when the Jacobian changes.
  void forget() { is_known_ = false; }

  /// Replaces `x` by the solution of (J' W J + diag(diagonal)) y = x. A column whose diagonal is 0 is held.
  void solve(const SparseJacobian<double>& jacobian, const Vector<double>& weights, const Vector<double>& diagonal,
             std::span<double> x) {
    // A diagonal that is off by this share puts a step off by no more, and leaves the minimum where it is.
    constexpr double slack = 0.5;
    const auto is_close = [](double a, double b) { return abs(a - b) <= slack * minimum(a, b); };
    if (!is_known_ || weights != weights_ ||
        !std::equal(diagonal.begin(), diagonal.end(), diagonal_.begin(), is_close)) {
      weights_ = weights;
      diagonal_ = diagonal;
      cholesky_.factor(jacobian, weights, diagonal);
      is_known_ = true;
    }
    cholesky_.solve(x);
  }

 private:
  SparseCholesky<double> cholesky_;
  Vector<double> weights_, diagonal_;  // Those that were factored.
  bool is_known_ = false;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
