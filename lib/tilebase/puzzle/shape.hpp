#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "tilebase/puzzle/move.hpp"

namespace tilebase {

inline constexpr int max_cells = 16;

/// A place on a board, counted from 0 along the rows.
enum class Cell : std::uint8_t {};

constexpr int number(Cell cell) { return static_cast<int>(cell); }

/// The rows and columns of a board: at least 2 of each, and at most 16 cells.
class Shape {
 public:
  /// Throws InputError outside those limits.
  constexpr Shape(int rows, int columns)
      : rows_(static_cast<std::uint8_t>(rows)), columns_(static_cast<std::uint8_t>(columns)) {
    if (rows < 2 || columns < 2 || rows > max_cells / columns) {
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
  [[nodiscard]] constexpr int row(Cell cell) const { return quotients[columns_][number(cell)]; }
  [[nodiscard]] constexpr int column(Cell cell) const {
    return number(cell) - (row(cell) * columns_);
  }

  /// The cell one move away, unless that is off the board.
  [[nodiscard]] constexpr std::optional<Cell> neighbour(Cell from, Move move) const {
    constexpr std::array down{1, 0, 0, -1};
    constexpr std::array across{0, -1, 1, 0};
    const int r = row(from) + down[number(move)];
    const int c = column(from) + across[number(move)];
    const bool inside = r >= 0 && r < rows_ && c >= 0 && c < columns_;
    return inside ? std::optional(cell(r, c)) : std::nullopt;
  }

  /// The number of rows plus the number of columns between two cells.
  [[nodiscard]] int steps_between(Cell a, Cell b) const;

  auto operator<=>(const Shape&) const = default;

 private:
  [[noreturn]] static void refuse(int rows, int columns);

  static constexpr auto every_cell = [] {
    std::array<Cell, max_cells> cells{};
    for (int i = 0; i < max_cells; ++i) {
      cells[i] = static_cast<Cell>(i);
    }
    return cells;
  }();

  // A division costs more than all the rest of a move.
  static constexpr auto quotients = [] {
    std::array<std::array<std::uint8_t, max_cells>, (max_cells / 2) + 1> table{};
    for (std::size_t columns = 1; columns < table.size(); ++columns) {
      for (std::size_t cell = 0; cell < max_cells; ++cell) {
        table[columns][cell] = static_cast<std::uint8_t>(cell / columns);
      }
    }
    return table;
  }();

  std::uint8_t rows_;
  std::uint8_t columns_;
};

inline constexpr Shape eight_puzzle{3, 3};
inline constexpr Shape fifteen_puzzle{4, 4};

/// "3x4", rows first.
std::string to_string(Shape shape);

}  // namespace tilebase
