/// \file
/// Which of a glTF's nodes are its skeleton.
#pragma once

#include <lissom/io/gltf_accessors.hpp>
#include <lissom/io/json_names.hpp>
#include <lissom/io/matrices.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io::detail {

/// A matrix from 16 numbers, column by column.
template <typename Number>
Affine<double> matrix_at(const Number* numbers) {
  Affine<double> matrix;
  for (int i = 0; i < 12; ++i) matrix(i % 3, i / 3) = numbers[i / 3 * 4 + i % 3];
  return matrix;
}

inline Result<Transform<double>> node_pose(const tinygltf::Node& node) {
  const auto holds = [](const std::vector<double>& numbers, std::size_t count) {
    return (numbers.empty() || numbers.size() == count) &&
           std::all_of(numbers.begin(), numbers.end(), [](double x) { return abs(x) <= max_magnitude; });
  };
  if (!holds(node.matrix, 16) || !holds(node.translation, 3) || !holds(node.rotation, 4) || !holds(node.scale, 3)) {
    return fail("node ", excerpt(node.name), " has a malformed transform");
  }
  Transform<double> pose = node.matrix.empty() ? Transform<double>() : decomposed(matrix_at(node.matrix.data()));
  if (!node.translation.empty()) pose.translation = Vec3<double>(node.translation.data());
  if (!node.rotation.empty()) pose.rotation = normalized(Quat<double>(node.rotation.data()));
  if (!node.scale.empty()) pose.scale = Vec3<double>(node.scale.data());
  if (pose.rotation.norm() < 0.5) return fail("node ", excerpt(node.name), " has a rotation of zero length");
  if (!differs(property_of(pose, scale_property), {1, 1, 1, 0})) pose.scale.setOnes();
  return pose;
}

/// Each node's parent, and the nodes depth first.
struct NodeTree {
  std::vector<int> parents;
  std::vector<int> order;
};

inline Result<NodeTree> node_tree(const tinygltf::Model& model) {
  const int count = static_cast<int>(model.nodes.size());
  NodeTree tree{std::vector<int>(count, none), {}};
  for (int node = 0; node < count; ++node) {
    for (const int child : model.nodes[node].children) {
      if (!is_index(child, model.nodes)) return fail("node ", node, " has a child, ", child, ", that is not there");
      if (std::exchange(tree.parents[child], node) != none) return fail("node ", child, " has two parents");
    }
  }
  std::vector<int> pending;
  for (int node = count - 1; node >= 0; --node) {
    if (tree.parents[node] == none) pending.push_back(node);
  }
  while (!pending.empty()) {
    const std::vector<int>& children = model.nodes[tree.order.emplace_back(pending.back())].children;
    pending.pop_back();
    pending.insert(pending.end(), children.rbegin(), children.rend());
  }
  if (std::ssize(tree.order) != count) return fail("its nodes form a cycle");
  return tree;
}

/// The humanoid map of VRM 0.x or 1.0, with nodes in place of joints.
inline std::vector<RoleOverride> vrm_roles(const tinygltf::Model& model) {
  static const tinygltf::Value nothing;
  const auto member = [](const tinygltf::Value& object, const std::string& key) -> const tinygltf::Value& {
    return object.IsObject() ? object.Get(key) : nothing;
  };
  std::vector<RoleOverride> roles;
  const auto add = [&](const std::string& name, const tinygltf::Value& bone, VrmVersion version) {
    const auto role = role_from_name(name, version);
    const tinygltf::Value& node = member(bone, "node");
    if (role && node.IsInt() && is_index(node.Get<int>(), model.nodes)) roles.push_back({*role, node.Get<int>()});
  };
  for (const auto& [name, extension] : model.extensions) {
    const tinygltf::Value& bones = member(member(extension, "humanoid"), "humanBones");
    if (name == "VRMC_vrm" || name == "VRMC_vrm_animation") {
      roles.clear();
      for (const std::string& key : bones.Keys()) add(key, bones.Get(key), VrmVersion::vrm1);
    }
    for (int i = 0; name == "VRM" && i < static_cast<int>(bones.ArrayLen()); ++i) {
      add(member(bones.Get(i), "bone").Get<std::string>(), bones.Get(i), VrmVersion::vrm0);
    }
  }
  return roles;
}

/// Marks the joints of all skins and the VRM's bones. Without any, it marks the animated nodes and those below them.
inline Result<std::vector<bool>> skinned_nodes(const tinygltf::Model& model, const NodeTree& tree,
                                               const std::vector<RoleOverride>& roles) {
  std::vector<bool> marked(model.nodes.size());
  for (const RoleOverride& role : roles) marked[role.joint] = true;
  for (const tinygltf::Skin& skin : model.skins) {
    for (const int node : skin.joints) {
      if (!is_index(node, model.nodes)) return fail("a skin has a joint, node ", node, ", that is not there");
      marked[node] = true;
    }
  }
  if (std::count(marked.begin(), marked.end(), true) > 0) return marked;
  for (const tinygltf::Animation& animation : model.animations) {
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
      if (is_index(channel.target_node, marked) && channel.target_path != "weights") marked[channel.target_node] = true;
    }
  }
  for (const int node : tree.order) {
    if (tree.parents[node] != none && marked[tree.parents[node]]) marked[node] = true;
  }
  return marked;
}

/// The joints of a glTF, with their nodes' own poses at rest.
struct GltfRig {
  std::vector<Joint<double>> joints;  ///< Their names point into the model.
  std::vector<GltfJoint> nodes;       ///< By joint.
  std::vector<int> joint_of_node;
  std::vector<RoleOverride> roles;
};

/// The skinned nodes and all that stand above them, depth first.
inline Result<GltfRig> gltf_rig(tinygltf::Model& model) {
  const auto tree = node_tree(model);
  if (!tree) return tree.error();
  GltfRig rig{{}, {}, std::vector<int>(model.nodes.size(), none), vrm_roles(model)};
  const auto skinned = skinned_nodes(model, *tree, rig.roles);
  if (!skinned) return skinned.error();
  std::vector<bool> kept = *skinned;
  for (auto node = tree->order.rbegin(); node != tree->order.rend(); ++node) {
    if (kept[*node] && tree->parents[*node] != none) kept[tree->parents[*node]] = true;
  }

  for (const int node : tree->order) {
    if (!kept[node]) continue;
    std::string& name = model.nodes[node].name;
    name = name.empty() ? "node_" + std::to_string(node) : from_json_name(name);
    const auto pose = node_pose(model.nodes[node]);
    if (!pose) return pose.error();
    rig.joint_of_node[node] = static_cast<int>(rig.joints.size());
    rig.joints.push_back({name, tree->parents[node] == none ? none : rig.joint_of_node[tree->parents[node]], *pose});
    rig.nodes.push_back({node, *pose, (*skinned)[node]});
  }
  if (rig.joints.empty()) {
    return fail(
        "it has no skeleton; rig the model, for example in Blender, and export it with its armature and skinning");
  }
  if (const auto fits = validate_size(rig.joints.size(), 0); !fits) return fits.error();
  for (RoleOverride& role : rig.roles) role.joint = rig.joint_of_node[role.joint];
  return rig;
}

}  // namespace lissom::inline v0::io::detail
LISSOM_END_HEADER
