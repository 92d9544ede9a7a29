/// \file
/// A skeleton in the making, whose joints lie on tracks of points.
#pragma once

#include <lissom/core/humanoid.hpp>
#include <lissom/retarget/detail/point_tracks.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// The pieces of a joint's name.
using NameParts = std::initializer_list<std::string_view>;

inline String spelled(NameParts parts, Memory memory) {
  String name(memory);
  for (const std::string_view part : parts) name += part;
  return name;
}

/// Whether `name` is that of the end site below `joint`.
inline bool is_end_of(std::string_view name, std::string_view joint) {
  return name.starts_with(joint) && name.substr(joint.size()) == "_End";
}

/// What gives a joint its axes in the rest pose.
enum class FigurePart : std::uint8_t { trunk, head, arm, leg, hand, foot };

template <typename T>
struct PointFigure {
  struct Node {
    String name;
    int parent = none;
    int track = none;  // none for an end that nothing measures
    FigurePart part = FigurePart::trunk;
    Side side = Side::left;
    Vec3<T> offset = Vec3<T>::Zero();  // at rest: Y up, facing +Z
  };

  explicit PointFigure(Vector<String> track_names)
      : nodes(track_names.get_allocator()), names(std::move(track_names)) {}

  Vector<Node> nodes;
  Vector<String> names;                 // of the measured tracks; the tracks beyond are made of these
  Humanoid roles;                       // among the measured tracks
  int pelvis = none, shoulders = none;  // tracks midway between the thighs, and between the upper arms
  T leg = 0;

  int track(Side side, Role role) const { return roles[on_side(side, role)]; }

  int node_of(int track) const {
    const auto found = std::find_if(nodes.begin(), nodes.end(), [&](const Node& node) { return node.track == track; });
    return found == nodes.end() || track == none ? none : static_cast<int>(found - nodes.begin());
  }

  Vector<int> children(int parent) const {
    Vector<int> found(nodes.get_allocator());
    for (int node = 0; node < std::ssize(nodes); ++node) {
      if (nodes[node].parent == parent) found.push_back(node);
    }
    return found;
  }

  int add(NameParts name, int parent, int track, FigurePart part, Side side = Side::left) {
    nodes.push_back({spelled(name, nodes.get_allocator().memory), parent, track, part, side});
    return static_cast<int>(nodes.size()) - 1;
  }

  /// The measured tracks of this word and side that no joint has yet.
  Vector<int> free_tracks(BodyWord word, std::optional<Side> side = {}) const {
    Vector<int> found(nodes.get_allocator());
    for (int index = 0; index < std::ssize(names); ++index) {
      const JointName name = read_joint_name(names[index]);
      if (name.word == word && name.side == side && node_of(index) == none) found.push_back(index);
    }
    return found;
  }
};

inline std::string_view side_word(Side side) { return side == Side::left ? "Left" : "Right"; }

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
