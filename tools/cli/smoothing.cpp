#include "smoothing.hpp"

namespace lissom::cli {
namespace {

// Calls `visit` with the first of three frames in a row, for runs all along a clip but clear of a T-pose at its start.
template <typename Visit>
void for_probed_runs(int frames, Visit visit) {
  constexpr int most_runs = 500;
  for (int first = frames > 3 ? 1 : 0; first + 3 <= frames; first += frames / most_runs + 1) visit(first);
}

void probe_run(const PointsView<const double>& points, int first, std::vector<Vec3<double>>& places,
               std::vector<Vec3<double>>& accelerations) {
  const double before = points.times[first + 1] - points.times[first];
  const double after = points.times[first + 2] - points.times[first + 1];
  for (int point = 0; point < points.first.size; ++point) {
    const Vec3<double> place = places.emplace_back(points[first + 1][point]);
    const Vec3<double> change = (points[first + 2][point] - place) / after - (place - points[first][point]) / before;
    accelerations.emplace_back(change * 2 / (before + after));
  }
}

// The mean of those lengths that are finite.
template <typename Length>
double mean_length(std::size_t count, Length length) {
  double sum = 0;
  double finite = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (const double value = length(i); is_finite(value)) sum += value, ++finite;
  }
  return sum / maximum(finite, 1.0);
}

}  // namespace

SmoothOptions<double> SmoothArguments::offline(SmoothOptions<double> options) const {
  options.detail.weight = detail;
  options.loop = loop;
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
  return arguments;
}

Probe::Probe(const Motion& motion) {
  for_probed_runs(motion.clip.size(), [&](int first) {
    const Points<double> run = world_positions(motion.skeleton, motion.clip.view().frames(first, 3));
    probe_run(run.view(), 0, places_, accelerations_);
  });
}

Probe::Probe(const Points<double>& points) {
  for_probed_runs(points.view().size(), [&](int first) { probe_run(points.view(), first, places_, accelerations_); });
}

double Probe::jitter() const {
  return mean_length(accelerations_.size(), [&](std::size_t i) { return accelerations_[i].norm(); });
}

void Probe::report_change_to(const Probe& after) const {
  if (places_.empty()) return;
  say("mean acceleration: {:.4g} -> {:.4g} units a second squared", jitter(), after.jitter());
  say("moved: {:.3g} units on average",
      mean_length(places_.size(), [&](std::size_t i) { return (after.places_[i] - places_[i]).norm(); }));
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
