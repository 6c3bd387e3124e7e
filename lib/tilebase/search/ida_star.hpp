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
    std::optional<Outcome> outcome;
    for (bound_ = heuristic_.f(0, start_h); !outcome; bound_ = next_bound_) {
      next_bound_ = std::numeric_limits<Cost>::max();
      earlier_ = counters_;
      if (counters_.max_frontier <= deepest && !problem_.on_bound(bound_)) {
        return {.outcome = Outcome::limit, .counters = counters_};
      }
      tree_.begin(problem_.start, start_h);
      outcome = visit(Heuristic::state_of(problem_.start), 0, 0, Problem::no_move, start_h,
                      NodeId::start);
    }
    std::ranges::reverse(path_);
    return {.outcome = *outcome, .moves = path_, .counters = counters_};
  }

 private:
  using Cost = decltype(std::declval<Heuristic>().f(0, 0));

  /// Once a pass has been cut at this depth, later bounds prove nothing, and are not announced.
  static constexpr int deepest = Problem::max_depth;

  // NOLINTNEXTLINE(misc-no-recursion): no deeper than `deepest`.
  std::optional<Outcome> visit(const State& board, int g, int moves, Move last, Estimate h,
                               NodeId id) {
    const int depth = std::is_same_v<State, PackedBoard> ? g : moves;
    counters_.max_frontier = std::max<std::uint64_t>(counters_.max_frontier, depth + 1);
    if (board == goal_) {
      return Outcome::solved;
    }
    if (!is_within_bound(g + 1) || depth == deepest) {
      return std::nullopt;  // Even a child with an estimate of 0 would be cut off.
    }
    if (limit_.is_reached(counters_.expanded)) {
      return Outcome::limit;
    }
    tree_.expand(id, ++counters_.expanded - earlier_.expanded);
    counters_.generated += problem_.legal_moves(board);
    std::optional<Outcome> outcome;
    // The path is written as the calls return, so from its end.
    const auto ends = [&](const State& child, Move move) {
      outcome == Outcome::solved ? problem_.append(path_, move, board.blank(), child.blank())
                                 : void();
      return outcome.has_value();
    };
    const auto is_goal = [&](const State& child, Move move, int cost) {
      outcome = child == goal_
                    ? (tree_.enqueue(goal_, id, move, cost, 0), std::optional(Outcome::solved))
                    : std::nullopt;
      return ends(child, move);
    };
    if (problem_.test_on_generation && problem_.any_child(board, last, is_goal)) {
      return outcome;
    }
    problem_.any_child(board, last, [&](const State& child, Move move, int cost) {
      const Estimate child_h = heuristic_.after(h, board, child);
      if (!is_within_bound(heuristic_.f(g + cost, child_h))) {
        return false;
      }
      ++counters_.enqueued;
      outcome = visit(child, g + cost, depth + 1, move, child_h,
                      tree_.enqueue(child, id, move, cost, child_h));
      return ends(child, move);
    });
    return outcome;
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
  Counters earlier_;  ///< Those of the passes before this one.
  Path path_;
  Cost bound_ = 0;
  Cost next_bound_ = 0;
};

}  // namespace tilebase
