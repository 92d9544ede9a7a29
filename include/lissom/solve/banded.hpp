/// \file
/// Symmetric positive definite systems whose entries lie within `Band` of the diagonal, solved in linear time by
/// Cholesky's method in its root-free form, A = L D L'.
#pragma once

#include <array>
#include <lissom/core/memory.hpp>
#include <lissom/core/scalar.hpp>
#include <span>

namespace lissom::inline v0 {

/// A banded matrix, and after `factor` its factors. With a Lane for `T`, it is one system a lane.
/// Factor in `double`: a stiff smoothness term leaves nothing of the data term in `float`.
template <typename T, std::size_t Band>
class BandedCholesky {
 public:
  /// A matrix of zeros.
  explicit BandedCholesky(std::size_t size, Memory memory = {}) : rows_(size, memory) { clear(); }

  /// Sets every entry to zero.
  void clear() {
    for (Row& row : rows_) row.fill(T(0));
  }

  /// Adds the normal equations of one residual: `weight` (sum of `stencil[k]` x[`first` + k]) squared.
  template <std::size_t Width>
  void add(std::size_t first, const std::array<T, Width>& stencil, const T& weight) {
    static_assert(Width <= Band + 1);
    for (std::size_t i = 0; i < Width; ++i) {
      for (std::size_t j = 0; j <= i; ++j) rows_[first + i][i - j] += weight * stencil[i] * stencil[j];
    }
  }

  /// Replaces the matrix by its factors.
  void factor() {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      Row& row = rows_[i];
      Row scaled = row;  // L(i, i - k) D(i - k)
      for (std::size_t k = minimum(i, Band); k > 0; --k) {
        const Row& above = rows_[i - k];
        for (std::size_t m = k + 1; m <= Band; ++m) scaled[k] -= scaled[m] * above[m - k];
        row[k] = scaled[k] * above[0];
        scaled[0] -= scaled[k] * row[k];
      }
      row[0] = T(1) / scaled[0];
    }
  }

  /// Replaces a right-hand side by the solution. `Value` is `T`, or a vector of `T` for several sides at once.
  template <typename Value>
  void solve(std::span<Value> x) const {
    LISSOM_ASSERT(x.size() == rows_.size());
    for (std::size_t i = 0; i < x.size(); ++i) {
      for (std::size_t k = minimum(i, Band); k > 0; --k) x[i] -= x[i - k] * rows_[i][k];
    }
    for (std::size_t i = x.size(); i-- > 0;) {
      x[i] *= rows_[i][0];
      for (std::size_t k = minimum(x.size() - 1 - i, Band); k > 0; --k) x[i] -= x[i + k] * rows_[i + k][k];
    }
  }

 private:
  using Row = std::array<T, Band + 1>;  // A(i, i - k); once factored, 1 / D(i) and then L(i, i - k)

  Vector<Row> rows_;
};

}  // namespace lissom::inline v0
