/// \file
/// One frame of live foot clean-up, for one character or for a Lane of them.
#pragma once

#include <lissom/contact/detail/given_ground.hpp>
#include <lissom/contact/detail/live_state.hpp>
#include <lissom/contact/detail/stretch.hpp>

namespace lissom::inline v0 {
namespace detail {

/// Holds what all characters share, and room to work in.
template <typename T, typename S>
class LiveLock {
  using Kind = typename Ground<T>::Kind;

 public:
  LiveLock(LegRig<T> rig, const FootLockOptions<T>& options, Memory memory)
      : rig_(std::move(rig)),
        options_(options),
        plane_(origin_patch(rig_, options.ground.origin)),
        work_(rig_.size(), memory) {}

  const LegRig<T>& rig() const { return rig_; }
  const FootLockOptions<T>& options() const { return options_; }

  /// Reads the pose. Returns a number that is finite only if the frame is fit for `correct`.
  template <typename Poses>
  LISSOM_FLATTEN S read(const Poses& poses, const Similarity<S>* placement) {
    root_ = rig_.read_root(poses, placement);
    placed_ = placement != nullptr;
    placement_ = placement ? placement->translation : Vec3<S>::Zero();
    S size = root_.position.dot(root_.position);
    for (std::size_t i = 0; i < work_.size(); ++i) {
      Work& leg = work_[i];
      rig_.read_leg(poses, root_, i, leg.pose, leg.stance);
    }
    for (Work& leg : work_) {
      leg.stretch = Stretch<S>(leg.stance);
      size += fitness(leg.pose, leg.stance);
    }
    return size;
  }

  /// Corrects the pose that was read. `given` is null, or the caller's holds for each leg.
  template <typename Poses>
  LISSOM_FLATTEN void correct(const Poses& poses, const LockState<S>& state, T dt, const PerPoint<S>* given) {
    BodyMove<S> move;
    const Tick<S> tick = advance(state, dt, move);
    detect(state, tick, move, given);
    measure_ground(state, tick, move);
    const Vec3<S> shift = raised(pin_feet(state, tick), lift_body(state, tick));
    place_feet(state, tick);
    write(poses, state, tick, shift);
    if (!state.turns.empty()) smooth_turns(poses, state, tick);
  }

 private:
  struct Work {
    LegPose<S> pose;
    LegStance<S> stance;
    PerPoint<Vec3<S>> moves;
    PerPoint<S> speed;
    PerPoint<S> hold;
    S held;  // by either point
    S sole;
    Flat<S> slope;
    Footing<S> footing;
    S clearance;
    S grounded;
    PerPoint<Vec3<S>> targets;
    Stretch<S> stretch;
    Reach<S> reach;
    Bend<S> bend;
    KneeTurn<S> knee;
    LegTurns<S> turns;
  };

  // Finds how everything moved, and starts afresh after a cut.
  LISSOM_INLINE Tick<S> advance(const LockState<S>& state, T dt, BodyMove<S>& move) {
    BodyState<S>& body = state.body;
    Tick<S> tick = Tick<S>::after(S(dt) + body.skipped, body.age);
    const auto fresh = body.started <= S(0) || is_cut(measure_moves(state, move), tick);
    if (any_lane(fresh)) {
      restart(state, fresh);
      measure_moves(state, move);
      tick = Tick<S>::after(select(fresh, S(0), tick.dt), body.age);
    }
    body.age = minimum(body.age + tick.dt, S(10));
    body.skipped = S(0);
    flush_tiny(state);
    body.root = root_.position;
    body.placement = placement_;
    return tick;
  }

  // Returns the largest squared move.
  LISSOM_INLINE S measure_moves(const LockState<S>& state, BodyMove<S>& move) {
    // Steeper than any stairs: a game that raises the body faster is making it jump.
    constexpr double steepest = 0.8;
    move = {flat(rig_.from_world(Vec3<S>(root_.position - state.body.root))), S(0)};
    if (placed_) {
      const Vec3<S> carried = rig_.from_world(Vec3<S>(placement_ - state.body.placement));
      const S most = S(steepest) * sqrt(flat(carried).dot(flat(carried)));
      move.climb = clamped(carried.y(), -most, most);
    }
    S largest(0);
    for (std::size_t i = 0; i < work_.size(); ++i) {
      for (const std::size_t p : foot_points) {
        const Vec3<S> moved = work_[i].stance.points[p] - state.legs[i].points[p] + raised(move.travel, S(0));
        work_[i].moves[p] = moved;
        largest = maximum(largest, moved.dot(moved));
      }
    }
    return largest;
  }

  void restart(const LockState<S>& state, const MaskOf<S>& fresh) {
    BodyState<S>& body = state.body;
    const auto start = [&]<typename Value>(Value& value, const Value& first) { value = select(fresh, first, value); };
    clear_where<S>(fresh, body);
    body.started = S(1);
    start(body.root, root_.position);
    start(body.placement, placement_);
    start(body.watch.low, S(1e30));
    start(body.lowest_contact, S(1e30));
    for (std::size_t i = 0; i < work_.size(); ++i) {
      LegState<S>& leg = state.legs[i];
      clear_where<S>(fresh, leg);
      if (!state.turns.empty()) clear_where<S>(fresh, state.turns[i]);
      for (const std::size_t p : foot_points) start(leg.points[p], work_[i].stance.points[p]);
      start(leg.watch.ankle_height, S(rig_.limb(i).ankle_height));
      start(leg.ankle_height, S(rig_.limb(i).ankle_height));
      start(leg.hinge, Vec3<S>(rig_.limb(i).hinge.template cast<S>()));
    }
  }

  LISSOM_INLINE void detect(const LockState<S>& state, const Tick<S>& tick, const BodyMove<S>& move,
                            const PerPoint<S>* given) {
    S lowest = S(1e30);
    for (std::size_t i = 0; i < work_.size(); ++i) {
      work_[i].sole = sole_height(work_[i].stance.points, state.legs[i].watch.ankle_height);
      lowest = minimum(lowest, work_[i].sole);
    }
    Detection<S, T> detection(options_, tick, state.body.watch, move, lowest);
    for (std::size_t i = 0; i < work_.size(); ++i) {
      Work& leg = work_[i];
      FootWatch<S>& watch = state.legs[i].watch;
      state.legs[i].points = leg.stance.points;
      leg.speed = detection.watch(watch, leg.stance.points, leg.moves);
      if (given) watch.planted = given[i];
      leg.hold = given ? given[i] : watch.hold;
      leg.held = either(leg.hold);
    }
    detection.finish(state.body.watch);
    in_place_ = detection.in_place();
  }

  LISSOM_INLINE void measure_ground(const LockState<S>& state, const Tick<S>& tick, const BodyMove<S>& move) {
    const Kind kind = options_.ground.kind;
    RunningFloor<S>& floor = state.body.floor;
    if (kind == Kind::estimated) floor.fit.mean -= raised(move.travel, S(0));
    Patch<S> patch = kind == Kind::estimated ? floor.fit.plane() : plane_patch(rig_, plane_, root_.position);
    trust_ = options_.settle_on_ground ? (kind == Kind::estimated ? floor.trust(patch.slope) : S(1)) : S(0);
    lowest_ = {};
    for (std::size_t i = 0; i < work_.size(); ++i) {
      Work& leg = work_[i];
      const PerPoint<Vec3<S>>& points = leg.stance.points;
      if (kind == Kind::terrain) {
        const Vec3<S> middle = middle_of(points);
        patch = terrain_patch(rig_, options_.ground, root_.position, root_.height, middle);
        ease_edges<S>(patch, state.legs[i].terrain, flat(middle), flat(middle_of(leg.moves)), tick);
      }
      leg.slope = patch.slope;
      leg.footing = Footing<S>(points, state.legs[i].ankle_height, patch, kind == Kind::estimated);
      lowest_.include(leg.sole, leg.footing);
      if (!any_lane(leg.held > S(0))) continue;
      leg.clearance = leg.footing.held(leg.hold);
      learn_ankle(state.legs[i].ankle_height, leg.footing.pitch(), state.legs[i].watch.hold, tick);
      if (kind == Kind::estimated) {
        const Flat<S> place = flat(points[toe]);
        floor.add(raised(place, patch.at(place) + leg.clearance), leg.clearance, leg.held, tick);
      }
    }
  }

  // Returns the root's horizontal offset.
  LISSOM_INLINE Flat<S> pin_feet(const LockState<S>& state, const Tick<S>& tick) {
    RootOffset<S>& root = state.body.root_offset;
    const Spring<S> spring(home_of(root.drift), S(options_.release_time), tick);
    Flat<S> sum = Flat<S>::Zero();
    for (std::size_t i = 0; i < work_.size(); ++i) {
      const Work& leg = work_[i];
      Pin<S>& pin = state.legs[i].pin;
      const S fixed = S(1) - in_place_;
      pin.update(leg.moves, {leg.hold[heel] * fixed, leg.hold[toe] * fixed}, spring);
      limit_spread(pin.offsets, heel_share(leg.speed));
      limit_offset(pin.offsets, root.offset, S(options_.max_offset));
      sum += middle_of(pin.offsets);
    }
    if (moves_with_feet(options_)) root.follow(sum * S(1 / static_cast<T>(work_.size())), S(options_.root_share), tick);
    return root.offset;
  }

  // Returns the root's vertical offset.
  LISSOM_INLINE S lift_body(const LockState<S>& state, const Tick<S>& tick) {
    BodyState<S>& body = state.body;
    const Kind kind = options_.ground.kind;
    if (kind != Kind::estimated && any_lane(tick.is_first())) {
      const S guess =
          -lowest_.clearance * fade(lowest_.clearance, settle::first_guess, 2 * settle::first_guess) * trust_;
      body.lift = select(tick.is_first(), guess, body.lift);
    }
    S sum(0);
    S weights(0);
    for (Work& leg : work_) {
      leg.grounded = S(0);
      if (!any_lane(leg.held > S(0))) continue;
      const S& hold = leg.held;
      body.lowest_contact = select(hold > S(0), minimum(body.lowest_contact, leg.clearance), body.lowest_contact);
      const S above_others = lowest_.below(leg.sole, leg.footing);
      leg.grounded = trust_;
      if (options_.find_steps)
        leg.grounded *= on_ground<T>(kind, leg.clearance, body.lowest_contact, above_others, leg.slope);
      sum += hold * leg.grounded * leg.clearance;
      weights += hold * bearing(leg.grounded, above_others);
    }
    body.lift -= (sum + body.lift * weights) * tick.blend(S(settle::lift_time)) / maximum(weights, S(1));
    return body.lift;
  }

  LISSOM_INLINE void place_feet(const LockState<S>& state, const Tick<S>& tick) {
    const S lift = state.body.lift;
    const S landing = tick.blend(S(settle::land_time));
    const S staying = S(1) - tick.blend(S(options_.release_time));
    for (std::size_t i = 0; i < work_.size(); ++i) {
      Work& leg = work_[i];
      S& settled = state.legs[i].settled;
      S next = settled * staying;
      if (any_lane(leg.held > S(0))) {
        // Off the ground, a foot keeps the height at which it landed.
        const S kept = clamped(settled - held_rise(leg.moves, leg.hold), minimum(settled, S(-settle::max_sag)),
                               maximum(settled, S(settle::max_sag)));
        const S landed = settled - (leg.clearance + lift + settled) * landing;
        next += (kept + (landed - kept) * leg.grounded - next) * leg.held;
      }
      settled = next;

      const S firm = options_.ground.kind == Kind::estimated ? leg.held * leg.grounded : trust_;
      leg.targets = placed(leg.stance.points, state.legs[i].pin.offsets, leg.footing, lift + settled, firm);
    }
    for (Work& leg : work_) {
      make_rigid(leg.targets, leg.pose.foot.dot(leg.pose.foot), leg.hold);
      leg.stretch.aim_at(leg.targets[heel]);
    }
  }

  template <typename Poses>
  LISSOM_INLINE void write(const Poses& poses, const LockState<S>& state, const Tick<S>& tick, Vec3<S> shift) {
    const Vec3<S> needed = move_into_reach(options_, shift, work_.size(),
                                           [&](std::size_t i) { return HeldLeg<S>(work_[i].stretch, work_[i].held); });
    state.body.into_reach += (needed - state.body.into_reach) * tick.average(S(options_.reach_time));
    shift += state.body.into_reach;
    rig_.move_root(poses, root_, shift);
    const S knee_blend = select(tick.is_first(), S(1), tick.blend(S(options_.knee_time)));
    each_leg(
        [&](Work& leg, std::size_t i) {
          S& extra = state.legs[i].extra_bend;
          extra += (leg.stretch.extra_bend(options_, shift) - extra) * knee_blend;
        },
        [&](Work& leg, std::size_t i) {
          leg.bend = bend_of(leg.pose.thigh, leg.pose.shin, state.legs[i].hinge);
          state.legs[i].hinge = leg.bend.axis;
          leg.reach = leg.stretch.bent(shift, state.legs[i].extra_bend);
        },
        [&](Work& leg, std::size_t) {
          leg.knee = turn_knee(leg.pose.thigh, leg.pose.shin, leg.bend, leg.reach.distance_squared);
        },
        [&](Work& leg, std::size_t) {
          leg.turns = leg_turns<S>(leg.pose, leg.knee, leg.reach.direction, leg.targets[toe] - leg.targets[heel]);
        },
        [&](Work& leg, std::size_t i) { rig_.write_leg(poses, i, leg.pose, leg.turns); });
  }

  // Each step is one long chain of roots and quotients. Scalars go step by step, so that a processor overlaps the
  // legs. Lanes go leg by leg, so that values stay in registers.
  template <typename... Steps>
  LISSOM_INLINE void each_leg(Steps... steps) {
    const std::span<Work> work = work_;
    const auto loop = [&](auto... together) {
      for (std::size_t i = 0; i < work.size(); ++i) (together(work[i], i), ...);
    };
    if constexpr (std::is_floating_point_v<S>) {
      (loop(steps), ...);
    } else {
      loop(steps...);
    }
  }

  template <typename Poses>
  void smooth_turns(const Poses& poses, const LockState<S>& state, const Tick<S>& tick) const {
    for (std::size_t i = 0; i < work_.size(); ++i)
      limit_turns(poses, rig_.joints(i), options_.max_turn_speed, tick.dt, state.turns[i]);
  }

  LegRig<T> rig_;
  FootLockOptions<T> options_;
  Patch<T> plane_;

  RootPose<S> root_;
  bool placed_ = false;
  Vec3<S> placement_;
  Lowest<S> lowest_;
  S in_place_;
  S trust_;
  Vector<Work> work_;
};

}  // namespace detail
}  // namespace lissom::inline v0
