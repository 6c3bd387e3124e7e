#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tilebase/puzzle/board.hpp"
#include "tilebase/puzzle/capabilities.hpp"

namespace tilebase {

/// A Symmetry is one of the eight ways to lay a rectangle down. It flips first, then transposes.
struct Symmetry {
  bool flip_rows = false;
  bool flip_columns = false;
  bool transpose = false;

  [[nodiscard]] Shape of(Shape shape) const { return transpose ? shape.transposed() : shape; }

  [[nodiscard]] Cell of(Cell cell, Shape shape) const {
    const int down = flip_rows ? shape.rows() - 1 - shape.row(cell) : shape.row(cell);
    const int across = flip_columns ? shape.columns() - 1 - shape.column(cell) : shape.column(cell);
    return transpose ? shape.transposed().cell(across, down) : shape.cell(down, across);
  }

  [[nodiscard]] Move of(Move move) const {
    constexpr std::array transposed{Move::right, Move::up, Move::down, Move::left};
    const bool is_reversed = is_vertical(move) ? flip_rows : flip_columns;
    const Move flipped = is_reversed ? opposite(move) : move;
    return transpose ? transposed[number(flipped)] : flipped;
  }

  [[nodiscard]] Board of(const Board& board) const {
    std::vector<int> tiles(board.shape().cell_count());
    for (const Cell cell : board.shape().cells()) {
      tiles[number(of(cell, board.shape()))] = number(board.at(cell));
    }
    return Board::from_tiles(of(board.shape()), tiles);
  }
};

inline constexpr Symmetry transposition{.transpose = true};

/// The identity comes first, and the transposition is the first of those that transpose.
inline constexpr auto all_symmetries = [] {
  std::array<Symmetry, 8> all;
  for (unsigned bits = 0; bits < all.size(); ++bits) {
    all[bits] = {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
  }
  return all;
}();

/// Returns the symmetries that keep a shape, in the same order.
inline std::span<const Symmetry> symmetries_of(Shape shape) {
  return std::span(all_symmetries).first(shape.rows() == shape.columns() ? 8 : 4);
}

/// A Translation restates a puzzle for another goal. Neither renaming the tiles nor turning the
/// board changes a distance, so one table serves every goal whose blank is on the same or a
/// symmetric cell. The boards must have at most `max_pattern_cells` cells.
class Translation {
 public:
  /// Returns a translation that takes `from` to `to`, by the first symmetry that can, if any can.
  static std::optional<Translation> between(const Board& from, const Board& to) {
    for (const Symmetry symmetry : all_symmetries) {
      if (symmetry.of(from.shape()) == to.shape() &&
          symmetry.of(from.blank(), from.shape()) == to.blank()) {
        return Translation(from, to, symmetry);
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] PackedBoard forward(PackedBoard board) const {
    if (is_identity_) {
      return board;
    }
    std::uint64_t word = 0;
    for (const Cell cell : board.shape().cells()) {
      word |= std::uint64_t{tiles_[number(board.at(cell))]} << (4 * cells_[number(cell)]);
    }
    return {shape_, word};
  }

  [[nodiscard]] Board forward(const Board& board) const {
    if (shape_.cell_count() <= max_cells) {
      return forward(board.packed());
    }
    std::vector<int> tiles(shape_.cell_count());
    for (const Cell cell : shape_.cells()) {
      tiles[cells_[number(cell)]] = tiles_[number(board.at(cell))];
    }
    return Board::from_tiles(shape_, tiles);
  }

  /// Turns a path that solves a translated board into one that solves the original.
  void back(std::span<Move> path) const {
    if (moves_back_ != all_moves) {
      for (Move& move : path) {
        move = moves_back_[number(move)];
      }
    }
  }

 private:
  Translation(const Board& from, const Board& to, Symmetry symmetry)
      : shape_(to.shape()), is_identity_(from == to) {
    for (const Cell cell : from.shape().cells()) {
      const Cell image = symmetry.of(cell, from.shape());
      cells_[number(cell)] = static_cast<std::uint8_t>(image);
      tiles_[number(from.at(cell))] = static_cast<std::uint8_t>(to.at(image));
    }
    for (const Move move : all_moves) {
      moves_back_[number(symmetry.of(move))] = move;
    }
  }

  Shape shape_;
  bool is_identity_;
  std::array<std::uint8_t, max_pattern_cells> cells_{};  ///< Where each cell goes.
  std::array<std::uint8_t, max_pattern_cells> tiles_{};  ///< The new name of each tile.
  std::array<Move, all_moves.size()> moves_back_{};
};

}  // namespace tilebase
