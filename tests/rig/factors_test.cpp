// The sparse factors against the dense normal equations.
#include "rig_support.hpp"

namespace rig_test {

DOCTEST_TEST_CASE("the sparse factors solve the normal equations of any pattern, with columns held") {
  constexpr int columns = 45, points = 61;
  using Pattern = bool (*)(int, int);
  const std::array<Pattern, 5> patterns{
      [](int, int) { return true; }, [](int column, int point) { return abs(point - column) < 3; },      // A ribbon.
      [](int column, int point) { return column < 7 || (point % 4 == column % 4 && point >= column); },  // Four limbs.
      [](int column, int point) { return column == point; },
      [](int column, int point) { return (column * column + 3) * (point + 5) % 23 < 2; }};
  const auto scatter = [count = 0.0]() mutable { return std::sin(squared(++count)); };
  for (const Pattern moves : patterns) {
    auto next = scatter;
    IndexLists moved;
    for (int column = 0; column < columns; ++column) {
      std::vector<int> list(points);
      std::iota(list.begin(), list.end(), 0);
      std::erase_if(list, [&](int point) { return !moves(column, point); });
      moved.push_back(list);
    }
    SparseJacobian<double> jacobian(moved, points);
    std::vector<std::vector<V>> dense(columns, std::vector<V>(points, V::Zero()));
    for (int column = 0; column < columns; ++column)
      jacobian.set_column(column, [&](int point) { return dense[column][point] = V{next(), next(), next()}; });
    std::vector<double> weights(points);
    for (int point = 0; point < points; ++point) weights[point] = point % 7;

    SparseCholesky<double> cholesky(jacobian);
    for (const int held : {0, 3, 9, 10}) {  // Of every ten.
      std::vector<double> diagonal(columns), side(columns);
      for (int c = 0; c < columns; ++c) diagonal[c] = c % 10 < held ? 0 : 0.1, side[c] = next();
      std::vector<double> x = side;
      cholesky.factor(jacobian, weights, diagonal);
      cholesky.solve(x);
      std::vector<V> motion(points, V::Zero());
      for (int i = 0; i < columns * points; ++i) motion[i % points] += dense[i / points][i % points] * x[i / points];
      for (int c = 0; c < columns; ++c) {
        double left = diagonal[c] * x[c] - side[c];
        for (int point = 0; point < points; ++point) left += weights[point] * dense[c][point].dot(motion[point]);
        DOCTEST_REQUIRE((diagonal[c] == 0 ? x[c] == 0 : std::abs(left) < 1e-9));
      }
    }
  }
}

}  // namespace rig_test
