/// \file
/// Finds which channel moves which point by trying each in a few poses.
#pragma once

#include <lissom/rig/detail/settings.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// For each channel, the weighted points that it moves. The error names a channel that makes the rig return NaN.
class RigProbe {
 public:
  RigProbe(RigCall& rig, const RigSettings& settings, Memory memory)
      : rig_(rig),
        settings_(settings),
        moved_(settings.channels.size(), Vector<int>(memory), memory),
        values_(moved_.size(), memory),
        base_(settings.weights.size(), Vec3<double>::Zero(), memory),
        points_(base_) {}

  Result<Vector<Vector<int>>> run() {
    // Poses come in opposite pairs, so that a limb that is straight at rest is seen both bent and overstretched.
    const int poses = rig_.is_black_box ? 3 : 5;
    for (const int frame : switching_frames()) {
      for (int pose = 0; pose < poses; ++pose) {
        if (const auto probed = probe(frame, pose); !probed) return probed.error();
      }
    }
    return std::move(moved_);
  }

 private:
  static constexpr double spread = 0.12;  // How far a probing pose lies from rest, in channel units.
  static constexpr double nudge = 0.02;   // How far a channel is then moved.
  // As of a face whose 3,000 channels each move all of 3,000 points. A solver takes about 100 bytes for each.
  static constexpr int most_pairs = 10'000'000;

  bool is_locked(int channel) const { return settings_.channels[channel].use == ChannelUse::locked; }

  /// One frame for each state that pins give the locked channels: a switch may connect other controls.
  Vector<int> switching_frames() const {
    const Memory memory = values_.get_allocator().memory;
    Vector<int> candidates({0}, memory);
    for (const RigSettings::Pin& pin : settings_.pins) {
      if (!is_locked(pin.channel)) continue;
      candidates.push_back(pin.first);
      if (pin.last < (std::numeric_limits<int>::max)()) candidates.push_back(pin.last + 1);
    }
    // A switch is at rest, at a bound or in between; other values of it connect nothing new.
    Vector<int> frames(memory);
    Vector<String> states(memory);
    for (const int frame : candidates) {
      String state(moved_.size(), 'r', memory);
      settings_.each_pin(frame, [&](int channel, double value) {
        const RigSettings::Setting& c = settings_.channels[channel];
        if (is_locked(channel))
          state[channel] = value == c.rest ? 'r' : value <= c.lower ? 'l' : value >= c.upper ? 'u' : 'b';
      });
      if (std::find(states.begin(), states.end(), state) != states.end()) continue;
      states.push_back(state);
      frames.push_back(frame);
    }
    return frames;
  }

  /// Evenly spread between -1 and 1, and the same on every platform.
  static double scatter(int channel, int pair) {
    const double turns = (channel + 1) * (0.618034 + 0.414214 * pair) * (channel + 2 * pair + 3);
    return 2 * (turns - std::floor(turns)) - 1;
  }

  double posed(int channel, int pose) const {
    const RigSettings::Setting& c = settings_.channels[channel];
    if (pose == 0 || is_locked(channel)) return c.rest;
    const double reach = spread * (c.use == ChannelUse::tweak ? 0.1 : c.kind == ChannelKind::number ? 0.5 : 1);
    return clamped(c.rest + (pose % 2 == 0 ? 1 : -1) * scatter(channel, (pose - 1) / 2) * reach * c.unit, c.lower,
                   c.upper);
  }

  Error blame(int channel) const {
    return fail("the rig returns NaN when channel '", rig_.layout.channels[channel].name, "' is ",
                std::to_string(values_[channel]));
  }

  Result<void> probe(int frame, int pose) {
    const int channels = static_cast<int>(moved_.size());
    const auto set_pose = [&](int posed_channels) {
      for (int c = 0; c < channels; ++c) values_[c] = posed(c, c < posed_channels ? pose : 0);
      settings_.each_pin(frame, [&](int c, double value) { values_[c] = is_locked(c) ? value : values_[c]; });
      return rig_.evaluate(values_, base_);
    };
    if (!set_pose(channels)) {
      for (int c = 0; pose > 0 && c < channels; ++c) {
        if (!set_pose(c + 1)) return blame(c);
      }
      const auto bad = std::find_if(base_.begin(), base_.end(), [](const Vec3<double>& p) { return !is_finite(p); });
      const std::string_view point =
          bad == base_.end() ? std::string_view("a point") : rig_.layout.points[bad - base_.begin()].name;
      return fail("the rig returns NaN for '", point, "' with every control at rest");
    }
    // Rounding, in `float` for a black box.
    double extent = settings_.size;
    for (const Vec3<double>& point : base_) extent = maximum(extent, point.cwiseAbs().maxCoeff());
    const double noise = extent * (rig_.is_black_box ? 2e-6 : 1e-7);

    for (int channel = 0; channel < channels; ++channel) {
      if (is_locked(channel)) continue;
      const RigSettings::Setting& c = settings_.channels[channel];
      const double start = values_[channel];
      const double step = nudge * c.unit * (c.upper - start >= minimum(start - c.lower, nudge * c.unit) ? 1 : -1);
      values_[channel] = clamped(start + step, c.lower, c.upper);
      if (!rig_.evaluate(values_, points_)) return blame(channel);
      values_[channel] = start;
      note_moved(moved_[channel], noise);
      if (pairs_ > most_pairs)
        return fail("the rig is too large: summed over its channels, more than ", most_pairs, " points move");
    }
    return {};
  }

  /// Adds the points that lie farther than `noise` from their base to a sorted list.
  void note_moved(Vector<int>& moved, double noise) {
    const std::size_t known = moved.size();
    std::size_t next = 0;
    for (int point = 0; point < std::ssize(points_); ++point) {
      if (next < known && moved[next] == point) {
        ++next;
      } else if ((points_[point] - base_[point]).squaredNorm() > squared(noise) && settings_.weights[point] > 0) {
        moved.push_back(point);
      }
    }
    if (known > 0 && moved.size() > known) std::sort(moved.begin(), moved.end());
    pairs_ += static_cast<int>(moved.size() - known);
  }

  RigCall& rig_;
  const RigSettings& settings_;
  Vector<Vector<int>> moved_;
  Vector<double> values_;
  Vector<Vec3<double>> base_, points_;
  int pairs_ = 0;  // Of a channel and a point that it moves.
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
