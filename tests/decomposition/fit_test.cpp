#include <lissom/decomposition/fit.hpp>

#include "motions.hpp"

namespace motions {

TEST_CASE_TEMPLATE("a fit has the gain of its formula, and no delay", T, float, double) {
  const std::vector<double> times = even_times(1200, 120);
  for (const auto interpolation : {lissom::Interpolation::cubic, lissom::Interpolation::linear}) {
    const std::array hertz{1.0, 3.0, 5.0};
    std::vector<T> values;
    for (const double time : times) {
      for (const double f : hertz) values.push_back(static_cast<T>(std::sin(turn * f * time)));
    }
    REQUIRE(lissom::fit_channels<T>(times, values, {.cutoff = 3, .latent_rate = 120, .interpolation = interpolation}));
    const double power = interpolation == lissom::Interpolation::cubic ? 6 : 4;
    for (std::size_t i = 1500; i < 1800; ++i) {
      const double f = hertz[i % 3];
      CHECK(std::abs(values[i] - std::sin(turn * f * times[i / 3]) / (1 + std::pow(f / 3, power))) < 0.005);
    }
  }
}

TEST_CASE("a fit leaves a parabola as it is, up to its ends and at irregular times") {
  const std::vector<double> times = uneven_times(50, 30);
  std::vector<double> values;
  for (const double time : times) values.insert(values.end(), 8, 2 + time - 3 * time * time);
  const std::vector<double> parabola = values;
  REQUIRE(lissom::fit_channels<double>(times, values, {.cutoff = 1, .latent_rate = 10}));
  for (std::size_t i = 0; i < values.size(); ++i) CHECK(values[i] == doctest::Approx(parabola[i]).epsilon(1e-8));
}

TEST_CASE("a fit names what is wrong with its arguments") {
  std::vector<double> values(9);
  CHECK(lissom::fit_channels<double>(even_times(4, 30), values).error().message ==
        "9 values do not divide into 4 frames");
  CHECK(lissom::fit_channels<double>(even_times(9, 30), values, {.cutoff = 0}).error().message ==
        "cutoff must be above 0");
}

}  // namespace motions
