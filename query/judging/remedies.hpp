#pragma once

#include "external/solver_program.hpp"

namespace tilebase::cli {

/// Adds to the report's remedies and hints what only the program knows: its options and commands.
void add_remedies(const Context& context, const Conduct& conduct, SolverReport& report);

inline constexpr std::string_view hidden_path_hint =
    "A wrong path is hidden by the right length on the last line. Give --answer moves or --answer "
    "boards to judge the path.";

}  // namespace tilebase::cli
