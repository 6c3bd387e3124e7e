#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "tilebase/puzzle/move.hpp"

namespace tilebase {

/// A board has at most this many rows, and as many columns.
inline constexpr int max_side = 128;
/// The largest board has this many cells.
inline constexpr int max_board_cells = max_side * max_side;

/// A board of up to this many cells fits in one 64-bit word. See PackedBoard.
inline constexpr int max_cells = 16;

/// A Cell is a place on a board, counted from 0 along the rows.
enum class Cell : std::uint16_t {};

constexpr int number(Cell cell) { return static_cast<int>(cell); }

/// A Shape is the rows and columns of a board: from 2 to `max_side` of each.
class Shape {
 public:
  /// Throws InputError outside those limits.
  constexpr Shape(int rows, int columns)
      : rows_(static_cast<std::uint8_t>(rows)), columns_(static_cast<std::uint8_t>(columns)) {
    if (rows < 2 || columns < 2 || rows > max_side || columns > max_side) {
      refuse(rows, columns);
    }
  }

  /// Reads "3x4", rows first. Throws InputError.
  static Shape parse(std::string_view text);

  [[nodiscard]] constexpr int rows() const { return rows_; }
  [[nodiscard]] constexpr int columns() const { return columns_; }
  [[nodiscard]] constexpr int cell_count() const { return rows_ * columns_; }
  [[nodiscard]] constexpr Shape transposed() const { return {columns_, rows_}; }

  /// The span is of a static array, so it outlives a temporary Shape. g++ must be told so.
#if __has_cpp_attribute(gnu::no_dangling)
  [[gnu::no_dangling]]
#endif
  [[nodiscard]] std::span<const Cell>
  cells() const {
    return std::span(every_cell).first(cell_count());
  }
  [[nodiscard]] constexpr Cell cell(int row, int column) const {
    return static_cast<Cell>((row * columns_) + column);
  }
  [[nodiscard]] constexpr int row(Cell cell) const {
    return static_cast<int>((number(cell) * reciprocals[columns_]) >> reciprocal_bits);
  }
  [[nodiscard]] constexpr int column(Cell cell) const {
    return number(cell) - (row(cell) * columns_);
  }

  /// Returns the cell one move away, unless that is off the board.
  [[nodiscard]] constexpr std::optional<Cell> neighbour(Cell from, Move move) const {
    constexpr std::array down{1, 0, 0, -1};
    constexpr std::array across{0, -1, 1, 0};
    const int r = row(from) + down[number(move)];
    const int c = column(from) + across[number(move)];
    const bool inside = r >= 0 && r < rows_ && c >= 0 && c < columns_;
    return inside ? std::optional(cell(r, c)) : std::nullopt;
  }

  /// Returns the number of rows plus the number of columns between two cells.
  [[nodiscard]] int steps_between(Cell a, Cell b) const {
    return std::abs(row(a) - row(b)) + std::abs(column(a) - column(b));
  }

  auto operator<=>(const Shape&) const = default;

 private:
  [[noreturn]] static void refuse(int rows, int columns);

  static const std::array<Cell, max_board_cells> every_cell;

  // A division costs more than all the rest of a move, so `row` multiplies by a reciprocal that was
  // rounded up. With this many bits, the rounding never reaches the next row.
  static constexpr int reciprocal_bits = 21;
  static constexpr auto reciprocals = [] {
    std::array<std::int64_t, max_side + 1> table{};
    for (int columns = 1; columns <= max_side; ++columns) {
      table[columns] = ((1 << reciprocal_bits) + columns - 1) / columns;
    }
    return table;
  }();

  std::uint8_t rows_;
  std::uint8_t columns_;
};

inline constexpr Shape eight_puzzle{3, 3};
inline constexpr Shape fifteen_puzzle{4, 4};

/// Writes a shape as "3x4", rows first.
std::string to_string(Shape shape);

/// Throws InputError if boards of this shape have more than `max_cells` cells.
void require_packable(Shape shape);

}  // namespace tilebase
