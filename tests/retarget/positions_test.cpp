#include <doctest/doctest.h>

#include <support/allocations.hpp>

#include "positions_support.hpp"

namespace positions_test {

TEST_CASE("reachable points are met within 0.1 mm, with the true twist, and nothing is allocated") {
  const Walk walk;
  auto solver = walk.solver();
  Pose<double> pose(walk.skeleton);
  for (int frame = 0; frame < walk.clip.size(); ++frame) {
    CHECK(support::allocations_in([&] { solver.update({walk.points.view()[frame]}, pose, 1. / 60); }) == 0);
    CHECK(walk.worst_distance(pose, frame) < tenth_mm);
    CHECK(solver.error(9) == doctest::Approx(walk.distance(pose, frame, 9)));
    for (const auto* name : {"Hips", "Spine2", "LeftArm", "RightForeArm", "LeftUpLeg", "RightLeg", "LeftFoot"}) {
      CHECK(walk.angle(pose, frame, walk[name]) < 15 * degree);
    }
  }
}

TEST_CASE("float meets points within 0.1 mm too") {
  const auto skeleton = synthetic::person<float>();
  const auto points = world_positions(skeleton, synthetic::walk(skeleton, {.seconds = 1}));
  CHECK(solve_poses(skeleton, joint_targets(skeleton), {points.view()})->max_error < tenth_mm);
}

TEST_CASE("heading, place, unit and bone axes do not change the pose") {
  const Walk walk;
  const Clip<double> plain = walk.solved(walk.points);
  for (const Vec& turn : {Vec(0, std::numbers::pi, 0), Vec(std::numbers::pi, 0, 0), Vec(1, 2, -1)}) {
    const support::Disguise disguise(walk.skeleton.size(), 3, support::y_to_z, 100);
    const auto skeleton = disguise(walk.skeleton);
    const Transform<double> moved{{900, -40, 7}, exp_map(turn), Vec::Constant(100)};
    Pose<double> pose(skeleton);
    Points<double> points = walk.points;
    for (int joint = 0; joint < skeleton.size(); ++joint) points.view()[0].set(joint, moved * points.view()[0][joint]);
    PoseSolver<double>::create(skeleton, joint_targets(skeleton))->update({points.view()[0]}, pose, 0);
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      const Rotation wanted = moved.rotation * world_transform(walk.skeleton, plain[0], joint).rotation;
      CHECK(world_transform(skeleton, pose, joint).rotation.angularDistance(wanted * disguise.axes[joint]) < degree);
    }
  }
}

TEST_CASE("every family of rigs reaches random poses, one after another, under a scaled root") {
  synthetic::Random random(4);
  for (const auto& family : support::families) {
    const auto skeleton = support::changed(support::build_rig(family).skeleton, [](int index, Joint<double>& joint) {
      if (index == 0) joint.rest.scale *= 2;
    });
    Clip<double> clip(skeleton, 4, 1. / 30);
    for (int frame = 0; frame < clip.size(); ++frame) {
      for (int joint = 0; joint < skeleton.size(); ++joint) {
        clip[frame].rotations.set(joint, exp_map(random.uniform_vector(-0.6, 0.6)));
      }
    }
    const auto points = world_positions(skeleton, clip);
    const auto solved =
        solve_poses(skeleton, joint_targets(skeleton), {points.view()}, PoseSolverOptions<double>::plain());
    const auto reached = world_positions(skeleton, solved->clip);
    INFO(family.title);
    CHECK(std::equal(points.positions.begin(), points.positions.end(), reached.positions.begin(),
                     [](double a, double b) { return abs(a - b) < tenth_mm; }));
  }
}

TEST_CASE("markers off the joints give the true rotations") {
  const Walk walk;
  std::vector<Target<double>> targets;
  for (int joint = 0; joint < walk.skeleton.size(); ++joint) {
    for (int axis = 0; axis < 3; ++axis) targets.push_back({joint, 0.06 * Vec::Unit(axis)});
  }
  auto solver = *PoseSolver<double>::create(walk.skeleton, targets);
  Pose<double> pose(walk.skeleton);
  std::vector<Vec> markers(targets.size());
  for (int frame = 0; frame < 10; ++frame) {
    for (std::size_t i = 0; i < targets.size(); ++i) {
      markers[i] = world_transform(walk.skeleton, walk.clip[frame], targets[i].joint) * targets[i].offset;
    }
    solver.update({{markers[0].data(), static_cast<int>(markers.size())}}, pose, 1. / 60);
    for (int joint = 0; joint < walk.skeleton.size(); ++joint) CHECK(walk.angle(pose, frame, joint) < 0.1 * degree);
  }
}

TEST_CASE("six trackers are met, and the unseen knees bend forwards") {
  const Walk walk;
  std::vector<Target<double>> targets;
  for (const auto* name : {"Hips", "Head", "LeftHand", "RightHand", "LeftFoot", "RightFoot"}) {
    targets.push_back({walk[name], {0, 0.02, 0.08}, 1, 0.01, exp_map(Vec(1, 2, 0))});
  }
  auto solver = *PoseSolver<double>::create(walk.skeleton, targets);
  Pose<double> pose(walk.skeleton);
  std::array<Vec, 6> places;
  std::array<Rotation, 6> turns;
  for (int frame = 0; frame < walk.clip.size(); ++frame) {
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const auto world = world_transform(walk.skeleton, walk.clip[frame], targets[i].joint);
      places[i] = world * targets[i].offset;
      turns[i] = world.rotation * targets[i].mount;
    }
    solver.update({{places[0].data(), 6}, {}, {turns[0].coeffs().data(), 6}}, pose, 1. / 60);
    CHECK(walk.distance(pose, frame, walk["LeftHand_End"]) < 10 * tenth_mm);
    CHECK(walk.distance(pose, frame, walk["RightFoot"]) < tenth_mm);
    CHECK(walk.distance(pose, frame, walk["LeftLeg"]) < 0.03);
  }
}

TEST_CASE("a limb that is seen only at its end points calmly at a goal beyond its reach") {
  const Walk walk;
  const std::array<Target<double>, 1> hand{{{walk["LeftHand"]}}};
  const std::array<JointRule<double>, 1> shoulder{{{.joint = walk["LeftShoulder"], .locked = true}}};
  auto solver = *PoseSolver<double>::create(walk.skeleton, hand, {.rules = shoulder, .loss = Loss::squared});
  Pose<double> pose(walk.skeleton);
  const Vec start = world_transform(walk.skeleton, pose, walk["LeftArm"]).translation;
  for (int frame = 0; frame < 30; ++frame) {
    const Vec along(cos(0.05 * frame), 0, sin(0.05 * frame));
    const Vec goal = start + (0.5 + 0.01 * frame) * along;
    solver.update({{goal.data(), 1}}, pose, 1. / 60);
    const Vec nearest = start + minimum(0.5 + 0.01 * frame, 0.55) * along;
    CHECK((world_transform(walk.skeleton, pose, walk["LeftHand"]).translation - nearest).norm() < 0.003);
  }
}

TEST_CASE("a copy of the pose solver rolls back, and a reset forgets") {
  const Walk walk;
  auto solver = walk.solver();
  Pose<double> first(walk.skeleton), second(walk.skeleton), again(walk.skeleton);
  solver.update({walk.points.view()[0]}, first, 1. / 60);
  auto saved = solver;
  solver.update({walk.points.view()[1]}, second, 1. / 60);
  saved.update({walk.points.view()[1]}, again, 1. / 60);
  CHECK(std::equal(second.values().begin(), second.values().end(), again.values().begin()));
  solver.reset();
  solver.update({walk.points.view()[0]}, again, 1. / 60);
  CHECK(std::equal(first.values().begin(), first.values().end(), again.values().begin()));
}

TEST_CASE("the pose solver names a bad target, rule or option") {
  const Walk walk;
  const auto message = [&](const Target<double>& target, const PoseSolverOptions<double>& options = {}) {
    return PoseSolver<double>::create(walk.skeleton, {&target, 1}, options).error().message;
  };
  CHECK(message({99}) == "target 0: there is no joint 99");
  CHECK(message({.joint = 1, .weight = -1}).starts_with("target 0: its offset must be finite"));
  CHECK(message({none}) == "at least one target must have a joint and a weight");
  CHECK(message({1}, {.agility = 0}).find("agility") != std::string::npos);
  const std::array<JointRule<double>, 1> rule{{{.joint = 0, .hinge = Vec::UnitX()}}};
  CHECK(message({1}, {.rules = rule}) == "the rule for 'Hips': a hinge needs a bone across it");
  const std::array<Target<double>, 1> one{{{0}}};
  CHECK(solve_poses(walk.skeleton, one, {walk.points.view()}).error().message.starts_with("each frame needs"));
}

}  // namespace positions_test
