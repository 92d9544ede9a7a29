#include "folders.hpp"

#include <algorithm>
#include <lissom/io/format.hpp>

#include "files.hpp"

namespace lissom::cli {
namespace {

namespace fs = std::filesystem;

bool is_of_kind(const io::Path& file, Inputs kind) {
  const io::Format format = io::format_of(file);
  if (kind == Inputs::motions) return format == io::Format::bvh || format == io::Format::gltf;
  if (kind == Inputs::markers) return format == io::Format::markers;
  if (kind == Inputs::documents) return io::extension_of(file) == ".json";
  return format == io::Format::table && io::extension_of(file) != ".txt";  // In a folder, that is mostly a note.
}

bool can_list(const io::Path& folder) {
  std::error_code error;
  const fs::directory_iterator first(folder, error);
  return !error;
}

std::vector<io::Path> files_in(const io::Path& folder, const std::array<std::string, 2>& others,
                               std::vector<io::Path>& closed) {
  std::vector<io::Path> found;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    const std::string path = io::to_text(entry->path());
    std::error_code error;
    if (io::to_text(entry->path().filename()).starts_with('.') || is_same_file(path, others[0]) ||
        is_same_file(path, others[1])) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory(error)) {
      found.push_back(*entry);
    } else if (entry->is_symlink(error)) {
      warn(path + ": passed over this link to a folder; name it to have it worked on");
    } else if (!can_list(*entry)) {
      entry.disable_recursion_pending();
      closed.push_back(*entry);
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

// Recordings often lie beside tables of other things, so one kind is taken, and the user is told of the others.
std::vector<io::Path> of_first_kind(const std::vector<io::Path>& files, const std::vector<Inputs>& kinds,
                                    const std::string& folder) {
  constexpr std::array words{"BVH, glTF, GLB or VRM", "C3D or TRC", "CSV or TSV", "JSON"};
  std::vector<io::Path> taken;
  std::string wanted;
  for (const Inputs kind : kinds) {
    const char* word = words[static_cast<std::size_t>(kind)];
    std::vector<io::Path> found = files;
    std::erase_if(found, [&](const io::Path& file) { return !is_of_kind(file, kind); });
    wanted += (wanted.empty() ? "no " : ", no ") + std::string(word) + " file";
    if (taken.empty()) {
      taken = std::move(found);
    } else if (!found.empty()) {
      warn(fmt::format("{}: passed over {} {} files; name them to have them worked on", folder, found.size(), word));
    }
  }
  if (taken.empty()) throw Failure(folder + ": holds " + wanted);
  return taken;
}

}  // namespace

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(io::to_path(path), ignored);
}

std::vector<io::Path> inputs_in(const std::string& folder, const std::vector<Inputs>& kinds,
                                const std::array<std::string, 2>& others) {
  if (!can_list(io::to_path(folder))) return {io::to_path(folder)};
  std::vector<io::Path> closed;
  std::vector<io::Path> inputs = of_first_kind(files_in(io::to_path(folder), others, closed), kinds, folder);
  inputs.insert(inputs.end(), closed.begin(), closed.end());
  return inputs;
}

}  // namespace lissom::cli
