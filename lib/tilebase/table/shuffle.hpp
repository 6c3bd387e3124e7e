#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "tilebase/support/buffer.hpp"
#include "tilebase/table/orders.hpp"

namespace tilebase {

/// SegmentedBits hold a bit for each rank, in segments. A segment that is not live counts as zeros.
struct SegmentedBits {
  std::span<const Word> words;
  std::span<const std::uint8_t> live;
};

/// A Bitset owns such bits. At first they are zeros, and no segment is live.
struct Bitset {
  Bitset(std::size_t segments, Orders orders) : length(orders.segment_words()), live(segments) {}

  [[nodiscard]] std::span<Word> operator[](std::size_t segment) const {
    return words.as<Word>().subspan(segment * length, length);
  }
  [[nodiscard]] SegmentedBits from(std::size_t segment) const {
    return {words.as<Word>().subspan(segment * length), std::span(live).subspan(segment)};
  }
  [[nodiscard]] bool is_live() const { return std::ranges::count(live, 1) > 0; }

  std::size_t length;  ///< The words of one segment.
  std::vector<std::uint8_t> live;
  Buffer words = dense_buffer(live.size() * length * sizeof(Word));
};

/// A Shuffle is what one slide does to the ranks of all boards at once. It lets the BFS move a
/// whole set of boards, held as a bit for each rank, without ever looking at one of them.
///
/// Take the 2x3 boards that have the blank at the bottom right, and read their tiles in row order.
/// A sideways slide leaves that order alone, so no rank changes. When the blank goes up, the third
/// tile slides down, and so passes the two after it:
///
///     a b c      a b _      The order a b c d e
///     d e _  ->  d e c      becomes   a b d e c.
///
/// We rank the order of the five tiles, without the blank. Its Lehmer digit for a tile counts the
/// later tiles that are smaller, and the rank is 4! a' + 3! b' + 2! c' + 1! d' for the digits a' to
/// d'. The same tiles follow a and b as before, so their digits stay. Only a window of three digits
/// changes, in a way that depends on nothing but those three. They make the rank modulo 6:
///
///     before   digits   rank      after   digits   rank
///     12345    00000    0         12453   00110    3
///     12354    00010    1         12543   00210    5
///     12435    00100    2         12354   00010    1
///     12453    00110    3         12534   00200    4
///     12534    00200    4         12345   00000    0
///     12543    00210    5         12435   00100    2
///
/// The next six ranks, 13245 to 13542, move in just the same way (6 -> 9, 7 -> 11 and so on), and
/// so does every group of six. The BFS asks of each board whether the slide leads from it into the
/// frontier, so bits go against the arrows: rank 0 pulls the frontier's bit 3, rank 6 its bit 9.
/// One mask of bits 3, 9, 15... and one shift by 3 do that for all ten groups in a word of 60
/// ranks. We call such a mask and shift a piece, and six pieces do the whole slide.
///
/// On a larger board, tiles also follow the window. Their digits stay too, so ranks that differ
/// only there move together, as a run. Long runs are copied as whole words. Short ones are moved by
/// pieces, within a block: the fewest whole words after which the same pieces apply again.
///
/// The example keeps all 120 orders, as a pattern database does. Only half of them are solvable, so
/// a complete table also halves every rank. orders.hpp explains that, and what a segment is.
class Shuffle {
 public:
  /// A Piece is the bits that go from one word of a block to another, all by the same rotation.
  struct Piece {
    Word mask;
    std::uint16_t source;
    std::uint16_t target;
    std::int32_t shift;
  };

  /// The slide takes the tile at position `from` of the order to position `to`. For halved ranks,
  /// `odd` is the parity of the orders before the slide.
  Shuffle(Orders orders, int from, int to, bool odd);

  /// For each rank of one segment, ORs into `out` the bit that `source` has for the rank that the
  /// slide leads to. Returns false if it read nothing live.
  [[nodiscard]] bool pull(const SegmentedBits& source, std::size_t segment,
                          std::span<Word> out) const;

  /// Does the same where all the ranks are in one segment, whose words begin at `source`.
  void pull_whole(const Word* source, std::span<Word> out) const;

 private:
  /// A Run says where a run of whole words is read from. It counts from the start of its period,
  /// which is the stretch of whole segments after which the shuffle repeats itself.
  struct Run {
    std::uint32_t segment;
    std::uint32_t word;
  };

  [[nodiscard]] std::size_t rank_after(std::size_t rank, int tail, bool odd) const;
  void plan_runs(int run_tiles, int period_tiles);
  [[nodiscard]] std::vector<Piece> plan_pieces(int run_tiles, int block_tiles, bool odd) const;

  [[nodiscard]] bool pull_runs(const SegmentedBits& source, std::size_t segment,
                               std::span<Word> out) const;
  void pull_pieces(std::span<const Piece> pieces, std::span<const Word> source,
                   std::span<Word> out) const;
  void pull_by_parity(std::span<const Word> source, std::size_t segment, std::span<Word> out) const;

  Orders orders_;
  int from_;
  int to_;

  std::vector<Run> runs_;
  std::size_t run_words_ = 0;
  std::size_t period_segments_ = 0;

  /// Halving a rank drops the digit of weight 1 (d' in the example). If that digit is in the
  /// window, it is recovered from the parity of the others, so even and odd blocks each have their
  /// pieces.
  std::array<std::vector<Piece>, 2> pieces_;
  std::vector<Word> odd_blocks_;
  std::size_t block_words_ = 0;
};

}  // namespace tilebase
