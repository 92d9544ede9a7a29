/// \file
/// The normal equations of a SparseJacobian, factored as U'U on a pattern that is worked out once. The work is done
/// in small dense matrices, such as one for a limb, which run in lanes.
#pragma once

#include <lissom/solve/dense.hpp>
#include <lissom/solve/fronts.hpp>
#include <lissom/solve/sparse_jacobian.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// The factors of J' W J + diag(d). Only the constructor allocates.
template <typename T>
class SparseCholesky {
 public:
  /// Makes room for Jacobians of this pattern.
  explicit SparseCholesky(const SparseJacobian<T>& jacobian, Memory memory = {})
      : fronts_(jacobian.columns(), jacobian.rows().size(), memory),
        factors_(memory),
        scales_(fronts_.owners.size(), T(0), memory),
        places_(scales_.size(), memory),
        work_(widest(), widest(), memory),
        rows_(3 * points_at_once, widest(), memory) {
    factors_.reserve(fronts_.pivots.size());
    for (int f = 0; f < fronts_.size(); ++f) factors_.emplace_back(fronts_.pivots[f], width(f), memory);
  }

  /// Factors for these weights, one a point, and this `diagonal`, which must be positive in every column that takes
  /// part. A column whose diagonal is 0 is held: its part of every solution is 0.
  void factor(const SparseJacobian<T>& jacobian, std::span<const T> weights, std::span<const T> diagonal) {
    for (DenseRows<T>& u : factors_) u.clear();
    std::fill(scales_.begin(), scales_.end(), T(0));
    for (int f = 0; f < fronts_.size(); ++f) {
      const std::span<const int> columns = fronts_.columns[f];
      int first = 0;
      while (first < width(f) && diagonal[columns[first]] == 0) ++first;
      first -= first % band;
      start(f, first);
      add_points(f, first, jacobian, weights);
      eliminate(f, first, diagonal);
      hand_on(f, first);
    }
  }

  /// Replaces a right-hand side by the solution.
  void solve(std::span<T> x) {
    for (int f = 0; f < fronts_.size(); ++f) forward(f, x);
    for (int f = fronts_.size(); f-- > 0;) backward(f, x);
  }

 private:
  using L = Lane<T>;
  static constexpr int band = DenseRows<T>::band;
  static_assert(L::size == band, "the margins of the rows are sized for double");
  static constexpr int points_at_once = 16;  // So few that their rows stay in the nearest cache.

  int width(int front) const { return static_cast<int>(fronts_.columns[front].size()); }

  int widest() const {
    int most = 0;
    for (int f = 0; f < fronts_.size(); ++f) most = maximum(most, width(f));
    return most;
  }

  void find_places(int front) {
    for (int i = 0; i < width(front); ++i) places_[fronts_.columns[front][i]] = i;
  }

  // Subtracts a'b, over `depth` rows from `top`, from the upper triangle of `work_` between `first` and `end`.
  LISSOM_FLATTEN void subtract(const DenseRows<T>& a, const DenseRows<T>& b, int top, int depth, int first, int end) {
    for (int row = first; row < end; row += band) {
      int c = row;
      const auto tile = [&]<int Width>(std::integral_constant<int, Width>) {
        detail::subtract_tile<Width>(work_[row] + c, work_.stride(), a[top] + row, a.stride(), b[top] + c, b.stride(),
                                     depth);
      };
      for (; c + L::size < end; c += 2 * L::size) tile(std::integral_constant<int, 2>());
      if (c < end) tile(std::integral_constant<int, 1>());
    }
  }

  // Columns before `first` are held, and are passed over.
  void start(int front, int first) {
    const DenseRows<T>& u = factors_[front];
    for (int row = first; row < u.columns() + band; ++row) {
      for (int c = row - row % band; c < u.columns() + L::size; c += L::size)
        (row < u.rows() ? L::load(u[row] + c) : L(0)).store(work_[row] + c);
    }
  }

  void add_points(int front, int first, const SparseJacobian<T>& jacobian, std::span<const T> weights) {
    find_places(front);
    const int end = width(front);
    int depth = 0;
    for (const int point : fronts_.points[front]) {
      if (depth == rows_.rows()) subtract(rows_, rows_, 0, std::exchange(depth, 0), first, end);
      T *const x = rows_[depth], *const y = rows_[depth + 1], *const z = rows_[depth + 2];
      for (int c = first; c < end + L::size; c += L::size) L(0).store(x + c), L(0).store(y + c), L(0).store(z + c);
      const T root = sqrt(weights[point]);
      const Vec3<T>* slope = jacobian.row(point);
      for (const int column : jacobian.rows()[point]) {
        const int c = places_[column];
        x[c] = root * slope->x(), y[c] = root * slope->y(), z[c] = root * slope->z();
        ++slope;
      }
      depth += 3;
    }
    if (depth > 0) subtract(rows_, rows_, 0, depth, first, end);
  }

  void eliminate(int front, int first, std::span<const T> diagonal) {
    DenseRows<T>& u = factors_[front];
    for (int top = first; top < u.rows(); top += band) {
      const int bottom = minimum(top + band, u.rows());
      for (int row = top; row < bottom; ++row) {
        const int column = fronts_.columns[front][row];
        T pivot = -work_[row][row];
        for (int k = top; k < row; ++k) pivot -= squared(u[k][row]);
        // What is left of J' W J is not negative but for rounding.
        const T scale = diagonal[column] == 0 ? T(0) : rsqrt(maximum(pivot, T(0)) + diagonal[column]);
        scales_[column] = scale;
        for (int c = top; c < u.columns(); c += L::size) {
          L entries = L::load(work_[row] + c);
          for (int k = top; k < row; ++k) entries += L::load(u[k] + c) * u[k][row];
          (entries * scale).store(work_[row] + c);
          (entries * -scale).store(u[row] + c);
        }
      }
      subtract(work_, u, top, bottom - top, bottom, u.columns());
    }
  }

  // What is left of a front goes to the rows of those that will eliminate its columns.
  void hand_on(int front, int first) {
    const std::span<const int> columns = fronts_.columns[front];
    int owner = front;
    for (int row = maximum(fronts_.pivots[front], first); row < width(front); ++row) {
      if (fronts_.owners[columns[row]] != owner) find_places(owner = fronts_.owners[columns[row]]);
      T* const to = factors_[owner][places_[columns[row]]];
      const T* const from = work_[row];
      for (int c = row; c < std::ssize(columns); ++c) to[places_[columns[c]]] += from[c];
    }
  }

  T* gathered(int front, std::span<const T> x) {
    T* local = rows_[0];
    for (const int column : fronts_.columns[front]) *local++ = x[column];
    L(0).store(local);
    return rows_[0];
  }

  void forward(int front, std::span<T> x) {
    const DenseRows<T>& u = factors_[front];
    const std::span<const int> columns = fronts_.columns[front];
    T* const y = gathered(front, x);
    for (int k = 0; k < u.rows(); ++k) {
      T left = y[k];
      for (int above = 0; above < k; ++above) left -= u[above][k] * y[above];
      y[k] = left * scales_[columns[k]];
    }
    for (int c = u.rows(); c < u.columns(); c += L::size) {
      L sum = 0;
      for (int k = 0; k < u.rows(); ++k) sum += L::load(u[k] + c) * y[k];
      (L::load(y + c) - sum).store(y + c);
    }
    for (int c = 0; c < u.columns(); ++c) x[columns[c]] = y[c];
  }

  void backward(int front, std::span<T> x) {
    const DenseRows<T>& u = factors_[front];
    const std::span<const int> columns = fronts_.columns[front];
    T* const y = gathered(front, x);
    for (int k = u.rows(); k-- > 0;) {
      L sum = 0;
      for (int c = u.rows(); c < u.columns(); c += L::size) sum += L::load(u[k] + c) * L::load(y + c);
      T left = y[k] - sum.sum();
      for (int c = u.rows() - 1; c > k; --c) left -= u[k][c] * y[c];
      x[columns[k]] = y[k] = left * scales_[columns[k]];
    }
  }

  detail::Fronts fronts_;
  Vector<DenseRows<T>> factors_;  // By front: its rows of U. Before its turn, what earlier fronts left for them.
  Vector<T> scales_;              // By column: one over U's diagonal, or 0 if it is held.
  Vector<int> places_;            // By column: its place in one front.
  DenseRows<T> work_;             // One front's matrix, negated, because the kernel subtracts.
  DenseRows<T> rows_;             // Some rows of the weighted Jacobian, or one front's part of a solution.
};

}  // namespace lissom::inline v0
LISSOM_END_HEADER
