#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "tilebase/search/node_pool.hpp"
#include "tilebase/search/problem.hpp"
#include "tilebase/support/stopping.hpp"

namespace tilebase {

/// BFS, DFS, A* and greedy search. A board is marked as seen when it is enqueued, and A* enqueues
/// it again when it finds a cheaper path to it.
template <typename Frontier, typename Estimator, typename Tree>
class GraphSearch {
 public:
  GraphSearch(const Problem& problem, NodePool& pool, Frontier frontier, const Estimator& estimator,
              Tree& tree)
      : problem_(problem),
        pool_(pool),
        frontier_(std::move(frontier)),
        estimator_(estimator),
        tree_(tree),
        limit_(problem.max_nodes, problem.stop) {}

  // Inlined among the other algorithms, its loop runs out of registers.
  [[gnu::noinline]] SearchResult run() {
    enqueue_start();
    while (waiting_ > 0) {
      const NodeId id = frontier_.pop();
      if (pool_[id].superseded) {
        continue;
      }
      --waiting_;
      if (pool_[id].word == problem_.goal.word()) {
        return solved(id);
      }
      if (limit_.is_reached(counters_.expanded) || !pool_.reserve_successors(problem_.stop)) {
        return {.outcome = Outcome::limit, .counters = counters_};
      }
      const NodeId goal = expand(id);
      counters_.max_frontier = std::max(counters_.max_frontier, waiting_);
      if (goal != no_node) {
        return solved(goal);
      }
    }
    return {.outcome = Outcome::unsolvable, .counters = counters_};
  }

 private:
  void enqueue_start() {
    const Board& start = problem_.start;
    const int h = estimator_.of(start);
    pool_.clear();
    frontier_.push(pool_.add({.word = start.word(),
                              .parent = no_node,
                              .next = no_node,
                              .g = 0,
                              .h = static_cast<std::uint8_t>(h),
                              .move = Problem::no_move,
                              .blank = start.blank(),
                              .superseded = false},
                             pool_.slot(start.word())));
    tree_.begin(start, h);
    counters_.max_frontier = waiting_ = 1;
  }

  /// Returns the goal's node, if goals are tested on generation and it is among the successors.
  NodeId expand(NodeId id) {
    const Node& node = pool_[id];
    const Board board = Board::from_word(problem_.goal.shape(), node.word, node.blank);
    tree_.expand(id);
    ++counters_.expanded;
    counters_.generated += problem_.legal_moves(node.blank);
    for (const auto step : problem_.onward_steps(node.blank, node.move)) {
      const Board child = board.slid_from(step.blank);
      std::uint32_t& slot = pool_.slot(child.word());
      if (!admits(pool_.node_in(slot), node.g + 1)) {
        continue;
      }
      const int h = estimator_.after(node.h, board, child);
      const NodeId added = pool_.add({.word = child.word(),
                                      .parent = id,
                                      .next = no_node,
                                      .g = node.g + 1,
                                      .h = static_cast<std::uint8_t>(h),
                                      .move = step.move,
                                      .blank = step.blank,
                                      .superseded = false},
                                     slot);
      tree_.enqueue(child, id, step.move, h);
      if (problem_.test_on_generation && child == problem_.goal) {
        return added;
      }
      frontier_.push(added);
      ++counters_.enqueued;
      ++waiting_;
    }
    return no_node;
  }

  /// Whether a path of cost `g` is worth a node, given the node that its board already has.
  /// With a consistent heuristic, a node that can be improved on has not been expanded yet.
  bool admits(Node* seen, int g) {
    if (seen == nullptr) {
      return true;
    }
    if (!Frontier::wants_cheaper_paths || seen->g <= g) {
      return false;
    }
    seen->superseded = true;
    --waiting_;
    return true;
  }

  [[nodiscard]] SearchResult solved(NodeId goal) const {
    return {.outcome = Outcome::solved, .moves = pool_.path_to(goal), .counters = counters_};
  }

  const Problem& problem_;
  NodePool& pool_;
  Frontier frontier_;
  const Estimator& estimator_;
  Tree& tree_;
  SearchLimit limit_;
  Counters counters_;
  std::uint64_t waiting_ = 0;
};

}  // namespace tilebase
