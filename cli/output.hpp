#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tilebase/os/descriptor.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::cli {

/// An OutputError says that standard output or a file cannot, or must not, be written.
class OutputError : public Error {
 public:
  using Error::Error;
};

/// A ClosedPipe is thrown when whoever was reading standard output has gone.
struct ClosedPipe : std::exception {};

/// Returns the buffer of standard output. Only one thread at a time may append to it.
std::string& out();

/// Writes the buffer to standard output. Throws OutputError or ClosedPipe.
void flush();
inline constexpr std::size_t full_buffer = 1U << 16U;
inline void flush_if_full() {
  if (out().size() >= full_buffer) {
    flush();
  }
}

/// Writes all the bytes to the descriptor. Throws an OutputError that calls it `name`.
void write_to(int descriptor, std::string_view bytes, std::string_view name);

/// Throws an OutputError that says why the last call of the system could not write `name`.
[[noreturn]] void refuse_to_write(std::string_view name);

/// Tells whether the descriptor is open on this regular file, under any of its names.
bool is_open_as(const std::filesystem::path& path, int descriptor);

/// Throws OutputError if standard output would be added to this file. The message calls it `role`.
void refuse_output_into(const std::filesystem::path& path, std::string_view role);

// Standard error carries messages and, on a terminal, a status line. Any thread may write to it.

/// The name that the program was started by. It is set once, before any thread starts.
inline std::string program_name;

/// Prints a line on standard error, with the program's name before it.
void note(std::string_view message);

/// Replaces the status line, at most ten times a second, and not in a run's first moment.
void show_status(std::string_view text);
void show_progress(std::string_view label, double fraction);
void clear_status();

/// Tells whether anyone sees the status line, so that it is worth some work.
bool shows_status();

/// Makes the first word green or red, if standard output is a terminal that takes colour.
std::string with_verdict_colour(std::string text, bool good);

}  // namespace tilebase::cli
