#pragma once

#include <cstddef>
#include <span>

#include "tilebase/puzzle/board.hpp"

namespace tilebase {

/// Where a path has led, and how many of its moves were made.
struct PathEnd {
  Board board;
  std::size_t made;
};

/// Makes the moves up to the first illegal one. Unlike `replay` it keeps no board on the way, which
/// matters for an answer of millions of moves.
inline PathEnd follow(const Board& start, std::span<const Move> path) {
  PathEnd end{.board = start, .made = 0};
  for (; end.made < path.size(); ++end.made) {
    const auto next = end.board.moved(path[end.made]);
    if (!next) {
      break;
    }
    end.board = *next;
  }
  return end;
}

}  // namespace tilebase
