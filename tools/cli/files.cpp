#include "files.hpp"

#include <lissom/io/motion_file.hpp>

namespace lissom::cli {

io::ReadOptions& read_options(Command& command) {
  auto& options = command.state<io::ReadOptions>();
  command.option("--animation", options.animation, "Which of a glTF's animations to read; by default the last")
      .value_name = "NAME|INDEX";
  return options;
}

Motion load_motion(const std::string& path, const io::ReadOptions& options) {
  progress("reading");
  Motion motion = must(io::read_motion<double>(io::to_path(path), options));
  for (const std::string& warning : motion.warnings) warn(warning);
  progress("working");
  return motion;
}

void expect_saveable(const std::string& path) {
  must(io::validate_output_format(io::to_path(path)));
  // Opening a pipe would use up its reader.
  if (!std::filesystem::is_fifo(io::to_path(path))) must(io::OutputFile::create(io::to_path(path)));
}

void save_motion(const std::string& path, const Motion& motion) {
  progress("writing");
  for (const std::string& warning : must(io::write_motion(io::to_path(path), motion))) warn(warning);
}

bool is_table(const std::string& path) { return io::format_of(io::to_path(path)) == io::Format::table; }

void save_points(const std::string& path, const Points<double>& points) {
  must(io::write_points(io::to_path(path), points));
}

std::string load_text(const std::string& path) { return io::decoded(must(io::read_file(io::to_path(path)))); }

void save_bytes(const std::string& path, std::string_view bytes) { must(io::write_file(io::to_path(path), bytes)); }

}  // namespace lissom::cli
