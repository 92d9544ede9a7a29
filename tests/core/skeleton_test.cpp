#include <doctest/doctest.h>

#include <lissom/core/kinematics.hpp>
#include <lissom/core/resample.hpp>
#include <lissom/core/up_axis.hpp>
#include <synthetic/walk.hpp>

namespace skeleton_test {

using namespace lissom;
using Vec = Vec3<double>;

inline Quat<double> quarter_turn(const Vec& axis) {
  return Quat<double>(Eigen::AngleAxisd(std::numbers::pi / 2, axis));
}

// a - b - c, with d on a. Only c has a translation of its own in poses, and only b a scale.
inline Skeleton<double> fork() {
  const std::vector<Joint<double>> joints{
      {.name = "a"},
      {.name = "b", .parent = 0, .rest = {.translation = {1, 0, 0}}, .scales = true},
      {.name = "c", .parent = 1, .rest = {.translation = {2, 0, 0}}, .translates = true},
      {.name = "d", .parent = 0, .rest = {.translation = {0, 3, 0}}}};
  return *Skeleton<double>::create(joints);
}

TEST_CASE("a skeleton names the joint that is wrong") {
  const auto error = [](const std::vector<Joint<double>>& joints) {
    return Skeleton<double>::create(joints).error().message;
  };
  CHECK(error({}) == "a skeleton needs at least one joint");
  CHECK(error({{.name = "a"}, {.name = "b", .parent = 1}}) == "joint 'b': its parent, 1, must be an earlier joint");
  CHECK(error({{.name = "a", .rest = {.translation = {0, missing<double>, 0}}}})
            .starts_with("joint 'a': its rest transform"));
  CHECK(error({{.name = "a", .rest = {.rotation = {0, 0, 0, 0}}}}).starts_with("joint 'a': its rest transform"));
}

TEST_CASE("a skeleton knows its hierarchy, and poses store only what moves") {
  const Skeleton<double> skeleton = fork();
  CHECK(skeleton.find("c") == 2);
  CHECK(skeleton.find("e") == none);
  CHECK(skeleton.is_below(2, 0));
  CHECK_FALSE(skeleton.is_below(3, 1));
  CHECK_FALSE(skeleton.is_below(0, 0));
  CHECK(skeleton.common_ancestor(2, 3) == 0);
  CHECK(skeleton.common_ancestor(2, 1) == 1);
  CHECK(skeleton.pose_size() == PoseSize{4, 2, 1});
  CHECK(skeleton.translation_slot(2) == 1);
  CHECK(skeleton.translation_slot(1) == none);
  CHECK(Pose<double>(skeleton).values().size() == 4 * 4 + 3 * 3);
}

TEST_CASE("forward kinematics applies scale, then rotation, then translation") {
  const Skeleton<double> skeleton = fork();
  Clip<double> clip(skeleton, 2, 0.5);
  clip[1].translations.set(0, {0, 0, 5});
  clip[1].rotations.set(0, quarter_turn(Vec::UnitZ()));
  clip[1].rotations.set(1, quarter_turn(Vec::UnitZ()));
  clip[1].scales.set(0, Vec::Constant(3));
  clip[1].translations.set(1, {4, 0, 0});

  const Vec expected(-12, 1, 5);
  std::vector<Transform<double>> world(4);
  forward_kinematics(skeleton, clip[1], world);
  CHECK((world[2].translation - expected).norm() < 1e-12);
  CHECK((world_transform(skeleton, clip[1], 2).translation - expected).norm() < 1e-12);
  const Points<double> points = world_positions(skeleton, clip);
  CHECK((points.view()[1][2] - expected).norm() < 1e-12);
  CHECK(points.view()[0][2] == Vec(3, 0, 0));
}

TEST_CASE("world positions keep the shear of an uneven scale") {
  const std::vector<Joint<double>> joints{{.rest = {.scale = {2, 1, 1}}},
                                          {.parent = 0, .rest = {.rotation = quarter_turn(Vec::UnitZ())}},
                                          {.parent = 1, .rest = {.translation = {0, 1, 0}}}};
  const Skeleton<double> skeleton = *Skeleton<double>::create(joints);
  CHECK((world_positions(skeleton, Clip<double>(skeleton, 1, 1)).view()[0][2] - Vec(-2, 0, 0)).norm() < 1e-12);
}

TEST_CASE("a clip that does not fit, or runs backwards, is refused") {
  const Skeleton<double> skeleton = fork();
  CHECK(validate(skeleton, Clip<double>(skeleton)));
  CHECK(validate(skeleton, Clip<double>(skeleton, std::array{0.0, 1.0, 0.5})).error().message ==
        "frame 2: times must be finite and in order");
  CHECK(validate(synthetic::person<double>(), Clip<double>(skeleton))
            .error()
            .message.starts_with("the clip has 4 rotations"));
}

TEST_CASE("the up axis is found from how the body stands, and lying is not taken for standing") {
  const Skeleton<double> skeleton = synthetic::person<double>();
  const std::array hips{skeleton.find("LeftUpLeg"), skeleton.find("RightUpLeg")};
  const std::array ankles{skeleton.find("LeftFoot"), skeleton.find("RightFoot")};
  const auto up_of = [&](const Quat<double>& turn, const Vec& shift, double floor = 0) {
    Clip<double> clip = synthetic::walk(skeleton, {.seconds = 1, .skate = -1});
    for (int frame = 0; frame < clip.size(); ++frame) {
      clip[frame].rotations.set(0, turn);
      clip[frame].translations.set(0, turn * clip[frame].translations[0] + shift);
    }
    return find_up_axis(skeleton, clip, hips, ankles, floor);
  };
  CHECK(find_up_axis(skeleton, Clip<double>(skeleton), hips, ankles) == Vec::UnitY());
  CHECK(up_of(quarter_turn(Vec::UnitY()), {5, 3, 1}) == Vec::UnitY());
  CHECK(up_of(quarter_turn(Vec::UnitX()), {5, 0, 0}) == Vec::UnitZ());
  CHECK(up_of(quarter_turn(Vec::UnitZ()), {0, 4, 0}) == -Vec::UnitX());
  CHECK(up_of(quarter_turn(Vec::UnitX()), {0, 0.1, 2}) == Vec::UnitY());
  CHECK(up_of(quarter_turn(Vec::UnitX()), {0, 0.65, 2}) == Vec::UnitY());    // on a bed
  CHECK(up_of(quarter_turn(Vec::UnitX()), {0, 0.1, 2}, 2) == Vec::UnitZ());  // on a floor that is known to be there
  CHECK(up_of(quarter_turn(Vec::UnitX()), {0, -1, 2}) == Vec::UnitZ());
  CHECK(up_of(quarter_turn(Vec::UnitX()) * quarter_turn(Vec::UnitX()), {0, 2.2, 0}) == Vec::UnitY());  // on its hands
}

TEST_CASE("resampling blends between frames, and holds the pose over a long gap") {
  const std::array<Joint<double>, 1> root{};
  const auto skeleton = *Skeleton<double>::create(root);
  Clip<double> clip(skeleton, std::array{0.0, 1.0, 5.0});
  for (int frame = 0; frame < 3; ++frame) clip[frame].translations.set(0, {8.0 * frame, 0, 0});
  const std::array times = {0.5, 4.0, 5.0};
  const auto places = [](const Clip<double>& made) {
    return std::array{made[0].translations[0].x(), made[1].translations[0].x(), made[2].translations[0].x()};
  };
  CHECK(places(resampled(skeleton, clip, times)) == std::array{4.0, 14.0, 16.0});
  CHECK(places(resampled(skeleton, clip, times, 2)) == std::array{4.0, 8.0, 16.0});
}

}  // namespace skeleton_test
