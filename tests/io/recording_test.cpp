// Sensors' recordings, whole and as streams. tests/cli/test_capture.py takes them through capture.
#include <lissom/io/recording.hpp>
#include <support/vendor_bodies.hpp>

#include "scratch.hpp"

namespace io_test {
namespace {

// Azure Kinect's joints, `aside` millimetres to its right, each as `form` with a # for each number.
std::string recorded_joints(std::string_view form, int aside = 0) {
  std::string text;
  for (int joint = 0; joint < 32; ++joint) {
    const Vec3<float> at = vendor_bodies::vendor_place(sensors::azure_kinect, joint);
    int axis = 0;
    if (joint > 0) text += ',';
    for (const char c : form) {
      text += c != '#' ? std::string(1, c) : std::to_string(std::lround(at[axis]) + (axis == 0 ? aside : 0));
      axis += c == '#' ? 1 : 0;
    }
  }
  return text;
}

std::string recorded_header(const std::string& first = "t") {
  std::string text = first;
  for (const SensorJoint& joint : sensors::azure_kinect.joints) {
    for (const char* part : {"_x", "_y", "_z"}) text.append(",").append(joint.name).append(part);
  }
  return text + '\n';
}

std::string recorded_rows(int first, int count, std::int64_t step = 40, std::int64_t start = 0) {
  std::string text;
  for (int row = first; row < first + count; ++row)
    text += std::to_string(start + row * step) + ',' + recorded_joints("#,#,#", row) + '\n';
  return text;
}

std::string recorded_frame(int frame, std::initializer_list<std::pair<int, int>> bodies) {
  std::string text = R"({"bodies":[)";
  for (const auto& [id, aside] : bodies) {
    text += text.ends_with('[') ? "" : ",";
    text +=
        R"({"body_id":)" + std::to_string(id) + R"(,"joint_positions":[)" + recorded_joints("[#,#,#]", aside) + "]}";
  }
  return text + R"(],"timestamp_usec":)" + std::to_string(5'000'000 + 40'000 * frame) + "}";
}

Result<io::Recording<double>> whole_recording(const std::string& text, const io::RecordingOptions& options = {}) {
  const Scratch scratch;
  value_of(io::write_file(scratch / "take", text));
  return io::read_recording<double>(scratch / "take", options);
}

Result<io::Recording<double>> streamed_recording(const std::string& text, const io::RecordingOptions& options = {}) {
  io::Recording<double> take;
  std::istringstream stream(text);
  const auto read = io::stream_recording<double>(
      stream, "take",
      {[&](const FoundLayout& found) { take.found = found; },
       [&](const SensorFrame<double>& frame, double time) { take.frames.push_back(frame), take.times.push_back(time); },
       [&](const std::string& warning) { take.warnings.push_back(warning); }},
      options);
  if (!read) return read.error();
  return take;
}

// Millimetres to the sensor's right, or -1 for nobody.
long recorded_aside(const io::Recording<double>& take, int frame) {
  const double x = take.frames.at(frame)[BodyPoint::pelvis].x();
  return is_finite(x) ? std::lround(-1000 * x) - 300 : -1;
}

TEST_CASE("a recording's times are seconds from its first, whatever the logger's clock") {
  for (const auto read : {whole_recording, streamed_recording}) {
    for (const auto& [step, start] : {std::pair<std::int64_t, std::int64_t>{40, 0},
                                      {40'000, 1'715'151'474'879'921},
                                      {400'000, 123'456'789'000},
                                      {40'000'000, 1'715'151'474'879'921'000}}) {
      const auto take =
          value_of(read("Session 3\r\n\r\n" + recorded_header("timestamp") + recorded_rows(0, 15, step, start), {}));
      CHECK(take.found.sensor.name == "azure_kinect");
      CHECK(take.times.at(14) == doctest::Approx(0.56));
      CHECK(recorded_aside(take, 14) == 14);
      CHECK(take.warnings.empty());
    }
  }
}

TEST_CASE("a huge first stamp, as a logger writes for none, costs the other times no digits") {
  const std::string text =
      recorded_header() + "18446744073709551615," + recorded_joints("#,#,#") + '\n' + recorded_rows(0, 15);
  for (const auto read : {whole_recording, streamed_recording})
    CHECK(value_of(read(text, {})).times.at(15) == doctest::Approx(0.56));
}

TEST_CASE("a recording's empty and zero rows show nobody, and late rows keep their times") {
  const std::string text = recorded_header() + recorded_rows(0, 12) + "480" + std::string(96, ',') + "\n520," +
                           recorded_joints("0,0,0") + "\n560\n600," + recorded_joints("-inf,-nan(ind),NaN") + '\n' +
                           recorded_rows(17, 1) + recorded_rows(16, 1);
  for (const auto read : {whole_recording, streamed_recording}) {
    const auto take = value_of(read(text, {}));
    for (const int frame : {12, 13, 14, 15}) CHECK(recorded_aside(take, frame) == -1);
    CHECK(recorded_aside(take, 17) == 16);
    CHECK(take.times.at(17) == doctest::Approx(0.64));
  }
}

TEST_CASE("a bad row stops a file, but costs a stream only itself") {
  const std::string text = recorded_header() + recorded_rows(0, 3) + "[warning] low light\n" + recorded_rows(3, 12);
  expect_failure(whole_recording(text), ":5: column 't'");
  const auto take = value_of(streamed_recording(text));
  CHECK(take.frames.size() == 15);
  CHECK(take.warnings.at(0).starts_with("take:5: "));
}

TEST_CASE("a recording that is cut anywhere gives its whole frames, and no wrong number") {
  std::string json = R"({"frames":[)";
  for (int frame = 0; frame < 12; ++frame) json += recorded_frame(frame, {{1, 0}}) + ",";
  const std::string table = recorded_header() + recorded_rows(0, 12), row = recorded_rows(12, 1);
  for (std::size_t cut = 8; cut < 500; cut += 37) {
    for (const auto read : {whole_recording, streamed_recording}) {
      CHECK(value_of(read(json + recorded_frame(12, {{1, 0}}).substr(0, cut), {})).frames.size() == 12);
      CHECK(value_of(read(table + row.substr(0, cut / 2 + 8), {})).frames.size() == 12);
    }
  }
  const auto take = value_of(streamed_recording(table + row.substr(0, row.size() - 3)));
  CHECK(recorded_aside(take, 12) == 12);
  CHECK(!is_finite(take.frames[12][BodyPoint::right_ear]));
}

TEST_CASE("one person is followed past a bystander and under a new id, in JSON and in a table") {
  std::string json, table = recorded_header("t,body_id");
  for (int frame = 0; frame < 60; ++frame) {
    const bool is_away = frame >= 20 && frame < 40;
    const int id = frame < 20 ? 1 : 3;
    json += (is_away ? recorded_frame(frame, {{2, 1200}}) : recorded_frame(frame, {{2, 1200}, {id, frame}})) + '\n';
    table += std::to_string(40 * frame) + ",2," + recorded_joints("#,#,#", 1200) + '\n';
    if (!is_away)
      table += std::to_string(40 * frame) + ',' + std::to_string(id) + ',' + recorded_joints("#,#,#", frame) + '\n';
  }
  for (const auto read : {whole_recording, streamed_recording}) {
    for (const std::string& text : {json, table}) {
      const auto take = value_of(read(text, {}));
      for (int frame = 0; frame < 60; ++frame) CHECK(recorded_aside(take, frame) == (frame / 20 == 1 ? -1 : frame));
      CHECK(take.warnings.at(0).ends_with("followed body 1, and left out 2"));
      CHECK(recorded_aside(value_of(read(text, {.body = 2})), 50) == 1200);
      expect_failure(read(text, {.body = 9}), "there is no body 9; the ids are 1, 2, 3");
    }
  }
}

TEST_CASE("what is no recording is refused with its cause") {
  std::string crowd = recorded_header();
  for (int row = 0; row < 40; ++row)
    crowd += std::to_string(row / 2 * 40) + ',' + recorded_joints("#,#,#", row % 2 * 900) + '\n';
  for (const auto read : {whole_recording, streamed_recording}) {
    expect_failure(read("", {}), "is empty");
    expect_failure(read("a,b\n1,2\n", {}), "names no positions");
    expect_failure(read(recorded_header(), {}), "no frame shows a body");
    expect_failure(read("t,a_x,a_y,a_z\n0,1,2,3\n", {}), "no joint is named as the left_hip");
    expect_failure(read(crowd, {}), "many rows share a time");
    expect_failure(read(R"({"version": 1})", {}), "has no frames");
    expect_failure(read(R"({"frames": [}])", {}), "line 1, column 13");
    expect_failure(read(R"({"a":)" + std::string(1000, '['), {}), "nested deeper");
    expect_failure(read(R"({"bodies":[{"joint_positions":[[1,2]]}]})", {}), "three numbers");
    expect_failure(read(R"({"bodies":[{"joint_positions":[[1,2,3]]}]})", {}), "timestamp_usec is missing");
    expect_failure(read(R"({"bodies":[{"joint_positions":[[1,2,3]]}],"timestamp_usec":7})", {}),
                   "has 1 joints, not 32");
  }
}

}  // namespace
}  // namespace io_test
