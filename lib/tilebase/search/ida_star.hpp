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
struct IdaStar {
  using State = Heuristic::State;
  using Estimate = Heuristic::Estimate;
  using Cost = decltype(std::declval<Heuristic>().f(0, 0));

  const Problem& problem;
  const Heuristic& heuristic;
  Tree tree;
  State goal = Heuristic::state_of(problem.goal);
  SearchLimit limit = problem.limit;
  Counters counters = {};
  std::optional<Outcome> outcome = {};
  Path path = {};
  Cost bound = 0;
  Cost next_bound = 0;

  SearchResult run(Estimate start_h) {
    for (bound = heuristic.f(0, start_h); !outcome; bound = next_bound) {
      next_bound = std::numeric_limits<Cost>::max();
      visit(Heuristic::state_of(problem.start), 0, 0, Problem::no_move, start_h,
            tree.begin(problem.start, start_h, bound));
    }
    std::ranges::reverse(path);
    return {.outcome = *outcome, .moves = path, .counters = counters};
  }

  /// Returns true once the search has its outcome.
  // NOLINTBEGIN(misc-no-recursion): no deeper than `Problem::max_depth`.
  bool visit(const State& board, int g, int moves, Move last, Estimate h, NodeId id) {
    const int depth = std::is_same_v<State, PackedBoard> ? g : moves;
    counters.max_frontier = std::max<std::uint64_t>(counters.max_frontier, depth + 1);
    if (board == goal) {
      outcome = Outcome::solved;
      return true;
    }
    if (!is_within_bound(g + 1) || depth == Problem::max_depth) {
      return false;  // Even a child with an estimate of 0 would be cut off.
    }
    if (limit.is_reached(counters.expanded)) {
      outcome = Outcome::limit;
      return true;
    }
    tree.expand(id);
    ++counters.expanded;
    counters.generated += problem.legal_moves(board);
    return (problem.test_on_generation && generates_goal(board, last, id)) ||
           problem.any_child(board, last, [&](const State& child, Move move, int cost) {
             const Estimate child_h = heuristic.after(h, board, child);
             if (!is_within_bound(heuristic.f(g + cost, child_h))) {
               tree.discard(child, id, move, cost, child_h);
               return false;
             }
             ++counters.enqueued;
             return visit(child, g + cost, depth + 1, move, child_h,
                          tree.enqueue(child, id, move, cost, child_h)) &&
                    end_by(move, board.blank(), child.blank());
           });
  }

  // NOLINTEND(misc-no-recursion)

  [[gnu::noinline]] bool generates_goal(State board, Move last, NodeId id) {
    return problem.any_child(board, last, [&](const State& child, Move move, int cost) {
      if (child == goal) {
        tree.enqueue(goal, id, move, cost, 0);
        outcome = Outcome::solved;
      }
      return outcome && end_by(move, board.blank(), child.blank());
    });
  }

  /// The path is written as the calls return, so from its end. Returns true.
  [[gnu::cold]] bool end_by(Move move, Cell from, Cell to) {
    outcome == Outcome::solved ? problem.append(path, move, from, to) : void();
    return true;
  }

  bool is_within_bound(Cost f) {
    if (f > bound) {
      next_bound = std::min(next_bound, f);
    }
    return f <= bound;
  }
};

}  // namespace tilebase
