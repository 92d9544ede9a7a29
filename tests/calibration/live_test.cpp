#include <lissom/calibration/labels.hpp>
#include <lissom/calibration/trial_recorder.hpp>
#include <lissom/pipeline/solve_take.hpp>
#include <support/allocations.hpp>

#include "lab.hpp"

namespace lab {
namespace {

std::vector<std::string> kinect_names() {
  std::vector<std::string> names = {"SpineBase", "SpineMid", "Neck", "Head", "SpineShoulder"};
  for (const std::string part : {"Shoulder", "Elbow", "Wrist", "Hand", "Hip", "Knee", "Ankle", "Foot"})
    names.insert(names.end(), {part + "Left", part + "Right"});
  return names;
}

}  // namespace

TEST_CASE("depth-sensor joints give a skeleton within a second and refine it, without allocating") {
  const Lab kinect(kinect_names(), SensorSet::depth);
  Wearer person = kinect.wearer({.scale = 0.85, .noise = 0.015});
  person.move(300);
  auto calibrator =
      *Calibrator<double>::create(kinect.body, ready_sensors(kinect.body, kinect_names(), SensorSet::depth));
  auto recorder = *TrialRecorder<double>::create(21);
  const SizeEstimate<double>& thigh = calibrator.result().sizes[kinect.size("thigh")];
  std::array<SizeEstimate<double>, 3> found;
  int solved = 0;
  const std::size_t allocations = support::allocations_in([&] {
    for (int frame = 0; frame < 300; ++frame) {
      recorder.add(person.points.view()[frame]);
      if ((frame == 0 || frame == 29 || frame == 299) && calibrator.solve(recorder.trial())) found[solved++] = thigh;
    }
  });
  CHECK(allocations == 0);
  REQUIRE(solved == 3);
  for (const auto& estimate : found) CHECK(abs(estimate.value - person.sizes[kinect.size("thigh")]) < 3 * estimate.sd);
  CHECK(found[1].sd < 0.6 * found[0].sd);

  recorder.reset();
  CHECK(!calibrator.solve(recorder.trial()));
  CHECK(thigh.value == found[2].value);
}

TEST_CASE("the recorder keeps an even sample of the whole stream") {
  auto recorder = *TrialRecorder<double>::create(2, 8);
  for (int frame = 0; frame < 100; ++frame) {
    const std::array<double, 6> points{0, 0, 0, double(frame), 1, 1};
    recorder.add({points.data(), 2});
  }
  REQUIRE(recorder.size() == 7);
  for (int i = 0; i < 7; ++i) CHECK(recorder.trial().positions[i][1].x() == 16 * i);
}

TEST_CASE("a calibrator gives each person the same result, whoever came before") {
  auto calibrator = *Calibrator<double>::create(trackers().body, trackers().sensors);
  Wearer before = trackers().wearer({.seed = 9, .scale = 0.7});
  before.move(40);
  const Wearer person = trackers().posed();
  REQUIRE(calibrator.solve(before.trial()));
  CHECK(support::allocations_in([&] { static_cast<void>(calibrator.solve(person.trial())); }) == 0);
  CHECK(largest_difference(calibrator.result(), trackers().solve(person)) < 1e-12);
}

TEST_CASE("float agrees with double") {
  const Wearer person = markers().posed();
  const BodyModel<float> body = standard_body<float>();
  auto sensors = ready_sensors(body, person.points.names, SensorSet::markers);
  for (BodySensor<float>& sensor : sensors) sensor.noise = 0.002F;
  const Points<float> points{
      person.points.names, person.points.times, {person.points.positions.begin(), person.points.positions.end()}};
  const auto single = calibrate<float>(body, sensors, {.positions = points.view(), .poses = person.poses});
  REQUIRE(single);
  const Found exact = markers().solve(person);
  for (std::size_t k = 0; k < exact.sizes.size(); ++k) {
    CHECK(abs(single->sizes[k].value - exact.sizes[k].value) < 3e-4);
    CHECK(abs(single->sizes[k].sd - exact.sizes[k].sd) < 3e-4);
  }
}

TEST_CASE("a whole take is solved to the motion that made it") {
  for (const auto& [lab, bound] : {std::pair(&markers(), 0.008), std::pair(&trackers(), 0.05)}) {
    const Wearer posed = lab->posed();
    Wearer moving = lab->wearer();
    const Clip<double> truth = moving.move(60);
    const Found found = lab->solve(posed);
    const Skeleton<double> skeleton = calibrated_skeleton(lab->body.skeleton, found);
    const auto take = solve_take(skeleton, lab->sensors, found, moving.trial());
    REQUIRE(take);
    const Points<double> ours = world_positions(skeleton, take->clip), real = world_positions(moving.skeleton, truth);
    double off = 0;
    for (int i = 0; i < 60 * 24; ++i)
      off += (ours.view()[i / 24][i % 24] - real.view()[i / 24][i % 24]).norm() / (60 * 24);
    CHECK(off < bound);
    CHECK(take->mean_error < 0.005);
  }
}

TEST_CASE("set-ups are known by their labels, with any prefix, case or separator") {
  const BodyModel<double>& body = markers().body;
  const auto joints = [&](const std::vector<std::string>& labels) {
    const auto sensors = recognise_sensors(body, labels);
    std::string text = sensors.error().message;
    for (std::size_t i = 0; sensors && i < sensors->size(); ++i)
      text.append(body.skeleton.name((*sensors)[i].joint)) += " ";
    return text;
  };
  for (const std::vector<std::string>& labels : {std::vector<std::string>{"LASI", "RHEE", "*12", "C7"},
                                                 {"Anna:lasi", "Anna:rhee", "Anna:c7"},
                                                 {"Anna_LASI", "Anna_RHEE", "Anna_C7"},
                                                 {"L.ASIS", "r_calc", "C7_study"}})
    CHECK(joints(labels) == "Hips RightFoot Spine1 ");
  CHECK(joints({"Headset", "left hand", "Controller_R"}) == "Head LeftHand RightHand ");
  CHECK(joints({"HIP_LEFT", "KNEE_LEFT", "ANKLE_LEFT"}) == "Hips LeftUpLeg LeftLeg ");
  CHECK(joints({"A:LASI", "A:RASI", "B:LASI"}).ends_with("two subjects"));
  CHECK(joints({"a", "b", "C7"}).starts_with("only 0 of its 3 labels"));
  CHECK(markers().sensors.size() == 41);

  Vector<BodySensor<double>> sensors = trackers().sensors;
  REQUIRE(find_points(sensors, std::vector<std::string>{"Bo:waist", "Bo:L_Hand"}));
  CHECK((sensors[0].point == none && sensors[1].point == 0 && sensors[2].point == 1));
  says(find_points(sensors, std::vector<std::string>{"A:Head", "B:Head"}).error(), "both 'A:Head' and 'B:Head'");
}

}  // namespace lab
