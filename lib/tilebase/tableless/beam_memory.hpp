#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <deque>
#include <vector>

#include "tilebase/support/buffer.hpp"
#include "tilebase/tableless/position.hpp"

namespace tilebase {

// A beam search sees far more boards than it could keep. These hold the little that it needs of
// their tiles, of their paths, and of having seen them.

/// A BoardPool holds the boards of one layer. The last child of a board takes over its slot, and
/// only the others need a copy, which matters on a large board.
class BoardPool {
 public:
  enum class Slot : std::uint32_t { first };

  BoardPool(std::span<const Place> start, std::size_t capacity)
      : cells_(start.size()), children_(capacity) {
    std::ranges::copy(start, (*this)[Slot::first]);
    for (std::size_t slot = capacity - 1; slot > 0; --slot) {
      free_.push_back(static_cast<Slot>(slot));
    }
  }

  [[nodiscard]] Place* operator[](Slot slot) const {
    return &memory_.as<Place>()[static_cast<std::size_t>(slot) * cells_];
  }

  // Unless this is inlined first, g++ sees a function with no effect, and drops the call.
  [[gnu::always_inline]] void prefetch(Slot slot) const {
    __builtin_prefetch((*this)[slot]);
    __builtin_prefetch((*this)[slot] + cells_ - 1);
  }

  // For each layer, its nodes are announced, the other boards freed, and then the nodes placed.

  void announce_child(Slot parent) { ++children_of(parent); }

  void free_childless() {
    std::ranges::copy_if(taken_, std::back_inserter(free_),
                         [&](Slot slot) { return children_of(slot) == 0; });
    taken_.clear();
  }

  /// Returns a slot that holds the parent's board, for the child to change.
  Slot place_child(Slot parent) {
    if (--children_of(parent) == 0) {
      return taken_.emplace_back(parent);
    }
    constexpr std::size_t soon = 6;
    const Slot slot = free_.back();
    free_.pop_back();
    prefetch(free_.size() >= soon ? free_[free_.size() - soon] : slot);
    std::copy_n((*this)[parent], cells_, (*this)[slot]);
    return taken_.emplace_back(slot);
  }

 private:
  std::uint8_t& children_of(Slot slot) { return children_[static_cast<std::size_t>(slot)]; }

  std::size_t cells_;
  std::vector<std::uint8_t> children_;
  Buffer memory_ = dense_buffer(children_.size() * cells_ * sizeof(Place));
  std::vector<Slot> taken_{Slot::first};
  std::vector<Slot> free_;
};

/// A PathTail is a path in eight bytes: its latest moves, and where the earlier ones are archived.
struct PathTail {
  std::uint32_t latest = 0;  ///< The last move is lowest. Each has its direction in two bits.
  std::uint32_t earlier = 0;

  [[nodiscard]] Move last() const { return static_cast<Move>(latest % 4); }
};

/// A PathArchive takes in the tails of a layer when they are full. A move has `Bits` bits in a
/// tail, and any above its direction count the further tiles that slide with the first.
template <int Bits>
class PathArchive {
 public:
  static constexpr int most_tiles = 1 << (Bits - 2);

  static PathTail after(PathTail tail, Move move, int tiles) {
    return {(tail.latest << Bits) | ((tiles - 1) << 2U) | number(move), tail.earlier};
  }
  static int last_tiles(PathTail tail) {
    return static_cast<int>((tail.latest >> 2U) % most_tiles) + 1;
  }

  void keep_if_full(PathTail& tail, int length) {
    if (length % moves_a_tail == 0) {
      tails_.push_back(tail);
      tail.earlier = static_cast<std::uint32_t>(tails_.size() - 1);
    }
  }

  /// The tail must not have been given to `keep_if_full` since its last move.
  [[nodiscard]] Path path_of(PathTail tail, int length) const {
    Path path;
    for (int i = length - 1; i >= 0; --i) {
      path.insert(path.end(), last_tiles(tail), tail.last());
      tail.latest >>= Bits;
      tail = i % moves_a_tail == 0 && i > 0 ? tails_[tail.earlier] : tail;
    }
    std::ranges::reverse(path);
    return path;
  }

 private:
  static constexpr int moves_a_tail = 32 / Bits;

  std::deque<PathTail> tails_;
};

/// RecentHashes knows the boards of the last few layers, since a new hash overwrites an old one.
/// A mistake either way costs the beam one board, and never makes a path wrong.
class RecentHashes {
 public:
  explicit RecentHashes(std::size_t width)
      : bits_(std::max(12, 64 - std::countl_zero(std::uint64_t{3 * width}))) {}

  [[gnu::always_inline]] void prefetch(std::uint64_t hash) const {
    __builtin_prefetch(&entry(hash));
  }

  /// Returns false if the hash was known.
  [[nodiscard]] bool insert(std::uint64_t hash) {
    const auto low_half = static_cast<std::uint32_t>(hash);
    return std::exchange(entry(hash), low_half) != low_half;
  }

 private:
  [[nodiscard]] std::uint32_t& entry(std::uint64_t hash) const {
    return memory_.as<std::uint32_t>()[hash >> (64 - bits_)];
  }

  int bits_;
  Buffer memory_ = dense_buffer(sizeof(std::uint32_t) << bits_);
};

}  // namespace tilebase
