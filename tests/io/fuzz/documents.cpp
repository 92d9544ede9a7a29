// Our own JSON: rigs, role maps, databases and reports. What is read is put to use, and written again.
#include <lissom/io/database_file.hpp>
#include <lissom/io/rig_read.hpp>
#include <lissom/io/rig_write.hpp>
#include <lissom/io/role_map.hpp>
#include <lissom/rig/native_rig.hpp>

#include "parsers.hpp"

namespace io_test {
namespace {

bool accepts_rig(const std::string& text) {
  const auto description = io::parse_rig(text);
  if (!succeeded(description)) return false;
  if (text.size() % 8 == 0) promised(io::parse_rig(io::rig_text(*description)));  // It is slow, so not always.
  auto rig = NativeRig::create(*description);
  if (!succeeded(rig)) return false;
  std::vector<double> values = rig->layout().rest_values(), places = values;
  std::vector<Vec3<double>> points(rig->layout().points.size());
  Pose<double> pose(rig->skeleton());
  for (double& value : values) value += 0.25;
  rig->evaluate(values, points);
  rig->prefer(values, places);
  return succeeded(rig->pose(values, pose));
}

bool accepts_database(const std::string& text) {
  auto database = io::parse_database(text);
  if (!succeeded(database)) return false;
  const Population& people = database->population;
  for (int i = 0; i < people.size(); ++i) promise(people.covariance(i, i) >= 0, "no variance is negative");
  if (const auto prior = principal_components(people, database->choice); succeeded(prior))
    promise(is_finite(prior->share(prior->components)), "a prior is finite");
  if (succeeded(database->merge(*database))) promised(io::parse_database(io::to_json(*database)));
  return true;
}

bool accepts_map(const std::string& text) {
  static constexpr std::array<std::string_view, 3> names = {"Bone.017", "Skull", "skull"};
  const auto map = io::parse_role_map(text);
  return succeeded(map) && succeeded(io::resolve_roles(map->source, names)) &&
         succeeded(io::resolve_roles(map->character, names));
}

std::string rig_with(const std::string& constraints) {
  return R"({"version":1, "size":0.8, "channels":[{"name":"y", "kind":"length"}, {"name":"r", "lower":-2, "upper":1}],
"nodes":[{"name":"c", "rest":{"translation":[0, -0.8, 0]}, "location":[0, "y", 0], "scale":[1, 2, 1]},
{"name":"a", "rotation":[{"constant":0, "gains":{"r":1}}, 0, 0], "order":"zxy"},
{"name":"b", "parent":"a", "inherit_scale":"aligned", "rest":{"translation":[0, -0.4, 0]}, "constraints":[
)" + constraints +
         R"(]}],
"joints":[{"name":"A", "node":"a", "role":"hips"}, {"name":"B", "parent":0, "node":"b", "weight":2}]})";
}

}  // namespace

Parser json_parser() {
  return {
      "json",
      {rig_with(
           R"({"kind":"two_bone_ik", "target":"c", "axis":[1, 0, 0], "tip":[0, -0.4, 0], "pole":"c", "stretch":1})"),
       rig_with(R"({"kind":"copy_rotation", "target":"c", "mix":"add", "space":"local", "axes":[1, 0, -1]},
{"kind":"limit_rotation", "lower":[-1, -1, -1], "influence":0.5}, {"kind":"stretch", "target":"c", "volume":1})"),
       rig_with(R"({"kind":"parent", "parents":[{"node":"c", "weight":"y"}]}, {"kind":"aim", "target":"c"},
{"kind":"limit_distance", "target":"c", "ruler":"a", "length":0.1})"),
       R"({"version":1, "size":1, "channels":[{"name":"w", "rest":1, "use":"tweak", "roams":true}], // A comment.
"placement":{"rotation":[0, 1, 0, 0], "scale":[2, 2, 2]}, "nodes":[{"name":"a", "rotation":["w", 0, 0, 1]}],
"marks":[{"name":"m", "node":"a", "arm":[0, 1, 0], "level":1}], "stance":{"leg_length":1, "t_pose":[{}]}})",
       R"({"version":1, "source":{"left_thigh":"bone.017"}, "character":{"head":"Skull", "left_toe":null}})",
       R"({"format":"lissom-skeletons", "version":1, "people":9, "sizes":["thigh", "shin"], "mean":[0.4, 0.4],
"covariance":[0.002, 0.001, 0.001, 0.002], "components":2, "variance_share":1,
"pose_joints":["Hips"], "pose_rotations":[0, 0, 0, 1]})",
       R"({"format":"lissom-calibration", "version":1, "sizes":{"thigh":{"value":0.4}, "shin":{"value":0.4}}})"},
      "null true false [] {} [[]] \"\" a b c y \\u0000 \\n copy_transform copy_location copy_scale before after "
      "fix_shear average ignore quaternion number locked uniform connected local_location target_space offset "
      "oriented pole_axis left_index_1 \\\\xFC /* \xFF\xFE",
      [](const std::string& text, const io::Path&) {
        if (text.find("\"nodes\"") != std::string::npos) return accepts_rig(text);
        return text.find("\"format\"") != std::string::npos ? accepts_database(text) : accepts_map(text);
      }};
}

}  // namespace io_test
