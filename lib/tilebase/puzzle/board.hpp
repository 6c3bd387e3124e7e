#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/puzzle/move.hpp"
#include "tilebase/puzzle/shape.hpp"

namespace tilebase {

/// What a cell holds: the blank, or a tile from 1 up.
enum class Tile : std::uint8_t { blank };

constexpr int number(Tile tile) { return static_cast<int>(tile); }

/// An arrangement of tiles: a small immutable value that holds each tile and the blank once.
class Board {
 public:
  /// Reads one board in any form that the programs read. Throws InputError with the cause.
  static Board parse(std::string_view text);

  /// From the tiles in row order, 0 for the blank. Throws InputError with the cause.
  static Board from_tiles(Shape shape, std::span<const int> tiles);

  /// The inverse of `word()`. The caller promises that the word is a board of this shape.
  static constexpr Board from_word(Shape shape, std::uint64_t word) {
    constexpr std::uint64_t ones = 0x1111'1111'1111'1111;
    const std::uint64_t zero_nibbles = (word - ones) & ~word & (ones << 3U);
    return {shape, word, static_cast<Cell>(std::countr_zero(zero_nibbles) / 4)};
  }

  /// The same, for a caller that knows where the blank is.
  static constexpr Board from_word(Shape shape, std::uint64_t word, Cell blank) {
    return {shape, word, blank};
  }

  [[nodiscard]] constexpr Shape shape() const { return shape_; }
  [[nodiscard]] constexpr Cell blank() const { return blank_; }

  /// Four bits a cell, with cell 0 lowest.
  [[nodiscard]] constexpr std::uint64_t word() const { return word_; }

  [[nodiscard]] constexpr Tile at(Cell cell) const {
    return static_cast<Tile>((word_ >> (4 * number(cell))) & 0xFU);
  }

  /// The tiles in row order, 0 for the blank.
  [[nodiscard]] std::vector<int> tiles() const;

  /// The board after a move, unless the blank would leave the board.
  [[nodiscard]] constexpr std::optional<Board> moved(Move move) const {
    const auto cell = shape_.neighbour(blank_, move);
    return cell ? std::optional(slid_from(*cell)) : std::nullopt;
  }

  /// The board after a move that the caller knows to be legal. Throws InputError if it is not.
  [[nodiscard]] Board after(Move move) const;

  /// The board with the blank and the tile in `cell` exchanged.
  [[nodiscard]] constexpr Board slid_from(Cell cell) const {
    const auto tile = static_cast<std::uint64_t>(at(cell));
    return {shape_, word_ ^ (tile << (4 * number(cell))) ^ (tile << (4 * number(blank_))), cell};
  }

  bool operator==(const Board&) const = default;

 private:
  constexpr Board(Shape shape, std::uint64_t word, Cell blank)
      : word_(word), shape_(shape), blank_(blank) {}

  std::uint64_t word_;
  Shape shape_;
  Cell blank_;
};

/// The printed form: nine digits for 3x3, and otherwise as `to_rows`.
std::string to_string(const Board& board);

/// "1 2 3/4 5 0".
std::string to_rows(const Board& board);

std::ostream& operator<<(std::ostream& stream, const Board& board);

/// Whether any moves lead from one to the other, by parity. Throws InputError if sizes differ.
bool is_solvable(const Board& board, const Board& goal);

/// Throws InputError if the two differ in size.
void require_same_shape(const Board& board, const Board& goal);

/// The boards along a path, the start included. It ends early, before the first illegal move.
std::vector<Board> replay(const Board& start, std::span<const Move> path);

/// Whether every move is legal and the last one reaches the goal.
bool leads_to(const Board& start, std::span<const Move> path, const Board& goal);

/// The named goals: 123456780, 012345678 and 123804765, and their like on any size.
Board blank_last(Shape shape = eight_puzzle);
Board blank_first(Shape shape = eight_puzzle);
Board spiral(Shape shape = eight_puzzle);

}  // namespace tilebase

template <>
struct std::hash<tilebase::Board> {
  std::size_t operator()(const tilebase::Board& board) const noexcept { return board.word(); }
};
