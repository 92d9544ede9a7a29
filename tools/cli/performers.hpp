/// \file
/// Loading the two sides of a retargeting: a motion or a CSV of positions, and a character, with their `--map`.
#pragma once

#include "files.hpp"

namespace lissom::cli {

/// What the options for a source fill.
struct SourceOptions {
  std::string map;                              ///< A map file, or empty.
  const io::ReadOptions* reading = nullptr;     ///< From `--animation`.
  const std::optional<double>* rate = nullptr;  ///< From `--rate`.
};

/// Adds `--map`, `--animation` and `--rate` to a command.
const SourceOptions& source_options(Command& command);

/// Reads a humanoid's motion, whose `roles` then hold the map's. A table of positions gets a skeleton fitted to it, as
/// does any motion if `refit`.
Motion load_source(const std::string& path, const SourceOptions& options, bool refit = false);

/// Reads a humanoid character, whose `roles` then hold the map's.
Motion load_character(const std::string& path, const SourceOptions& options);

}  // namespace lissom::cli
