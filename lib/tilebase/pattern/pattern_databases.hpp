#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "tilebase/pattern/multi_tile_patterns.hpp"
#include "tilebase/pattern/pattern_index.hpp"
#include "tilebase/table/bfs.hpp"
#include "tilebase/table/table_bytes.hpp"
#include "tilebase/tableless/position.hpp"

namespace tilebase {

/// Computes table `n` of a set into zeroed words. The progress is that of the whole set.
inline void compute_pattern(const PatternSet& set, std::size_t n, const WorkOptions& options,
                            std::span<Word> words) {
  const auto firsts =
      each_of(first_bytes(set), [](auto byte) { return static_cast<double>(byte); });
  const auto progress = [&](double fraction) {
    options.report(std::lerp(firsts[n], firsts[n + 1], fraction) / firsts.back());
  };
  const WorkOptions work{options.threads, progress, options.stop};
  options.stop.throw_if_due();
  set.is_multi_tile
      ? record_multi_tile_codes(set.goal, set.tables[n], work, words)
      : record_second_bits({set.goal_of(n), set.tables[n], options.stop}, work, words);
}

/// Computes the set's tables in turn, and gives each to `take`.
inline void stream_patterns(const PatternSet& set, const WorkOptions& options,
                            const ByteSink& take) {
  const std::vector<std::size_t> firsts = first_bytes(set);
  for (std::size_t n = 0; n < set.tables.size(); ++n) {
    const Buffer table = dense_buffer(firsts[n + 1] - firsts[n]);
    compute_pattern(set, n, options, table.as<Word>());
    take(table.as());
  }
}

/// Computes the set's tables, one after another in one buffer.
inline Buffer compute_patterns(const PatternSet& set, const WorkOptions& options = {}) {
  const std::vector<std::size_t> firsts = first_bytes(set);
  Buffer tables = dense_buffer(firsts.back());
  for (std::size_t n = 0; n < set.tables.size(); ++n) {
    compute_pattern(set, n, options, tables.as<Word>().subspan(firsts[n] / sizeof(Word)));
  }
  return tables;
}

/// A search over pattern databases has room for a path of this many moves.
inline constexpr int max_pattern_distance = 384;

/// In a PartitionSet, bit n stands for partition n.
using PartitionSet = std::uint32_t;

/// PatternDatabases (Culberson and Schaeffer, 1998) are additive here (Felner, Korf and Hanan,
/// 2004). A pattern's value is the fewest moves of its own tiles that bring them home, with the
/// blank in the right region. No move counts for two patterns of a partition, so the sum of their
/// values never exceeds the distance, and nor does the greatest sum.
///
/// Boards come as positions for the set's target, in which each tile is named by its home.
class PatternDatabases {
 public:
  struct Pattern {
    const PatternIndex* index;
    std::size_t first_bit;    ///< Its table begins at this bit of all the bytes.
    PartitionSet partitions;  ///< It is a part of these.
    Symmetry symmetry;        ///< Lays it on the pattern that the table is for.
    CellSet cells;
    Board goal;  ///< The table is for this one.

    /// Returns a cell of the board as the table sees it.
    [[nodiscard]] Cell seen(Cell cell) const { return symmetry.of(cell, goal.shape()); }

    /// Adds its value to the sum of each of its partitions.
    void add_to(std::span<int> sums, int value) const {
      for (PartitionSet each = partitions; each != 0; each &= each - 1) {
        sums[std::countr_zero(each)] += value;
      }
    }
  };

  struct State {
    PatternKey key;
    int value;
  };

  /// The set must be valid, and the bytes must be its tables. Throws Stopped.
  PatternDatabases(PatternSet given, TableBytes bytes, const Stop& stop = {})
      : set(std::move(given)), shared_(std::make_shared<Shared>(Shared{std::move(bytes)})) {
    for (const CellSet table : set.tables) {
      shared_->indexes.try_emplace(std::popcount(table), shape, std::popcount(table), stop);
    }
    for (const Cell cell : shape.cells()) {
      for (const Cell home : shape.cells()) {
        for (const Move move : all_moves) {
          if (const auto next = shape.neighbour(cell, move)) {
            const bool is_away = shape.steps_between(*next, home) > shape.steps_between(cell, home);
            shared_->ways[number(cell)][number(home)][is_away ? 1 : 0] |= only(*next);
          }
        }
      }
    }
    list_patterns();
  }

  /// Shares the other's tables, for other partitions. They may be more than a search has room for.
  PatternDatabases(const PatternDatabases& other, std::vector<Partition> partitions)
      : set(other.set), shared_(other.shared_) {
    set.partitions = std::move(partitions);
    list_patterns();
  }

  [[nodiscard]] const TableBytes& bytes() const { return shared_->bytes; }
  [[nodiscard]] std::size_t held() const { return bytes().held(); }

  /// Reads whatever has not been read yet of the tables in use. Throws what `TableBytes::read`
  /// does.
  void read(const Stop& stop) const {
    for (const auto& [first, size] : tables_in_use_) {
      bytes().read(first, size, stop);
    }
    are_read_ = true;
  }
  [[nodiscard]] bool are_read() const { return are_read_.load(std::memory_order_acquire); }

  /// Stored tables are read a chunk at a time, so a short search pays only for what it looks at.
  /// Reading all at once is the quicker way when a quarter has been needed, or far less if search
  /// follows search.
  [[nodiscard]] bool are_worth_reading() const {
    return held() > bytes_in_use >> (2 * std::min<std::size_t>(searches_, 4));
  }
  void count_search() const { searches_.fetch_add(1, std::memory_order_relaxed); }

  /// Changes the key for the slide of one of the pattern's tiles, between cells as its table sees
  /// them. Returns the change in its value, which is 1 or -1. It takes one look-up.
  int slide(const Pattern& pattern, PatternKey& key, Cell tile, Cell hole) const {
    key = pattern.index->slide(key, PatternKey::Shift::of(tile, hole));
    return key.correct(bit(pattern, key, tile) ? 1 : 0) != 0 ? -1 : 1;
  }

  /// Returns a pattern's key, and its whole value, which is the number of steps in a walk down to
  /// its home. Throws DatabaseError if there is no such walk.
  // A table ranks the order of the tiles by their numbers in its goal.
  [[nodiscard]] State state_of(const Pattern& pattern, const Position& position) const {
    Descent descent{.key = {}, .blank = pattern.seen(position.blank())};
    std::array<int, max_pattern_cells> tiles{};
    CellSet free = all_cells(shape);
    CellSet free_at_home = free;
    for (const Cell cell : shape.cells()) {
      if (holds(pattern.cells, position.home_at(cell))) {
        const Cell place = pattern.seen(cell);
        const Cell home = descent.homes[number(place)] = pattern.seen(position.home_at(cell));
        tiles[number(place)] = number(pattern.goal.at(home));
        free ^= only(place);
        free_at_home ^= only(home);
      }
    }
    const std::size_t rank = rank_of_order(std::span(tiles).first(shape.cell_count()), free);
    const int second_bit = bit(pattern, {free, rank, 0}, descent.blank) ? 2 : 0;
    descent.key = {free, rank, second_bit + (lattice_.is_odd(free ^ free_at_home) ? 1 : 0)};
    State state{.key = descent.key, .value = 0};
    while (state.value <= max_pattern_distance && step_down(pattern, descent)) {
      ++state.value;
    }
    const auto is_home = [&](Cell cell) {
      return holds(descent.key.free(), cell) || descent.homes[number(cell)] == cell;
    };
    const CellSet region = lattice_.region(descent.blank, free_at_home);
    if (!std::ranges::all_of(shape.cells(), is_home) || state.value > max_pattern_distance ||
        descent.key != PatternKey(free_at_home, descent.key.rank(), 0) ||
        !holds(region, pattern.seen(position.home_of_blank()))) {
      bytes().report_damage("a pattern does not lead down to the goal");
    }
    return state;
  }

  PatternSet set;
  Shape shape = set.goal.shape();
  std::vector<Pattern> patterns;
  std::size_t bytes_in_use = 0;  ///< Of the tables that the patterns use. The others are spare.

 private:
  struct Shared {
    TableBytes bytes;
    std::map<int, PatternIndex> indexes = {};  ///< By the number of tiles.
    /// For a cell and a home, these are the neighbours that are nearer that home, and the others.
    std::array<std::array<std::array<CellSet, 2>, max_pattern_cells>, max_pattern_cells> ways = {};
  };

  /// A Descent is a pattern's tiles, as its table sees them, on their way down to their homes.
  struct Descent {
    PatternKey key;
    Cell blank;
    std::array<Cell, max_pattern_cells> homes = {};  ///< Of the tile on each cell.
  };

  void list_patterns() {
    const std::vector<std::size_t> firsts = first_bytes(set);
    for (const CellSet cells : set.patterns()) {
      const auto [table, symmetry] = set.table_for(cells, set.target().blank()).value();
      const std::size_t size = firsts[table + 1] - firsts[table];
      bytes_in_use += tables_in_use_.emplace(firsts[table], size).second ? size : 0;
      PartitionSet partitions = 0;
      for (std::size_t n = 0; n < std::min(set.partitions.size(), max_partitions); ++n) {
        partitions |= std::ranges::count(set.partitions[n], cells) > 0 ? 1U << n : 0;
      }
      patterns.push_back({&shared_->indexes.at(std::popcount(cells)), 8 * firsts[table], partitions,
                          symmetry, cells, set.goal_of(table)});
    }
  }

  [[nodiscard]] bool bit(const Pattern& pattern, PatternKey key, Cell blank) const {
    const std::size_t place = pattern.first_bit + pattern.index->find(key, blank);
    return ((bytes().at(place / 8) >> (place % 8)) & 1U) != 0;
  }

  /// Moves to a neighbour whose value is one less, if there is one. A tile's step towards its home
  /// nearly always leads to one, so those are tried first.
  bool step_down(const Pattern& pattern, Descent& descent) const {
    const CellSet region = lattice_.region(descent.blank, descent.key.free());
    for (const int way : {0, 1}) {
      for (CellSet left = all_cells(shape) ^ descent.key.free(); left != 0; left &= left - 1) {
        const Cell tile = first_cell(left);
        const Cell home = descent.homes[number(tile)];
        for (CellSet holes = region & shared_->ways[number(tile)][number(home)][way]; holes != 0;
             holes &= holes - 1) {
          if (PatternKey key = descent.key; slide(pattern, key, tile, first_cell(holes)) < 0) {
            descent.homes[number(first_cell(holes))] = home;
            descent.key = key;
            descent.blank = tile;
            return true;
          }
        }
      }
    }
    return false;
  }

  Lattice lattice_{shape};
  std::shared_ptr<Shared> shared_;
  std::map<std::size_t, std::size_t> tables_in_use_;  ///< The first byte and the size of each.
  mutable std::atomic<bool> are_read_ = bytes().is_whole();
  mutable std::atomic<std::size_t> searches_;
};

}  // namespace tilebase
