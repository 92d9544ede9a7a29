#include <support/allocations.hpp>

#include "capture_scene.hpp"

namespace capture_test {

TEST_CASE("live capture starts within a second, and then allocates nothing, calibrations included") {
  const Take take;
  const auto character = synthetic::person<double>();
  auto live = *LiveCapture<double>::create(take.layout, {.character = &character});
  int waited = 0;
  CHECK(support::allocations_in([&] {
          for (std::size_t frame = 0; frame < take.frames.size(); ++frame)
            waited += live.update(take.frames[frame], take.times[frame]) ? 0 : 1;
        }) == 0);
  CHECK(waited < 30);
  CHECK(live.trouble());
}

TEST_CASE("a live frame does not depend on later ones") {
  Take take;
  const Shot whole(take, true);
  take.frames.resize(60), take.times.resize(60);
  const Shot part(take, true);
  for (int frame = 0; frame < 60; ++frame)
    CHECK((part.at(frame, "LeftHand") - whole.at(frame, "LeftHand")).norm() < 1e-9);
}

TEST_CASE("sizes and floor that were wrong at the start are refined without a jump") {
  const synthetic::Gait gait{.seconds = 20, .rate = 30, .speed = 0.2};
  const Take small({.noise = 0.002, .spikes = 0, .pitch = 0.12, .size = 0.9}, gait);
  Take take({.noise = 0.002, .spikes = 0}, gait);
  std::copy_n(small.frames.begin(), 26, take.frames.begin());
  auto live = *LiveCapture<double>::create(take.layout);
  const int knee = live.skeleton().find("LeftLeg");
  double thigh = 0, largest_growth = 0, largest_turn = 0;
  Quat<double> turn = Quat<double>::Identity();
  for (std::size_t frame = 0; frame < take.frames.size(); ++frame) {
    if (!live.update(take.frames[frame], take.times[frame])) continue;
    const double before = std::exchange(thigh, live.pose().translations[knee].norm());
    const Quat<double> last = std::exchange(turn, live.placement().rotation);
    if (before == 0) {
      CHECK(thigh < 0.41);
      continue;
    }
    largest_growth = std::max(largest_growth, abs(thigh - before));
    largest_turn = std::max(largest_turn, turn.angularDistance(last));
  }
  CHECK(abs(thigh - synthetic::thigh_length) < 0.012);
  CHECK((turn * take.into_sensor.rotation * Vec3<double>::UnitY()).y() > std::cos(0.03));
  CHECK(largest_growth < 0.003);
  CHECK(largest_turn < 0.005);
}

TEST_CASE("a copy, and a capture that was reset, repeat the same poses") {
  const Take take;
  auto live = *LiveCapture<double>::create(take.layout);
  const auto play = [&](LiveCapture<double>& capture, std::size_t from, std::size_t to) {
    for (std::size_t frame = from; frame < to; ++frame) capture.update(take.frames[frame], take.times[frame]);
    return world_transform(capture.skeleton(), capture.pose(), capture.skeleton().find("LeftToeBase")).translation;
  };
  play(live, 0, 40);
  LiveCapture<double> snapshot = live;
  const Vec3<double> end = play(live, 40, 120);
  CHECK(play(snapshot, 40, 120) == end);
  live.reset();
  CHECK((play(live, 0, 120) - end).norm() < 0.01);
}

TEST_CASE("a recorder that was reset keeps only the next take") {
  const Take first({.size = 0.8}, {.seconds = 2, .rate = 30}), second;
  auto recorder = *CaptureRecorder<double>::create(first.layout);
  for (const Take* take : {&first, &second}) {
    recorder.reset();
    CHECK_FALSE(recorder.finish());
    for (std::size_t frame = 0; frame < take->frames.size(); ++frame)
      recorder.update(take->frames[frame], take->times[frame]);
  }
  const Captured<double> again = *recorder.finish();
  const Shot fresh(second, true);
  CHECK(again.clip.size() == fresh.clip.size());
  CHECK(again.report.frames_used == fresh.report.frames_used);
  CHECK(abs(again.report.height - fresh.report.height) < 0.01);
}

}  // namespace capture_test
