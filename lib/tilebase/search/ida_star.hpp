#pragma once

#include <algorithm>
#include <limits>

#include "tilebase/search/problem.hpp"
#include "tilebase/search/tree_recorder.hpp"

namespace tilebase {

/// The fast form of textbook/ida_star.hpp. With an estimate of 0 it is iterative deepening.
/// It keeps no set of visited boards, which would lose optimality, since a board's first visit need
/// not be its cheapest. So it never runs out of boards, and an unsolvable one ends at a limit.
template <typename Heuristic, typename Tree>
class IdaStar {
 public:
  using State = Heuristic::State;
  using Estimate = Heuristic::Estimate;

  IdaStar(const Problem& problem, const Heuristic& heuristic, Tree tree)
      : problem_(problem),
        goal_(Heuristic::state_of(problem.goal)),
        heuristic_(heuristic),
        tree_(tree),
        limit_(problem.limit) {}

  SearchResult run(Estimate start_h) {
    for (bound_ = heuristic_.f(0, start_h); !outcome_; bound_ = next_bound_) {
      next_bound_ = std::numeric_limits<Cost>::max();
      if (counters_.max_frontier <= deepest && !problem_.on_bound(bound_)) {
        return {.outcome = Outcome::limit, .counters = counters_};
      }
      visit(Heuristic::state_of(problem_.start), 0, 0, Problem::no_move, start_h,
            tree_.begin(problem_.start, start_h, bound_));
    }
    std::ranges::reverse(path_);
    return {.outcome = *outcome_, .moves = path_, .counters = counters_};
  }

 private:
  using Cost = decltype(std::declval<Heuristic>().f(0, 0));

  /// Once a pass has been cut at this depth, later bounds prove nothing, and are not announced.
  static constexpr int deepest = Problem::max_depth;

  /// Returns true once the search has its outcome.
  // NOLINTBEGIN(misc-no-recursion): no deeper than `deepest`.
  bool visit(const State& board, int g, int moves, Move last, Estimate h, NodeId id) {
    const int depth = std::is_same_v<State, PackedBoard> ? g : moves;
    counters_.max_frontier = std::max<std::uint64_t>(counters_.max_frontier, depth + 1);
    if (board == goal_) {
      outcome_ = Outcome::solved;
      return true;
    }
    if (!is_within_bound(g + 1) || depth == deepest) {
      return false;  // Even a child with an estimate of 0 would be cut off.
    }
    if (limit_.is_reached(counters_.expanded)) {
      outcome_ = Outcome::limit;
      return true;
    }
    tree_.expand(id);
    ++counters_.expanded;
    counters_.generated += problem_.legal_moves(board);
    return (problem_.test_on_generation && generates_goal(board, last, id)) ||
           problem_.any_child(board, last, [&](const State& child, Move move, int cost) {
             const Estimate child_h = heuristic_.after(h, board, child);
             if (!is_within_bound(heuristic_.f(g + cost, child_h))) {
               tree_.discard(child, id, move, cost, child_h);
               return false;
             }
             ++counters_.enqueued;
             return visit(child, g + cost, depth + 1, move, child_h,
                          tree_.enqueue(child, id, move, cost, child_h)) &&
                    end_by(move, board.blank(), child.blank());
           });
  }

  // NOLINTEND(misc-no-recursion)

  [[gnu::noinline]] bool generates_goal(State board, Move last, NodeId id) {
    return problem_.any_child(board, last, [&](const State& child, Move move, int cost) {
      if (child == goal_) {
        tree_.enqueue(goal_, id, move, cost, 0);
        outcome_ = Outcome::solved;
      }
      return outcome_ && end_by(move, board.blank(), child.blank());
    });
  }

  /// The path is written as the calls return, so from its end. Returns true.
  [[gnu::cold]] bool end_by(Move move, Cell from, Cell to) {
    outcome_ == Outcome::solved ? problem_.append(path_, move, from, to) : void();
    return true;
  }

  bool is_within_bound(Cost f) {
    if (f > bound_) {
      next_bound_ = std::min(next_bound_, f);
    }
    return f <= bound_;
  }

  const Problem& problem_;
  State goal_;
  const Heuristic& heuristic_;
  Tree tree_;
  SearchLimit limit_;
  Counters counters_;
  std::optional<Outcome> outcome_;
  Path path_;
  Cost bound_ = 0;
  Cost next_bound_ = 0;
};

}  // namespace tilebase
