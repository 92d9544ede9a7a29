#include <doctest/doctest.h>

#include <lissom/solve/dense.hpp>

TEST_CASE_TEMPLATE("a dense system of any size gives back the unknowns that made its right-hand side", T, float,
                   double) {
  for (int size = 1; size <= 21; ++size) {
    lissom::DenseRows<T> a(3, size), m(size, size), product(size, size);
    for (int i = 0; i < 3 * size; ++i) a[i / size][i % size] = static_cast<T>(std::sin(i * i));
    for (int i = 0; i < size; ++i) m[i][i] = static_cast<T>(4 * size);
    lissom::subtract_gram(m, 0, a, 3);
    lissom::subtract_product(product, a, a, 3);
    std::vector<T> x(static_cast<std::size_t>(size));
    for (int i = 0; i < size; ++i) {
      x[i] = static_cast<T>(4 * size * i);
      for (int j = 0; j < size; ++j) {
        const T gram = a[0][i] * a[0][j] + a[1][i] * a[1][j] + a[2][i] * a[2][j];
        CHECK(product[i][j] == doctest::Approx(-gram));
        x[i] -= gram * static_cast<T>(j);
      }
    }
    REQUIRE(lissom::factor_cholesky(m));
    lissom::solve_cholesky(m, std::span(x));
    for (int i = 0; i < size; ++i) CHECK(x[i] == doctest::Approx(i));
    CHECK(!lissom::factor_cholesky(product));
  }
}
