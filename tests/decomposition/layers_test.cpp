#include <numeric>

#include "motions.hpp"

namespace motions {

TEST_CASE("the three layers give back the input, and two of them what smooth gives") {
  const Clip input = noisy(walk());
  for (Options options : {Options{}, Options::plain(), Options{.spacing = lissom::Spacing::dynamic}}) {
    const auto layers = lissom::decompose(person(), input, options);
    REQUIRE(layers);
    CHECK(distance(*lissom::compose(person(), *layers, {}, 1), input) < 1e-12);
    CHECK(distance(*lissom::compose(person(), *layers, {.weight = 0}), layers->base) < 1e-12);
    for (const double weight : {1.0, 0.5}) {
      options.detail.weight = weight;
      CHECK(distance(*lissom::compose(person(), *layers, options.detail), smoothed(input, options)) < 1e-12);
    }
  }
}

TEST_CASE("with a fixed cutoff the layers give back the input across a cut, and a loop's do too") {
  Clip input = noisy(walk());
  for (int frame = 50; frame < input.size(); ++frame)
    input[frame].translations.set(0, input[frame].translations[0] + Vec3(0, 0, 20));
  for (const Options& options : {Options{.cutoff = 6}, Options{.loop = true, .cutoff = 6}}) {
    const auto layers = *lissom::decompose(person(), input, options);
    CHECK(layers.report.cuts == 1);
    CHECK(distance(*lissom::compose(person(), layers, {}, 1), input) < 1e-12);
    CHECK(distance(*lissom::compose(person(), layers), smoothed(input, options)) < 1e-12);
  }
}

TEST_CASE("the latents are a clip of fewer frames that follows the base") {
  const auto layers =
      *lissom::decompose(person(), walk(4), {.base_rate = 5, .interpolation = lissom::Interpolation::linear});
  REQUIRE(layers.latents.size() == 21);
  CHECK(layers.latents.times().back() == layers.base.times().back());
  for (int i = 0; i < layers.latents.size(); ++i) {
    const auto frame = static_cast<int>(std::lround(layers.latents.times()[i] * 60));
    CHECK((layers.latents[i].translations[0] - layers.base[frame].translations[0]).norm() < 0.01);
  }
}

TEST_CASE("detail scales a swing about its base, for each joint and over time") {
  const int arm = person().find("LeftArm"), head = person().find("Head");
  Clip clip(person(), 360, 1.0 / 60);
  for (int frame = 0; frame < clip.size(); ++frame) {
    for (const int joint : {arm, head}) twist(clip, frame, joint, {0.3 * std::cos(turn * 3 * frame / 60), 0, 0});
  }
  std::vector<double> by_joint(person().size(), 1), by_frame(clip.size(), 1);
  by_joint[arm] = 0.25;
  std::fill(by_frame.begin() + 180, by_frame.end(), 0.5);
  const Clip result = smoothed(clip, {.detail = {2, by_joint, by_frame}});
  const auto swing = [&](int frame, int joint) { return lissom::log_map(result[frame].rotations[joint]).x(); };
  CHECK(swing(160, head) == doctest::Approx(0.6).epsilon(0.005));
  CHECK(swing(160, arm) == doctest::Approx(0.15).epsilon(0.005));
  CHECK(swing(200, head) == doctest::Approx(0.3).epsilon(0.005));
}

TEST_CASE("the dynamic spacing is more accurate than the uniform one for the same count") {
  const int arm = person().find("LeftArm");
  Clip punch(person(), 480, 1.0 / 120);
  for (int frame = 0; frame < punch.size(); ++frame) {
    twist(punch, frame, arm, {0, std::exp(-lissom::squared((frame - 200) / 12.0)) + 0.1 * std::sin(frame / 100.0), 0});
  }
  for (const auto interpolation : {lissom::Interpolation::cubic, lissom::Interpolation::linear}) {
    Options options{.base_cutoff = 30, .latent_rate = 8, .interpolation = interpolation, .cutoff = 30};
    const auto uniform = *lissom::decompose(person(), punch, options);
    options.spacing = lissom::Spacing::dynamic;
    const auto dynamic = *lissom::decompose(person(), punch, options);
    REQUIRE(dynamic.latents.size() == uniform.latents.size());
    CHECK(distance(dynamic.base, punch) < 0.3 * distance(uniform.base, punch));
  }
}

TEST_CASE("the layers of points add up, and have no residual in a gap") {
  Points points = noisy(traced(even_times(200, 60), circle), 0.01);
  points.view()[50].set(0, Vec3::Constant(lost));
  const auto layers = *lissom::decompose(points.view());
  for (std::size_t i = 0; i < points.positions.size(); ++i) {
    const double sum = layers.base[i] + layers.controllable[i] + layers.residual[i];
    CHECK((i / 3 == 50 ? layers.residual[i] == 0 : std::abs(sum - points.positions[i]) < 1e-12));
  }
}

TEST_CASE("float poses in an engine's layout give the result of double ones") {
  const Clip input = noisy(walk(2));
  const auto skeleton = synthetic::person<float>();
  const auto joints = static_cast<std::size_t>(skeleton.size());
  std::vector<std::array<float, 8>> bones(joints * input.size());  // w, x, y, z, then a translation and padding
  constexpr std::ptrdiff_t stride = sizeof(bones[0]);
  const lissom::ClipView<float> view{
      {{bones[0].data(), skeleton.size(), stride, lissom::QuatOrder::wxyz}, {&bones[0][4], 1, stride}},
      input.times(),
      stride * skeleton.size(),
      stride * skeleton.size()};
  for (int frame = 0; frame < input.size(); ++frame) {
    for (int joint = 0; joint < skeleton.size(); ++joint)
      view[frame].rotations.set(joint, input[frame].rotations[joint].cast<float>());
    view[frame].translations.set(0, input[frame].translations[0].cast<float>());
  }
  REQUIRE(lissom::smooth(skeleton, view, {.detail = {1.5F}}));
  const Points expected = positions(smoothed(input, {.detail = {1.5}}));
  const auto result = lissom::world_positions(skeleton, view);
  const auto differ = [](float a, double b) { return std::abs(a - b) > 1e-4; };
  CHECK(std::inner_product(result.positions.begin(), result.positions.end(), expected.positions.begin(), 0, std::plus(),
                           differ) == 0);
}

TEST_CASE("a bad argument is named, and changes nothing") {
  Clip clip = noisy(walk(1));
  const Clip before = clip;
  const std::vector<double> three(3, 1);
  const auto message = [&](const Options& options, const lissom::Certainty<double>& certainty = {}) {
    return lissom::smooth(person(), clip, options, certainty).error().message;
  };
  CHECK(message({.base_cutoff = 0}) == "base_cutoff must be above 0");
  CHECK(message({.cutoff = lost}) == "cutoff must be above 0");
  CHECK(message({.detail = {lost}}) == "detail: every weight must be finite");
  CHECK(message({.detail = {.by_joint = three}}) == "detail.by_joint has 3 values, but needs 28 or none");
  CHECK(message({}, {.confidences = three}) == "confidences has 3 values, but needs 1680 or none");
  CHECK(distance(clip, before) == 0);
}

}  // namespace motions
