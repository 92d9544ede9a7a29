/// \file
/// Shorthand for describing a rig whose nodes are placed in the world, and whose channels are named for them.
#pragma once

#include <lissom/rig/detail/affine.hpp>
#include <map>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

class RigBuilder {
 public:
  /// The axes with y along `along`, and x as near to `side` as it can be.
  static Quat<double> bone_axes(const Vec3<double>& along, const Vec3<double>& side) {
    constexpr double parallel = 1e-3;
    const Vec3d y = along.norm() > 0 ? Vec3d(along).unit() : Vec3d(0, 1, 0);
    const Vec3d across = Vec3d(side).unit().across(y);
    const Vec3d x = (across.norm() > parallel ? across : y.perpendicular()).unit();
    return Mat3d{x, y, x.cross(y)}.quat();
  }

  RigNode& operator[](int node) { return rig.nodes[node]; }
  std::string name(int node) const { return node == none ? "" : rig.nodes[node].name; }
  /// Where a node is in the rest pose. Change it if the node's constraints move it there.
  Transform<double>& world(int node) { return worlds_[node]; }

  /// Keeps a name for a control that has no node.
  void set_aside(const char* name) { copies_.emplace(name, 1); }

  int node(std::string name, int parent, const Transform<double>& place) {
    // A character's joints may share a name, or have one of the rig's own.
    const std::string stem = name;
    while (!copies_.emplace(name, 1).second) name = stem + "_" + std::to_string(++copies_[stem]);
    RigNode& added = rig.nodes.emplace_back();
    added.name = std::move(name);
    added.parent = this->name(parent);
    added.rest = parent == none ? place : seen_from(worlds_[parent], place);
    worlds_.push_back(place);
    return static_cast<int>(worlds_.size()) - 1;
  }

  RigLink channel(Channel added) { return rig.channels.emplace_back(std::move(added)).name; }

  RigLink angle(std::string_view name, ChannelUse use = ChannelUse::main) {
    return channel({.name = String(name), .use = use});
  }

  /// A locked channel from 0 to 1.
  RigLink toggle(std::string_view name, double rest) {
    return channel({String(name), ChannelKind::number, ChannelUse::locked, rest, 0, 1});
  }

  /// Gives a node the channels `.tx`, `.ty` and `.tz`, as far as `axes` lists them.
  void shift(int node, ChannelUse use, std::string_view axes = "xyz", bool roams = false) {
    for (const char axis : axes) {
      const Channel added{
          .name = String(name(node) + ".t" + axis), .kind = ChannelKind::length, .use = use, .roams = roams};
      rig.nodes[node].location[axis - 'x'] = LinearDriver::of(channel(added));
    }
  }

  /// Adds a multiple of a channel to one of a node's Euler angles.
  void drive(int node, int axis, const RigLink& source, double gain = 1) {
    rig.nodes[node].rotation.resize(3);
    rig.nodes[node].rotation[axis].terms.push_back({source, gain});
  }

  /// Gives a node the Euler angles `.rx`, `.ry` and `.rz`, as far as `axes` lists them.
  void turn(int node, ChannelUse use, std::string_view axes = "xyz") {
    for (const char axis : axes) drive(node, axis - 'x', angle(name(node) + ".r" + axis, use));
  }

  /// Gives a node the quaternion `.qw`, `.qx`, `.qy` and `.qz`, which has no gimbal lock.
  void tumble(int node, ChannelUse use, bool roams = false) {
    for (const char part : std::string_view("wxyz")) {
      const Channel added{String(name(node) + ".q" + part),
                          ChannelKind::quaternion,
                          use,
                          part == 'w' ? 1.0 : 0.0,
                          -unbounded,
                          unbounded,
                          roams};
      rig.nodes[node].rotation.push_back(LinearDriver::of(channel(added)));
    }
  }

  Constraint& constrain(int node, ConstraintKind kind, int target) {
    return rig.nodes[node].constraints.emplace_back(Constraint{.kind = kind, .target = name(target)});
  }

  RigDescription rig;

 private:
  std::vector<Transform<double>> worlds_;
  std::map<std::string, int> copies_;  // By each node's name: the last number that was added to it.
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
