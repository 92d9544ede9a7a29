/// \file
/// Channel values over time.
#pragma once

#include <lissom/core/resample.hpp>
#include <lissom/rig/layout.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

/// A value for each channel of a rig in each frame. NaN stands for no value: no key, or no guide.
struct ControlCurves {
  int channels = 0;            ///< How many the rig has.
  Vector<double> times = {};   ///< Seconds, one for each frame.
  Vector<double> values = {};  ///< By frame, then channel.

  /// Curves that have no value yet at any of these times.
  static ControlCurves without_keys(int count, std::span<const double> at, Memory memory = {}) {
    return {count, Vector<double>(at.begin(), at.end(), memory),
            Vector<double>(at.size() * count, missing<double>, memory)};
  }

  /// The number of frames.
  int size() const { return static_cast<int>(times.size()); }

  /// \name One frame's values
  /// @{
  std::span<double> operator[](int frame) { return std::span(values).subspan(offset(frame), channels); }
  std::span<const double> operator[](int frame) const { return std::span(values).subspan(offset(frame), channels); }
  /// @}

  /// Fills one channel's frames between two keys with a straight line.
  void draw_line(int channel, int first, int last) {
    const double start = (*this)[first][channel];
    const double rise = (*this)[last][channel] - start;
    const double duration = times[last] - times[first];
    for (int frame = first + 1; frame < last; ++frame) {
      (*this)[frame][channel] = start + (duration > 0 ? rise * ((times[frame] - times[first]) / duration) : 0);
    }
  }

 private:
  std::size_t offset(int frame) const { return static_cast<std::size_t>(frame) * channels; }
};

/// Gives every frame a value: straight lines between keys, the nearest key outside them, and rest where there is none.
inline ControlCurves fill_between_keys(const RigLayout& layout, ControlCurves curves) {
  LISSOM_ASSERT(curves.channels == std::ssize(layout.channels));
  // Frame by frame, so that a long clip passes through the cache once.
  Vector<int> keys(curves.channels, none, curves.values.get_allocator());
  for (int frame = 0; frame < curves.size(); ++frame) {
    const std::span<double> values = curves[frame];
    for (int channel = 0; channel < curves.channels; ++channel) {
      if (!is_finite(values[channel])) continue;
      const int key = std::exchange(keys[channel], frame);
      if (key != none && key + 1 < frame) curves.draw_line(channel, key, frame);
      for (int before = 0; key == none && before < frame; ++before) curves[before][channel] = values[channel];
    }
  }
  for (int channel = 0; channel < curves.channels; ++channel) {
    const int key = keys[channel];
    const double held = key == none ? layout.channels[channel].rest : curves[key][channel];
    for (int after = key + 1; after < curves.size(); ++after) curves[after][channel] = held;
  }
  return curves;
}

/// Curves at other times, as a guide for a clip: straight lines from each channel's first key to its last, and no value
/// outside them. A lone key goes to the nearest time. It fails if no key lies among the times.
inline Result<ControlCurves> at_times(const ControlCurves& curves, std::span<const double> times, Memory memory = {}) {
  ControlCurves result = ControlCurves::without_keys(curves.channels, times, memory);
  const double half_frame = 0.5 * mean_frame_time(times);
  bool any = false;
  for (int channel = 0; channel < curves.channels; ++channel) {
    int frame = 0;
    int previous = none;
    for (int key = 0; key < curves.size(); ++key) {
      if (!is_finite(curves[key][channel])) continue;
      if (previous == none) previous = key;
      const double start = curves.times[previous];
      const double duration = curves.times[key] - start;
      for (; frame < result.size() && times[frame] <= curves.times[key] + half_frame; ++frame) {
        if (times[frame] < start - half_frame) continue;
        const double share = duration > 0 ? saturated((times[frame] - start) / duration) : 1;
        result[frame][channel] = std::lerp(curves[previous][channel], curves[key][channel], share);
        any = true;
      }
      previous = key;
    }
  }
  if (!any) return fail("none of its keys lies within the motion's time");
  return result;
}

}  // namespace lissom::inline v0
LISSOM_END_HEADER
