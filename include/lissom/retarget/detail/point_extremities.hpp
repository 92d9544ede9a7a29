/// \file
/// Hangs the remaining points on a PointFigure's head, hands and feet. Others, such as twist joints and props, say
/// nothing more about the pose and are left out.
#pragma once

#include <lissom/retarget/detail/point_figure.hpp>
#include <numeric>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

template <typename T>
class ExtremityJoiner {
 public:
  ExtremityJoiner(PointFigure<T>& figure, const PointTracks<T>& tracks) : f_(figure), tracks_(tracks) {}

  void join() {
    const auto head =
        std::find_if(f_.nodes.begin(), f_.nodes.end(), [](const auto& node) { return node.name == "Head"; });
    if (head != f_.nodes.end()) add_face(static_cast<int>(head - f_.nodes.begin()));
    for (const Side side : both_sides) {
      add_fingers(side);
      for (const int track : f_.free_tracks(BodyWord::heel, side)) {
        hang({side_word(side), "Heel"}, f_.node_of(f_.track(side, Role::left_foot)), track);
      }
    }
    for (int track = 0; track < std::ssize(f_.names); ++track) {
      if (!f_.names[track].empty() && f_.node_of(track) == none) add_by_motion(track);
    }
    for (int node = 0, count = static_cast<int>(f_.nodes.size()); node < count; ++node) finish(node);
  }

 private:
  static constexpr T coincident = T(1e-3);  // legs
  static constexpr T farthest = T(0.45);    // legs from its joint to a point on a head, hand or foot
  static constexpr T loosest = T(0.04);     // legs by which that distance may vary

  int hang(NameParts name, int parent, int track) {
    if (parent == none || !is_finite(tracks_.distance(f_.nodes[parent].track, track).median)) return parent;
    return f_.add(name, parent, track, f_.nodes[parent].part, f_.nodes[parent].side);
  }

  void add_face(int head) {
    for (const int nose : f_.free_tracks(BodyWord::nose)) hang({"Nose"}, head, nose);
    for (const auto& [name, word] : {std::pair{"Eye", BodyWord::eye}, {"Ear", BodyWord::ear}}) {
      for (const Side side : both_sides) {
        for (const int track : f_.free_tracks(word, side)) hang({side_word(side), name}, head, track);
      }
    }
  }

  void add_fingers(Side side) {
    constexpr std::array<const char*, finger_count> fingers = {"Thumb", "Index", "Middle", "Ring", "Pinky"};
    const int hand = f_.node_of(f_.track(side, Role::left_hand));
    for (int finger = 0; finger < finger_count && hand != none; ++finger) {
      const auto word = static_cast<BodyWord>(static_cast<int>(BodyWord::thumb) + finger);
      Vector<int> tracks = f_.free_tracks(word, side);
      // A "hand" beyond the wrist is the palm, which stands in for the middle knuckle.
      if (word == BodyWord::middle && tracks.empty()) tracks = f_.free_tracks(BodyWord::hand, side);
      int joint = hand, number = 0;
      for (const int track : tracks) {
        joint = hang({side_word(side), "Hand", fingers[finger], std::to_string(++number)}, joint, track);
      }
    }
  }

  bool ends(int node, int track) const {
    const int own = f_.nodes[node].track;
    return own != none && own < std::ssize(f_.names) && is_end_of(f_.names[track], f_.names[own]);
  }

  // The joints that may hold a point, in order. Of many, as where hair is tracked, a rough look leaves the likeliest.
  Vector<int> holders(int track) const {
    constexpr std::size_t most = 16, many = 64;
    Vector<int> nodes(f_.nodes.size(), tracks_.memory());
    std::iota(nodes.begin(), nodes.end(), 0);
    if (nodes.size() <= many) return nodes;
    Vector<T> costs(nodes.size(), f_.leg, tracks_.memory());
    for (const int node : nodes) {
      const auto [mean, spread] = tracks_.rough_distance(f_.nodes[node].track, track);
      if (is_finite(mean)) costs[node] = ends(node, track) ? -1 : spread + mean * coincident;
    }
    sort_indices(nodes, [&](int node) { return costs[node]; });
    nodes.resize(most);
    std::sort(nodes.begin(), nodes.end());
    return nodes;
  }

  // A BVH's end site says whose it is. Any other point goes to the joint from which it keeps its distance best.
  void add_by_motion(int track) {
    const String& name = f_.names[track];
    const std::optional<Side> side = read_joint_name(name).side;
    int best = none;
    T least = 0;
    for (const int index : holders(track)) {
      const auto& node = f_.nodes[index];
      const auto [median, spread] = tracks_.distance(node.track, track);
      if (!is_finite(median)) continue;
      if (median < coincident * f_.leg) return;
      const bool named = ends(index, track);
      // Of joints that hold it equally well, the nearer wins.
      const T cost = named ? -1 : spread + median * coincident;
      const bool fits = median < farthest * f_.leg && spread < loosest * f_.leg &&
                        (!side || side == node.side || node.part == FigurePart::head);
      if ((named || fits) && (best == none || cost < least)) least = cost, best = index;
    }
    if (best == none) return;
    const FigurePart part = f_.nodes[best].part;
    if (part != FigurePart::head && part != FigurePart::hand && part != FigurePart::foot) return;
    // A point that rides on a joint keeps its distance from that joint's other children too.
    const int above = f_.nodes[best].parent;
    if (least >= 0 && part == FigurePart::head && f_.nodes[above].part == part) {
      const T spread = tracks_.distance(f_.nodes[above].track, track).spread;
      if (is_finite(spread) && spread < loosest * f_.leg) best = above;
    }
    hang({name}, best, track);
  }

  // A lone last point is its joint's end. A head or hand without one gets one, so that it has a size.
  void finish(int node) {
    const Vector<int> children = f_.children(node);
    const FigurePart part = f_.nodes[node].part;
    if (children.size() == 1 && f_.children(children[0]).empty()) {
      auto& child = f_.nodes[children[0]];
      const bool own_name =
          child.track != none && child.track < std::ssize(f_.names) && child.name == f_.names[child.track];
      if (own_name && read_joint_name(child.name).word <= BodyWord::helper)
        child.name = spelled({f_.nodes[node].name, "_End"}, tracks_.memory());
    }
    const bool starts_part = node > 0 && f_.nodes[f_.nodes[node].parent].part != part;
    if (children.empty() && starts_part && (part == FigurePart::head || part == FigurePart::hand)) {
      f_.add({f_.nodes[node].name, "_End"}, node, none, part, f_.nodes[node].side);
    }
  }

  PointFigure<T>& f_;
  const PointTracks<T>& tracks_;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
