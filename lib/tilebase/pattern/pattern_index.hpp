#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "tilebase/pattern/pattern_set.hpp"
#include "tilebase/table/layouts.hpp"
#include "tilebase/table/orders.hpp"

namespace tilebase {

/// A PatternKey is a pattern's state in one word: the cells that hold none of its tiles, the rank
/// of the order of those tiles, and its value modulo 4.
///
/// A move of one of the tiles takes the value v to v - 1 or v + 1. Those two differ in the bit of
/// value 2, so a table holds only that bit. A slide first supposes that the value rises, and
/// the table then confirms or corrects that.
class PatternKey {
 public:
  /// A Shift is a slide in the form that a key takes it: as masks of cells.
  struct Shift {
    std::uint32_t both_cells = 0;
    std::uint32_t before_tile = 0;  ///< The cells before the tile's, in row order.
    std::uint32_t before_hole = 0;  ///< The cells before the hole, but for the tile's.

    static Shift of(Cell tile, Cell hole) {
      const std::uint32_t from = 1U << number(tile);
      const std::uint32_t to = 1U << number(hole);
      return {from | to, from - 1, (to - 1) & ~from};
    }
  };

  PatternKey() = default;
  PatternKey(CellSet free, std::uint64_t rank, int value)
      : word_((static_cast<std::uint64_t>(value) << value_shift) | (rank << rank_shift) | free) {}

  [[nodiscard]] std::uint32_t free() const { return static_cast<std::uint32_t>(word_); }
  [[nodiscard]] std::uint32_t rank() const {
    return static_cast<std::uint16_t>(word_ >> rank_shift);
  }

  /// Counts the pattern's tiles under a mask of a Shift.
  [[nodiscard]] unsigned tiles_on(std::uint32_t mask) const {
    return std::popcount(~free() & mask);
  }

  /// Returns the key with the tile moved, and with a value one higher.
  [[nodiscard]] PatternKey after(const Shift& shift, std::int64_t change_of_rank) const {
    return PatternKey(
        (word_ ^ shift.both_cells) +
        ((change_of_rank + (std::int64_t{1} << (value_shift - rank_shift))) << rank_shift));
  }

  /// Puts the table's bit, which is the lowest of this word, in its value. Returns 0 if the value
  /// did rise, and 1 if it fell.
  std::uint32_t correct(std::uint64_t bit) {
    const std::uint64_t wrong = (word_ ^ (bit << 63U)) >> 63U;
    word_ ^= wrong << 63U;
    return static_cast<std::uint32_t>(wrong);
  }

  /// Tells whether this key's value is one more than that of a neighbour.
  [[nodiscard]] bool is_above(PatternKey neighbour) const {
    return (((word_ >> value_shift) - (neighbour.word_ >> value_shift)) & 2U) == 0;
  }

  [[nodiscard]] std::uint64_t hash() const { return word_ * 0x9E37'79B9'7F4A'7C15; }

  bool operator==(const PatternKey&) const = default;

 private:
  static constexpr int rank_shift = 32;
  static constexpr int value_shift = 62;

  explicit PatternKey(std::uint64_t word) : word_(word) {}

  std::uint64_t word_;
};

/// A PatternIndex finds the entries of every table for so many tiles on one shape.
class PatternIndex {
 public:
  /// Throws Stopped.
  PatternIndex(Shape shape, int tile_count, const Stop& stop = {})
      : layouts_(shape, tile_count, stop),
        layout_bits_(64 * Orders{.tiles = tile_count, .halved = false}.words(tile_count)) {
    for (int from = 0; from < tile_count; ++from) {
      for (int to = 0; to < tile_count; ++to) {
        if (from != to && std::abs(from - to) < shape.columns()) {
          add_rotation(tile_count, from, to);
        }
      }
    }
  }

  /// Returns the key after one of the pattern's tiles slides into the hole.
  [[nodiscard]] PatternKey slide(PatternKey key, const PatternKey::Shift& shift) const {
    const Rotation& rotation = rotations_[(key.tiles_on(shift.before_tile) * max_pattern_tiles) +
                                          key.tiles_on(shift.before_hole)];
    const std::uint32_t fraction = key.rank() * rotation.reciprocal;
    const std::size_t window = (std::uint64_t{fraction} * rotation.windows) >> 32U;
    return key.after(shift,
                     std::int64_t{changes_[rotation.first_change + window]} * rotation.weight);
  }

  /// Returns the number of the entry's bit in its table.
  [[nodiscard]] std::size_t find(PatternKey key, Cell blank) const {
    constexpr std::uint32_t per_word = ranks_per_word;
    const std::uint32_t unused_bits = (64 - per_word) * (key.rank() / per_word);
    return (layouts_.find(key.free(), blank) * layout_bits_) + key.rank() + unused_bits;
  }

 private:
  /// A sliding tile passes a few others in the order, and so changes only a window of Lehmer digits
  /// (see table/shuffle.hpp). The change of rank depends on that window's value alone, which is
  /// `rank % period / weight`. Dividing is slow, so `slide` multiplies by the period's reciprocal,
  /// keeps only the fraction, and scales that to the number of values that the window can have.
  struct Rotation {
    std::uint32_t reciprocal = 0;
    std::uint32_t windows = 0;
    std::uint32_t first_change = 0;
    std::int32_t weight = 0;
  };

  // The reciprocal is rounded up. For ranks below 8!, the error never reaches the next window.
  void add_rotation(int tiles, int from, int to) {
    const std::uint64_t period = factorial[tiles - std::min(from, to)];
    const std::uint64_t weight = factorial[tiles - 1 - std::max(from, to)];
    rotations_[(from * max_pattern_tiles) + to] = {
        .reciprocal = static_cast<std::uint32_t>(((std::uint64_t{1} << 32U) + period - 1) / period),
        .windows = static_cast<std::uint32_t>(period / weight),
        .first_change = static_cast<std::uint32_t>(changes_.size()),
        .weight = static_cast<std::int32_t>(weight)};
    for (std::uint64_t rank = 0; rank < period; rank += weight) {
      lehmer::Digits digits = lehmer::digits_of(rank, tiles);
      lehmer::rotate(digits, from, to);
      const std::uint64_t window = lehmer::rank_of(digits, tiles) / weight;
      changes_.push_back(static_cast<std::int16_t>(window - (rank / weight)));
    }
  }

  Layouts layouts_;
  std::size_t layout_bits_;
  std::array<Rotation, max_pattern_tiles * max_pattern_tiles> rotations_{};
  /// The changes of the windows' values. The first serves a tile that passes no other.
  std::vector<std::int16_t> changes_{0};
};

}  // namespace tilebase
