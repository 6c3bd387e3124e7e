#include "tilebase/table/lehmer.hpp"

#include <numeric>
#include <utility>

namespace tilebase {

Rank rank(const Board& board) {
  return Rank{lehmer::encode(board.word(), board.shape().cell_count(), 0).rank};
}

Board unrank(Shape shape, Rank rank) {
  const int count = shape.cell_count();
  return Board::from_word(shape, lehmer::decode(lehmer::digits_of(number(rank), count), count, 0));
}

namespace lehmer {
namespace {

/// Updates the digits of two neighbouring items for their exchange. The first item is the larger
/// exactly when its digit is. Only the larger's count changes, as the smaller passes it.
void exchange(std::uint8_t& first, std::uint8_t& second) {
  if (first > second) {
    --first;
  } else {
    ++second;
  }
  std::swap(first, second);
}

}  // namespace

Digits digits_of(std::uint64_t rank, int count) {
  Digits digits{};
  // Once the loop is unrolled, each division is by a constant, and so becomes a multiplication.
#pragma GCC unroll 16
  for (int radix = 2; radix <= max_cells; ++radix) {
    if (radix <= count) {
      digits[count - radix] = static_cast<std::uint8_t>(rank % radix);
      rank /= radix;
    }
  }
  return digits;
}

std::uint64_t rank_of(const Digits& digits, int count) {
  std::uint64_t rank = 0;
  for (int i = 0; i < count; ++i) {
    rank += digits[i] * factorial[count - 1 - i];
  }
  return rank;
}

bool is_odd(const Digits& digits) { return std::reduce(digits.begin(), digits.end(), 0) % 2 == 1; }

void rotate(Digits& digits, int from, int to) {
  for (int i = from; i < to; ++i) {
    exchange(digits[i], digits[i + 1]);
  }
  for (int i = from; i > to; --i) {
    exchange(digits[i - 1], digits[i]);
  }
}

std::uint64_t decode(const Digits& digits, int count, int first) {
  std::uint64_t unused = 0xFEDC'BA98'7654'3210ULL >> (4 * first);
  std::uint64_t nibbles = 0;
  for (int i = 0; i < count; ++i) {
    nibbles |= ((unused >> (4 * digits[i])) & 0xFU) << (4 * i);
    unused = without_bit(unused, digits[i], 4);
  }
  return nibbles;
}

}  // namespace lehmer
}  // namespace tilebase
