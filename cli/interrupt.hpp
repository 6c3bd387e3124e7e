#pragma once

#include <atomic>
#include <csignal>
#include <functional>
#include <stop_token>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include "cli/output.hpp"
#include "tilebase/os/descriptor.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::cli {

// A signal handler may not call request_stop, so it passes the signal to a thread through a pipe.
inline std::atomic<int> signal_pipe = -1;

/// In the pipe, tells the listening thread to end.
inline constexpr unsigned char no_signal = 0;

inline std::atomic<int> pending_signal = 0;

inline void pass_on(int signal) {
  const int saved_error = errno;
  if (signal != SIGTSTP && signal != no_signal) {
    pending_signal = signal;
  }
  const auto number = static_cast<unsigned char>(signal);
  std::ignore = write(signal_pipe, &number, 1);
  errno = saved_error;
}

/// While this lives, Ctrl-C and its like do not end the program at once. They make `stop` due, so
/// that the work unwinds and cleans up, and `end_if_interrupted` then lets the signal take effect.
/// It is for commands that would otherwise leave a file or a process behind. At most one may exist.
class Interrupts {
 public:
  /// `on_suspend`, if there is one, is called for Ctrl-Z, and must itself call `suspend_program`.
  explicit Interrupts(std::function<void()> on_suspend = {})
      : on_suspend_(std::move(on_suspend)), listener_([this] { listen(); }) {
    signal_pipe = signals_.writing.number();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP}) {
      if (signal == SIGTSTP && !on_suspend_) {
        continue;
      }
      // A signal that was ignored when the program started, as under nohup, stays ignored.
      if (std::signal(signal, pass_on) == SIG_IGN) {
        std::signal(signal, SIG_IGN);
      } else {
        taken_over_.push_back(signal);
      }
    }
  }

  ~Interrupts() {
    pass_on(no_signal);
    listener_.join();
    for (const int signal : taken_over_) {
      std::signal(signal, SIG_DFL);
    }
  }

  [[nodiscard]] Stop stop() const { return {.token = source_.get_token()}; }

 private:
  void listen() {
    unsigned char signal = no_signal;
    while (read(signals_.reading.number(), &signal, 1) == 1 && signal != no_signal) {
      if (signal == SIGTSTP) {
        on_suspend_();
      } else {
        source_.request_stop();
      }
    }
  }

  std::function<void()> on_suspend_;
  std::stop_source source_;
  std::vector<int> taken_over_;
  Pipe signals_;
  std::jthread listener_;
};

/// Stops the whole program as Ctrl-Z does, and returns once it has been continued.
inline void suspend_program() {
  const auto handler = std::signal(SIGTSTP, SIG_DFL);
  std::raise(SIGTSTP);
  std::signal(SIGTSTP, handler);
}

/// Ends the program by the signal that was held back, if one was.
inline void end_if_interrupted() {
  if (const int signal = pending_signal; signal != 0) {
    clear_status();
    std::raise(signal);
  }
}

}  // namespace tilebase::cli
