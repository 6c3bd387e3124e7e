#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "tilebase/search/search.hpp"
#include "tilebase/support/buffer.hpp"
#include "tilebase/support/stopping.hpp"

namespace tilebase {

inline MoveOrder enqueueing_order(const SearchOptions& options) {
  if (!options.order) {
    return {Move::up, Move::left, Move::down, Move::right};
  }
  MoveOrder order = *options.order;
  if (!std::ranges::is_permutation(order, all_moves)) {
    throw InputError(ErrorCode::bad_option, "an order of moves has each of U, D, L and R once",
                     {{"option", "order"}});
  }
  if (options.algorithm == Algorithm::dfs) {
    std::ranges::reverse(order);  // A stack gives back first what was pushed last.
  }
  return order;
}

/// The usual limit keeps to 400 MB. A control group with less would kill the process instead.
inline std::uint64_t usual_nodes(Algorithm algorithm) {
  constexpr double ample = 700e6;
  const double share = std::min(static_cast<double>(memory_limit()) / ample, 1.0);
  const auto nodes = static_cast<double>(default_max_nodes(algorithm));
  return static_cast<std::uint64_t>(is_iterative(algorithm) ? nodes : share * nodes);
}

inline SearchLimit limit_of(Shape shape, const SearchOptions& options) {
  const bool is_slow = !capabilities(shape).is_packed || !options.metric.is_single_tile() ||
                       (options.has_user_heuristic() && is_informed(options.algorithm));
  const std::uint64_t usual = usual_nodes(options.algorithm);
  // A large board or a user's heuristic makes expansions slow, so the stop is checked before each.
  return {options.max_nodes.value_or(is_slow ? 4 * usual / std::max(shape.cell_count(), max_cells)
                                             : usual),
          options.stop, is_slow ? 1 : steps_between_looks};
}

/// Every algorithm is given a Problem: the options with their defaults settled, and the legal moves
/// from each cell. The boards and the options must outlive it.
struct Problem {
  struct alignas(4) Step {
    Cell blank;  ///< The blank goes to this cell.
    Move move;
  };

  /// Stands for the move before the start.
  static constexpr auto no_move = static_cast<Move>(all_moves.size());

  /// IDA* tries paths of at most this many moves, since a large weight or estimate could otherwise
  /// overflow the stack.
  static constexpr int max_depth = 2000;

  /// Throws InputError if the boards or the options do not fit.
  Problem(const Board& start_board, const Board& goal_board, const SearchOptions& given)
      : start(start_board), goal(goal_board), options(given) {
    require_same_shape(start, goal);
    metric.require_fit(goal.shape());
    if (const bool in_range = options.weight >= 0 && options.weight <= max_weight; !in_range) {
      throw InputError(ErrorCode::bad_option, "a weight is a number from 0 to 1000",
                       {{"option", "weight"}});
    }
    const MoveOrder order = enqueueing_order(options);
    for (const Cell blank : goal.shape().cells()) {
      for (const Move move : order) {
        const auto next = goal.shape().neighbour(blank, move);
        for (int last = 0; next && last <= number(no_move); ++last) {
          if (Steps& steps = steps_[number(blank)][last]; last != number(opposite(move))) {
            steps.list[steps.count++] = {.blank = *next, .move = move};
          }
        }
      }
    }
  }

  /// Returns the estimate that the options ask for, which is 0 in a blind search. It stays out of
  /// the searches' loops, which are each compiled as one function.
  [[nodiscard, gnu::noinline]] double estimate_of(const Board& board) const {
    if (!is_informed(options.algorithm)) {
      return 0;
    }
    if (options.batch_heuristic) {
      return estimate_in_batches(options.batch_heuristic, {&board, 1}, 1).front();
    }
    return options.has_user_heuristic() ? finite_estimate(options.user_heuristic(board), board)
                                        : estimate(options.heuristic, board, goal, metric);
  }

  /// Returns the moves of a blank that has just made `last`, but for the move back, in the order in
  /// which successors are put on the frontier.
  [[nodiscard]] std::span<const Step> onward_steps(Cell blank, Move last) const {
    const Steps& steps = steps_[number(blank)][number(last)];
    return std::span(steps.list).first(steps.count);
  }

  template <typename State>
  [[nodiscard]] std::size_t legal_moves(const State& board) const {
    const bool slides_many = std::is_same_v<State, Board> && metric.is_multi_tile();
    return slides_many ? goal.shape().rows() + goal.shape().columns() - 2
                       : onward_steps(board.blank(), no_move).size();
  }

  // NOLINTBEGIN(misc-no-recursion,readability-use-anyofallof): IDA* recurses through plain loops.
  /// Calls `visit(child, move, cost)` for each of those moves until it returns true. Packed boards
  /// are searched only in the single-tile metric.
  [[nodiscard, gnu::always_inline]] bool any_child(PackedBoard board, Move last,
                                                   const auto& visit) const {
    for (const Step step : onward_steps(board.blank(), last)) {
      if (visit(board.slid_from(step.blank), step.move, 1)) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool any_child(const Board& board, Move last, const auto& visit) const {
    for (const Step step : onward_steps(board.blank(), last)) {
      // Two multi-tile moves along one line are never better than one.
      const bool is_open = !metric.is_multi_tile() || step.move != last;
      for (auto child = is_open ? board.moved(step.move) : std::nullopt; child;
           child = metric.is_multi_tile() ? child->moved(step.move) : std::nullopt) {
        if (visit(*child, step.move,
                  heeds_costs_ ? metric.cost(board.at(child->blank()), step.move) : 1)) {
          return true;
        }
      }
    }
    return false;
  }
  // NOLINTEND(misc-no-recursion,readability-use-anyofallof)

  /// Appends the move that takes the blank from one cell to another, once for each tile.
  void append(Path& path, Move move, Cell from, Cell to) const {
    for (int tiles = metric.is_multi_tile() ? goal.shape().steps_between(from, to) : 1; tiles > 0;
         --tiles) {
      path.push_back(move);
    }
  }

  const Board& start;
  const Board& goal;
  const SearchOptions& options;
  const Metric& metric = options.metric;
  SearchLimit limit = limit_of(goal.shape(), options);
  bool test_on_generation =
      options.goal_test == GoalTest::generation && !is_informed(options.algorithm);

 private:
  struct Steps {
    std::array<Step, all_moves.size()> list;
    std::uint8_t count;
  };
  using StepsByLastMove = std::array<Steps, all_moves.size() + 1>;

  bool heeds_costs_ = takes_weight(options.algorithm) || options.algorithm == Algorithm::ucs;
  std::vector<StepsByLastMove> steps_ = std::vector<StepsByLastMove>(goal.shape().cell_count());
};

}  // namespace tilebase
