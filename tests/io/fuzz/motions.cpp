// BVH and glTF. What is read goes to every writer, and what is written must read back.
#include <lissom/io/motion_file.hpp>
#include <sstream>

#include "parsers.hpp"

namespace io_test {
namespace {

void expect_same_size(const io::Motion<double>& motion, const Result<io::Motion<double>>& again) {
  promise(static_cast<bool>(again), "what was written reads back: " + again.error().message);
  promise(again->skeleton.size() == motion.skeleton.size(), "no joint is lost");
}

// One writer an input keeps a run quick, and the input's size picks it.
bool survives_writing(const Result<io::Motion<double>>& motion, std::size_t choice, const io::Path& folder) {
  constexpr int most_poses = 2'000;
  if (!succeeded(motion)) return false;
  promised(validate(motion->skeleton, motion->clip));
  const auto times = motion->clip.times();
  if (motion->clip.size() * motion->skeleton.size() > most_poses) return true;
  if (choice % 4 == 0) {
    if (const auto glb = io::to_glb(*motion); succeeded(glb))
      expect_same_size(*motion, io::parse_gltf<double>(glb->bytes, folder));
  } else if (choice % 4 == 1) {
    promised(io::write_motion(folder / "out.csv", *motion));
  } else if (times.size() < 2 || times.back() - times.front() < most_poses * median_frame_time(times)) {
    if (succeeded(io::write_bvh(folder / "out.bvh", *motion)))
      expect_same_size(*motion, io::read_bvh<double>(folder / "out.bvh"));
  }
  return true;
}

// Damage would break a GLB's lengths, so JSON, a zero byte and a buffer also stand for one.
std::string packed_glb(const std::string& bytes) {
  const std::size_t end = bytes.find('\0');
  if (end == std::string::npos || !bytes.starts_with('{')) return bytes;
  const auto chunk = [](std::string data, std::string_view type, char padding) {
    data.resize((data.size() + 3) / 4 * 4, padding);
    return bytes_of({static_cast<std::uint32_t>(data.size())}).append(type) + data;
  };
  const std::string chunks = chunk(bytes.substr(0, end), "JSON", ' ') + chunk(bytes.substr(end + 1), {"BIN\0", 4}, 0);
  return "glTF" + bytes_of({2U, static_cast<std::uint32_t>(12 + chunks.size())}) + chunks;
}

}  // namespace

Parser bvh_parser() {
  const std::string body =
      "HIERARCHY\nROOT Hips\n{\nOFFSET 0 1 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
      "JOINT Left Leg\n{\nOFFSET 1 -2 0.5\nCHANNELS 2 Xrotation Yrotation\nEnd Site\n{\nOFFSET 0 -1 0\n}\n}\n"
      "JOINT Arm {\nOFFSET 1 2 3\nCHANNELS 1 Yposition\n}\n}\nMOTION\nFrames: 3\nFrame Time: 0.02\n"
      "1 2 3 4 5 6 7 8 9\n1.5 2 3 40 90 -6 179 1 0\n0 0 0 0 0 0 -179 0 1e2\n";
  const std::string odd =
      "A title\r\nhierarchy\r\nroot a { offset 0,5 0 0 channels 3 Zrotation Xrotation Zrotation }\r\n"
      "root b\r\n{\r\n}\r\nmotion\r\nframes: 3\r\nframe time: 0,5\r\n1,5 2 3\r\n4 5 6\r\n7 8";
  std::string wide = "\xFF\xFE";
  for (const char c : odd) wide += {c, '\0'};
  return {
      "bvh",
      {body, odd, wide},
      "ROOT JOINT End Site { } OFFSET CHANNELS MOTION Zposition Xscale nan inf # // \xC2\xA0 \xE2\x88\x92 \xEF\xBB\xBF",
      [](const std::string& bytes, const io::Path& folder) {
        std::istringstream stream(bytes);
        return survives_writing(io::read_bvh<double>(stream, "in.bvh", bytes.size()), bytes.size(), folder);
      }};
}

Parser gltf_parser() {
  const std::string keys = bytes_of<float>({0, 0.1F, 0, 0, 0, 1, 0.6F, 0, 0, 0.8F, 1, 2, 3, 2, 2, 2, 0, 1, 0});
  const std::string animated = R"({"asset":{"version":"2.0"}, "buffers":[{"byteLength":76}],
"nodes":[{"name":"a", "children":[1], "scale":[1, 2, 1]}, {"translation":[0, 1, 0], "rotation":[0, 0, 0, 1]}],
"bufferViews":[{"buffer":0, "byteLength":76}, {"buffer":0, "byteOffset":4, "byteLength":72, "byteStride":12}],
"accessors":[{"bufferView":0, "componentType":5126, "count":2, "type":"SCALAR"},
{"bufferView":0, "byteOffset":8, "componentType":5126, "count":2, "type":"VEC4"},
{"bufferView":1, "componentType":5122, "normalized":true, "count":6, "type":"VEC3"},
{"componentType":5126, "count":2, "type":"VEC3", "sparse":{"count":1,
"indices":{"bufferView":0, "componentType":5121}, "values":{"bufferView":0, "byteOffset":40}}}],
"animations":[{"samplers":[{"input":0, "output":1}, {"input":0, "output":2, "interpolation":"CUBICSPLINE"},
{"input":0, "output":3, "interpolation":"STEP"}], "channels":[
{"sampler":0, "target":{"node":0, "path":"rotation"}}, {"sampler":1, "target":{"node":1, "path":"translation"}},
{"sampler":2, "target":{"node":1, "path":"scale"}}, {"sampler":0, "target":{"node":1, "path":"weights"}}]}]})";
  const std::string binds = bytes_of<float>({1, 0, 0, 0, 0,  1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,  //
                                             0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1});
  const std::string skinned = R"({"asset":{"version":"2.0"}, "buffers":[{"byteLength":128}], "meshes":[{}],
"nodes":[{"children":[1], "matrix":[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}, {"translation":[0, 1, 0]}],
"bufferViews":[{"buffer":0, "byteOffset":0, "byteLength":128}], "skins":[{"joints":[0, 1], "inverseBindMatrices":0}],
"accessors":[{"bufferView":0, "componentType":5126, "count":2, "type":"MAT4"}],
"images":[{"bufferView":0, "mimeType":"image/png"}, {"uri":"a%20b.png"}],
"extensions":{"VRM":{"humanoid":{"humanBones":[{"bone":"hips", "node":0}]}}}})";
  const std::string humanoid = R"({"asset":{"version":"2.0"}, "extensionsUsed":["VRMC_vrm"],
"buffers":[{"byteLength":3, "uri":"data:application/octet-stream;base64,AAAA"}],
"images":[{"uri":"data:image/png;base64,AAAA"}], "skins":[{"joints":[3, 6, 7]}],
"nodes":[{"name":"Hips", "children":[1, 4, 7]},
{"name":"LeftUpLeg", "children":[2], "translation":[1, 0, 0]}, {"children":[3], "translation":[0, -4, 0]},
{"translation":[0, -4, 0]}, {"name":"RightUpLeg", "children":[5], "translation":[-1, 0, 0]},
{"children":[6], "translation":[0, -4, 0]}, {"translation":[0, -4, 0]}, {"name":"Head", "translation":[0, 6, 0]}],
"extensions":{"VRMC_vrm":{"humanoid":{"humanBones":{"hips":{"node":0}, "leftFoot":{"node":3}}}},
"KHR_lights_punctual":{"lights":[{"type":"spot", "spot":{}}]}}})";
  return {"gltf",
          {animated + '\0' + keys, skinned + '\0' + binds, humanoid, packed_glb(skinned + '\0' + binds)},
          "null true [] {} [[]] \"\" 5120 5121 5122 5123 5124 5125 5130 VEC2 MAT2 LINEAR extras extensions sparse uri "
          "matrix children skin byteOffset byteStride name data: %00 % .. out.csv spine leftUpperLeg rightLowerLeg "
          "\\u0000 \\n { \\ud800 scenes min max \\\\xFC",
          [](const std::string& bytes, const io::Path& folder) {
            return survives_writing(io::parse_gltf<double>(packed_glb(bytes), folder), bytes.size(), folder);
          }};
}

}  // namespace io_test
