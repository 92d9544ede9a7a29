#include <doctest/doctest.h>

#include <Eigen/LU>
#include <lissom/core/lane.hpp>
#include <lissom/solve/banded.hpp>
#include <synthetic/random.hpp>

namespace {

// The same random normal equations, banded and dense.
template <int Size>
struct BandedCase {
  lissom::BandedCholesky<double, 3> banded{Size};
  Eigen::Matrix<double, Size, Size> dense = Eigen::Matrix<double, Size, Size>::Identity();
  Eigen::Matrix<double, Size, 1> side = Eigen::Matrix<double, Size, 1>::LinSpaced(-1, 2);

  BandedCase() {
    constexpr int width = std::min(Size, 4);
    synthetic::Random random(Size);
    banded.clear(1);
    for (int first = 0; first + width <= Size; ++first) {
      std::array<double, width> stencil;
      for (double& value : stencil) value = random.normal();
      banded.add(first, stencil, 3);
      const Eigen::Matrix<double, width, 1> row(stencil.data());
      dense.template block<width, width>(first, first) += 3 * row * row.transpose();
    }
  }
};

template <int Size>
using BandedSize = std::integral_constant<int, Size>;

}  // namespace

TEST_CASE_TEMPLATE("a banded system is solved, also one narrower than its band", Size, BandedSize<2>, BandedSize<9>) {
  BandedCase<Size::value> system;
  auto fused = system.banded;
  Eigen::VectorXd x = system.side, y = system.side;
  fused.template factor_and_solve<double>([&](std::size_t i) { return system.banded.row(i); },
                                          {system.side.data(), Size::value}, {y.data(), Size::value});
  system.banded.factor();
  system.banded.template solve<double>({x.data(), Size::value});
  CHECK((system.dense * x - system.side).norm() < 1e-12);
  CHECK((system.dense * y - system.side).norm() < 1e-12);
}

TEST_CASE("the band of the inverse is that of the dense inverse") {
  BandedCase<9> system;
  const Eigen::Matrix<double, 9, 9> inverse = system.dense.inverse();
  system.banded.factor();
  system.banded.invert();
  for (int i = 0; i < 9; ++i) {
    for (int k = 0; k <= std::min(i, 3); ++k) CHECK(system.banded.row(i)[k] == doctest::Approx(inverse(i, i - k)));
  }
  const Eigen::Vector4d stencil(1, -3, 3, -1);
  CHECK(system.banded.quadratic(2, std::array{1.0, -3.0, 3.0, -1.0}) ==
        doctest::Approx(stencil.dot(inverse.block<4, 4>(2, 2) * stencil)));
}

TEST_CASE("an elimination that keeps no factors gives the determinant, and a side's square under the inverse") {
  const BandedCase<9> system;
  lissom::BandedElimination<double, 3> elimination;
  double determinant = 1, square = 0;
  for (int i = 0; i < 9; ++i) {
    const auto row = elimination.factor(system.banded.row(i));
    determinant /= row[0];
    square += lissom::squared(elimination.forward(row, system.side[i])) * row[0];
  }
  CHECK(determinant == doctest::Approx(system.dense.determinant()));
  CHECK(square == doctest::Approx(system.side.dot(system.dense.inverse() * system.side)));
}

TEST_CASE("each lane of a banded system is a system of its own") {
  using Lanes = lissom::Lane<double, 4>;
  const std::array<double, 4> weights{0, 1, 10, 1000};
  lissom::BandedCholesky<Lanes, 1> system(2);
  system.clear(1);
  system.add(0, std::array{1.0, -1.0}, Lanes::load(weights.data()));
  system.factor();
  std::array<Lanes, 2> x{1, -1};
  system.solve<Lanes>(x);
  for (int lane = 0; lane < 4; ++lane) CHECK(x[0][lane] == doctest::Approx(1 / (1 + 2 * weights[lane])));
}
