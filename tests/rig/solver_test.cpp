#include <lissom/rig/key_reduction.hpp>
#include <support/allocations.hpp>

#include "rig_support.hpp"

namespace rig_test {

DOCTEST_TEST_CASE("reachable clips are met by the main channels, with curves as smooth as the true ones") {
  for (const bool fk : {false, true}) {
    NativeRig rig = ready_rig({.fk = fk});
    const ControlCurves truth = synthetic::random_curves(rig.layout(), 11, 60);
    const Points<double> targets = synthetic::points_under(rig, truth);
    const RigSolution solution = must(solve_rig(rig, {targets.view()}));
    DOCTEST_CHECK(solution.error.mean < 0.1 * mm);
    DOCTEST_CHECK(solution.error.worst < 2 * mm);
    DOCTEST_CHECK(synthetic::roughness(solution.curves) < 2 * synthetic::roughness(truth));
    DOCTEST_CHECK(synthetic::error_between_keys(rig, solution.curves) <
                  1.5 * synthetic::error_between_keys(rig, truth));
    for (int c = 0; c < truth.channels; ++c) {
      if (rig.layout().channels[c].use != ChannelUse::main)
        DOCTEST_CHECK(std::abs(solution.curves[59][c] - truth[59][c]) < 1e-3);
    }
    const RigSolution plain = must(solve_rig(rig, {targets.view()}, RigOptions::plain()));
    DOCTEST_CHECK(plain.error.mean < 0.1 * mm);
    DOCTEST_CHECK(synthetic::roughness(plain.curves) < 8 * synthetic::roughness(truth));
  }
}

DOCTEST_TEST_CASE("a rig that is modelled in centimetres and placed in metres is solved as well") {
  RigDescription description = ready_description();
  const Points<double> targets = walk_targets(must(NativeRig::create(description)), 0.5);
  description.placement.scale = V::Constant(0.01);
  for (RigNode& node : description.nodes) {
    node.rest.translation *= 100;
    for (Constraint& c : node.constraints) c.offset *= 100, c.tip *= 100, c.length *= 100;
  }
  const RigSolution solution = must(solve_rig(must(NativeRig::create(description)), {targets.view()}));
  DOCTEST_CHECK(solution.error.worst < 2 * mm);
  DOCTEST_CHECK(solution.recoveries == 0);
}

DOCTEST_TEST_CASE("a Jacobian serves several frames, and is dropped before it costs accuracy") {
  RigDescription description = ready_description();
  // Without tweaks, nothing hides an error that an old Jacobian cannot see.
  for (Channel& channel : description.channels) {
    if (channel.use == ChannelUse::tweak || channel.name.find("_fk") != std::string::npos)
      channel.use = ChannelUse::locked;
  }
  NativeRig rig = must(NativeRig::create(description));
  auto solver = must(RigSolver<NativeRig>::create(rig));
  for (const unsigned seed : {2U, 4U, 5U}) {
    const Points<double> targets = synthetic::points_under(rig, synthetic::random_curves(rig.layout(), seed, 120));
    const RigSolution solution = must(solve_rig(solver, {targets.view()}));
    DOCTEST_CHECK(solution.evaluations < 13 * 120);  // A new Jacobian takes 17.
    DOCTEST_CHECK(solution.error.worst < 0.2 * mm);
    DOCTEST_CHECK(must(solve_rig(solver, {targets.view()})).curves.values == solution.curves.values);
  }
}

DOCTEST_TEST_CASE("a black box in single precision takes few evaluations") {
  NativeRig rig = ready_rig();
  auto solver = must(RigSolver<AnyBox>::create(boxed(rig), {.tweaks = false}));
  // An error can creep up a little in each frame, until a new Jacobian is taken.
  for (const unsigned seed : {2U, 12U}) {
    const Points<double> targets = synthetic::points_under(rig, synthetic::random_curves(rig.layout(), seed, 120));
    const RigSolution solution = must(solve_rig(solver, {targets.view()}));
    DOCTEST_CHECK(solution.error.mean < 0.1 * mm);
    DOCTEST_CHECK(solution.error.worst < 1 * mm);
    DOCTEST_CHECK(solution.evaluations <= 12 * 120);
  }
}

DOCTEST_TEST_CASE("a walk far away that spins round twice is followed without a flip") {
  NativeRig rig = ready_rig();
  Points<double> targets = walk_targets(rig, 3);
  for (int frame = 0; frame < targets.view().size(); ++frame) {
    const Eigen::AngleAxisd turn(pi + 4 * pi * frame / 90, V::UnitY());
    const StridedVectors<double> points = targets.view()[frame];
    const V hips = points[0];
    for (int p = 0; p < points.size; ++p) points.set(p, turn * (points[p] - hips) + hips + V(40, 0, -25));
  }
  for (const RigOptions& options : {RigOptions{}, {.by_groups = false}, {.groups = {{"torso"}, {"spine_bend"}}}}) {
    const RigSolution solution = must(solve_rig(rig, {targets.view()}, options));
    DOCTEST_CHECK(solution.error.worst < 2 * mm);
    DOCTEST_CHECK(solution.cuts.size() == 1);
    DOCTEST_CHECK(synthetic::error_between_keys(rig, solution.curves) < 20 * mm);
  }
  DOCTEST_CHECK(must(solve_rig(rig, {targets.view()}, {.polish = false})).error.mean < 2 * mm);
}

DOCTEST_TEST_CASE("a prop or helper that hangs from no part of the body keeps its motion") {
  const auto person = synthetic::person<double>();
  std::vector<Joint<double>> joints(person.size());
  for (int joint = 0; joint < person.size(); ++joint) joints[joint] = person.joint(joint);
  joints.push_back({"Flail", none});
  joints.push_back({"Chain", person.size(), {.translation = {0, 0.4, 0}}});
  joints.push_back({"Ball", person.size() + 1, {.translation = {0, 0.3, 0}}});
  joints.push_back({.name = "Helper", .parent = person.size(), .translates = true});
  const Skeleton<double> both = must(Skeleton<double>::create(joints));
  Clip<double> clip(both, 30, 1.0 / 30);
  for (int frame = 0; frame < clip.size(); ++frame) {
    const auto turned = [&](const V& axis) { return exp_map<double>(axis * (2.5 + 0.2 * frame)); };
    set_local_transform(both, clip[frame], person.size(), {V(3, 1, 0.02 * frame), turned(V::UnitY())});
    clip[frame].rotations.set(person.size() + 1, turned(V::UnitX()));
    set_local_transform(both, clip[frame], both.find("Helper"), {V(0.5, 0, 0.03 * frame)});
  }
  NativeRig rig = must(NativeRig::create(must(humanoid_rig(both, must(Humanoid::find(both))))));
  const RigTargets targets = must(clip_targets(rig, both, clip, JointMatch::one_to_one(both.size())));
  const PlayedRig played = must(play_rig(rig, must(solve_rig(rig, targets)).curves));
  for (const int joint : {both.find("Ball"), both.find("Helper")}) {
    for (int frame = 0; frame < clip.size(); ++frame) {
      const V expected = world_transform(both, clip[frame], joint).translation;
      DOCTEST_CHECK((world_transform(played.skeleton, played.clip[frame], joint).translation - expected).norm() <
                    2 * mm);
    }
  }
}

DOCTEST_TEST_CASE("a solver that has lost track notices, and starts afresh") {
  // Past 1 the point stops, so nothing shows the way back: an IK target that is out of reach.
  const AnyBox rig({{{.name = "a", .kind = ChannelKind::length, .roams = true}}, {{"p"}}},
                   [](std::span<const double> values, std::span<V> points) {
                     points[0] = {minimum(values[0], 1.0), 0, 0};
                   });
  const Points<double> targets = along_x(20, [](int frame) { return minimum(1.0, 1.5 - 0.1 * frame); });
  const RigSolution solution = must(solve_rig(rig, {targets.view()}, {.pins = {{"a", 3, 0, 2}}}));
  DOCTEST_CHECK(solution.error.worst < mm);
  DOCTEST_CHECK(solution.recoveries == 1);
  DOCTEST_CHECK(must(solve_rig(rig, {targets.view()}, {.pins = {{"a", 3, 0, 2}}, .recover = false})).error.worst > 0.1);
}

DOCTEST_TEST_CASE("pins, locks and bounds hold, and a tweak takes only what is left") {
  const Points<double> targets = along_x(20, [](int frame) { return 0.01 * frame; });
  const auto solved = [&](const RigOptions& options) {
    return must(solve_rig(two_sliders(ChannelUse::tweak), {targets.view()}, options));
  };
  DOCTEST_CHECK(solved({}).curves[19][1] == 0);
  const RigSolution bounded = solved({.rules = {{.channel = "a", .upper = 0.1}}});
  DOCTEST_CHECK(bounded.curves[5][1] == 0);
  DOCTEST_CHECK(bounded.curves[19][0] == 0.1);
  DOCTEST_CHECK(std::abs(bounded.curves[19][1] - 0.09) < mm);
  const RigSolution locked = solved({.rules = {{.channel = "a", .upper = 0.1}, {"b", ChannelUse::locked}}});
  DOCTEST_CHECK(locked.error.worst == doctest::Approx(0.09));
  DOCTEST_CHECK(locked.error.worst_frame == 19);
  const RigSolution pinned = solved({.pins = {{"a", 0.3, 5, 9}}});
  for (int frame = 0; frame < 20; ++frame)
    DOCTEST_CHECK((pinned.curves[frame][0] == 0.3) == (frame >= 5 && frame <= 9));
  DOCTEST_CHECK(pinned.error.worst < 2 * mm);
}

DOCTEST_TEST_CASE("a pinned switch hands a limb over to its other controls") {
  const NativeRig rig = ready_rig();
  const Points<double> targets = walk_targets(rig);
  DOCTEST_CHECK(must(solve_rig(rig, {targets.view()}, {.pins = {{"arm.L.ik", 0, 10, 30}}})).error.worst < 3 * mm);
}

DOCTEST_TEST_CASE("the weights share a conflict out as the objective says") {
  const Points<double> at_one = along_x(1, [](int) { return 1; });
  const ControlCurves guide{2, {0.0}, {0.2, missing<double>}};
  const RigOptions options{.joint_weight = 3, .guide_weight = 2, .weights = {{"p", 2}}};
  DOCTEST_CHECK(must(solve_rig(two_sliders(ChannelUse::locked), {at_one.view(), &guide}, options)).curves[0][0] ==
                doctest::Approx((6 * 1 + 2 * 0.2) / 8).epsilon(1e-3));

  const AnyBox twins({{{"a", ChannelKind::length}}, {{"hip", 0}, {"toe", 3}}},
                     [](std::span<const double> values, std::span<V> points) {
                       points[0] = points[1] = {values[0], 0, 0};
                     });
  auto solver = must(RigSolver<AnyBox>::create(twins, {.level_weight = [](int level) { return 1.0 + level; }}));
  solver.update(std::array{V(0, 0, 0), V(1, 0, 0)}, 0.1);
  DOCTEST_CHECK(solver.values()[0] == doctest::Approx(0.8).epsilon(1e-3));
}

DOCTEST_TEST_CASE("updates allocate nothing, pass over gaps, and roll back") {
  const NativeRig rig = ready_rig({.poles = true});
  const Points<double> targets = walk_targets(rig);
  auto solver = must(RigSolver<NativeRig>::create(rig));
  const std::vector<V> gap(rig.layout().points.size(), V::Constant(missing<double>));
  RigFit skipped;
  DOCTEST_CHECK(support::allocations_in([&] {
                  for (int frame = 0; frame < 20; ++frame) solver.update(targets.view()[frame], 1.0 / 30);
                  skipped = solver.update(gap, 1.0 / 30);
                }) == 0);
  DOCTEST_CHECK(skipped.status == RigStatus::skipped);
  auto copy = solver;
  DOCTEST_CHECK(solver.update(targets.view()[21], 1.0 / 30).max_error < 2 * mm);
  copy.update(targets.view()[21], 1.0 / 30);
  DOCTEST_CHECK(std::equal(copy.values().begin(), copy.values().end(), solver.values().begin()));
}

DOCTEST_TEST_CASE("NaN and unknown names get errors that name the control") {
  const auto failing_from = [](double limit) {
    return AnyBox({{{"a", ChannelKind::length}, {"reach", ChannelKind::length}}, {{"p"}}},
                  [=](std::span<const double> v, std::span<V> points) {
                    points[0] = {v[1] < limit ? v[1] : missing<double>, v[0], 0};
                  });
  };
  const Points<double> targets = along_x(20, [](int frame) { return 0.05 * frame; });
  expect_error(solve_rig(failing_from(0.01), {targets.view()}), "NaN when channel 'reach'");
  expect_error(solve_rig(failing_from(0.5), {targets.view()}), "NaN as channel 'reach'");
  expect_error(solve_rig(failing_from(9), {targets.view()}, {.pins = {{"raech"}}}),
               "no channel or control named 'raech'");
  expect_error(solve_rig(failing_from(9), {targets.view()}, {.weights = {{"q"}}}), "no joint named 'q'");
}

DOCTEST_TEST_CASE("a rig in which too many channels move too many points is refused while it is probed") {
  RigLayout layout{.points = Vector<RigPoint>(most_rig_parts)};
  for (int c = 0; c < 2'000; ++c) layout.channels.push_back({String("c" + std::to_string(c))});
  int calls = 0;
  const AnyBox rig(layout, [&](std::span<const double>, std::span<V> points) {
    std::fill(points.begin(), points.end(), V::Constant(++calls));
  });
  expect_error(RigSolver<AnyBox>::create(rig), "the rig is too large");
  DOCTEST_CHECK(calls < 510);
}

DOCTEST_TEST_CASE("targets that are worked out on request give the curves of stored ones") {
  const NativeRig rig = ready_rig();
  const auto person = synthetic::person<double>();
  const Clip<double> walk = synthetic::walk(person, {.seconds = 0.3, .rate = 30});
  const RigTargets on_request = must(clip_targets(rig, person, walk, JointMatch::one_to_one(person.size())));
  DOCTEST_CHECK(must(solve_rig(rig, on_request)).curves.values ==
                must(solve_rig(rig, {walk_targets(rig, 0.3).view()})).curves.values);
}

DOCTEST_TEST_CASE("reduced keys play within the stated error") {
  NativeRig rig = ready_rig();
  const Points<double> targets = walk_targets(rig);
  const ControlCurves full = must(solve_rig(rig, {targets.view()})).curves;
  const Points<double> exact = synthetic::points_under(rig, full);
  for (const double tolerance : {0.0, 1 * mm, 10 * mm}) {
    const ReducedCurves reduced = must(reduce_keys(rig, full, tolerance));
    const Points<double> played = synthetic::points_under(rig, fill_between_keys(rig.layout(), reduced.curves));
    double worst = 0;
    for (int frame = 0; frame < full.size(); ++frame) {
      for (int p = 0; p < exact.view().first.size; ++p)
        worst = maximum(worst, (played.view()[frame][p] - exact.view()[frame][p]).norm());
    }
    DOCTEST_CHECK(worst <= tolerance);
    DOCTEST_CHECK(worst == doctest::Approx(reduced.max_error));
    if (tolerance > mm) DOCTEST_CHECK(reduced.keys < std::ssize(full.values) / 8);
  }
}

}  // namespace rig_test
