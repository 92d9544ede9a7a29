/// \file
/// The command's end of the pipe to Blender; tools/blender/lissom_blender/solver.py is the other.
///
/// Blender sends the rig as one line of JSON and each bone's length as a `float`. For an armature's motion there follow
/// its joints as another such line, and their poses. We send lines of text. Those that do not start with `@` are for
/// the user.
///
///     @done SHARE                     so much of the solve is done
///     @pose CHANNEL VALUE ...         set these, and reply with each bone's matrix
///     @frames FRAME ...               the frames to key
///     @curve CHANNEL VALUE ...        a channel's value in each of them
#pragma once

#include <fmt/ranges.h>

#include <cstdio>

#include <jobs/baking.hpp>
#include <jobs/documents.hpp>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "console.hpp"

namespace lissom::cli {

/// Talks to Blender on stdin and stdout. Each call ends the command if Blender has hung up.
class BlenderPipe {
 public:
  static constexpr int version = 1;  ///< Of what is said here.

  BlenderPipe() {
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
#endif
  }

  /// The next line, as a rig. `name` is what a failure calls it.
  RigDescription read_rig(const std::string& name) {
    std::string line;
    for (int c = 0; (c = std::getchar()) != '\n'; line += static_cast<char>(c)) require(c != EOF);
    return rig_from_text(line, name);
  }

  /// The next so many numbers. They last until the next call.
  std::span<const float> read_floats(std::size_t count) {
    floats_.resize(count);
    require(std::fread(floats_.data(), sizeof(float), count, stdin) == count);
    return floats_;
  }

  /// Every bone's matrix under these values.
  std::span<const float> pose(std::span<const double> values, std::size_t bones) {
    constexpr std::size_t floats_in_matrix = 16;
    std::string line = "@pose";
    sent_.resize(values.size(), missing<float>);
    for (std::size_t channel = 0; channel < values.size(); ++channel) {
      const auto value = static_cast<float>(values[channel]);
      if (std::exchange(sent_[channel], value) != value)
        fmt::format_to(std::back_inserter(line), " {} {}", channel, value);
    }
    say_line(line);
    return read_floats(floats_in_matrix * bones);
  }

  /// Tells how far the solve has come.
  static void progress(double share) {
    say("@done {:.3f}", share);
    require(std::ferror(stdout) == 0);
  }

  /// Sends the frames, and the curves that leave rest.
  static void send(std::span<const double> frames, const RigLayout& layout, const ControlCurves& curves) {
    say("@frames {}", fmt::join(frames, " "));
    std::vector<float> curve(frames.size());
    for (int channel = 0; channel < curves.channels; ++channel) {
      bool moves = false;
      for (int frame = 0; frame < curves.size(); ++frame) {
        curve[frame] = static_cast<float>(curves[frame][channel]);
        moves = moves || curves[frame][channel] != layout.channels[channel].rest;
      }
      if (moves) say("@curve {} {}", channel, fmt::join(curve, " "));
    }
  }

 private:
  static void require(bool is_open) {
    if (!is_open) throw Failure("the pipe from Blender was closed");
  }

  std::vector<float> floats_, sent_;
};

}  // namespace lissom::cli
