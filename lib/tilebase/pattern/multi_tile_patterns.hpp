#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "tilebase/table/multi_tile_bfs.hpp"

namespace tilebase {

// Pattern databases for the multi-tile metric on 4x4. One move may slide tiles of several patterns,
// so their values cannot be added, and a search takes the greatest. An entry is for a row class,
// which makes a table a quarter of the size of one for boards.

/// An entry is a code of four bits. Each 60 entries are four words, with one bit of them in each.
inline constexpr std::size_t code_bits = 4;

/// Few classes of a pattern of so many tiles are deeper than this.
constexpr int greatest_coded_depth(int tiles) { return (2 * tiles) + 12; }

/// The code is 0 for that depth or more, and rises as the depth falls. The twelve commonest depths
/// each have their own. Few classes are nearer, and a rough bound does for them.
constexpr int code_of_depth(int tiles, int depth) {
  const int gap = std::max(greatest_coded_depth(tiles) - depth, 0);
  return std::min(gap, 12) + (gap > 13 ? 1 : 0) + (gap > 16 ? 1 : 0) + (gap > 20 ? 1 : 0);
}

inline std::size_t multi_tile_pattern_bytes(int tiles) {
  return fifteen_puzzle.rows() * factorial[15] / factorial[15 - tiles] / ranks_per_word *
         code_bits * sizeof(Word);
}

/// Writes the table of one pattern into zeroed words. Throws Stopped.
inline void record_multi_tile_codes(const Board& goal, CellSet pattern, const WorkOptions& options,
                                    std::span<Word> table) {
  MultiTileBfs search(goal, pattern, options);
  const int tiles = std::popcount(pattern);
  const auto record = [&](Cell blank, std::size_t segment, int depth, auto classes) {
    const int code = code_of_depth(tiles, depth);
    segment += goal.shape().row(blank) * search.space.row_segments();
    Word* const words = &table[segment * classes.size() * code_bits];
    for (std::size_t i = 0; i < classes.size() * code_bits; ++i) {
      words[i] |= classes[i / code_bits] & -Word{(code >> (i % code_bits)) & 1U};
    }
  };
  search.run(greatest_coded_depth(tiles), record, {});
}

/// A MultiTileIndex finds the entries of one pattern of five to eight tiles.
class MultiTileIndex {
 public:
  /// `names` has, for each tile of the searched boards, the tile of `goal` that it stands for.
  MultiTileIndex(const Board& goal, CellSet pattern, std::span<const int> names)
      : space_(fifteen_puzzle, std::popcount(pattern)) {
    std::vector<int> tiles;
    for (; pattern != 0; pattern &= pattern - 1) {
      tiles.push_back(number(goal.at(first_cell(pattern))));
    }
    std::ranges::sort(tiles);
    for (unsigned byte = 0; byte < pairs_.size(); ++byte) {
      for (const unsigned half : {0U, 1U}) {
        const auto found = std::ranges::find(tiles, names[(byte >> (4 * half)) & 0xFU]);
        if (Pair& pair = pairs_[byte]; found != tiles.end()) {
          pair = {static_cast<std::uint8_t>((pair.order << 3U) + (found - tiles.begin())),
                  static_cast<std::uint8_t>(pair.order_bits + 3),
                  static_cast<std::uint8_t>(pair.placing | (1U << half))};
        }
      }
    }
    std::iota(tiles.begin(), tiles.end(), 0);
    for (std::size_t rank = 0; rank < factorial[tiles.size()];
         ++rank, std::ranges::next_permutation(tiles)) {
      const int order = std::accumulate(tiles.begin(), tiles.end(), 0,
                                        [](int all, int tile) { return (8 * all) + tile; });
      last_ranks_[order % last_ranks_.size()] = static_cast<std::uint16_t>(rank % factorial[4]);
      first_ranks_[order / last_ranks_.size()] =
          static_cast<std::uint16_t>(rank - (rank % factorial[4]));
    }
  }

  [[nodiscard]] int tiles() const { return space_.orders.tiles; }

  /// Returns the number of the entry for the tiles in row order, at four bits each.
  [[nodiscard]] std::size_t find(std::uint64_t tiles, int row) const {
    std::size_t order = 0;
    std::size_t placing = 0;
    for (unsigned i = 0; i < sizeof tiles; ++i) {
      const Pair& pair = pairs_[(tiles >> (8 * i)) & 0xFFU];
      order = (order << pair.order_bits) | pair.order;
      placing |= std::size_t{pair.placing} << (2 * i);
    }
    return (((row * space_.placings.size()) + space_.placing_numbers[placing]) * ranks_) +
           first_ranks_[order / last_ranks_.size()] + last_ranks_[order % last_ranks_.size()];
  }

 private:
  /// A Pair is what two tiles in a row add to the placing, and to the order, at three bits a tile.
  struct alignas(4) Pair {
    std::uint8_t order = 0;
    std::uint8_t order_bits = 0;
    std::uint8_t placing = 0;
  };

  RowSpace space_;
  std::size_t ranks_ = factorial[tiles()];
  std::array<Pair, 256> pairs_;
  /// The rank of an order is that of its last four tiles among themselves, plus a part that depends
  /// only on the others.
  std::array<std::uint16_t, 1U << 12U> first_ranks_{};
  std::array<std::uint16_t, 1U << 12U> last_ranks_{};
};

}  // namespace tilebase
