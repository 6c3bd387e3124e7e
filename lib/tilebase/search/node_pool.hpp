#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "tilebase/search/tree.hpp"

namespace tilebase {

inline constexpr NodeId no_node{std::numeric_limits<std::uint32_t>::max()};

struct Node {
  std::uint64_t word;
  NodeId parent;
  NodeId next;  ///< The frontier's link.
  std::int32_t g;
  std::uint8_t h;
  Move move;
  Cell blank;
  bool superseded;  ///< A cheaper path to its board was found while it waited.
};

/// The nodes of a graph search, and a hash table from each board seen to its best node.
///
/// A short search costs less than clearing a table would. So a slot holds its node's number plus a
/// base that rises with each search, and whatever is below the base counts as empty.
class NodePool {
 public:
  /// Forgets every node, and keeps the memory unless there is much of it.
  void clear();

  [[nodiscard]] Node& operator[](NodeId node) { return nodes_[number(node)]; }

  /// Makes room for the successors of one node. Nodes and slots may move. That takes seconds in a
  /// very large pool, so it returns false if `stop` comes due, and the pool must then be cleared.
  [[nodiscard]] bool reserve_successors(const Stop& stop) {
    return size_ + all_moves.size() <= capacity_ || grow(stop);
  }

  /// The board's slot, or the empty one that it would take.
  [[nodiscard]] std::uint32_t& slot(std::uint64_t word) {
    constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
    std::size_t i = (word * golden_ratio) >> shift_;
    while (slots_[i] >= base_ && nodes_[slots_[i] - base_].word != word) {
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

  [[nodiscard]] Path path_to(NodeId node) const;

 private:
  bool grow(const Stop& stop);
  void use_slots(int bits, std::size_t capacity, const Stop& stop);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> slots_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::size_t base_ = 1;
  std::size_t mask_ = 0;
  std::int64_t shift_ = 0;
};

}  // namespace tilebase
