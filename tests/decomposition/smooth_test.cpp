#include <support/peak_memory.hpp>

#include <support/arena.hpp>

#include "motions.hpp"

namespace motions {

TEST_CASE("from 24 to 240 frames a second the default beats every fixed cutoff") {
  for (const double rate : {24, 60, 240}) {
    const Clip truth = walk(3, rate), input = noisy(truth);
    const double error = distance(smoothed(input), truth);
    for (const double cutoff : {2, 3, 4, 6, 9}) CHECK(error < distance(smoothed(input, {.cutoff = cutoff}), truth));
    CHECK(error < distance(smoothed(input, Options::plain()), truth));
  }
}

TEST_CASE("the plain form removes noise too") {
  const Clip truth = walk(), input = noisy(truth);
  CHECK(distance(smoothed(input, Options::plain()), truth) < 0.6 * distance(input, truth));
}

TEST_CASE("the world pass keeps planted feet stiller") {
  const Clip input = noisy(walk());
  const auto sliding = [](const Clip& clip) {
    const Points world = positions(clip);
    const int toe = person().find("LeftToeBase");
    double sum = 0;
    for (int frame = 1; frame < clip.size(); ++frame) {
      if (synthetic::Gait::contacts(clip.times()[frame])[1])
        sum += (world.view()[frame][toe] - world.view()[frame - 1][toe]).norm();
    }
    return sum;
  };
  CHECK(sliding(smoothed(input)) < 0.8 * sliding(smoothed(input, {.world_pass = false})));
}

TEST_CASE("smoothness that varies keeps a pause still beside a burst") {
  const Points truth = traced(even_times(600, 120), [](double time) {
    return (circle(6 * time) * std::exp(-lissom::squared(5 * time - 12))).eval();
  });
  const Points input = noisy(truth, 0.01);
  CHECK(distance(smoothed(input), truth) < 0.9 * distance(smoothed(input, {.varying = false}), truth));
}

TEST_CASE("the noise is measured, and white noise is not taken for coloured") {
  Clip clip = noisy(walk(), 2);
  const auto report = *lissom::smooth(person(), clip);
  CHECK(report.rotation_noise / degree == doctest::Approx(2).epsilon(0.03));
  CHECK(report.translation_noise * 100 == doctest::Approx(1).epsilon(0.1));
  CHECK_FALSE(report.coloured);
  CHECK(report.cuts + report.filled + report.spikes < 3);
}

TEST_CASE("noise that drifts is found, and is not taken for motion") {
  const Clip truth = walk(4, 120);
  Clip input = noisy(truth, 0.7);
  synthetic::Random random(7);
  for (int joint = 0; joint < person().size(); ++joint) {
    Vec3 drift = Vec3::Zero();
    for (int frame = 0; frame < input.size(); ++frame)
      twist(input, frame, joint, drift = 0.87 * drift + random.normal_vector(degree));
  }
  Clip result = input;
  CHECK(lissom::smooth(person(), result)->coloured);
  CHECK(distance(result, truth) < 0.85 * distance(smoothed(input, {.colour = false}), truth));
}

TEST_CASE("joints and channels that never move cost next to no memory, and change nothing") {
  const Clip input = noisy(walk());
  const auto smoothed_with = [&](int hairs, support::Arena& arena) {
    std::vector<lissom::Joint<double>> joints(person().size() + hairs,
                                              {"hair", person().find("Head"), {{0, 0.1, 0.05}}, true});
    for (int joint = 0; joint < person().size(); ++joint) joints[joint] = person().joint(joint);
    const auto skeleton = *lissom::Skeleton<double>::create(joints);
    Clip clip(skeleton, input.times()), body = input;
    const auto body_of = [&](int frame) {
      return lissom::PoseView<double>{{clip[frame].rotations.data, person().size()},
                                      {clip[frame].translations.data, 1}};
    };
    for (int frame = 0; frame < clip.size(); ++frame) lissom::copy_pose<double>(input[frame], body_of(frame));
    REQUIRE(lissom::smooth(skeleton, clip, {}, {}, arena.memory()));
    for (int frame = 0; frame < clip.size(); ++frame) lissom::copy_pose<double>(body_of(frame), body[frame]);
    return body;
  };
  support::Arena few, many;
  CHECK(distance(smoothed_with(10, few), smoothed_with(300, many)) < 1e-3);
  CHECK(many.used() < few.used() * 11 / 10);
}

TEST_CASE("clean motion stays, and a constant channel keeps its very numbers") {
  Clip clip = walk();
  const int head = person().find("HeadTop");
  for (int frame = 0; frame < clip.size(); ++frame) twist(clip, frame, head, {0.1, 0.2, 0.3});
  const Clip result = smoothed(clip);
  CHECK(distance(result, clip) < 2e-4);
  for (int frame = 0; frame < clip.size(); ++frame)
    CHECK(result[frame].rotations[head].coeffs() == clip[frame].rotations[head].coeffs());
}

TEST_CASE("the signs of quaternions do not matter") {
  const Clip input = noisy(walk());
  Clip flipped = input;
  for (int i = 0; i < input.size() * person().size(); i += 3) {
    const auto rotations = flipped[i % input.size()].rotations;
    rotations.set(i / input.size(), Quat(-rotations[i / input.size()].coeffs()));
  }
  for (const Options& options : {Options{}, Options::plain()})
    CHECK(distance(smoothed(flipped, options), smoothed(input, options)) < 1e-9);
  CHECK(distance(smoothed_live(flipped), smoothed_live(input)) < 1e-6);
}

TEST_CASE("a body that spins through many turns does not tear") {
  for (const auto& [turns, rate] : {std::pair{1.0, 120.0}, {3.0, 30.0}, {12.0, 120.0}}) {
    const Clip truth = spinning(turns, rate), input = noisy(truth);
    CHECK(worst_angle(smoothed(input), truth, 0) < 4 * degree);
    CHECK(worst_angle(smoothed(input, {.cutoff = 2 * turns}), truth, 0) < 5 * degree);
    const Clip base = smoothed(input, {.detail = {0}});
    for (int frame = 1; frame < base.size(); ++frame) {
      CHECK(base[frame].rotations[0].angularDistance(base[frame - 1].rotations[0]) < 2 * turn * turns / rate);
    }
  }
}

TEST_CASE("a spike is removed without ringing, even one of half a turn") {
  const int arm = person().find("LeftForeArm");
  const Clip truth = walk();
  for (const double size : {20, 179}) {
    Clip input = noisy(truth, 0.3);
    for (const int frame : {0, 40, 90, 91, 92}) twist(input, frame, arm, {0, 0, size * degree});
    Clip result = input;
    CHECK(lissom::smooth(person(), result)->spikes >= 5);
    CHECK(worst_angle(result, truth, arm) < 1.5 * degree);
    CHECK(worst_angle(smoothed(input, {.robust = false}), truth, arm) > 5 * degree);
  }
}

TEST_CASE("a punch and a stamp keep their peaks") {
  const int arm = person().find("LeftForeArm"), leg = person().find("LeftUpLeg");
  for (const double rate : {30, 120}) {
    Clip truth(person(), static_cast<int>(3 * rate), 1 / rate);
    const int impact = truth.size() / 2;
    for (int frame = 0; frame < truth.size(); ++frame) {
      const double time = (frame - impact) / rate;
      twist(truth, frame, arm, {0, 90 * degree * lissom::squared(lissom::saturated(1 - std::abs(time) / 0.2)), 0});
      twist(truth, frame, leg, {40 * degree * (1 - lissom::squared(lissom::saturated(1 + time / 0.15))), 0, 0});
    }
    const Clip input = noisy(truth, 0.2), result = smoothed(input), filtered = smoothed(input, {.cutoff = 6});
    for (const int joint : {arm, leg}) {
      CAPTURE(rate);
      CHECK(worst_angle(result, truth, joint) < 2 * degree);
      CHECK(worst_angle(smoothed_live(input), truth, joint) < 10 * degree);
      CHECK(worst_angle(filtered, truth, joint) > 4 * degree);
    }
  }
}

TEST_CASE("another unit and another up axis give the same motion") {
  const Quat upright(Eigen::AngleAxisd(turn / 4, Vec3::UnitX()));
  std::vector<lissom::Joint<double>> joints;
  for (int joint = 0; joint < person().size(); ++joint)
    joints.emplace_back(person().joint(joint)).rest.translation *= 100;
  const auto giant = *lissom::Skeleton<double>::create(joints);
  const auto moved = [&](Clip clip) {
    for (int frame = 0; frame < clip.size(); ++frame) {
      clip[frame].rotations.set(0, upright * clip[frame].rotations[0]);
      clip[frame].translations.set(0, upright * clip[frame].translations[0] * 100);
    }
    return clip;
  };
  const Clip input = noisy(walk());
  Clip result = moved(input);
  REQUIRE(lissom::smooth(giant, result));
  CHECK(distance(lissom::world_positions(giant, result), lissom::world_positions(giant, moved(smoothed(input)))) <
        1e-3);
}

TEST_CASE("a long clip has no seams between its windows, and its noise may change") {
  const Points truth = traced(even_times(6000, 60), circle);
  Points input = noisy(truth, 0.01);
  const Points quiet = noisy(truth, 0.001);
  std::copy(quiet.positions.begin() + 10800, quiet.positions.end(), input.positions.begin() + 10800);
  const Points result = smoothed(input);
  for (int first = 20; first < 5980; first += 20)
    CHECK(distance(result, truth, first, 20) < (first < 3750 ? 0.01 : 0.0015));
}

TEST_CASE("smoothing holds under five copies of one window, however long the clip") {
  Clip clip = noisy(walk(60));
  const std::size_t window_bytes = 1300 * sizeof(Quat) * (person().size() + 1);
  CHECK(support::peak_bytes_in([&](lissom::Memory memory) {
          REQUIRE(lissom::smooth(person(), clip, {}, {}, memory));
        }) < 5 * window_bytes);
}

}  // namespace motions
