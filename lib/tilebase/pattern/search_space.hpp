#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "tilebase/pattern/pattern_node.hpp"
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

/// Returns what a move beyond Manhattan distance adds to a score. It was fitted on 4x4 and 5x5.
inline int score_of_a_move(Shape shape) { return 11 * shape.cell_count(); }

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
inline BoardCode code_for(int home, int cell) {
  constexpr int bits = 5;
  static_assert(bits * max_pattern_cells <= 128);
  const auto value = static_cast<std::uint64_t>(cell);
  const int shift = bits * home;
  return mixed(shift >= 64 ? BoardCode{0, value << (shift - 64)}
                           : BoardCode{value << shift, (value >> 1U) >> (63 - shift)});
}

/// A SearchSpace holds what the searches over a set of pattern databases look up for each move,
/// besides the tables. It is safe to share between threads.
class SearchSpace {
 public:
  /// A Way is a slide, and what it means for each pattern.
  struct Way : Slide {
    const PatternDatabases::Step* steps;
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
  explicit SearchSpace(const PatternDatabases& databases)
      : databases_(databases),
        score_of_a_rise_(2 * (score_of_a_move(databases.shape()) /
                              static_cast<int>(databases.set().partitions.size()))) {
    std::uint8_t number_of_pattern = 0;
    for (const auto& pattern : databases.patterns()) {
      all_partitions_ |= pattern.partitions;
      for (CellSet homes = pattern.cells; homes != 0; homes &= homes - 1) {
        const int home = number(first_cell(homes));
        if (patterns_of_[home] == 0) {
          pattern_of_[home].fill(number_of_pattern);
        }
        patterns_of_[home] |= std::uint64_t{1} << number_of_pattern;
        for (PartitionSet each = pattern.partitions; each != 0; each &= each - 1) {
          pattern_of_[home][std::countr_zero(each)] = number_of_pattern;
        }
      }
      ++number_of_pattern;
    }
    list_slides();
    list_placings();
  }

  [[nodiscard]] const PatternDatabases& databases() const { return databases_; }
  [[nodiscard]] std::size_t pattern_count() const { return pattern_count_; }
  [[nodiscard]] PartitionSet all_partitions() const { return all_partitions_; }

  [[nodiscard]] Root root(const Endpoints& ends) const {
    const Position position(ends.start, goal_);
    Root root{.node = {},
              .sums = std::vector(databases_.set().partitions.size(), -ends.detour),
              .target = code_of({ends.target, goal_})};
    PatternNode& node = root.node;
    node.code = code_of(position);
    node.blank = static_cast<std::uint8_t>(position.blank());
    node.last_move = PatternNode::no_move;
    for (const Cell cell : position.shape().cells()) {
      node.homes[number(cell)] = static_cast<std::uint8_t>(position.home_at(cell));
      node.score += cell == position.blank() ? 0 : placing(node.homes[number(cell)], cell).score;
    }
    databases_.count_search();
    auto* key = node.keys.data();
    for (const auto& pattern : databases_.patterns()) {
      const auto state = databases_.state_of(pattern, position);
      *key++ = state.key;
      node.score += score_of_a_rise_ / 2 * std::popcount(pattern.partitions) * state.value;
      for (PartitionSet each = pattern.partitions; each != 0; each &= each - 1) {
        root.sums[std::countr_zero(each)] += state.value;
      }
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
  void list_slides() {
    const Shape shape = databases_.shape();
    for (const Cell blank : shape.cells()) {
      for (int last_move = 0; last_move <= PatternNode::no_move; ++last_move) {
        Slides& slides = slides_[number(blank)][last_move];
        for (const Move move : all_moves) {
          if (const auto next = shape.neighbour(blank, move);
              next && number(opposite(move)) != last_move) {
            slides.list[slides.count++] = {{*next, blank, move}, databases_.steps(blank, move)};
          }
        }
      }
    }
  }

  /// A score is the cost of each tile as a Guide has it, plus the amount by which the mean of the
  /// sums exceeds Manhattan distance, which stands in for the Guide's linear conflicts. The sums'
  /// part is added as they change, so only Manhattan distance is taken off here.
  void list_placings() {
    const Shape shape = databases_.shape();
    const int score_of_all_rising = score_of_a_rise_ * std::popcount(all_partitions_);
    const Guide guide(Position(goal_, goal_));
    for (const Cell home : shape.cells()) {
      for (const Cell cell : shape.cells()) {
        const int cost = guide.cost_of_tile(Place::of(home, shape), Place::of(cell, shape));
        placings_[number(home)][number(cell)] = {
            .code = code_for(number(home), number(cell)),
            .cost = cost,
            .score = cost - (score_of_all_rising / 2 * shape.steps_between(home, cell))};
      }
    }
  }

  [[nodiscard]] BoardCode code_of(const Position& position) const {
    BoardCode code;
    for (const Cell cell : position.shape().cells()) {
      if (cell != position.blank()) {
        code = code ^ placing(number(position.home_at(cell)), cell).code;
      }
    }
    return code;
  }

  const PatternDatabases& databases_;
  Board goal_ = databases_.set().target();
  std::size_t pattern_count_ = databases_.patterns().size();
  PartitionSet all_partitions_ = 0;
  int score_of_a_rise_;
  std::array<std::array<Slides, all_moves.size() + 1>, max_pattern_cells> slides_{};
  std::array<std::array<Placing, max_pattern_cells>, max_pattern_cells> placings_{};
  std::array<std::array<std::uint8_t, max_partitions>, max_pattern_cells> pattern_of_{};
  std::array<std::uint64_t, max_pattern_cells> patterns_of_{};
};

}  // namespace tilebase
