#include "tilebase/search/node_pool.hpp"

#include <algorithm>
#include <new>
#include <ranges>

namespace tilebase {
namespace {

// The table starts sparse, since every collision is a mispredicted branch, and ends half full.
constexpr int first_bits = 16;
constexpr std::size_t first_capacity = 1U << 14U;
constexpr std::size_t largest_kept = 1U << 18U;
constexpr int most_bits = 31;

}  // namespace

void NodePool::clear() {
  if (nodes_.size() > largest_kept) {
    *this = NodePool();
  }
  use_slots(first_bits, first_capacity);
  size_ = 0;
}

void NodePool::grow() {
  const int bits = std::max(first_bits + 1, std::countr_zero(capacity_) + 2);
  if (bits > most_bits) {
    throw std::bad_alloc();
  }
  use_slots(bits, 2 * capacity_);
  for (std::size_t node = 0; node < size_; ++node) {
    slot(nodes_[node].word) = static_cast<std::uint32_t>(base_ + node);
  }
}

/// Empties the table, and sets how much of it is in use.
void NodePool::use_slots(int bits, std::size_t capacity) {
  const std::size_t count = std::size_t{1} << bits;
  base_ += size_;
  if (count > slots_.size() || base_ + capacity > std::numeric_limits<std::uint32_t>::max()) {
    slots_.assign(std::max(count, slots_.size()), 0);
    base_ = 1;
  }
  nodes_.resize(std::max(nodes_.size(), capacity));
  capacity_ = capacity;
  mask_ = count - 1;
  shift_ = std::numeric_limits<std::uint64_t>::digits - bits;
}

Path NodePool::path_to(NodeId node) const {
  Path path(nodes_[number(node)].g);
  for (Move& move : path | std::views::reverse) {
    move = nodes_[number(node)].move;
    node = nodes_[number(node)].parent;
  }
  return path;
}

}  // namespace tilebase
