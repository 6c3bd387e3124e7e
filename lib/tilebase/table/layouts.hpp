#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "tilebase/stop.hpp"
#include "tilebase/table/cell_set.hpp"

namespace tilebase {

/// A Layout says where the tiles that a table follows are, without saying which is which.
struct Layout {
  CellSet free;    ///< These cells hold no followed tile.
  CellSet region;  ///< The blank can reach these free cells without moving a followed tile.
};

/// In a Slide, a followed tile goes from `tile` into `hole`, as the blank makes `move`.
struct Slide {
  Cell tile;
  Cell hole;
  Move move;
};

/// Gives `visit` the slides that leave a layout, hole by hole, each in the order of `all_moves`.
template <typename Visit>
void for_each_slide(Shape shape, Layout layout, const Visit& visit) {
  for (CellSet holes = layout.region; holes != 0; holes &= holes - 1) {
    const Cell hole = first_cell(holes);
    for (const Move move : all_moves) {
      if (const auto tile = shape.neighbour(hole, move); tile && !holds(layout.free, *tile)) {
        visit(Slide{.tile = *tile, .hole = hole, .move = move});
      }
    }
  }
}

/// Gives `visit` all the layouts of so many tiles, by rising `free` and then by the region's first
/// cell. That is the order in which they are numbered.
void for_each_layout(Shape shape, int tile_count, const std::function<void(Layout)>& visit);

/// Layouts finds the number of a layout. When every tile is followed, the layouts are in the order
/// of the blank's cell.
class Layouts {
 public:
  /// Throws Stopped.
  Layouts(Shape shape, int tile_count, const Stop& stop = {});

  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] std::size_t find(CellSet free, Cell blank) const {
    const Entry& entry = directory_[high_ranks_[free >> low_bits_] + low_ranks_[free & low_mask_]];
    return std::size_t{entry.first_layout} +
           region_maps_[std::size_t{entry.region_map} + static_cast<std::size_t>(blank)];
  }

 private:
  struct Entry {
    std::uint32_t first_layout;
    std::uint32_t region_map;
  };

  void rank_next(CellSet free);

  std::size_t size_ = 0;
  int low_bits_;
  CellSet low_mask_;
  /// A set's place in the directory is the number of sets that have a smaller high half, plus the
  /// number of smaller low halves that have as many cells as its own.
  std::vector<std::uint32_t> high_ranks_;
  std::vector<std::uint16_t> low_ranks_;
  std::vector<Entry> directory_;
  /// A map has a byte for each cell, which says which of its set's regions holds it. Sets that cut
  /// the same pockets off their largest region share a map, so the maps stay in the cache.
  std::vector<std::uint8_t> region_maps_;
};

}  // namespace tilebase
