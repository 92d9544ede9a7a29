#include "batch.hpp"

#include <algorithm>
#include <atomic>
#include <lissom/io/format.hpp>
#include <map>
#include <thread>

#include "files.hpp"
#include "slips.hpp"

namespace lissom::cli {
namespace {

void summarise_jobs(const std::vector<Job>& jobs, const std::vector<int>& codes) {
  constexpr std::size_t most_named = 10;
  std::size_t failed = 0;
  std::string names;
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    if (codes[index] == 0) continue;
    if (++failed <= most_named) names += (failed == 1 ? "" : ", ") + jobs[index].input;
  }
  say("{} of {} files done", jobs.size() - failed, jobs.size());
  if (failed == 0) return;
  const std::string message =
      fmt::format("{} of {} files failed: {}{}", failed, jobs.size(), names, failed > most_named ? ", ..." : "");
  if (std::count(codes.begin(), codes.end(), wrong_call_code) == std::ssize(codes)) throw WrongCall(message);
  throw Failure(message);
}

void run_jobs(const std::vector<Job>& jobs, int threads, const Batch::Work& work) {
  std::atomic<std::size_t> started = 0;
  std::atomic<std::size_t> finished = 0;
  std::vector<int> codes(jobs.size());
  const auto take_jobs = [&] {
    for (std::size_t index = started++; index < jobs.size(); index = started++) {
      codes[index] = exit_code_for(jobs[index].input, [&] {
        if (is_folder(jobs[index].input)) throw Failure(jobs[index].input + ": this folder cannot be read");
        work(jobs[index]);
      });
      count_files(++finished, jobs.size());
    }
  };
  count_files(0, jobs.size());
  const std::size_t cores = threads > 0 ? static_cast<unsigned>(threads) : std::thread::hardware_concurrency();
  std::vector<std::thread> others;
  try {
    while (others.size() + 1 < minimum(cores, jobs.size())) others.emplace_back(take_jobs);
  } catch (const std::system_error&) {
    warn(fmt::format("the system allows only {} jobs at once", others.size() + 1));
  }
  take_jobs();
  for (std::thread& thread : others) thread.join();
  summarise_jobs(jobs, codes);
}

// Among many files, every line names its own.
void run_alone(const Job& job, const Batch::Work& work) {
  try {
    work(job);
  } catch (const std::bad_alloc&) {
    throw Failure(job.input + ": there is not enough memory for this file");
  }
}

std::string caseless(const std::string& path) { return io::lower_case(io::to_text(place_of(path))); }

// Many disks take names that differ only in letter case for one. Inputs that differ only so show that this one does
// not.
bool share_output(const Job& a, const Job& b) {
  return place_of(a.output) == place_of(b.output) || caseless(a.input) != caseless(b.input);
}

void make_folder_for(const std::string& file) {
  std::error_code error;
  std::filesystem::create_directories(io::to_path(file).parent_path(), error);
  if (error) throw Failure(file + ": cannot be written: " + error.message());
}

}  // namespace

std::string side_file(const Job& job, const std::string& path, const std::string& extension) {
  if (job.alone || path.empty()) return path;
  if (io::extension_of(io::to_path(path)) == extension && !is_folder(path))
    throw WrongCall(path + ": many inputs need a folder here, not a file");
  std::string file = io::to_text(io::to_path(path) / io::to_path(job.name).replace_extension(extension));
  make_folder_for(file);
  return file;
}

Batch& Batch::declare(Command& command, std::string help, std::vector<Inputs> kinds, std::vector<std::string> formats) {
  auto& batch = command.state<Batch>();
  batch.kinds_ = std::move(kinds);
  command.required("FILES", batch.paths_, std::move(help));
  if (!formats.empty())
    command.option("--to", batch.extension_, "The format of the results in a folder").choices = std::move(formats);
  command.option("-j,--jobs", batch.threads_, "How many files to work on at once; 0 for one a core").range = {0, 1024};
  return batch;
}

std::string Batch::take_shared(std::size_t index) {
  shared_ = paths_[index];
  paths_.erase(paths_.begin() + static_cast<std::ptrdiff_t>(index));
  return shared_;
}

bool Batch::is_many() const {
  return paths_.size() > 2 || is_folder(paths_[0]) || is_folder(paths_.back()) || paths_.back().ends_with('/');
}

std::vector<Job> Batch::find_inputs(std::size_t count, const std::string& results) const {
  std::vector<Job> jobs;
  for (const std::string& argument : std::span(paths_).first(count)) {
    const io::Path input = io::to_path(argument);
    if (!is_folder(argument)) {
      jobs.push_back({argument, {}, false, io::to_text(input.filename())});
      continue;
    }
    for (const io::Path& file : inputs_in(argument, kinds_, {results, shared_}))
      jobs.push_back({io::to_text(file), {}, false, io::to_text(file.lexically_relative(input))});
  }
  return jobs;
}

void Batch::run(const std::string& extension, const Work& work) const {
  const auto with_care = [&](const Job& job) {
    expect_no_character_lost(job, shared_);
    if (!keeps_columns_) expect_no_table_lost(job);
    work(job);
  };
  if (paths_.size() < 2) throw WrongCall("name an input and an output: IN OUT");
  const std::string& last = paths_.back();
  if (!is_many()) {
    if (!extension_.empty())
      throw WrongCall("--to is for a folder of results; a file's own extension names its format");
    return run_alone({paths_[0], last}, with_care);
  }
  std::error_code ignored;
  if (!is_folder(last) &&
      (io::format_of(io::to_path(last)) != io::Format::unknown || exists(io::to_path(last), ignored)))
    throw WrongCall(last + ": the results of many files need a folder, not a file");

  std::vector<Job> jobs = find_inputs(paths_.size() - 1, last);
  std::map<io::Path, std::string> inputs;
  std::map<std::string, const Job*> sources;
  for (const Job& job : jobs) inputs.emplace(place_of(job.input), job.input);
  for (Job& job : jobs) {
    io::Path output = io::to_path(last) / io::to_path(job.name);
    const std::string wanted = extension_.empty() ? extension : extension_;
    if (!wanted.empty() || is_table(job.input) || is_markers(job.input))
      output.replace_extension(wanted.empty() ? "csv" : wanted);
    job.output = io::to_text(output);
    if (is_same_file(job.output, shared_)) throw WrongCall(job.input + " would be written over " + shared_);
    if (const auto [other, is_new] = sources.emplace(caseless(job.output), &job);
        !is_new && share_output(*other->second, job))
      throw WrongCall(other->second->input + " and " + job.input + " would both be written to " + job.output);
    if (const auto lost = inputs.find(place_of(job.output)); lost != inputs.end() && lost->second != job.input)
      throw WrongCall(job.input + " would be written over " + lost->second);
  }
  run_jobs(jobs, threads_, [&](const Job& job) {
    make_folder_for(job.output);
    with_care(job);
  });
}

void Batch::run_on_inputs(const Work& work) const {
  if (paths_.size() == 1 && !is_folder(paths_[0])) return run_alone({paths_[0], {}}, work);
  run_jobs(find_inputs(paths_.size(), {}), threads_, work);
}

void Command::for_each_file(std::function<void(const Job&)> work, bool takes_points) {
  Batch& batch = Batch::declare(
      *this, "IN OUT; or any files and folders, and then a folder for the results",
      takes_points ? std::vector{Inputs::motions, Inputs::markers, Inputs::tables} : std::vector{Inputs::motions},
      Batch::motion_formats());
  batch.keep_columns();
  run = [&batch, work = std::move(work)] {
    batch.run({}, [&](const Job& job) {
      expect_saveable(job.output);
      if (is_table(job.input)) expect_own_file(job.output, {job.input});  // Its other columns are not written.
      work(job);
    });
  };
}

}  // namespace lissom::cli
