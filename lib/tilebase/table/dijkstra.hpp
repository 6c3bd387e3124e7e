#pragma once

#include <cstring>
#include <deque>
#include <vector>

#include <boost/dynamic_bitset.hpp>

#include "tilebase/support/buffer.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/table/table.hpp"

namespace tilebase {

/// Computes the bytes of the complete table for a metric with costs. It is textbook/dijkstra.hpp
/// with buckets: all the costs that wait are within one move of the least, so a
/// ring with a list for each takes the place of a heap. Throws Stopped.
inline Buffer backward_dijkstra(const Board& goal, const Metric& metric,
                                const WorkOptions& options) {
  const Shape shape = goal.shape();
  const BoardIndex index(goal);
  const std::size_t width = entry_bytes(shape, metric);
  Buffer table = dense_buffer(index.size() * width);
  boost::dynamic_bitset<> seen(index.size());

  // A board waits as its word, with the cell that the blank came from in the bits above.
  constexpr int word_bits = 4 * max_table_cells;
  const auto waiting = [](PackedBoard board, Cell from) {
    return board.word() | (std::uint64_t{number(from) + 0U} << word_bits);
  };
  std::vector<std::deque<std::uint64_t>> ring(metric.greatest_cost(shape) + 1);
  ring[0].push_back(waiting(goal.packed(), goal.blank()));
  StopPoller poller(options.stop);
  for (std::size_t distance = 0, done = 0; done < index.size(); ++distance) {
    for (auto& bucket = ring[distance % ring.size()]; !bucket.empty();
         bucket.pop_front(), poller.step()) {
      const PackedBoard board(shape, bucket.front() % (std::uint64_t{1} << word_bits));
      const std::size_t place = index.find(board).value();
      if (seen.test_set(place)) {
        continue;
      }
      std::memcpy(&table.as()[place * width], &distance, width);
      ++done;
      for (const Move move : all_moves) {
        if (const auto cell = shape.neighbour(board.blank(), move);
            cell && *cell != static_cast<Cell>(bucket.front() >> word_bits)) {
          const int cost = metric.cost(board.at(*cell), opposite(move));
          ring[(distance + cost) % ring.size()].push_back(
              waiting(board.slid_from(*cell), board.blank()));
        }
      }
    }
    options.report(static_cast<double>(done) / static_cast<double>(index.size()));
  }
  return table;
}

}  // namespace tilebase
