#include "slips.hpp"

#include <lissom/io/format.hpp>

#include "files.hpp"

namespace lissom::cli {
namespace {

// A file's first megabyte, or more if asked. It is empty for a pipe, which reading would use up.
std::string start_of(const std::string& path, std::uint64_t bytes = 1 << 20) {
  std::string start;
  if (std::error_code ignored; std::filesystem::is_regular_file(io::to_path(path), ignored)) {
    std::ifstream stream(io::to_path(path), std::ios::binary);
    io::read_rest(stream, start, bytes);
  }
  return start;
}

bool is_gltf(const std::string& path) { return io::format_of(io::to_path(path)) == io::Format::gltf; }

bool has_meshes(const std::string& path) {
  return is_gltf(path) && start_of(path, io::max_file_bytes).find("\"meshes\"") != std::string::npos;
}

std::string first_line_of(const std::string& path) {
  const std::string start = start_of(path);
  return start.substr(0, start.find_first_of("\r\n"));
}

}  // namespace

void expect_no_character_lost(const Job& job, const std::string& character) {
  if (!is_gltf(job.output) || start_of(job.output).find(R"("generator":"lissom)") != std::string::npos) return;
  if (!has_meshes(job.output) || has_meshes(character.empty() ? job.input : character)) return;
  throw WrongCall(job.output +
                  ": this character's meshes would be lost; name another file for OUT, or remove this one");
}

void expect_no_table_lost(const Job& job) {
  if (!is_table(job.input) || !is_table(job.output) || is_same_file(job.input, job.output)) return;
  const std::string header = first_line_of(job.output);
  if (header.empty() || header != first_line_of(job.input)) return;
  throw WrongCall(job.output + ": this looks like another input, and would be lost; many inputs need a folder for OUT");
}

}  // namespace lissom::cli
