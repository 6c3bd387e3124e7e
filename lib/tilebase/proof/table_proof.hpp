#pragma once

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "tilebase/table/bfs.hpp"
#include "tilebase/table/table.hpp"

namespace tilebase {

[[noreturn]] inline void refute(const Table& table, const Board& board, std::string_view fault) {
  table.bytes().report_damage(fmt::format("{} {}", to_string(board), fault));
}

inline void prove_entry(const Table& table, std::size_t index) {
  const PackedBoard board = table.index().board(index);
  const Entry entry = table.entry(index, board.blank());
  if ((entry.distance == 0) != (board == table.goal().packed())) {
    refute(table, board, "has the wrong distance");
  }
  bool has_parent = entry.distance == 0;
  for (const Move move : all_moves) {
    // Checking only down and right meets each pair of neighbours once. The parent move is extra.
    const bool needed = move == Move::down || move == Move::right || move == entry.parent_move;
    if (const auto next = needed ? board.moved(move) : std::nullopt) {
      const auto other = table.find(*next);
      if (!other || std::abs(other->distance - entry.distance) != 1) {
        refute(table, board, "is not one nearer or farther than its neighbour");
      }
      has_parent = has_parent || (move == entry.parent_move && other->distance < entry.distance);
    }
  }
  if (!has_parent) {
    refute(table, board, "has a parent move that does not lead nearer the goal");
  }
}

/// With no parent moves, each distance must be the least of a move's cost plus the distance after
/// it. No move is free, so only the true distances fit that everywhere.
inline void prove_least_cost(const Table& table, std::size_t index) {
  const PackedBoard board = table.index().board(index);
  int least = board == table.goal().packed() ? 0 : INT_MAX;
  table.metric().for_each_successor(board, [&](const Successor& next) {
    least = std::min(least, next.cost + table.distance(next.board.packed()));
  });
  if (table.distance(board) != least) {
    refute(table, board, "is not as far as its best move makes it");
  }
}

/// Proves a complete table right without any search, or throws DatabaseError with the first fault.
///
/// If only the goal has distance 0, and every other board's parent move leads one nearer, then a
/// path of each stored length exists. If neighbours also differ by exactly 1, no path is shorter.
/// All n!/2 solvable boards are checked. The proof does not use the shuffles that made the table.
inline void prove(const Table& table, const WorkOptions& options = {}) {
  constexpr std::size_t block = 1U << 16U;
  std::ignore = table.bytes().whole(options.stop);
  const std::size_t size = table.index().size();
  const std::size_t blocks = (size + block - 1) / block;
  parallel_for(blocks, options.threads, [&](std::size_t item, int worker) {
    options.stop.throw_if_due();
    for (std::size_t index = item * block; index < std::min(size, (item + 1) * block); ++index) {
      table.metric().is_single_tile() ? prove_entry(table, index) : prove_least_cost(table, index);
    }
    if (worker == 0) {
      options.report(static_cast<double>(item) / static_cast<double>(blocks));
    }
  });
}

}  // namespace tilebase
