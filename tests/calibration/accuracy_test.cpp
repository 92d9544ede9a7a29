#include "lab.hpp"

namespace lab {

TEST_CASE("six trackers give sizes within 8.5 mm, with honest SDs, and nothing to find") {
  Tally tally;
  for (unsigned seed = 1; seed <= 30; ++seed) {
    const Wearer person = trackers().posed({seed});
    const Found found = trackers().solve(person);
    tally.add(person, found);
    CHECK(found.findings.empty());
  }
  tally.expect(0.0085);
}

TEST_CASE("41 markers give sizes within 4.5 mm, and their places far better than expected") {
  Tally tally;
  double off = 0;
  for (unsigned seed = 1; seed <= 10; ++seed) {
    const Wearer person = markers().posed({seed});
    const Found found = markers().solve(person);
    tally.add(person, found);
    for (std::size_t m = 0; m < person.worn.size(); ++m)
      off += (found.sensors[m].place - person.worn[m].translation).norm();
  }
  tally.expect(0.0045);
  CHECK(off / (10 * 41) < 0.008);
}

TEST_CASE("the noise levels are found when they are far above the first guess") {
  Tally tally;
  for (unsigned seed = 1; seed <= 4; ++seed) {
    const Wearer person = markers().posed({.seed = seed, .noise = 0.01, .pose_error = 0.35});
    const Found found = markers().solve(person);
    tally.add(person, found);
    CHECK(found.noise == doctest::Approx(0.01).scale(0).epsilon(0.25));
    CHECK(found.pose_error == doctest::Approx(0.35).scale(0).epsilon(0.25));
  }
  CHECK(tally.error / tally.count < 0.008);
  CHECK(tally.covered / tally.count > 0.85);
  const Found fixed = markers().solve(markers().posed({.noise = 0.004}), {.estimate_noise = false});
  CHECK(fixed.noise == doctest::Approx(0.002));
}

TEST_CASE("very small and very tall people are not biased") {
  for (const double scale : {0.6, 1.3}) {
    double bias = 0, hands = 0;
    for (unsigned seed = 1; seed <= 12; ++seed) {
      const Wearer person = trackers().posed({seed, scale});
      const Found found = trackers().solve(person);
      bias += (found.height.value / trackers().height(person) - 1) / 12;
      hands += (found.sizes[trackers().size("hand")].value / person.sizes[trackers().size("hand")] - 1) / 12;
    }
    CHECK(abs(bias) < 0.01);
    CHECK(abs(hands) < 0.03);
  }
}

TEST_CASE("arms without sensors follow the rest of the body") {
  const Lab armless({"Head", "Waist", "LFoot", "RFoot"}, SensorSet::trackers);
  const int forearm = armless.size("forearm");
  double error = 0, of_the_mean = 0;
  for (unsigned seed = 1; seed <= 12; ++seed) {
    const Wearer person = armless.posed({seed, seed % 2 == 0 ? 0.7 : 1.0});
    const auto [value, sd, sided] = armless.solve(person).sizes[forearm];
    error += abs(value - person.sizes[forearm]),
        of_the_mean += abs(armless.body.sizes[forearm].value - person.sizes[forearm]);
    CHECK(abs(value - person.sizes[forearm]) < 3.5 * sd);
  }
  CHECK(error < 0.3 * of_the_mean);
}

TEST_CASE("a headset and controllers find the height by the floor, and drop a floor that is not there") {
  const Lab headset({"HMD", "Left Controller", "Right Controller"}, SensorSet::trackers);
  double with = 0, without = 0, lifted = 0;
  for (unsigned seed = 1; seed <= 12; ++seed) {
    Wearer person = headset.posed({seed});
    const auto off = [&](const Options& o) {
      return abs(headset.solve(person, o).height.value - headset.height(person)) / 12;
    };
    with += off({}), without += off({.floor = std::nullopt});
    const Found level = headset.solve(person);
    for (std::size_t i = 1; i < person.points.positions.size(); i += 3) person.points.positions[i] -= 1.6;
    lifted += off({});
    CHECK(largest_difference(level, headset.solve(person, {.floor = -1.6})) < 1e-6);
  }
  CHECK(with < 0.025);
  CHECK(with < without);
  CHECK(lifted < without * 1.1);
}

TEST_CASE("a known height or a measured bone is kept, and helps the other sizes") {
  double before = 0, after = 0;
  for (unsigned seed = 1; seed <= 10; ++seed) {
    const Wearer person = trackers().posed({seed});
    const int thigh = trackers().size("thigh");
    const MeasuredSize<double> known[] = {{"height", trackers().height(person), 0.001},
                                          {"thigh", person.sizes[thigh], 0.001}};
    const Found found = trackers().solve(person, {.measured = known});
    CHECK(abs(found.height.value - known[0].value) < 0.001);
    CHECK(abs(found.sizes[thigh].value - known[1].value) < 0.001);
    CHECK(found.sizes[thigh].sd < 0.001);
    before += person.size_error(trackers().solve(person).sizes), after += person.size_error(found.sizes);
  }
  CHECK(after < 0.85 * before);
}

TEST_CASE("a longer left shank shows, as far as the prior on asymmetry lets it") {
  Lab lopsided = markers();
  for (SizeTerm<double>& term : lopsided.body.terms) {
    if (lopsided.body.skeleton.name(term.joint) == "LeftFoot") term.direction *= 1.05;
  }
  const Wearer person = lopsided.posed();
  const int shank = markers().size("shank");
  const double truth = 0.05 * person.sizes[shank];
  CHECK(abs(markers().solve(person, {.asymmetry = 0.1}).sizes[shank].left_less_right - truth) < 0.008);
  const Found usual = markers().solve(person);
  CHECK(usual.sizes[shank].left_less_right > 0.001);
  CHECK(usual.sizes[shank].left_less_right < truth);
  const Skeleton<double> skeleton = calibrated_skeleton(markers().body.skeleton, usual);
  const auto length = [&](const char* joint) { return skeleton.rest(skeleton.find(joint)).translation.norm(); };
  CHECK(length("LeftFoot") - length("RightFoot") == doctest::Approx(usual.sizes[shank].left_less_right));
  CHECK(markers().solve(person, {.asymmetry = 0}).sizes[shank].left_less_right == 0);
}

TEST_CASE("free movement gives the sizes with no pose known, and a held pose counts once") {
  Wearer person = markers().wearer();
  person.move(150);
  const Found found = markers().solve(person, {.max_frames = 12});
  CHECK(found.frames.size() == 12);
  CHECK(person.size_error(found.sizes) < 0.005);

  const auto thigh_sd = [](const Found& f) { return f.sizes[markers().size("thigh")].sd; };
  const Found tempered = markers().solve(person, {.max_frames = 12, .independent_frames = 1});
  CHECK(thigh_sd(tempered) > 1.2 * thigh_sd(found));
  CHECK(tempered.noise == doctest::Approx(found.noise).scale(0).epsilon(0.2));

  Wearer still = markers().wearer({.noise = 0.001, .pose_error = 0});
  for (int frame = 0; frame < 50; ++frame) still.strike(1, none);
  CHECK(markers().solve(still).frames.size() == 1);
}

TEST_CASE("the plain form is exact on exact poses, and far worse than the default on real ones") {
  const SizePrior prior = *principal_components(adults(), {.components = 6});
  auto plain = *Calibrator<double>::create(markers().body, markers().sensors, prior, Options::plain());
  const Wearer exact = markers().posed({.noise = 0, .pose_error = 0});
  REQUIRE(plain.solve(exact.trial()));
  for (const FrameEstimate<double>& frame : plain.result().frames) CHECK(frame.residual < 0.002);
  CHECK(exact.size_error(plain.result().sizes) < 0.008);
  const Wearer real = markers().posed();
  REQUIRE(plain.solve(real.trial()));
  CHECK(real.size_error(plain.result().sizes) > 3 * real.size_error(markers().solve(real).sizes));
}

}  // namespace lab
