// What the tables of a set take: in bytes, and in the memory and the time to compute them.

#include "tilebase/pattern/pattern_set.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "tilebase/pattern/multi_tile_patterns.hpp"
#include "tilebase/table/layouts.hpp"
#include "tilebase/table/orders.hpp"

namespace tilebase {
namespace {

/// Counting takes up to a few hundredths of a second, and the sizes are asked for again and again.
std::size_t layout_count(Shape shape, int tile_count) {
  static std::mutex mutex;
  static std::map<std::pair<Shape, int>, std::size_t> counts;
  const std::scoped_lock lock(mutex);
  std::size_t& count = counts[{shape, tile_count}];
  if (count == 0) {
    for_each_layout(shape, tile_count, [&](Layout /*layout*/) { ++count; });
  }
  return count;
}

std::size_t pattern_table_bytes(const PatternSet& set, int tiles) {
  const std::size_t words = Orders{.tiles = tiles, .halved = false}.words(tiles);
  return set.is_multi_tile ? multi_tile_pattern_bytes(tiles)
                           : layout_count(set.goal.shape(), tiles) * words * sizeof(Word);
}

}  // namespace

std::vector<std::size_t> first_bytes(const PatternSet& set) {
  std::vector<std::size_t> firsts{0};
  for (const CellSet table : set.tables) {
    firsts.push_back(firsts.back() + pattern_table_bytes(set, std::popcount(table)));
  }
  return firsts;
}

// The BFS has two more bitsets of the table's size, and up to four edges for each tile of a layout.
// The multi-tile one has four and a half bitsets, each a quarter of that size.
std::size_t bytes_to_compute(const PatternSet& set) {
  const int tiles = std::popcount(std::ranges::max(set.tables, {}, std::popcount<CellSet>));
  const std::size_t bytes = pattern_table_bytes(set, tiles);
  return set.is_multi_tile ? bytes * 17 / 8
                           : (3 * bytes) + (layout_count(set.goal.shape(), tiles) * tiles * 4 * 8);
}

double seconds_to_compute(const PatternSet& set) {
  constexpr double for_a_layout = 2.5e-6;
  const double for_a_byte = set.is_multi_tile ? 1e-8 : 2e-8;
  double seconds = for_a_byte * static_cast<double>(bytes_of(set));
  for (const CellSet table : set.tables) {
    const std::size_t layouts = layout_count(set.goal.shape(), std::popcount(table));
    seconds += for_a_layout * static_cast<double>(layouts);
  }
  return seconds;
}

}  // namespace tilebase
