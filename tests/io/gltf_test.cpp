// What only the library shows. tests/cli/test_gltf.py checks whole files against a second reader and the validator.
#include <lissom/io/motion_file.hpp>
#include <synthetic/walk.hpp>

#include "bvh_text.hpp"

namespace io_test {
namespace {

using io::detail::Json;

io::Motion<double> walker() {
  const auto skeleton = synthetic::person<double>();
  return {skeleton, synthetic::walk(skeleton, {.seconds = 0.2})};
}

// The walker as a glTF, whose node numbers are its joints', read back after an edit.
template <typename Edit>
io::Motion<double> edited_walker(Edit edit) {
  const Scratch scratch;
  value_of(io::write_motion(scratch / "a.GLTF", walker()));
  Json json = Json::parse(value_of(io::read_file(scratch / "a.GLTF")));
  edit(json);
  return value_of(io::parse_gltf<double>(json.dump(), scratch.folder));
}

io::Motion<double> through_glb(const io::Motion<double>& motion) {
  return value_of(io::parse_gltf<double>(value_of(io::to_glb(motion)).bytes, ""));
}

}  // namespace

TEST_CASE("a motion survives a GLB, with uneven times, and even if nothing moves") {
  CHECK(position_gap(walker(), through_glb(walker())) < 1e-6);
  const std::vector<double> times{0.25, 0.5, 2, 2.125};
  const auto skeleton = synthetic::person<double>();
  const auto still = through_glb({skeleton, Clip<double>(skeleton, times)});
  CHECK(std::equal(times.begin(), times.end(), still.clip.times().begin(), still.clip.times().end()));
  CHECK(through_glb({skeleton, Clip<double>(skeleton)}).clip.size() == 0);
}

TEST_CASE("frames stay apart in a GLB, though its floats can hardly tell their times apart") {
  for (const auto& [start, step] : {std::pair(900.0, 1e-4), std::pair(0.0, 0.0), std::pair(5.0, 0.0)}) {
    const io::Motion<double> given = walker();
    io::Motion<double> crowded{given.skeleton, Clip<double>(given.skeleton)};
    for (int frame = 0; frame < given.clip.size(); ++frame)
      copy_pose<double>(given.clip[frame], crowded.clip.append(start + step * frame));
    const io::Motion<double> read = through_glb(crowded);
    REQUIRE(read.clip.size() == given.clip.size());
    CHECK(position_gap(given, read) < 1e-6);
  }
}

TEST_CASE("the rest pose is the bind pose, though the nodes hold another") {
  const int arm = walker().skeleton.find("LeftArm");
  const auto motion = edited_walker([&](Json& json) {
    json["nodes"][0]["translation"] = {5, 0, 0};
    json["nodes"][0]["rotation"] = {0.6, 0, 0, 0.8};
    json["nodes"][arm]["rotation"] = {0, 0, 0.6, 0.8};
  });
  const auto expected = rest_world(walker().skeleton);
  const auto rest = rest_world(motion.skeleton);
  for (std::size_t joint = 0; joint < rest.size(); ++joint)
    CHECK((rest[joint].translation - expected[joint].translation).norm() < 1e-5);

  // The rest pose as a clip must be keyed against the nodes, not left to them.
  auto posed = motion;
  posed.clip = Clip<double>(motion.skeleton, 3, 0.1);
  CHECK(position_gap(posed, through_glb(posed)) < 1e-5);
}

TEST_CASE("the hips can translate below a scaled armature and a root that forks") {
  const auto motion = edited_walker([](Json& json) {
    const int root = static_cast<int>(json["nodes"].size());
    json.erase("animations");
    json["nodes"].push_back({{"name", "Root"}, {"children", {0, root + 1}}});
    json["nodes"].push_back({{"name", "Pole"}});
    json["nodes"].push_back({{"name", "Armature"}, {"children", {root, root + 3}}, {"scale", {100, 100, 100}}});
    json["nodes"].push_back({{"name", "Prop"}});
    json["skins"].push_back({{"joints", {root + 1}}});
  });
  const Skeleton<double>& skeleton = motion.skeleton;
  CHECK(skeleton.name(0) == "Armature");
  CHECK(skeleton.find("Pole") != none);
  CHECK(skeleton.find("Prop") == none);
  CHECK(skeleton.translation_slot(skeleton.find("Hips")) != none);
  CHECK(skeleton.translation_slot(skeleton.find("LeftLeg")) == none);
  CHECK(rest_world(skeleton)[skeleton.find("Hips")].translation.y() == doctest::Approx(96));
  CHECK(value_of(io::to_glb(motion)).nodes[skeleton.find("Hips")] == 0);
}

TEST_CASE("both versions of VRM give their roles") {
  const auto old = edited_walker([](Json& json) {
    json["extensions"]["VRM"]["humanoid"]["humanBones"] = Json::parse(
        R"([{"bone": "leftThumbProximal", "node": 3}, {"bone": "jaw", "node": 4}, {"bone": "head", "node": 999}, 7])");
  });
  const auto current = edited_walker([](Json& json) {
    json["extensions"]["VRMC_vrm"]["humanoid"]["humanBones"] = Json::parse(R"({"leftThumbMetacarpal": {"node": 3}})");
  });
  for (const auto& roles : {old.roles, current.roles}) {
    REQUIRE(roles.size() == 1);
    CHECK(roles[0].role == Role::left_thumb_1);
    CHECK(roles[0].joint == 3);
  }
}

TEST_CASE("an animated tree of nodes needs no skin") {
  CHECK(position_gap(walker(), edited_walker([](Json& json) { json.erase("skins"); })) < 1e-6);
}

}  // namespace io_test
