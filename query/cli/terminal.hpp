#pragma once

#include <string>
#include <string_view>

namespace tilebase::cli {

// Standard error carries messages and, on a terminal, a status line. Any thread may write to it.

/// Returns the name that the program was started by. It is set once, before any thread starts.
std::string& program_name();

/// Prints a line on standard error, with the program's name before it.
void note(std::string_view message);

/// Replaces the status line, at most ten times a second, and not in a run's first moment.
void show_status(std::string_view text);
void show_progress(std::string_view label, double fraction);
void clear_status();

/// Tells whether anyone sees the status line, so that it is worth some work.
bool shows_status();

bool takes_colour(int descriptor);

}  // namespace tilebase::cli
