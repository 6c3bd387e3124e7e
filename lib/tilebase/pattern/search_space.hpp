#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "tilebase/pattern/pattern_node.hpp"
#include "tilebase/pattern/table_reader.hpp"
#include "tilebase/tableless/guide.hpp"

namespace tilebase {

/// Endpoints say that a search goes from a solvable `start` to `target`, which is `detour` moves
/// from the tables' own goal. By the triangle inequality, a sum less the detour is still
/// admissible.
struct Endpoints {
  Board start;
  Board target;
  int detour = 0;
};

/// A Root is the node that a search starts from, before any bound is set.
struct Root {
  PatternNode node;
  std::vector<int> sums;  ///< The sums of the partitions, less the detour.
  BoardCode target;

  /// Returns the least that the distance can be. Every path has its parity.
  [[nodiscard]] int estimate() const {
    const int greatest = std::ranges::max(sums);
    return std::max(greatest, greatest & 1);
  }

  /// Returns the node for a search of paths of at most `bound` moves. That must be at least
  /// the estimate, at most `max_pattern_distance`, and of the estimate's parity.
  [[nodiscard]] PatternNode within(int bound) const {
    PatternNode bounded = node;
    for (std::size_t n = 0; n < sums.size(); ++n) {
      bounded.slack.set(n, (bound - sums[n]) / 2);
    }
    return bounded;
  }
};

/// Each step can be undone, and commutes with XOR. So boards whose codes differ still do when the
/// codes of their tiles are mixed.
inline BoardCode mixed(BoardCode code) {
  for (int round = 0; round < 16; ++round) {
    code.low ^= std::rotl(code.high, 5) ^ (code.high << 13U) ^ (code.high >> 7U);
    code.high ^= std::rotl(code.low, 31) ^ (code.low << 17U) ^ (code.low >> 11U);
  }
  return code;
}

/// Each tile has five bits of its own for its cell, so no two boards share a code.
inline BoardCode code_for(Cell home, Cell cell) {
  constexpr int bits = 5;
  static_assert(bits * max_pattern_cells <= 128);
  const auto value = static_cast<std::uint64_t>(cell);
  const int shift = bits * number(home);
  return mixed(shift >= 64 ? BoardCode{0, value << (shift - 64)}
                           : BoardCode{value << shift, (value >> 1U) >> (63 - shift)});
}

/// A SearchSpace holds what the searches over a set of pattern databases look up for each move,
/// besides the tables. It is safe to share between threads.
class SearchSpace {
 public:
  /// A Way is a slide, and what it means for each pattern.
  struct Way : Slide {
    const PatternStep* steps;
  };

  /// Only the first `count` are moves, but all name cells of the board. Only the root of a search
  /// can have a fourth.
  struct Slides {
    std::array<Way, all_moves.size()> list;
    std::size_t count;
  };

  /// What a tile adds to a node while it stands on a cell.
  struct Placing {
    BoardCode code;
    std::int32_t cost;  ///< The cost that tableless/guide.hpp gives it.
    std::int32_t score;
  };

  /// The databases must outlive this.
  explicit SearchSpace(const PatternDatabases& tables) : databases(tables) {
    for (std::uint8_t n = 0; const auto& pattern : databases.patterns) {
      for (CellSet homes = pattern.cells; homes != 0; homes &= homes - 1) {
        const int home = number(first_cell(homes));
        if (patterns_of[home] == 0) {
          pattern_of[home].fill(n);
        }
        patterns_of[home] |= std::uint64_t{1} << n;
        for (PartitionSet each = pattern.partitions; each != 0; each &= each - 1) {
          pattern_of[home][std::countr_zero(each)] = n;
        }
      }
      ++n;
    }
    steps_.reserve(shape_.cell_count() * all_moves.size() * pattern_count);  // They must not move.
    for (const Cell blank : shape_.cells()) {
      for (const Move move : all_moves) {
        if (const auto tile = shape_.neighbour(blank, move)) {
          add_slide({*tile, blank, move});
        }
      }
    }
    list_placings();
  }

  [[nodiscard]] Root root(const Endpoints& ends) const {
    const Position position(ends.start, goal_);
    Root root{node_of(position), std::vector(partition_count, -ends.detour),
              node_of({ends.target, goal_}).code};
    databases.count_search();
    for (auto* key = root.node.keys.data(); const auto& pattern : databases.patterns) {
      const auto state = databases.state_of(pattern, position);
      *key++ = state.key;
      root.node.score += score_of_a_rise / 2 * std::popcount(pattern.partitions) * state.value;
      pattern.add_to(root.sums, state.value);
    }
    return root;
  }

  /// Lists the blank's moves, without the one back.
  [[nodiscard]] const Slides& slides(const PatternNode& node) const {
    return slides_[node.blank][node.last_move];
  }

  [[nodiscard]] const Placing& placing(std::size_t home, Cell cell) const {
    return placings_[home][static_cast<std::size_t>(cell)];
  }

  const PatternDatabases& databases;
  std::size_t pattern_count = databases.patterns.size();
  int partition_count = static_cast<int>(databases.set.partitions.size());
  PartitionSet all_partitions = ~PartitionSet{0} >> (max_partitions - partition_count);
  /// A node's score rises by this for each partition whose sum a move raises. So a move beyond
  /// Manhattan distance adds about 11 for each cell, which was fitted on 4x4 and 5x5.
  int score_of_a_rise = 2 * (11 * databases.shape.cell_count() / partition_count);
  /// By a tile's home and a partition, this is the number of the pattern that holds the tile there.
  /// Past the last partition, it is any that holds the tile.
  std::array<std::array<std::uint8_t, max_partitions>, max_pattern_cells> pattern_of{};
  /// By a tile's home, this has a bit for each pattern that holds it.
  std::array<std::uint64_t, max_pattern_cells> patterns_of{};

 private:
  void add_slide(Slide slide) {
    for (int last_move = 0; last_move <= PatternNode::no_move; ++last_move) {
      if (last_move != number(opposite(slide.move))) {
        Slides& slides = slides_[number(slide.hole)][last_move];
        slides.list[slides.count++] = {slide, steps_.data() + steps_.size()};
      }
    }
    for (const auto& pattern : databases.patterns) {
      const Cell tile = pattern.seen(slide.tile);
      steps_.push_back({pattern.index, PatternKey::Shift::of(tile, pattern.seen(slide.hole)),
                        pattern.partitions, static_cast<std::uint32_t>(pattern.first_bit / 64),
                        tile});
    }
  }

  /// A score is the cost of each tile as a Guide has it, plus the amount by which the mean of the
  /// sums exceeds Manhattan distance, which stands in for the Guide's linear conflicts. The sums'
  /// part is added as they change, so only Manhattan distance is taken off here.
  void list_placings() {
    const Guide guide(Position(goal_, goal_));
    for (const Cell home : shape_.cells()) {
      for (const Cell cell : shape_.cells()) {
        const int cost = guide.cost_of_tile(Place::of(home, shape_), Place::of(cell, shape_));
        const int of_sums =
            score_of_a_rise / 2 * partition_count * shape_.steps_between(home, cell);
        placings_[number(home)][number(cell)] = {code_for(home, cell), cost, cost - of_sums};
      }
    }
  }

  /// Returns the node without anything that the tables say of it.
  [[nodiscard]] PatternNode node_of(const Position& position) const {
    PatternNode node{};
    node.blank = static_cast<std::uint8_t>(position.blank());
    node.last_move = PatternNode::no_move;
    for (const Cell cell : shape_.cells()) {
      const auto home = node.homes[number(cell)] =
          static_cast<std::uint8_t>(position.home_at(cell));
      if (cell != position.blank()) {
        node.code = node.code ^ placing(home, cell).code;
        node.score += placing(home, cell).score;
      }
    }
    return node;
  }

  Board goal_ = databases.set.target();
  Shape shape_ = goal_.shape();
  std::vector<PatternStep> steps_;  ///< Each slide has one for every pattern.
  std::array<std::array<Slides, all_moves.size() + 1>, max_pattern_cells> slides_{};
  std::array<std::array<Placing, max_pattern_cells>, max_pattern_cells> placings_{};
};

}  // namespace tilebase
