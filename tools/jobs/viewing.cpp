// A page of motions, and a calibration on it: the person in capsules, their sensors, and the population's mean body.
#include <lissom/io/database_file.hpp>

#include "view_page.hpp"
#include "viewing.hpp"

namespace lissom::jobs {
namespace {

// The layer for a report's skeleton. It fails if that is not this one.
Result<nlohmann::json> calibration_layer(const nlohmann::json& report, const Skeleton<double>& skeleton) {
  constexpr double agreement = 1e-3;  // Metres.
  const auto vector = [](const nlohmann::json& list) { return Vec3<double>(list.get<std::array<double, 3>>().data()); };
  std::map<std::string, int> joints;
  for (int joint = 0; joint < skeleton.size(); ++joint) joints.emplace(skeleton.name(joint), joint);
  const auto find = [&](const std::string& name) { return joints.contains(name) ? joints[name] : none; };
  double theirs = 0, ours = 0;
  for (const auto& [name, bone] : report.at("bones").items()) {
    if (find(name) == none) return fail("is of another skeleton: this one has no ", io::excerpt(name));
    theirs += vector(bone.at("offset")).norm(), ours += skeleton.rest(find(name)).translation.norm();
  }
  const double metre = ours / theirs;
  nlohmann::json layer = {{"kind", "calibration"},
                          {"metre", metre},
                          {"height", report.at("height").at("value").get<double>()},
                          {"mean", nlohmann::json::array()},
                          {"sensors", nlohmann::json::array()}};
  for (const auto& [name, bone] : report.at("bones").items()) {
    if (!((vector(bone.at("offset")) - skeleton.rest(find(name)).translation / metre).norm() < agreement))
      return fail("is of another person: the bone of ", io::excerpt(name), " differs");
    layer["mean"].push_back(
        {{"joint", find(name)}, {"offset", bone.at("population_mean").get<std::array<double, 3>>()}});
  }
  for (const auto& [name, fit] : report.at("sensor_fits").items()) {
    const int joint = find(fit.at("joint").get<std::string>());
    if (joint == none || fit.at("frames") == 0) continue;
    layer["sensors"].push_back(
        {{"name", name}, {"joint", joint}, {"place", report.at("sensors").at(name).get<std::array<double, 3>>()}});
  }
  return layer;
}

// Adds a report of `lissom calibrate` to the panel of the motion that was written with it.
void add_calibration(nlohmann::json& panel, const Shown& shown) {
  const auto read = [&](const nlohmann::json& report, bool is_database) -> Result<nlohmann::json> {
    if (is_database) return fail("is a database, not the report of a calibration");
    panel["notes"].push_back(fmt::format("{:.1f} cm tall, SD {:.1f} · the mean body is grey",
                                         100 * report.at("height").at("value").get<double>(),
                                         100 * report.at("height").at("sd").get<double>()));
    for (const auto& finding : report.at("findings")) panel["notes"].push_back(finding.at("text").get<std::string>());
    return calibration_layer(report, shown.motion.skeleton);
  };
  panel["layers"].push_back(must(io::detail::read_calibration_json(shown.calibration, read), shown.report_file));
}

}  // namespace

std::string page_of(std::span<const Shown> motions) {
  ViewPage page;
  progress("preparing the page");
  for (const Shown& shown : motions) {
    nlohmann::json& panel = page.add_panel(shown.motion, shown.title);
    if (!shown.calibration.empty()) add_calibration(panel, shown);
  }
  return page.html();
}

}  // namespace lissom::jobs
