#pragma once

#include <climits>
#include <map>
#include <unordered_map>

#include "tilebase/puzzle/metric.hpp"

namespace tilebase::textbook {

/// Dijkstra's algorithm (1959), backwards from the goal, returns the distance of every board that
/// can reach it, in any metric. It may be told to end at a distance, or after so many boards.
///
/// It takes the waiting board of least cost. No move is free, so nothing that still waits can lead
/// to that board more cheaply. The fast forms are table/dijkstra.hpp and table/multi_tile_bfs.hpp.
inline std::unordered_map<Board, int> dijkstra(const Board& goal, const Metric& metric,
                                               int farthest = INT_MAX,
                                               std::size_t most = SIZE_MAX) {
  const Metric backwards = metric.reversed();  // The search makes each move the other way.
  std::unordered_map<Board, int> distances;
  for (std::multimap<int, Board> frontier{{0, goal}};
       !frontier.empty() && frontier.begin()->first <= farthest && distances.size() < most;
       frontier.erase(frontier.begin())) {
    const int distance = frontier.begin()->first;
    if (const Board& board = frontier.begin()->second; distances.emplace(board, distance).second) {
      backwards.for_each_successor(board, [&](const Successor& next) {
        frontier.emplace(distance + next.cost, next.board);
      });
    }
  }
  return distances;
}

}  // namespace tilebase::textbook
