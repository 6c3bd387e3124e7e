#include "tilebase/pattern/pattern_index.hpp"

#include <algorithm>
#include <bit>

#include "tilebase/table/state_space.hpp"

namespace tilebase {

PatternIndex::PatternIndex(const Board& goal, CellSet cells)
    : tile_count_(std::popcount(cells)),
      layouts_(goal.shape(), tile_count_),
      layout_words_(Orders{.tiles = tile_count_, .halved = false}.words(tile_count_)),
      changes_((2 * longest_jump) + 1),
      ranks_(2) {
  for (const Cell cell : goal.shape().cells()) {
    tiles_ |= (cells & only(cell)) != 0 ? 1U << number(goal.at(cell)) : 0;
  }
  for (std::uint32_t window = 0; window < window_values; ++window) {
    for (int jump = -longest_jump; jump <= longest_jump; ++jump) {
      auto digits = unpack(window);
      lehmer::rotate(digits, std::max(-jump, 0), std::max(jump, 0));
      changes_[jump + longest_jump][window] =
          static_cast<std::uint16_t>(window ^ pack(digits, window_digits));
    }
    ranks_[0][window] = static_cast<std::uint16_t>(lehmer::rank_of(unpack(window), tile_count_));
    ranks_[1][window] =
        static_cast<std::uint16_t>(lehmer::rank_of(unpack(window * window_values), tile_count_));
  }
}

PatternKey PatternIndex::key(const Board& board) const {
  CellSet free = 0;
  for (const Cell cell : board.shape().cells()) {
    free |= follows(board.at(cell)) ? 0 : only(cell);
  }
  return {.digits = pack(order_of(board, free), tile_count_),
          .free = static_cast<std::uint16_t>(free)};
}

std::uint32_t PatternIndex::pack(const lehmer::Digits& digits, int count) {
  std::uint32_t packed = 0;
  for (int i = 0; i < count; ++i) {
    packed |= (digits[i] % (1U << digit_bits)) << (digit_bits * i);
  }
  return packed;
}

lehmer::Digits PatternIndex::unpack(std::uint32_t packed) {
  lehmer::Digits digits{};
  for (int i = 0; packed != 0; ++i, packed >>= digit_bits) {
    digits[i] = static_cast<std::uint8_t>(packed % (1U << digit_bits));
  }
  return digits;
}

}  // namespace tilebase
