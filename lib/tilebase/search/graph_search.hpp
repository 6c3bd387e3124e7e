#pragma once

#include "tilebase/search/node_pool.hpp"
#include "tilebase/search/problem.hpp"

namespace tilebase {

/// GraphSearch is BFS, DFS, A*, uniform-cost or greedy search, according to its frontier. It is the
/// fast form of textbook/astar.hpp. A board is marked as seen when it is enqueued, and A* enqueues
/// it again when it finds a cheaper path to it.
template <typename Pool, typename Frontier, typename Heuristic, typename Tree>
struct GraphSearch {
  using State = Heuristic::State;
  using Estimate = Heuristic::Estimate;

  const Problem& problem;
  Pool& pool;
  Frontier frontier;
  const Heuristic& heuristic;
  Tree tree;
  State goal = Heuristic::state_of(problem.goal);
  SearchLimit limit = problem.limit;
  Counters counters = {};
  std::uint64_t waiting = 0;

  // The loop is compiled as one function. Inlined among the others, it would run out of registers.
  // It has thirty forms, so what it seldom calls is marked noinline, to keep the build short. The
  // address sanitizer is spared all this, since it would take minutes to compile.
#ifndef __SANITIZE_ADDRESS__
  [[gnu::noinline, gnu::flatten]]
#endif
  SearchResult run(Estimate start_h) {
    const std::size_t most_children =
        std::is_same_v<State, Board> ? 2 * max_side : all_moves.size();
    const State start = Heuristic::state_of(problem.start);
    pool.clear();
    frontier.push(add(start, no_node, Problem::no_move, 0, start_h, pool.slot(key_of(start))));
    counters.max_frontier = waiting = 1;
    while (waiting > 0) {
      const NodeId id = frontier.pop();
      if (!stop_waiting(pool[id])) {
        continue;
      }
      if (pool[id].key == key_of(goal)) {
        return solved(id);
      }
      if (limit.is_reached(counters.expanded) ||
          !pool.reserve(most_children, problem.options.stop)) {
        return {.outcome = Outcome::limit, .counters = counters};
      }
      const NodeId found = expand(id);
      counters.max_frontier = std::max(counters.max_frontier, waiting);
      if (found != no_node) {
        return solved(found);
      }
    }
    return {.outcome = Outcome::unsolvable, .counters = counters};
  }

  /// Returns the goal's node, if goals are tested on generation and it is among the successors.
  NodeId expand(NodeId id) {
    const auto& node = pool[id];
    const State board = board_of(node.key, goal.shape(), node.blank);
    tree.expand(id);
    ++counters.expanded;
    counters.generated += problem.legal_moves(board);
    NodeId added = no_node;
    const bool has_goal =
        problem.any_child(board, node.move, [&](const State& child, Move move, int cost) {
          std::uint32_t& slot = pool.slot(key_of(child));
          if (auto* seen = pool.node_in(slot)) {
            if (!frontier.wants_cheaper_paths() || seen->g <= node.g + cost) {
              tree.discard(child, id, move, cost, seen->h);
              return false;
            }
            stop_waiting(*seen);  // Only an inconsistent heuristic can have expanded it already.
          }
          const Estimate h = heuristic.after(node.h, board, child);
          added = add(child, id, move, node.g + cost, h, slot);
          tree.enqueue(child, id, move, cost, h);
          if (problem.test_on_generation && child == goal) {
            return true;
          }
          frontier.push(added);
          ++counters.enqueued;
          ++waiting;
          return false;
        });
    return has_goal ? added : no_node;
  }

  NodeId add(const State& board, NodeId parent, Move move, int g, Estimate h, std::uint32_t& slot) {
    const typename Pool::Node node{key_of(board), parent, no_node, g, h, move, true, board.blank()};
    return pool.add(node, slot);
  }

  /// Returns whether the node was still waiting.
  bool stop_waiting(Pool::Node& node) {
    if (!node.is_waiting) {
      return false;
    }
    node.is_waiting = false;
    --waiting;
    return true;
  }

  [[nodiscard, gnu::noinline]] SearchResult solved(NodeId last) const {
    Path path;
    path.reserve(std::min(pool[last].g, Problem::max_depth));
    for (const auto* node = &pool[last]; node->parent != no_node; node = &pool[node->parent]) {
      problem.append(path, node->move, pool[node->parent].blank, node->blank);
    }
    std::ranges::reverse(path);
    return {.outcome = Outcome::solved, .moves = std::move(path), .counters = counters};
  }
};

}  // namespace tilebase
