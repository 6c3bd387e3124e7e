#pragma once

#include "external/solver_program.hpp"

namespace tilebase::cli {

inline constexpr std::string_view refusal_hint =
    "It may have been refused an access, since submissions are confined. --allow PATH lets it read "
    "one more place, and --env NAME passes it a variable. It has no sockets, and writes only in "
    "its own folder and $TMPDIR, not in /tmp or /dev/shm. --trust lifts all that.";

/// Adds to the report's remedies and hints what only the program knows: its options and commands.
void add_remedies(const Context& context, const Conduct& conduct, SolverReport& report);

}  // namespace tilebase::cli
