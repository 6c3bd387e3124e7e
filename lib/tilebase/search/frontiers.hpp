#pragma once

#include <algorithm>
#include <vector>

#include "tilebase/search/node_pool.hpp"

namespace tilebase {

// The graph searches differ only in their frontier: which waiting node is taken next.
// `pop` is called only while a node waits.

/// Breadth first. Nodes are numbered in the order they arrive, so a counter is the whole queue.
class Queue {
 public:
  static constexpr bool wants_cheaper_paths = false;

  static void push(NodeId /*node*/) {}
  NodeId pop() { return static_cast<NodeId>(taken_++); }

 private:
  std::uint32_t taken_ = 0;
};

/// Depth first.
class Stack {
 public:
  static constexpr bool wants_cheaper_paths = false;

  void push(NodeId node) { nodes_.push_back(node); }
  NodeId pop() {
    const NodeId node = nodes_.back();
    nodes_.pop_back();
    return node;
  }

 private:
  std::vector<NodeId> nodes_;
};

/// A* takes the least f, and greedy search the least h.
enum class Priority : std::uint8_t { f, h };

/// Best first. Priorities are small whole numbers, so a list for each beats a heap.
template <Priority By, Ties Tied>
class Buckets {
 public:
  static constexpr bool wants_cheaper_paths = By == Priority::f;

  /// With a consistent heuristic, no node's f is below the start's.
  Buckets(NodePool& pool, int start_estimate) : pool_(pool), least_f_(start_estimate) {}

  void push(NodeId id) {
    const std::size_t key = key_of(pool_[id]);
    if (key >= buckets_.size()) {
      buckets_.resize(2 * (key + 1));
    }
    Bucket& bucket = buckets_[key];
    if constexpr (Tied == Ties::deepest) {
      pool_[id].next = bucket.first;
      bucket.first = id;
    } else {
      (bucket.first == no_node ? bucket.first : pool_[bucket.last].next) = id;
      bucket.last = id;
    }
    lowest_ = std::min(lowest_, key);
  }

  NodeId pop() {
    while (buckets_[lowest_].first == no_node) {
      ++lowest_;
    }
    const NodeId node = buckets_[lowest_].first;
    buckets_[lowest_].first = pool_[node].next;
    return node;
  }

 private:
  struct Bucket {
    NodeId first = no_node;
    NodeId last = no_node;
  };

  [[nodiscard]] std::size_t key_of(const Node& node) const {
    if constexpr (By == Priority::h) {
      return node.h;
    }
    const std::size_t rise = node.g + node.h - least_f_;
    if constexpr (Tied == Ties::fifo) {
      return rise;
    }
    // Among equal f the deepest has the least h. As h <= f, each f needs f + 1 buckets.
    return (rise * (least_f_ + 1)) + (rise * (rise - 1) / 2) + node.h;
  }

  NodePool& pool_;
  int least_f_;
  std::vector<Bucket> buckets_;
  std::size_t lowest_ = 0;
};

}  // namespace tilebase
