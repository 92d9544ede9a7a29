// FootLock and FootLockCrowd as objects in a game.
#include <lissom/contact/foot_lock_crowd.hpp>

#include "scene.hpp"
#include "support/allocations.hpp"

namespace feet {

struct Game {
  Skeleton<float> skeleton = synthetic::person<float>();
  std::vector<Leg> legs = legs_by_name(skeleton);
  Clip<float> clip = synthetic::walk(skeleton, {.seconds = 3, .skate = 0.2});
  static constexpr float dt = 1.0F / 60;

  Pose<float> pose(int frame) const {
    Pose<float> copy(skeleton);
    copy_pose(clip[frame % clip.size()], copy.view());
    return copy;
  }

  Vec3<float> toe(const Pose<float>& of) const { return world_transform(skeleton, of, legs[0].toe).translation; }
};

TEST_CASE("update allocates nothing") {
  Game game;
  const auto flat = [](const Vec3<float>&) { return GroundSample<float>{}; };
  for (const FootLockOptions<float>& options :
       {FootLockOptions<float>(), FootLockOptions<float>::plain(), {.ground = Ground<float>::terrain(&flat)}}) {
    auto lock = *FootLock<float>::create(game.skeleton, game.legs, options);
    auto crowd = *FootLockCrowd<float>::create(game.skeleton, game.legs, 3, options);
    const auto play = [&] {
      for (int frame = 0; frame + 3 < game.clip.size(); ++frame) {
        lock.update(game.clip[frame], Game::dt);
        crowd.update(std::array{game.clip[frame + 1], game.clip[frame + 2], game.clip[frame + 3]}, Game::dt);
      }
      lock.reset();
    };
    CHECK(support::allocations_in(play) == 0);
  }
  CHECK(support::allocations_in([&] { CHECK(FootLock<float>::create(game.skeleton, game.legs)); }) > 0);
}

TEST_CASE("a two-legged character's state is under 512 bytes") {
  CHECK(sizeof(detail::BodyState<float>) + 2 * sizeof(detail::LegState<float>) < 512);
}

TEST_CASE("a copy carries on like its original, and a reset lock like a new one") {
  const Game game;
  const auto fresh = *FootLock<float>::create(game.skeleton, game.legs);
  FootLock<float> used = fresh;
  for (int frame = 0; frame < 100; ++frame) used.update(game.pose(frame), Game::dt);
  FootLock<float> other = used;
  SUBCASE("copy") {}
  SUBCASE("reset") {
    used.reset();
    other = fresh;
    CHECK(used.contact(0) == FootContact{});
  }
  for (int frame = 100; frame < 150; ++frame) {
    Pose<float> a = game.pose(frame);
    Pose<float> b = a;
    used.update(a, Game::dt);
    other.update(b, Game::dt);
    REQUIRE(std::equal(a.values().begin(), a.values().end(), b.values().begin()));
  }
}

TEST_CASE("a time step that is negative or not finite counts as none") {
  const Game game;
  auto lock = *FootLock<float>::create(game.skeleton, game.legs);
  for (int frame = 0; frame < 20; ++frame) lock.update(game.pose(frame), Game::dt);
  Pose<float> expected = game.pose(20);
  lock.update(expected, Game::dt);
  for (const float dt : {0.0F, -1.0F, missing<float>}) {
    Pose<float> again = game.pose(20);
    lock.update(again, dt);
    CHECK((game.toe(again) - game.toe(expected)).norm() < 1e-5F);
  }
}

TEST_CASE("float agrees with double, and still holds feet 10 km from the origin") {
  const bool live = live_or_not();
  const Scene expected = Scene::walk({.seconds = 3, .skate = 0.2}).cleaned(live);
  for (const auto& [far_away, tolerance] : {std::pair(0.0F, 2e-4), {1e4F, 0.03}}) {
    Game game;
    const Vec3<float> shift(far_away, 0, far_away);
    for (int frame = 0; frame < game.clip.size(); ++frame)
      game.clip[frame].translations.set(0, game.clip[frame].translations[0] + shift);
    REQUIRE((live ? clean_feet_live<float> : clean_feet<float>)(game.skeleton, game.legs, game.clip, {}, {}, {}));
    CHECK(expected.worst([&, by = shift](int f) {
      return (converted<double, float>(game.toe(game.pose(f)) - by) - expected.at(f, game.legs[0].toe)).norm();
    }) < tolerance);
  }
}

TEST_CASE("each of a crowd gets what a lock of its own would give") {
  constexpr int count = 11;
  const Game game;
  const auto hill = [](const Vec3<float>& at) { return GroundSample<float>{0.02F * at.z(), {0, 1, -0.02F}}; };
  FootLockOptions<float> options;
  bool placed = false;
  bool given = false;
  SUBCASE("estimated ground") {}
  SUBCASE("terrain and placements") { options.ground = Ground<float>::terrain(&hill), placed = true; }
  SUBCASE("given contacts and limited turns") { options.max_turn_speed = {3, 3, 3}, given = true; }

  auto crowd = *FootLockCrowd<float>::create(game.skeleton, game.legs, count, options);
  std::vector<FootLock<float>> locks(count, *FootLock<float>::create(game.skeleton, game.legs, options));
  for (int frame = 0; frame < 150; ++frame) {
    std::vector<Pose<float>> together;
    std::vector<Transform<float>> placements;
    std::vector<FootContact> contacts;
    for (int i = 0; i < count; ++i) {
      // Later characters reach the clip's end and start again, which is a teleport.
      const int own = (frame + 9 * i) % game.clip.size();
      together.push_back(game.pose(own));
      if (placed) placements.push_back({{1, 0, 0.1F * static_cast<float>(i)}, Quat<float>(0.8F, 0, 0.6F, 0)});
      const auto truth = Gait::contacts(game.clip.times()[own]);
      if (given) contacts.insert(contacts.end(), {{truth[0], truth[1]}, {truth[2], truth[3]}});
    }
    if (frame == 40) together[2].view().rotations.set(0, Quat<float>(missing<float>, 0, 0, 0));
    if (frame == 60) crowd.reset(9), locks[9].reset();
    std::vector<Pose<float>> alone = together;
    crowd.update(std::vector<PoseView<float>>(together.begin(), together.end()), Game::dt, {placements, contacts});

    for (int i = 0; i < count; ++i) {
      CAPTURE(frame);
      CAPTURE(i);
      locks[i].update(
          alone[i], Game::dt,
          {placed ? &placements[i] : nullptr, std::span(contacts).subspan(given ? 2 * i : 0, given ? 2 : 0)});
      for (const int joint : {game.legs[0].hip, game.legs[0].knee, game.legs[1].ankle}) {
        REQUIRE((together[i].view().rotations[joint].coeffs() - alone[i].view().rotations[joint].coeffs()).norm() <
                1e-3F);
      }
      REQUIRE((together[i].view().translations[0] - alone[i].view().translations[0]).norm() < 1e-4F);
      REQUIRE(crowd.contact(i, 1) == locks[i].contact(1));
    }
  }
}

}  // namespace feet
