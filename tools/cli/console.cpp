#include "console.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <mutex>
#include <system_error>
#include <vector>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace lissom::cli {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds progress_interval(200);

struct Console {
  std::mutex mutex;
  bool is_terminal = isatty(fileno(stderr)) != 0;
  bool shows_progress = false;
  int output_error = 0;
  std::string stage;
  std::string file_count;
  Clock::time_point started = Clock::now();
  Clock::time_point drawn = started;
} console;

// The processor time of each stage, for a single input.
class StageTimes {
 public:
  void enter(std::string_view stage) {
    if (stage == stages_[current_].first) return;
    settle();
    const auto known = std::find_if(stages_.begin(), stages_.end(), [&](const auto& s) { return s.first == stage; });
    current_ = static_cast<std::size_t>(known - stages_.begin());
    if (known == stages_.end()) stages_.emplace_back(stage, 0);
  }

  std::string text() {
    settle();
    std::string text;
    for (const auto& [stage, seconds] : stages_)
      text += fmt::format("{}{} {:.4f} s", text.empty() ? "" : ", ", stage, seconds);
    return text;
  }

 private:
  void settle() {
    const std::clock_t now = std::clock();
    stages_[current_].second += static_cast<double>(now - std::exchange(since_, now)) / CLOCKS_PER_SEC;
  }

  std::vector<std::pair<std::string, double>> stages_{{"starting", 0}};
  std::size_t current_ = 0;
  std::clock_t since_ = 0;
} stage_times;

// While a thread works on one of many files.
thread_local std::string current_file;
thread_local std::string held_results;

void erase_progress() {
  if (std::exchange(console.shows_progress, false)) std::fputs("\r\033[K", stderr);
}

void draw_progress(std::string_view stage, double share) {
  const Clock::time_point now = Clock::now();
  const bool is_shown = console.shows_progress && stage == console.stage;
  if (!console.is_terminal || now - (is_shown ? console.drawn : console.started) < progress_interval) return;
  console.stage = stage;
  console.drawn = now;
  erase_progress();
  std::fputs((share < 0 ? fmt::format("{}...", stage) : fmt::format("{}: {:.0f}%", stage, 100 * share)).c_str(),
             stderr);
  console.shows_progress = true;
}

// Names come from files, so a control character in one must not reach the terminal.
std::string as_line(std::string text) {
  for (char& c : text) c = c != '\t' && static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  return text + '\n';
}

void print_lines(std::FILE* stream, const std::string& lines) {
  const std::scoped_lock lock(console.mutex);
  erase_progress();
  const bool is_printed = std::fputs(lines.c_str(), stream) >= 0 && std::fflush(stream) == 0;
  if (!is_printed && stream == stdout) console.output_error = errno;
}

void complain(std::string_view kind, std::string_view message) {
  const bool is_named = current_file.empty() || message.starts_with(current_file);
  print_lines(stderr, as_line(fmt::format("lissom: {}{}{}", kind, is_named ? "" : current_file + ": ", message)));
}

}  // namespace

void say_line(std::string_view line) {
  if (current_file.empty()) return print_lines(stdout, as_line(std::string(line)));
  held_results += as_line(current_file + ": " + std::string(line));
}

int exit_code_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const WrongCall& error) {
    return complain({}, error.what()), wrong_call_code;
  } catch (const std::bad_alloc&) {
    return complain({}, "there is not enough memory"), 1;
  } catch (const std::exception& error) {
    return complain({}, error.what()), 1;
  }
  const std::scoped_lock lock(console.mutex);
  erase_progress();
  return 0;
}

int exit_code_for(const std::string& file, const std::function<void()>& work) {
  current_file = file;
  const int code = exit_code_of(work);
  print_lines(stdout, std::exchange(held_results, {}));
  current_file.clear();
  return code;
}

void count_files(std::size_t finished, std::size_t all) {
  const std::scoped_lock lock(console.mutex);
  if (finished == 0) stage_times.enter("all files");
  console.file_count = fmt::format("{} of {} files", finished, all);
  draw_progress(console.file_count, -1);
}

void expect_all_said() {
  if (console.output_error != 0 && console.output_error != EPIPE)
    throw Failure("stdout: cannot be written: " + std::generic_category().message(console.output_error));
}

void say_times() { complain("times: ", stage_times.text()); }

}  // namespace lissom::cli

namespace lissom::jobs {

void warn(std::string_view message) { cli::complain("warning: ", message); }

void progress(std::string_view stage, double share) {
  using namespace cli;
  const std::scoped_lock lock(console.mutex);
  if (!current_file.empty()) return draw_progress(console.file_count, -1);
  stage_times.enter(stage);
  draw_progress(stage, share);
}

}  // namespace lissom::jobs
