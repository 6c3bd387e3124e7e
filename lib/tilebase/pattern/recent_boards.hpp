#pragma once

#include <cstdint>
#include <vector>

namespace tilebase {

/// A small transposition table: the boards that a search has lately entered, and with how many
/// moves to spare. It may forget a board, and never mistakes one for another.
class RecentBoards {
 public:
  /// Records the visit, unless an earlier one had at least `enough` moves to spare.
  bool enter(std::uint64_t tiles, int spare, int enough) {
    // Multiplying by an odd number loses nothing, so a slot and its entry's upper bits are the
    // board.
    const std::uint64_t hash = tiles * 0x9E37'79B9'7F4A'7C15;
    std::uint64_t& entry = entries_[hash >> (64 - slot_bits)];
    const std::uint64_t key = hash << slot_bits;
    const bool known = entry - key - enough < slots - enough;
    entry = known ? entry : key + spare;
    return !known;
  }

 private:
  static constexpr int slot_bits = 14;
  static constexpr std::uint64_t slots = std::uint64_t{1} << slot_bits;

  std::vector<std::uint64_t> entries_ = std::vector<std::uint64_t>(slots);
};

}  // namespace tilebase
