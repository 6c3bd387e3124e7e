#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "tilebase/pattern/pattern_node.hpp"

namespace tilebase {

/// A Trip goes from a solvable `start` to `target`, which is `detour` moves from the tables' own
/// goal. By the triangle inequality, a sum less the detour is still admissible.
struct Trip {
  Board start;
  Board target;
  int detour = 0;
};

/// A Root is the node that a search starts from, before any bound is set.
struct Root {
  PatternNode node;
  std::vector<int> sums;  ///< These are the sums of the partitions, less the detour.
  BoardCode target;

  /// Returns the least that the distance can be. Every path has its parity.
  [[nodiscard]] int estimate() const;

  /// Returns the node for a search of paths of at most `bound` moves. That must be at least
  /// the estimate, at most `max_pattern_distance`, and of the estimate's parity.
  [[nodiscard]] PatternNode within(int bound) const;
};

/// A SearchSpace holds what the searches over a set of pattern databases look up for each move,
/// besides the tables. It is safe to share between threads.
class SearchSpace {
 public:
  /// Only the first `count` are moves, but all name cells of the board. Only the root of a search
  /// can have a fourth.
  struct Slides {
    std::array<Slide, all_moves.size()> list;
    std::size_t count;
  };

  /// This is what a tile adds to a node while it stands on a cell.
  struct Placing {
    BoardCode code;
    std::int32_t cost;  ///< This is the cost that solver/guide.hpp gives it.
    std::int32_t score;
  };

  /// The databases must outlive this.
  explicit SearchSpace(const PatternDatabases& databases);

  [[nodiscard]] const PatternDatabases& databases() const { return databases_; }
  [[nodiscard]] std::size_t pattern_count() const { return pattern_count_; }
  [[nodiscard]] PartitionSet all_partitions() const { return all_partitions_; }

  [[nodiscard]] Root root(const Trip& trip) const;

  /// Lists the blank's moves, without the one back.
  [[nodiscard]] const Slides& slides(const PatternNode& node) const {
    return slides_[node.blank][node.last_move];
  }

  [[nodiscard]] const Placing& placing(std::size_t home, Cell cell) const {
    return placings_[home][static_cast<std::size_t>(cell)];
  }

  /// A node's score rises by this for each partition whose sum a move raises.
  [[nodiscard]] int score_of_a_rise() const { return score_of_a_rise_; }

  /// Returns the number of the pattern that holds a tile in one partition. Past the last partition,
  /// it is any that holds the tile.
  [[nodiscard]] std::uint8_t pattern_of(int home, int partition) const {
    return pattern_of_[home][partition];
  }

  /// Returns the patterns that hold a tile, as a bit for each.
  [[nodiscard]] std::uint64_t patterns_of(int home) const { return patterns_of_[home]; }

 private:
  void list_slides();
  void list_placings();
  [[nodiscard]] BoardCode code_of(const Position& position) const;

  const PatternDatabases& databases_;
  std::size_t pattern_count_ = databases_.patterns().size();
  PartitionSet all_partitions_ = 0;
  int score_of_a_rise_;
  std::array<std::array<Slides, all_moves.size() + 1>, max_pattern_cells> slides_{};
  std::array<std::array<Placing, max_pattern_cells>, max_pattern_cells> placings_{};
  std::array<std::array<std::uint8_t, max_partitions>, max_pattern_cells> pattern_of_{};
  std::array<std::uint64_t, max_pattern_cells> patterns_of_{};
};

}  // namespace tilebase
