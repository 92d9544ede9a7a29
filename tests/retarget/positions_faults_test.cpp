// Positions to pose on measurements that are noisy, wrong or missing, and on real capture.
#include <doctest/doctest.h>

#include "positions_support.hpp"

#ifdef __cpp_exceptions
#include <lissom/io/bvh_read.hpp>
#endif

namespace positions_test {

TEST_CASE("the noise is found, and the pose lies nearer to the truth than the points do") {
  const Walk walk;
  Points<double> noisy = walk.points;
  synthetic::Random random(2);
  for (double& value : noisy.positions) value += random.normal(0.01);
  auto solver = walk.solver();
  Pose<double> pose(walk.skeleton);
  double noise = 0, before = 0, after = 0;
  for (int frame = 0; frame < walk.clip.size(); ++frame) {
    solver.update({noisy.view()[frame]}, pose, 1. / 60);
    noise += solver.noise() / walk.clip.size();
    CHECK(walk.angle(pose, frame, walk["LeftUpLeg"]) < 20 * degree);
    for (int joint = 0; joint < walk.skeleton.size(); ++joint) {
      before += (noisy.view()[frame][joint] - walk.points.view()[frame][joint]).norm();
      after += walk.distance(pose, frame, joint);
    }
  }
  CHECK(abs(noise - 0.01) < 0.002);
  CHECK(after < 0.7 * before);
}

TEST_CASE("an outlier moves the pose far less than under least squares, and not at all without confidence") {
  const Walk walk;
  const int knee = walk["LeftLeg"];
  Points<double> spiked = walk.points;
  spiked.view()[20].set(knee, spiked.view()[20][knee] + Vec(0.5, 0.4, 0));
  CHECK(walk.distance(walk.solved(spiked)[20], 20, knee) < 0.02);
  CHECK(walk.distance(walk.solved(spiked, {.loss = Loss::squared})[20], 20, knee) > 0.1);

  std::vector<double> confidences(spiked.positions.size() / 3, 1);
  confidences[20 * walk.skeleton.size() + knee] = 0;
  const auto solved = solve_poses(walk.skeleton, joint_targets(walk.skeleton), {spiked.view(), confidences});
  CHECK(solved->max_error < tenth_mm);
}

TEST_CASE("a frame of rubbish repeats the last pose, and the next is met") {
  const Walk walk;
  for (const double rubbish : {missing<double>, std::numeric_limits<double>::infinity(), 1e300}) {
    auto solver = walk.solver();
    Pose<double> pose(walk.skeleton);
    const std::vector<double> frame(3 * static_cast<std::size_t>(walk.skeleton.size()), rubbish);
    solver.update({walk.points.view()[0]}, pose, 1. / 60);
    solver.update({{frame.data(), walk.skeleton.size()}}, pose, missing<double>);
    CHECK(walk.worst_distance(pose, 0) < tenth_mm);
    solver.update({walk.points.view()[30]}, pose, -1);
    CHECK(walk.worst_distance(pose, 30) < tenth_mm);
  }
}

TEST_CASE("a clip's gaps are bridged, for a limb and for the whole body") {
  const Walk walk;
  Points<double> gappy = walk.points;
  const Vec unseen = Vec::Constant(missing<double>);
  for (int joint = 0; joint < walk.skeleton.size(); ++joint) {
    for (const int frame : {0, 10, 11, 12, 13}) gappy.view()[frame].set(joint, unseen);
    for (int frame = 40; frame < 50; ++frame) {
      if (walk.skeleton.is_below(joint, walk["LeftArm"])) gappy.view()[frame].set(joint, unseen);
    }
  }
  const Clip<double> clip = walk.solved(gappy);
  CHECK(walk.worst_distance(clip[0], 1) < tenth_mm);
  for (int frame = 1; frame < clip.size(); ++frame) CHECK(walk.worst_distance(clip[frame], frame) < 0.04);
  CHECK(walk.distance(clip[45], 45, walk["RightHand"]) < tenth_mm);
}

TEST_CASE("a knee never bends backwards, though the points do") {
  Walk walk;
  for (int frame = 0; frame < walk.clip.size(); ++frame) {
    walk.clip[frame].rotations.set(walk["LeftLeg"], exp_map(Vec(-0.015 * frame, 0, 0)));
  }
  const Clip<double> clip = walk.solved(world_positions(walk.skeleton, walk.clip));
  for (int frame = 0; frame < clip.size(); ++frame) {
    const Vec shin = clip[frame].rotations[walk["LeftLeg"]] * Vec(0, -1, 0);
    CHECK(shin.z() < sin(16 * degree));
  }
}

TEST_CASE("a caller's limits hold against exact points") {
  Walk walk;
  const int elbow = walk["LeftForeArm"];
  const Vec x = Vec::UnitX(), y = Vec::UnitY();
  const std::array<Target<double>, 2> markers{{{elbow, 0.3 * x}, {elbow, 0.3 * y}}};
  const auto limited = [&](const JointRule<double>& rule, const Vec& wish) {
    const std::array<JointRule<double>, 2> rules{{{.joint = walk["LeftArm"], .locked = true}, rule}};
    Pose<double> pose(walk.skeleton);
    pose.view().rotations.set(elbow, exp_map(wish));
    const auto world = world_transform(walk.skeleton, pose, elbow);
    const std::array<Vec, 2> goals{world * markers[0].offset, world * markers[1].offset};
    PoseSolver<double>::create(walk.skeleton, markers, {.rules = rules})->update({{goals[0].data(), 2}}, pose, 0);
    return log_map(pose.view().rotations[elbow]);
  };
  CHECK((limited({.joint = elbow, .bone = x, .most_swing = 0.5}, y) - 0.5 * y).norm() < degree);
  CHECK((limited({.joint = elbow, .bone = x, .most_twist = 0.3}, -x) + 0.3 * x).norm() < degree);
  CHECK((limited({.joint = elbow, .bone = x, .hinge = y, .least_bend = 0, .most_bend = 1}, 2 * y) - y).norm() < degree);
  CHECK(limited({.joint = elbow, .bone = x, .hinge = y}, 0.5 * Vec::UnitZ()).norm() < degree);
}

#ifdef __cpp_exceptions
TEST_CASE("real capture is met within 0.1 mm, with its true twist and no flip" *
          doctest::skip(std::getenv("LISSOM_DATA") == nullptr)) {
  for (const char* file : {"sfu_happy_walk", "style_elated_zup_m", "daz_10_03_kick", "cmu_02_01_walk"}) {
    INFO(file);
    const auto motion =
        *io::read_bvh<double>(io::Path(std::getenv("LISSOM_DATA")) / "motion" / (file + std::string(".bvh")));
    const Skeleton<double>& skeleton = motion.skeleton;
    const ConstClipView<double> truth = motion.clip.view().frames(1, 200);
    const auto points = world_positions(skeleton, truth);
    const auto solved = *solve_poses(skeleton, joint_targets(skeleton), {points.view()});
    const Humanoid body = *Humanoid::find(skeleton);
    const double leg = skeleton.rest(body[Role::left_shin]).translation.norm() * 2;
    CHECK(solved.max_error < tenth_mm * leg);
    // The CMU skeletons' elbow axes are set 30 degrees off the T pose's, which no position shows.
    for (const auto& [role, most] :
         {std::pair{Role::left_thigh, 10}, {Role::right_shin, 10}, {Role::left_upper_arm, 35}}) {
      const auto turn = [&, joint = body[role]](const ConstClipView<double>& clip, int frame) {
        return world_transform(skeleton, clip[frame], joint).rotation;
      };
      double mean = 0, flip = 0;
      for (int f = 1; f < truth.size(); ++f) {
        mean += turn(truth, f).angularDistance(turn(solved.clip, f)) / truth.size();
        flip = maximum(flip, turn(solved.clip, f).angularDistance(turn(solved.clip, f - 1)) -
                                 turn(truth, f).angularDistance(turn(truth, f - 1)));
      }
      CHECK(mean < most * degree);
      CHECK(flip < 15 * degree);
    }
  }
}
#endif

}  // namespace positions_test
