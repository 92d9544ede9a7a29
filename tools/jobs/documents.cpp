#include "documents.hpp"

#include <lissom/io/calibration_report.hpp>
#include <lissom/io/rig_read.hpp>
#include <lissom/io/rig_write.hpp>

namespace lissom::jobs {

io::RoleMap load_role_map(const std::string& path) {
  return path.empty() ? io::RoleMap() : must(io::read_role_map(io::to_path(path)));
}

RigDescription rig_from_text(const std::string& text, const std::string& file) {
  return must(io::parse_rig(text), file);
}

RigDescription load_rig(const std::string& path) { return must(io::read_rig(io::to_path(path))); }

void save_rig(const std::string& path, const RigDescription& rig) {
  progress("writing");
  must(io::write_rig(io::to_path(path), rig));
}

std::string text_of(const RigDescription& rig) { return io::rig_text(rig); }

SkeletonDatabase load_database(const std::string& path) { return must(io::read_database(io::to_path(path))); }

bool is_calibration_report(const std::string& path) { return must(io::is_calibration_report(load_text(path)), path); }

std::string text_of(const SkeletonDatabase& database) { return io::to_json(database); }

std::string text_of(const Calibration<double>& found, const BodyModel<double>& body,
                    std::span<const BodySensor<double>> sensors, const SizePrior& prior) {
  return io::to_json(found, body, sensors, prior);
}

}  // namespace lissom::jobs
