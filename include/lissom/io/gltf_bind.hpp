/// \file
/// The pose in which a glTF's meshes were skinned. Its nodes may hold any other, such as the last frame of an action.
///
/// An inverse bind matrix takes a mesh's space to a joint's. So `world * inverse_bind` is the same for all joints of a
/// skin that stands in its bind pose, and is where the mesh's space lies.
#pragma once

#include <lissom/io/gltf_joints.hpp>
#include <optional>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io::detail {

class BindPose {
 public:
  explicit BindPose(GltfRig& rig) : rig_(rig), bound_(rig.joints.size()) {
    for (const Joint<double>& joint : rig.joints) {
      held_.push_back(joint.parent == none ? joint.rest.affine() : held_[joint.parent] * joint.rest.affine());
    }
  }

  /// Puts the rig's joints at rest in the bind pose, if that is not the pose of its nodes.
  Result<void> apply(const tinygltf::Model& model, GltfAccessors& accessors) {
    for (const tinygltf::Skin& skin : model.skins) {
      if (skin.inverseBindMatrices == none) continue;
      const auto numbers = accessors.read(skin.inverseBindMatrices, 16);
      if (!numbers) return numbers.error();
      if (numbers->size() < 16 * skin.joints.size()) return fail("a skin has fewer inverse bind matrices than joints");
      Skin matrices;
      for (std::size_t i = 0; i < skin.joints.size(); ++i) {
        const Affine<double> matrix = matrix_at(&(*numbers)[16 * i]);
        if (is_finite(1 / matrix.linear().determinant())) matrices.emplace(rig_.joint_of_node[skin.joints[i]], matrix);
      }
      if (is_posed(matrices) && is_plausible(matrices)) bind(matrices);
    }
    set_rest();
    return {};
  }

 private:
  using Skin = std::map<int, Affine<double>>;  // Inverse bind matrices by joint, so the first is a top one.

  Transform<double> mesh_space(const Skin::value_type& joint) const {
    return decomposed(held_[joint.first] * joint.second);
  }

  bool is_posed(const Skin& skin) const {
    constexpr double noticed = 0.02;  // Radians.
    if (skin.empty()) return false;
    const Quat<double> top = mesh_space(*skin.begin()).rotation;
    return std::any_of(skin.begin(), skin.end(),
                       [&](const auto& joint) { return mesh_space(joint).rotation.angularDistance(top) > noticed; });
  }

  // A pose keeps the lengths of most bones. Some exporters write matrices that describe no pose at all.
  bool is_plausible(const Skin& skin) const {
    constexpr double stretch = 0.25;
    int votes = 0;
    for (const auto& [joint, inverse_bind] : skin) {
      const auto parent = skin.find(rig_.joints[joint].parent);
      if (parent == skin.end()) continue;
      const double bound = (parent->second * inverse_bind.inverse()).translation().norm();
      const double held = rig_.joints[joint].rest.translation.norm();
      votes += abs(bound - held) <= stretch * held ? 1 : -1;
    }
    return votes >= 0;
  }

  // Exporters take a mesh's space to be the world's, or that of a node above the skin. The one nearest to what the top
  // joint says is right; if none has its scale, the top joint stays where it is.
  Affine<double> placement(const Skin& skin) const {
    constexpr double same_scale = 0.1;
    for (const auto& [joint, inverse_bind] : skin) {
      if (bound_[joint]) return *bound_[joint] * inverse_bind;
    }
    const Transform<double> said = mesh_space(*skin.begin());
    Affine<double> best = said.affine();
    double least = max_magnitude;
    for (int above = skin.begin()->first; above != none;) {
      above = rig_.joints[above].parent;
      const Affine<double> candidate = above == none ? Affine<double>::Identity() : held_[above];
      const Transform<double> parts = decomposed(candidate);
      const double angle = parts.rotation.angularDistance(said.rotation);
      if (angle > least || differs(property_of(parts, scale_property), property_of(said, scale_property), same_scale))
        continue;
      least = angle;
      best = candidate;
    }
    return best;
  }

  void bind(const Skin& skin) {
    const Affine<double> space = placement(skin);
    for (const auto& [joint, inverse_bind] : skin) {
      if (!bound_[joint]) bound_[joint] = space * inverse_bind.inverse();
    }
  }

  void set_rest() {
    constexpr double rounding = 1e-4;  // Of a product of matrices in `float`, beside a short bone.
    std::vector<Affine<double>> world;
    for (Joint<double>& joint : rig_.joints) {
      const Affine<double> above = joint.parent == none ? Affine<double>::Identity() : world[joint.parent];
      if (const auto& matrix = bound_[world.size()]; matrix && is_finite(1 / above.linear().determinant())) {
        const Transform<double> local = decomposed(above.inverse() * *matrix);
        const auto is_new = [&](int property) {
          return differs(property_of(local, property), property_of(joint.rest, property), rounding);
        };
        if (is_new(translation_property)) joint.rest.translation = local.translation;
        if (is_new(scale_property)) joint.rest.scale = local.scale;
        joint.rest.rotation = local.rotation;
      }
      world.push_back(above * joint.rest.affine());
    }
  }

  GltfRig& rig_;
  std::vector<Affine<double>> held_;                  // World matrices of the nodes' pose.
  std::vector<std::optional<Affine<double>>> bound_;  // The same of the bind pose, where known.
};

}  // namespace lissom::inline v0::io::detail
LISSOM_END_HEADER
