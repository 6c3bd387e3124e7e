#pragma once

#include <cstdint>

#include "tilebase/puzzle/board.hpp"

namespace tilebase {

/// All three are admissible and consistent. None counts the blank.
enum class Heuristic : std::uint8_t {
  misplaced,       ///< The tiles that are not on their goal cell.
  manhattan,       ///< The sum of the tiles' distances from their goal cells.
  linear_conflict  ///< Manhattan, plus 2 for each tile that must leave its line to let others by.
};

/// Throws InputError if the sizes differ.
int estimate(Heuristic heuristic, const Board& board, const Board& goal);

}  // namespace tilebase
