#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <functional>
#include <iterator>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "tilebase/puzzle/capabilities.hpp"
#include "tilebase/puzzle/symmetry.hpp"
#include "tilebase/table/cell_set.hpp"

namespace tilebase {

// A pattern is some of a goal's tiles, and is given by the cells that they have in that goal. These
// limits are what a search has room for.

inline constexpr int max_pattern_tiles = 8;
inline constexpr std::size_t max_patterns = 48;
inline constexpr std::size_t max_partitions = 32;
inline constexpr std::size_t max_pattern_tables = 128;

/// The table of a pattern of more tiles would take over four gigabytes.
inline int largest_pattern(Shape shape) {
  return max_pattern_tiles - (shape.cell_count() > 21 ? 1 : 0);
}

/// A Partition divides all the tiles of a goal into patterns.
using Partition = std::vector<CellSet>;

/// Tells whether the patterns have just these tiles. One that is in two of them would make their
/// sum greater than their union.
inline bool divides(const Partition& partition, CellSet tiles) {
  return std::reduce(partition.begin(), partition.end(), CellSet{0}, std::bit_or()) == tiles &&
         std::reduce(partition.begin(), partition.end()) == tiles;
}

/// Returns where a symmetry takes these cells. It must keep the shape.
inline CellSet image_of(CellSet cells, Symmetry symmetry, Shape shape) {
  CellSet image = 0;
  for (; cells != 0; cells &= cells - 1) {
    image |= only(symmetry.of(first_cell(cells), shape));
  }
  return image;
}

/// A PatternSet says which pattern databases a goal has, and how a search adds them up.
///
/// A pattern that is a mirrored or turned copy of another has the same values, and is looked up in
/// the same table. On 5x5, one table for a block of 2 by 3 tiles serves six places in the corners.
/// Culberson and Schaeffer (1998) use the mirror in the diagonal in this way.
struct PatternSet {
  /// A Copy says that this symmetry lays a pattern on the one that has this table.
  struct Copy {
    std::size_t table;
    Symmetry symmetry;
  };

  Board goal;
  std::vector<CellSet> tables;  ///< The patterns that have a table, in its order.
  std::vector<Partition> partitions;
  bool is_multi_tile = false;  ///< Such a set has no partitions. See multi_tile_patterns.hpp.
  /// The last tables are spare: no partition needs them, but a search may. Each is for a goal whose
  /// blank is on the cell that is given here.
  std::vector<Cell> other_blanks = {};

  /// Returns the goal that a table is for: `goal`, with its blank exchanged for any other.
  [[nodiscard]] Board goal_of(std::size_t table) const {
    const std::size_t own = tables.size() - other_blanks.size();
    return table < own ? goal : goal.slid_from(other_blanks[table - own]);
  }

  /// Gives a table to each pattern of the partitions that is no copy of an earlier one.
  static PatternSet of(const Board& goal, std::vector<Partition> partitions) {
    PatternSet set{.goal = goal, .tables = {}, .partitions = std::move(partitions)};
    for (const CellSet pattern : set.patterns()) {
      if (!set.table_for(pattern, goal.blank())) {
        set.tables.push_back(pattern);
      }
    }
    return set;
  }

  /// Returns the patterns of all the partitions, each once.
  [[nodiscard]] std::vector<CellSet> patterns() const {
    std::vector<CellSet> all;
    const auto is_new = [&](CellSet pattern) { return std::ranges::count(all, pattern) == 0; };
    for (const Partition& partition : partitions) {
      std::ranges::copy_if(partition, std::back_inserter(all), is_new);
    }
    return all;
  }

  /// Returns a goal whose blank is on the cell that the partitions leave for it. That is `goal`,
  /// unless they are from `partitions_towards`.
  [[nodiscard]] Board target() const {
    const CellSet left = ~std::reduce(partitions.front().begin(), partitions.front().end());
    return holds(left, goal.blank()) ? goal : goal.slid_from(first_cell(left));
  }

  /// Finds a table for the pattern, when the blank is to end on this cell. A pattern is home when
  /// its tiles are, and the blank is in the region that holds its own home.
  [[nodiscard]] std::optional<Copy> table_for(CellSet pattern, Cell blank) const {
    const Shape shape = goal.shape();
    for (const Symmetry symmetry : symmetries_of(shape)) {
      const CellSet image = image_of(pattern, symmetry, shape);
      for (std::size_t table = 0; table < tables.size(); ++table) {
        if (tables[table] == image &&
            holds(Lattice(shape).region(goal_of(table).blank(), all_cells(shape) & ~image),
                  symmetry.of(blank, shape))) {
          return Copy{table, symmetry};
        }
      }
    }
    return std::nullopt;
  }

  /// Tells whether it is within the limits, each partition has every tile once, and each pattern
  /// has a table. The sums of any such set are admissible.
  [[nodiscard]] bool is_valid() const {
    const Shape shape = goal.shape();
    if (shape.cell_count() > max_pattern_cells || shape.columns() > shape.rows() ||
        tables.size() > (is_multi_tile ? max_patterns : max_pattern_tables)) {
      return false;
    }
    const CellSet tiles = all_cells(shape) & ~only(goal.blank());
    const int most = std::min(largest_pattern(shape), shape.cell_count() - 2);
    for (std::size_t n = 0; n < tables.size(); ++n) {
      const int size = std::popcount(tables[n]);
      if (size < (is_multi_tile ? 5 : 1) || size > most || tables[n] > all_cells(shape) ||
          holds(tables[n], goal_of(n).blank())) {
        return false;
      }
    }
    if (is_multi_tile) {
      return goal == blank_last(fifteen_puzzle) && partitions.empty() && !tables.empty() &&
             other_blanks.empty();
    }
    const auto has_own_table = [&](CellSet pattern) {
      const auto copy = table_for(pattern, goal.blank());
      return copy && copy->table < tables.size() - other_blanks.size();
    };
    return !partitions.empty() && partitions.size() <= max_partitions &&
           std::ranges::all_of(partitions,
                               [&](const auto& each) { return divides(each, tiles); }) &&
           patterns().size() <= max_patterns && std::ranges::all_of(patterns(), has_own_table);
  }

  bool operator==(const PatternSet&) const = default;
};

/// Returns the byte at which each of a set's tables begins, and then that at which the last ends.
std::vector<std::size_t> first_bytes(const PatternSet& set);

/// Returns the bytes of all the tables of a set.
inline std::size_t bytes_of(const PatternSet& set) { return first_bytes(set).back(); }

/// Returns about how much memory it takes to compute the set's tables one after another.
std::size_t bytes_to_compute(const PatternSet& set);

/// Returns about how many seconds that takes on one core. It depends on the set alone.
double seconds_to_compute(const PatternSet& set);

}  // namespace tilebase
