/// \file
/// One frame's strategy: follow on from the last frame, search when that cannot work, and wake tweaks as needed.
#pragma once

#include <lissom/rig/detail/correction.hpp>
#include <lissom/rig/detail/history.hpp>
#include <lissom/rig/detail/search.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

class RigTracker {
 public:
  RigTracker(RigModel rig_model, Memory memory)
      : descent_(std::move(rig_model), memory),
        search_(descent_, memory),
        history_(settings(), memory),
        correction_(descent_),
        kept_(descent_.state),
        spare_(kept_),
        is_pinned_(kept_.values.size(), memory) {
    reset();
  }

  const RigDescent& descent() const { return descent_; }

  void reset() {
    history_.reset(settings());
    for (int c = 0; c < std::ssize(is_pinned_); ++c) descent_.state.values[c] = history_.last(c);
    descent_.forget_jacobian();
    correction_.reset();
    frame_ = 0;
    elapsed_ = excused_ = since_search_ = last_error_ = unmended_ = 0;
    has_pose_ = false;
  }

  RigFit update(RigCall& rig, const StridedVectors<const double>& targets, double dt, std::span<const double> guide) {
    const int frame = frame_;
    if (frame_ < (std::numeric_limits<int>::max)()) ++frame_;  // At 1,000 frames a second, that takes 25 days.
    elapsed_ += is_finite(dt) ? maximum(dt, 0.0) : 0;
    if (!descent_.take_targets(targets)) return {};
    dt = maximum(std::exchange(elapsed_, 0), shortest_frame);
    descent_.fault = none;
    guide_ = guide;
    if (rig.has_original()) rig.offsets = correction_.offsets();

    const bool is_led = settings().start_at_guide && !guide.empty();
    const bool is_near = is_led || (has_pose_ && descent_.misfit(descent_.state) < descent_.cost_at(cut));
    RigStatus status = is_near ? RigStatus::tracked : RigStatus::searched;
    kept_ = descent_.state;
    if (!(is_led ? refine(rig, frame, dt) : is_near ? follow(rig, frame, dt) : search(rig, frame, false))) {
      descent_.state = kept_;
      return {.status = RigStatus::faulty, .evaluations = rig.evaluations, .faulty_channel = descent_.fault};
    }
    since_search_ += dt;
    if (is_lost() && settings().recover && recover(rig, frame, is_near) && is_near) status = RigStatus::recovered;
    const bool is_sound = !rig.has_original() || correction_.run(rig, descent_, [&] { solve(rig); });

    normalize_quaternions(settings(), frame, descent_.state.values);
    history_.push(settings(), descent_.state.values, dt, status == RigStatus::tracked);
    has_pose_ = true;
    RigFit fit = descent_.fit();
    last_error_ = fit.max_error;
    unmended_ = last_error_ > doubted_from(rig) ? last_error_ : minimum(unmended_, last_error_);
    excused_ -= maximum(excused_ - fit.max_error, 0.0) * minimum(dt / retry_time, 1.0);
    const bool is_faulty = !is_sound || (descent_.fault != none && fit.max_error > lost * settings().size);
    fit.status = is_faulty ? RigStatus::faulty : status;
    fit.faulty_channel = is_faulty ? descent_.fault : none;
    fit.evaluations = rig.evaluations;
    fit.measurements = rig.measurements;
    return fit;
  }

 private:
  // Distances are in rig sizes, and times in seconds.
  static constexpr double cut = 0.3;          // Points that move this far in a frame, on average, are not followed.
  static constexpr double lost = 0.03;        // An error beyond this may be a false minimum.
  static constexpr double doubtful = 1.5e-3;  // An error beyond this is worth a second try.
  static constexpr double rough = 3e-3;       // The tolerance on the way to a pose.
  static constexpr double waking = 3e-4;      // An error beyond this wakes the tweaks that move its point.
  static constexpr double retry_time = 2;     // An error that a search could not mend is put up with for this long.
  static constexpr double shortest_frame = 1e-3;

  const RigSettings& settings() const { return descent_.model.settings; }

  bool is_guided(int channel) const { return !guide_.empty() && is_finite(guide_[channel]); }

  /// Starts each column at `value(channel)`, applies the pins, and holds the tweaks that are at rest.
  template <typename Value>
  bool start(RigCall& rig, int frame, Value value) {
    Vector<double>& values = descent_.state.values;
    for (int channel = 0; channel < std::ssize(values); ++channel) values[channel] = settings().channels[channel].rest;
    for (int column = 0; column < descent_.model.columns(); ++column) {
      const RigSettings::Setting& c = descent_.model.setting(column);
      const int channel = descent_.model.channel(column);
      const double proposed = clamped(value(channel), c.lower, c.upper);
      const double away = abs(proposed - c.rest) + abs(proposed - history_.last(channel));
      const bool is_idle = proposed == c.rest || away < waking / 10 * c.unit;
      descent_.held[column] = static_cast<char>(c.use == ChannelUse::tweak && is_idle && !is_guided(channel));
      if (descent_.held[column] == 0) values[channel] = proposed;
    }
    std::fill(is_pinned_.begin(), is_pinned_.end(), 0);
    settings().each_pin(frame, [&](int channel, double pinned) {
      values[channel] = pinned;
      is_pinned_[channel] = 1;
    });
    for (int column = 0; column < descent_.model.columns(); ++column) {
      if (is_pinned_[descent_.model.channel(column)] != 0) descent_.held[column] = 1;
    }
    return rig.evaluate(values, descent_.state.points);
  }

  bool follow(RigCall& rig, int frame, double dt) {
    constexpr double overshoot = 4;  // A prediction that is so many times worse than standing still is dropped.
    const double standing = descent_.misfit(descent_.state);
    // A black box ends its frames too loosely for their acceleration to be of use.
    const auto guess = [&](int channel) {
      return rig.is_black_box ? history_.predicted(channel, dt) : history_.curved(channel, dt);
    };
    if (!start(rig, frame, guess) || descent_.misfit(descent_.state) > overshoot * standing + squared(lost)) {
      history_.stop();
      if (!start(rig, frame, [&](int channel) { return history_.last(channel); })) return false;
    }
    history_.set_pulls(rig, descent_, guide_, dt);
    if (rig.is_black_box) {
      descent_.learn(kept_, descent_.state);
    } else if (settings().polish && last_error_ < doubtful * settings().size) {
      descent_.inherit_jacobian();
    } else {
      descent_.forget_jacobian();  // The larger the error that remains, the more an old Jacobian shifts the result.
    }
    finish(rig, dt);
    unwind(rig);
    return true;
  }

  bool refine(RigCall& rig, int frame, double dt) {
    if (!start(rig, frame, [&](int c) { return is_guided(c) ? guide_[c] : history_.last(c); })) return false;
    history_.set_pulls(rig, descent_, guide_, has_pose_ ? dt : 0);
    descent_.forget_jacobian();
    finish(rig, dt);
    return true;
  }

  /// Solves from the rest pose.
  bool search(RigCall& rig, int frame, bool by_stages) {
    if (!start(rig, frame, [&](int channel) { return settings().channels[channel].rest; })) return false;
    history_.set_pulls(rig, descent_, guide_, 0);
    descent_.forget_jacobian();
    if (by_stages) search_.by_stages(rig, descent_, rough);
    if (!by_stages && settings().by_groups && settings().polish) search_.by_groups(rig, descent_, rough);
    finish(rig, 0);
    unwind(rig);
    return true;
  }

  /// A driver's gain may make an angle's period differ from a whole turn, so the unwound pose is checked.
  void unwind(RigCall& rig) {
    spare_.values = descent_.state.values;
    if (!history_.unwind(descent_, spare_.values)) return;
    for (int c = 0; c < std::ssize(is_pinned_); ++c) {
      const RigSettings::Setting& s = settings().channels[c];
      const bool is_fixed = is_pinned_[c] != 0 || s.use == ChannelUse::locked;
      spare_.values[c] = is_fixed ? descent_.state.values[c] : clamped(spare_.values[c], s.lower, s.upper);
    }
    if (rig.evaluate(spare_.values, spare_.points) &&
        descent_.misfit(spare_) < descent_.misfit(descent_.state) + squared(waking)) {
      std::swap(descent_.state, spare_);
      descent_.forget_jacobian();
    }
  }

  /// A black box's second tries are dear, so an error that one left must double before the next.
  double doubted_from(const RigCall& rig) const {
    return rig.is_black_box ? maximum(doubtful / 2 * settings().size, 2 * unmended_) : doubtful * settings().size;
  }

  void solve(RigCall& rig) {
    const double tolerance = settings().tolerance * (rig.is_black_box ? 2.5 : 1);  // Its last steps gain little.
    if (!settings().polish) return search_.by_groups(rig, descent_, tolerance);
    const auto is_doubtful = [&] { return descent_.max_error() > doubted_from(rig); };
    bool converged = descent_.run(rig, tolerance);
    if (rig.is_black_box && is_doubtful()) {
      descent_.forget_jacobian();
      converged = descent_.run(rig, tolerance);
    }
    if (settings().recover && is_doubtful()) retry_unshrunk(rig, descent_, spare_, tolerance);
    if (converged || !settings().by_groups || !is_doubtful()) return;
    // One creased limb can stall all channels together. Part by part, the others get past it.
    spare_ = descent_.state;
    search_.by_groups(rig, descent_, tolerance);
    descent_.run(rig, tolerance);
    if (descent_.cost_of(spare_) < descent_.cost_of(descent_.state)) std::swap(descent_.state, spare_);
  }

  void finish(RigCall& rig, double dt) {
    solve(rig);
    bool woke = false;
    for (int column = 0; column < descent_.model.columns(); ++column) {
      if (descent_.held[column] == 0 || is_pinned_[descent_.model.channel(column)] != 0 ||
          !descent_.is_off(column, waking))
        continue;
      descent_.held[column] = 0;
      woke = true;
    }
    if (woke) solve(rig);
    // The pull on a tweak eases as it grows, and a pole's depends on the pose. Mostly the prediction has shown both.
    if (dt > 0 && (!woke || descent_.max_error() < doubtful * settings().size)) return;
    history_.set_pulls(rig, descent_, guide_, dt);
    solve(rig);
  }

  bool is_lost() const {
    return descent_.max_error() > maximum(lost * settings().size, since_search_ < retry_time ? 2 * excused_ : 0);
  }

  /// Searches from the rest pose, and keeps what it finds if that is so much better as to be worth a jump in the
  /// curves.
  bool recover(RigCall& rig, int frame, bool was_followed) {
    constexpr double much_better = 0.25;
    bool found = false;
    for (const bool by_stages : {false, true}) {
      if ((!by_stages && !was_followed) || !is_lost()) continue;
      kept_ = descent_.state;
      const double needed = descent_.misfit(kept_) * (was_followed ? much_better : 1);
      const bool is_better = search(rig, frame, by_stages) && descent_.misfit(descent_.state) < needed;
      if (!is_better) descent_.state = kept_;
      found = found || is_better;
    }
    descent_.forget_jacobian();
    excused_ = descent_.max_error();
    since_search_ = 0;
    return found;
  }

  RigDescent descent_;
  RigSearch search_;
  RigHistory history_;
  RigCorrection correction_;
  RigState kept_, spare_;
  Vector<char> is_pinned_;         // By channel.
  std::span<const double> guide_;  // Only during an update.
  int frame_ = 0;
  double elapsed_ = 0;  // Since the last frame that was solved.
  double excused_ = 0;  // The error that the last search could not mend, fading to the present one.
  double since_search_ = 0;
  double last_error_ = 0;
  double unmended_ = 0;  // The least error since a second try failed.
  bool has_pose_ = false;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
