/// \file
/// All that the command line tells its user: results on stdout; warnings, progress and failures on stderr.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <jobs/messages.hpp>

namespace lissom::cli {

using namespace jobs;  // NOLINT(google-build-using-namespace): the commands are a thin layer over the jobs.

/// Prints a line of results.
void say_line(std::string_view line);

/// Formats and prints a line of results: `say("sliding: {:.2f}", speed)`.
template <typename... Values>
void say(fmt::format_string<Values...> format, Values&&... values) {
  say_line(fmt::format(format, std::forward<Values>(values)...));
}

/// The exit code of a wrong call.
inline constexpr int wrong_call_code = 2;

/// Runs `work`, prints its failure if it throws, and returns the exit code.
int exit_code_of(const std::function<void()>& work);

/// The same for one of many files. Every line names the file, and its results are printed together at the end.
int exit_code_for(const std::string& file, const std::function<void()>& work);

/// Makes this count the progress that is shown.
void count_files(std::size_t finished, std::size_t all);

/// Fails if results could not be printed, unless their reader had left.
void expect_all_said();

/// Prints the processor time that each stage of the work has taken so far.
void say_times();

}  // namespace lissom::cli
