/// \file
/// The arguments and the report of smoothing, for every command that does it.
#pragma once

#include <jobs/smoothing.hpp>

#include "files.hpp"

namespace lissom::cli {

/// What the user asked of smoothing.
struct SmoothArguments {
  bool live = false;             ///< `--live`
  double lag = 0;                ///< `--lag`, in milliseconds.
  double detail = 1;             ///< `--detail`
  std::optional<double> cutoff;  ///< `--cutoff`
  bool loop = false;             ///< `--loop`
  bool expect_spikes = false;    ///< `--expect-spikes`

  /// Those arguments, put into `options`.
  SmoothOptions<double> offline(SmoothOptions<double> options = {}) const;
  /// The same for `--live`.
  LiveSmootherOptions<double> online() const {
    return {.lag = lag / 1000, .detail = detail, .expect_spikes = expect_spikes};
  }
};

/// Adds those options to a command, and returns what they fill.
const SmoothArguments& smooth_arguments(Command& command);

/// Prints the jitter before and after, and how far the joints moved.
void report_change(const Probe& before, const Probe& after);

/// Prints what smoothing found in its input.
void report_smoothing(const SmoothReport& report);

}  // namespace lissom::cli
