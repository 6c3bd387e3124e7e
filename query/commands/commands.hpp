#pragma once

#include "cli/command.hpp"

namespace tilebase::cli {

// Each command is defined in the file of its name, but `distance` and `hint` are in solve.cpp.

Command apply_command();
Command check_heuristic_command();
Command check_solver_command();
Command compare_command();
Command distance_command();
Command export_command();
Command grade_command();
Command hint_command();
Command mark_command();
Command sample_command();
Command search_command();
Command solve_command();
Command stats_command();
Command verify_command();

}  // namespace tilebase::cli
