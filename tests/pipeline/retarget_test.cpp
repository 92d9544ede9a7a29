#include <doctest/doctest.h>

#include <lissom/pipeline/retarget.hpp>
#include <support/rigs.hpp>
#include <synthetic/walk.hpp>

namespace retarget_test {

using namespace lissom;
using enum Role;
using support::Vec;

const Skeleton<double>& person() {
  static const auto skeleton = synthetic::person<double>();
  return skeleton;
}

// Legs of 0.42 on hips 0.72 wide, with a person's feet.
Skeleton<double> stubby() {
  return support::changed(person(), [](int, Joint<double>& joint) {
    if (joint.name == "Hips") joint.rest.translation.y() -= 0.42;
    if (joint.name.ends_with("UpLeg")) joint.rest.translation.x() *= 4;
    if (joint.name.ends_with("tLeg") || joint.name.ends_with("Foot")) joint.rest.translation /= 2;
  });
}

// The walk, with hips that swing and dip once a stride.
Clip<double> swaying(const synthetic::Gait& gait) {
  Clip<double> clip = synthetic::walk(person(), gait);
  for (int frame = 0; frame < clip.size(); ++frame) {
    const double beat = 2 * std::numbers::pi * synthetic::Gait::cycles(0, clip.view().time(frame));
    const Quat<double> sway = exp_map(Vec(0, -0.12 * std::cos(beat), 0.07 * std::sin(beat)));
    clip[frame].rotations.set(0, sway);
    for (int joint = 1; joint < person().size(); ++joint) {
      if (person().parent(joint) == 0)
        clip[frame].rotations.set(joint, sway.conjugate() * clip[frame].rotations[joint]);
    }
  }
  return clip;
}

Vec at(const Retargeted<double>& result, int frame, Role role) {
  return world_transform(result.skeleton, result.clip[frame], result.target_roles[role]).translation;
}

struct Toes {
  double speed = 0;   // The mean, while truly planted.
  double height = 0;  // The furthest from where `floor_at(time)` puts them.
};

template <typename Floor>
Toes planted_toes(const Retargeted<double>& result, Floor floor_at) {
  Toes toes;
  double seconds = 0;
  const auto times = result.clip.times();
  for (int frame = 1; frame < result.clip.size(); ++frame) {
    const double phase = std::fmod(synthetic::Gait::cycles(0, times[frame]), 1);
    if (phase < 0.08 || phase > synthetic::Gait::toe_off - 0.05) continue;
    toes.speed += (at(result, frame, left_toe) - at(result, frame - 1, left_toe)).norm();
    seconds += times[frame] - times[frame - 1];
    toes.height = maximum(toes.height, abs(at(result, frame, left_toe).y() - floor_at(times[frame])));
  }
  toes.speed /= seconds;
  return toes;
}

Toes planted_toes(const Retargeted<double>& result, double floor = 0) {
  return planted_toes(result, [&](double) { return floor; });
}

TEST_CASE("a stubby character's feet stay where the source's were planted, and slide under the plain method") {
  const Clip<double> walk = swaying({.seconds = 4, .speed = 0.8});
  const auto result = retarget_motion(person(), walk, stubby());
  REQUIRE(bool(result));
  CHECK(result->scale == doctest::Approx(0.5));
  CHECK(planted_toes(*result).speed < 0.01);
  CHECK(planted_toes(*result).height < 0.005);
  CHECK(result->feet.sliding_after < result->feet.sliding_before / 4);
  const int last = walk.size() - 1;
  CHECK(at(*result, last, hips).z() == doctest::Approx(0.5 * walk[last].translations[0].z()).epsilon(0.03));
  CHECK(std::equal(walk.times().begin(), walk.times().end(), result->clip.times().begin(), result->clip.times().end()));

  const auto plain = retarget_motion(person(), walk, stubby(), RetargetOptions<double>::plain());
  CHECK(planted_toes(*plain).speed > 0.08);
}

TEST_CASE("a lone frame stands on its lower foot") {
  const Clip<double> walk = synthetic::walk(person(), {.seconds = 1.1});
  for (int frame = 0; frame < walk.size(); frame += 3) {
    const auto result = *retarget_motion(person(), walk.view().frames(frame, 1), person());
    CHECK(minimum(at(result, 0, left_toe).y(), at(result, 0, right_toe).y()) > -0.02);
  }
}

TEST_CASE("steadying takes sway out of the hips and turns no other joint") {
  const Clip<double> walk = swaying({.seconds = 4});
  const auto stance = *Stance<double>::find(person(), *Humanoid::find(person()));
  CHECK(excess_sway(stance, stance) == 0);
  Clip<double> steady = walk;
  steady_hips(person(), stance, steady, 1.0);
  for (int frame = 60; frame < 180; frame += 7) {
    CHECK(log_map(steady[frame].rotations[0]).norm() < 0.4 * log_map(walk[frame].rotations[0]).norm() + 0.02);
    for (int joint = 1; joint < person().size(); ++joint) {
      const auto before = world_transform(person(), walk[frame], joint).rotation;
      REQUIRE(world_transform(person(), steady[frame], joint).rotation.angularDistance(before) < 1e-9);
    }
  }
}

TEST_CASE("a sloping, raised floor in a Z-up world becomes the character's level one") {
  Clip<double> walk = synthetic::walk(person());
  const Quat<double> tilt = support::y_to_z * exp_map(Vec(0.04, 0, 0));
  for (int frame = 0; frame < walk.size(); ++frame) {
    walk[frame].rotations.set(0, tilt);
    walk[frame].translations.set(0, tilt * walk[frame].translations[0] + Vec(0, 0, 0.25));
  }
  const auto unreal = support::build_rig("Unreal").skeleton;
  const auto result = retarget_motion(person(), walk, unreal);
  CHECK(planted_toes(*result, support::landmarks.at("toe").y()).height < 0.004);
  for (const int frame : {10, 350}) CHECK(at(*result, frame, hips).y() == doctest::Approx(0.93).epsilon(0.02));
  CHECK(planted_toes(*retarget_motion(person(), walk, unreal, {.floor = -2.0}), -2.0).height < 0.004);
}

TEST_CASE("ramps and stairs are still climbed, at the character's scale") {
  for (const double rise : {0.05, 0.15}) {
    const synthetic::Gait gait{.seconds = 5, .speed = 0.5, .rise = rise};
    const auto result = retarget_motion(person(), synthetic::walk(person(), gait), stubby());
    const double first = at(*result, 10, left_toe).y();
    const auto stair = [&](double time) { return first + std::floor(synthetic::Gait::cycles(0, time)) * rise; };
    CHECK(abs(first) < rise);
    CHECK(planted_toes(*result, stair).height < 0.02);
    CHECK(planted_toes(*result, stair).speed < 0.02);
  }
}

TEST_CASE("a walk on the spot stays on the spot") {
  Clip<double> walk = synthetic::walk(person());
  for (int frame = 0; frame < walk.size(); ++frame) walk[frame].translations.at(0)[2] = 0;
  const auto result = retarget_motion(person(), walk, stubby());
  for (int frame = 0; frame < walk.size(); frame += 20) CHECK(abs(at(*result, frame, hips).z()) < 0.03);
  CHECK(planted_toes(*result).speed == doctest::Approx(0.5).epsilon(0.05));
}

TEST_CASE("the heels of a body that lies down do not lower its floor") {
  Clip<double> fall(person(), 90, 1.0 / 30);
  for (int frame = 0; frame < fall.size(); ++frame) {
    // It slides in on its feet, so that its only contacts are those of the heels once it lies on its back.
    const double angle = 1.57 * smoothstep((frame - 10) / 20.0);
    const Vec ankles(0, 0.07 - 0.03 * angle, 0.05 * minimum(frame, 30));
    fall[frame].rotations.set(0, exp_map(Vec(-angle, 0, 0)));
    fall[frame].translations.set(0, ankles + fall[frame].rotations[0] * Vec(0, 0.89, 0));
  }
  CHECK(abs(at(*retarget_motion(person(), fall, person()), 2, left_toe).y()) < 0.01);
}

TEST_CASE("an animated character that only swims is neither stood up nor lifted out of the water") {
  Clip<double> swim(person(), 10, 0.1);
  for (int frame = 0; frame < swim.size(); ++frame) {
    swim[frame].rotations.set(0, exp_map(Vec(1.5, 0, 0)));
    swim[frame].translations.set(0, Vec(0, -0.3, 0.2 * frame));
  }
  const auto result = retarget_motion(person(), swim, person(), {.trust_source_rest = true});
  CHECK((at(*result, 5, head) - world_transform(person(), swim[5], person().find("Head")).translation).norm() < 0.01);
}

TEST_CASE("an added T pose, a lost frame and a single frame throw nothing off") {
  const Clip<double> walk = synthetic::walk(person(), {.seconds = 3});
  Clip<double> rough = walk;
  copy_pose<double>(Pose<double>(person()), rough[0]);
  rough[0].translations.set(0, Vec(3, 0, -2));
  rough[100].translations.set(0, Vec::Constant(missing<double>));
  const auto clean = retarget_motion(person(), walk, stubby());
  const auto result = retarget_motion(person(), rough, stubby());
  for (int frame = 1; frame < walk.size(); ++frame) {
    REQUIRE((at(*result, frame, left_foot) - at(*clean, frame, left_foot)).norm() < (frame == 100 ? 0.04 : 0.015));
  }
  const auto one = retarget_motion(person(), walk.view().frames(12, 1), stubby());
  CHECK((at(*one, 0, left_toe) - at(*clean, 12, left_toe)).norm() < 0.03);
}

TEST_CASE("meaningless names on bones that all lie along one axis are read from the motion") {
  const Clip<double> walk = synthetic::walk(person(), {.seconds = 3});
  const support::Disguise disguise = support::bones_along_x(person());
  const auto source = support::nameless(support::unturned(disguise(person())));
  CHECK(!Humanoid::find(source));
  const auto result = retarget_motion(source, disguise(person(), walk), person());
  REQUIRE_MESSAGE(bool(result), result.error().message);
  for (const Role role : {left_toe, right_hand}) {
    const Vec expected = world_transform(person(), walk[90], result->target_roles[role]).translation;
    CHECK((at(*result, 90, role) - expected).norm() < 0.04);
  }
}

TEST_CASE("errors say which side is at fault") {
  const Clip<double> walk = synthetic::walk(person(), {.seconds = 0.1});
  const auto snake = support::build_rig({"", {}, "- a=hips b=spine c=chest d=head"}).skeleton;
  CHECK(retarget_motion(person(), walk, snake).error().message.starts_with("target: cannot tell which joint"));
  CHECK(retarget_motion(person(), Clip<double>(person()), person()).error().message.starts_with("source: there is no"));
  CHECK(retarget_motion(stubby(), Clip<double>(snake, 2, 1), person())
            .error()
            .message.starts_with("source: the clip has"));
}

TEST_CASE("a stance of another skeleton is refused before it is read") {
  const auto stance = *Stance<double>::find(person(), *Humanoid::find(person()));
  const auto snake = support::build_rig({"", {}, "- a=hips b=spine c=chest d=head"}).skeleton;
  const auto result = retarget_motion(person(), Clip<double>(person(), 2, 1), snake, {.target_stance = &stance});
  CHECK(result.error().message == "target: the stance is another skeleton's");
}

}  // namespace retarget_test
