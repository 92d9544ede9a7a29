#include <doctest/doctest.h>

#include <lissom/pipeline/fit_points.hpp>
#include <lissom/retarget/names_for_fit.hpp>
#include <support/allocations.hpp>
#include <support/arena.hpp>

#include "positions_support.hpp"

#ifdef __cpp_exceptions
#include <lissom/io/bvh_read.hpp>
#endif

namespace positions_test {

// Some of the walk's joints, as "new_name=Joint"; "%" stands for each side in turn, and "@" marks a point of the face.
Points<double> picked(const Walk& walk, const std::string& list) {
  const std::map<std::string, Vec> face{
      {"nose", {0, 0.04, 0.11}}, {"eye", {0.03, 0.07, 0.09}}, {"ear", {0.07, 0.05, 0}}};
  Points<double> points{.times = walk.points.times};
  std::vector<Target<double>> places;
  std::istringstream words(list);
  for (std::string word; words >> word;) {
    const bool sided = word[0] == '%';
    const std::string name = word.substr(sided, word.find('=') - sided), joint = word.substr(word.find('=') + 1);
    for (int side = 0; side <= sided; ++side) {
      points.names.emplace_back((!sided ? "" : side == 0 ? "left_" : "right_") + name);
      if (joint == "@") {
        places.push_back({walk["Head"], face.at(name).cwiseProduct(Vec(1 - 2 * side, 1, 1))});
      } else {
        places.push_back({walk[(!sided ? "" : side == 0 ? "Left" : "Right") + joint]});
      }
    }
  }
  for (int frame = 0; frame < walk.clip.size(); ++frame) {
    for (const auto& place : places) {
      const Vec at = world_transform(walk.skeleton, walk.clip[frame], place.joint) * place.offset;
      points.positions.insert(points.positions.end(), at.begin(), at.end());
    }
  }
  return points;
}

const std::string smpl =
    "pelvis=Hips %hip=UpLeg spine1=Spine %knee=Leg spine2=Spine1 %ankle=Foot spine3=Spine2 %foot=ToeBase neck=Neck "
    "%collar=Shoulder head=Head %shoulder=Arm %elbow=ForeArm %wrist=Hand";
const std::string coco =
    "nose=@ %eye=@ %ear=@ %shoulder=Arm %elbow=ForeArm %wrist=Hand %hip=UpLeg %knee=Leg %ankle=Foot";

Points<double> unnamed(Points<double> points) {
  for (std::size_t i = 0; i < points.names.size(); ++i) points.names[i] = ("joint" + std::to_string(i)).c_str();
  return points;
}

Points<double> mapped(Points<double> points, const Eigen::Matrix3d& matrix) {
  Eigen::Map<Eigen::Matrix3Xd> columns(points.positions.data(), 3, std::ssize(points.positions) / 3);
  columns = (matrix * columns).eval();
  return points;
}

// The farthest that a main joint lies from the walk's of the same name.
double apart_from(const Walk& walk, const FittedMotion<double>& fitted,
                  const Eigen::Matrix3d& map = Eigen::Matrix3d::Identity()) {
  const auto points = world_positions(fitted.skeleton, fitted.clip);
  double worst = 0;
  for (const auto* name : {"LeftUpLeg", "RightLeg", "LeftFoot", "RightArm", "LeftForeArm", "RightHand"}) {
    for (int frame = 0; frame < walk.clip.size(); ++frame) {
      worst = maximum(
          worst,
          (points.view()[frame][fitted.skeleton.find(name)] - map * walk.points.view()[frame][walk[name]]).norm());
    }
  }
  return worst;
}

TEST_CASE("bare points get their body's bones back, in a T pose in their own unit and axes") {
  const Walk walk;
  for (const Rotation& turn : {Rotation(1, 0, 0, 0), support::y_to_z, Rotation(0, 1, 0, 0)}) {
    const Eigen::Matrix3d map = 1000 * turn.toRotationMatrix();
    const auto fitted = *fit_motion(mapped(walk.points, map));
    CHECK(fitted.max_error < 0.1);
    CHECK(apart_from(walk, fitted, map) < 0.1);
    const auto rest = rest_world(fitted.skeleton), truth = rest_world(walk.skeleton);
    for (const auto* name : {"LeftLeg", "RightFoot", "LeftToeBase", "Spine2", "Head", "RightArm", "LeftHand"}) {
      CHECK((rest[fitted.skeleton.find(name)].translation - map * truth[walk[name]].translation).norm() < 30);
    }
    CHECK((*Humanoid::find(fitted.skeleton))[Role::right_forearm] == fitted.skeleton.find("RightForeArm"));
  }
}

TEST_CASE("SMPL's and COCO's points are fitted by their names, and by their order alone") {
  const Walk walk;
  for (const auto& [list, most] : {std::pair{smpl, tenth_mm}, {coco, 0.005}}) {
    CHECK(apart_from(walk, *fit_motion(picked(walk, list))) < most);
    CHECK(apart_from(walk, *fit_motion(unnamed(picked(walk, list)))) < most);
  }
}

TEST_CASE("a fit passes over noise, gaps, zeros and a root on the floor") {
  const Walk walk;
  Points<double> points = picked(walk, "root=Hips " + smpl.substr(smpl.find('%')));
  synthetic::Random random(5);
  for (double& value : points.positions) value += random.normal(0.005);
  for (int frame = 0; frame < walk.clip.size(); ++frame) {
    points.view()[frame].at(0)[1] = 0;
    points.view()[frame].set(random.below(22), Vec::Constant(frame % 2 == 0 ? missing<double> : 0));
  }
  const auto fitted = *fit_motion(points);
  CHECK(apart_from(walk, fitted) < 0.05);
  CHECK(fitted.sources[0] == none);
  CHECK(abs(fitted.skeleton.rest(fitted.skeleton.find("LeftLeg")).translation.norm() - synthetic::thigh_length) <
        0.004);
}

TEST_CASE("a mirror image is turned back, so that left stays left and knees bend forwards") {
  const Walk walk;
  const auto fitted = *fit_motion(mapped(picked(walk, coco), Vec(1, 1, -1).asDiagonal()));
  CHECK(fitted.mirrored_axis == 2);
  CHECK(apart_from(walk, fitted) < 0.005);
  CHECK(fit_motion(picked(walk, coco))->mirrored_axis == none);
}

TEST_CASE("legs alone, and a single frame, are enough") {
  const Walk walk;
  CHECK(fit_motion(picked(walk, "%hip=UpLeg %knee=Leg %ankle=Foot"))->max_error < tenth_mm);
  Points<double> still = picked(walk, smpl);
  still.times.resize(1), still.positions.resize(3 * still.names.size());
  CHECK(fit_motion(still)->max_error < tenth_mm);
}

TEST_CASE("among a hundred points on head and hands, each goes to the joint that it rides on") {
  const Walk walk;
  Points<double> points{.names = walk.points.names, .times = walk.points.times};
  const std::array<std::string, 3> carriers{"Head", "LeftHand", "RightHand"};
  std::vector<Target<double>> places;
  for (int i = 0; i < 100; ++i) {
    places.push_back({walk[carriers[i % 3]], Vec(std::sin(i), i / 100.0, std::cos(i)) * 0.04});
    points.names.emplace_back("dot" + std::to_string(i));
  }
  for (int frame = 0; frame < walk.clip.size(); ++frame) {
    const auto add = [&](const Vec& at) { points.positions.insert(points.positions.end(), at.begin(), at.end()); };
    for (int joint = 0; joint < walk.skeleton.size(); ++joint) add(walk.points.view()[frame][joint]);
    for (const auto& place : places) add(world_transform(walk.skeleton, walk.clip[frame], place.joint) * place.offset);
  }
  const auto [skeleton, goals, targets, sources, mirrored] = *fit_skeleton(points);
  for (int i = 0; i < 100; ++i) {
    const auto dot = std::find(sources.begin(), sources.end(), walk.skeleton.size() + i);
    REQUIRE(dot != sources.end());
    CHECK(skeleton.is_below(static_cast<int>(dot - sources.begin()), skeleton.find(carriers[i % 3])));
  }
}

TEST_CASE("of two people one is fitted, also where all joints have one name") {
  const Walk walk;
  const int count = walk.skeleton.size();
  for (const bool nameless : {false, true}) {
    std::vector<Joint<double>> joints(2 * walk.points.names.size());
    for (int index = 0; index < 2 * count; ++index) {
      Joint<double>& joint = joints[index] = walk.skeleton.joint(index % count);
      if (index > count) joint.parent += count;
      if (nameless) joint.name = "j";
    }
    const auto pair = *Skeleton<double>::create(joints);
    Clip<double> clip(pair, walk.clip.times());
    for (int frame = 0; frame < clip.size(); ++frame) {
      for (int joint = 0; joint < 2 * count; ++joint)
        clip[frame].rotations.set(joint, walk.clip[frame].rotations[joint % count]);
      for (const int root : {0, 1})
        clip[frame].translations.set(root, walk.clip[frame].translations[0] + Vec(root, 0, 0));
    }
    const auto names = nameless ? names_for_fit(pair, *Humanoid::find(walk.skeleton)) : std::vector<std::string>();
    const auto fitted = *fit_motion(world_positions(pair, clip), {.names = names});
    CHECK(fitted.max_error < 1e-3);
    CHECK(*std::max_element(fitted.sources.begin(), fitted.sources.end()) < count);
  }
}

TEST_CASE("a fit draws on the caller's memory alone") {
  const Walk walk;
  Points<double> long_named = walk.points;
  for (String& name : long_named.names) name.insert(0, "a_namespace_that_fills_a_string:");
  for (const Points<double>& points : {long_named, unnamed(picked(walk, coco))}) {
    support::Arena arena;
    double error = 1;
    CHECK(support::allocations_in([&] { error = fit_motion(points, {}, {}, arena.memory())->mean_error; }) == 0);
    CHECK(error < 0.005);
    CHECK(arena.in_use() == 0);
  }
}

TEST_CASE("a thumb's glitch stays in the thumb") {
  const Walk walk;
  Points<double> points = picked(walk, smpl + " %index=Hand %thumb1=Hand %thumb2=Hand");
  constexpr int glitch = 30, index = 22, thumb_tip = 26;
  for (int frame = 0; frame < walk.clip.size(); ++frame) {
    const Transform<double> hand = world_transform(walk.skeleton, walk.clip[frame], walk["LeftHand"]);
    points.view()[frame].set(index, hand * Vec(0.08, 0, 0));
    points.view()[frame].set(thumb_tip, hand * (frame == glitch ? Vec(0.03, -0.035, -0.02) : Vec(0.03, 0, 0.04)));
  }
  const auto fitted = *fit_motion(points);
  const auto hand = [&](int frame) {
    return world_transform(fitted.skeleton, fitted.clip[frame], fitted.skeleton.find("LeftHand")).rotation;
  };
  CHECK(hand(glitch).angularDistance(hand(glitch - 1).slerp(0.5, hand(glitch + 1))) < 6 * degree);
}

TEST_CASE("points that make no body are refused with the cause") {
  const Walk walk;
  const auto message = [](const Points<double>& points) { return fit_motion(points).error().message; };
  CHECK(message(picked(walk, "%hip=UpLeg %knee=Leg %wrist=Hand")).starts_with("no point is named as the left_foot"));
  CHECK(message(picked(walk, "%hip=UpLeg %knee=UpLeg %ankle=Foot")) ==
        "'left_hip' and 'left_knee' are never seen apart");
  CHECK(message(unnamed(picked(walk, smpl.substr(smpl.find('%')) + " pelvis=Hips")))
            .starts_with("the 22 points have no"));
  Points<double> flickering = picked(walk, "%hip=UpLeg %knee=Leg %ankle=Foot");
  for (int frame = 0; frame < walk.clip.size(); ++frame)
    flickering.view()[frame].set(frame % 2, Vec::Constant(missing<double>));
  CHECK(message(flickering) == "the two hips are never seen apart");
  CHECK(message({}).starts_with("a skeleton needs a frame"));
}

#ifdef __cpp_exceptions
TEST_CASE("real clips come back from their bare points within 0.1 mm" *
          doctest::skip(std::getenv("LISSOM_DATA") == nullptr)) {
  for (const auto& [file, metres] : {std::pair{"cmu_02_01_walk.bvh", 0.056444},
                                     {"cmu_69_01_walk_30fps.bvh", 0.01},
                                     {"daz_16_36_run.bvh", 0.01},
                                     {"style_elated_zup_m.bvh", 1.0}}) {
    const auto motion = *io::read_bvh<double>(io::Path(std::getenv("LISSOM_DATA")) / "motion" / file);
    const double error = fit_motion(world_positions(motion.skeleton, motion.clip))->max_error * metres;
    CHECK(error < tenth_mm);
  }
}
#endif

}  // namespace positions_test
