#include <lissom/calibration/findings.hpp>

#include "lab.hpp"

namespace lab {
namespace {

void swap_labels(Wearer& person, int a, int b, int frame) {
  const auto at = person.points.view()[frame];
  const Vec3<double> first = at[a];
  at.set(a, at[b]), at.set(b, first);
  std::swap(person.orientations[frame * at.size + a], person.orientations[frame * at.size + b]);
}

std::string first_finding(const Lab& lab, const Found& found) {
  REQUIRE(found.findings.size() == 1);
  return describe(found.findings[0], found, lab.body.skeleton, lab.sensors);
}

}  // namespace

TEST_CASE("a missing or all-zero marker has no influence") {
  const int knee = markers().sensor("LKNE");
  Lab fewer = markers();
  fewer.sensors.erase(fewer.sensors.begin() + knee);
  Wearer person = markers().posed();
  const Found without = fewer.solve(person);
  for (const double blank : {missing<double>, 0.0}) {
    for (int frame = 0; frame < 5; ++frame) person.points.view()[frame].set(knee, Vec3<double>::Constant(blank));
    const Found found = markers().solve(person);
    CHECK(largest_difference(found, without) < 1e-4);
    CHECK(first_finding(markers(), found) == "'LKNE' is never seen");
    CHECK(!is_finite(found.residuals[knee]));
  }
}

TEST_CASE("no frame needs to show every marker") {
  for (const bool moves : {false, true}) {
    Wearer person = markers().wearer({.seed = 2});
    moves ? void(person.move(150)) : void(person.strike_all());
    const auto view = person.points.view();
    for (int frame = 0; frame < view.size(); ++frame) {
      for (int m = frame * 5 / view.size(); m < 41; m += 5) view[frame].set(m, Vec3<double>::Constant(missing<double>));
    }
    const Found found = markers().solve(person, {.max_frames = 12});
    CHECK(person.size_error(found.sizes) < 0.006);
    for (const SensorEstimate<double>& sensor : found.sensors) CHECK(sensor.sightings > 0);
  }
}

TEST_CASE("the unit and the up axis do not matter") {
  for (const Lab* lab : {&markers(), &trackers()}) {
    Wearer person = lab->posed();
    const Found in_metres = lab->solve(person);
    const Quat<double> z_up = rotation_between<double>(Vec3<double>::UnitY(), Vec3<double>::UnitZ());
    for (int frame = 0; frame < 5; ++frame) {
      const auto at = person.points.view()[frame];
      for (int m = 0; m < at.size; ++m) at.set(m, z_up * at[m] * 1000);
    }
    for (Quat<double>& q : person.orientations) q = z_up * q;
    const Found found = lab->solve(person);
    CHECK(found.unit == 0.001);
    CHECK((found.upright * Vec3<double>::UnitZ()).y() == doctest::Approx(1));
    CHECK(largest_difference(found, in_metres) < 1e-6);
  }
}

TEST_CASE("a body of absurd size is refused with the likely cause") {
  Wearer person = trackers().posed();
  says(trackers().attempt(person, {.unit = 0.001}).error(), "probably in metres");
  for (double& x : person.points.positions) x *= 1000;
  says(trackers().attempt(person, {.unit = 1}).error(), "probably in millimetres");
  for (double& x : person.points.positions) x /= 25.4;
  says(trackers().attempt(person).error(), "probably in inches");
  for (double& x : person.points.positions) x = 1;
  says(trackers().attempt(person).error(), "under 1 cm tall");
  for (double& x : person.points.positions) x = 0;
  says(trackers().attempt(person).error(), "no frame shows");
}

TEST_CASE("positions that are no body's are refused") {
  Wearer person = markers().posed();
  std::mt19937 random(1);
  for (double& x : person.points.positions) x = static_cast<double>(random() % 1000) / 1000;
  says(markers().attempt(person, {.max_iterations = 20}).error(), "no body fits");
}

TEST_CASE("a badly struck pose is named, and does little harm") {
  for (const Lab* lab : {&markers(), &trackers()}) {
    Wearer person = lab->wearer();
    for (int pose = 0; pose < 5; ++pose) person.strike(pose == 2 ? 0 : pose, pose);
    const Found found = lab->solve(person);
    CHECK(first_finding(*lab, found).starts_with("pose 2 in frame 2 was badly struck"));
    CHECK(lab->body.skeleton.name(found.findings[0].joint).ends_with("Arm"));
    CHECK(person.size_error(found.sizes) < person.size_error(lab->solve(lab->posed()).sizes) + 0.002);
  }
}

TEST_CASE("swapped labels are named and put back") {
  struct Swap {
    const Lab& lab;
    std::string a, b;
    int frames;
  };
  for (const Swap& swap : {Swap{markers(), "LKNE", "RKNE", 5}, Swap{markers(), "LHEE", "LTOE", 2},
                           Swap{trackers(), "LHand", "RHand", 5}, Swap{trackers(), "LFoot", "RFoot", 5}}) {
    CAPTURE(swap.a);
    Wearer person = swap.lab.posed();
    const Found clean = swap.lab.solve(person);
    const int a = swap.lab.sensor(swap.a), b = swap.lab.sensor(swap.b);
    for (int frame = 0; frame < swap.frames; ++frame) swap_labels(person, a, b, frame);
    const Found found = swap.lab.solve(person);
    CHECK(first_finding(swap.lab, found)
              .starts_with(fail("'", swap.a, "' and '", swap.b, "' were swapped in ", swap.frames).message));
    CHECK(largest_difference(found, clean) < 0.001);
    CHECK(found.sensors[a].point == (swap.frames == 5 ? b : a));
  }
}

TEST_CASE("a marker that fell off is named, and the robust loss sets it aside") {
  Wearer person = markers().posed();
  const Found clean = markers().solve(person);
  for (int frame = 2; frame < 5; ++frame) person.points.view()[frame].set(markers().sensor("RTHI"), {5, 0.01, 3});
  const Found found = markers().solve(person);
  CHECK(largest_difference(found, clean) < 0.004);
  CHECK(first_finding(markers(), found).starts_with("'RTHI' does not move with 'RightUpLeg'"));
}

TEST_CASE("trackers with other axes than expected are taken as they are") {
  Wearer person = trackers().posed();
  const Found usual = trackers().solve(person);
  const Quat<double> backwards(0, 0, 1, 0);
  for (Quat<double>& q : person.orientations) q = q * backwards;
  const Found found = trackers().solve(person);
  CHECK(largest_difference(found, usual) < 0.004);
  CHECK(found.sensors[0].mount.angularDistance(person.worn[0].rotation * backwards) < 0.15);
}

TEST_CASE("a wrong set-up is refused by name") {
  const Wearer person = trackers().posed();
  says(trackers().attempt(person, {.pose_error = 0}).error(), "pose_error");
  const MeasuredSize<double> tail[] = {{"tail", 0.2}}, centimetres[] = {{"height", 180}};
  says(trackers().attempt(person, {.measured = tail}).error(), "no size 'tail'");
  says(trackers().attempt(person, {.measured = centimetres}).error(), "in metres");
  says(markers().attempt(person).error(), "a frame has only 6");
  Lab wrong = trackers();
  wrong.sensors[1].joint = 99;
  says(wrong.attempt(person).error(), "sensor 'Waist'");
  Wearer other = person;
  other.poses[4] = 5;
  says(trackers().attempt(other).error(), "frame 4 is of pose 5");
}

}  // namespace lab
