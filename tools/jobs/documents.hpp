/// \file
/// Our own JSON formats. The JSON library is slow to compile, so the other jobs reach it only through these.
#pragma once

#include <lissom/calibration/calibration.hpp>
#include <lissom/calibration/database.hpp>
#include <lissom/io/role_map.hpp>
#include <lissom/rig/description.hpp>

#include "files.hpp"

namespace lissom::jobs {

/// Reads a map of roles. An empty path gives an empty map.
io::RoleMap load_role_map(const std::string& path);

/// Reads a rig's JSON. `file` is what a failure calls it.
RigDescription rig_from_text(const std::string& text, const std::string& file);

/// Reads a rig's file.
RigDescription load_rig(const std::string& path);

/// Writes one.
void save_rig(const std::string& path, const RigDescription& rig);

/// A rig's JSON.
std::string text_of(const RigDescription& rig);

/// Reads a database, a calibration's report, or a table of people.
SkeletonDatabase load_database(const std::string& path);

/// Whether a JSON file is a calibration's report, and not a database.
bool is_calibration_report(const std::string& path);

/// A database's JSON.
std::string text_of(const SkeletonDatabase& database);

/// A calibration's report.
std::string text_of(const Calibration<double>& found, const BodyModel<double>& body,
                    std::span<const BodySensor<double>> sensors, const SizePrior& prior);

}  // namespace lissom::jobs
