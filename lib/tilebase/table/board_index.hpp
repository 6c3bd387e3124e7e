#pragma once

#include <cstdint>
#include <optional>

#include "tilebase/puzzle/board.hpp"
#include "tilebase/table/layouts.hpp"
#include "tilebase/table/lehmer.hpp"

namespace tilebase {

/// A BoardIndex numbers the boards that can reach a goal, from 0 and without gaps: by the blank's
/// cell, then by half the Lehmer rank of the tiles alone. Ranks 2n and 2n + 1 differ by one
/// exchange, so just one is solvable. That fails if the blank is ranked too, and halves collide.
class BoardIndex {
 public:
  explicit BoardIndex(const Board& goal)
      : shape_(goal.shape()), tiles_(shape_.cell_count() - 1), per_blank_(factorial[tiles_] / 2) {
    const bool odd_goal = tile_order(goal.packed()).is_odd();
    for (const Cell cell : shape_.cells()) {
      // A vertical move takes a tile past (columns - 1) others, and each one passed flips the
      // parity.
      const int exchanges = (shape_.row(cell) + shape_.row(goal.blank())) * (shape_.columns() - 1);
      odd_orders_ |= odd_goal != (exchanges % 2 == 1) ? only(cell) : 0;
      odd_distances_ |= shape_.steps_between(cell, goal.blank()) % 2 == 1 ? only(cell) : 0;
    }
  }

  [[nodiscard]] std::size_t size() const { return per_blank_ * shape_.cell_count(); }

  /// Returns the board's number, or nothing if it cannot reach the goal.
  [[nodiscard]] std::optional<std::size_t> find(PackedBoard board) const {
    const lehmer::Code order = tile_order(board);
    if (order.is_odd() != has_odd_order(board.blank())) {
      return std::nullopt;
    }
    return (number(board.blank()) * per_blank_) + (order.rank / 2);
  }

  [[nodiscard]] PackedBoard board(std::size_t index) const {
    const auto blank = static_cast<Cell>(index / per_blank_);
    auto digits = lehmer::digits_of(2 * (index % per_blank_), tiles_);
    digits[tiles_ - 2] = lehmer::is_odd(digits) == has_odd_order(blank) ? 0 : 1;
    return {shape_, with_gap(lehmer::decode(digits, tiles_, 1), number(blank), 4)};
  }

  /// Returns the number of solvable boards that have the blank on any one cell.
  [[nodiscard]] std::size_t per_blank() const { return per_blank_; }

  /// Tells whether the tiles' order is odd, as it is on all or no solvable boards with this blank.
  [[nodiscard]] bool has_odd_order(Cell blank) const { return holds(odd_orders_, blank); }

  /// Tells whether the distance is odd, as it is for all or no solvable boards with this blank.
  [[nodiscard]] bool has_odd_distance(Cell blank) const { return holds(odd_distances_, blank); }

 private:
  [[nodiscard]] lehmer::Code tile_order(PackedBoard board) const {
    const std::uint64_t tiles = without_bit(board.word(), number(board.blank()), 4);
    // A constant count lets the compiler unroll the 8-puzzle's loop and fold its factorials.
    return tiles_ == 8 ? lehmer::encode(tiles, 8, 1) : lehmer::encode(tiles, tiles_, 1);
  }

  Shape shape_;
  int tiles_;
  std::size_t per_blank_;
  CellSet odd_orders_ = 0;
  CellSet odd_distances_ = 0;
};

}  // namespace tilebase
