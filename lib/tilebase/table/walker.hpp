#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>

#include "tilebase/support/buffer.hpp"
#include "tilebase/table/descent.hpp"
#include "tilebase/table/table.hpp"

namespace tilebase {

/// Lists, for each byte of a packed path, the four moves that it holds.
inline constexpr auto moves_of_byte = [] {
  std::array<std::array<Move, 4>, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    for (std::size_t i = 0; i < 4; ++i) {
      table[byte][i] = static_cast<Move>((byte >> (2 * i)) & 3U);
    }
  }
  return table;
}();

inline Path unpack(std::uint64_t packed) {
  Path moves(4 * sizeof packed);
  for (std::size_t byte = 0; byte < sizeof packed; ++byte) {
    std::memcpy(&moves[4 * byte], moves_of_byte[(packed >> (8 * byte)) & 0xFFU].data(), 4);
  }
  moves.resize(std::bit_width(packed) / 2);
  return moves;
}

/// A Walker reads optimal paths off a table by following parent moves, where it has them. It checks
/// that each move is legal and leads one nearer, and that distance 0 is the goal, so a wrong table
/// throws rather than misleads. It is safe to share between threads.
class Walker {
 public:
  explicit Walker(const Table& table) : table_(table) {
    if (table.goal().shape() == eight_puzzle && table.metric().is_single_tile()) {
      walked_ = Buffer(table.index().size() * sizeof(PackedPath));
    }
  }

  /// Returns nothing if the board is unsolvable.
  [[nodiscard]] std::optional<Path> path(PackedBoard board) const {
    const auto index = table_.index().find(board);
    if (!index) {
      return std::nullopt;
    }
    if (walked_.size() > 0 && is_in_batch()) {
      return unpack(packed_path(board, *index));
    }
    if (!table_.metric().is_single_tile()) {
      const auto distance_of = [&](const Board& each) { return table_.distance(each.packed()); };
      Descent<decltype(distance_of)> descent{table_.goal(), table_.metric(), distance_of};
      descent.run(board, distance_of(board)) ? void() : table_.bytes().report_damage(dead_end);
      return descent.kept.front();
    }
    Position here = position(board, *index);
    Path path;
    path.reserve(here.entry.distance);
    for (; here.entry.distance > 0; here = step(here)) {
      path.push_back(here.entry.parent_move);
    }
    require_goal(here);
    return path;
  }

  /// Returns the most bytes of memory that the walker may come to use.
  [[nodiscard]] std::size_t held() const { return walked_.size(); }

 private:
  struct Position {
    PackedBoard board;
    std::size_t index;
    Entry entry;
  };

  /// A PackedPath has two bits a move, the first lowest, below a leading 1. Zero means unknown.
  using PackedPath = std::uint64_t;
  static constexpr int longest_packed = 31;

  // Each page of `walked_` costs a page fault when first used, which only many walks earn back.
  [[nodiscard]] bool is_in_batch() const {
    constexpr int few = 100;
    if (early_walks_.load(std::memory_order_relaxed) >= few) {
      return true;
    }
    ++early_walks_;
    return false;
  }

  [[nodiscard]] Position position(PackedBoard board, std::size_t index) const {
    return {.board = board, .index = index, .entry = table_.entry(index, board.blank())};
  }

  [[nodiscard]] Position step(const Position& from) const {
    const auto board = from.board.moved(from.entry.parent_move);
    const auto index = board ? table_.index().find(*board) : std::nullopt;
    if (!board || !index) {
      table_.bytes().report_damage("the parent move of " + to_string(from.board) + " is illegal");
    }
    const Position next = position(*board, *index);
    if (next.entry.distance != from.entry.distance - 1) {
      table_.bytes().report_damage("the parent move of " + to_string(from.board) +
                                   " does not lead nearer the goal");
    }
    return next;
  }

  void require_goal(const Position& end) const {
    if (end.board != table_.goal().packed()) {
      table_.bytes().report_damage(to_string(end.board) + " has distance 0 and is not the goal");
    }
  }

  // The recursion is as deep as the distance, which falls at each step.
  // NOLINTNEXTLINE(misc-no-recursion)
  [[nodiscard]] PackedPath packed_path(PackedBoard board, std::size_t index) const {
    const std::atomic_ref known(walked_.as<PackedPath>()[index]);
    PackedPath path = known.load(std::memory_order_relaxed);
    if (path != 0) {
      return path;
    }
    const Position here = position(board, index);
    if (here.entry.distance > longest_packed) {
      table_.bytes().report_damage(to_string(board) + " has an impossible distance");
    }
    if (here.entry.distance == 0) {
      require_goal(here);
      path = 1;
    } else {
      const Position next = step(here);
      path = (packed_path(next.board, next.index) << 2U) | number(here.entry.parent_move);
    }
    known.store(path, std::memory_order_relaxed);
    return path;
  }

  const Table& table_;
  /// Remembers each path that has been walked and checked, for the 8-puzzle only, whose paths
  /// fit in a word. In a batch, nearly every walk meets one of them within a step or two.
  Buffer walked_;
  mutable std::atomic<int> early_walks_ = 0;
};

}  // namespace tilebase
