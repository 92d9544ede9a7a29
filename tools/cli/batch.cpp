// One file or many: `IN OUT`, or files and folders and then a folder for the results.
#include <atomic>
#include <lissom/io/format.hpp>
#include <map>
#include <thread>

#include "files.hpp"

namespace lissom::cli {
namespace {

struct BatchArguments {
  std::vector<std::string> paths;
  std::string extension;
  int threads = 0;
};

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(io::to_path(path), ignored);
}

// The motion files in a folder and below it. Hidden ones are left out, and so are earlier results in `output`.
std::vector<io::Path> motions_in(const io::Path& folder, const io::Path& output) {
  std::vector<io::Path> found;
  std::error_code ignored;
  for (std::filesystem::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    const io::Format format = io::format_of(*entry);
    if (io::to_text(entry->path().filename()).starts_with('.') ||
        std::filesystem::equivalent(*entry, output, ignored)) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory() && (format == io::Format::bvh || format == io::Format::gltf)) {
      found.push_back(*entry);
    }
  }
  if (found.empty()) throw Failure(io::to_text(folder) + ": holds no BVH, glTF, GLB or VRM file");
  std::sort(found.begin(), found.end());
  return found;
}

std::vector<Job> plan_jobs(const BatchArguments& arguments) {
  const io::Path folder = io::to_path(arguments.paths.back());
  std::vector<Job> jobs;
  std::map<io::Path, std::string> sources;
  const auto add = [&](const io::Path& input, io::Path name) {
    if (!arguments.extension.empty()) name.replace_extension(arguments.extension);
    const Job& job = jobs.emplace_back(Job{io::to_text(input), io::to_text(folder / name), false});
    if (const auto [other, is_new] = sources.emplace(name, job.input); !is_new) {
      throw WrongCall(other->second + " and " + job.input + " would both be written to " + job.output);
    }
  };
  for (const std::string& argument : std::span(arguments.paths).first(arguments.paths.size() - 1)) {
    const io::Path input = io::to_path(argument);
    if (is_folder(argument)) {
      for (const io::Path& file : motions_in(input, folder)) add(file, file.lexically_relative(input));
    } else {
      add(input, input.filename());
    }
  }
  return jobs;
}

void run_jobs(const std::vector<Job>& jobs, int threads, const std::function<void(const Job&)>& work) {
  std::atomic<std::size_t> started = 0;
  std::atomic<std::size_t> finished = 0;
  std::atomic<std::size_t> failed = 0;
  const auto take_jobs = [&] {
    for (std::size_t index = started++; index < jobs.size(); index = started++) {
      const Job& job = jobs[index];
      label_results(job.input);
      failed += exit_code_of([&] {
                  std::filesystem::create_directories(io::to_path(job.output).parent_path());
                  expect_saveable(job.output);
                  work(job);
                }) != 0;
      label_results({});
      const std::size_t done = ++finished;
      progress(fmt::format("{} of {} files", done, jobs.size()));
    }
  };
  const std::size_t cores = threads > 0 ? static_cast<unsigned>(threads) : std::thread::hardware_concurrency();
  std::vector<std::thread> others;
  while (others.size() + 1 < minimum(cores, jobs.size())) others.emplace_back(take_jobs);
  take_jobs();
  for (std::thread& thread : others) thread.join();

  say("{} of {} files done", jobs.size() - failed, jobs.size());
  if (failed > 0) throw Failure(fmt::format("{} of {} files failed", failed.load(), jobs.size()));
}

}  // namespace

void Command::for_each_file(std::function<void(const Job&)> work) {
  auto& batch = state<BatchArguments>();
  required("FILES", batch.paths, "IN OUT; or any files and folders, and then a folder for the results");
  option("--to", batch.extension, "The format of the results in a folder; by default each input's own").choices = {
      "bvh", "glb", "gltf", "vrm", "csv"};
  option("-j,--jobs", batch.threads, "How many files to work on at once; 0 for one a core").range = {0, 1024};
  run = [&batch, work = std::move(work)] {
    const std::vector<std::string>& paths = batch.paths;
    if (paths.size() < 2) throw WrongCall("name an input and an output: IN OUT");
    const bool names_file = !is_folder(paths.back()) && io::format_of(io::to_path(paths.back())) != io::Format::unknown;
    const bool is_batch = paths.size() > 2 || is_folder(paths[0]) || is_folder(paths[1]) || paths[1].ends_with('/');
    if (is_batch && names_file) throw WrongCall(paths.back() + ": the results of many files need a folder, not a file");
    if (is_batch) return run_jobs(plan_jobs(batch), batch.threads, work);
    if (!batch.extension.empty())
      throw WrongCall("--to is for a folder of results; a file's own extension names its format");
    expect_saveable(paths[1]);
    work({paths[0], paths[1]});
  };
}

}  // namespace lissom::cli
