#pragma once

#include "tilebase/puzzle/board.hpp"
#include "tilebase/support/random.hpp"

namespace tilebase {

/// Returns the end of a random walk from the goal that never undoes a move.
Board random_walk(const Board& goal, std::uint64_t moves, Random& random);

/// Returns a board drawn uniformly from all those of a shape, half of which are solvable.
Board shuffled_board(Shape shape, Random& random);

/// Exchanges the two highest tiles, which turns a goal into Sam Loyd's unsolvable puzzle.
Board with_last_tiles_swapped(const Board& board);

}  // namespace tilebase
