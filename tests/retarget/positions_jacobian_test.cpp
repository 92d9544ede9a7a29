// Every residual of positions to pose, against ceres::Jet. The unknown is the joint's own turn.
#include <doctest/doctest.h>

#include <support/jacobian.hpp>

#include "positions_support.hpp"

namespace positions_test {

using detail::Triple;
using detail::Versor;

template <typename J>
Versor<J> turned_by(const Vec3<J>& turn, const Rotation& rotation) {
  return Versor<J>(J(1), Triple<J>(turn) * J(0.5)).unit() * Versor<J>(Quat<J>(rotation.cast<J>()));
}

template <typename J>
std::array<detail::JointAngle<J>, 5> rule_residuals(const Vec3<J>& turn, const Rotation& rotation) {
  const Triple<J> rest(J(0.6), J(0.8), J(0)), hinge(J(0), J(0), J(1));
  const Versor<J> turned = turned_by(turn, rotation);
  const Triple<J> bone = turned * rest;
  return {detail::twist_chord(turned, bone), detail::twist_excess(turned, bone, J(0.4)),
          detail::swing_angle(rest, bone), detail::sideways_sine(hinge, bone), detail::bend_angle(hinge, rest, bone)};
}

const std::array<Rotation, 3> sample_rotations{exp_map(Vec(0.3, -0.2, 0.5)), exp_map(Vec(-1, 0.4, 2)),
                                               exp_map(Vec(-3, -2, 1))};

TEST_CASE("the joint rules' Jacobians are exact") {
  for (const Rotation& rotation : sample_rotations) {
    Eigen::Matrix<double, 5, 3> analytic;
    for (int i = 0; i < 5; ++i) analytic.row(i) = rule_residuals<double>(Vec::Zero(), rotation)[i].row.vec();
    const auto values = [&]<typename J>(const Vec3<J>& turn) {
      const auto r = rule_residuals(turn, rotation);
      return Eigen::Matrix<J, 5, 1>(r[0].value, r[1].value, r[2].value, r[3].value, r[4].value);
    };
    CHECK(support::jacobian_error<3>(values, Vec::Zero(), analytic) < 1e-12);
  }
}

TEST_CASE("the pull of orientations, habits and the last frame is the Gauss-Newton step of their chord") {
  const Rotation goal = exp_map(Vec(0.5, 0.1, -0.7));
  for (const Rotation& rotation : sample_rotations) {
    const Eigen::Vector4d near_goal = same_sign(goal, rotation).coeffs();
    const auto chord = [&]<typename J>(const Vec3<J>& turn) {
      return Eigen::Matrix<J, 4, 1>(2.0 * (turned_by(turn, rotation).quat().coeffs() - near_goal));
    };
    const Eigen::Matrix<double, 4, 3> jacobian = support::jet_jacobian<3>(chord, Vec::Zero());
    CHECK((jacobian.transpose() * jacobian).isIdentity(1e-12));
    const Vec step = -jacobian.transpose() * chord(Vec(Vec::Zero()));
    CHECK(step.isApprox(detail::turn_towards<double>(goal, rotation).vec()));
  }
}

TEST_CASE("a point's Jacobian is the one that the tree solver assumes") {
  const Vec offset(0.2, -0.4, 0.1);
  for (const Rotation& rotation : sample_rotations) {
    Eigen::Matrix3d analytic;
    for (int i = 0; i < 3; ++i) analytic.col(i) = Screw<double>{.turn = Vec::Unit(i)}.at(rotation * offset);
    const auto point = [&]<typename J>(const Vec3<J>& turn) {
      return (turned_by(turn, rotation) * Triple<J>(offset.cast<J>())).vec();
    };
    CHECK(support::jacobian_error<3>(point, Vec::Zero(), analytic) < 1e-12);
  }
}

}  // namespace positions_test
