/// \file
/// Levenberg-Marquardt on one frame, within bounds. It takes a new Jacobian only when the old one stops working.
#pragma once

#include <lissom/rig/detail/factors.hpp>
#include <lissom/rig/detail/objective.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

struct DescentPolicy {
  int patience;          // Slow steps in which a Jacobian may learn, before a new one is paid for.
  int failures;          // Steps that may fail on a new Jacobian, before the descent gives up.
  double stall;          // A step that promises a smaller share of the cost is not worth taking.
  double least_damping;  // An inexact Jacobian shows slopes along directions that move nothing.
};
inline constexpr DescentPolicy for_cheap_rigs{1, 4, 3e-3, 1e-8};
inline constexpr DescentPolicy for_black_boxes{6, 2, 0.03, 3e-4};

/// Fill in the objective, then call `run`.
class RigDescent : public RigObjective {
 public:
  RigDescent(RigModel rig_model, Memory memory)
      : RigObjective(std::move(rig_model), memory),
        factors_(model.jacobian, memory),
        trial_(state),
        gradient_(pulls),
        diagonal_(pulls),
        step_(pulls),
        is_known_(held) {}

  /// Makes the next run start with a new Jacobian.
  void forget_jacobian() {
    std::fill(is_known_.begin(), is_known_.end(), 0);
    is_inherited_ = false;
    best_misfit_ = 0;
  }

  /// Lets a new frame try the last one's Jacobian. It is kept for as long as it does about as well as a new one.
  void inherit_jacobian() { is_inherited_ = std::find(is_known_.begin(), is_known_.end(), 1) != is_known_.end(); }

  /// Improves `state`, whose points must be up to date. `tolerance` is in rig sizes.
  /// False if it gave up, as it may where the rig has a crease: a limb that is just straight, or a limit.
  bool run(RigCall& rig, double tolerance) {
    const double enough = cost_at(tolerance);
    const DescentPolicy& policy = rig.is_black_box ? for_black_boxes : for_cheap_rigs;
    bool is_fresh = complete_jacobian(rig);
    int slow_steps = 0;
    int failures = 0;
    double damping = policy.least_damping;
    double cost = cost_of(state);
    double promised_before = unbounded;
    const auto renew_jacobian = [&] {
      forget_jacobian();
      is_fresh = complete_jacobian(rig);
      slow_steps = 0;
      promised_before = unbounded;
    };

    for (int iteration = 0; iteration < max_iterations && failures < policy.failures; ++iteration) {
      double promised = plan_step(damping);
      while (turns_too_far()) promised = plan_step(damping *= 10);
      if (promised < (is_inherited_ ? stricter : 1) * (enough + policy.stall * cost)) {
        // An old Jacobian may be blind to an error that a new one would mend.
        const double left = misfit(state);
        if (is_inherited_ && left > worse * best_misfit_ + enough) {
          renew_jacobian();
          continue;
        }
        best_misfit_ = is_inherited_ ? minimum(best_misfit_, left) : left;
        return damping < heavy_damping;
      }
      const bool is_sound = rig.evaluate(trial_.values, trial_.points);
      const double gain = is_sound ? cost - cost_of(trial_) : -unbounded;
      if (is_inherited_ && gain < foreseen * promised) {  // The step may have crossed a crease, so it is not taken.
        renew_jacobian();
        continue;
      }
      if (!is_sound) note_fault();
      const bool is_poor = gain < promised / 4;
      const bool learns = (rig.is_black_box || is_poor) && gain > -wild * cost;
      if (learns) learn(state, trial_);
      if (gain > 0) {
        std::swap(state, trial_);
        cost -= gain;
        is_fresh = false;
      }

      if (gain <= 0 && (is_fresh || rig.is_black_box)) {
        // Enough to shorten this very step.
        damping = maximum(4 * damping, promised / (3 * step_length() + negligible));
        failures += is_fresh ? 1 : 0;
        if (is_fresh) continue;
      } else if (!is_poor && damping > policy.least_damping) {
        damping = maximum(damping / 30, policy.least_damping);
      }
      slow_steps += gain <= 0 ? 2 : is_poor || promised > slow * promised_before ? 1 : 0;
      promised_before = promised;
      if (slow_steps >= policy.patience) renew_jacobian();
    }
    return false;
  }

  /// Corrects the Jacobian by what the rig did between two states.
  void learn(const RigState& from, const RigState& to) {
    for (int c = 0; c < model.columns(); ++c) step_[c] = to.values[model.channel(c)] - from.values[model.channel(c)];
    for (int p = 0; p < model.points(); ++p) {
      model.jacobian.update_row(p, step_, model.metric, to.points[p] - from.points[p], shortest_secant);
    }
    factors_.forget();
  }

  int fault = none;  // The channel that moved the most in the last step that gave NaN.

 private:
  static constexpr int max_iterations = 40;
  static constexpr double heavy_damping = 0.01;  // Steps that end under this much were cut short, not converged.
  static constexpr double slow = 0.2;            // Each step should promise less than this share of the one before.
  static constexpr double wild = 1000;           // A step that raises the cost so many times says nothing of the slope.
  static constexpr double widest_turn = 0.25;    // In channel units: 1 radian. A longer step could skip a whole turn.
  static constexpr double shortest_secant = 1e-4;  // In channel units.

  // The terms on which an inherited Jacobian is kept.
  static constexpr double stricter = 0.3;  // Its last step lands less exactly, so the tolerance shrinks to this share.
  static constexpr double foreseen = 0.8;  // Each step must gain this share of what it promised.
  static constexpr double worse = 1.2;     // The misfit may end at so many times its least.

  /// Takes the columns that are missing. True if that was all of them.
  bool complete_jacobian(RigCall& rig) {
    bool all = true;
    bool any = false;
    for (int column = 0; column < model.columns(); ++column) {
      all = all && (held[column] != 0 || is_known_[column] == 0);
      any = any || (held[column] == 0 && is_known_[column] == 0);
      is_known_[column] = static_cast<char>(is_known_[column] | held[column]);
    }
    if (any) {
      model.differentiate(rig, state.values, state.points, is_known_);
      factors_.forget();
    }
    for (int column = 0; column < model.columns(); ++column) is_known_[column] = static_cast<char>(held[column] == 0);
    return all;
  }

  double step_length() const {
    double sum = 0;
    for (int c = 0; c < model.columns(); ++c) sum += model.metric[c] * squared(step_[c]);
    return sum;
  }

  bool turns_too_far() const {
    for (int c = 0; c < model.columns(); ++c) {
      const RigSettings::Setting& setting = model.setting(c);
      if (setting.kind != ChannelKind::length && abs(step_[c]) > widest_turn * setting.unit) return true;
    }
    return false;
  }

  /// Sets the trial values, and returns the fall in cost that the linear model expects.
  double plan_step(double damping) {
    std::fill(gradient_.begin(), gradient_.end(), 0);
    for (int p = 0; p < model.points(); ++p)
      model.jacobian.add_products(p, weights[p] * (state.points[p] - targets[p]), gradient_);
    for (int c = 0; c < model.columns(); ++c) {
      const RigSettings::Setting& setting = model.setting(c);
      const double value = state.values[model.channel(c)];
      gradient_[c] = held[c] != 0 ? 0 : gradient_[c] + pulls[c] * (value - anchors[c]);
      const bool stays = held[c] != 0 || (gradient_[c] > 0 ? value <= setting.lower : value >= setting.upper);
      diagonal_[c] = stays ? 0 : pulls[c] + damping * model.metric[c];
      step_[c] = -gradient_[c];
    }
    factors_.solve(model.jacobian, weights, diagonal_, step_);

    double promised = 0;
    for (int c = 0; c < model.columns(); ++c) promised -= gradient_[c] * step_[c];
    std::copy(state.values.begin(), state.values.end(), trial_.values.begin());
    for (int c = 0; c < model.columns(); ++c) {
      if (step_[c] == 0) continue;
      double& value = trial_.values[model.channel(c)];
      const double moved = clamped(value + step_[c], model.setting(c).lower, model.setting(c).upper);
      step_[c] = moved - std::exchange(value, moved);
    }
    return promised;
  }

  void note_fault() {
    double most = -1;
    for (int p = 0; p < model.points(); ++p) {
      if (is_finite(trial_.points[p])) continue;
      for (const int c : model.jacobian.rows()[p]) {
        const double moved = model.metric[c] * squared(step_[c]);
        if (moved > most) fault = model.channel(c);
        most = maximum(most, moved);
      }
    }
  }

  RigFactors factors_;
  RigState trial_;
  Vector<double> gradient_, diagonal_, step_;
  Vector<char> is_known_;      // By column: whether the Jacobian holds it.
  bool is_inherited_ = false;  // Whether it is from an earlier frame.
  double best_misfit_ = 0;     // The least that a run has ended with on it.
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
