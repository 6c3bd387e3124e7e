#pragma once

#include <algorithm>
#include <queue>
#include <tuple>
#include <vector>

#include "tilebase/search/incremental.hpp"
#include "tilebase/search/node_pool.hpp"
#include "tilebase/support/ranges.hpp"

namespace tilebase {

// The graph searches differ only in their frontier: which waiting node is taken next.
// `pop` is called only while a node waits.

/// A queue searches breadth first. Nodes are numbered as they arrive, so a counter is all it needs.
struct Queue {
  std::uint32_t taken = 0;

  static bool wants_cheaper_paths() { return false; }
  static void push(NodeId /*node*/) {}
  NodeId pop() { return static_cast<NodeId>(taken++); }
};

/// A stack searches depth first.
struct Stack {
  std::vector<NodeId> nodes;

  static bool wants_cheaper_paths() { return false; }
  void push(NodeId node) { nodes.push_back(node); }
  NodeId pop() {
    const NodeId node = nodes.back();
    nodes.pop_back();
    return node;
  }
};

/// A* takes the least f, and greedy search the least h.
enum class Priority : std::uint8_t { f, h };

/// Buckets search best first. A built-in heuristic gives small whole priorities, so a list of the
/// nodes with each priority is faster than a heap.
template <Priority By, Ties Tied>
struct Buckets {
  struct Bucket {
    NodeId first = no_node;
    NodeId last = no_node;
  };

  PackedPool& pool;
  int least_f;  ///< With a consistent heuristic, no node's f is below the start's.
  std::vector<Bucket> buckets = {};
  std::size_t lowest = 0;

  static bool wants_cheaper_paths() { return By == Priority::f; }

  void push(NodeId id) {
    const std::size_t key = bucket_of(pool[id]);
    if (key >= buckets.size()) {
      grow(2 * (key + 1));
    }
    Bucket& bucket = buckets[key];
    if constexpr (Tied == Ties::deepest) {
      pool[id].next = bucket.first;
      bucket.first = id;
    } else {
      (bucket.first == no_node ? bucket.first : pool[bucket.last].next) = id;
      bucket.last = id;
    }
    lowest = std::min(lowest, key);
  }

  NodeId pop() {
    while (buckets[lowest].first == no_node) {
      ++lowest;
    }
    const NodeId node = buckets[lowest].first;
    buckets[lowest].first = pool[node].next;
    return node;
  }

  [[gnu::noinline]] void grow(std::size_t size) { buckets.resize(size); }

  [[nodiscard]] std::size_t bucket_of(const PackedPool::Node& node) const {
    if constexpr (By == Priority::h) {
      return node.h;
    }
    const std::size_t rise = node.g + node.h - least_f;
    if constexpr (Tied == Ties::fifo) {
      return rise;
    }
    // Among nodes of equal f, the deepest has the least h. So each f has f + 1 buckets, one for
    // each h from 0 to f, and they follow the buckets of every lower f.
    return (rise * (least_f + 1)) + (rise * (rise - 1) / 2) + node.h;
  }
};

/// Places compare by priority, and then by the two numbers that break ties.
using HeapPlace = std::tuple<double, std::int32_t, std::int32_t>;

/// `priority` is the node's f or h, and nodes have their `age` in the order in which they came.
inline HeapPlace heap_place(double priority, int g, std::int32_t age, Priority by, Ties ties) {
  return {priority, ties == Ties::deepest && by == Priority::f ? -g : 0,
          ties == Ties::deepest ? -age : age};
}

/// A heap searches best first by any priorities, as a weight or a user's heuristic gives. Given the
/// same priorities as Buckets, it takes the nodes in the same order.
template <typename Pool, typename Heuristic>
struct Heap {
  Pool& pool;
  const Heuristic& heuristic;
  Priority by;
  Ties ties;
  std::priority_queue<HeapPlace, std::vector<HeapPlace>, std::greater<>> heap = {};

  [[nodiscard]] bool wants_cheaper_paths() const { return by == Priority::f; }

  void push(NodeId id) {
    const auto& node = pool[id];
    heap.push(heap_place(by == Priority::f ? heuristic.f(node.g, node.h) : node.h, node.g,
                         static_cast<std::int32_t>(id), by, ties));
  }

  [[nodiscard]] NodeId top() const {
    return heap.empty() ? no_node : static_cast<NodeId>(std::abs(std::get<2>(heap.top())));
  }

  NodeId pop() {
    const NodeId node = top();
    heap.pop();
    return node;
  }
};

/// A BatchingHeap holds new nodes back, and has their estimates made together. Meanwhile the search
/// expands the best of the others. But it is never given the goal while a node is held back, so A*
/// still ends only when no open f is below the cost of its path.
struct BatchingHeap {
  Heap<NodePool<Board, double>, Weighted<AnyHeuristic>> ready;
  std::vector<NodeId> held = {};

  [[nodiscard]] bool wants_cheaper_paths() const { return ready.wants_cheaper_paths(); }
  void push(NodeId id) { held.push_back(id); }

  [[gnu::noinline]] NodeId pop() {
    const Problem& problem = ready.heuristic.problem;
    const std::size_t batch = problem.options.batch;
    const bool is_full = held.size() + all_moves.size() - 1 > batch;
    if (is_full || ready.top() == no_node || ready.pool[ready.top()].key == problem.goal) {
      const auto boards = each_of(held, [&](NodeId id) { return ready.pool[id].key.value(); });
      const auto estimates = estimate_in_batches(problem.options.batch_heuristic, boards, batch);
      for (std::size_t i = 0; const NodeId id : std::exchange(held, {})) {
        ready.pool[id].h = estimates[i++];
        ready.push(id);
      }
    }
    return ready.pop();
  }
};

}  // namespace tilebase
