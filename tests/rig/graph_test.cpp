// Each constraint against geometry. tests/cli/test_blender_export.py compares whole rigs with Blender.
#include "rig_support.hpp"

namespace rig_test {
namespace {

/// A `goal` that moves and turns freely, and an `owner` at the origin whose origin, x and y are the three points.
RigDescription pair_with(const Constraint& constraint) {
  detail::RigBuilder b;
  const int goal = b.node("goal", none, {});
  b.shift(goal, ChannelUse::main);
  b.turn(goal, ChannelUse::main);
  b[goal].scale[0] = LinearDriver::of(b.channel({"goal.sx", ChannelKind::number, ChannelUse::main, 1}));
  b[b.node("owner", none, {})].constraints = {constraint};
  b.rig.marks = {{{"origin"}, "owner"}, {{"x"}, "owner", V::UnitX()}, {{"y"}, "owner", V::UnitY()}};
  return b.rig;
}

std::vector<V> owner_under(const Constraint& constraint,
                           std::initializer_list<std::pair<const char*, double>> settings) {
  NativeRig rig = must(NativeRig::create(pair_with(constraint)));
  return points_with(rig, settings);
}

bool is_at(const V& point, const V& expected) { return (point - expected).norm() < 1e-9; }

}  // namespace

DOCTEST_TEST_CASE("a half copy turns half the angle and goes half the way") {
  const auto p = owner_under({.target = "goal", .influence = {0.5}}, {{"goal.tz", 2}, {"goal.rz", 2}, {"goal.sx", 3}});
  DOCTEST_CHECK(is_at(p[0], {0, 0, 1}));
  DOCTEST_CHECK(is_at(p[1], {2 * std::cos(1), 2 * std::sin(1), 1}));
}

DOCTEST_TEST_CASE("partial copies take only their axes") {
  using enum ConstraintKind;
  const auto moved = owner_under({.kind = copy_location, .target = "goal", .axes = {1, 0, -1}},
                                 {{"goal.tx", 1}, {"goal.ty", 2}, {"goal.tz", 3}});
  DOCTEST_CHECK(is_at(moved[0], {1, 0, -3}));
  const auto turned =
      owner_under({.kind = copy_rotation, .target = "goal", .axes = {0, 0, -1}}, {{"goal.rx", 0.4}, {"goal.rz", 0.7}});
  DOCTEST_CHECK(is_at(turned[2], {std::sin(0.7), std::cos(0.7), 0}));
  DOCTEST_CHECK(
      is_at(owner_under({.kind = copy_scale, .target = "goal", .uniform = true}, {{"goal.sx", 8}})[2], {0, 2, 0}));
}

DOCTEST_TEST_CASE("aim points at the target, and stretch reaches it with the same volume") {
  DOCTEST_CHECK(is_at(owner_under({.kind = ConstraintKind::aim, .target = "goal"}, {{"goal.tz", 4}})[2], {0, 0, 1}));
  const auto p = owner_under({.kind = ConstraintKind::stretch, .target = "goal", .volume = 1}, {{"goal.tz", 4}});
  DOCTEST_CHECK(is_at(p[2], {0, 0, 4}));
  DOCTEST_CHECK(is_at(p[1], {0.5, 0, 0}));
}

DOCTEST_TEST_CASE("limits hold a distance and an angle") {
  DOCTEST_CHECK(
      is_at(owner_under({.kind = ConstraintKind::limit_distance, .target = "goal"}, {{"goal.tx", 3}})[0], {2, 0, 0}));
  const auto p = owner_under({.kind = ConstraintKind::limit_rotation, .lower = {-1, -1, 0.5}}, {});
  DOCTEST_CHECK(is_at(p[1], {std::cos(0.5), std::sin(0.5), 0}));
}

DOCTEST_TEST_CASE("Euler angles come back from their matrix in every order") {
  AxisOrder order{0, 1, 2};
  do {
    const V angles(0.3, -2.5, 1.9);
    Quat<double> expected = Quat<double>::Identity();
    for (const int axis : order) expected = Quat<double>(Eigen::AngleAxisd(angles[axis], V::Unit(axis))) * expected;
    DOCTEST_CHECK(detail::euler_matrix(angles, order).matrix().isApprox(expected.toRotationMatrix()));
    DOCTEST_CHECK(is_at(detail::euler_angles(detail::Mat3d::of(expected), order, 0.9 * angles), angles));
  } while (std::next_permutation(order.begin(), order.end()));
}

DOCTEST_TEST_CASE("the ready rig rests in the character's rest pose, in every form") {
  const auto rest = rest_world(synthetic::person<double>());
  for (const HumanoidRigOptions options : {HumanoidRigOptions{}, {.fk = true}, {.poles = true}}) {
    NativeRig rig = ready_rig(options);
    const std::vector<V> points = points_with(rig);
    std::vector<V> expected(points.size());
    rig.targets(rest, expected);
    for (std::size_t p = 0; p < points.size(); ++p) DOCTEST_CHECK((points[p] - expected[p]).norm() < 1e-7);
  }
}

DOCTEST_TEST_CASE("a character's joints may have the names of the ready rig's controls") {
  const auto person = synthetic::person<double>();
  std::vector<Joint<double>> joints(person.size());
  for (int joint = 0; joint < person.size(); ++joint) joints[joint] = person.joint(joint);
  int parent = person.find("Head");
  for (const char* name : {"spine_bend", "neck_bend", "torso", "torso", "torso_2", "tip"}) {
    joints.push_back({name, std::exchange(parent, static_cast<int>(joints.size())), {.translation = {0, 0.1, 0}}});
  }
  const NativeRig rig =
      must(NativeRig::create(must(humanoid_rig(must(Skeleton<double>::create(joints)), must(Humanoid::find(person))))));
  for (const char* channel : {"spine_bend.rx", "spine_bend_2.rx", "neck_bend_2.rx", "torso_3.rx", "torso_2_2.rx"})
    DOCTEST_CHECK(index_of(rig.layout().channels, channel) != none);
}

DOCTEST_TEST_CASE("a played joint translates if a single frame shifts it, and the others do not") {
  NativeRig rig = ready_rig();
  std::vector<double> times(20);
  std::iota(times.begin(), times.end(), 0);
  auto curves = ControlCurves::without_keys(static_cast<int>(rig.layout().channels.size()), times);
  const int shift = index_of(rig.layout().channels, "knee.L.tx");
  curves[4][shift] = curves[6][shift] = 0;
  curves[5][shift] = 0.1;
  const PlayedRig played = must(play_rig(rig, curves));
  const int knee = played.skeleton.find("LeftLeg");
  const auto place = [&](int frame) { return world_transform(played.skeleton, played.clip[frame], knee).translation; };
  DOCTEST_CHECK((place(5) - place(4)).norm() == doctest::Approx(0.1));
  DOCTEST_CHECK(is_at(place(19), place(0)));
  DOCTEST_CHECK(played.skeleton.pose_size().translations == 3);  // The root, the knee and the ankle.
}

DOCTEST_TEST_CASE("the ready rig's controls do what their names say") {
  NativeRig rig = ready_rig();
  const auto shift = [&](const char* joint, std::initializer_list<std::pair<const char*, double>> settings) {
    const int point = index_of(rig.layout().points, joint);
    return V(points_with(rig, settings).at(point) - points_with(rig).at(point));
  };
  const double reach = synthetic::thigh_length + synthetic::shin_length - 0.2;
  const double down =
      (reach * reach + squared(synthetic::thigh_length) - squared(synthetic::shin_length)) / (2 * reach);
  const double ahead = std::sqrt(squared(synthetic::thigh_length) - down * down);
  DOCTEST_CHECK(is_at(shift("LeftFoot", {{"torso.ty", -0.2}}), V::Zero()));
  DOCTEST_CHECK(shift("LeftLeg", {{"torso.ty", -0.2}}).z() == doctest::Approx(ahead));
  DOCTEST_CHECK(std::abs(shift("LeftLeg", {{"torso.ty", -0.2}, {"leg.L.swivel", pi / 2}}).x()) ==
                doctest::Approx(ahead));
  DOCTEST_CHECK(is_at(shift("LeftFoot", {{"torso.ty", 0.1}}), V::Zero()));
  DOCTEST_CHECK(is_at(shift("LeftFoot", {{"torso.ty", 0.1}, {"leg.L.stretch", 0}}), {0, 0.1, 0}));
  DOCTEST_CHECK(is_at(shift("LeftFoot", {{"torso.ty", -0.2}, {"leg.L.ik", 0}}), {0, -0.2, 0}));
  DOCTEST_CHECK(is_at(shift("LeftHand", {{"torso.tz", 0.3}, {"arm.L.follow", 1}}), {0, 0, 0.3}));
  DOCTEST_CHECK(is_at(shift("RightToeBase_End", {{"foot_roll.R", 0.5}}), V::Zero()));
  DOCTEST_CHECK(shift("RightFoot", {{"foot_roll.R", 0.5}}).y() > 0.05);
  DOCTEST_CHECK(shift("LeftForeArm", {{"hand_ik.L.tx", -0.2}}).z() < -0.1);
}

DOCTEST_TEST_CASE("a faulty description gets an error that names the part") {
  expect_error(NativeRig::create(pair_with({.name = "Follow", .target = "gaol"})),
               "node 'owner', constraint 'Follow': no node is named 'gaol'");
  expect_error(NativeRig::create(pair_with({.target = "goal", .influence = LinearDriver::of("ik")})),
               "no channel is named 'ik'");
  expect_error(NativeRig::create(pair_with({.kind = ConstraintKind::aim})), "constraint 1: it needs a target");
  expect_error(NativeRig::create(pair_with({.name = "Far", .target = "goal", .offset = V::Constant(missing<double>)})),
               "constraint 'Far': its result is not finite");
  RigDescription rig = pair_with({.target = "goal"});
  rig.nodes[0].parent = "owner";
  expect_error(NativeRig::create(rig), "cycle: 'goal' needs 'owner' needs 'goal'");
  rig = pair_with({.target = "goal"});
  rig.channels.push_back({"goal.tx"});
  expect_error(NativeRig::create(rig), "two channels are named 'goal.tx'");
  rig.channels.back() = {"half.qw", ChannelKind::quaternion};
  expect_error(NativeRig::create(rig), "'half.qw': a quaternion needs four");
}

}  // namespace rig_test
