/// \file
/// A description's nodes as the graph runs them: indices for names, in flat lists on the caller's memory.
#pragma once

#include <lissom/rig/description.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// Each part has the fields of the one in description.hpp that it stands for.
struct RigCircuit {
  /// Some neighbours in one of the lists.
  struct Range {
    int first = 0;
    int count = 0;

    template <typename Item>
    std::span<const Item> in(const Vector<Item>& list) const {
      return {list.data() + first, static_cast<std::size_t>(count)};
    }
  };
  struct Term {
    int channel;
    double gain;
  };
  struct Driver {
    double constant = 0;
    Range terms = {};
  };
  struct Parent {
    int node;
    Driver weight;
  };
  struct Rule {
    ConstraintKind kind;
    NodeSpace space, target_space;
    CopyMix mix;
    bool uniform;
    int target, ruler, pole;
    Driver influence, stretch;
    Vec3<double> offset, axes, axis, lower, upper, tip, pole_axis;
    AxisOrder order;
    double length, volume, give;
    Range parents;
    String name;
  };
  struct Node {
    int parent;
    int mover;  // The child whose IK moves it, or none.
    Range rules;
    InheritScale inherit_scale;
    bool local_location, connected;
    int rotation_size;
    AxisOrder order;
    std::array<Driver, 3> location, scale;
    std::array<Driver, 4> rotation;
    Transform<double> rest;
    String name;
  };

  explicit RigCircuit(Memory memory) : nodes(memory), rules(memory), parents(memory), terms(memory), order(memory) {}

  int size() const { return static_cast<int>(nodes.size()); }
  Memory memory() const { return nodes.get_allocator().memory; }
  std::span<const Rule> rules_of(int node) const { return nodes[node].rules.in(rules); }

  /// A driver's value under these values of the channels.
  double value(const Driver& driver, std::span<const double> values) const {
    double sum = driver.constant;
    for (const Term& term : driver.terms.in(terms)) sum += term.gain * values[term.channel];
    return sum;
  }

  /// Calls `visit` with each node that a rule reads.
  template <typename Visit>
  void each_source(const Rule& rule, Visit visit) const {
    for (const int node : {rule.target, rule.pole, rule.ruler}) {
      if (node != none) visit(node);
    }
    for (const Parent& parent : rule.parents.in(parents)) visit(parent.node);
  }

  Vector<Node> nodes;
  Vector<Rule> rules;
  Vector<Parent> parents;
  Vector<Term> terms;
  Vector<int> order;  // Every node after all that it reads.
};

/// A fault of a node's constraint, which is called by its name or else by its place.
inline Error constraint_fault(std::string_view node, std::string_view name, std::size_t index, std::string_view what) {
  return name.empty() ? fail("node '", node, "', constraint ", index + 1, ": ", what)
                      : fail("node '", node, "', constraint '", name, "': ", what);
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
