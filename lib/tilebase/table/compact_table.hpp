#pragma once

#include <algorithm>
#include <optional>

#include "tilebase/support/buffer.hpp"
#include "tilebase/table/bfs.hpp"
#include "tilebase/table/board_index.hpp"

namespace tilebase {

/// A CompactTable is a complete table that takes one bit for each board, where Table takes a byte.
///
/// The blank's cell gives a distance's lowest bit, and this table gives the next. Every neighbour
/// is one nearer or one farther, and those two differ in that bit, so a path is found by stepping
/// to a nearer neighbour until the goal is reached. A distance therefore costs a whole walk.
/// Breyer and Korf (2010) keep values modulo 3, in 1.6 bits; here the parity saves the rest.
class CompactTable {
 public:
  /// Computes the table for an upright goal of at least six cells.
  CompactTable(const Board& goal, const WorkOptions& options) : goal_(goal.packed()), index_(goal) {
    const StateSpace space(goal, all_cells(goal.shape()) & ~only(goal.blank()));
    record_second_bits(space, options, bits_.as<Word>());
  }

  /// Returns the same path as a Table's parent moves give, or nothing if the board is unsolvable.
  [[nodiscard]] std::optional<Path> path(PackedBoard board) const {
    if (!index_.find(board)) {
      return std::nullopt;
    }
    Path path;
    for (int here = low_bits(board); board != goal_; here = (here + 3) % 4) {
      const auto is_nearer = [&](Move move) {
        const auto next = board.moved(move);
        return next && low_bits(*next) == (here + 3) % 4;
      };
      // Some move leads nearer, so the last needs no test.
      path.push_back(*std::find_if(all_moves.begin(), all_moves.end() - 1, is_nearer));
      board = board.moved(path.back()).value();
    }
    return path;
  }

  [[nodiscard]] std::size_t held() const { return bits_.size(); }

 private:
  /// Returns the distance of a solvable board, modulo 4.
  [[nodiscard]] int low_bits(PackedBoard board) const {
    const std::size_t index = index_.find(board).value();
    const Word bit = (bits_.as<Word>()[index / ranks_per_word] >> (index % ranks_per_word)) & 1U;
    return (2 * static_cast<int>(bit)) + (index_.has_odd_distance(board.blank()) ? 1 : 0);
  }

  PackedBoard goal_;
  BoardIndex index_;
  Buffer bits_ = dense_buffer(index_.size() / ranks_per_word * sizeof(Word));
};

}  // namespace tilebase
