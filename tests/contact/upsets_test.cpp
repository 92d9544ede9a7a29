// Cuts, hitches and bad frames.
#include <synthetic/random.hpp>

#include "scene.hpp"

namespace feet {

// The frames of `scene` from `first` on, at the same times.
inline Scene tail(const Scene& scene, int first) {
  Scene rest{scene.skeleton, Clip<double>(scene.skeleton)};
  for (int frame = first; frame < scene.size(); ++frame)
    copy_pose(scene.clip[frame], rest.clip.append(scene.time(frame)));
  return rest;
}

TEST_CASE("after a teleport, the clip is cleaned as if it began there") {
  const bool live = live_or_not();
  Scene walk = Scene::walk({.skate = 0.2});
  for (int frame = 150; frame < walk.size(); ++frame) walk.shift(frame, {3, 1, -7});
  CHECK(tail(walk.cleaned(live), 150).distance(tail(walk, 150).cleaned(live)) < 1e-6);
}

TEST_CASE("a short teleport drags no foot") {
  const bool live = live_or_not();
  for (const Vec& jump : {Vec(0.15, 0, 0), Vec(0, 0, 0.7), Vec(0, -0.6, 0)}) {
    Scene walk = Scene::walk({.rate = 30});
    for (int frame = 72; frame < walk.size(); ++frame) walk.shift(frame, jump);
    CHECK(walk.cleaned(live).distance(walk) < 0.04);
  }
}

TEST_CASE("a T pose that is sunk in the floor keeps its straight legs") {
  Scene walk = Scene::walk({.rate = 120});
  copy_pose(Pose<double>(walk.skeleton).view(), walk.clip[0]);
  walk.shift(0, {0, -0.06, 0});
  const Scene result = walk.cleaned(live_or_not(), on_floor);
  CHECK(result.clip[0].rotations[walk.legs[0].knee].angularDistance(Quat<double>::Identity()) < 0.02);
}

TEST_CASE("a T pose at frame 0 is kept, and does not touch the motion") {
  const bool live = live_or_not();
  Scene walk = Scene::walk({.rate = 120, .skate = 0.2});
  copy_pose(Pose<double>(walk.skeleton).view(), walk.clip[0]);
  const Scene result = walk.cleaned(live);
  CHECK(tail(result, 1).distance(tail(walk, 1).cleaned(live)) < 1e-6);
  for (int joint = 0; joint < walk.skeleton.size(); ++joint)
    CHECK((result.at(0, joint) - walk.at(0, joint)).norm() < 1e-6);
}

TEST_CASE("a hitch of 200 ms and a repeated time throw nothing off") {
  const bool live = live_or_not();
  const Scene smooth = Scene::walk({.skate = 0.15});
  for (const int hitch : {100, 115, 130}) {
    CAPTURE(hitch);
    Scene rough{smooth.skeleton, Clip<double>(smooth.skeleton)};
    for (int frame = 0; frame < smooth.size(); ++frame) {
      const int copies = frame > hitch && frame < hitch + 12 ? 0 : frame % 50 == 0 ? 3 : 1;
      for (int i = 0; i < copies; ++i) copy_pose(smooth.clip[frame], rough.clip.append(smooth.time(frame)));
    }
    const Scene result = rough.cleaned(live, on_floor);
    CHECK(result.distance(rough) < 0.16);
    CHECK(result.sliding() < 0.02);
    const int toe = rough.legs[0].toe;
    CHECK(rough.worst(
              [&](int f) {
                return rough.time(f) > rough.time(f - 1) ? 0 : (result.at(f, toe) - result.at(f - 1, toe)).norm();
              },
              1) < (live ? 1e-5 : 1e-3));
  }
}

TEST_CASE("a frame that is not finite is left as it is, and does no harm") {
  const bool live = live_or_not();
  const Scene walk = Scene::walk({.skate = 0.15});
  Scene broken = walk;
  broken.clip[70].translations.set(0, {missing<double>, 0, 0});
  broken.clip[71].rotations.set(walk.legs[1].ankle, Quat<double>(1, 0, std::numeric_limits<double>::infinity(), 0));
  broken.clip[72].translations.set(0, {1e300, 0, 0});
  const Scene result = broken.cleaned(live);
  for (const int frame : {70, 71, 72}) {
    CHECK(result.clip[frame].rotations[walk.legs[0].knee].coeffs() ==
          walk.clip[frame].rotations[walk.legs[0].knee].coeffs());
  }
  CHECK(tail(result, 73).distance(tail(walk.cleaned(live), 73)) < 0.01);
}

TEST_CASE("clips of no, one and two frames are left standing") {
  const bool live = live_or_not();
  for (const int frames : {0, 1, 2}) {
    const Scene scene = Scene::stand((frames + 0.5) / 60);
    REQUIRE(scene.size() == frames);
    CHECK(scene.cleaned(live, on_floor).distance(scene) < 0.003);
  }
}

TEST_CASE("random poses at random times give finite poses of unit quaternions") {
  const bool live = live_or_not();
  synthetic::Random random(7);
  for (const double wildness : {0.003, 0.05, 3.0}) {
    Scene scene{synthetic::person<double>(), Clip<double>(synthetic::person<double>())};
    Pose<double> pose(scene.skeleton);
    double time = 0;
    for (int frame = 0; frame < 400; ++frame) {
      const auto noise = [&] { return random.normal_vector(wildness); };
      for (int joint = 0; joint < scene.skeleton.size(); ++joint) {
        pose.view().rotations.set(joint, (pose.view().rotations[joint] * quaternion<double>(1, noise())).normalized());
      }
      pose.view().translations.set(0, pose.view().translations[0] + noise());
      time += std::max(0.02 + random.normal(0.03), 0.0);
      copy_pose(pose.view(), scene.clip.append(time));
    }
    for (const Options& options : {Options(), on_floor, Options::plain()}) {
      const Scene result = scene.cleaned(live, options);
      CHECK(is_finite(result.distance(scene)));
      for (const int joint : {scene.legs[0].hip, scene.legs[0].knee, scene.legs[1].ankle}) {
        CHECK(scene.worst([&](int f) { return std::abs(result.clip[f].rotations[joint].norm() - 1); }) < 1e-9);
      }
    }
  }
}

}  // namespace feet
