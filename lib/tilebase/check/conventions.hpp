#pragma once

#include <span>
#include <string>
#include <vector>

#include "tilebase/check/solver_check.hpp"

namespace tilebase {

/// Sentences on other ways of reading a solver that would mend its failures: the tile's
/// moves for the blank's, another goal, a length that counts boards.
std::vector<std::string> convention_hints(const Oracle& oracle, std::span<const Trial> trials);

}  // namespace tilebase
