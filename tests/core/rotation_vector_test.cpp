#include <ceres/jet.h>
#include <doctest/doctest.h>

#include <lissom/core/lane.hpp>
#include <lissom/core/rotation_vector.hpp>
#include <numbers>

namespace {

lissom::Vec3<double> axis_number(int n) {
  return lissom::Vec3<double>(std::sin(n), std::cos(3 * n), std::sin(7 * n + 1)).normalized();
}

}  // namespace

TEST_CASE_TEMPLATE("exp_map and log_map agree with trigonometry to the scalar's precision", T, float, double) {
  const double epsilon = std::numeric_limits<T>::epsilon();
  for (int n = 0; n < 1000; ++n) {
    const double angle = std::numbers::pi * std::pow(n / 1000.0, 3);
    const lissom::Vec3<double> v = axis_number(n) * angle;
    const lissom::Quat<double> q(Eigen::AngleAxisd(angle, axis_number(n)));
    CHECK((lissom::exp_map<T>(v.cast<T>()).coeffs().template cast<double>() - q.coeffs()).norm() <= 4 * epsilon);
    for (const double sign : {1.0, -1.0}) {
      const lissom::Quat<T> signed_q((q.coeffs() * sign).cast<T>());
      CHECK((lissom::log_map(signed_q).template cast<double>() - v).norm() <= 4 * epsilon * angle);
    }
  }
}

TEST_CASE_TEMPLATE("exp_map turns many times over and stays a unit quaternion", T, float, double) {
  const double epsilon = std::numeric_limits<T>::epsilon();
  for (int n = 3; n < 300; ++n) {
    const lissom::Quat<double> expected(Eigen::AngleAxisd(n, axis_number(n)));
    const lissom::Quat<T> q = lissom::exp_map<T>((axis_number(n) * n).cast<T>());
    CHECK((q.coeffs().template cast<double>() - expected.coeffs()).norm() <= 4 * epsilon * n);
    CHECK(std::abs(q.norm() - 1) <= 8 * epsilon);
  }
  CHECK_FALSE(lissom::is_finite(lissom::exp_map<T>({std::numeric_limits<T>::infinity(), 0, 0})));
}

TEST_CASE_TEMPLATE("each lane of exp_map and log_map is the scalar's result", T, float, double) {
  using Lanes = lissom::Lane<T>;
  lissom::Vec3<Lanes> v;
  for (int lane = 0; lane < Lanes::size; ++lane) {
    for (int axis = 0; axis < 3; ++axis) v[axis][lane] = static_cast<T>(axis_number(lane)[axis] * 1.3 * lane);
  }
  const lissom::Quat<Lanes> q = lissom::exp_map(v);
  const lissom::Vec3<Lanes> back = lissom::log_map(q);
  const T tolerance = 32 * std::numeric_limits<T>::epsilon();
  for (int lane = 0; lane < Lanes::size; ++lane) {
    const lissom::Quat<T> one = lissom::exp_map<T>({v.x()[lane], v.y()[lane], v.z()[lane]});
    for (int i = 0; i < 4; ++i) CHECK(std::abs(q.coeffs()[i][lane] - one.coeffs()[i]) <= tolerance);
    for (int i = 0; i < 3; ++i) CHECK(std::abs(back[i][lane] - lissom::log_map(one)[i]) <= tolerance);
  }
}

TEST_CASE("log_map undoes the derivative of exp_map, at zero too") {
  using Jet = ceres::Jet<double, 3>;
  for (const double angle : {0.0, 1e-9, 0.5, 3.1}) {
    const lissom::Vec3<double> at = axis_number(1) * angle;
    const lissom::Vec3<Jet> back = lissom::log_map(lissom::exp_map<Jet>({{at.x(), 0}, {at.y(), 1}, {at.z(), 2}}));
    for (int axis = 0; axis < 3; ++axis) CHECK((back[axis].v - Eigen::Vector3d::Unit(axis)).norm() < 1e-13);
  }
}
