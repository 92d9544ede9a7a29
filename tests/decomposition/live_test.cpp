#include <support/allocations.hpp>

#include "motions.hpp"

namespace motions {

using Live = lissom::LiveSmoother<double>;

TEST_CASE("live smoothing removes noise at any rate, and more of it with a lag") {
  for (const double rate : {24, 60, 240}) {
    const Clip truth = walk(3, rate), input = noisy(truth);
    const double prompt = distance(smoothed_live(input), truth);
    CHECK(prompt < (rate < 30 ? 0.9 : 0.75) * distance(input, truth));
    CHECK(distance(smoothed_live(input, {.lag = 0.1}), truth) < 0.8 * prompt);
  }
  CHECK(distance(smoothed_live(walk()), walk()) < 1e-3);
}

TEST_CASE("live smoothing sees only as far as its lag") {
  const Clip input = noisy(walk());
  Clip changed = input;
  for (int frame = 100; frame < input.size(); ++frame) twist(changed, frame, 0, {0.02, 0, 0});
  for (const int lag : {0, 3}) {
    const Clip a = smoothed_live(input, {.lag = lag / 60.0}), b = smoothed_live(changed, {.lag = lag / 60.0});
    CHECK(distance(a, b, 0, 100 - lag) == 0);
    CHECK(distance(a, b, 100 - lag, 1) > 0);
  }
}

TEST_CASE("live points come out late by the lag, at irregular times and through a gap") {
  const std::vector<double> times = uneven_times(300, 60);
  for (const double lag : {0.0, 0.07}) {
    Points points = noisy(traced(times, circle), 0.005);
    auto live = *Live::create(1, {.lag = lag});
    for (int frame = 0; frame < 300; ++frame) {
      if (frame == 150 || frame == 151) points.view()[frame].set(0, Vec3::Constant(lost));
      live.update(points.view()[frame], times[frame] - times[lissom::maximum(frame - 1, 0)]);
    }
    const Points late = traced(times, [&](double time) { return circle(time - lag); });
    CHECK(distance(points, late, 30) < 0.01);
    CHECK(distance(points, late, 150, 10) < 0.06);
  }
}

TEST_CASE("a live spike is passed over, a lasting change is followed, and a spin does not tear") {
  const int arm = person().find("LeftForeArm");
  Clip truth = spinning(2, 60);
  for (int frame = 120; frame < truth.size(); ++frame) twist(truth, frame, arm, {0, 0, 1});
  Clip input = noisy(truth, 0.3);
  for (const int frame : {60, 61}) twist(input, frame, arm, {0, 0.7, 0});
  const Clip result = smoothed_live(input);
  for (const int frame : {60, 61, 62, 63, 124, 130}) CHECK(angle(result, truth, frame, arm) < 2 * degree);
  for (int frame = 5; frame < truth.size(); ++frame) CHECK(angle(result, truth, frame, 0) < 3 * degree);
}

// An arm that swings at 6 radians a second, and bounces back just after 2 s.
Clip bounce(const std::vector<double>& times) {
  Clip clip(person(), times);
  for (int frame = 0; frame < clip.size(); ++frame)
    twist(clip, frame, person().find("LeftForeArm"), {0, 6 * std::abs(times[frame] - 2.001), 0});
  return clip;
}

TEST_CASE("a very short frame does not make a real step a spike, nor a spike a step") {
  const int arm = person().find("LeftForeArm");
  for (int brief = 58; brief < 63; ++brief) {
    CAPTURE(brief);
    std::vector<double> times = even_times(90, 30);
    times.insert(times.begin() + brief + 1, times[brief] + 2e-4);
    const Clip truth = bounce(times);
    Clip live = noisy(truth, 0.2);
    twist(live, brief + 2, 1, {0.7, 0, 0});
    Clip offline = live;
    CHECK(lissom::smooth_live(person(), live, {.expect_spikes = true})->spikes == 1);
    CHECK(lissom::smooth(person(), offline)->spikes == 1);
    for (const Clip* result : {&live, &offline}) {
      CHECK(angle(*result, truth, 62, arm) < 0.2);  // One frame's step. To pass over the bounce is two.
      CHECK(angle(*result, truth, brief + 2, 1) < 2 * degree);
    }
  }
}

TEST_CASE("live smoothing reports the noise, gaps, spikes and cuts that were put in") {
  Clip clip = noisy(walk(6));
  for (const int frame : {100, 101, 102}) clip[frame].rotations.set(2, {lost, 0, 0, 0});
  for (const int frame : {150, 200}) twist(clip, frame, 1, {0.7, 0, 0});
  for (int frame = 250; frame < clip.size(); ++frame)
    clip[frame].translations.set(0, clip[frame].translations[0] + Vec3(5, 0, 0));
  const lissom::SmoothReport report = *lissom::smooth_live(person(), clip);
  CHECK(report.filled == 3);
  CHECK(report.spikes == 2);
  CHECK(report.cuts == 1);
  CHECK(report.rotation_noise / degree == doctest::Approx(1).epsilon(0.1));
  CHECK(report.translation_noise / 0.005 == doctest::Approx(1).epsilon(0.1));
}

TEST_CASE("live detail scales a swing and leaves steady travel") {
  Points points = traced(even_times(601, 60), [](double time) { return Vec3(std::cos(turn * 5 * time), time, 0); });
  REQUIRE(lissom::smooth_live(points.view(), {.detail = 0.5}));
  CHECK((points.view()[600][0] - Vec3(0.5, 10, 0)).norm() < 0.04);
}

TEST_CASE("a live update allocates nothing, survives bad frames, and can be rolled back and reset") {
  const Clip input = noisy(walk());
  auto live = *Live::create(person(), {.lag = 0.05, .detail = 1.2});
  const auto play = [](Live& smoother, Clip& clip, int first, int end) {
    for (int frame = first; frame < end; ++frame) smoother.update(clip[frame], frame == 20 ? lost : 1.0 / 60);
  };
  Clip a = input;
  a[30].rotations.set(2, {lost, 0, 0, 0});
  a[31].translations.set(0, Vec3::Constant(std::numeric_limits<double>::infinity()));
  Clip b = a, c = a;
  CHECK(support::allocations_in([&] { play(live, a, 0, 90); }) == 0);
  Live snapshot = live;
  play(live, a, 90, 180);
  play(snapshot, b, 90, 180);
  CHECK(distance(a, b, 90) == 0);
  CHECK(distance(a, input) < 0.15);
  CHECK(support::allocations_in([&] { live.reset(); }) == 0);
  play(live, c, 0, 180);
  CHECK(distance(a, c) == 0);
}

TEST_CASE("live options out of range are named") {
  CHECK(Live::create(person(), {.lag = -1}).error().message == "lag must be from 0 to 1 second");
  CHECK(Live::create(0).error().message == "there must be at least one point");
}

}  // namespace motions
