#pragma once

#include "tilebase/puzzle/board.hpp"
#include "tilebase/support/random.hpp"

namespace tilebase::test {

/// Returns a board of any size with its tiles in a random order. It may be unsolvable.
inline Board shuffled_board(Shape shape, Random& random) {
  return Board::from_tiles(shape, random.shuffled(blank_first(shape).tiles()));
}

}  // namespace tilebase::test
