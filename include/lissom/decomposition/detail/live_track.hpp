/// \file
/// One rotation or vector, live: its estimate, and what to make of a sample that is missing, held or far off.
#pragma once

#include <lissom/core/rotation_vector.hpp>
#include <lissom/decomposition/detail/filter_bank.hpp>
#include <lissom/decomposition/detail/live_steps.hpp>
#include <lissom/decomposition/options.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// log(`from`^-1 `to`), or a difference.
LISSOM_INLINE Vec3<float> offset_between(const Four& from, const Four& to, bool rotation) {
  if (!rotation) return Vec3<double>(to[0] - from[0], to[1] - from[1], to[2] - from[2]).cast<float>();
  const auto quat = [](const Four& v) { return Quat<double>(v[3], v[0], v[1], v[2]).cast<float>(); };
  return log_map<float>(normalized<float>(quat(from).conjugate() * quat(to)));
}

/// `from` * exp(`offset`), or a sum.
LISSOM_INLINE Four offset_by(const Four& from, const Vec3<float>& offset, bool rotation) {
  if (!rotation) return from + four(offset.x(), offset.y(), offset.z());
  const Quat<double> q = Quat<double>(from[3], from[0], from[1], from[2]) * exp_map(offset).cast<double>();
  const Four result = four(q.x(), q.y(), q.z(), q.w());
  return result * ((3 - dot(result, result)) / 2);  // One Newton step keeps its length at 1.
}

/// What a sudden step is taken for.
enum class Suspicion {
  wary,      // A spike, until it has lasted too long for one.
  usual,     // A spike, unless the next step carries on.
  trusting,  // Motion: frames are long, and no spikes have been seen.
};

/// From one frame to the next.
struct LiveStep {
  double dt = 0;
  BankStep bank;
  bool brief = false;  // so much shorter than most that its change of pose is mostly noise
  Suspicion suspicion = Suspicion::usual;
};

struct LiveTrack {
  enum class Verdict { unseen, held, good, far_off };
  static constexpr int settled = 4;  // Samples since a restart, from which on there is a forecast.

  /// Moves the filters on, and judges the sample against their forecast.
  LISSOM_FLATTEN void judge(const Four& value, float trust, double least_spike, const LiveStep& step,
                            std::span<BankPast> pasts) {
    constexpr float deviations = 3.5F;  // Of the surprises of late.
    confidence = trust;
    verdict = trust == 0 || !is_seen(value, rotation) ? Verdict::unseen : Verdict::good;
    if (verdict == Verdict::good && !steps.take(value, rotation, step.dt, step.brief) && age > 0)
      verdict = Verdict::held;
    if (age == 0 || (age == 1 && verdict == Verdict::held)) return;
    bank.predict(step.bank, pasts);
    if (verdict == Verdict::unseen) return;
    offset = offset_between(estimate, steps.sample(), rotation);
    miss = (offset - bank.place()).squaredNorm();
    const float weighted = miss * confidence;
    const bool large = verdict == Verdict::good && weighted > squared(least_spike);
    const bool surprising = age >= settled && weighted > squared(deviations) * bank.surprise();
    if (large && surprising) suspect(step.suspicion);
    bool believed = surprising && verdict == Verdict::good && step.suspicion == Suspicion::usual;
    if (step.suspicion == Suspicion::trusting) {
      // In the middle of a punch every step surprises, so the measure is the calm before it.
      constexpr double calm_time = 10;  // Seconds. It starts from none, as a clip may open on a punch.
      const auto rate = static_cast<float>(step.dt / (calm_time + step.dt));
      calm = minimum(calm + (bank.surprise() - calm) * rate, bank.surprise());
      believed = surprising || (large && weighted > squared(deviations) * calm);
    }
    if (believed) bank.doubt_forecast(static_cast<float>(maximum(step.dt, steps.stride_time())));
  }

  void suspect(Suspicion suspicion) {
    if (doubts > 0 && steps.carries_on() && suspicion != Suspicion::wary) {
      doubts = 0;
    } else if (doubts > 0 || steps.is_abrupt()) {
      verdict = Verdict::far_off;
      if (doubts == 0) steps.mark_leap();
    }
  }

  /// Whether a large `miss` can be a cut. The end of a gap is none. Before there is a forecast, it is one if `early`.
  bool may_have_jumped(bool early) const {
    return age > 0 && (verdict == Verdict::far_off || (early && verdict == Verdict::good && age < settled)) &&
           waited == 0;
  }

  /// Takes the sample in, or passes over it.
  LISSOM_FLATTEN void settle(bool cut, const LiveStep& step, std::span<BankPast> pasts, SmoothReport& tally) {
    constexpr double coasting = 0.1;     // Seconds in which a lost track comes to rest.
    constexpr double longest_gap = 0.5;  // Seconds. After that nothing is known of it.
    const bool seen = verdict != Verdict::unseen;
    const bool stale = waited > longest_gap || (verdict == Verdict::far_off && doubts >= longest_spike);
    if (verdict == Verdict::held && age == 1) return;  // It has never moved.
    if (seen && (age == 0 || cut || stale)) {
      bank.restart();
      estimate = rotation ? blended(aligned(steps.sample(), estimate, true), steps.sample(), 0, true) : steps.sample();
      age = 1, doubts = 0, waited = 0;
      ++shot;
      for (BankPast& past : pasts) past.with_place = past.with_velocity = 0;
      return;
    }
    if (age == 0) return;
    // After a gap the forecast is poor, so the first sample is believed. So is a hold in clean motion: a stop.
    const bool trusting = step.suspicion == Suspicion::trusting;
    const bool stops = verdict == Verdict::held && (trusting || bank.is_clean());
    if (verdict == Verdict::good || stops || (verdict == Verdict::far_off && (waited > 0 || trusting))) {
      bank.observe(offset, confidence, step.bank, pasts);
      tally.spikes += doubts;
      age = minimum(age + 1, 1000), doubts = 0, waited = 0;
    } else if (verdict == Verdict::far_off) {
      ++doubts;
    } else {
      bank.slow_down(static_cast<float>(coasting / (coasting + step.dt)));
      waited += step.dt;
      ++tally.filled;
    }
    estimate = offset_by(estimate, bank.advance(step.bank.lead), rotation);
  }

  bool rotation = false;
  FilterBank bank;
  Four estimate = 0;
  LiveSteps steps;
  float calm = 0;     // the least that the surprises have been of late
  int age = 0;        // samples since the last restart; 0 before the first
  int shot = 0;       // restarts so far
  int doubts = 0;     // far-off samples in a row
  double waited = 0;  // seconds without a fresh sample

  // Between `judge` and `settle`.
  Verdict verdict = Verdict::unseen;
  Vec3<float> offset = Vec3<float>::Zero();
  float miss = 0;
  float confidence = 1;
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
