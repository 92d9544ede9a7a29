/// \file
/// Symmetric positive definite systems whose entries lie within `Band` of the diagonal, solved in linear time by
/// Cholesky's method in its root-free form, A = L D L'.
#pragma once

#include <array>
#include <lissom/core/memory.hpp>
#include <lissom/core/scalar.hpp>
#include <span>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

namespace detail {

/// The last `Count` values of a sweep, the newest first, and zeros before its start. Each row waits on those before it,
/// and would wait longer if they passed through memory.
template <typename Value, std::size_t Count>
struct Recent {
  /// The value of `k` steps ago, from 1.
  LISSOM_INLINE const Value& operator[](std::size_t k) const { return values[k - 1]; }

  LISSOM_INLINE void push(const Value& value) {
    for (std::size_t k = Count - 1; k > 0; --k) values[k] = values[k - 1];
    values[0] = value;
  }

  std::array<Value, Count> values{};
};

}  // namespace detail

/// Factors a banded matrix as its rows come, and keeps only what the next needs. With `Value` it carries a right-hand
/// side along. That is enough for a determinant and for b' A^-1 b.
template <typename T, std::size_t Band, typename Value = T>
class BandedElimination {
 public:
  using Row = std::array<T, Band + 1>;  ///< As in BandedCholesky.

  /// Takes the next row of the matrix, and returns that of the factors.
  LISSOM_INLINE Row factor(Row scaled) {  // It becomes L(i, i - k) D(i - k).
    Row row;
    for (std::size_t k = Band; k > 0; --k) {
      for (std::size_t m = Band; m > k; --m) scaled[k] -= scaled[m] * above_[k][m - k];
      row[k] = scaled[k] * above_[k][0];
      scaled[0] -= (scaled[k] * scaled[k]) * above_[k][0];
    }
    row[0] = T(1) / scaled[0];
    above_.push(row);
    return row;
  }

  /// Takes the next row of the factors and of a right-hand side, and returns that of L^-1 times it.
  LISSOM_INLINE Value forward(const Row& row, Value side) {
    for (std::size_t k = Band; k > 0; --k) side -= sides_[k] * row[k];
    sides_.push(side);
    return side;
  }

 private:
  detail::Recent<Row, Band> above_;
  detail::Recent<Value, Band> sides_;
};

/// A banded matrix, and after `factor` its factors. With a Lane for `T`, it is one system a lane.
/// Factor in `double`: a stiff smoothness term leaves nothing of the data term in `float`.
template <typename T, std::size_t Band>
class BandedCholesky {
 public:
  /// Entry `k` of row `i` is A(i, i - k). Once factored, it is 1 / D(i) for `k` 0, and L(i, i - k) otherwise.
  using Row = std::array<T, Band + 1>;

  /// A matrix of zeros.
  explicit BandedCholesky(std::size_t size, Memory memory = {}) : rows_(size, memory) { clear(); }

  /// The number of unknowns.
  std::size_t size() const { return rows_.size(); }
  /// One row of the matrix, its factors or its inverse.
  const Row& row(std::size_t i) const { return rows_[i]; }

  /// Sets the matrix to a multiple of the identity.
  void clear(const T& diagonal = T(0)) {
    for (Row& row : rows_) row.fill(T(0)), row[0] = diagonal;
  }

  /// Adds the normal equations of one residual: `weight` (sum of `stencil[k]` x[`first` + k]) squared.
  template <std::size_t Width, typename S = T>
  LISSOM_INLINE void add(std::size_t first, const std::array<S, Width>& stencil,
                         const std::type_identity_t<T>& weight) {
    static_assert(Width <= Band + 1);
    LISSOM_ASSERT(first + Width <= size());
    Row* rows = rows_.data() + first;
    const std::array<S, Width> terms = stencil;  // A copy, which the stores below cannot alias.
    for (std::size_t i = 0; i < Width; ++i) {
      const T weighted = weight * terms[i];
      for (std::size_t j = 0; j <= i; ++j) rows[i][i - j] += weighted * terms[j];
    }
  }

  /// Replaces the matrix by its factors.
  LISSOM_FLATTEN void factor() {
    BandedElimination<T, Band> elimination;
    for (Row& row : rows_) row = elimination.factor(row);
  }

  /// Replaces a right-hand side by the solution. `Value` is `T`, or a vector of `T` for several sides at once.
  template <typename Value>
  LISSOM_FLATTEN void solve(std::span<Value> x) const {
    LISSOM_ASSERT(x.size() == size());
    BandedElimination<T, Band, Value> elimination;
    const Row* row = rows_.data();
    for (Value& value : x) value = elimination.forward(*row++, value);
    substitute_back(x);
  }

  /// Factors the matrix whose rows `row_of(i)` gives, and sets `x` to the solution for `side`. Building, factoring and
  /// the forward substitution each wait on the row before, so in one pass they take little longer than the slowest.
  template <typename Value, typename Rows>
  LISSOM_FLATTEN void factor_and_solve(Rows row_of, std::span<const Value> side, std::span<Value> x) {
    LISSOM_ASSERT(side.size() == size() && x.size() == size());
    BandedElimination<T, Band, Value> elimination;
    Row* rows = rows_.data();
    for (std::size_t i = 0; i < x.size(); ++i) {
      const Row row = elimination.factor(row_of(i));
      rows[i] = row;
      x[i] = elimination.forward(row, side[i]);
    }
    substitute_back(x);
  }

  /// Replaces the factors by the entries of the inverse that lie within the band, by Takahashi's recurrence.
  LISSOM_FLATTEN void invert() {
    sweep([rows = rows_.data(), last = size() - 1](std::size_t from_end, std::size_t reach) {
      Row* below = rows + (last - from_end);
      Row column{};
      for (std::size_t k = 1; k <= reach; ++k) column[k] = below[k][k];
      T diagonal = below[0][0];
      for (std::size_t j = reach; j > 0; --j) {
        T sum = T(0);
        for (std::size_t k = reach; k > 0; --k) sum -= column[k] * (k < j ? below[j][j - k] : below[k][k - j]);
        below[j][j] = sum;
        diagonal -= column[j] * sum;
      }
      below[0][0] = diagonal;
    });
  }

  /// s' M s, for the stencil s from `first` on. After `invert`, it is the variance of that sum of unknowns.
  template <typename S, std::size_t Width>
  LISSOM_INLINE T quadratic(std::size_t first, const std::array<S, Width>& stencil) const {
    static_assert(Width <= Band + 1);
    T total = T(0);
    for (std::size_t i = 0; i < Width; ++i) {
      T sum = rows_[first + i][0] * stencil[i];
      for (std::size_t j = 0; j < i; ++j) sum += rows_[first + i][i - j] * (stencil[j] + stencil[j]);
      total += sum * stencil[i];
    }
    return total;
  }

 private:
  // Replaces L^-1 times a right-hand side by the solution.
  template <typename Value>
  LISSOM_INLINE void substitute_back(std::span<Value> x) const {
    detail::Recent<Value, Band> below;
    sweep([&below, x, rows = rows_.data()](std::size_t from_end, std::size_t reach) {
      const std::size_t i = x.size() - 1 - from_end;
      Value sum = x[i] * rows[i][0];
      for (std::size_t k = Band; k > 0; --k) {
        if (k <= reach) sum -= below[k] * rows[i + k][k];
      }
      x[i] = sum;
      below.push(sum);
    });
  }

  // Tells each row how many neighbours it has. Past the first few that is a constant, so their loops unroll.
  template <typename Step>
  LISSOM_INLINE void sweep(Step step) const {
    const std::size_t count = size();
    for (std::size_t i = 0; i < minimum(count, Band); ++i) step(i, i);
    for (std::size_t i = Band; i < count; ++i) step(i, Band);
  }

  Vector<Row> rows_;
};

}  // namespace lissom::inline v0
LISSOM_END_HEADER
