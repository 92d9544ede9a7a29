// Leg IK, and reach.
#include <lissom/contact/two_bone.hpp>
#include <synthetic/random.hpp>

#include "scene.hpp"

namespace feet {

inline Vec ankle_of(const TwoBone<double>& limb) { return limb.hip * Vec(limb.thigh + limb.knee * limb.shin); }

inline TwoBone<double> limb_bent_by(double angle) {
  return {turn(0.4, Vec(1, 2, 3).normalized()), turn(angle, Vec::UnitX()), {0, -0.45, 0}, {0, -0.4, 0}, Vec::UnitX()};
}

TEST_CASE("two bones reach any target in range, with the least turn of the hip and no twist in the knee") {
  synthetic::Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const TwoBone<double> before = limb_bent_by(random.uniform(0, 2.8));
    const double reach = random.uniform(0.06, 0.84);
    const Vec target = random.uniform_vector(-1, 1).normalized() * reach;
    TwoBone<double> limb = before;
    solve_two_bone(limb, target);
    CHECK((ankle_of(limb) - target).norm() < 1e-9);
    CHECK(std::hypot(limb.knee.y(), limb.knee.z()) < 1e-12);
    CHECK((limb.knee * limb.shin).z() < 0);

    const Vec unturned = before.hip * Vec(limb.thigh + limb.knee * limb.shin);
    CHECK(limb.hip.angularDistance(before.hip) ==
          doctest::Approx(std::acos(unturned.normalized().dot(target.normalized()))));
  }
}

TEST_CASE("a target out of range straightens or folds the limb towards it") {
  for (const auto& [asked, reached] : {std::pair(5.0, 0.85), {0.01, 0.05}}) {
    TwoBone<double> limb = limb_bent_by(0.8);
    solve_two_bone(limb, Vec(0, 0, asked));
    CHECK((ankle_of(limb) - Vec(0, 0, reached)).norm() < 1e-7);
  }
}

TEST_CASE("an unchanged target leaves a bent, straight or over-stretched limb unchanged") {
  for (const double angle : {1.0, 0.4, 0.0, -0.1}) {
    TwoBone<double> limb = limb_bent_by(angle);
    solve_two_bone(limb, ankle_of(limb));
    CHECK(limb.knee.angularDistance(limb_bent_by(angle).knee) < 1e-6);
    CHECK(limb.hip.angularDistance(limb_bent_by(angle).hip) < 1e-6);
  }
}

TEST_CASE("an over-stretched knee bends forwards, without a jump, as its target comes nearer") {
  double last = -0.1;
  for (double nearer = 0; nearer < 0.1; nearer += 1e-5) {
    TwoBone<double> limb = limb_bent_by(-0.1);
    solve_two_bone(limb, Vec(ankle_of(limb) * (1 - nearer)));
    const double angle = 2 * std::atan2(limb.knee.x(), limb.knee.w());
    REQUIRE(std::abs(angle - last) < 0.01);
    last = angle;
  }
  CHECK(last > 0.8);
}

TEST_CASE("a perfectly straight rest leg bends forwards, with or without toes, whichever way the body faces") {
  const bool live = live_or_not();
  for (const bool toes : {true, false}) {
    Scene scene = Scene::stand(1, 0);
    const Quat<double> facing = turn(2, Vec::UnitY());
    for (int frame = 0; frame < scene.size(); ++frame) scene.spin(frame, facing);
    for (Leg& leg : scene.legs) leg.toe = toes ? leg.toe : none;
    // One foot stands on a block.
    const double sole = toes ? 0 : synthetic::ankle_height;
    const auto block = [&](const Vec& at) {
      return GroundSample<double>{sole + ((facing.conjugate() * at).x() > 0 ? 0.1 : 0)};
    };
    const Scene result = scene.cleaned(live, {.ground = Ground<double>::terrain(&block)});
    const Leg& leg = scene.legs[0];
    const Vec knee =
        facing.conjugate() * Vec(result.at(59, leg.knee) - (result.at(59, leg.hip) + result.at(59, leg.ankle)) / 2);
    CHECK(knee.z() > 0.1);
    CHECK(std::abs(knee.x()) < 1e-3);
  }
}

TEST_CASE("cleaning adds no twist to a knee, and does not snap it straight") {
  const Scene walk = Scene::walk({.skate = 0.25});
  const Scene result = walk.cleaned(live_or_not());
  const auto knee = [&](int f) { return result.clip[f].rotations[walk.legs[0].knee]; };
  CHECK(walk.worst([&](int f) { return std::hypot(knee(f).y(), knee(f).z()); }) < 1e-9);
  CHECK(walk.worst([&](int f) { return 1 / (knee(f).x() + 1e-9); }) < 1 / std::sin(0.04));
}

TEST_CASE("the nearest point inside two balls is no farther than any that a search finds") {
  synthetic::Random random(2);
  const auto anywhere = [&] { return random.uniform_vector(-1, 1); };
  for (int trial = 0; trial < 60; ++trial) {
    const detail::Ball<double> a{0.4 * anywhere(), 0.8};
    const detail::Ball<double> b{0.4 * anywhere(), 0.7};
    const auto inside = [&](const Vec& p, double slack) {
      return (p - a.centre.vec()).norm() <= a.radius + slack && (p - b.centre.vec()).norm() <= b.radius + slack;
    };
    const Vec point = 1.5 * anywhere();
    const Vec nearest = nearest_inside<double>(point, a, b).vec();
    REQUIRE(inside(nearest, 1e-5));
    double best = 1e9;
    for (int i = 0; i < 2000; ++i) {
      const Vec other = nearest + 0.1 * anywhere();
      if (inside(other, 0)) best = std::min(best, (other - point).norm());
    }
    CHECK((nearest - point).norm() <= best + 1e-5);
  }
}

TEST_CASE("the plain method pins both ankles where they landed, and moves the root just into reach") {
  Scene scene = Scene::stand(3, 0.3);
  for (int frame = 0; frame < scene.size(); ++frame) scene.shift(frame, {0, 0, 0.08 * scene.time(frame)});
  const Scene result = scene.cleaned(true, Options::plain());
  for (const Leg& leg : scene.legs)
    CHECK(scene.worst([&](int f) { return (result.at(f, leg.ankle) - scene.at(0, leg.ankle)).norm(); }) < 1e-5);

  // By symmetry, the nearest point in reach lies on the line from the ankles to the hips.
  const int last = scene.size() - 1;
  const Vec wanted = scene.at(last, scene.legs[0].hip) - scene.at(0, scene.legs[0].ankle);
  REQUIRE(wanted.norm() > 0.85);
  CHECK((result.at(last, 0) - scene.at(last, 0) - (wanted.normalized() * 0.84 - wanted)).norm() < 1e-5);
  CHECK((result.at(30, 0) - scene.at(30, 0)).norm() < 1e-9);
}

TEST_CASE("each joint keeps to its own speed limit") {
  const Scene walk = Scene::walk({.skate = 0.2});
  const std::array<double, 3> limits{1, 2, 1.5};
  const Scene result = walk.cleaned(live_or_not(), {.max_turn_speed = limits});
  for (int part = 0; part < 3; ++part) {
    const int joint = walk.legs[0].hip + part;
    const double fastest = walk.worst(
        [&](int f) {
          return 60 * result.clip[f].rotations[joint].angularDistance(result.clip[f - 1].rotations[joint]);
        },
        1);
    CHECK(fastest == doctest::Approx(limits[part]).epsilon(0.02));
  }
}

}  // namespace feet
