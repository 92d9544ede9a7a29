#include <doctest/doctest.h>

#include <lissom/core/rotation_vector.hpp>
#include <lissom/solve/best_rotation.hpp>
#include <numbers>

namespace {

using namespace lissom;

TEST_CASE("two pairs give the best rotation, a half turn too") {
  for (const Vec3<double>& turn : {Vec3<double>(0.3, -2, 1), Vec3<double>(0, std::numbers::pi, 0)}) {
    BestRotation<double> best;
    for (const Vec3<double>& v : {Vec3<double>(1, 2, 0), Vec3<double>(0, 1, -3)}) best.add(v, exp_map(turn) * v);
    CHECK(best.rotation().angularDistance(exp_map(turn)) < 1e-9);
  }
}

TEST_CASE("one pair gives the smallest rotation, and none the identity") {
  const Vec3<double> from(1, 2, 3), to(-2, 0, 1);
  BestRotation<double> best;
  CHECK(best.rotation().w() == 1);
  best.add(from, to);
  CHECK(best.rotation().angularDistance(rotation_between(from, to)) < 1e-9);
}

}  // namespace
