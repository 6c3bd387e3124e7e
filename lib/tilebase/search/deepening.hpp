#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "tilebase/search/problem.hpp"
#include "tilebase/search/tree.hpp"
#include "tilebase/support/stopping.hpp"

namespace tilebase {

/// IDA*, and iterative deepening, which is IDA* with an estimate of 0. It remembers only its path.
/// A set of visited boards would lose optimality: the first visit is not the cheapest.
template <typename Estimator, typename Tree>
class Deepening {
 public:
  Deepening(const Problem& problem, const Estimator& estimator, Tree& tree)
      : problem_(problem),
        estimator_(estimator),
        tree_(tree),
        limit_(problem.max_nodes, problem.stop) {}

  /// It has no way to exhaust the space, so on an unsolvable board it runs to its limit.
  SearchResult run() {
    const int h = estimator_.of(problem_.start);
    std::optional<Outcome> outcome;
    for (bound_ = h; !outcome; bound_ = next_bound_) {
      next_bound_ = std::numeric_limits<int>::max();
      nodes_ = 1;
      tree_.begin(problem_.start, h);
      outcome = visit(problem_.start, Problem::no_move, h, NodeId::start);
    }
    return {.outcome = *outcome,
            .moves = outcome == Outcome::solved ? path_ : Path{},
            .counters = counters_};
  }

 private:
  // NOLINTNEXTLINE(misc-no-recursion): as deep as the bound, which the node limit keeps small.
  std::optional<Outcome> visit(const Board& board, Move last, int h, NodeId id) {
    const auto g = static_cast<int>(path_.size());
    counters_.max_frontier = std::max<std::uint64_t>(counters_.max_frontier, g + 1);
    if (board == problem_.goal) {
      return Outcome::solved;
    }
    if (!is_within_bound(g + 1)) {
      return std::nullopt;
    }
    if (limit_.is_reached(counters_.expanded)) {
      return Outcome::limit;
    }
    tree_.expand(id);
    ++counters_.expanded;
    counters_.generated += problem_.legal_moves(board.blank());
    if (problem_.test_on_generation && generates_goal(board, id)) {
      return Outcome::solved;
    }
    for (const auto step : problem_.onward_steps(board.blank(), last)) {
      const Board child = board.slid_from(step.blank);
      const int child_h = estimator_.after(h, board, child);
      if (!is_within_bound(g + 1 + child_h)) {
        continue;
      }
      ++counters_.enqueued;
      tree_.enqueue(child, id, step.move, child_h);
      path_.push_back(step.move);
      if (const auto outcome = visit(child, step.move, child_h, next_id())) {
        return outcome;
      }
      path_.pop_back();
    }
    return std::nullopt;
  }

  bool generates_goal(const Board& board, NodeId id) {
    const auto steps = problem_.onward_steps(board.blank(), Problem::no_move);
    const auto step = std::ranges::find_if(
        steps, [&](Problem::Step s) { return board.slid_from(s.blank) == problem_.goal; });
    if (step == steps.end()) {
      return false;
    }
    tree_.enqueue(problem_.goal, id, step->move, 0);
    path_.push_back(step->move);
    return true;
  }

  bool is_within_bound(int f) {
    if (f > bound_) {
      next_bound_ = std::min(next_bound_, f);
    }
    return f <= bound_;
  }

  NodeId next_id() {
    constexpr std::uint64_t last = std::numeric_limits<std::uint32_t>::max();
    return static_cast<NodeId>(std::min(nodes_++, last));
  }

  const Problem& problem_;
  const Estimator& estimator_;
  Tree& tree_;
  SearchLimit limit_;
  Counters counters_;
  Path path_;
  int bound_ = 0;
  int next_bound_ = 0;
  std::uint64_t nodes_ = 0;
};

}  // namespace tilebase
