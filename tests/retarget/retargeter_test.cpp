#include <doctest/doctest.h>

#include <lissom/retarget/retargeter.hpp>
#include <support/allocations.hpp>
#include <support/rigs.hpp>
#include <synthetic/walk.hpp>

namespace retargeter_test {

using namespace lissom;
using enum Role;
using support::Rotation;
using support::Vec;

// A skeleton in motion, read by role.
struct Actor {
  Skeleton<double> skeleton;
  Clip<double> clip;
  Humanoid humanoid = *Humanoid::find(skeleton);

  Transform<double> world(int frame, int joint) const { return world_transform(skeleton, clip[frame], joint); }
  Vec at(int frame, Role role) const { return world(frame, humanoid[role]).translation; }
  Vec bone(int frame, Role role) const { return (at(frame, role + 1) - at(frame, role)).normalized(); }
  Vec thighs(int frame) const { return (at(frame, left_thigh) + at(frame, right_thigh)) / 2; }
  Rotation turn(int frame, int joint) const {
    return world(frame, joint).rotation * rest_world(skeleton)[joint].rotation.conjugate();
  }
};

Actor walker() {
  const auto skeleton = synthetic::person<double>();
  return {skeleton, synthetic::walk(skeleton, {.seconds = 2.2, .rate = 20})};
}

// Every joint that has a role, turned at random.
Actor flailer(const support::Rig& rig) {
  Actor actor{rig.skeleton, Clip<double>(rig.skeleton, 3, 0.1)};
  for (int frame = 0; frame < actor.clip.size(); ++frame) {
    const support::Disguise random(rig.skeleton.size(), frame, Rotation::Identity(), 1);
    for (const auto& [role, joint] : rig.roles) {
      actor.clip[frame].rotations.set(joint, exp_map<double>(0.3 * log_map(random.axes[joint])));
    }
  }
  return actor;
}

Actor retargeted(const Actor& source, const Skeleton<double>& target, bool survey = false) {
  const auto from = Stance<double>::find(source.skeleton, source.humanoid,
                                         source.clip.view().frames(0, survey ? source.clip.size() : 0));
  REQUIRE_MESSAGE(bool(from), from.error().message);
  const auto to = Stance<double>::find(target, *Humanoid::find(target));
  REQUIRE_MESSAGE(bool(to), to.error().message);
  return {target, *retarget_clip(source.skeleton, *from, source.clip, target, *to)};
}

double limb_error(const Actor& source, const Actor& result, const Rotation& world = Rotation::Identity()) {
  double worst = 0;
  for (int frame = 0; frame < source.clip.size(); ++frame) {
    for (const Role bone : {left_upper_arm, left_forearm, left_thigh, left_shin}) {
      for (const Side side : both_sides) {
        const Role role = on_side(side, bone);
        worst = maximum(worst, (world * source.bone(frame, role) - result.bone(frame, role)).norm());
      }
    }
  }
  return worst;
}

Skeleton<double> with_arms_lowered(const support::Rig& rig, double angle) {
  return support::changed(rig.skeleton, [&](int index, Joint<double>& joint) {
    if (index == rig.roles.at(left_upper_arm)) joint.rest.rotation = exp_map(Vec(0, 0, -angle));
    if (index == rig.roles.at(right_upper_arm)) joint.rest.rotation = exp_map(Vec(0, 0, angle));
  });
}

TEST_CASE("limbs point as the source's on every family, in any rest pose, unit and axes") {
  const Actor source = flailer(support::build_rig("Mixamo"));
  for (const support::Family& family : support::families) {
    INFO(std::string(family.title));
    const support::Rig rig = support::build_rig(family);
    for (const double lowered : {0.0, 0.8, 1.5}) {
      const support::Disguise disguise(rig.skeleton.size(), 3, support::y_to_z, 100);
      const Actor result = retargeted(source, disguise(with_arms_lowered(rig, lowered)));
      CHECK(limb_error(source, result, disguise.world) < 1e-9);
      for (const Role role : {head, left_foot, right_hand}) {
        const int joint = result.humanoid[role];
        const Rotation turn = result.world(1, joint).rotation * disguise.axes[joint].conjugate();
        CHECK(turn.angularDistance(disguise.world * source.turn(1, source.humanoid[role])) < 1e-9);
      }
    }
    const Actor back = flailer(rig);
    CHECK(limb_error(back, retargeted(back, source.skeleton)) < 1e-9);
  }
}

TEST_CASE("a skeleton onto itself keeps its motion") {
  const Actor source = flailer(support::build_rig("Mixamo"));
  const Actor result = retargeted(source, source.skeleton);
  for (int joint = 0; joint < source.skeleton.size(); ++joint) {
    CHECK((result.world(2, joint).translation - source.world(2, joint).translation).norm() < 1e-9);
  }
}

TEST_CASE("travel scales by leg length, whichever joint moves and whatever is above it") {
  const Actor source = walker();
  for (const char* title : {"Unreal", "Biped", "legs from the root"}) {
    const support::Rig rig = support::build_rig(title);
    const auto half = support::changed(rig.skeleton, [](int index, Joint<double>& joint) {
      if (index == 0)
        joint.rest = {joint.rest.translation / 2, exp_map(Vec(0, std::numbers::pi, 0)), Vec::Constant(0.5)};
    });
    const double scale = (std::hypot(0.42, 0.01) + std::hypot(0.41, 0.01)) / 2 / 0.84;
    for (const auto& target : {half, with_travel(half, *Humanoid::find(half))}) {
      const Actor result = retargeted(source, target);
      const Vec from = source.thighs(30) - Vec(0, synthetic::ankle_height, 0);
      CHECK((result.thighs(30) - Vec(-from.x(), from.y(), -from.z()) * scale - Vec(0, 0.045, 0)).norm() < 1e-9);
    }
  }
}

TEST_CASE("a source's own clip gives its up axis, its floor and the tilt of its soles") {
  const Actor plain = walker();
  Actor source = plain;
  // The feet are built pitched down, and the clip stands them flat on a raised floor in a Z-up world.
  const Rotation pitch = exp_map(Vec(0.3, 0, 0));
  source.skeleton = support::changed(plain.skeleton, [&](int, Joint<double>& joint) {
    if (joint.name.ends_with("Foot")) joint.rest.rotation = pitch;
  });
  for (int frame = 0; frame < source.clip.size(); ++frame) {
    const PoseView<double> pose = source.clip[frame];
    pose.translations.set(0, support::y_to_z * Vec(pose.translations[0] + Vec(0, 0.2, 0)));
    pose.rotations.set(0, support::y_to_z);
  }
  const Actor result = retargeted(source, plain.skeleton, true);
  for (const Role role : {left_toe, right_hand}) CHECK((result.at(25, role) - plain.at(25, role)).norm() < 1e-3);
}

TEST_CASE("a rest pose with all bones along one axis takes its stance from the clip") {
  const Actor plain = walker();
  const support::Disguise disguise = support::bones_along_x(plain.skeleton);
  const auto folded = support::unturned(disguise(plain.skeleton));
  const Actor source{folded, disguise(plain.skeleton, plain.clip)};
  CHECK(Stance<double>::find(folded, source.humanoid).error().message.starts_with("the rest pose is not a standing"));
  const Actor result = retargeted(source, support::build_rig("Unreal").skeleton, true);
  CHECK(limb_error(plain, result) < 1e-9);
  CHECK(result.turn(2, result.humanoid[left_foot]).angularDistance(Rotation::Identity()) < 0.02);
  CHECK(result.turn(2, result.humanoid[head]).angularDistance(Rotation::Identity()) < 0.1);
}

TEST_CASE("one joint's bend spreads over a longer spine") {
  const support::Rig rig = support::build_rig("legs from the root");
  Actor source{rig.skeleton, Clip<double>(rig.skeleton, 1, 1)};
  source.clip[0].rotations.set(rig.roles.at(spine), exp_map(Vec(0.9, 0, 0)));
  const Actor result = retargeted(source, support::build_rig("Xsens").skeleton);
  for (const Role role : {spine, chest, upper_chest}) {
    const double bend = log_map(result.clip[0].rotations[result.humanoid[role]]).x();
    CHECK((bend > 0.1 && bend < 0.45));
  }
  CHECK(log_map(result.turn(0, result.humanoid[upper_chest])).x() == doctest::Approx(0.9));
}

TEST_CASE("twist joints take their share of a roll, and other joints stay at rest") {
  const support::Rig rig = support::build_rig("Mixamo");
  Actor source{rig.skeleton, Clip<double>(rig.skeleton, 1, 1)};
  source.clip[0].rotations.set(rig.roles.at(left_hand), exp_map(Vec(1, 0, 0)));
  source.clip[0].rotations.set(rig.roles.at(right_upper_arm), exp_map(Vec(0.6, 0, 0)));
  const auto roll = [&](const char* title, const char* joint) {
    const Actor result = retargeted(source, support::build_rig(title).skeleton);
    return log_map(result.turn(0, result.skeleton.find(joint))).x();
  };
  CHECK(roll("Unreal", "lowerarm_twist_01_l") == doctest::Approx(0.5).epsilon(0.01));
  CHECK(roll("Unreal", "upperarm_twist_01_r") == doctest::Approx(0.3).epsilon(0.01));
  CHECK(roll("Rigify", "DEF-forearm.L.001") == doctest::Approx(0.5).epsilon(0.01));
  CHECK(roll("Rigify", "DEF-hand.L") == doctest::Approx(1));
  CHECK(roll("Character Creator", "CC_Base_L_ForearmTwist02") == doctest::Approx(0.5).epsilon(0.01));
  CHECK(roll("Unreal", "ik_foot_l") == doctest::Approx(0));
}

TEST_CASE("fingers curl as the source's, from a rest pose that is curled and palm forwards") {
  const Actor source = flailer(support::build_rig("Mixamo"));
  const auto target = support::changed(source.skeleton, [](int, Joint<double>& joint) {
    if (joint.name == "m:LeftHandIndex1") joint.rest.rotation = exp_map(Vec(0, 0, -0.5));
    if (joint.name == "m:LeftForeArm") joint.rest.rotation = exp_map(Vec(-1.5, 0, 0));
  });
  const Actor result = retargeted(source, target);
  for (const Role bone : {left_index_1, left_index_2, left_thumb_1, right_little_1}) {
    CHECK((result.bone(1, bone) - source.bone(1, bone)).norm() < 1e-9);
  }
}

TEST_CASE("arms that hang beside Rigify's spine still follow it") {
  const support::Rig rig = support::build_rig("Rigify");
  const auto rest = rest_world(rig.skeleton);
  const auto loose = support::changed(rig.skeleton, [&](int index, Joint<double>& joint) {
    if (joint.name.starts_with("DEF-shoulder") || joint.name == "DEF-upper_arm.L" || joint.name == "DEF-upper_arm.R" ||
        joint.name == "DEF-thigh.L" || joint.name == "DEF-thigh.R") {
      joint = {joint.name, 0, rest[index]};
    }
  });
  const Actor source = flailer(support::build_rig("Mixamo"));
  const Actor result = retargeted(source, with_travel(loose, *Humanoid::find(loose)));
  const Actor whole = retargeted(source, rig.skeleton);
  for (const Role role : {left_hand, right_foot, head}) CHECK((result.at(1, role) - whole.at(1, role)).norm() < 1e-9);
}

TEST_CASE("a live frame allocates nothing, and one that is not finite changes nothing") {
  const Actor source = walker();
  const auto target = support::build_rig("Unreal").skeleton;
  auto retargeter = *Retargeter<double>::create(source.skeleton, target);
  Pose<double> pose(target);
  CHECK(support::allocations_in([&] { retargeter.update(source.clip[7], pose); }) == 0);

  const Pose<double> before = pose;
  Clip<double> broken = source.clip;
  for (const int frame : {0, 8}) broken[frame].rotations.set(3, Rotation(missing<double>, 0, 0, 0));
  CHECK(!retargeter.update(broken[8], pose));
  CHECK(std::equal(pose.values().begin(), pose.values().end(), before.values().begin()));

  const Actor result = retargeted({source.skeleton, broken}, target, true);
  CHECK(result.at(0, left_hand) == result.at(1, left_hand));
  CHECK(result.at(8, left_hand) == result.at(7, left_hand));
}

TEST_CASE("an error says which skeleton and which role") {
  const auto snake = support::build_rig({"", {}, "- a=hips b=spine c=chest d=head"}).skeleton;
  CHECK(Retargeter<double>::create(walker().skeleton, snake)
            .error()
            .message.starts_with("target: cannot tell which joint is the left_thigh"));
}

}  // namespace retargeter_test
