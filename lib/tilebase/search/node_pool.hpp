#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <new>
#include <ranges>
#include <vector>

#include "tilebase/search/tree_recorder.hpp"
#include "tilebase/support/stopping.hpp"

namespace tilebase {

// A node keeps its board as a key. A packed board needs only its word, which keeps the node at 24
// bytes. Any other key is optional, so that the pool can hold nodes that are not in use yet.

inline std::uint64_t key_of(PackedBoard board) { return board.word(); }
inline std::optional<Board> key_of(const Board& board) { return board; }

inline PackedBoard board_of(std::uint64_t key, Shape shape, Cell blank) {
  return {shape, key, blank};
}
inline Board board_of(const std::optional<Board>& key, Shape /*shape*/, Cell /*blank*/) {
  return *key;
}

/// A NodePool holds the nodes of a graph search, and a hash table from each board to its best node.
///
/// A short search costs less than clearing a table would. So a slot holds its node's number plus a
/// base that rises with each search, and whatever is below the base counts as empty.
template <typename State, typename Estimate>
class NodePool {
 public:
  using Key = decltype(key_of(std::declval<State>()));

  struct Node {
    Key key;
    NodeId parent;
    NodeId next;  ///< A frontier may link its nodes through this.
    std::int32_t g;
    Estimate h;
    Move move : 7;
    bool is_waiting : 1;  ///< Cleared once it is expanded or a cheaper node replaces it.
    Cell blank;
  };

  /// Forgets every node, and keeps the memory unless there is much of it.
  [[gnu::noinline]] void clear() {
    if (constexpr std::size_t largest_kept = 1U << 18U; nodes_.size() > largest_kept) {
      *this = NodePool();
    }
    use_slots(first_bits, std::size_t{1} << (first_bits - 2), {});
    size_ = 0;
  }

  [[nodiscard]] Node& operator[](NodeId node) { return nodes_[number(node)]; }

  /// Makes room for the children of one node. Nodes and slots may move. That takes seconds in a
  /// very large pool, so it returns false if `stop` comes due, and the pool must then be cleared.
  [[nodiscard]] bool reserve(std::size_t children, const Stop& stop) {
    return size_ + children <= capacity_ || grow(stop);
  }

  /// Returns the board's slot, or the empty one that it would take.
  [[nodiscard]] std::uint32_t& slot(const Key& key) {
    constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
    std::size_t i = (std::hash<Key>()(key) * golden_ratio) >> shift_;
    while (slots_[i] >= base_ && nodes_[slots_[i] - base_].key != key) {
      i = (i + 1) & mask_;
    }
    return slots_[i];
  }

  [[nodiscard]] Node* node_in(std::uint32_t slot) {
    return slot >= base_ ? &nodes_[slot - base_] : nullptr;
  }

  NodeId add(const Node& node, std::uint32_t& slot) {
    nodes_[size_] = node;
    slot = static_cast<std::uint32_t>(base_ + size_);
    return static_cast<NodeId>(size_++);
  }

 private:
  // The table starts sparse, since every collision is a mispredicted branch. Once grown, it is up
  // to half full. A pool of packed boards serves many searches, so it can afford a larger start.
  static constexpr int first_bits = std::is_same_v<State, PackedBoard> ? 16 : 10;

  [[gnu::noinline]] bool grow(const Stop& stop) try {
    const int bits = std::max(first_bits + 1, std::countr_zero(capacity_) + 2);
    if (bits >= std::numeric_limits<std::uint32_t>::digits) {
      throw std::bad_alloc();
    }
    use_slots(bits, 2 * capacity_, stop);
    StopPoller poller(stop);
    for (std::size_t node = 0; node < size_; ++node) {
      slot(nodes_[node].key) = static_cast<std::uint32_t>(base_ + node);
      poller.step();
    }
    return true;
  } catch (const Stopped&) {
    return false;
  }

  /// Empties the table, and sets how much of it is in use.
  void use_slots(int bits, std::size_t capacity, const Stop& stop) {
    const std::size_t count = std::size_t{1} << bits;
    base_ += size_;
    if (count > slots_.size() || base_ + capacity > std::numeric_limits<std::uint32_t>::max()) {
      const std::size_t length = std::max(count, slots_.size());
      slots_ = std::vector<std::uint32_t>();
      base_ = 1;
      enlarge(slots_, length, stop);
    }
    enlarge(nodes_, capacity, stop);
    capacity_ = capacity;
    mask_ = count - 1;
    shift_ = std::numeric_limits<std::uint64_t>::digits - bits;
  }

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> slots_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::size_t base_ = 1;
  std::size_t mask_ = 0;
  std::int64_t shift_ = 0;
};

using PackedPool = NodePool<PackedBoard, std::uint8_t>;

/// Each thread keeps its pool, so that a batch of short searches need not allocate one each. The
/// pool is on the heap, or the search's inner loop would look up thread-local storage at every use.
inline PackedPool& thread_pool() {
  thread_local const auto pool = std::make_unique<PackedPool>();
  return *pool;
}

}  // namespace tilebase
