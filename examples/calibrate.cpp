// A player's own skeleton from six trackers and five poses.
#include <cstdio>
#include <lissom/calibration/calibrator.hpp>
#include <lissom/calibration/findings.hpp>
#include <synthetic/wearer.hpp>

int main() {
  // Once, while loading.
  const lissom::BodyModel<double> body = lissom::standard_body<double>();
  const std::array labels{"Head", "Waist", "LHand", "RHand", "LFoot", "RFoot"};
  const auto sensors = lissom::ready_sensors(body, labels, lissom::SensorSet::trackers);
  auto calibrator = lissom::Calibrator<double>::create(body, sensors);
  if (!calibrator) return std::puts(calibrator.error().message.c_str()), 1;

  // A made-up child stands in for the player.
  synthetic::Wearer player(body, sensors, {.seed = 7, .scale = 0.75});
  player.strike_all();

  // For each player: one frame for each pose, and which pose it was.
  const lissom::Trial<double> trial{
      .positions = player.points.view(), .orientations = player.quaternions(), .poses = player.poses};
  if (const auto solved = calibrator->solve(trial); !solved) return std::puts(solved.error().message.c_str()), 1;
  const lissom::Calibration<double>& found = calibrator->result();
  const lissom::Skeleton<double> skeleton = calibrator->skeleton();
  for (const lissom::Finding& finding : found.findings) std::puts(describe(finding, found, skeleton, sensors).c_str());

  for (std::size_t k = 0; k < body.sizes.size(); ++k) {
    std::printf("%-15s %4.0f mm, SD %2.0f (really %4.0f)\n", body.sizes[k].name.c_str(), 1000 * found.sizes[k].value,
                1000 * found.sizes[k].sd, 1000 * player.sizes[k]);
  }
  return player.size_error(found.sizes) < 0.01 ? 0 : 1;
}
