// Seeded random numbers that are the same under every standard library, as those of its distributions are not.
#pragma once

#include <cmath>
#include <lissom/core/vector.hpp>
#include <numbers>
#include <random>

namespace synthetic {

class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  /// Between the two, and never either.
  double uniform(double low = 0, double high = 1) {
    return low + (high - low) * ((static_cast<double>(engine_()) + 0.5) / 0x1p32);
  }

  /// From 0 to `count` - 1.
  int below(int count) { return static_cast<int>(uniform(0, count)); }

  /// With a mean of 0, by the method of Box and Muller.
  double normal(double deviation = 1) {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return deviation * radius * std::cos(2 * std::numbers::pi * uniform());
  }

  // Braces draw the three in order, which a call's arguments would not.
  template <typename T = double>
  lissom::Vec3<T> uniform_vector(double low, double high) {
    return lissom::converted<T>(lissom::Vec3<double>{uniform(low, high), uniform(low, high), uniform(low, high)});
  }

  template <typename T = double>
  lissom::Vec3<T> normal_vector(double deviation = 1) {
    return lissom::converted<T>(lissom::Vec3<double>{normal(deviation), normal(deviation), normal(deviation)});
  }

  template <typename List>
  void shuffle(List& list) {
    for (auto count = static_cast<int>(list.size()); count > 1; --count) std::swap(list[count - 1], list[below(count)]);
  }

 private:
  std::mt19937 engine_;
};

}  // namespace synthetic
