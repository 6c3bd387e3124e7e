#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "tilebase/search/search.hpp"

namespace tilebase {

/// What every algorithm is given: the options with their defaults settled, and the legal moves.
/// The options must outlive it.
class Problem {
 public:
  struct Step {
    Cell blank;  ///< Where the blank goes.
    Move move;
  };

  Problem(const Board& start_board, const Board& goal_board, const SearchOptions& options);

  /// Stands for the move before the start.
  static constexpr auto no_move = static_cast<Move>(all_moves.size());

  /// The moves of a blank that has just made `last`, but for the move back, in the order in which
  /// successors are put on the frontier.
  [[nodiscard]] std::span<const Step> onward_steps(Cell blank, Move last) const {
    const Steps& steps = steps_[number(blank)][number(last)];
    return std::span(steps.list).first(steps.count);
  }

  [[nodiscard]] std::size_t legal_moves(Cell blank) const {
    return onward_steps(blank, no_move).size();
  }

  Board start;
  Board goal;
  std::uint64_t max_nodes;
  bool test_on_generation;
  const Stop& stop;

 private:
  struct Steps {
    std::array<Step, all_moves.size()> list;
    std::uint8_t count;
  };

  std::array<std::array<Steps, all_moves.size() + 1>, max_cells> steps_{};
};

}  // namespace tilebase
