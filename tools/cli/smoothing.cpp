#include "smoothing.hpp"

namespace lissom::cli {

SmoothOptions<double> SmoothArguments::offline(SmoothOptions<double> options) const {
  options.detail.weight = detail;
  options.loop = loop;
  options.expect_spikes = expect_spikes;
  if (cutoff) options.cutoff = cutoff;
  return options;
}

const SmoothArguments& smooth_arguments(Command& command) {
  auto& arguments = command.state<SmoothArguments>();
  command.option("--live", arguments.live, "See only the past, as a game does");
  Argument& lag =
      command.option("--lag", arguments.lag, "With --live, see this far ahead; the timing stays the input's");
  lag.value_name = "MS", lag.range = {0, 1000}, lag.needs = {"--live"};
  Argument& detail = command.option("--detail", arguments.detail, "1 denoises, less calms and more exaggerates");
  detail.value_name = "W", detail.range = {-10, 10};
  Argument& cutoff =
      command.option("--cutoff", arguments.cutoff, "A fixed filter, in place of settings found from the motion");
  cutoff.value_name = "HZ", cutoff.range = {0.01, 10000}, cutoff.excludes = {"--live"};
  command.option("--loop", arguments.loop, "The clip is one cycle: lead its end into its start").excludes = {"--live"};
  command.option("--expect-spikes", arguments.expect_spikes,
                 "Take any sudden step for a tracker's glitch, even at a low rate");
  return arguments;
}

void report_change(const Probe& before, const Probe& after) {
  if (before.empty()) return;
  say("mean acceleration: {:.4g} -> {:.4g} units a second squared", before.jitter(), after.jitter());
  say("moved: {:.3g} units on average", before.distance_to(after));
}

void report_smoothing(const SmoothReport& report) {
  const char* colour = report.coloured ? ", and a drift" : "";
  if (report.rotation_noise > 0) {
    say("noise: {:.3g} degrees, {:.3g} units{}", report.rotation_noise * 180 / std::numbers::pi,
        report.translation_noise, colour);
  } else if (report.translation_noise > 0) {
    say("noise: {:.3g} units{}", report.translation_noise, colour);
  }
  say("samples filled: {}, spikes removed: {}, cuts kept: {}", report.filled, report.spikes, report.cuts);
}

}  // namespace lissom::cli
