// A layout from the names of joints, and its unit and axes from the body.
#include <lissom/sensor/conventions.hpp>
#include <support/vendor_bodies.hpp>
#include <synthetic/random.hpp>

namespace sensor_test {

using namespace vendor_bodies;
namespace {

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char c : text) c == ' ' ? void(words.emplace_back()) : words.back().push_back(c);
  return words;
}

std::string_view joint_at(const FoundLayout& found, const std::vector<std::string>& names, BodyPoint point) {
  for (std::size_t joint = 0; joint < names.size(); ++joint) {
    if (found.joints[joint].point == point) return names[joint];
  }
  return "";
}

TEST_CASE("each sensor is found from its names, in any order and letter case") {
  synthetic::Random random(1);
  for (const SensorLayout& layout : sensors::all) {
    std::vector<std::string> names = joint_names(layout);
    random.shuffle(names);
    for (std::string& name : names) name = detail::folded(name);
    names.emplace_back("Racket");
    const auto found = find_layout(names);
    REQUIRE_MESSAGE(static_cast<bool>(found), layout.name);
    CHECK(found->sensor.name == layout.name);
    const auto frame = sensor_frame<float>(found->layout(), [&](int joint) {
      return SensorSample<float>{
          converted<float, double>(seen_place(names[joint]).cwiseProduct(vendor_scale(layout.name))), 1};
    });
    const auto own = sensor_frame<float>(layout, [&](int joint) {
      return SensorSample<float>{vendor_place(layout, joint), 1};
    });
    expect_the_person(frame, static_cast<int>(std::count_if(own.confidences.begin(), own.confidences.end(),
                                                            [](float c) { return c > 0; })));
    CHECK(layout_named(layout.name)->name == layout.name);
  }
  CHECK(layout_named("Orbbec Femto")->name == "azure_kinect");
  CHECK(layout_named("kinect").error().message.find("kinect_v2, kinect_v1") != std::string::npos);
}

TEST_CASE("the vendors' other spellings are the same joints") {
  for (const auto& [layout, prefix] : {std::pair{sensors::azure_kinect, "K4ABT_JOINT_"},
                                       {sensors::kinect_v2, "JointType_"},
                                       {sensors::kinect_v1, "NUI_SKELETON_POSITION_"},
                                       {sensors::nuitrack, "JOINT_"},
                                       {sensors::zed_38, "sl::BODY_38_PARTS::"},
                                       {sensors::mediapipe, "PoseLandmark."}}) {
    std::vector<std::string> names = joint_names(layout);
    for (std::string& name : names) name = prefix + std::string(name == "SPINE_NAVEL" ? "SPINE_NAVAL" : name);
    CHECK(find_layout(names)->sensor.name == layout.name);
  }
}

TEST_CASE("other skeletons are not taken for a sensor's") {
  const auto smpl = words_of(
      "pelvis left_hip right_hip spine1 left_knee right_knee spine2 left_ankle right_ankle spine3 left_foot right_foot "
      "neck left_collar right_collar head left_shoulder right_shoulder left_elbow right_elbow left_wrist right_wrist "
      "left_hand right_hand");
  const auto coco = words_of(
      "nose left_eye right_eye left_ear right_ear left_shoulder right_shoulder left_elbow right_elbow left_wrist "
      "right_wrist left_hip right_hip left_knee right_knee left_ankle right_ankle");
  const auto rebuilt = words_of(
      "Waist Spine Chest Neck Head HeadTip LeftCollar LeftUpperArm LeftForearm LeftHand RightCollar RightUpperArm "
      "RightForearm RightHand LeftUpperLeg LeftLowerLeg LeftFoot LeftToes RightUpperLeg RightLowerLeg RightFoot "
      "RightToes");
  using enum BodyPoint;
  for (const auto& names : {smpl, coco, rebuilt}) CHECK(!find_layout(names)->is_known());
  CHECK(joint_at(*find_layout(smpl), smpl, spine) == "spine2");
  CHECK(joint_at(*find_layout(smpl), smpl, right_toe) == "right_foot");
  CHECK(joint_at(*find_layout(smpl), smpl, left_hand) == "left_hand");
  CHECK(joint_at(*find_layout(coco), coco, right_ear) == "right_ear");
  CHECK(joint_at(*find_layout(rebuilt), rebuilt, pelvis) == "Waist");
  CHECK(joint_at(*find_layout(rebuilt), rebuilt, spine) == "Spine");
  CHECK(joint_at(*find_layout(rebuilt), rebuilt, left_ankle) == "LeftFoot");
  CHECK(joint_at(*find_layout(rebuilt), rebuilt, left_wrist) == "LeftHand");
}

TEST_CASE("a user's own layout is found, and a named sensor's joints may be numbered") {
  using enum BodyPoint;
  static constexpr SensorJoint joints[] = {
      {"a", none, left_shoulder}, {"b", none, right_shoulder}, {"c", none, left_hip}, {"d", none, right_hip},
      {"e", 2, left_knee},        {"f", 3, right_knee},        {"g", 4, left_ankle},  {"h", 5, right_ankle}};
  const std::array mine = {SensorLayout{"mine", joints}};
  const auto found = find_layout(words_of("H G F E D C B A"), mine);
  CHECK(found->sensor.name == "mine");
  CHECK(found->joints[0].point == right_ankle);
  CHECK(found->joints[0].parent == 2);

  std::vector<std::string> numbers(33);
  for (std::size_t joint = 0; joint < numbers.size(); ++joint) numbers[joint] = "landmark" + std::to_string(joint);
  CHECK(find_layout(numbers, sensors::mediapipe)->joints[25].point == left_knee);
  CHECK(find_layout(numbers, sensors::zed_34).error().message == "there are 33 joints, but zed_34 has 34");
  CHECK(find_layout(numbers).error().message.starts_with("no joint is named as the left_hip"));
  CHECK(find_layout(joint_names(sensors::kinect_v2), sensors::azure_kinect).error().message ==
        "the joints are those of kinect_v2, not of azure_kinect");
}

// The person in Azure Kinect's joints, with `change` applied to its numbers.
SensorFrame<float> changed_frame(const SensorLayout& layout, const Eigen::Matrix3f& change) {
  return sensor_frame<float>(layout, [&](int joint) {
    return SensorSample<float>{change * vendor_place(sensors::azure_kinect, joint), 2};
  });
}

TEST_CASE("any unit and any of the 48 axis conventions are found from the body") {
  std::array order = {0, 1, 2};
  do {
    for (int signs = 0; signs < 8; ++signs) {
      Eigen::Matrix3f change = Eigen::Matrix3f::Zero();
      const float scale = std::array{1.0F, 0.1F, 0.001F, 1 / 25.4F}[signs % 4];
      for (int axis = 0; axis < 3; ++axis) change(axis, order[axis]) = (signs >> axis & 1) != 0 ? -scale : scale;
      const std::array frames = {changed_frame(sensors::azure_kinect, change)};
      const SensorFrame<float> frame =
          changed_frame(fit_conventions<float>(sensors::azure_kinect, frames, false), change);
      using enum BodyPoint;
      CHECK((frame[head] - frame[pelvis] - Vec3<float>(0, 0.65F, 0)).norm() < 1e-4);
      const Vec3<float> left = (frame[left_hip] - frame[right_hip]).normalized();
      CHECK(left.cross(Vec3<float>::UnitY()).dot(frame[nose] - frame[head]) == doctest::Approx(0.1).epsilon(1e-3));
    }
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST_CASE("a sensor's own axes stand for one who lies down, but not for a logger that negates Y") {
  const Eigen::Matrix3f flipped = Vec3<float>(1, -1, 1).asDiagonal();
  const std::array mirrored = {changed_frame(sensors::azure_kinect, flipped)};
  expect_the_person(changed_frame(fit_conventions<float>(sensors::azure_kinect, mirrored), flipped), 23);

  const std::array lying = {
      changed_frame(sensors::azure_kinect, Eigen::AngleAxisf(1.5F, Vec3<float>::UnitZ()).matrix())};
  const SensorLayout kept = fit_conventions<float>(sensors::azure_kinect, lying);
  CHECK(kept.axes == sensors::azure_kinect.axes);
  CHECK(kept.unit == sensors::azure_kinect.unit);
  CHECK(!kept.hip_centred);
}

}  // namespace
}  // namespace sensor_test
