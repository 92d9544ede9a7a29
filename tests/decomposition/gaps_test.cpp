#include "motions.hpp"

namespace motions {

TEST_CASE("clips of 0 to 3 frames stay as they are, and slightly longer ones stay near") {
  for (int frames = 0; frames <= 9; ++frames) {
    const Clip input = noisy(walk(frames / 60.0));
    for (const Options& options :
         {Options{}, Options::plain(), Options{.detail = {2}, .loop = true, .spacing = lissom::Spacing::dynamic}}) {
      const auto layers = *lissom::decompose(person(), input, options);
      const Clip result = smoothed(input, options);
      REQUIRE(same_times(result, input));
      REQUIRE(same_times(layers.base, input));
      if (frames == 0) continue;
      CHECK(distance(result, input) < (frames <= 3 ? 1e-12 : 0.1));
      CHECK(distance(*lissom::compose(person(), layers, {}, 1), input) < 1e-12);
    }
    CHECK(smoothed_live(input, {.lag = 0.1}).size() == frames);
  }
}

TEST_CASE("a gap is filled alike whether it is NaN, zeros, of no confidence or held") {
  const int leg = person().find("LeftUpLeg");
  const Clip truth = walk(), input = noisy(truth, 0.3);
  Clip nan = input, zeros = input, doubted = input, held = input;
  std::vector<double> confidences(input.times().size() * person().size(), 1);
  for (int frame = 70; frame < 80; ++frame) {
    nan[frame].rotations.set(leg, {lost, lost, lost, lost});
    zeros[frame].rotations.set(leg, {0, 0, 0, 0});
    held[frame].rotations.set(leg, input[69].rotations[leg]);
    twist(doubted, frame, leg, {1, 0, 0});
    confidences[frame * person().size() + leg] = 0;
  }
  CHECK(worst_angle(smoothed(nan, Options::plain()), truth, leg) < 4 * degree);
  CHECK(lissom::smooth(person(), nan)->filled == 10);
  CHECK(worst_angle(nan, truth, leg) < 2 * degree);
  for (const Clip& result : {smoothed(zeros), smoothed(held), smoothed(doubted, {}, {confidences})})
    CHECK(distance(result, nan) < 1e-9);
}

TEST_CASE("a joint that is never seen rests, and a point that is never seen stays missing") {
  const int hand = person().find("LeftHand");
  const Clip truth = walk();
  Clip clip = noisy(truth);
  Points points = positions(clip);
  for (int frame = 0; frame < clip.size(); ++frame) {
    clip[frame].rotations.set(hand, {lost, 0, 0, 0});
    points.view()[frame].set(hand, Vec3::Constant(lost));
  }
  CHECK(worst_angle(smoothed(clip), Clip(person(), clip.times()), hand) == 0);
  CHECK(distance(smoothed(clip), truth) < 0.01);
  points = smoothed(points, {.detail = {0.5}});
  for (int point = 0; point < person().size(); ++point)
    CHECK(lissom::is_finite(points.view()[9][point]) == (point != hand));
}

TEST_CASE("a point that is seen briefly, or lost for long, does not fly away") {
  const Points truth =
      traced(even_times(900, 60), [](double time) { return circle(time).cwiseProduct(Vec3(1, 1, 0)).eval(); });
  for (const int seen : {1, 2, 3, 6, 100}) {
    Points points = noisy(truth, 0.01);
    for (int frame = 0; frame < 900; ++frame) {
      if (frame < 200 || frame >= 200 + seen) points.view()[frame].set(0, Vec3::Constant(lost));
    }
    points = smoothed(points);
    for (int frame = 0; frame < 900; frame += 10) CHECK(points.view()[frame][0].norm() < 2.5);
    CHECK(distance(points, truth, 200, seen) < (seen < 10 ? 0.15 : 0.015));
  }
}

TEST_CASE("confidences weigh the samples") {
  const Points truth = traced(even_times(400, 60), circle);
  Points input = truth;
  std::vector<double> confidences;
  synthetic::Random random(1);
  for (int frame = 0; frame < 400; ++frame) {
    confidences.push_back(frame % 2 == 0 ? 1 : 0.01);
    input.view()[frame].set(0, input.view()[frame][0] + random.normal_vector(0.005 / std::sqrt(confidences.back())));
  }
  CHECK(distance(smoothed(input, {}, {confidences}), truth) < 0.5 * distance(smoothed(input), truth));
}

TEST_CASE("irregular times, repeated ones too, are as good as even ones") {
  std::vector<double> times = uneven_times(400, 60);
  times[101] = times[100];
  const Points even = traced(even_times(400, 60), circle), uneven = traced(times, circle);
  const Points result = smoothed(noisy(uneven, 0.002));
  CHECK(result.times == uneven.times);
  CHECK(distance(result, uneven) < 1.15 * distance(smoothed(noisy(even, 0.002)), even));
}

TEST_CASE("the posterior's deviation matches the error, and grows in a gap") {
  const Points truth = traced(even_times(1000, 60), circle);
  Points input = noisy(truth, 0.01);
  for (int frame = 500; frame < 520; ++frame) input.view()[frame].set(0, Vec3::Constant(lost));
  std::vector<double> deviations(1000);
  const Points result = smoothed(input, {}, {.deviations = deviations});
  double squares = 0;
  for (int frame = 0; frame < 1000; ++frame) {
    squares += (result.view()[frame][0] - truth.view()[frame][0]).squaredNorm() / lissom::squared(deviations[frame]);
  }
  CHECK(std::sqrt(squares / 3000) == doctest::Approx(1).epsilon(0.1));
  CHECK(deviations[510] > 2 * deviations[300]);
}

TEST_CASE("a T-pose at the start is kept, and does not bleed into the motion") {
  for (const int length : {1, 5}) {
    Clip input = noisy(walk(), 0.5);
    const lissom::Pose<double> rest(person());
    for (int frame = 0; frame < length; ++frame) lissom::copy_pose<double>(rest, input[frame]);
    for (const Options& options : {Options{}, Options::plain(), Options{.detail = {0.5}}}) {
      Clip motion = input;
      REQUIRE(lissom::smooth(person(), motion.view().frames(length, input.size() - length), options));
      CHECK(distance(smoothed(input, options), motion) < 1e-9);
    }
    const Clip live = smoothed_live(input, {.lag = 0.05});
    CHECK(distance(live, input, 0, length) < 1e-6);
    CHECK(distance(live, walk(), length, 5) < 0.015);
  }
}

TEST_CASE("nothing is smoothed across a teleport or a pause in the recording") {
  Clip truth = walk();
  for (int frame = 90; frame < truth.size(); ++frame)
    truth[frame].translations.set(0, truth[frame].translations[0] + Vec3(5, 0, 0));
  Clip clip = noisy(truth);
  CHECK(distance(smoothed_live(clip), truth, 85, 10) < 0.025);
  CHECK(lissom::smooth(person(), clip, {.detail = {0.9}})->cuts == 1);
  CHECK(distance(clip, truth, 85, 10) < 0.025);

  std::vector<double> times = even_times(200, 60);
  for (int frame = 100; frame < 200; ++frame) times[frame] += 1e4 + 0.5;
  const Points paused = traced(times, circle);
  CHECK(distance(smoothed(noisy(paused, 0.01)), paused) < 0.01);
}

// Degrees. Noise as large as a frame's step, about 1 here, hides whether the last frame repeats the first.
constexpr double loop_noise = 0.3;

TEST_CASE("a loop's end leads into its start") {
  constexpr int cycle = 66;  // Frames in the gait's cycle.
  for (const int frames : {cycle + 1, cycle}) {
    const Clip truth = walk(frames / 60.0), input = noisy(truth, loop_noise), result = smoothed(input, {.loop = true});
    CHECK(distance(result, truth) < distance(smoothed(input), truth));
    double misstep = 0, stride = 0;
    for (int joint = 0; joint < person().size(); ++joint) {
      const auto step = [&](const Clip& clip) {
        return lissom::log_map<double>(clip[frames - 1].rotations[joint].conjugate() * clip[0].rotations[joint]);
      };
      misstep += (step(result) - step(truth)).squaredNorm(), stride += step(truth).squaredNorm();
    }
    CHECK(misstep < 0.3 * stride + 1e-18);
    const Vec3 travel = result[frames - 1].translations[0] - result[0].translations[0];
    CHECK((travel - Vec3(0, 0, (frames - 1) / 60.0)).norm() < 0.015);
  }
}

TEST_CASE("under noise that hides a loop's length, its seam is still no larger than a step, and it is denoised") {
  for (const int frames : {67, 66}) {
    const Clip truth = walk(frames / 60.0), input = noisy(truth), result = smoothed(input, {.loop = true});
    const auto stride = [](const Clip& clip, int from, int to) {
      double sum = 0;
      for (int joint = 0; joint < person().size(); ++joint)
        sum += clip[from].rotations[joint].angularDistance(clip[to].rotations[joint]);
      return sum;
    };
    CHECK(stride(result, frames - 1, 0) < 1.5 * stride(result, 0, 1));
    CHECK(distance(result, truth) < 0.5 * distance(input, truth));
  }
}

TEST_CASE("a loop may turn a corner") {
  Clip truth = walk(67 / 60.0);
  for (int frame = 0; frame < truth.size(); ++frame) {
    const Quat heading = lissom::exp_map<double>({0, frame / 66.0, 0});
    truth[frame].rotations.set(0, heading * truth[frame].rotations[0]);
    truth[frame].translations.set(0, heading * Vec3(2, truth[frame].translations[0].y(), 0));
  }
  CHECK(distance(smoothed(truth, {.loop = true}), truth) < 1e-3);
  const Clip calm = smoothed(noisy(truth, loop_noise), {.detail = {0.3}, .loop = true});
  const int knee = person().find("LeftLeg");
  CHECK(calm[0].rotations[knee].angularDistance(calm[66].rotations[knee]) < 0.02 * degree);
}

}  // namespace motions
