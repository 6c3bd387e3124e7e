// Lends pattern databases to a user's search, as a function that shows nothing of their ranking.

#include <fmt/format.h>

#include "tilebase/oracle/distance_source.hpp"
#include "tilebase/pattern/pattern_estimator.hpp"

namespace tilebase {
namespace {

[[noreturn]] void refuse_patterns(const std::string& why) {
  throw InputError(ErrorCode::bad_option, why, {{"option", "heuristic"}});
}

/// With two tiles left out, their exchange makes every placing of the pattern a solvable one.
int most_in_a_pattern(Shape shape) {
  return std::min(largest_pattern(shape), shape.cell_count() - 3);
}

TilePatterns halves_of(Shape shape) {
  const int run = std::min(shape.cell_count() / 2, most_in_a_pattern(shape));
  TilePatterns halves;
  for (int tile = 1; tile < shape.cell_count(); ++tile) {
    ((tile - 1) % run == 0 ? halves.emplace_back() : halves.back()).push_back(tile);
  }
  return halves;
}

/// Returns the set for the goal as the route translates it.
PatternSet set_of_tiles(const TilePatterns& patterns, const Board& goal, const Route& route) {
  const int last = goal.shape().cell_count() - 1;
  const int most = most_in_a_pattern(goal.shape());
  Partition partition;
  for (CellSet taken = 0; const std::vector<int>& pattern : patterns) {
    if (pattern.empty() || std::ssize(pattern) > most) {
      refuse_patterns(fmt::format("a pattern on {} has from 1 to {} tiles, and one has {}",
                                  to_string(goal.shape()), most, pattern.size()));
    }
    for (CellSet& cells = partition.emplace_back(); const int tile : pattern) {
      if (tile < 1 || tile > last) {
        refuse_patterns(fmt::format("the tiles are 1 to {}, and {} is none of them", last, tile));
      }
      const Cell home = home_of(static_cast<Tile>(tile), goal);
      if (holds(taken, home)) {
        refuse_patterns(fmt::format("patterns share no tile, and {} comes twice", tile));
      }
      taken |= only(home);
      cells |= only(route.translation.forward(goal.slid_from(home)).blank());
    }
  }
  return PatternSet::of(route.translation.forward(goal), {partition});
}

}  // namespace

std::function<double(const Board&)> Oracle::pattern_heuristic(const TilePatterns& patterns) const {
  const std::optional<Route>& route = distances_->route;
  if (!route || !metric().is_single_tile()) {
    refuse_patterns(fmt::format(
        "pattern databases are a heuristic only in the single-tile metric, on up to {} cells",
        max_pattern_cells));
  }
  auto databases = patterns.empty() ? distances_->databases(stop_) : nullptr;
  // A set that is for a goal so many moves from ours may overestimate by that much.
  const int detour = databases ? route->detour : 0;
  if (!databases) {
    const auto set =
        set_of_tiles(patterns.empty() ? halves_of(goal_.shape()) : patterns, goal_, *route);
    WorkOptions work = route->cache->options.work;
    work.stop = stop_;
    databases = route->cache->get<PatternDatabases>(*route->table, set, bytes_of(set), stop_, [&] {
      return std::make_shared<PatternDatabases>(set, TableBytes(compute_patterns(set, work)),
                                                stop_);
    });
  }
  return [estimator = PatternEstimator(databases), detour, goal = goal_,
          translation = route->translation](const Board& board) {
    require_same_shape(board, goal);
    return std::max(estimator.of(translation.forward(board)) - detour, 0);
  };
}

}  // namespace tilebase
