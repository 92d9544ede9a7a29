/// \file
/// A skeleton as the search for roles sees it. It is no template, so the search is compiled once for all scalars.
#pragma once

#include <lissom/core/humanoid_names.hpp>
#include <lissom/core/skeleton.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// A joint, or none, for each role.
class RoleJoints {
 public:
  RoleJoints() { joints_.fill(none); }
  int& operator[](Role role) { return joints_[static_cast<std::size_t>(role)]; }
  int operator[](Role role) const { return joints_[static_cast<std::size_t>(role)]; }
  bool operator==(const RoleJoints&) const = default;
  bool holds(int joint) const { return std::find(joints_.begin(), joints_.end(), joint) != joints_.end(); }

  /// Spreads the joints of a backbone, lowest first, over spine, chest and upper chest.
  void set_spine(std::span<const int> backbone) {
    if (!backbone.empty()) (*this)[Role::spine] = backbone.front();
    if (backbone.size() > 1) (*this)[Role::chest] = backbone[backbone.size() / 2];
    if (backbone.size() > 2) (*this)[Role::upper_chest] = backbone.back();
  }

 private:
  std::array<int, role_count> joints_;
};

/// The joints' names, their tree and where they rest in the world.
class Figure {
 public:
  struct Node {
    JointName name;
    Vec3<double> at;
    int parent = none;
    int depth = 0;
    int first_child = none;
    int next_sibling = none;
    int main_child = none;  ///< The child on the longest way down.
    double reach = 0;       ///< The length of that way.
    int top = none;         ///< The highest joint whose longest way down passes here.
  };

  template <typename T>
  Figure(const Skeleton<T>& skeleton, const Memory& memory) : nodes_(memory) {
    Vector<Transform<T>> world(memory);
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      const int parent = skeleton.parent(joint);
      world.push_back(parent == none ? skeleton.rest(joint) : world[parent] * skeleton.rest(joint));
      nodes_.push_back({read_joint_name(skeleton.name(joint)), world.back().translation.template cast<double>(), parent,
                        parent == none ? 0 : nodes_[parent].depth + 1});
    }
    for (int joint = size() - 1; joint >= 0; --joint) link(joint);
    for (int joint = 0; joint < size(); ++joint) {
      const int parent = nodes_[joint].parent;
      nodes_[joint].top = parent != none && nodes_[parent].main_child == joint ? nodes_[parent].top : joint;
    }
  }

  int size() const { return static_cast<int>(nodes_.size()); }
  const Node& operator[](int joint) const { return nodes_[joint]; }
  Memory memory() const { return nodes_.get_allocator().memory; }

  Vec3<double> between(int from, int to) const { return nodes_[to].at - nodes_[from].at; }
  double distance(int from, int to) const { return between(from, to).norm(); }
  Vec3<double> midpoint(int a, int b) const { return (nodes_[a].at + nodes_[b].at) / 2; }

  /// The lowest joint at or above both. It climbs whole chains at a time, as the search asks this of every joint.
  int fork(int a, int b) const {
    while (a != none && b != none && nodes_[a].top != nodes_[b].top) {
      int& later = nodes_[a].top > nodes_[b].top ? a : b;
      later = nodes_[nodes_[later].top].parent;
    }
    return minimum(a, b);
  }

  bool is_below(int joint, int ancestor) const {
    return ancestor != none && joint > ancestor && fork(joint, ancestor) == ancestor;
  }

  Vector<int> children(int joint) const {
    Vector<int> found(memory());
    for (int child = nodes_[joint].first_child; child != none; child = nodes_[child].next_sibling) {
      found.push_back(child);
    }
    return found;
  }

  /// The joints below `top`, down to `bottom` itself.
  Vector<int> path(int top, int bottom) const {
    Vector<int> joints(memory());
    for (int joint = bottom; joint > top; joint = nodes_[joint].parent) joints.push_back(joint);
    std::reverse(joints.begin(), joints.end());
    return joints;
  }

  /// The end of the longest way down from a joint.
  int tip(int joint) const {
    while (nodes_[joint].main_child != none) joint = nodes_[joint].main_child;
    return joint;
  }

  /// `joint` and the longest way down from it.
  Vector<int> chain(int joint) const { return path(nodes_[joint].parent, tip(joint)); }

 private:
  void link(int joint) {
    Node& node = nodes_[joint];
    if (node.parent == none) return;
    Node& parent = nodes_[node.parent];
    node.next_sibling = std::exchange(parent.first_child, joint);
    if (const double reach = node.reach + distance(node.parent, joint); reach >= parent.reach) {
      parent.reach = reach;
      parent.main_child = joint;
    }
  }

  Vector<Node> nodes_;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
