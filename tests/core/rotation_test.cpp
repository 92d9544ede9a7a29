#include <ceres/jet.h>
#include <doctest/doctest.h>

#include <lissom/core/pose_lanes.hpp>
#include <synthetic/random.hpp>
#include <synthetic/walk.hpp>

namespace rotation_test {

using namespace lissom;
using Jet = ceres::Jet<double, 1>;

inline double value_of(double x) { return x; }
inline double value_of(const Jet& x) { return x.a; }
template <typename T, int N>
double value_of(const Lane<T, N>& x) {
  return x[N - 1];
}

template <typename T>
Vec3<double> values_of(const Vec3<T>& v) {
  return {value_of(v.x()), value_of(v.y()), value_of(v.z())};
}

TEST_CASE_TEMPLATE("rotation maths agrees with Eigen's in every scalar", T, float, double, Jet, Lane<float>,
                   Lane<double>) {
  synthetic::Random random(3);
  const auto any_vector = [&] { return random.normal_vector(); };
  for (int trial = 0; trial < 50; ++trial) {
    const Vec3<double> a = any_vector();
    const Vec3<double> b = any_vector();
    const Vec3<double> probe = any_vector();
    const Eigen::Quaterniond expected = Eigen::Quaterniond::FromTwoVectors(a, b);
    const Quat<T> between = rotation_between(converted<T>(a), converted<T>(b));
    const auto turned = [&](const Quat<T>& q) { return values_of<T>(q * converted<T>(probe)); };
    CHECK((turned(between) - expected * probe).norm() < 1e-4);

    const Quat<T> flipped(-between.coeffs());
    CHECK((turned(nlerp<T>(Quat<T>::Identity(), flipped, T(0.5))) -
           Eigen::Quaterniond::Identity().slerp(0.5, expected) * probe)
              .norm() < 1e-4);

    const Vec3<T> axis = normalized(converted<T>(a));
    const Quat<T> twist = quaternion<T>(T(0.8), axis * T(0.6));
    CHECK((turned(twist_about<T>(between * twist, axis)) - turned(twist)).norm() < 1e-4);

    const Vec3<T> opposite = rotation_between<T>(axis, -axis) * axis;
    CHECK((values_of(opposite) + a.normalized()).norm() < 1e-4);
  }
  CHECK(value_of(rotation_between<T>(Vec3<T>::Zero(), Vec3<T>::UnitX()).w()) == doctest::Approx(1));
  for (const double size : {1e-12, 1e-8, 1e-6, 1e-4}) {
    const Quat<T> tiny = rotation_between<T>(Vec3<T>::UnitX() * T(size), Vec3<T>::UnitY() * T(size));
    CHECK(value_of(tiny.squaredNorm()) == doctest::Approx(1));
  }
  CHECK(values_of(normalized<T>(Vec3<T>::Zero())).norm() == 0);
}

TEST_CASE_TEMPLATE("lanes compute and choose one by one", L, Lane<float, 4>, Lane<float>, Lane<float, 16>,
                   Lane<double>) {
  L x = L(0);
  for (int lane = 0; lane < L::size; ++lane) x[lane] = static_cast<float>(lane - 2);
  const L chosen = select(x < L(0) || (x >= L(1) && !(x > L(2))), sqrt(abs(x)) / L(2), -x);
  for (int lane = 0; lane < L::size; ++lane) {
    const double value = lane - 2;
    CHECK(chosen[lane] ==
          doctest::Approx(value < 0 || (value >= 1 && value <= 2) ? std::sqrt(std::abs(value)) / 2 : -value));
    CHECK(clamped(x, L(-1), L(1))[lane] == std::clamp(value, -1.0, 1.0));
  }
  CHECK(x.sum() == L::size * (L::size - 5) / 2.0);
  CHECK(any_lane(x > L(L::size - 4)));
  CHECK_FALSE(any_lane(x > L(L::size - 3)));
}

TEST_CASE_TEMPLATE("poses go through lanes and back, in either quaternion order", T, float, double) {
  const Skeleton<T> skeleton = synthetic::person<T>();
  const int knee = skeleton.find("LeftLeg");
  for (const QuatOrder order : {QuatOrder::xyzw, QuatOrder::wxyz}) {
    Clip<T> clip = synthetic::walk(skeleton, {.seconds = 0.2});
    ClipView<T> view = clip;
    view.first.rotations.order = order;
    const Quat<T> skipped = view[1].rotations[0];
    const Quat<T> spare = view[3].rotations[0];
    PoseLanes<T> lanes([&](int lane) { return view[lane]; }, 3);
    lanes.skip(1);
    lanes.rotations.set(0, lanes.rotations[knee]);
    CHECK(lanes.rotations[knee].w()[2] == view[2].rotations[knee].w());
    CHECK(view[2].rotations[0].coeffs() == view[2].rotations[knee].coeffs());
    CHECK(view[1].rotations[0].coeffs() == skipped.coeffs());
    CHECK(view[3].rotations[0].coeffs() == spare.coeffs());
    CHECK(lane_of(lanes.translations[0], 3) == view[2].translations[0]);
  }
}

}  // namespace rotation_test
