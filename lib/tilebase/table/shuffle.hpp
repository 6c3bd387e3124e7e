#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "tilebase/table/orders.hpp"

namespace tilebase {

/// A bit for each rank, cut into segments. The words of a segment that is not live count as zero.
struct SegmentedBits {
  std::span<const Word> words;
  std::span<const std::uint8_t> live;
};

/// What one slide does to every rank at once.
///
/// Read the tiles in row order. A sideways slide leaves the order alone, and a vertical one takes
/// a tile past at most three others. That changes a short window of Lehmer digits, so it permutes
/// the ranks in the same way within each block that shares the digits before the window, and keeps
/// together each run of ranks that differ only after it. Long runs are copied as whole words.
/// Short ones are moved by a list of masks and shifts, the same list for every block.
class Shuffle {
 public:
  /// The slide takes the tile at position `from` of the order to position `to`. For halved ranks,
  /// `odd` is the parity of the orders before the slide.
  Shuffle(Orders orders, int from, int to, bool odd);

  /// For each rank of one segment, ORs into `out` the bit that `source` has for the rank that the
  /// slide leads to. Returns false if it read nothing live.
  [[nodiscard]] bool pull(const SegmentedBits& source, std::size_t segment,
                          std::span<Word> out) const;

 private:
  /// Where a run of whole words is found, from the start of its period.
  struct Run {
    std::uint32_t segment;
    std::uint32_t word;
  };

  /// Bits that go from one word of a block to another, all by the same rotation.
  struct Piece {
    Word mask;
    std::uint16_t source;
    std::uint16_t target;
    std::int32_t shift;
  };

  [[nodiscard]] std::size_t rank_after(std::size_t rank, int tail, bool odd) const;
  void plan_runs(int run_tiles, int period_tiles);
  [[nodiscard]] std::vector<Piece> plan_pieces(int run_tiles, int block_tiles, bool odd) const;
  void plan_parities(int block_tiles);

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

  /// When the window holds the digit that halving drops, that digit follows from the parity of the
  /// digits before the block. There is then a list for even blocks and another for odd ones.
  std::array<std::vector<Piece>, 2> pieces_;
  std::vector<Word> odd_blocks_;
  std::size_t block_words_ = 0;
};

}  // namespace tilebase
