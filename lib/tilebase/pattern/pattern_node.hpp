#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tilebase/pattern/pattern_databases.hpp"
#include "tilebase/pattern/transposition_table.hpp"

namespace tilebase {

/// Slack counts, for each partition, how many more moves may raise its sum before f = g + h passes
/// the bound. A move that lowers the sum leaves f as it is, and one that raises it adds 2.
///
/// The counts are sliced by bit: plane n holds bit n of every partition's count. So a few
/// operations on words count down any number of partitions at once.
class Slack {
 public:
  /// May be called once for each partition, with a count below 256.
  void set(std::size_t partition, unsigned count) {
    tight_ |= count == 0 ? 1U << partition : 0;
    for (std::uint32_t n = 0; count >> n != 0; ++n) {
      planes_[n] |= ((count >> n) & 1U) << partition;
      planes_in_use_ = std::max(planes_in_use_, n + 1);
    }
  }

  /// Returns the partitions that have no slack, so that a rise rules the move out.
  [[nodiscard]] PartitionSet tight() const { return tight_; }

  /// Takes 1 from each of these partitions. Returns false if one of them had none.
  bool spend(PartitionSet raised) {
    PartitionSet borrow = raised;
    PartitionSet loose = 0;
    for (PartitionSet& plane : std::span(planes_).first(planes_in_use_)) {
      plane ^= borrow;
      borrow &= plane;
      loose |= plane;
    }
    tight_ |= raised & ~loose;
    return borrow == 0;
  }

  /// Adds 1 to each of these partitions, which must be all that there are.
  void grant(PartitionSet partitions) {
    for (std::uint32_t n = 0; partitions != 0; ++n) {
      planes_[n] ^= partitions;
      partitions &= ~planes_[n];
      planes_in_use_ = std::max(planes_in_use_, n + 1);
    }
    tight_ = 0;
  }

 private:
  PartitionSet tight_ = 0;
  std::uint32_t planes_in_use_ = 0;
  std::array<PartitionSet, 8> planes_{};
};

/// A PatternNode is a board in a search, with all that is needed to make its children.
struct alignas(64) PatternNode {
  static constexpr int moves_per_word = 32;
  static constexpr std::uint8_t no_move = all_moves.size();

  BoardCode code;
  std::array<std::uint8_t, max_pattern_cells> homes;  ///< The home of each cell's tile.
  std::int32_t score;   ///< A board that seems nearer the goal has a lower one.
  PartitionSet raised;  ///< The last move raised the sums of these.
  std::uint16_t depth;
  std::uint8_t blank;
  std::uint8_t last_move;
  Slack slack;
  Ticket ticket;      ///< For a lead, the search that found it.
  std::uint32_t top;  ///< It is below the top of its search that has this place.
  std::array<std::uint64_t, 3> first_moves;  ///< Each move takes two bits.
  alignas(32) std::array<PatternKey, max_patterns> keys;
  std::array<std::uint64_t, (max_pattern_distance / moves_per_word) - 3> later_moves;

  /// Copies another node, but little of what a search with so many patterns does not use.
  [[gnu::always_inline]] void copy_from(const PatternNode& other, std::size_t key_count) {
    using Block [[gnu::vector_size(32), gnu::may_alias]] = std::uint64_t;
    constexpr std::size_t at_once = sizeof(Block);
    const auto copy_block = [&](std::size_t offset) {
      *reinterpret_cast<Block*>(reinterpret_cast<char*>(this) + offset) =
          *reinterpret_cast<const Block*>(reinterpret_cast<const char*>(&other) + offset);
    };
    constexpr std::size_t always = offsetof(PatternNode, keys) + at_once;
#pragma GCC unroll 8
    for (std::size_t offset = 0; offset < always; offset += at_once) {
      copy_block(offset);
    }
    const std::size_t end = offsetof(PatternNode, keys) + (key_count * sizeof(PatternKey));
    for (std::size_t offset = always; offset < end; offset += at_once) {
      copy_block(offset);
    }
    if (other.depth >= first_moves.size() * moves_per_word) [[unlikely]] {
      later_moves = other.later_moves;
    }
  }

  /// Adds a move to the path. A word is shifted as it fills, so it needs no clearing.
  void push(Move move) {
    std::uint64_t& word = word_of_move(*this, depth++);
    word = (word << 2U) | number(move);
    last_move = static_cast<std::uint8_t>(move);
  }

  [[nodiscard]] Path path() const {
    Path path(depth);
    for (int i = 0; i < depth; ++i) {
      const int last_in_word = std::min(depth - 1, i | (moves_per_word - 1));
      path[i] = static_cast<Move>((word_of_move(*this, i) >> (2 * (last_in_word - i))) & 3U);
    }
    return path;
  }

 private:
  template <typename Node>
  static auto word_of_move(Node& node, unsigned move) -> decltype(node.first_moves[0]) {
    const std::size_t word = move / moves_per_word;
    return word < node.first_moves.size() ? node.first_moves[word]
                                          : node.later_moves[word - node.first_moves.size()];
  }
};

using Nodes = std::span<PatternNode* const>;

/// A PatternNodePool owns nodes. It hands out the one that was given back last, which is still
/// cached.
class PatternNodePool {
 public:
  /// Returns a copy of the node, for a search with so many patterns.
  [[nodiscard]] PatternNode* copy(const PatternNode& original, std::size_t key_count) {
    PatternNode* node = nullptr;
    take({&node, 1});
    node->copy_from(original, key_count);
    return node;
  }

  /// Fills a span of up to 256 with nodes.
  void take(std::span<PatternNode*> nodes) {
    if (free_.size() < nodes.size()) {
      grow();
    }
    std::ranges::copy(std::span(free_).last(nodes.size()), nodes.begin());
    free_.resize(free_.size() - nodes.size());
  }

  void give_back(Nodes nodes) { free_.insert(free_.end(), nodes.begin(), nodes.end()); }

  [[nodiscard]] std::size_t held() const { return count_ * sizeof(PatternNode); }

 private:
  /// Each block is as large as all before it, so a small search takes little memory.
  [[gnu::noinline]] void grow() {
    const std::size_t count = std::clamp<std::size_t>(count_, 256, 16384);
    count_ += count;
    const auto& block = blocks_.emplace_back(dense_buffer(count * sizeof(PatternNode)));
    for (std::size_t i = count; i-- > 0;) {
      free_.push_back(&block.as<PatternNode>()[i]);
    }
  }

  std::size_t count_ = 0;
  std::vector<Buffer> blocks_;
  std::vector<PatternNode*> free_;
};

}  // namespace tilebase
