#include "tilebase/search/node_pool.hpp"

#include <algorithm>
#include <new>
#include <ranges>
#include <span>
#include <utility>

#include "tilebase/support/stopping.hpp"

namespace tilebase {
namespace {

// The table starts sparse, since every collision is a mispredicted branch, and ends half full.
constexpr int first_bits = 16;
constexpr std::size_t first_capacity = 1U << 14U;
constexpr std::size_t largest_kept = 1U << 18U;
constexpr int most_bits = 31;

/// Does what `resize` does, a piece at a time so that it can be stopped. Throws Stopped.
template <typename Item>
void enlarge(std::vector<Item>& items, std::size_t size, const Stop& stop) {
  constexpr std::size_t piece = 1U << 20U;
  if (size <= items.size()) {
    return;
  }
  std::vector<Item> larger;
  larger.reserve(size);
  while (larger.size() < size) {
    const std::size_t first = std::min(larger.size(), items.size());
    const auto old = std::span(items).subspan(first, std::min(piece, items.size() - first));
    const std::size_t end = std::min(size, larger.size() + piece);
    larger.insert(larger.end(), old.begin(), old.end());
    larger.resize(end);
    stop.throw_if_due();
  }
  items = std::move(larger);
}

}  // namespace

void NodePool::clear() {
  if (nodes_.size() > largest_kept) {
    *this = NodePool();
  }
  use_slots(first_bits, first_capacity, {});
  size_ = 0;
}

bool NodePool::grow(const Stop& stop) {
  const int bits = std::max(first_bits + 1, std::countr_zero(capacity_) + 2);
  if (bits > most_bits) {
    throw std::bad_alloc();
  }
  try {
    use_slots(bits, 2 * capacity_, stop);
    StopPoller poller(stop);
    for (std::size_t node = 0; node < size_; ++node) {
      slot(nodes_[node].word) = static_cast<std::uint32_t>(base_ + node);
      poller.step();
    }
    return true;
  } catch (const Stopped&) {
    return false;
  }
}

/// Empties the table, and sets how much of it is in use.
void NodePool::use_slots(int bits, std::size_t capacity, const Stop& stop) {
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

Path NodePool::path_to(NodeId node) const {
  Path path(nodes_[number(node)].g);
  for (Move& move : path | std::views::reverse) {
    move = nodes_[number(node)].move;
    node = nodes_[number(node)].parent;
  }
  return path;
}

}  // namespace tilebase
