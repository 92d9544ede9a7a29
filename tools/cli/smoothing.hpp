/// \file
/// The arguments and the report of smoothing, for every command that does it.
#pragma once

#include <lissom/decomposition/live_smoother.hpp>
#include <lissom/decomposition/smooth.hpp>

#include "files.hpp"

namespace lissom::cli {

/// What the user asked of smoothing.
struct SmoothArguments {
  bool live = false;             ///< `--live`
  double lag = 0;                ///< `--lag`, in milliseconds.
  double detail = 1;             ///< `--detail`
  std::optional<double> cutoff;  ///< `--cutoff`
  bool loop = false;             ///< `--loop`

  /// Those arguments, put into `options`.
  SmoothOptions<double> offline(SmoothOptions<double> options = {}) const;
  /// The same for `--live`.
  LiveSmootherOptions<double> online() const { return {.lag = lag / 1000, .detail = detail}; }
};

/// Adds those options to a command, and returns what they fill.
const SmoothArguments& smooth_arguments(Command& command);

/// A few short runs of a motion's world positions, which are enough to tell how a command changed it.
class Probe {
 public:
  /// Of a skeleton's joints.
  explicit Probe(const Motion& motion);
  /// Of points.
  explicit Probe(const Points<double>& points);

  /// Prints the jitter before and after, and how far the joints moved.
  void report_change_to(const Probe& after) const;

 private:
  double jitter() const;

  std::vector<Vec3<double>> places_;         // at the middle frame of each run
  std::vector<Vec3<double>> accelerations_;  // likewise
};

/// Prints what smoothing found in its input.
void report_smoothing(const SmoothReport& report);

}  // namespace lissom::cli
