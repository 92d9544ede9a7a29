#include "bvh_text.hpp"

namespace io_test {

TEST_CASE("BVH rotations multiply in the order listed, and a position replaces its part of the offset") {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> angle(-800, 800);
  for (const std::string order : {"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX", "ZXZ"}) {
    Rows rows(20);
    for (auto& row : rows) row = {angle(random), angle(random), angle(random), 7};
    const auto motion = value_of(from_bvh(one_joint(order + "y", rows)));
    for (int frame = 0; frame < 20; ++frame) {
      Quat<double> expected = Quat<double>::Identity();
      for (int k = 0; k < 3; ++k) expected *= degrees_about(order[k] - 'X', rows[frame][k]);
      const auto pose = motion.clip[frame];
      CHECK(pose.rotations[0].angularDistance(expected) < 1e-10);
      CHECK(abs(pose.rotations[0].norm() - 1) < 1e-14);
      CHECK(pose.rotations[0].dot(motion.clip[maximum(frame - 1, 0)].rotations[0]) >= 0);
      CHECK(pose.translations[0] == Vec3<double>(10, 7, 30));
    }
    CHECK(motion.skeleton.name(1) == "Hips_End");
    CHECK(motion.clip.times()[5] == doctest::Approx(0.1));
  }
}

TEST_CASE("a BVH as people save it reads like a clean one") {
  const std::string clean = one_joint("xyzZXY", {{1.5, -2, 3, 40.25, 50, -60}, {2, 3, 4, 5, 6, 7}});
  std::string wide = "\xFF\xFE";
  for (const char c : clean) wide += {c, '\0'};
  for (const std::string& text :
       {io::replaced(clean, "\n", "\r\n"), io::replaced(clean, "\n", "\r"), io::replaced(clean, "\n", "\t\n\n"),
        io::replaced(clean, ".", ","), io::replaced(clean, " ", "\xC2\xA0"), io::replaced(clean, "\n{", " {"),
        io::replaced(clean, "1.5 ", "+15e-1, "), io::replaced(io::lower_case(clean), "hips", "Hips"),
        "\xEF\xBB\xBF" + clean, "Take 3, exported today\n" + clean, clean.substr(0, clean.size() - 2), clean + "\x1A",
        wide}) {
    CAPTURE(text);
    const auto motion = value_of(from_bvh(text));
    CHECK(position_gap(value_of(from_bvh(clean)), motion) == 0);
    CHECK(motion.clip.times()[1] == 0.02);
    CHECK(motion.warnings.empty());
  }
}

TEST_CASE("a damaged BVH is refused with its line and cause") {
  const std::string clean = one_joint("ZXY", {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}});
  const auto refused = [&](const char* from, const char* to, const char* words) {
    expect_failure(from_bvh(io::replaced(clean, from, to)), words);
  };
  refused("4 5 6", "4 5", "a.bvh:15: the row has 2 values");
  refused("4 5 6", "4 5 6 7", "a.bvh:15: the row has 4 values");
  for (const char* row : {"4 nan 6", "4 -inf 6", "4 1e99 6", "4 --5 6", "4 5-6"})
    refused("4 5 6", row, "a.bvh:15: value 2");
  refused("Xrotation", "Xrot", "a.bvh:5: unknown channel 'Xrot'");
  refused("10 20 30", "10 20", "a.bvh:4: OFFSET needs three numbers");
  refused("}\n}", "}", "a.bvh:10: a '}' is missing");
  refused("}\n}", "}\n}\n}", "a.bvh:11:");
  refused("0.02", "0", "a.bvh:13: the frame time");
  refused("Frames: 3", "Frames: many", "a.bvh:12: expected 'Frames:'");
  expect_failure(from_bvh(""), "not a BVH file");
}

TEST_CASE("the rows that a BVH has are read, with a warning if it declares another number") {
  const std::string clean = one_joint("ZXY", {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}});
  for (const auto& [from, to, frames] :
       {std::tuple{"Frames: 3", "Frames: 2", 3}, {"Frames: 3", "Frames: 4000000000", 3}, {"7 8 9 \n", "7 -", 2}}) {
    const auto motion = value_of(from_bvh(io::replaced(clean, from, to)));
    CHECK(motion.clip.size() == frames);
    CHECK(!motion.warnings.empty());
  }
}

TEST_CASE("lines keep their numbers wherever a block of the file ends") {
  const std::string clean = io::replaced(one_joint("Z", Rows(33000, {1})), "\n", "\r\n") + "x\r\n";
  for (std::size_t shift = 0; shift < 4; ++shift)
    expect_failure(from_bvh(std::string(shift, ' ') + clean), "a.bvh:33014:");
}

TEST_CASE("a BVH past a limit is refused") {
  std::string deep = "HIERARCHY\nROOT a\n{\nCHANNELS 1 Xrotation\n";
  for (std::size_t joint = 1; joint < io::max_joints; ++joint) deep += "JOINT a\n{\n";
  expect_failure(from_bvh(deep + "JOINT a\n"), "more joints than the limit");
  deep += std::string(io::max_joints, '}') + "\nMOTION\nFrames: 1\nFrame Time: 1\n0\n";
  CHECK(value_of(from_bvh(deep)).skeleton.size() == io::max_joints);
  for (int frame = 1; frame < 50000; ++frame) deep += "0\n";
  expect_failure(from_bvh(io::replaced(deep, "Frames: 1", "Frames: 50000")), "past the limit");
  expect_failure(from_bvh(std::string(2 * io::max_line_bytes, 'x')), "longer than the limit");
}

}  // namespace io_test
