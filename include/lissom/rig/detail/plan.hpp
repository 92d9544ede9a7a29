/// \file
/// Which of a circuit's nodes and rules must run. Switches cut off the rest, such as the FK side of a limb in IK mode.
#pragma once

#include <lissom/rig/detail/circuit.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

class RigPlan {
 public:
  explicit RigPlan(const RigCircuit& circuit) : steps_(circuit.nodes.size(), circuit.memory()), order_(circuit.order) {}

  /// Marks a node whose transform is a result.
  void want(int node) { steps_[node].is_wanted = true; }

  /// Works back from the wanted nodes, under these values of the channels.
  void make(const RigCircuit& circuit, std::span<const double> values) {
    for (Step& step : steps_) step.is_needed = false;
    const auto need = [&](int node) {
      if (node == none) return;
      steps_[node].is_needed = true;
      if (const int mover = circuit.nodes[node].mover; mover != none) steps_[mover].is_needed = true;
    };
    for (const int node : circuit.order) need(steps_[node].is_wanted ? node : none);
    first_ = order_.size();
    for (auto at = circuit.order.rbegin(); at != circuit.order.rend(); ++at) {
      const int node = *at;
      const int parent = circuit.nodes[node].parent;
      const std::span<const RigCircuit::Rule> rules = circuit.rules_of(node);
      Step& step = steps_[node];
      for (step.first_rule = rules.size(); step.first_rule > 0;) {
        const RigCircuit::Rule& c = rules[--step.first_rule];
        const double influence = circuit.value(c.influence, values);
        if (step.is_needed && influence > 0) circuit.each_source(c, need);
        // A whole copy hides all that came before it, but for what an IK did to the parent.
        const bool moves_parent = parent != none && circuit.nodes[parent].mover == node;
        if (influence >= 1 && c.kind == ConstraintKind::copy_transform && !moves_parent) break;
      }
      if (!step.is_needed) continue;
      need(parent);
      order_[--first_] = node;
    }
  }

  /// The needed nodes, each after all that it reads.
  std::span<const int> order() const { return std::span(order_).subspan(first_); }
  bool is_needed(int node) const { return steps_[node].is_needed; }
  /// How many of a node's rules are hidden by a later one.
  std::size_t first_rule(int node) const { return steps_[node].first_rule; }

 private:
  struct Step {
    std::size_t first_rule = 0;
    bool is_wanted = false;
    bool is_needed = false;
  };

  Vector<Step> steps_;
  Vector<int> order_;  // In use from `first_` on. It keeps its size, so that a copy has the room.
  std::size_t first_ = 0;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
