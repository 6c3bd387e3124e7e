#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "tilebase/puzzle/capabilities.hpp"
#include "tilebase/stop.hpp"
#include "tilebase/support/buffer.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/table/cell_set.hpp"

namespace tilebase {

/// A Layout says where the tiles that a table follows are, without saying which is which.
struct Layout {
  CellSet free;    ///< The cells that hold no followed tile.
  CellSet region;  ///< The blank can reach these free cells without moving a followed tile.
};

/// In a Slide, a followed tile goes from `tile` into `hole`, as the blank makes `move`.
struct Slide {
  Cell tile;
  Cell hole;
  Move move;
};

/// Gives `visit` the slides that leave a layout, hole by hole, each in the order of `all_moves`.
void for_each_slide(Shape shape, Layout layout, const auto& visit) {
  for (CellSet holes = layout.region; holes != 0; holes &= holes - 1) {
    const Cell hole = first_cell(holes);
    for (const Move move : all_moves) {
      if (const auto tile = shape.neighbour(hole, move); tile && !holds(layout.free, *tile)) {
        visit(Slide{.tile = *tile, .hole = hole, .move = move});
      }
    }
  }
}

/// Returns the next greater number with as many bits set. This is known as Gosper's hack.
inline CellSet next_of_same_size(CellSet cells) {
  const CellSet carried = cells + (cells & -cells);
  return carried | ((cells ^ carried) >> (std::countr_zero(cells) + 2));
}

/// Gives `visit` all the layouts of so many tiles, by rising `free` and then by the region's first
/// cell. That is the order in which they are numbered.
void for_each_layout(Shape shape, int tile_count, const auto& visit) {
  const Lattice lattice(shape);
  for (CellSet free = all_cells(shape) >> tile_count; free <= all_cells(shape);
       free = next_of_same_size(free)) {
    for (CellSet left = free, region = 0; left != 0; left &= ~region) {
      region = lattice.region(first_cell(left), free);
      visit(Layout{.free = free, .region = region});
    }
  }
}

/// Layouts finds the number of a layout. When every tile is followed, the layouts are in the order
/// of the blank's cell.
class Layouts {
 public:
  /// Throws Stopped.
  Layouts(Shape shape, int tile_count, const Stop& stop = {})
      : low_bits_(shape.cell_count() / 2), high_ranks_((all_cells(shape) >> low_bits_) + 1) {
    // The cells are paired along a way that winds through the rows. Each tile cuts that way once,
    // so there is at most one region more than tiles. Above 22 cells, those are at most 7.
    const int bits = shape.cell_count() > 22 ? 3 : 4;
    const int layout_bits = shape.cell_count() > 22 ? 25 : 20;
    for (const Cell cell : shape.cells()) {
      const int row = shape.row(cell);
      const int mirrored = number(shape.cell(row, shape.columns() - 1 - shape.column(cell)));
      const int along = row % 2 == 0 ? number(cell) : mirrored;
      places_.at(number(cell)) = static_cast<std::uint8_t>(layout_bits + (bits * (along / 2)));
    }
    region_mask_ = (1U << bits) - 1;
    layout_mask_ = (1U << layout_bits) - 1;
    StopPoller poller(stop);
    std::vector<Entry> entries;
    for_each_layout(shape, tile_count, [&](Layout layout) {
      if (holds(layout.region, first_cell(layout.free))) {
        poller.step();
        rank_next(layout.free, entries.size());
        entries.push_back(size_);
      } else {
        const Entry region = size_ - (entries.back() & layout_mask_);
        for (CellSet cells = layout.region; cells != 0; cells &= cells - 1) {
          entries.back() |= region << places_[number(first_cell(cells))];
        }
      }
      ++size_;
    });
    // A search reads all over the directory, so a large one is worth a whole huge page.
    const std::size_t bytes = entries.size() * sizeof(Entry);
    directory_ =
        dense_buffer(bytes > (1U << 19U) ? std::max<std::size_t>(bytes, 1U << 21U) : bytes);
    std::ranges::copy(entries, directory_.as<Entry>().begin());
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] std::size_t find(CellSet free, Cell blank) const {
    const Entry entry =
        directory_.as<Entry>()[high_ranks_[free >> low_bits_] + low_ranks_[free & low_mask_]];
    return (entry & layout_mask_) + ((entry >> places_[number(blank)]) & region_mask_);
  }

 private:
  /// An Entry has the number of a set's first layout, and above that the region of each pair of
  /// cells. Two cells that are side by side and free are in one region.
  using Entry = std::uint64_t;

  /// Sets come in rising order, so those that share a high half come together. The first of them
  /// has its low cells at the very bottom.
  void rank_next(CellSet free, std::size_t place) {
    const CellSet low = free & low_mask_;
    std::uint32_t& high_rank = high_ranks_[free >> low_bits_];
    if ((low & (low + 1)) == 0) {
      high_rank = static_cast<std::uint32_t>(place);
    }
    low_ranks_[low] = static_cast<std::uint16_t>(place - high_rank);
  }

  std::size_t size_ = 0;
  int low_bits_;
  CellSet low_mask_ = (CellSet{1} << low_bits_) - 1;
  /// A set's place in the directory is the number of sets that have a smaller high half, plus the
  /// number of smaller low halves that have as many cells as its own.
  std::vector<std::uint32_t> high_ranks_;
  std::vector<std::uint16_t> low_ranks_ = std::vector<std::uint16_t>(low_mask_ + 1);
  Buffer directory_;
  std::array<std::uint8_t, max_pattern_cells> places_{};  ///< The bit of each cell's region.
  Entry region_mask_ = 0;
  Entry layout_mask_ = 0;
};

}  // namespace tilebase
