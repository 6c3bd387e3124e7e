#include "tilebase/table/layouts.hpp"

#include <bit>

namespace tilebase {

Layouts::Layouts(Shape shape, int tile_count) : shape_(shape), directory_(all_cells(shape) + 1) {
  for (const Cell cell : shape.cells()) {
    first_column_ |= shape.column(cell) == 0 ? only(cell) : 0;
    odd_cells_ |= shape.steps_between(cell, Cell{}) % 2 == 1 ? only(cell) : 0;
  }
  for (CellSet free = 0; free <= all_cells(shape); ++free) {
    if (std::popcount(free) == shape.cell_count() - tile_count) {
      add_regions(free);
    }
  }
}

void Layouts::add_regions(CellSet free) {
  std::uint64_t entry = layouts_.size() << first_layout_shift;
  std::uint64_t regions = 0;
  for (CellSet left = free; left != 0; ++regions) {
    const CellSet region = flood(left & -left, free);
    layouts_.push_back({.free = free, .region = region});
    for (CellSet cells = region; cells != 0; cells &= cells - 1) {
      entry |= regions << (region_bits * std::countr_zero(cells));
    }
    left &= ~region;
  }
  directory_[free] = entry;
}

CellSet Layouts::flood(CellSet region, CellSet free) const {
  for (CellSet before = 0; region != before;) {
    before = region;
    const CellSet sideways = ((region << 1U) & ~first_column_) | ((region & ~first_column_) >> 1U);
    const CellSet vertical = (region << shape_.columns()) | (region >> shape_.columns());
    region |= (sideways | vertical) & free;
  }
  return region;
}

std::vector<Slide> Layouts::slides(std::size_t layout) const {
  const auto [free, region] = layouts_[layout];
  std::vector<Slide> slides;
  slides.reserve(max_cells);
  for (CellSet holes = region; holes != 0; holes &= holes - 1) {
    const auto hole = static_cast<Cell>(std::countr_zero(holes));
    for (const Move move : all_moves) {
      if (const auto tile = shape_.neighbour(hole, move); tile && (free & only(*tile)) == 0) {
        slides.push_back({.tile = *tile, .hole = hole, .move = move});
      }
    }
  }
  return slides;
}

bool Layouts::is_odd(CellSet free) const { return std::popcount(free & odd_cells_) % 2 == 1; }

}  // namespace tilebase
