#pragma once

#include <array>
#include <span>
#include <vector>

#include "tilebase/search/search.hpp"
#include "tilebase/support/stopping.hpp"

namespace tilebase {

/// Every algorithm is given a Problem: the options with their defaults settled, and the legal moves
/// from each cell. The boards and the options must outlive it.
class Problem {
 public:
  struct alignas(4) Step {
    Cell blank;  ///< The blank goes to this cell.
    Move move;
  };

  /// This stands for the move before the start.
  static constexpr auto no_move = static_cast<Move>(all_moves.size());

  /// IDA* tries paths of at most this many moves, since a large weight or estimate could otherwise
  /// overflow the stack.
  static constexpr int max_depth = 2000;

  Problem(const Board& start_board, const Board& goal_board, const SearchOptions& options);

  /// Returns the moves of a blank that has just made `last`, but for the move back, in the order in
  /// which successors are put on the frontier.
  [[nodiscard]] std::span<const Step> onward_steps(Cell blank, Move last) const {
    const Steps& steps = steps_[number(blank)][number(last)];
    return std::span(steps.list).first(steps.count);
  }

  [[nodiscard]] std::size_t legal_moves(Cell blank) const {
    return onward_steps(blank, no_move).size();
  }

  const Board& start;
  const Board& goal;
  SearchLimit limit;
  bool test_on_generation;
  const Stop& stop;

  /// IDA* calls this with each bound before it searches within it, and gives up if it returns
  /// false.
  std::function<bool(double)> on_bound = [](double /*bound*/) { return true; };

 private:
  struct Steps {
    std::array<Step, all_moves.size()> list;
    std::uint8_t count;
  };

  std::vector<std::array<Steps, all_moves.size() + 1>> steps_;
};

/// Does the work of `search`, for a problem that was made with these options.
SearchResult run_search(const Problem& problem, const SearchOptions& options);

}  // namespace tilebase
