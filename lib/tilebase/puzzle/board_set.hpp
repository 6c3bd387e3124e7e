#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "tilebase/puzzle/board.hpp"

namespace tilebase {

/// A BoardSet holds boards of one shape in a single block of memory. A std::unordered_set of two
/// million takes over 0.2 s to free, which is longer than stopped work may take to end.
///
/// A board of over `max_cells` cells is known only by a hash of 64 bits. So a repeat is always
/// seen, but among a million boards there is a chance of 1 in 30 million that a new one seems old.
class BoardSet {
 public:
  /// Returns false if the board was there already.
  bool insert(const Board& board) {
    if (2 * size_ >= slots_.size()) {
      grow();
    }
    const std::uint64_t word = board.hash();
    const bool is_new = std::exchange(slots_[slot_of(word)], word) == empty;
    size_ += is_new ? 1 : 0;
    return is_new;
  }

  [[nodiscard]] bool contains(const Board& board) const {
    return slots_[slot_of(board.hash())] != empty;
  }

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  static constexpr std::uint64_t empty = 0;  // No board is all blanks.

  /// Returns the slot that holds the word, or the empty one that it would take.
  [[nodiscard]] std::size_t slot_of(std::uint64_t word) const {
    constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
    std::size_t i = (word * golden_ratio) >> (64 - std::countr_zero(slots_.size()));
    while (slots_[i] != empty && slots_[i] != word) {
      i = (i + 1) & (slots_.size() - 1);
    }
    return i;
  }

  void grow() {
    const auto old = std::exchange(slots_, std::vector<std::uint64_t>(2 * slots_.size()));
    for (const std::uint64_t word : old) {
      if (word != empty) {
        slots_[slot_of(word)] = word;
      }
    }
  }

  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(64);
  std::size_t size_ = 0;
};

}  // namespace tilebase
