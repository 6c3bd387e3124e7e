#pragma once

#include <exception>

namespace tilebase::cli {

/// Unwinds the stack, so that destructors clean up before the signal ends the program.
struct Interrupted : std::exception {
  explicit Interrupted(int number) : signal(number) {}
  int signal;
};

/// From now on, Ctrl-C and its like only take effect in `throw_if_interrupted`. For commands that
/// would otherwise leave a file or a process behind.
void defer_interrupts();

void throw_if_interrupted();

}  // namespace tilebase::cli
