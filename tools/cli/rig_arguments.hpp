/// \file
/// The arguments of `lissom rig` that shape its objective.
#pragma once

#include <lissom/io/text.hpp>
#include <lissom/rig/options.hpp>

#include "command.hpp"
#include "console.hpp"

namespace lissom::cli {

/// What is typed, and the RigOptions that it means.
class RigArguments {
 public:
  /// Adds the arguments to a command.
  void declare(Command& command) {
    const auto list = [&](const char* name, std::vector<std::string>& target, const char* form, const char* help) {
      command.option(name, target, help).value_name = form;
    };
    const auto weight = [&](const char* name, std::optional<double>& target, const char* help) {
      command.option(name, target, help).range = {0, 1e9};
    };
    list("--pin", pins_, "NAME=VALUE[@FIRST:LAST]", "Hold a channel or control at a value, in some frames or all");
    list("--lock", locks_, "NAME", "Leave a channel or control at rest");
    list("--free", frees_, "NAME", "Solve a locked or tweak channel or control as a main one");
    list("--bound", bounds_, "NAME=LEAST:MOST", "Keep a channel or control within bounds");
    list("--weight", weights_, "JOINT=WEIGHT", "Scale the weight of a joint's error");
    list("--group", groups_, "NAME,NAME,...", "A body part's controls; give parts in solving order");
    weight("--falloff", falloff_, "A joint with n joints above it weighs 1 / (1 + n times this); by default 0.05");
    weight("--joint-weight", alpha_, "The weight of the joints' error, alpha; by default 1");
    weight("--guide-weight", beta_, "The weight of the distance from the guide, beta; by default 1");
    weight("--temporal-weight", gamma_, "The weight of the temporal term, gamma; by default 1");
    command.option("--no-tweaks", no_tweaks_, "Solve only the main channels");
    command.option("--no-groups", no_groups_, "Never solve body part by body part").excludes = {"--no-polish",
                                                                                                "--group"};
    command.option("--no-polish", no_polish_, "Solve only body part by body part");
    command.option("--plain", plain_, "One bare least-squares solve a frame").excludes = {"--no-polish", "--group"};
  }

  /// Ends the command if an argument is malformed.
  RigOptions options() const {
    RigOptions o = plain_ ? RigOptions::plain() : RigOptions();
    o.joint_weight = alpha_.value_or(o.joint_weight);
    o.guide_weight = beta_.value_or(o.guide_weight);
    o.temporal_weight = gamma_.value_or(o.temporal_weight);
    if (falloff_) o.level_weight = [falloff = *falloff_](int level) { return 1 / (1 + falloff * level); };
    o.tweaks = !no_tweaks_;
    o.by_groups = o.by_groups && !no_groups_;
    o.polish = !no_polish_;
    for (const std::string& name : frees_) o.rules.push_back({name, ChannelUse::main});
    for (const std::string& name : locks_) o.rules.push_back({name, ChannelUse::locked});
    for (const std::string& text : bounds_) {
      const auto [name, numbers] = setting(text, ":", "--bound takes NAME=LEAST:MOST");
      o.rules.push_back({name, {}, numbers[0], numbers[1]});
    }
    for (const std::string& text : weights_) {
      const auto [name, numbers] = setting(text, "", "--weight takes JOINT=WEIGHT");
      o.weights.push_back({name, numbers[0]});
    }
    for (const std::string& text : pins_) o.pins.push_back(pin(text));
    for (const std::string& text : groups_) o.groups.push_back(io::listed(text));
    return o;
  }

 private:
  /// Splits NAME=NUMBER, with one more number after each of the `marks`.
  static std::pair<std::string, std::vector<double>> setting(std::string_view text, std::string_view marks,
                                                             const char* form) {
    const std::size_t equals = text.rfind('=');
    std::string_view rest = equals == std::string_view::npos ? "" : text.substr(equals + 1);
    std::vector<double> numbers;
    for (std::size_t i = 0; i <= marks.size(); ++i) {
      const std::size_t end = i < marks.size() ? rest.find(marks[i]) : rest.size();
      const auto number = io::parse_number(io::trimmed(rest.substr(0, end)));
      if (!number || end == std::string_view::npos) throw WrongCall(fmt::format("{}, not {}", form, io::excerpt(text)));
      numbers.push_back(*number);
      rest.remove_prefix(minimum(end + 1, rest.size()));
    }
    return {std::string(io::trimmed(text.substr(0, equals))), numbers};
  }

  static ChannelPin pin(const std::string& text) {
    const char* form = "--pin takes NAME=VALUE, or NAME=VALUE@FIRST:LAST with frames counted from 0";
    const bool has_range = text.find('@', text.rfind('=')) != std::string::npos;
    const auto [name, numbers] = setting(text, has_range ? "@:" : "", form);
    ChannelPin result{name, numbers[0]};
    const auto frame = [&](double number) {
      if (number < 0 || number > ChannelPin().last || number != std::floor(number)) throw WrongCall(form);
      return static_cast<int>(number);
    };
    if (has_range) result = {name, numbers[0], frame(numbers[1]), frame(numbers[2])};
    return result;
  }

  std::vector<std::string> pins_, locks_, frees_, bounds_, weights_, groups_;
  std::optional<double> falloff_, alpha_, beta_, gamma_;
  bool no_tweaks_ = false;
  bool no_groups_ = false;
  bool no_polish_ = false;
  bool plain_ = false;
};

}  // namespace lissom::cli
