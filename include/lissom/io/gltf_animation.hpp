/// \file
/// Appending a clip to a glTF as its last animation.
#pragma once

#include <lissom/io/gltf_document.hpp>
#include <set>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io::detail {

/// Gives a node a translation, rotation and scale in place of a matrix, which no channel may move.
inline void set_node_pose(Json& node, const Transform<double>& pose) {
  node.erase("matrix");
  for (int property = 0; property < property_count; ++property) {
    const PropertyValue value = property_of(pose, property);
    if (value == property_of(Transform<double>(), property)) continue;
    node[property_names[property]] = std::vector<double>(value.data(), value.data() + width_of(property));
  }
}

/// Times as glTF needs them: in `float`, from zero or later, and each later than the last.
inline std::vector<float> key_times(std::span<const double> times) {
  // From a later start, such as a time of day, a `float` would blur the frames.
  constexpr double latest_start = 1000;
  const double start = times[0] < 0 || times[0] > latest_start ? times[0] : 0;
  std::vector<float> keys;
  for (const double time : times) {
    const auto key = static_cast<float>(time - start);
    keys.push_back(keys.empty() || key > keys.back() ? key : std::nextafter(keys.back(), 2 * keys.back() + 1));
  }
  return keys;
}

/// One property of one joint in every frame. Rotations are of unit length, and never jump in sign.
template <typename T>
void gather_keys(const Skeleton<T>& skeleton, const ConstClipView<T>& clip, int joint, int property,
                 std::vector<float>& keys) {
  const int slot = property == rotation_property ? joint
                   : property == scale_property  ? skeleton.scale_slot(joint)
                                                 : skeleton.translation_slot(joint);
  const int frames = slot == none ? 1 : clip.size();
  const auto width = static_cast<std::size_t>(width_of(property));
  keys.resize(frames * width);
  // Each frame's value is a miss in the cache. In a loop of their own, many are under way at once.
  for (int frame = 0; frame < frames; ++frame) {
    const PropertyValue value = property == rotation_property
                                    ? PropertyValue(clip[frame].rotations[joint].coeffs().template cast<double>())
                                    : property_of(local_transform(skeleton, clip[frame], joint), property);
    for (std::size_t k = 0; k < width; ++k) keys[frame * width + k] = static_cast<float>(value[static_cast<int>(k)]);
  }
  for (int frame = 0; property == rotation_property && frame < frames; ++frame) {
    Eigen::Map<Eigen::Vector4f> key(&keys[frame * width]);
    const Eigen::Map<const Eigen::Vector4f> before(&keys[maximum(frame - 1, 0) * width]);
    key = key.normalized() * std::copysign(1.0F, key.dot(before));
  }
}

/// Collects the channels of a new animation.
class GltfAnimation {
 public:
  GltfAnimation(GltfDocument& document, std::span<const double> times) : document_(document), times_(key_times(times)) {
    every_frame_ = document.add_accessor(times_, 1);
  }

  /// Keys a property, unless it stays as the node has it. A skin's rotations are always keyed, so that an engine leaves
  /// no joint as the animation before left it. What is still gets one key.
  void key(const GltfJoint& joint, int property, std::vector<float>& keys) {
    const int width = width_of(property);
    PropertyValue first = PropertyValue::Zero();
    std::copy_n(keys.begin(), width, first.data());
    const bool is_still = std::equal(keys.begin() + width, keys.end(), keys.begin());
    const PropertyValue held = property_of(joint.pose, property);
    const bool is_held =
        is_still && (!differs(first, held) || (property == rotation_property && !differs(-first, held)));
    Json& node = document_.json.at("nodes").at(joint.node);
    const bool always = property == rotation_property && joint.is_skinned;
    // The first of them has every frame, so that even a still clip keeps its times.
    const bool keeps_times = always && !std::exchange(has_times_, true);
    if (is_held && !keeps_times && (!always || node.contains("matrix"))) return;

    if (node.contains("matrix")) set_node_pose(node, joint.pose);
    const bool is_single = is_still && !keeps_times;
    if (is_single && !first_frame_) first_frame_ = document_.add_accessor({times_.data(), 1}, 1);
    const std::size_t output = document_.add_accessor(std::span(keys).first(is_single ? width : keys.size()), width);
    add({{"target", {{"node", joint.node}, {"path", property_names[property]}}}},
        {{"input", is_single ? *first_frame_ : every_frame_}, {"output", output}, {"interpolation", "LINEAR"}});
  }

  /// Takes over the channels that move no joint from the animation that was read.
  void keep_others(const GltfSource& source) {
    if (source.animation == none) return;
    const Json& old = document_.json.at("animations").at(source.animation);
    // They are told from the JSON, because tinygltf leaves out the channels that it does not understand.
    std::set<int> joints;
    for (const GltfJoint& joint : source.joints) joints.emplace(joint.node);
    for (const Json& channel : old.value("channels", Json())) {
      if (!channel.contains("target") || !channel.value("sampler", Json()).is_number_unsigned()) continue;
      const Json& target = channel["target"];
      const Json node = target.value("node", Json()), path = target.value("path", Json());
      const bool is_pose =
          std::any_of(property_names.begin(), property_names.end(), [&](const char* name) { return path == name; });
      const bool is_joint = node.is_number_integer() && joints.contains(node.get<int>());
      if (!is_pose || !is_joint) add(channel, old.at("samplers").at(channel["sampler"].get<std::size_t>()));
    }
  }

  /// Tells later readers that the file is a result, which can be made again.
  void sign() { animation_["extras"]["generator"] = "lissom"; }

  /// Appends the animation, under a name that none of `taken` has.
  void finish(const std::string& name, const std::vector<std::string>& taken) {
    const std::string base = name.empty() ? "motion" : name;
    std::string unique = base;
    const std::set<std::string_view> names(taken.begin(), taken.end());
    for (int n = 2; names.contains(unique); ++n) unique = base + '_' + std::to_string(n);
    animation_["name"] = unique;

    document_.add("animations", std::move(animation_));
  }

 private:
  void add(Json channel, Json sampler) {
    channel["sampler"] = animation_["samplers"].size();
    animation_["samplers"].push_back(std::move(sampler));
    animation_["channels"].push_back(std::move(channel));
  }

  GltfDocument& document_;
  std::vector<float> times_;
  Json animation_;
  std::size_t every_frame_ = 0;
  std::optional<std::size_t> first_frame_;
  bool has_times_ = false;
};

}  // namespace lissom::inline v0::io::detail
LISSOM_END_HEADER
