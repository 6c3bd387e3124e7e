#pragma once

#include <algorithm>

#include <boost/dynamic_bitset.hpp>

#include "tilebase/notation/cells.hpp"

namespace tilebase {

/// SeenTiles are the tiles of the rows read so far. They tell the rows of one grid, which share no
/// tile, from whole boards, which share them all.
class SeenTiles {
 public:
  explicit SeenTiles(const ReadOptions& options) : options_(options) {}

  void clear() {
    seen_.clear();
    cells_ = 0;
  }

  void add(const Row& row) {
    for (const std::string& symbol : row) {
      if (const auto tile = tile_of(symbol, options_, true)) {
        insert(*tile);
      }
    }
    cells_ += row.size();
  }

  [[nodiscard]] bool has(std::size_t tile) const { return tile < seen_.size() && seen_.test(tile); }
  [[nodiscard]] std::size_t cells() const { return cells_; }

  /// Tells whether some tile is too large for a board of just these rows.
  [[nodiscard]] bool need_more_cells() const { return seen_.size() > cells_; }

  /// Tells whether the row could belong to the same grid, but for a few mistyped cells.
  [[nodiscard]] bool admit(const Row& row) const {
    return admit(row, std::max<std::size_t>(row.size() / cells_to_a_fault, 1));
  }

  /// A number that is too large for a tile is no fault, so a grid past the limit gets one error.
  [[nodiscard]] bool admit(const Row& row, std::size_t most_faults) const {
    SeenTiles with_row = *this;
    std::size_t faults = 0;
    return std::ranges::all_of(row, [&](const std::string& symbol) {
      const auto tile = tile_of(symbol, options_, true);
      const bool is_new = tile ? with_row.insert(*tile) : whole_number(symbol).has_value();
      faults += is_new ? 0 : 1;
      return faults <= most_faults;
    });
  }

 private:
  static constexpr std::size_t cells_to_a_fault = 8;

  /// Returns false if the tile was there already.
  bool insert(std::size_t tile) {
    seen_.resize(std::max(seen_.size(), tile + 1));
    return !seen_.test_set(tile);
  }

  const ReadOptions& options_;
  boost::dynamic_bitset<> seen_;  ///< Ends with the largest tile.
  std::size_t cells_ = 0;
};

/// Tells whether two rows are equally long, but for a gap in one of them.
constexpr bool are_alike_in_width(std::size_t a, std::size_t b) { return a <= b + 1 && b <= a + 1; }

}  // namespace tilebase
