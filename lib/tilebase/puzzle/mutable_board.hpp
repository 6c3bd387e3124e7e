#pragma once

#include "tilebase/puzzle/board.hpp"

namespace tilebase {

/// A MutableBoard follows a long path. It moves its tiles in place, where a large Board copies
/// them.
class MutableBoard {
 public:
  explicit MutableBoard(const Board& start)
      : shape_(start.shape()), blank_(start.blank()), tiles_(start.tiles()) {}

  /// Returns the tile that the move would slide, or nothing if the move is illegal.
  [[nodiscard]] std::optional<Tile> tile_slid_by(Move move) const {
    const auto cell = shape_.neighbour(blank_, move);
    return cell ? std::optional(static_cast<Tile>(tiles_[number(*cell)])) : std::nullopt;
  }

  /// Counts the moves in one direction that end by sliding this tile, or returns 0 if over `most`.
  [[nodiscard]] int moves_to(Tile tile, Move move, int most) const {
    auto cell = shape_.neighbour(blank_, move);
    for (int moves = 1; cell && moves <= most; ++moves, cell = shape_.neighbour(*cell, move)) {
      if (tiles_[number(*cell)] == number(tile)) {
        return moves;
      }
    }
    return 0;
  }

  /// Makes the move if it is legal, and tells whether it was.
  bool make(Move move) {
    const auto cell = shape_.neighbour(blank_, move);
    if (cell) {
      std::swap(tiles_[number(std::exchange(blank_, *cell))], tiles_[number(*cell)]);
    }
    return cell.has_value();
  }

  [[nodiscard]] Board board() const { return Board::from_tiles(shape_, tiles_); }

 private:
  Shape shape_;
  Cell blank_;
  std::vector<int> tiles_;
};

}  // namespace tilebase
