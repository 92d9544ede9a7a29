#include "capture_input.hpp"

#include <atomic>
#include <csignal>
#include <lissom/io/input_file.hpp>

#include "console.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace lissom::cli {
namespace capturing {

std::atomic<bool> stop_came = false;

void note_stop(int signal) {
  std::signal(signal, note_stop);  // Windows forgets a handler once it has run.
  stop_came = true;
}

}  // namespace capturing

void catch_stop_signals() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, capturing::note_stop);
#ifndef _WIN32
  if (std::signal(SIGHUP, capturing::note_stop) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // As under nohup.
#endif
}

bool is_stopped() { return capturing::stop_came; }

bool is_attended() { return isatty(fileno(stdout)) != 0; }

bool is_live_input(const std::string& path) {
  std::error_code ignored;
  return path == "-" || std::filesystem::is_other(io::to_path(path), ignored);
}

LiveInput::LiveInput(const std::string& path) : file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb")) {
  if (file_ == nullptr) throw Failure(path + ": cannot be read: " + io::system_cause());
#ifdef _WIN32
  setmode(fileno(file_), O_BINARY);
#endif
}

LiveInput::~LiveInput() {
  if (file_ != stdin) std::fclose(file_);
}

#ifdef _WIN32
// Ctrl-C reaches the writer too, whose end ends the pipe.
std::size_t LiveInput::await() { return is_stopped() ? 0 : bytes_.size(); }
#else
std::size_t LiveInput::await() {
  constexpr int glance_ms = 50;  // A signal may come between the look at the flag and the wait.
  pollfd input{fileno(file_), POLLIN, 0};
  while (!is_stopped()) {
    if (poll(&input, 1, glance_ms) > 0) return bytes_.size();
  }
  if (int waiting = 0; !left_) left_ = ioctl(input.fd, FIONREAD, &waiting) == 0 ? waiting : 0;
  return minimum(*left_, bytes_.size());
}
#endif

LiveInput::int_type LiveInput::underflow() {
  const auto room = static_cast<unsigned>(left_ == 0U ? 0 : await());
  const auto count = room == 0 ? 0 : read(fileno(file_), bytes_.data(), room);
  if (count <= 0) {
    left_ = 0;
    return traits_type::eof();
  }
  if (left_) *left_ -= static_cast<std::size_t>(count);
  setg(bytes_.data(), bytes_.data(), bytes_.data() + count);
  return traits_type::to_int_type(bytes_[0]);
}

}  // namespace lissom::cli
