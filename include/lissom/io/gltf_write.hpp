/// \file
/// Writing glTF, GLB and VRM: the file that a motion came from with the clip as its last animation, or a fresh one.
#pragma once

#include <functional>
#include <lissom/io/gltf_animation.hpp>
#include <lissom/io/matrices.hpp>
#include <lissom/io/output_file.hpp>
#include <lissom/io/writable.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io {

namespace detail {

/// Adds a node for each joint, a scene, and a skin for each tree, by which importers know the nodes for bones.
template <typename T>
std::vector<GltfJoint> add_skeleton(GltfDocument& document, const Skeleton<T>& skeleton) {
  const std::vector<Affine<T>> world = rest_matrices(skeleton);
  struct Skin {
    std::vector<int> joints;
    std::vector<float> inverse_binds;
  };
  std::map<int, Skin> skins;  // By root.
  std::vector<int> roots;
  std::vector<GltfJoint> joints;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const Transform<double> rest = transform_as<double>(skeleton.rest(joint));
    joints.push_back({joint, rest, true});
    Json node = {{"name", skeleton.name(joint)}};
    set_node_pose(node, rest);
    document.add("nodes", std::move(node));
    const int parent = skeleton.parent(joint);
    if (parent != none) document.json["nodes"][parent]["children"].push_back(joint);

    roots.push_back(parent == none ? joint : roots[parent]);
    Skin& skin = skins[roots.back()];
    skin.joints.push_back(joint);
    Eigen::Matrix4f inverse = Eigen::Matrix4f::Identity();
    inverse.topRows<3>() = world[joint].inverse().matrix().template cast<float>();
    if (!is_finite(inverse.sum()) || inverse.cwiseAbs().maxCoeff() > max_magnitude) inverse.setIdentity();
    skin.inverse_binds.insert(skin.inverse_binds.end(), inverse.data(), inverse.data() + inverse.size());
  }
  for (const auto& [root, skin] : skins) {
    document.json["scenes"][0]["nodes"].push_back(root);
    document.add("skins",
                 {{"joints", skin.joints}, {"inverseBindMatrices", document.add_accessor(skin.inverse_binds, 16)}});
  }
  document.json["scene"] = 0;
  return joints;
}

/// The file that a motion came from, if it was a glTF and the skeleton still has its joints.
template <typename T>
const GltfSource* gltf_source_of(const Motion<T>& motion) {
  return motion.gltf && std::ssize(motion.gltf->joints) == motion.skeleton.size() ? motion.gltf.get() : nullptr;
}

/// Passes the file to `write` in pieces, and returns each joint's node. `path` is where it goes, or empty.
template <typename T>
Result<std::vector<int>> serialize_gltf(const Motion<T>& motion, const Path& path,
                                        const std::function<void(std::string_view)>& write) try {
  if (const auto sound = validate_writable(motion); !sound) return sound.error();
  const GltfSource* source = gltf_source_of(motion);
  GltfDocument document = source != nullptr ? GltfDocument(*source) : GltfDocument();
  const std::vector<GltfJoint> joints = source != nullptr ? source->joints : add_skeleton(document, motion.skeleton);

  if (const std::span<const double> times = motion.clip.times(); !times.empty()) {
    document.reserve(sizeof(float) * (scalar_count(motion.skeleton.pose_size()) + 2) * times.size());
    GltfAnimation animation(document, times);
    std::vector<float> keys;
    for (int joint = 0; joint < motion.skeleton.size(); ++joint) {
      for (int property = 0; property < property_count; ++property) {
        gather_keys(motion.skeleton, motion.clip, joint, property, keys);
        animation.key(joints[joint], property, keys);
      }
    }
    // A clip with other times is another motion, to which the old one's face and props do not belong.
    if (source != nullptr && std::equal(times.begin(), times.end(), source->times.begin(), source->times.end())) {
      animation.keep_others(*source);
    }
    if (std::error_code ignored; source == nullptr || !std::filesystem::equivalent(path, source->file, ignored))
      animation.sign();
    animation.finish(motion.name, source != nullptr ? motion.animations : std::vector<std::string>());
  }
  if (const auto done = document.serialize(extension_of(path) != ".gltf", write); !done) return done.error();
  std::vector<int> nodes(joints.size());
  std::transform(joints.begin(), joints.end(), nodes.begin(), [](const GltfJoint& joint) { return joint.node; });
  return nodes;
} catch (const Json::exception& error) {
  return fail("the glTF that was read is malformed: ", json_cause(error));
}

}  // namespace detail

/// What write_gltf would put in a `.glb`.
template <typename T>
Result<Glb> to_glb(const Motion<T>& motion) {
  std::string bytes;
  auto nodes = detail::serialize_gltf(motion, {}, [&](std::string_view piece) { bytes += piece; });
  if (!nodes) return nodes.error();
  return Glb{std::move(bytes), std::move(*nodes)};
}

/// Writes one file that needs no other: JSON if its name ends in `.gltf`, else a GLB. A motion that came from a glTF
/// keeps all of that, and gains the clip as its last animation, if the clip has frames.
template <typename T>
Result<Warnings> write_gltf(const Path& path, const Motion<T>& motion) {
  auto file = OutputFile::create(path);
  if (!file) return file.error();

  const auto done = detail::serialize_gltf(motion, path, [&](std::string_view piece) { file->write(piece); });
  if (!done) return fail(to_text(path), ": ", done.error().message);
  if (const auto committed = file->commit(); !committed) return committed.error();

  const detail::GltfSource* source = detail::gltf_source_of(motion);
  Warnings notes = source != nullptr ? source->lost_images : Warnings();
  if (extension_of(path) == ".vrm" && motion.roles.empty())
    notes.emplace_back("the character is not a VRM, so this is a plain GLB");
  for (std::string& note : notes) note.insert(0, to_text(path) + ": ");
  return notes;
}

}  // namespace lissom::inline v0::io
LISSOM_END_HEADER
