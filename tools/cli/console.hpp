/// \file
/// All that the command line tells its user: results on stdout; warnings, progress and failures on stderr.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <lissom/core/result.hpp>
#include <stdexcept>

namespace lissom::cli {

/// Ends a command with one line on stderr and exit code 1.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Ends a command that was called wrongly, with exit code 2.
struct WrongCall : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The value of a success. A failure ends the command, with `file` before its message if given.
template <typename Value>
Value must(Result<Value> result, const std::string& file = {}) {
  if (!result) throw Failure(file.empty() ? result.error().message : file + ": " + result.error().message);
  if constexpr (!std::is_void_v<Value>) return *std::move(result);
}

/// Prints a line of results.
void say_line(std::string_view line);

/// Formats and prints a line of results: `say("sliding: {:.2f}", speed)`.
template <typename... Values>
void say(fmt::format_string<Values...> format, Values&&... values) {
  say_line(fmt::format(format, std::forward<Values>(values)...));
}

/// Prints a warning.
void warn(std::string_view message);

/// Shows a stage of long work, and its share done if known, until the next line is printed.
/// It shows only on a terminal, and only once the command has run for a moment. It is cheap enough for every frame.
void progress(std::string_view stage, double share = -1);

/// Runs `work`, prints its failure if it throws, and returns the exit code.
int exit_code_of(const std::function<void()>& work);

/// Marks this thread's results with the name of the file that they are about, and silences its progress. Empty to stop.
void label_results(std::string label);

}  // namespace lissom::cli
