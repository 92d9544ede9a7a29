#include <doctest/doctest.h>

#include <iterator>
#include <lissom/core/humanoid.hpp>
#include <support/rigs.hpp>

namespace humanoid_test {

using namespace lissom;
using enum Role;

void expect_roles(const Skeleton<double>& skeleton, const support::Rig& rig, std::span<const Role> roles) {
  const auto humanoid = Humanoid::find(skeleton);
  REQUIRE_MESSAGE(bool(humanoid), humanoid.error().message);
  CHECK(bool(humanoid->require_upper_body()));
  for (const Role left : roles) {
    for (const Side side : both_sides) {
      const Role role = on_side(side, left);
      INFO(role_name(role));
      CHECK((*humanoid)[role] == (rig.roles.contains(role) ? rig.roles.at(role) : none));
    }
  }
}

std::vector<Role> all_roles() {
  std::vector<Role> roles;
  roles.reserve(role_count);
  for (int index = 0; index < static_cast<int>(right_shoulder); ++index) roles.push_back(static_cast<Role>(index));
  return roles;
}

std::string error_of(const Skeleton<double>& skeleton, const std::vector<RoleOverride>& overrides = {}) {
  return Humanoid::find(skeleton, overrides).error().message;
}

constexpr const char* bare_legs = "- a=hips\n a b%=thigh c%=shin d%=foot e%=toe";

TEST_CASE("every role is found in every family, in any unit and axes") {
  for (const support::Family& family : support::families) {
    INFO(std::string(family.title));
    const support::Rig rig = support::build_rig(family);
    expect_roles(rig.skeleton, rig, all_roles());
    expect_roles(support::Disguise(rig.skeleton.size(), 1, support::y_to_z, 100)(rig.skeleton), rig, all_roles());
  }
}

TEST_CASE("shape alone finds the limbs and the head in every family") {
  constexpr std::array limbs = {head,       left_shoulder, left_upper_arm, left_forearm, left_hand,
                                left_thigh, left_shin,     left_foot,      left_toe};
  for (const support::Family& family : support::families) {
    INFO(std::string(family.title));
    const support::Rig rig = support::build_rig(family);
    const support::Disguise disguise(rig.skeleton.size(), 2, exp_map(support::Vec(2, -1, 0.5)), 0.01);
    expect_roles(support::nameless(disguise(rig.skeleton)), rig, limbs);
  }
  const support::Rig mixamo = support::build_rig("Mixamo");
  expect_roles(support::nameless(mixamo.skeleton), mixamo, all_roles());
}

TEST_CASE("names that the hierarchy contradicts are passed over") {
  const support::Rig rig = support::build_rig("Xsens");
  const auto lying = support::changed(rig.skeleton, [](int, Joint<double>& joint) {
    if (joint.name.ends_with("Hip")) {
      joint.name = joint.name[0] == 'L' ? "LeftFoot" : "RightFoot";
    } else if (joint.name.ends_with("Ankle")) {
      joint.name = joint.name[0] == 'L' ? "LeftThigh" : "RightThigh";
    }
  });
  expect_roles(lying, rig, std::array{left_thigh, left_shin, left_foot});
}

TEST_CASE("legs alone are enough, and an unclear arm does not fail them") {
  const support::Rig legs = support::build_rig({"", {"1", "2"}, bare_legs});
  expect_roles(legs.skeleton, legs, all_roles());

  const std::string one_arm = bare_legs + std::string("\n a f=chest g=upper_arm h=forearm i=hand");
  const Skeleton<double> skeleton = support::build_rig({"", {"1", "2"}, one_arm.c_str()}).skeleton;
  const auto humanoid = Humanoid::find(skeleton);
  REQUIRE(bool(humanoid));
  CHECK((*humanoid)[right_foot] == skeleton.find("d2"));
  CHECK(humanoid->require_upper_body().error().message.starts_with("cannot tell which joint is the left_upper_arm"));

  std::vector<RoleOverride> settled{
      {left_upper_arm, skeleton.find("g")}, {left_forearm, skeleton.find("h")}, {left_hand, skeleton.find("i")}};
  for (const Role role : {right_upper_arm, right_forearm, right_hand, head}) settled.push_back({role, none});
  CHECK(bool(Humanoid::find(skeleton, settled)->require_upper_body()));
}

TEST_CASE("a doubt names its role, and one override settles it") {
  const auto stilts = support::build_rig({"", {"1", "2"}, "- a=hips\n a b%=thigh c%=shin d%=foot"}).skeleton;
  const auto straight = support::changed(stilts, [](int, Joint<double>& joint) { joint.rest.translation.z() = 0; });
  CHECK(error_of(straight) ==
        "cannot tell which joint is the left_thigh: neither names, toes nor knees tell left from right");
  const auto humanoid = Humanoid::find(straight, std::array{RoleOverride{left_thigh, straight.find("b2")}});
  REQUIRE(bool(humanoid));
  CHECK((*humanoid)[left_foot] == straight.find("d2"));
  CHECK((*humanoid)[right_shin] == straight.find("c1"));
}

TEST_CASE("overrides that cannot hold are refused") {
  const support::Rig rig = support::build_rig("Xsens");
  CHECK(error_of(rig.skeleton, {{head, 99}}) == "head: there is no joint 99");
  CHECK(error_of(rig.skeleton, {{head, 4}, {neck, 4}}) == "head and neck are given the same joint");
  CHECK(error_of(rig.skeleton, {{left_toe, rig.roles.at(right_toe)}}) ==
        "the left_toe does not hang below the left_foot");
  CHECK(error_of(rig.skeleton, {{left_shin, none}}).starts_with("cannot tell which joint is the left_shin"));
}

TEST_CASE("what is no humanoid is refused") {
  CHECK(error_of(support::build_rig({"", {}, "- a=hips b=spine c=chest d=head"}).skeleton).starts_with("cannot tell"));
  const auto arms = support::build_rig({"", {"1", "2"}, "- a=chest\n a b%=upper_arm c%=forearm d%=hand e%=thumb_3"});
  CHECK(error_of(arms.skeleton).starts_with("cannot tell which joint is the left_thigh"));

  // The trunk bends forwards until it is level, and the arms hang to the floor.
  const support::Rig rig = support::build_rig("Xsens");
  const auto dog = support::changed(rig.skeleton, [&](int index, Joint<double>& joint) {
    if (index == rig.roles.at(spine)) joint.rest.rotation = exp_map(support::Vec(1.6, 0, 0));
    for (const Side side : both_sides) {
      if (index != rig.roles.at(on_side(side, left_upper_arm))) continue;
      joint.rest.rotation = exp_map(support::Vec(0, side == Side::left ? -1.57 : 1.57, 0));
      joint.rest.scale *= 1.6;
    }
  });
  CHECK(error_of(dog).ends_with("the skeleton stands on four legs"));
  CHECK(error_of(support::nameless(dog)).ends_with("the skeleton stands on four legs"));
}

TEST_CASE("roles go to text and back, and VRM's names are read by version") {
  for (int index = 0; index < role_count; ++index) {
    CHECK(role_from_name(role_name(static_cast<Role>(index))) == static_cast<Role>(index));
  }
  CHECK(role_name(right_upper_arm) == "right_upper_arm");
  CHECK(role_name(left_little_3) == "left_little_3");
  CHECK(role_from_name("leftLowerLeg") == left_shin);
  CHECK(role_from_name("RightToes") == right_toe);
  CHECK(role_from_name("rightRingIntermediate") == right_ring_2);
  CHECK(role_from_name("leftThumbProximal") == left_thumb_2);
  CHECK(role_from_name("leftThumbProximal", VrmVersion::vrm0) == left_thumb_1);
  CHECK(!role_from_name("jaw"));
}

TEST_CASE("bare lists of point names are matched") {
  const auto expect = [](const std::string& list, const std::map<Role, std::string>& expected) {
    std::istringstream words(list);
    const std::vector<std::string> names{std::istream_iterator<std::string>(words), {}};
    const Humanoid humanoid = Humanoid::from_names(names);
    for (const auto& [role, name] : expected) CHECK((humanoid[role] == none ? "" : names[humanoid[role]]) == name);
  };
  expect(
      "SpineBase SpineMid Neck Head ShoulderLeft ElbowLeft HandLeft WristLeft HipLeft KneeLeft FootLeft AnkleLeft "
      "SpineShoulder HandTipLeft",
      {{hips, "SpineBase"},
       {chest, "SpineShoulder"},
       {left_upper_arm, "ShoulderLeft"},
       {left_hand, "WristLeft"},
       {left_thigh, "HipLeft"},
       {left_foot, "AnkleLeft"},
       {left_toe, "FootLeft"},
       {left_shoulder, ""}});
  expect("PELVIS SPINE_NAVEL CLAVICLE_RIGHT SHOULDER_RIGHT",
         {{spine, "SPINE_NAVEL"}, {right_shoulder, "CLAVICLE_RIGHT"}, {right_upper_arm, "SHOULDER_RIGHT"}});
  expect(
      "nose left_index left_heel left_foot_index left_ankle left_hip",
      {{hips, ""}, {head, ""}, {left_index_1, "left_index"}, {left_toe, "left_foot_index"}, {left_thigh, "left_hip"}});
  expect("MidHip RHip RKnee RBigToe RSmallToe", {{hips, "MidHip"}, {right_shin, "RKnee"}, {right_toe, "RBigToe"}});
  expect(
      "LeftShoulder LeftArm LeftForeArm LeftUpLeg LeftLeg LeftFoot LeftFoot_End",
      {{left_shoulder, "LeftShoulder"}, {left_upper_arm, "LeftArm"}, {left_shin, "LeftLeg"}, {left_foot, "LeftFoot"}});
  const std::array<std::string, 4> points = {"p0", "left_ankle", "left_knee", "p3"};
  const Humanoid mapped =
      Humanoid::from_names(named_for_roles(points, std::vector<RoleOverride>{{left_foot, 3}, {hips, 0}}));
  CHECK(std::array{mapped[hips], mapped[left_shin], mapped[left_foot], mapped[left_toe]} == std::array{0, 2, 3, none});
  CHECK(read_joint_name("Bip01 R Calf").side == Side::right);
  CHECK(read_joint_name(std::string(500, 'x') + "_heel.L").word == BodyWord::heel);
  CHECK(read_joint_name(std::string(500, 'X')).word == BodyWord::unknown);
}

}  // namespace humanoid_test
