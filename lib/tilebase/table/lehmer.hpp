#pragma once

#include <array>
#include <cstdint>

#include "tilebase/puzzle/board.hpp"

namespace tilebase {

/// A Rank is a board's place in the lexicographic order of all boards of its shape. The blank is 0.
enum class Rank : std::uint64_t {};

constexpr std::uint64_t number(Rank rank) { return static_cast<std::uint64_t>(rank); }

Rank rank(const Board& board);
Board unrank(Shape shape, Rank rank);

inline constexpr auto factorial = [] {
  std::array<std::uint64_t, max_cells + 1> table{1};
  for (std::size_t n = 1; n < table.size(); ++n) {
    table[n] = n * table[n - 1];
  }
  return table;
}();

/// Returns how many boards of a shape can reach any one goal, which is half of them. Throws
/// InputError past `max_cells`, where the number soon outgrows a word.
constexpr std::uint64_t solvable_count(Shape shape) {
  if (shape.cell_count() > max_cells) {
    require_packable(shape);
  }
  return factorial[shape.cell_count()] / 2;
}

/// Returns the bits without bit number `at`. Those above it move down.
constexpr std::uint64_t without_bit(std::uint64_t bits, int at, int width = 1) {
  const std::uint64_t below = (std::uint64_t{1} << (width * at)) - 1;
  return (bits & below) | ((bits >> width) & ~below);
}

/// Undoes that, with a 0. With a `width`, both take so many bits for a place.
constexpr std::uint64_t with_gap(std::uint64_t bits, int at, int width = 1) {
  const std::uint64_t below = (std::uint64_t{1} << (width * at)) - 1;
  return (bits & below) | ((bits & ~below) << width);
}

namespace lehmer {

/// Digits hold the Lehmer code of an order: digit i counts the later items that are smaller than
/// item i. Read in the factorial number system they give its rank, and their sum gives its parity.
using Digits = std::array<std::uint8_t, max_cells>;

Digits digits_of(std::uint64_t rank, int count);
std::uint64_t rank_of(const Digits& digits, int count);
bool is_odd(const Digits& digits);

/// Takes the item at position `from` out and puts it back at position `to`. Only the digits from
/// one position to the other change, and they depend on no others: the whole BFS rests on this.
void rotate(Digits& digits, int from, int to);

struct Code {
  std::uint64_t rank;
  /// A whole word, since g++ 12 at -O2 can lose a bool in this place when `rank` is unused.
  std::uint64_t inversions;

  [[nodiscard]] bool is_odd() const { return inversions % 2 == 1; }
};

/// Ranks an order of the values `first` to `first + count - 1`, given as nibbles from the lowest.
/// It takes linear time, as the ranking of Korf and Schultze (2005) does.
inline Code encode(std::uint64_t nibbles, int count, int first) {
  // Nibble v of `smaller` counts the values below v that have not been seen.
  std::uint64_t smaller = 0xFEDC'BA98'7654'3210ULL << (4 * first);
  std::uint64_t rank = 0;
  std::uint64_t sum = 0;
  for (int left = count - 1; left > 0; --left, nibbles >>= 4U) {
    const auto shift = 4 * (nibbles & 0xFU);
    const std::uint64_t digit = (smaller >> shift) & 0xFU;
    smaller -= 0x1111'1111'1111'1110ULL << shift;
    rank += digit * factorial[left];
    sum += digit;
  }
  return {.rank = rank, .inversions = sum};
}

/// Undoes `encode`: returns the order that has these digits, as nibbles from the lowest.
std::uint64_t decode(const Digits& digits, int count, int first);

}  // namespace lehmer
}  // namespace tilebase
