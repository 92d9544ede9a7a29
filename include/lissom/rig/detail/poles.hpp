/// \file
/// Where pole controls belong. The joints fix only a pole's plane, and one that nears its limb's axis loses its hold.
#pragma once

#include <lissom/rig/detail/graph.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// Sets the location channels of a limb's pole so that it lies in the limb's plane, as near to its rest as it can be
/// while it stays well ahead of the limb.
inline void place_pole(const RigGraph& graph, int lower, const RigCircuit::Rule& ik, std::span<double> places) {
  constexpr double clearance = 0.2;  // The share of its distance at rest that it keeps.
  const RigCircuit& circuit = graph.circuit();
  const int upper = circuit.nodes[lower].parent;
  const int pole = ik.pole;
  const Vec3d rest_ahead = (graph.rest_world(upper).linear * ik.pole_axis).unit();
  const double least = clearance * abs(rest_ahead.dot(graph.rest_world(pole).origin - graph.rest_world(lower).origin));
  const Vec3d root = graph.world(upper).origin;
  const Vec3d along = (graph.world(ik.target).origin - root).unit();
  const Vec3d ahead = (graph.world(upper).linear * ik.pole_axis).across(along).unit();
  const Affine track = graph.local_space(pole).track;
  const double spare = ahead.dot(track.origin - root) - least;
  const double distance = least + (spare + sqrt(squared(spare) + squared(least))) / 2;  // Without a corner.
  const Vec3d place = root + along * along.dot(track.origin - root) + ahead * distance;
  const Vec3<double> local = (track.inverse() * place).vec();
  for (int axis = 0; axis < 3; ++axis) {
    const RigCircuit::Driver& driver = circuit.nodes[pole].location[axis];
    if (driver.terms.count != 1) continue;
    const RigCircuit::Term& term = circuit.terms[driver.terms.first];
    places[term.channel] = (local[axis] - driver.constant) / term.gain;
  }
}

/// The same for every pole that is at work under these values.
inline void place_poles(RigGraph& graph, std::span<const double> values, std::span<double> places) {
  bool is_evaluated = false;
  for (int node = 0; node < graph.circuit().size(); ++node) {
    for (const RigCircuit::Rule& c : graph.circuit().rules_of(node)) {
      if (c.kind != ConstraintKind::two_bone_ik || c.pole == none) continue;
      if (!std::exchange(is_evaluated, true)) graph.evaluate(values);
      if (graph.is_needed(node) && graph.value(c.influence) > 0) place_pole(graph, node, c, places);
    }
  }
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
