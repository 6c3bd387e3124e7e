#include "cli/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace tilebase::cli {
namespace {

std::atomic<int> pending_signal = 0;

}  // namespace

void defer_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    // One that was ignored, as under nohup, stays so.
    if (std::signal(signal, [](int number) { pending_signal = number; }) == SIG_IGN) {
      std::signal(signal, SIG_IGN);
    }
  }
}

void throw_if_interrupted() {
  if (const int signal = pending_signal; signal != 0) {
    throw Interrupted(signal);
  }
}

}  // namespace tilebase::cli
