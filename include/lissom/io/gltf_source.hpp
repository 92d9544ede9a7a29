/// \file
/// What a glTF holds beyond its skeleton and clip.
#pragma once

#include <bit>
#include <filesystem>
#include <lissom/io/motion.hpp>
#include <map>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::io::detail {

static_assert(std::endian::native == std::endian::little,
              "glTF's buffers are little-endian, and are copied as they are");

using Bytes = std::vector<unsigned char>;

/// What a channel of an animation drives.
enum Property : int { translation_property, rotation_property, scale_property, property_count };

inline constexpr std::array<const char*, property_count> property_names = {"translation", "rotation", "scale"};

/// One property of a transform. Vectors have a fourth component of zero.
using PropertyValue = Eigen::Matrix<double, 4, 1, Eigen::DontAlign>;

constexpr int width_of(int property) { return property == rotation_property ? 4 : 3; }

template <typename T>
PropertyValue property_of(const Transform<T>& transform, int property) {
  if (property == rotation_property) return transform.rotation.coeffs().template cast<double>();
  const Vec3<T>& v = property == translation_property ? transform.translation : transform.scale;
  return {static_cast<double>(v.x()), static_cast<double>(v.y()), static_cast<double>(v.z()), 0.0};
}

template <typename To, typename From>
Transform<To> transform_as(const Transform<From>& from) {
  return {from.translation.template cast<To>(), from.rotation.template cast<To>(), from.scale.template cast<To>()};
}

/// Whether two values differ by more than a few roundings of a `float`, which exporters leave in still channels.
inline bool differs(const PropertyValue& a, const PropertyValue& b, double tolerance = 2e-6) {
  return (a - b).squaredNorm() > squared(tolerance) * maximum(a.squaredNorm(), b.squaredNorm());
}

/// The node behind a joint.
struct GltfJoint {
  int node = none;
  Transform<double> pose = {};  ///< The node's own, which it keeps wherever an animation has no channel.
  bool is_skinned = false;      ///< False for the nodes that only stand above a skin.
};

struct GltfSource {
  std::filesystem::path file;  ///< Empty if it was read from memory.
  std::string json;
  std::vector<Bytes> buffers;
  std::map<int, Bytes> image_files;  ///< By image, those that lay beside the file.
  Warnings lost_images;              ///< Those that could not be read.
  std::vector<GltfJoint> joints;

  int animation = none;       ///< The one that was read.
  std::vector<double> times;  ///< Of its frames.
};

}  // namespace lissom::inline v0::io::detail
LISSOM_END_HEADER
