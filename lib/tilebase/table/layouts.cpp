#include "tilebase/table/layouts.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>

#include "tilebase/support/stopping.hpp"

namespace tilebase {
namespace {

/// Returns the next greater number with as many bits set. This is known as Gosper's hack.
CellSet next_of_same_size(CellSet cells) {
  const CellSet carried = cells + (cells & -cells);
  return carried | ((cells ^ carried) >> (std::countr_zero(cells) + 2));
}

/// Calls `visit(free, regions)` for each set of free cells, in rising order.
template <typename Visit>
void for_each_free_set(Shape shape, int tile_count, const Visit& visit) {
  const Lattice lattice(shape);
  std::vector<CellSet> regions;
  for (CellSet free = all_cells(shape) >> tile_count; free <= all_cells(shape);
       free = next_of_same_size(free)) {
    regions.clear();
    for (CellSet left = free; left != 0; left &= ~regions.back()) {
      regions.push_back(lattice.region(first_cell(left), free));
    }
    visit(free, std::span<const CellSet>(regions));
  }
}

}  // namespace

void for_each_layout(Shape shape, int tile_count, const std::function<void(Layout)>& visit) {
  for_each_free_set(shape, tile_count, [&](CellSet free, std::span<const CellSet> regions) {
    for (const CellSet region : regions) {
      visit({.free = free, .region = region});
    }
  });
}

Layouts::Layouts(Shape shape, int tile_count, const Stop& stop)
    : low_bits_(shape.cell_count() / 2),
      low_mask_((CellSet{1} << low_bits_) - 1),
      high_ranks_((all_cells(shape) >> low_bits_) + 1),
      low_ranks_(low_mask_ + 1) {
  const int cells = shape.cell_count();
  std::unordered_map<std::uint64_t, std::uint32_t> known_maps;
  StopPoller poller(stop);
  for_each_free_set(shape, tile_count, [&](CellSet free, std::span<const CellSet> regions) {
    poller.step();
    const auto largest = std::ranges::max_element(regions, {}, std::popcount<CellSet>);
    const auto place = static_cast<std::uint8_t>(largest - regions.begin());
    const std::uint64_t pockets_and_place = (free ^ *largest) | (std::uint64_t{place} << cells);
    const auto [map, is_new] = known_maps.try_emplace(pockets_and_place, region_maps_.size());
    for (int cell = 0; is_new && cell < cells; ++cell) {
      const auto own = std::ranges::find_if(
          regions, [&](CellSet region) { return holds(region, static_cast<Cell>(cell)); });
      region_maps_.push_back(
          own == regions.end() ? place : static_cast<std::uint8_t>(own - regions.begin()));
    }
    rank_next(free);
    directory_.push_back({static_cast<std::uint32_t>(size_), map->second});
    size_ += regions.size();
  });
}

/// Sets come in rising order, so those that share a high half come together. The first of them has
/// its low cells at the very bottom.
void Layouts::rank_next(CellSet free) {
  const CellSet low = free & low_mask_;
  std::uint32_t& high_rank = high_ranks_[free >> low_bits_];
  if ((low & (low + 1)) == 0) {
    high_rank = static_cast<std::uint32_t>(directory_.size());
  }
  low_ranks_[low] = static_cast<std::uint16_t>(directory_.size() - high_rank);
}

}  // namespace tilebase
