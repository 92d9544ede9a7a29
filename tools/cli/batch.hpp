/// \file
/// One file or many: `IN OUT`, or files and folders and then a folder for the results.
#pragma once

#include "command.hpp"
#include "folders.hpp"

namespace lissom::cli {

/// The files that a command was given, and the work on each.
class Batch {
 public:
  /// What to do with one input.
  using Work = std::function<void(const Job&)>;

  /// Adds the paths and `--jobs` to a command, and `--to` if its results come in several `formats`. Of a folder's
  /// files, it takes the first of `kinds` that is there.
  static Batch& declare(Command& command, std::string help, std::vector<Inputs> kinds,
                        std::vector<std::string> formats = {});

  /// The formats in which a motion can be written.
  static std::vector<std::string> motion_formats() { return {"bvh", "glb", "gltf", "vrm", "csv"}; }

  /// As they were typed, less those that were taken.
  const std::vector<std::string>& paths() const { return paths_; }

  /// Takes out a path that all the jobs read, such as a character. None of many works on it or writes over it.
  std::string take_shared(std::size_t index);

  /// The same for one that an option names.
  void share(std::string path) { shared_ = std::move(path); }

  /// Says that a table may give one with the same columns, so that such a file at OUT may be an earlier result.
  void keep_columns() { keeps_columns_ = true; }

  /// Whether the paths ask for a folder of results.
  bool is_many() const;

  /// Works on each input, on every core. In a folder, results get `extension` unless `--to` names another; without
  /// either, a motion keeps its own and points become a CSV. Of many, it goes on past a failure and fails at the end.
  void run(const std::string& extension, const Work& work) const;

  /// The same for a command whose paths are all inputs.
  void run_on_inputs(const Work& work) const;

 private:
  std::vector<Job> find_inputs(std::size_t count, const std::string& results) const;

  std::vector<std::string> paths_;
  std::vector<Inputs> kinds_;
  std::string shared_;
  std::string extension_;
  int threads_ = 0;
  bool keeps_columns_ = false;
};

/// A job's own file for an option such as `--report`: the `path` itself, or for one of many, the result's name with
/// `extension` in the folder `path`. It is empty if `path` is.
std::string side_file(const Job& job, const std::string& path, const std::string& extension);

}  // namespace lissom::cli
