// Clean motion that is as brief and as large as a spike, and what tells it from one.
#include "motions.hpp"

namespace motions {

// Keyed as for a game: an arm that rests, punches in two frames, and is drawn back. The clip ends in a second punch.
Clip punches(double rate) {
  constexpr std::array<double, 20> keys{0,   0,   0, 0, 0,    0,    0,    0.5, 1.6, 1.1,
                                        0.4, 0.1, 0, 0, 0.02, 0.05, 0.07, 0.1, 0.2, 1.3};
  Clip clip = walk(keys.size() / rate, rate);
  for (int frame = 0; frame < clip.size(); ++frame) {
    clip[frame].rotations.set(person().find("LeftArm"), lissom::exp_map<double>({0, keys[frame], 0}));
    twist(clip, frame, person().find("LeftForeArm"), {0, 0, keys[clip.size() - 1 - frame]});
  }
  return clip;
}

TEST_CASE("clean punches at a low rate stay, offline and live, as rotations and as points") {
  for (const double rate : {15, 24, 30}) {
    CAPTURE(rate);
    const Clip truth = punches(rate);
    Points points = positions(truth);
    CHECK(lissom::smooth(points.view())->spikes == 0);
    for (const Clip& result : {smoothed(truth), smoothed_live(truth)}) {
      for (const char* joint : {"LeftArm", "LeftForeArm"})
        CHECK(worst_angle(result, truth, person().find(joint)) < 10 * degree);
    }
  }
}

TEST_CASE("at a low rate, live spikes are passed over once a few have been seen, or if they are expected") {
  const Clip truth = walk(4, 30);
  Clip input = noisy(truth, 0.3);
  for (const int joint : {1, 2, 3, 4, 5}) twist(input, 20 * joint, joint, {0.7, 0, 0});
  CHECK(angle(smoothed_live(input), truth, 100, 5) < 2 * degree);
  CHECK(angle(smoothed_live(input, {.expect_spikes = true}), truth, 20, 1) < 2 * degree);
  CHECK(worst_angle(smoothed(input), truth, 1) < 2 * degree);
}

TEST_CASE("at a low rate, a glitch in a take's first or last frame goes, and so does one that repeats its value") {
  const int arm = person().find("LeftArm");
  const Clip truth = walk(3, 30);
  Clip input = truth;
  for (const int frame : {0, 40, input.size() - 1}) twist(input, frame, arm, {0, 0, 50 * degree});
  input[41].rotations.set(arm, input[40].rotations[arm]);
  CHECK(worst_angle(smoothed(input), truth, arm) < 5 * degree);
}

TEST_CASE("heavy noise is no run of cuts, live") {
  const Clip truth = walk(4, 30), input = noisy(truth, 8);
  Clip result = input;
  CHECK(lissom::smooth_live(person(), result)->cuts <= 3);
  CHECK(distance(result, truth) < 0.8 * distance(input, truth));
}

TEST_CASE("hips at 0, 0, 0 stay there beside a blank row, and after a teleport") {
  Points centred = positions(walk());
  for (int frame = 0; frame < centred.view().size(); ++frame) {
    const auto row = centred.view()[frame];
    for (int point = row.size - 1; point >= 0; --point) row.set(point, row[point] - row[0]);
  }
  Points blank = centred, teleported = centred;
  for (int point = 0; point < person().size(); ++point) {
    blank.view()[30].set(point, Vec3::Constant(lost));
    for (int frame = 0; frame < 60; ++frame)
      teleported.view()[frame].set(point, centred.view()[frame][point] + Vec3(4, 0, 0));
  }
  Points live = teleported;
  REQUIRE(lissom::smooth_live(live.view()));
  for (const Points& result : {smoothed(blank), smoothed(teleported), live}) CHECK(result.view()[90][0].norm() < 0.01);
}

TEST_CASE("rows that were dropped make no spikes") {
  synthetic::Random random(3);
  std::vector<double> times = even_times(300, 30);
  std::erase_if(times, [&](double) { return random.uniform() < 0.3; });
  const Points truth = traced(times, circle);
  Points points = truth;
  CHECK(lissom::smooth(points.view())->spikes == 0);
  CHECK(distance(points, truth) < 2e-3);
}

TEST_CASE("a point that jumps to 0, 0, 0 was lost, but one that passes through or stays there was not") {
  const Points truth = positions(walk());
  Points input = truth;
  for (int frame = 50; frame < 56; ++frame) input.view()[frame].set(0, Vec3::Zero());
  for (const bool live : {false, true}) {
    const auto run = [&](Points& points) {
      return *(live ? lissom::smooth_live(points.view()) : lissom::smooth(points.view()));
    };
    Points whole = truth, points = input;
    CHECK(run(points).filled == run(whole).filled + 6);
    CHECK((points.view()[55][0] - truth.view()[55][0]).norm() < 0.06);
    for (const double speed : {0, 1}) {
      points = traced(even_times(100, 50), [&](double time) { return Vec3(speed * (time - 1), 0, 0); });
      CHECK(run(points).filled == 0);
      CHECK(points.view()[50][0].norm() < 1e-3);
    }
  }
}

TEST_CASE("a loop with a cut in it is one cycle, and a T-pose before it is no part of it") {
  Clip truth = walk(133 / 60.0);
  for (int frame = 60; frame < truth.size(); ++frame)
    truth[frame].translations.set(0, truth[frame].translations[0] + Vec3(5, 0, 0));
  const Clip calmed = smoothed(truth, {.detail = {0.5}, .loop = true});
  CHECK((calmed[60].translations[0] - truth[60].translations[0]).norm() < 0.05);
  Clip clip = noisy(truth, 0.3);
  CHECK(lissom::smooth(person(), clip, {.loop = true})->cuts == 1);
  CHECK(distance(clip, truth, 55, 10) < 0.005);
  const int knee = person().find("LeftLeg");
  CHECK(clip[0].rotations[knee].angularDistance(clip[132].rotations[knee]) < 1e-9);

  clip = noisy(walk(68 / 60.0), 0.3);
  lissom::copy_pose<double>(lissom::Pose<double>(person()), clip[0]);
  REQUIRE(lissom::smooth(person(), clip, {.loop = true})->cuts == 1);
  CHECK(clip[1].rotations[knee].angularDistance(clip[67].rotations[knee]) < 1e-9);
}

}  // namespace motions
