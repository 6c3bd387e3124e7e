#pragma once

// These functions know the English words that solvers print. They take text in lower case.

#include <string_view>

namespace tilebase {

/// Tells whether the moves after this label are no answer, as after "legal moves".
bool names_options(std::string_view label);

bool names_a_path(std::string_view label);
bool names_one_move(std::string_view label);

/// Tells whether the number after this label describes the search, and not its path.
bool names_a_statistic(std::string_view label);

/// Tells whether a line says that the search ended without a path, for whatever reason.
bool states_failure(std::string_view line);

/// Tells whether a line says that there is no solution, and does not just wonder.
bool states_unsolvable(std::string_view line);

}  // namespace tilebase
