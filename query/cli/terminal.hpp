#pragma once

#include <string>
#include <string_view>

namespace tilebase::cli {

// Standard error: messages, and on a terminal one line of status. Safe from any thread.

/// The name that the program was started by. It is set once, before any thread starts.
std::string& program_name();

/// A line under the program's name.
void note(std::string_view message);

/// Replaces the status line, at most ten times a second, and not in a run's first moment.
void show_status(std::string_view text);
void show_progress(std::string_view label, double fraction);
void clear_status();

bool takes_colour(int descriptor);

/// Empty if the variable is not set.
std::string environment(const char* name);

}  // namespace tilebase::cli
