#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "tilebase/table/cell_set.hpp"
#include "tilebase/table/lehmer.hpp"

namespace tilebase {

using Word = std::uint64_t;

/// A word of a bitset uses 60 of its bits, which is 5!/2. The ranks that share all but their last
/// five tiles then fill whole words, so a slide among the earlier tiles just moves whole words.
inline constexpr std::size_t ranks_per_word = 60;
inline constexpr int tiles_per_word = 5;

/// A segment is the ranks that share all but their last 8 tiles: at most 5 KB of bits. It is the
/// unit of work that stays in the cache, is given to a thread, and is skipped when empty.
inline constexpr int tiles_per_segment = 8;
inline constexpr std::size_t max_segment_words = factorial[tiles_per_segment] / ranks_per_word;

using SegmentWords = std::array<Word, max_segment_words>;

/// ORs the first words of `source` into all of `out`.
void or_into(std::span<Word> out, std::span<const Word> source);

/// Returns the Lehmer rank of the tiles that are not on `free` cells, read in row order.
inline std::size_t rank_of_order(std::span<const int> tiles, CellSet free) {
  std::uint64_t rank = 0;
  std::uint64_t later = 0;
  for (std::size_t cell = tiles.size(), passed = 0; cell-- > 0;) {
    if (!holds(free, static_cast<Cell>(cell))) {
      const std::uint64_t tile = std::uint64_t{1} << tiles[cell];
      rank += std::popcount(later & (tile - 1)) * factorial[passed++];
      later |= tile;
    }
  }
  return rank;
}

/// Orders counts the orders that the followed tiles of a layout can have, and their bitset's size.
struct Orders {
  int tiles;
  /// When every tile is followed, only one of the ranks 2n and 2n + 1 is solvable, since they
  /// differ by an exchange of the last two tiles. Every rank is then halved, to leave no gaps.
  bool halved;

  /// Returns the number of ranks that share all but their last `tail` tiles.
  [[nodiscard]] constexpr std::size_t ranks(int tail) const {
    return halved && tail >= 2 ? factorial[tail] / 2 : factorial[tail];
  }
  [[nodiscard]] constexpr std::size_t words(int tail) const {
    return (ranks(tail) + ranks_per_word - 1) / ranks_per_word;
  }
  [[nodiscard]] constexpr int segment_tiles() const { return std::min(tiles, tiles_per_segment); }
  [[nodiscard]] constexpr std::size_t segment_words() const { return words(segment_tiles()); }
  [[nodiscard]] constexpr std::size_t segments() const {
    return factorial[tiles] / factorial[segment_tiles()];
  }

  /// Returns a board's place in a bitset that has all the orders of each layout in turn, at
  /// `ranks_per_word` places a word. No followed tile is on a `free` cell.
  [[nodiscard]] std::size_t position(const Board& board, CellSet free, std::size_t layout) const {
    const std::size_t rank = rank_of_order(board.tiles(), free);
    return (layout * words(tiles) * ranks_per_word) + (halved ? rank / 2 : rank);
  }
};

}  // namespace tilebase
