// Feet against given and estimated grounds.
#include "scene.hpp"

namespace feet {

TEST_CASE("a body that hovers or is sunk comes to stand on the given floor") {
  const bool live = live_or_not();
  for (const double error : {-0.3, -0.04, 0.04, live ? 0.09 : 0.25}) {
    CAPTURE(error);
    Scene walk = Scene::walk({});
    for (int frame = 0; frame < walk.size(); ++frame) walk.shift(frame, {0, 2 + error, 0});
    const Scene result = walk.cleaned(live, {.ground = Ground<double>::level(2)});
    CHECK(result.off_floor([](double) { return 2; }, 60) < 0.004);
    CHECK(walk.worst([&](int f) { return 2 - result.at(f, walk.legs[0].toe).y(); }) < 0.01);
    CHECK(std::abs(result.at(200, 0).y() - walk.at(200, 0).y() + error) < 0.01);
  }
}

TEST_CASE("a sloping floor is estimated, and bobbing over it is removed") {
  const bool live = live_or_not();
  const double slope = 0.1;
  Scene walk = Scene::walk({.seconds = 10, .skate = 0.1});
  for (int frame = 0; frame < walk.size(); ++frame) {
    walk.spin(frame, turn(-std::atan(slope), Vec::UnitX()));
    walk.shift(frame, {0, 0.5 + 0.015 * std::sin(4.3 * walk.time(frame)), 0});
  }
  const auto floor = [&](double z) { return 0.5 + slope * z; };
  const Scene result = walk.cleaned(live);
  CHECK(result.sliding() < 0.25 * walk.sliding());
  CHECK(result.off_floor(floor, 240) < 0.6 * walk.off_floor(floor, 240));

  const auto found = detect_contacts(walk.skeleton, walk.legs, walk.clip);
  REQUIRE(found->floor);
  CHECK(std::abs(found->floor->height - 0.5) < 0.01);
  CHECK((found->floor->normal - Vec(0, 1, -slope).normalized()).norm() < 0.005);
}

TEST_CASE("stairs keep their heights, whether the ground is estimated, level or known") {
  const bool live = live_or_not();
  for (const double rise : {0.17, -0.17}) {
    CAPTURE(rise);
    const Gait gait{.speed = 0.55, .rise = rise};
    const Scene truth = Scene::walk(gait);
    Scene climb = truth;
    for (int frame = 0; frame < climb.size(); ++frame) climb.shift(frame, {0.08 * climb.time(frame), 0, 0});
    const double tread = gait.speed * Gait::cycle / 2;
    const auto stairs = [&](const Vec& at) {
      return GroundSample<double>{.height = rise * std::floor((at.z() - 0.07) / tread)};
    };
    std::vector<Ground<double>> grounds{{}, Ground<double>::terrain(&stairs)};
    if (rise > 0) grounds.push_back(Ground<double>::level(-rise));
    for (const Ground<double>& ground : grounds) {
      CAPTURE(static_cast<int>(ground.kind));
      const Scene result = climb.cleaned(live, {.ground = ground});
      CHECK(result.sliding() < (live ? 0.03 : 0.01));
      CHECK(result.while_planted(
                [&](int f, int joint) { return std::abs(result.at(f, joint).y() - truth.at(f, joint).y()); }) < 0.01);
      CHECK(climb.worst([&](int f) { return std::abs(result.at(f, 0).y() - truth.at(f, 0).y()); }) < 0.06);
    }
  }
}

TEST_CASE("a body that starts on a step is not pulled down through it") {
  const Scene descent = Scene::walk({.seconds = 2.5, .speed = 0.55, .rise = -0.17});
  const Scene result = descent.cleaned(live_or_not(), {.ground = Ground<double>::level(-0.68)});
  CHECK(result.distance(descent) < 0.06);
  const Scene last_steps = Scene::walk({.seconds = 1.5, .speed = 0.55, .rise = -0.17});
  CHECK(last_steps.cleaned(true, {.ground = Ground<double>::level(-0.34)}).distance(last_steps) < 0.06);
}

TEST_CASE("the contacts of a climb are reported") {
  const Scene climb = Scene::walk({.speed = 0.55, .rise = 0.17}).cleaned(live_or_not());
  CHECK(climb.while_planted([&](int f, int joint) { return climb.contact(f, joint < climb.legs[1].hip ? 0 : 1).toe; }) >
        0.65);
}

TEST_CASE("a foot that is held still in the air is no part of the floor") {
  Scene scene = Scene::stand(3);
  for (int frame = 0; frame < scene.size(); ++frame) scene.bend_leg(frame, scene.legs[0], -0.6, 1.2, -0.6);
  CHECK(scene.cleaned(live_or_not()).distance(scene) < 0.005);
}

TEST_CASE("a level walk that a game carries up a slope puts its feet on the slope") {
  constexpr double slope = 0.2;
  const auto hill = [](const Vec& at) { return GroundSample<double>{slope * at.z(), {0, 1, -slope}}; };
  for (const Ground<double>& ground : {Ground<double>::terrain(&hill), Ground<double>::plane(0, {0, 1, -slope})}) {
    Scene walk = Scene::walk({});
    auto lock = *FootLock<double>::create(walk.skeleton, walk.legs, {.ground = ground});
    for (int frame = 0; frame < walk.size(); ++frame) {
      const double z = walk.at(frame, 0).z();
      const Transform<double> placement{.translation = {0, slope * z, z}};
      walk.shift(frame, {0, 0, -z});
      lock.update(walk.clip[frame], 1.0 / 60, {.placement = &placement});
      walk.shift(frame, placement.translation);
    }
    CHECK(walk.sliding() < 0.015);
    CHECK(walk.off_floor([](double z) { return slope * z; }) < 0.012);
  }
}

TEST_CASE("a hole in the terrain leaves heights alone") {
  const auto nothing = [](const Vec&) { return GroundSample<double>{.height = missing<double>}; };
  const Scene walk = Scene::walk({});
  CHECK(walk.cleaned(live_or_not(), {.ground = Ground<double>::terrain(&nothing)}).distance(walk) < 0.03);
}

TEST_CASE("jumps stay in the air") {
  const bool live = live_or_not();
  for (const double flight : {0.3, 0.7}) {
    for (const double take_off : {1.0, -flight / 2}) {
      CAPTURE(flight);
      CAPTURE(take_off);
      Scene jump = Scene::stand(2.5);
      const auto height = [&](int f) {
        return std::max(9.81 / 2 * (jump.time(f) - take_off) * (take_off + flight - jump.time(f)), 0.0);
      };
      for (int frame = 0; frame < jump.size(); ++frame) jump.shift(frame, {0, height(frame), 0});
      for (const Options& options : {Options(), on_floor}) {
        const Scene result = jump.cleaned(live, options);
        CHECK(result.distance(jump) < 0.02);
        CHECK(jump.worst([&](int f) { return result.contact(f, 0) == FootContact{} ? 0 : height(f); }) < 0.03);
        CHECK(result.contact(jump.size() - 1, 0) == FootContact{true, true});
      }
    }
  }
}

TEST_CASE("a foot that is lifted slowly and held up is not pulled down, nor called planted") {
  const bool live = live_or_not();
  Scene scene = Scene::stand(6);
  for (int frame = 0; frame < scene.size(); ++frame) {
    const double bend = 0.5 + 0.9 * smoothstep((scene.time(frame) - 1) / 3);
    scene.bend_leg(frame, scene.legs[0], -bend / 2, bend, -bend / 2);
  }
  for (const Options& options : {Options(), on_floor}) {
    const Scene result = scene.cleaned(live, options);
    CHECK(result.distance(scene, 300) < 0.01);
    CHECK(scene.worst([&](int f) { return std::abs(result.at(f, 0).y() - scene.at(f, 0).y()); }) < 0.02);
    CHECK(result.contact(330, 0) == FootContact{});
  }
}

TEST_CASE("sitting and lying are left as they are, and standing up is held again") {
  const bool live = live_or_not();
  for (const bool lying : {false, true}) {
    CAPTURE(lying);
    Scene scene = Scene::stand(8, 0.2);
    for (int frame = 0; frame < scene.size(); ++frame) {
      const double down = smoothstep(scene.time(frame) - 1) - smoothstep(scene.time(frame) - 4);
      const Vec ankle = scene.at(frame, scene.legs[0].ankle);
      if (lying) scene.spin(frame, turn(-1.5 * down, Vec::UnitX()), ankle);
      for (const Leg& leg : scene.legs) {
        if (!lying) scene.bend_leg(frame, leg, -0.1 - 1.4 * down, 0.2 + 1.3 * down, -0.1 + 0.1 * down);
      }
      scene.shift(
          frame, ankle - scene.at(frame, scene.legs[0].ankle) + Vec(0.05, 0, 0) * std::max(scene.time(frame) - 6, 0.0));
    }
    for (const Options& options : {Options(), on_floor}) {
      const Scene result = scene.cleaned(live, options);
      CHECK(scene.worst([&](int f) { return std::abs(result.at(f, 0).y() - scene.at(f, 0).y()); }) < 0.02);
      CHECK(std::abs(result.at(180, scene.legs[0].toe).y() - scene.at(180, scene.legs[0].toe).y()) < 0.02);
      CHECK((result.at(470, scene.legs[0].toe) - result.at(370, scene.legs[0].toe)).norm() < 0.003);
    }
  }
}

TEST_CASE("an in-place clip keeps its steps, and its contacts are found") {
  const bool live = live_or_not();
  for (const double speed : {0.4, 1.0}) {
    CAPTURE(speed);
    const Scene treadmill = Scene::walk({.speed = speed, .skate = -1});
    const Scene result = treadmill.cleaned(live, on_floor);
    CHECK(result.distance(treadmill) < 0.04);
    CHECK(result.while_planted(
              [&](int f, int joint) { return result.contact(f, joint < result.legs[1].hip ? 0 : 1).toe; }, 60) > 0.8);
  }
}

}  // namespace feet
