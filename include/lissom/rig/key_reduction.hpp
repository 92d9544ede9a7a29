/// \file
/// Fewer keys, within a stated error at the joints. Straight lines join the keys that stay.
#pragma once

#include <lissom/rig/curves.hpp>
#include <lissom/rig/detail/rig_call.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// Curves with fewer keys.
struct ReducedCurves {
  ControlCurves curves = {};  ///< NaN where a channel has no key. fill_between_keys plays them.
  std::int64_t keys = 0;      ///< How many are left.
  double max_error = 0;       ///< The farthest that a point now lies from where the full curves put it.
};

namespace detail {

/// Thins each channel by itself, then plays the result and puts keys back wherever a point is too far off.
class KeyReducer {
 public:
  KeyReducer(RigCall& rig, const ControlCurves& full, double tolerance, Memory memory)
      : rig_(rig),
        full_(full),
        played_{full.channels, Vector<double>(full.times, memory), Vector<double>(full.values, memory)},
        tolerance_(tolerance),
        is_key_(full.values.size(), memory),
        errors_(full.times.size(), unbounded, memory),
        worst_points_(errors_.size(), memory),
        exact_(rig.layout.points.size(), Vec3<double>::Zero(), memory),
        points_(exact_),
        levers_(exact_.size() * full.channels, memory) {}

  Result<ReducedCurves> run() {
    if (const auto measured = measure_levers(); !measured) return measured.error();
    for (int channel = 0; channel < full_.channels; ++channel) thin(channel);
    while (true) {
      if (const auto played = play(); !played) return played.error();
      if (!mend()) break;
    }
    ReducedCurves result{std::move(played_), 0, *std::max_element(errors_.begin(), errors_.end())};
    for (std::size_t i = 0; i < is_key_.size(); ++i) {
      result.keys += is_key_[i];
      if (is_key_[i] == 0) result.curves.values[i] = missing<double>;
    }
    return result;
  }

 private:
  char& is_key(int frame, int channel) { return is_key_[static_cast<std::size_t>(frame) * full_.channels + channel]; }
  double& lever(int channel, int point) { return levers_[channel * exact_.size() + point]; }

  /// How far each point moves for each channel, at most, over a few frames.
  Result<void> measure_levers() {
    constexpr int samples = 4;
    constexpr double nudge = 0.01;  // In channel units.
    for (int frame = 0; frame < full_.size(); frame += 1 + full_.size() / samples) {
      Vector<double> values(full_[frame].begin(), full_[frame].end(), levers_.get_allocator());
      if (!rig_.evaluate(values, exact_)) return fail("frame ", frame, ": the rig returns NaN");
      for (int channel = 0; channel < full_.channels; ++channel) {
        const Channel& c = rig_.layout.channels[channel];
        const double step =
            nudge * channel_unit(c, rig_.layout) * (c.upper - values[channel] < values[channel] - c.lower ? -1 : 1);
        values[channel] += step;
        const bool is_sound = rig_.evaluate(values, points_);
        values[channel] = full_[frame][channel];
        for (int p = 0; is_sound && p < std::ssize(points_); ++p) {
          lever(channel, p) = maximum(lever(channel, p), (points_[p] - exact_[p]).norm() / abs(step));
        }
      }
    }
    return {};
  }

  /// From each key, goes to the farthest frame that a line can reach within the channel's slack of all between.
  void thin(int channel) {
    constexpr double share = 0.6;  // Of the tolerance. The errors of several channels add up, though seldom in step.
    const Channel& c = rig_.layout.channels[channel];
    const double longest = *std::max_element(&lever(channel, 0), &lever(channel, 0) + exact_.size());
    // A channel that moves nothing now may once a switch is thrown, so it keeps its shape too.
    const double usual = rig_.layout.size / channel_unit(c, rig_.layout);
    const double slack = c.use == ChannelUse::locked ? 0 : share * tolerance_ / maximum(longest, 0.1 * usual);
    is_key(0, channel) = 1;
    for (int key = 0; key + 1 < full_.size();) {
      int next = key + 1;
      double least = -unbounded;
      double most = unbounded;
      for (int frame = key + 1; frame < full_.size() && least <= most; ++frame) {
        const double run = full_.times[frame] - full_.times[key];
        const double rise = full_[frame][channel] - full_[key][channel];
        if (run <= 0) break;
        if (least <= rise / run && rise / run <= most) next = frame;
        least = maximum(least, (rise - slack) / run);
        most = minimum(most, (rise + slack) / run);
      }
      // After the last key a curve is level, so one that never moves needs only its first.
      const bool is_still = key == 0 && next + 1 == full_.size() && full_[next][channel] == full_[0][channel];
      is_key(next, channel) = static_cast<char>(!is_still);
      played_.draw_line(channel, key, next);
      key = next;
    }
  }

  /// Measures the frames whose values have changed.
  Result<void> play() {
    for (int frame = 0; frame < full_.size(); ++frame) {
      if (errors_[frame] != unbounded) continue;
      if (!rig_.evaluate(full_[frame], exact_)) return fail("frame ", frame, ": the rig returns NaN");
      rig_.evaluate(played_[frame], points_);
      errors_[frame] = 0;
      for (int p = 0; p < std::ssize(points_); ++p) {
        const double error = is_finite(points_[p]) ? (points_[p] - exact_[p]).norm() : unbounded / 2;
        if (error > errors_[frame]) worst_points_[frame] = p;
        errors_[frame] = maximum(errors_[frame], error);
      }
    }
    return {};
  }

  /// At each peak of the error above the tolerance, keys the channel that is most to blame. True if there was one.
  bool mend() {
    bool any = false;
    for (int frame = 0; frame < full_.size(); ++frame) {
      const double error = errors_[frame];
      if (error <= tolerance_ || error == unbounded || (frame + 1 < full_.size() && errors_[frame + 1] > error))
        continue;
      int culprit = none;
      double most = 0;
      for (int channel = 0; channel < full_.channels; ++channel) {
        const double off = abs(played_[frame][channel] - full_[frame][channel]);
        const double blame = off * (lever(channel, worst_points_[frame]) + negligible);
        if (blame > most) culprit = channel;
        most = maximum(most, blame);
      }
      if (culprit == none) continue;  // A rig that does not repeat itself.
      add_key(frame, culprit);
      any = true;
    }
    return any;
  }

  void add_key(int frame, int channel) {
    int before = frame;
    int after = frame;
    while (is_key(before, channel) == 0) --before;
    while (after + 1 < full_.size() && is_key(after, channel) == 0) ++after;
    is_key(frame, channel) = is_key(after, channel) = 1;
    played_[frame][channel] = full_[frame][channel];
    played_.draw_line(channel, before, frame);
    played_.draw_line(channel, frame, after);
    std::fill(errors_.begin() + before, errors_.begin() + after + 1, unbounded);
  }

  RigCall& rig_;
  const ControlCurves& full_;
  ControlCurves played_;
  double tolerance_;
  Vector<char> is_key_;
  Vector<double> errors_;  // By frame. Unbounded until it is measured.
  Vector<int> worst_points_;
  Vector<Vec3<double>> exact_, points_;
  Vector<double> levers_;
};

}  // namespace detail

/// Drops keys, so that in no frame does any point move farther than `tolerance`, in the points' unit.
/// `curves` must have a value everywhere.
template <Rig R>
Result<ReducedCurves> reduce_keys(R& rig, const ControlCurves& curves, double tolerance, Memory memory = {}) {
  if (const auto valid = validate(rig.layout()); !valid) return valid.error();
  if (!is_finite(tolerance) || tolerance < 0) return fail("the tolerance must be 0 or more");
  if (curves.channels != std::ssize(rig.layout().channels)) return fail("the curves are not this rig's");
  if (!std::all_of(curves.values.begin(), curves.values.end(), [](double value) { return is_finite(value); })) {
    return fail("the curves must have a value in every frame");
  }
  if (curves.size() == 0) return ReducedCurves{curves};
  detail::RigCall call(rig);
  return detail::KeyReducer(call, curves, tolerance, memory).run();
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
