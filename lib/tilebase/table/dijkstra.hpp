#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <vector>

#include "tilebase/support/buffer.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/table/table.hpp"

namespace tilebase {

/// A Waiting board takes one word: its own, with the cell that the blank came from in the bits
/// above.
struct Waiting {
  static constexpr int board_bits = 4 * max_table_cells;

  Waiting(PackedBoard board, Cell from)
      : word(board.word() | (static_cast<std::uint64_t>(from) << board_bits)) {}
  [[nodiscard]] PackedBoard board(Shape shape) const {
    return {shape, word % (std::uint64_t{1} << board_bits)};
  }
  [[nodiscard]] Cell from() const { return static_cast<Cell>(word >> board_bits); }

  std::uint64_t word;
};

/// Computes the bytes of the complete table for a metric with costs. It is textbook/dijkstra.hpp
/// with buckets: all the costs that wait are within one move of the least, so a
/// ring with a list for each takes the place of a heap. Throws Stopped.
inline Buffer backward_dijkstra(const Board& goal, const Metric& metric,
                                const WorkOptions& options) {
  const Shape shape = goal.shape();
  const BoardIndex index(goal);
  const std::size_t width = entry_bytes(shape, metric);
  Buffer table = dense_buffer(index.size() * width);

  std::vector<std::deque<Waiting>> ring(std::bit_ceil(metric.greatest_cost(shape) + 1U));
  std::array<std::uint8_t*, 32> entries{};
  ring[0].emplace_back(goal.packed(), goal.blank());
  StopPoller poller(options.stop);
  for (std::size_t distance = 0, done = 0; done < index.size(); ++distance) {
    auto& bucket = ring[distance % ring.size()];
    for (std::size_t taken = 0; !bucket.empty(); bucket.pop_front(), poller.step(), ++taken) {
      // The entries of the next few boards are asked for together, so that their cache misses
      // overlap.
      for (std::size_t i = 0;
           taken % entries.size() == 0 && i < std::min(entries.size(), bucket.size()); ++i) {
        entries[i] = &table.as()[index.find(bucket[i].board(shape)).value() * width];
        __builtin_prefetch(entries[i]);
      }
      const PackedBoard board = bucket.front().board(shape);
      const std::span entry(entries[taken % entries.size()], width);
      // Only the goal is at distance 0, so any other entry is 0 until it is found.
      if (std::ranges::max(entry) != 0 || (distance > 0 && board == goal.packed())) {
        continue;
      }
      std::ranges::generate(entry, [shift = -8, distance]() mutable {
        return static_cast<std::uint8_t>(distance >> (shift += 8));
      });
      ++done;
      for (const Move move : all_moves) {
        if (const auto cell = shape.neighbour(board.blank(), move);
            cell && *cell != bucket.front().from()) {
          const int cost = metric.cost(board.at(*cell), opposite(move));
          ring[(distance + cost) & (ring.size() - 1)].emplace_back(board.slid_from(*cell),
                                                                   board.blank());
        }
      }
    }
    options.report(static_cast<double>(done) / static_cast<double>(index.size()));
  }
  return table;
}

}  // namespace tilebase
