/// \file
/// Finding a command's inputs in a folder.
#pragma once

#include <lissom/io/input_file.hpp>
#include <vector>

namespace lissom::cli {

/// The kinds of input that a folder is searched for.
enum class Inputs {
  motions,    ///< BVH, glTF, GLB and VRM.
  markers,    ///< C3D and TRC.
  tables,     ///< CSV and TSV.
  documents,  ///< JSON.
};

/// Whether a path names a folder that exists.
bool is_folder(const std::string& path);

/// The files in a folder and below it that are of the first of `kinds` to be there. It ends the job if none is.
/// Hidden files are left out, and so are the `others` with all that they hold. A folder that cannot be read stands for
/// its files, and must fail in their place.
std::vector<io::Path> inputs_in(const std::string& folder, const std::vector<Inputs>& kinds,
                                const std::array<std::string, 2>& others);

}  // namespace lissom::cli
