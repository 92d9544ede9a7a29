#include <synthetic/walk.hpp>

#include "bvh_text.hpp"

namespace io_test {
namespace {

void expect_rows(const Rows& rows, const Rows& expected, double tolerance = 1e-6) {
  REQUIRE(rows.size() == expected.size());
  for (std::size_t frame = 0; frame < rows.size(); ++frame) {
    REQUIRE(rows[frame].size() == expected[frame].size());
    for (std::size_t k = 0; k < rows[frame].size(); ++k) {
      CHECK_MESSAGE(abs(rows[frame][k] - expected[frame][k]) <= tolerance, "frame ", frame, ": ", rows[frame][k],
                    " for ", expected[frame][k]);
    }
  }
}

}  // namespace

TEST_CASE("a round trip keeps every channel's value, through gimbal lock and past whole turns") {
  for (const std::string channels : {"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX", "ZyXxYz", "X", "Y", "ZX", "ZY", "XzY"}) {
    CAPTURE(channels);
    Rows rows;
    for (int frame = 0; frame < 60; ++frame) {
      rows.push_back({400 + 23.25 * frame, -120 + 10.0 * frame, -35.5 * frame, 1.234567, -0.000012, 98765.4321});
      rows.back().resize(channels.size());
    }
    const std::string text = one_joint(channels, rows);
    const WrittenBvh written = to_bvh(value_of(from_bvh(text)));
    expect_rows(written.rows, rows);
    CHECK(written.warnings.empty());
    CHECK(io::replaced(written.text, "\t", "").starts_with(text.substr(0, text.find("0.02") + 5)));
    if (channels.size() < 6) expect_rows(to_bvh(value_of(from_bvh<float>(text))).rows, rows, 1e-3);
  }
}

TEST_CASE("angles that jump while the rotation does not are written to run on") {
  expect_rows(to_bvh(value_of(from_bvh(one_joint("ZXY", {{170, 0, -175}, {-172, 0, 176}})))).rows,
              {{170, 0, -175}, {188, 0, -184}});
  expect_rows(to_bvh(value_of(from_bvh(one_joint("ZXY", {{10, 85, 20}, {-170, 88, -160}, {-170, 80, -160}})))).rows,
              {{10, 85, 20}, {10, 92, 20}, {10, 100, 20}});
}

TEST_CASE("a motion without a file tumbles through gimbal lock in even steps") {
  const std::vector<Joint<double>> joints{{"Hips"}};
  const auto skeleton = value_of(Skeleton<double>::create(joints));
  io::Motion<double> motion{skeleton, Clip<double>(skeleton, 80, 0.1)};
  Rows expected;
  for (int frame = 0; frame < 80; ++frame) {
    motion.clip[frame].rotations.set(0, degrees_about(2, 30) * degrees_about(0, 10 * frame) * degrees_about(1, -20));
    expected.push_back({0, 0, 0, 30, 10.0 * frame, -20});
  }
  expect_rows(to_bvh(motion).rows, expected);
}

TEST_CASE("a joint gains the channels that its motion needs, with a warning") {
  for (const std::string channels : {"X", "XZ", "yZY"}) {
    auto motion = value_of(from_bvh(one_joint(channels, Rows(2, std::vector<double>(channels.size(), 25)))));
    motion.clip[1].rotations.set(0, degrees_about(1, 40) * degrees_about(0, 10) * degrees_about(2, 70));
    motion.clip[1].translations.set(0, {4, 5, 6});
    const WrittenBvh written = to_bvh(motion);
    CHECK(written.warnings.size() == 2);
    CHECK(written.rows[0].size() == 6);
    CHECK(position_gap(motion, value_of(from_bvh(written.text))) < 1e-5);
  }
  const auto repeated = value_of(from_bvh(one_joint("ZXZ", {{10, 20, 30}})));
  CHECK(position_gap(repeated, value_of(from_bvh(to_bvh(repeated).text))) < 1e-5);
}

TEST_CASE("names keep their bytes, and cannot break the file") {
  const std::vector<Joint<double>> joints{
      {"\x93\xAA \x83\x7B=1", none}, {"twin", 0}, {"twin", 0}, {"a\nMOTION {", 0}, {"twin_End", 1}};
  const auto skeleton = value_of(Skeleton<double>::create(joints));
  const WrittenBvh written = to_bvh(io::Motion<double>{skeleton, Clip<double>(skeleton, 1, 0.1)});
  const auto read = value_of(from_bvh(written.text));
  const std::array<std::string_view, 5> depth_first{joints[0].name, "twin", "twin_End", "twin", "a MOTION ("};
  for (int joint = 0; joint < 5; ++joint) CHECK(read.skeleton.name(joint) == depth_first[joint]);
  CHECK(written.text.find("End Site") != std::string::npos);
}

TEST_CASE("rest rotations and scales are baked, so that world positions stay") {
  std::srand(3);
  const auto turn = [] { return Quat<double>(Quat<double>::UnitRandom()); };
  for (const auto& [scale, channels] :
       {std::pair{Vec3<double>(100, 100, 100), 15U}, {{-1, 1, 1}, 15U}, {{1, 2, 3}, 0U}}) {
    std::vector<Joint<double>> joints{{"a"}, {"b", 0}, {"c", 0}, {"d", 1}};
    for (Joint<double>& joint : joints) joint.rest = {Vec3<double>::Random(), turn()};
    joints[0].rest.scale = scale;
    joints[1].scales = channels == 0;
    const auto skeleton = value_of(Skeleton<double>::create(joints));
    io::Motion<double> motion{skeleton, Clip<double>(skeleton, 5, 0.1)};
    for (int frame = 1; frame < 5; ++frame) {
      for (int joint = 0; joint < 4; ++joint) {
        set_local_transform(skeleton, motion.clip[frame], joint,
                            {Vec3<double>::Random(), turn(), Vec3<double>::Random()});
      }
    }
    const WrittenBvh written = to_bvh(motion);
    CHECK(position_gap(motion, value_of(from_bvh(written.text))) < 1e-4);
    if (channels > 0) CHECK(written.rows[0].size() == channels);
    CHECK(written.rows[0].back() == 0);
  }
}

TEST_CASE("a tiny character keeps its digits") {
  const std::vector<Joint<double>> joints{{"a"}, {"b", 0, {{1.234567e-6, 0, 0}}}};
  const auto skeleton = value_of(Skeleton<double>::create(joints));
  const io::Motion<double> motion{skeleton, Clip<double>(skeleton, 1, 0.1)};
  CHECK(position_gap(motion, value_of(from_bvh(to_bvh(motion).text))) < 1e-12);
}

TEST_CASE("uneven times are resampled at their usual rate") {
  const std::vector<double> times{2, 2.1, 2.2, 2.5, 2.56, 2.7, 2.8};
  const std::vector<Joint<double>> joints{{"Hips"}};
  const auto skeleton = value_of(Skeleton<double>::create(joints));
  io::Motion<double> motion{skeleton, Clip<double>(skeleton, times)};
  for (int frame = 0; frame < motion.clip.size(); ++frame) {
    set_local_transform(skeleton, motion.clip[frame], 0,
                        {{times[frame], 0, 0}, degrees_about(2, 200 * (times[frame] - 2))});
  }
  Rows expected;
  for (int frame = 0; frame <= 8; ++frame) expected.push_back({2 + 0.1 * frame, 0, 0, 20.0 * frame, 0, 0});
  const WrittenBvh written = to_bvh(motion);
  expect_rows(written.rows, expected);
  CHECK(written.text.find("Frame Time: 0.1\n") != std::string::npos);
  CHECK(written.warnings.size() == 1);
}

TEST_CASE("a value that is not finite is refused, and the old file stays") {
  const Scratch scratch;
  const auto skeleton = synthetic::person<double>();
  io::Motion<double> motion{skeleton, synthetic::walk(skeleton, {.seconds = 0.2})};
  value_of(io::write_bvh(scratch / "a.bvh", motion));
  const auto before = value_of(io::read_bvh<double>(scratch / "a.bvh"));
  CHECK(position_gap(motion, before) < 1e-5);
  motion.clip[3].rotations.at(1)[0] = missing<double>;
  expect_failure(io::write_bvh(scratch / "a.bvh", motion), "frame 3: joint 'Spine'");
  CHECK(position_gap(before, value_of(io::read_bvh<double>(scratch / "a.bvh"))) == 0);
}

}  // namespace io_test
