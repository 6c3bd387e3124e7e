#pragma once

#include <fmt/format.h>

#include "tilebase/oracle/distance_source.hpp"
#include "tilebase/oracle/population.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/table/table.hpp"
#include "tilebase/tableless/optimal_walks.hpp"
#include "tilebase/textbook/dijkstra.hpp"

namespace tilebase {

// How many boards can be held at once, and a list of the few that lie near a goal.

/// Returns the number of boards that can reach a goal, or the largest number above `max_cells`.
inline std::uint64_t half_of_all(Shape shape) {
  return capabilities(shape).is_packed ? solvable_count(shape) : UINT64_MAX;
}

/// Throws InputError if this shape has too many boards to list them all.
inline void require_listable(Shape shape) {
  if (!capabilities(shape).is_listable) {
    throw InputError(ErrorCode::too_many,
                     fmt::format("{}, too many to judge every one; the limit is {} cells",
                                 describe_count(shape), max_listed_cells),
                     {{"limit", std::to_string(max_listed_cells)}});
  }
}

/// Throws InputError if this many boards are more than can be sampled from this shape's at once.
inline void require_drawable(Shape shape, std::uint64_t count,
                             std::uint64_t limit = Population::max_draws) {
  if (count > limit && !capabilities(shape).is_listable) {
    throw InputError(ErrorCode::too_many,
                     fmt::format("at most {} boards of {} can be sampled at once",
                                 with_commas(limit), to_string(shape)),
                     {{"limit", std::to_string(limit)}});
  }
}

/// The boards in memory have at most this many cells in all, which take 100 MB.
inline constexpr std::uint64_t most_cells_held = 50'000'000;

/// Does the same for boards that are all kept in memory, where fewer large ones fit.
inline void require_holdable(Shape shape, std::uint64_t count) {
  require_drawable(shape, count,
                   std::min(Population::max_draws, most_cells_held / shape.cell_count()));
}

/// Tells whether the boards within this distance of the goal are few enough for `list_near`.
// The walks are at least as many as the boards, and are quickly counted.
inline bool can_list_near(const Board& goal, int distance) {
  const std::uint64_t most_boards =
      std::min(2 * Population::max_draws, most_cells_held / goal.shape().cell_count());
  constexpr int beyond_any_list = 40;
  return distance < beyond_any_list &&
         UniformWalks(goal, 0, distance).count() <= static_cast<double>(most_boards);
}

inline bool comes_before(const Board& a, const Board& b) {
  const auto cells = a.shape().cells();
  const auto first =
      std::ranges::find_if(cells, [&](Cell cell) { return a.at(cell) != b.at(cell); });
  return first != cells.end() && a.at(*first) < b.at(*first);
}

/// Lists the boards at these distances in lexicographic order, by a breadth-first search with no
/// table. Throws InputError if they are too many, or Stopped.
// A move leads one nearer or one farther, so a neighbour is new unless it is in the layer before.
inline std::vector<Board> list_near(const Board& goal, DistanceRange distances, const Stop& stop) {
  if (distances.least > distances.most) {
    return {};
  }
  if (!can_list_near(goal, distances.most)) {
    throw InputError(ErrorCode::no_complete_table,
                     fmt::format("{} has no complete table, and too many boards within {} to list",
                                 to_string(goal.shape()), counted(distances.most, "move")),
                     {{"size", to_string(goal.shape())}});
  }
  StopPoller poller(stop);
  const auto in_order = [&](const Board& a, const Board& b) {
    poller.step(goal.shape().cell_count() / 8);
    return comes_before(a, b);
  };
  std::vector<Board> listed;
  std::vector<Board> nearer;
  std::vector<Board> layer{goal};
  for (int distance = 0; distance <= distances.most; ++distance) {
    if (distances.contains(distance)) {
      const auto middle = listed.insert(listed.end(), layer.begin(), layer.end());
      std::ranges::inplace_merge(listed, middle, in_order);
    }
    std::vector<Board> farther;
    for (std::size_t i = 0; i < layer.size() && distance < distances.most; ++i) {
      for (const Move move : all_moves) {
        const auto next = layer[i].moved(move);
        if (next && !std::ranges::binary_search(nearer, *next, in_order)) {
          farther.push_back(*next);
        }
      }
    }
    std::ranges::sort(farther, in_order);
    farther.erase(std::ranges::unique(farther).begin(), farther.end());
    nearer = std::exchange(layer, std::move(farther));
  }
  return listed;
}

/// Does the same in another metric, where nothing tells beforehand how many there are. So it gives
/// up soon, and then returns nothing.
inline std::optional<std::vector<Board>> list_near(const Oracle& oracle, DistanceRange distances) {
  const std::size_t most = 500'000 / oracle.goal().shape().cell_count();
  const auto near = textbook::dijkstra(oracle.goal(), oracle.metric(), distances.most, most);
  std::vector<Board> listed;
  for (const auto& [board, distance] : near) {
    distances.contains(distance) ? listed.push_back(board) : void();
  }
  std::ranges::sort(listed, comes_before);
  return near.size() < most ? std::optional(listed) : std::nullopt;
}

}  // namespace tilebase
