#pragma once

#include "tilebase/search/node_pool.hpp"
#include "tilebase/search/problem.hpp"

namespace tilebase {

/// GraphSearch is BFS, DFS, A*, uniform-cost or greedy search, according to its frontier. It is the
/// fast form of textbook/astar.hpp. A board is marked as seen when it is enqueued, and A* enqueues
/// it again when it finds a cheaper path to it.
template <typename Pool, typename Frontier, typename Heuristic, typename Tree>
class GraphSearch {
 public:
  using State = Heuristic::State;
  using Estimate = Heuristic::Estimate;

  GraphSearch(const Problem& problem, Pool& pool, Frontier frontier, const Heuristic& heuristic,
              Tree tree)
      : problem_(problem),
        goal_(Heuristic::state_of(problem.goal)),
        pool_(pool),
        frontier_(std::move(frontier)),
        heuristic_(heuristic),
        tree_(tree),
        limit_(problem.limit) {}

  // The loop is compiled as one function. Inlined among the others, it would run out of registers.
  // The address sanitizer is spared that, since it would take minutes to compile.
#ifndef __SANITIZE_ADDRESS__
  [[gnu::noinline, gnu::flatten]]
#endif
  SearchResult run(Estimate start_h) {
    const std::size_t most_children =
        std::is_same_v<State, Board> ? 2 * max_side : all_moves.size();
    const State start = Heuristic::state_of(problem_.start);
    pool_.clear();
    frontier_.push(add(start, no_node, Problem::no_move, 0, start_h, pool_.slot(key_of(start))));
    counters_.max_frontier = waiting_ = 1;
    while (waiting_ > 0) {
      const NodeId id = frontier_.pop();
      if (!stop_waiting(pool_[id])) {
        continue;
      }
      if (pool_[id].key == key_of(goal_)) {
        return solved(id);
      }
      if (limit_.is_reached(counters_.expanded) || !pool_.reserve(most_children, problem_.stop)) {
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
  /// Returns the goal's node, if goals are tested on generation and it is among the successors.
  NodeId expand(NodeId id) {
    const auto& node = pool_[id];
    const State board = board_of(node.key, goal_.shape(), node.blank);
    tree_.expand(id);
    ++counters_.expanded;
    counters_.generated += problem_.legal_moves(board);
    NodeId added = no_node;
    const bool has_goal =
        problem_.any_child(board, node.move, [&](const State& child, Move move, int cost) {
          std::uint32_t& slot = pool_.slot(key_of(child));
          if (auto* seen = pool_.node_in(slot)) {
            if (!frontier_.wants_cheaper_paths() || seen->g <= node.g + cost) {
              tree_.discard(child, id, move, cost, seen->h);
              return false;
            }
            stop_waiting(*seen);  // Only an inconsistent heuristic can have expanded it already.
          }
          const Estimate h = heuristic_.after(node.h, board, child);
          added = add(child, id, move, node.g + cost, h, slot);
          tree_.enqueue(child, id, move, cost, h);
          if (problem_.test_on_generation && child == goal_) {
            return true;
          }
          frontier_.push(added);
          ++counters_.enqueued;
          ++waiting_;
          return false;
        });
    return has_goal ? added : no_node;
  }

  NodeId add(const State& board, NodeId parent, Move move, int g, Estimate h, std::uint32_t& slot) {
    const typename Pool::Node node{key_of(board), parent, no_node, g, h, move, true, board.blank()};
    return pool_.add(node, slot);
  }

  /// Returns whether the node was still waiting.
  bool stop_waiting(Pool::Node& node) {
    if (!node.is_waiting) {
      return false;
    }
    node.is_waiting = false;
    --waiting_;
    return true;
  }

  [[nodiscard]] SearchResult solved(NodeId goal) const {
    Path path;
    path.reserve(std::min(pool_[goal].g, Problem::max_depth));
    for (const auto* node = &pool_[goal]; node->parent != no_node; node = &pool_[node->parent]) {
      problem_.append(path, node->move, pool_[node->parent].blank, node->blank);
    }
    std::ranges::reverse(path);
    return {.outcome = Outcome::solved, .moves = std::move(path), .counters = counters_};
  }

  const Problem& problem_;
  State goal_;
  Pool& pool_;
  Frontier frontier_;
  const Heuristic& heuristic_;
  Tree tree_;
  SearchLimit limit_;
  Counters counters_;
  std::uint64_t waiting_ = 0;
};

}  // namespace tilebase
