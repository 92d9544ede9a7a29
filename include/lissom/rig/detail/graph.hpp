/// \file
/// Evaluates a circuit's nodes.
#pragma once

#include <lissom/rig/detail/constraints.hpp>
#include <lissom/rig/detail/limb_ik.hpp>
#include <lissom/rig/detail/plan.hpp>
#include <lissom/solve/index_lists.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

class RigGraph {
 public:
  using Driver = RigCircuit::Driver;
  using Rule = RigCircuit::Rule;

  RigGraph(RigCircuit circuit, std::span<const Channel> channels)
      : circuit_(std::move(circuit)),
        values_(channels.size(), circuit_.memory()),
        readers_(find_readers()),
        switches_(channels.size(), circuit_.memory()),
        states_(circuit_.nodes.size(), circuit_.memory()),
        plan_(circuit_) {
    std::transform(channels.begin(), channels.end(), values_.begin(), [](const Channel& c) { return c.rest; });
    for (const int node : circuit_.order) {
      const RigCircuit::Node& n = circuit_.nodes[node];
      State& state = states_[node];
      state.rest = Affine::of(n.rest);
      state.rest_world = n.parent == none ? state.rest : rest_world(n.parent) * state.rest;
      state.rest_world_inverse = state.rest_world.inverse();
    }
    for (const Rule& rule : circuit_.rules) {
      for (const RigCircuit::Term& term : rule.influence.terms.in(circuit_.terms)) switches_[term.channel] = 1;
    }
  }

  const Affine& world(int node) const { return node == none ? identity_ : states_[node].world; }
  const Affine& rest_world(int node) const { return states_[node].rest_world; }

  const RigCircuit& circuit() const { return circuit_; }
  bool is_needed(int node) const { return plan_.is_needed(node); }

  double value(const Driver& driver) const { return circuit_.value(driver, values_); }
  LISSOM_INLINE Vec3d value(const Driver* three) const { return {value(three[0]), value(three[1]), value(three[2])}; }

  LocalSpace local_space(int node) const {
    const RigCircuit::Node& n = circuit_.nodes[node];
    return {n.inherit_scale, n.local_location, states_[node].rest, world(n.parent)};
  }

  /// Makes `evaluate` keep this node up to date.
  void want(int node) { plan_.want(node); }

  /// Brings the wanted nodes, or all, up to date.
  void evaluate(std::span<const double> values, bool all = false) {
    LISSOM_ASSERT(values.size() == values_.size());
    for (std::size_t channel = 0; channel < values.size(); ++channel) {
      if (std::bit_cast<std::uint64_t>(values[channel]) == std::bit_cast<std::uint64_t>(values_[channel])) continue;
      values_[channel] = values[channel];
      for (const int node : readers_[static_cast<int>(channel)]) states_[node].pose_is_stale = true;
      plan_is_stale_ = plan_is_stale_ || switches_[channel] != 0;
    }
    if (std::exchange(plan_is_stale_, false)) plan_.make(circuit_, values_);
    for (const int node : all ? std::span<const int>(circuit_.order) : plan_.order()) {
      place(node);
      for (const Rule& rule : circuit_.rules_of(node).subspan(plan_.first_rule(node))) constrain(node, rule);
    }
  }

  /// Fails, naming the node or constraint, if the values last evaluated make a matrix that is not finite.
  Result<void> find_fault() {
    for (const int node : circuit_.order) {
      const auto is_sound = [&] { return is_finite(world(node) * Vec3d(1, 1, 1)); };
      place(node);
      if (!is_sound()) return fail("node '", circuit_.nodes[node].name, "': its transform is not finite");
      const std::span<const Rule> rules = circuit_.rules_of(node);
      for (std::size_t c = 0; c < rules.size(); ++c) {
        constrain(node, rules[c]);
        if (!is_sound())
          return constraint_fault(circuit_.nodes[node].name, rules[c].name, c, "its result is not finite");
      }
    }
    return {};
  }

 private:
  struct State {
    Affine world;
    Affine pose;  // From the drivers. Where the node simply hangs from its parent, `rest` is included.
    bool pose_is_stale = true;
    Affine rest, rest_world, rest_world_inverse;
  };

  IndexLists find_readers() const {
    IndexLists read(circuit_.memory());
    Vector<int> channels(circuit_.memory());
    for (const RigCircuit::Node& n : circuit_.nodes) {
      channels.clear();
      for (const std::span<const Driver> drivers :
           std::array<std::span<const Driver>, 3>{n.location, n.rotation, n.scale}) {
        for (const Driver& driver : drivers) {
          for (const RigCircuit::Term& term : driver.terms.in(circuit_.terms)) channels.push_back(term.channel);
        }
      }
      read.push_back(channels);
    }
    return read.transposed(static_cast<int>(values_.size()));
  }

  void place(int node) {
    const RigCircuit::Node& n = circuit_.nodes[node];
    State& state = states_[node];
    const bool is_plain = n.inherit_scale == InheritScale::full && n.local_location;
    if (std::exchange(state.pose_is_stale, false)) {
      const Mat3d turn = n.rotation_size == 4
                             ? Mat3d::of(Versor<double>(value(n.rotation[0]), value(&n.rotation[1])).unit())
                             : euler_matrix(value(n.rotation.data()).vec(), n.order);
      const Affine pose{turn.scaled(value(n.scale.data())), n.connected ? Vec3d() : value(n.location.data())};
      state.pose = is_plain ? state.rest * pose : pose;
    }
    state.world = is_plain ? world(n.parent) * state.pose : local_space(node).to_world(state.pose);
  }

  void constrain(int node, const Rule& c) {
    const double influence = value(c.influence);
    if (influence <= 0) return;
    if (c.kind == ConstraintKind::two_bone_ik) return bend_limb(node, c, influence);
    Affine& owner = states_[node].world;
    const Affine before = owner;
    if (c.space == NodeSpace::local) {
      const LocalSpace space = local_space(node);
      Affine local = space.to_local(owner);
      apply(c, local);
      owner = space.to_world(local);
    } else {
      apply(c, owner);
    }
    if (influence < 1) owner = blend(before, owner, influence);
    if (circuit_.nodes[node].connected) owner.origin = before.origin;
  }

  void bend_limb(int node, const Rule& c, double influence) {
    Affine& upper = states_[circuit_.nodes[node].parent].world;
    Affine& lower = states_[node].world;
    const Affine upper_before = upper, lower_before = lower;
    two_bone_ik(c, world(c.target) * c.offset, world(c.pole).origin, saturated(value(c.stretch)), upper, lower);
    if (influence >= 1) return;
    upper = blend(upper_before, upper, influence);
    lower = {blend(lower_before, lower, influence).linear, upper * (upper_before.inverse() * lower_before.origin)};
  }

  void apply(const Rule& c, Affine& owner) const {
    const Affine& anchor = world(c.target);
    Affine target{anchor.linear, anchor * c.offset};
    if (c.target_space == NodeSpace::local && c.target != none) target = local_space(c.target).to_local(target);
    switch (c.kind) {
      case ConstraintKind::copy_transform:
        owner = target;
        return;
      case ConstraintKind::copy_location:
        return copy_location(c, target.origin, owner);
      case ConstraintKind::copy_rotation:
        return copy_rotation(c, target.linear, owner);
      case ConstraintKind::copy_scale:
        return copy_scale(c, target.linear, owner);
      case ConstraintKind::aim:
        return aim(c.axis, target.origin, owner);
      case ConstraintKind::stretch:
        return stretch_to(c, target.origin, owner);
      case ConstraintKind::limit_rotation:
        return limit_rotation(c, owner);
      case ConstraintKind::limit_distance:
        return limit_distance(c, target.origin, world(c.ruler).linear, owner);
      case ConstraintKind::parent:
        return follow_parents(c, owner);
      case ConstraintKind::two_bone_ik:
        return;
    }
  }

  void follow_parents(const Rule& c, Affine& owner) const {
    Affine sum{Mat3d()};
    double total = 0;
    for (const RigCircuit::Parent& parent : c.parents.in(circuit_.parents)) {
      const double weight = value(parent.weight);
      if (weight <= 0) continue;
      const Affine moved = world(parent.node) * (states_[parent.node].rest_world_inverse * owner);
      sum = {sum.linear + moved.linear * weight, sum.origin + moved.origin * weight};
      total += weight;
    }
    if (total > 0) owner = {sum.linear * (1 / total), sum.origin * (1 / total)};
  }

  RigCircuit circuit_;
  Vector<double> values_;
  IndexLists readers_;     // By channel: the nodes that it poses.
  Vector<char> switches_;  // By channel: whether it drives an influence.
  Vector<State> states_;
  RigPlan plan_;
  Affine identity_;
  bool plan_is_stale_ = true;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
