/// \file
/// Reading the skeleton and one animation of a glTF, GLB or VRM file.
#pragma once

#include <lissom/io/gltf_bind.hpp>
#include <lissom/io/gltf_frames.hpp>
#include <lissom/io/gltf_load.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io {
namespace detail {

/// The animation that a name or an index asks for; the last for empty text, which is none if there is none.
inline Result<int> choose_animation(const std::vector<std::string>& names, const std::string& wanted) {
  const int count = static_cast<int>(names.size());
  if (wanted.empty()) return count - 1;
  for (const bool exact : {true, false}) {
    for (int index = count - 1; index >= 0; --index) {
      if (exact ? names[index] == wanted : lower_case(names[index]) == lower_case(wanted)) return index;
    }
  }
  for (int index = 0; index < count; ++index) {
    if (std::to_string(index) == wanted) return index;
  }
  return fail("none of its ", count, " animations has the name or index ", excerpt(wanted),
              "; `lissom info` lists them");
}

/// Gives poses room for each translation and scale that leaves the rest pose, in a track or in the node itself.
inline void make_room(GltfRig& rig, const std::vector<Track>& tracks) {
  const auto room = [&](int joint, int property) -> bool& {
    return property == scale_property ? rig.joints[joint].scales : rig.joints[joint].translates;
  };
  for (int joint = 0; joint < std::ssize(rig.joints); ++joint) {
    for (const int property : {translation_property, scale_property}) {
      room(joint, property) =
          property_of(rig.nodes[joint].pose, property) != property_of(rig.joints[joint].rest, property);
    }
  }
  for (const Track& track : tracks) {
    if (track.property == rotation_property) continue;
    room(track.joint, track.property) = track.leaves(property_of(rig.joints[track.joint].rest, track.property));
  }
}

/// Lets the joints translate through which a method moves the body: those down to the first fork, and the hips.
inline void free_trunk(GltfRig& rig) {
  std::vector<int> children(rig.joints.size());
  for (const Joint<double>& joint : rig.joints) {
    if (joint.parent != none) ++children[joint.parent];
  }
  std::vector<bool> is_trunk;
  for (Joint<double>& joint : rig.joints) {
    is_trunk.push_back(joint.parent == none || (is_trunk[joint.parent] && children[joint.parent] == 1));
    joint.translates = joint.translates || is_trunk.back();
  }
  const auto skeleton = Skeleton<double>::create(rig.joints);
  const auto humanoid = skeleton ? Humanoid::find(*skeleton, rig.roles) : skeleton.error();
  if (!humanoid) return;
  rig.joints[(*humanoid)[Role::hips]].translates = true;
  const int pelvis = skeleton->common_ancestor((*humanoid)[Role::left_thigh], (*humanoid)[Role::right_thigh]);
  if (pelvis != none) rig.joints[pelvis].translates = true;
}

template <typename T>
Result<Motion<T>> sampled_motion(const GltfRig& rig, std::vector<Track> tracks, const std::vector<double>& times) {
  std::vector<Joint<T>> joints;
  for (const Joint<double>& j : rig.joints)
    joints.push_back({j.name, j.parent, transform_as<T>(j.rest), j.translates, j.scales});
  const auto skeleton = Skeleton<T>::create(joints);
  if (!skeleton) return skeleton.error();
  Pose<T> held(*skeleton);
  for (int joint = 0; joint < skeleton->size(); ++joint)
    set_local_transform(*skeleton, held, joint, transform_as<T>(rig.nodes[joint].pose));

  Motion<T> motion{.skeleton = *skeleton, .clip = Clip<T>(*skeleton), .roles = rig.roles};
  motion.clip.reserve(static_cast<int>(times.size()));
  for (const double time : times) {
    const PoseView<T> pose = motion.clip.append(time);
    const PoseView<T> before = motion.clip[maximum(motion.clip.size() - 2, 0)];
    copy_pose<T>(held, pose);
    for (Track& track : tracks) {
      if (track.property == rotation_property) {
        const Quat<double> rotation = normalized(Quat<double>(track.sample(time)));
        if (rotation.squaredNorm() < 0.5)
          return fail("joint ", excerpt(joints[track.joint].name), " has a rotation key of zero length");
        pose.rotations.set(track.joint, same_sign<T>(rotation.cast<T>(), before.rotations[track.joint]));
        continue;
      }
      const bool is_scale = track.property == scale_property;
      const int slot = is_scale ? skeleton->scale_slot(track.joint) : skeleton->translation_slot(track.joint);
      if (slot != none) (is_scale ? pose.scales : pose.translations).set(slot, track.sample(time).head<3>().cast<T>());
    }
  }
  return motion;
}

template <typename T>
Result<Motion<T>> gltf_motion(std::string bytes, const Path& folder, const ReadOptions& options, const Path& file) {
  const auto source = std::make_shared<GltfSource>();
  source->file = file;
  auto model = load_gltf(std::move(bytes), folder, *source);
  if (!model) return model.error();
  auto rig = gltf_rig(*model);
  if (!rig) return rig.error();
  GltfAccessors accessors(*model);
  if (const auto bound = BindPose(*rig).apply(*model, accessors); !bound) return bound.error();

  std::vector<std::string> names;
  for (const tinygltf::Animation& animation : model->animations) names.push_back(from_json_name(animation.name));
  const auto chosen = choose_animation(names, options.animation);
  if (!chosen) return chosen.error();
  Result<std::vector<Track>> tracks = std::vector<Track>();
  if (*chosen != none) tracks = read_tracks(model->animations[*chosen], *rig, accessors);
  const auto times = tracks ? frame_times(*tracks, {rig->joints.size(), accessors.numbers()}) : tracks.error();
  if (!times) return fail("animation ", *chosen, ": ", times.error().message);

  make_room(*rig, *tracks);
  free_trunk(*rig);
  auto motion = sampled_motion<T>(*rig, *tracks, *times);
  if (!motion) return motion;
  for (tinygltf::Buffer& buffer : model->buffers) source->buffers.push_back(std::move(buffer.data));
  source->joints = std::move(rig->nodes);
  source->animation = *chosen;
  source->times = *times;
  if (*chosen != none) motion->name = names[*chosen];
  motion->animations = std::move(names);
  motion->gltf = source;
  return motion;
}

}  // namespace detail

/// Reads the bytes of a glTF or GLB. Files that it names are looked for in `folder`, and nowhere else.
template <typename T>
Result<Motion<T>> parse_gltf(std::string bytes, const Path& folder, const ReadOptions& options = {}) {
  return detail::gltf_motion<T>(std::move(bytes), folder, options, {});
}

/// Reads a glTF, GLB or VRM file. A failure says "file: cause".
template <typename T>
Result<Motion<T>> read_gltf(const Path& path, const ReadOptions& options = {}) {
  return parse_file(path, max_file_bytes, [&](std::string bytes) {
    return detail::gltf_motion<T>(std::move(bytes), path.parent_path(), options, path);
  });
}

}  // namespace lissom::inline v0::io
LISSOM_END_HEADER
