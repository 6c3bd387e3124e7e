#include "tilebase/pattern/pattern_index.hpp"

#include <cstdlib>

namespace tilebase {

PatternIndex::PatternIndex(Shape shape, int tile_count, const Stop& stop)
    : tile_count_(tile_count),
      layouts_(shape, tile_count, stop),
      layout_bits_(64 * Orders{.tiles = tile_count, .halved = false}.words(tile_count)) {
  for (int from = 0; from < tile_count; ++from) {
    for (int to = 0; to < tile_count; ++to) {
      if (from != to && std::abs(from - to) < shape.columns()) {
        add_rotation(from, to);
      }
    }
  }
}

// The reciprocal is rounded up. For ranks below 8!, the error never reaches the next window.
void PatternIndex::add_rotation(int from, int to) {
  const std::uint64_t period = factorial[tile_count_ - std::min(from, to)];
  const std::uint64_t weight = factorial[tile_count_ - 1 - std::max(from, to)];
  rotations_[(from * max_pattern_tiles) + to] = {
      .reciprocal = static_cast<std::uint32_t>(((std::uint64_t{1} << 32U) + period - 1) / period),
      .windows = static_cast<std::uint32_t>(period / weight),
      .first_change = static_cast<std::uint32_t>(changes_.size()),
      .weight = static_cast<std::int32_t>(weight)};
  for (std::uint64_t rank = 0; rank < period; rank += weight) {
    lehmer::Digits digits = lehmer::digits_of(rank, tile_count_);
    lehmer::rotate(digits, from, to);
    changes_.push_back(static_cast<std::int16_t>((lehmer::rank_of(digits, tile_count_) / weight) -
                                                 (rank / weight)));
  }
}

}  // namespace tilebase
