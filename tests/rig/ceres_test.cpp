#ifdef LISSOM_HAS_CERES
#include <lissom/ceres/jet_rig.hpp>
#include <lissom/ceres/rig_clip.hpp>

#include "rig_support.hpp"

namespace rig_test {

DOCTEST_TEST_CASE("a templated rig is differentiated exactly, and solved through many turns") {
  const auto arm = []<typename T>(std::span<const T> angles, std::span<Vec3<T>> points) {
    points[0] = {cos(angles[0]), sin(angles[0]), T(0)};
    points[1] = points[0] + Vec3<T>(cos(angles[0] + angles[1]), sin(angles[0] + angles[1]), T(0));
  };
  JetRig<decltype(arm), 1> rig({{{"shoulder"}, {"elbow"}}, {{"elbow"}, {"hand", 1}}}, arm);
  std::array<V, 4> derivatives;
  rig.differentiate(std::array{0.0, pi / 2}, std::array{0, 1}, derivatives);
  DOCTEST_CHECK((derivatives[1] - V(-1, 1, 0)).norm() < 1e-15);
  DOCTEST_CHECK((derivatives[3] - V(-1, 0, 0)).norm() < 1e-15);

  ControlCurves truth{2};
  for (int frame = 0; frame < 60; ++frame) {
    truth.times.push_back(frame / 30.0);
    truth.values.insert(truth.values.end(), {0.2 * frame, 1 + 0.5 * std::sin(0.2 * frame)});
  }
  const RigSolution solution = must(solve_rig(rig, {synthetic::points_under(rig, truth).view()}));
  for (std::size_t i = 0; i < truth.values.size(); ++i)
    DOCTEST_CHECK(std::abs(solution.curves.values[i] - truth.values[i]) < 1e-3);
}

DOCTEST_TEST_CASE("the whole-clip solve eases into a pin from both sides, across its windows, and keeps bounds") {
  const Points<double> targets = along_x(240, [](int) { return 0; });
  const RigOptions options{
      .temporal_weight = 100, .rules = {{.channel = "b", .upper = 0.001}}, .pins = {{"a", 0.2, 114, 116}}};
  const RigSolution live = must(solve_rig(two_sliders(ChannelUse::main), {targets.view()}, options));
  const RigSolution whole = must(solve_rig_clip(two_sliders(ChannelUse::main), {targets.view()}, options));
  DOCTEST_CHECK(live.curves[113][0] == 0);
  DOCTEST_CHECK(whole.curves[113][0] > 0.15);
  DOCTEST_CHECK(whole.curves[115][0] == 0.2);
  DOCTEST_CHECK(whole.error.worst < mm);
  DOCTEST_CHECK(synthetic::roughness(whole.curves) < synthetic::roughness(live.curves) / 10);
  for (int frame = 0; frame < 240; ++frame) DOCTEST_CHECK(whole.curves[frame][1] <= 0.001);
}

DOCTEST_TEST_CASE("the whole-clip solve meets a reachable clip with unit quaternions") {
  NativeRig rig = ready_rig();
  const ControlCurves truth = synthetic::random_curves(rig.layout(), 13, 15);
  const RigSolution solution = must(solve_rig_clip(rig, {synthetic::points_under(rig, truth).view()}));
  DOCTEST_CHECK(solution.error.mean < 0.1 * mm);
  DOCTEST_CHECK(synthetic::roughness(solution.curves) < 2 * synthetic::roughness(truth));
  const int w = index_of(rig.layout().channels, "torso.qw");
  for (int part = 0; part < 4; ++part)
    DOCTEST_CHECK(std::abs(solution.curves[7][w + part] - truth[7][w + part]) < 1e-3);
}

}  // namespace rig_test
#endif
