// The `lissom` program: hands the commands' arguments to CLI11, and runs the one that was called.
#include <CLI/CLI.hpp>
#include <cmath>
#include <csignal>

#include "command.hpp"
#include "console.hpp"

#ifndef _WIN32
#include <fcntl.h>
#endif

namespace lissom::cli {
namespace {

std::string unless_finite(const std::string& text) {
  return std::isfinite(std::strtod(text.c_str(), nullptr)) ? "" : text + " is not a finite number";
}

CLI::Option* bind_target(CLI::App& app, const Argument& argument) {
  const auto add = [&]<typename Value>(Value* target) {
    if constexpr (std::is_same_v<Value, bool>) {
      return app.add_flag(argument.name, *target, argument.help);
    } else if constexpr (std::is_same_v<Value, std::optional<double>>) {
      const auto fill = [target](double value) { *target = value; };
      return app.add_option_function<double>(argument.name, fill, argument.help)->check(unless_finite);
    } else if constexpr (std::is_arithmetic_v<Value>) {
      return app.add_option(argument.name, *target, argument.help)->capture_default_str()->check(unless_finite);
    } else {
      return app.add_option(argument.name, *target, argument.help)->type_name("");
    }
  };
  return std::visit(add, argument.target);
}

void declare(CLI::App& app, const Command& command) {
  std::vector<CLI::Option*> options;
  for (const Argument& argument : command.arguments) {
    CLI::Option* option = options.emplace_back(bind_target(app, argument))->required(argument.required);
    // A repeated option takes one value each time, or it would swallow the files after it.
    if (argument.name.starts_with('-')) option->allow_extra_args(false);
    if (!argument.value_name.empty()) option->type_name(argument.value_name);
    if (argument.range) {
      const auto [low, high] = *argument.range;
      option->check([low = low, high = high](const std::string& text) {
        const double value = std::strtod(text.c_str(), nullptr);
        return value >= low && value <= high ? "" : fmt::format("{} is not between {} and {}", text, low, high);
      });
    }
    if (!argument.choices.empty()) option->transform(CLI::IsMember(argument.choices, CLI::ignore_case));
  }
  for (std::size_t i = 0; i < options.size(); ++i) {
    for (const std::string& other : command.arguments[i].needs) options[i]->needs(other);
    for (const std::string& other : command.arguments[i].excludes) options[i]->excludes(other);
  }
}

void run(int argc, char** argv) {
  CLI::App app("Turns rough captured movement into motion fit for a game or an animator.", "lissom");
  app.set_version_flag("--version", "lissom " LISSOM_VERSION);
  app.require_subcommand(0, 1);
  std::map<const CLI::App*, Command> commands;
  bool shows_times = false;
  const auto add = [&](void (*describe)(Command&), const char* name, const char* summary) {
    CLI::App* subcommand = app.add_subcommand(name, summary);
    // Declaring every command's options would take longer than the work on a short clip.
    if (std::find(argv + 1, argv + argc, std::string_view(name)) == argv + argc) return;
    describe(commands[subcommand]);
    commands[subcommand].option("--times", shows_times, "Print the processor time of each stage");
    declare(*subcommand, commands[subcommand]);
  };
#define LISSOM_COMMAND(function, name, summary) add(function##_command, name, summary);
#include "commands.inc"
#undef LISSOM_COMMAND

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return;
  } catch (const CLI::ParseError& error) {
    if (app.get_subcommands().empty() && argc > 1 && argv[1][0] != '-')
      throw WrongCall(fmt::format("there is no command named '{}'; `lissom --help` lists them", argv[1]));
    const std::string called = app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + ' ';
    throw WrongCall(fmt::format("{}; see `lissom {}--help`", error.what(), called));
  }
  if (app.get_subcommands().empty()) throw WrongCall("name a command; `lissom --help` lists them");
  commands[app.get_subcommands()[0]].run();
  if (shows_times) say_times();
  expect_all_said();
}

}  // namespace
}  // namespace lissom::cli

int main(int argc, char** argv) {
#ifndef _WIN32
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size then fails a write, as a full disk does.
  std::signal(SIGPIPE, SIG_IGN);  // The work goes on after `| head` has seen enough.
  // The next file would take a closed stream's number, and the messages with it.
  for (int stream = 0; stream <= 2; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
#endif
  return lissom::cli::exit_code_of([&] { lissom::cli::run(argc, argv); });
}
