#include <doctest/doctest.h>

#include <lissom/contact/humanoid_legs.hpp>
#include <lissom/pipeline/clean.hpp>
#include <synthetic/random.hpp>
#include <synthetic/walk.hpp>

namespace {

// A walk that skates, under jitter.
struct RoughWalk {
  lissom::Skeleton<double> skeleton = synthetic::person<double>();
  std::array<lissom::Leg, 2> legs = lissom::legs_of(*lissom::Humanoid::find(skeleton));
  lissom::Clip<double> clip = synthetic::walk(skeleton, {.seconds = 4, .skate = 0.1});

  RoughWalk() {
    synthetic::Random random(3);
    for (int frame = 0; frame < clip.size(); ++frame) {
      for (int joint = 0; joint < skeleton.size(); ++joint) {
        const auto error = lissom::exp_map(random.normal_vector(0.005));
        clip[frame].rotations.set(joint, clip[frame].rotations[joint] * error);
      }
    }
  }

  // How far the left toe travels while it is truly planted.
  double sliding() const {
    double sum = 0;
    const auto toe = [&](int frame) { return lissom::world_transform(skeleton, clip[frame], legs[0].toe).translation; };
    for (int frame = 1; frame < clip.size(); ++frame) {
      if (synthetic::Gait::contacts(clip.times()[frame])[1]) sum += (toe(frame) - toe(frame - 1)).norm();
    }
    return sum;
  }
};

}  // namespace

TEST_CASE("clean takes out both jitter and skating, offline and live") {
  RoughWalk offline, live, smoothed;
  const double before = offline.sliding();
  REQUIRE(lissom::clean(offline.skeleton, offline.legs, offline.clip));
  const auto report = lissom::clean_live(live.skeleton, live.legs, live.clip);
  REQUIRE(report);
  CHECK(report->smooth.rotation_noise > 0.003);
  CHECK(report->feet.sliding_after < report->feet.sliding_before);
  REQUIRE(lissom::smooth(smoothed.skeleton, smoothed.clip));
  CHECK(offline.sliding() < 0.5 * smoothed.sliding());
  CHECK(live.sliding() < 0.5 * before);
}

TEST_CASE("clean with a wrong leg smooths nothing") {
  RoughWalk walk;
  const double before = walk.sliding();
  const std::array<lissom::Leg, 1> upside_down{{{walk.legs[0].ankle, walk.legs[0].knee, walk.legs[0].hip}}};
  CHECK_FALSE(lissom::clean(walk.skeleton, upside_down, walk.clip));
  CHECK_FALSE(lissom::clean_live(walk.skeleton, upside_down, walk.clip));
  CHECK(walk.sliding() == before);
}
