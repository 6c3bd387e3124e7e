#pragma once

#include <bit>
#include <cstdint>

#include "tilebase/puzzle/shape.hpp"

namespace tilebase {

/// In a CellSet, bit n stands for cell n.
using CellSet = std::uint64_t;

constexpr CellSet only(Cell cell) { return CellSet{1} << number(cell); }
constexpr CellSet cells_before(Cell cell) { return only(cell) - 1; }
constexpr CellSet all_cells(Shape shape) { return (CellSet{1} << shape.cell_count()) - 1; }
constexpr bool holds(CellSet cells, Cell cell) { return (cells & only(cell)) != 0; }

/// The set must not be empty.
constexpr Cell first_cell(CellSet cells) { return static_cast<Cell>(std::countr_zero(cells)); }

/// A Lattice works on whole sets of the cells of one shape, by shifting them.
class Lattice {
 public:
  explicit Lattice(Shape shape) : columns_(shape.columns()) {
    for (const Cell cell : shape.cells()) {
      first_column_ |= shape.column(cell) == 0 ? only(cell) : 0;
      dark_cells_ |= shape.steps_between(cell, Cell{}) % 2 == 1 ? only(cell) : 0;
    }
  }

  /// Returns the free cells that a blank on this one can reach without leaving the free cells.
  [[nodiscard]] CellSet region(Cell blank, CellSet free) const {
    CellSet region = only(blank);
    for (CellSet before = 0; region != before;) {
      before = region;
      const CellSet sideways =
          ((region << 1U) & ~first_column_) | ((region & ~first_column_) >> 1U);
      region |= (sideways | (region << columns_) | (region >> columns_)) & free;
    }
    return region;
  }

  /// Counts the pairs of these cells that are side by side.
  [[nodiscard]] int joints(CellSet cells) const {
    return std::popcount(cells & (cells >> columns_)) +
           std::popcount(cells & (cells << 1U) & ~first_column_);
  }

  /// Tells whether an odd number of the cells are dark, if the board is coloured like a chessboard.
  /// Every slide changes that, so the distances in one layout are all odd or all even.
  [[nodiscard]] bool is_odd(CellSet cells) const {
    return std::popcount(cells & dark_cells_) % 2 == 1;
  }

 private:
  int columns_;
  CellSet first_column_ = 0;
  CellSet dark_cells_ = 0;
};

}  // namespace tilebase
