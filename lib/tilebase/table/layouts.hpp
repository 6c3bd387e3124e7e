#pragma once

#include <cstdint>
#include <vector>

#include "tilebase/puzzle/shape.hpp"

namespace tilebase {

/// Bit n stands for cell n.
using CellSet = std::uint32_t;

constexpr CellSet only(Cell cell) { return CellSet{1} << number(cell); }
constexpr CellSet cells_before(Cell cell) { return only(cell) - 1; }
constexpr CellSet all_cells(Shape shape) { return (CellSet{1} << shape.cell_count()) - 1; }

/// Where the tiles that a table follows are, without saying which is which.
struct Layout {
  CellSet free;    ///< The cells that hold none of them.
  CellSet region;  ///< The free cells that the blank can reach without moving one of them.
};

/// A followed tile slides from `tile` into `hole`, as the blank makes `move`.
struct Slide {
  Cell tile;
  Cell hole;
  Move move;
};

/// Numbers all the layouts of some number of tiles: by rising `free`, then by the region's first
/// cell. When every tile is followed, a layout is just the blank's cell, and has that cell's
/// number.
class Layouts {
 public:
  Layouts(Shape shape, int tile_count);

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] std::size_t size() const { return layouts_.size(); }
  [[nodiscard]] const Layout& operator[](std::size_t layout) const { return layouts_[layout]; }

  [[nodiscard]] std::size_t find(CellSet free, Cell blank) const {
    const std::uint64_t entry = directory_[free];
    return (entry >> first_layout_shift) + ((entry >> (region_bits * number(blank))) & 7U);
  }

  /// The ways out of a layout; for each hole, in the order of `all_moves`.
  [[nodiscard]] std::vector<Slide> slides(std::size_t layout) const;

  /// Every slide changes this, so all the distances in a layout are odd, or all are even.
  [[nodiscard]] bool is_odd(CellSet free) const;

 private:
  static constexpr int region_bits = 3;
  static constexpr int first_layout_shift = region_bits * max_cells;

  void add_regions(CellSet free);
  [[nodiscard]] CellSet flood(CellSet region, CellSet free) const;

  Shape shape_;
  CellSet first_column_ = 0;
  CellSet odd_cells_ = 0;
  std::vector<Layout> layouts_;
  /// For each set of free cells: its first layout, and which of its regions each cell is in.
  std::vector<std::uint64_t> directory_;
};

}  // namespace tilebase
