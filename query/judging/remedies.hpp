#pragma once

#include "external/solver_program.hpp"

namespace tilebase::cli {

/// Adds to the report's remedies and hints what only the program knows: its options and commands.
void add_remedies(const Context& context, const Conduct& conduct, SolverReport& report);

}  // namespace tilebase::cli
