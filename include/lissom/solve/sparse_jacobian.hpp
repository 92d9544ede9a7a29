/// \file
/// How 3D points move with some unknowns, where each unknown moves only a few of the points.
#pragma once

#include <lissom/core/vector.hpp>
#include <lissom/solve/index_lists.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// A Jacobian of fixed pattern, with one 3-vector for each pair of a point and a column that moves it.
template <typename T>
class SparseJacobian {
 public:
  /// All zeros. `moved` lists the points of each column.
  SparseJacobian(const IndexLists& moved, int points, Memory memory = {})
      : entries_(memory),
        rows_(moved.transposed(points)),
        columns_(rows_.transposed(moved.size(), &entries_)),
        values_(rows_.total(), Vec3<T>::Zero(), memory) {}

  /// The columns of each point.
  const IndexLists& rows() const { return rows_; }
  /// The points of each column.
  const IndexLists& columns() const { return columns_; }
  /// One point's derivatives, in the order of its columns.
  const Vec3<T>* row(int point) const { return values_.data() + rows_.start(point); }

  /// Sets one column to `derivative(point)` at each of its points.
  template <typename Derivative>
  void set_column(int column, Derivative derivative) {
    const int* entry = entries_.data() + columns_.start(column);
    for (const int point : columns_[column]) values_[*entry++] = derivative(point);
  }

  /// Adds to each column's sum the product of `vector` with that column's derivative of one point.
  void add_products(int point, const Vec3<T>& vector, std::span<T> sums) const {
    const T x = vector.x(), y = vector.y(), z = vector.z();
    const Vec3<T>* value = row(point);
    for (const int column : rows_[point]) {
      sums[column] += x * value->x() + y * value->y() + z * value->z();
      ++value;
    }
  }

  /// Schubert's sparse form of Broyden's update: the least change to a point's row, in the columns' `metric`, after
  /// which `step` predicts `movement`. A step shorter than `shortest` in that metric says more about noise than about
  /// the slope, and changes little.
  void update_row(int point, std::span<const T> step, std::span<const T> metric, Vec3<T> movement, T shortest) {
    Vec3<T>* value = values_.data() + rows_.start(point);
    const std::span<const int> columns = rows_[point];
    T length = squared(shortest);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      movement -= value[i] * step[columns[i]];
      length += metric[columns[i]] * squared(step[columns[i]]);
    }
    movement /= length;
    for (const int column : columns) *value++ += movement * (metric[column] * step[column]);
  }

 private:
  Vector<int> entries_;  // For each entry of columns_, its place in values_.
  IndexLists rows_;
  IndexLists columns_;
  Vector<Vec3<T>> values_;
};

}  // namespace lissom::inline v0
LISSOM_END_HEADER
