#pragma once

#include <memory>

#include "tilebase/oracle/table_cache.hpp"
#include "tilebase/pattern/pattern_databases.hpp"
#include "tilebase/puzzle/symmetry.hpp"
#include "tilebase/search/heuristic.hpp"
#include "tilebase/tableless/short_path.hpp"

namespace tilebase {

[[noreturn]] void refuse_without_complete_table(Shape shape);

/// Returns the effort as the searches take it. Its stop is its own or else `usual`, brought forward
/// to this share of any timeout.
inline Effort timed(Effort effort, const Stop& usual, double share = 1) {
  const Stop& stop = effort.stop.can_come_due() ? effort.stop : usual;
  effort.stop = effort.timeout ? stop.within(share * *effort.timeout) : stop;
  return effort;
}

/// Throws Stopped for a limit, which some calls have no way to return.
[[noreturn]] inline void refuse_at_limit(const Stop& stop) {
  stop.throw_if_due();
  throw Stopped(ErrorCode::search_limit, "the search reached its limit");
}

auto unless_at_limit(auto answer, const Stop& stop) {
  if (answer.outcome == Outcome::limit) {
    refuse_at_limit(stop);
  }
  return answer;
}

/// A Route says how a goal is served by a table that may have been made for another.
struct Route {
  std::shared_ptr<TableCache> cache;
  KnownTable* table;  ///< The cache owns this.
  Translation translation;
  /// Pattern databases serve even a goal whose blank is on the wrong kind of cell. Such a goal
  /// translates to a board that is this many moves from their own.
  int detour = 0;
};

/// A DistanceSource answers how far a board is from one goal, and by which path, within an effort.
/// Where it cannot prove the distance, it gives the outcome `limit` and the least that the distance
/// can be. An Oracle passes every question to one, and `choose_source` in tablebase.cpp picks it.
///
/// Any call may throw Stopped, and may be made from several threads at once.
class DistanceSource {
 public:
  explicit DistanceSource(const TableName& wanted, std::optional<Route> to_table = {})
      : goal(wanted.goal), metric(wanted.metric), route(std::move(to_table)) {
    metric.require_fit(goal.shape());
  }
  virtual ~DistanceSource() = default;

  /// The board is of the goal's size, and may be unsolvable.
  [[nodiscard]] virtual Answer solve(const Board& board, const Effort& effort) const = 0;
  /// Answers as `solve` does, but need not have the path.
  [[nodiscard]] virtual Answer measure(const Board& board, const Effort& effort) const = 0;
  /// Returns -1 for an unsolvable board, and throws Stopped at a limit.
  [[nodiscard]] virtual int distance(const Board& board, const Stop& stop) const {
    return unless_at_limit(measure(board, {.stop = stop}), stop).distance.value_or(-1);
  }
  /// Answers as `solve` does, with the alphabetically first path.
  [[nodiscard]] virtual Answer first_solution(const Board& board, const Effort& effort) const = 0;
  [[nodiscard]] virtual MoveFlags optimal_moves(const Board& board, const Stop& stop) const = 0;
  [[nodiscard]] virtual Label label(const Board& board, const Effort& effort) const {
    return {measure(board, effort), optimal_moves(board, effort.stop)};
  }
  /// The board is solvable.
  [[nodiscard]] virtual Analysis analyse(const Board& board, const Effort& effort,
                                         std::size_t max_solutions) const = 0;
  /// Returns a short path for a solvable board. By default it uses no table.
  [[nodiscard]] virtual Path short_path(const Board& board, const Effort& effort,
                                        int lower_bound) const {
    return find_short_path(board, goal, metric, effort, lower_bound);
  }

  /// A game asks about one board after another. So if this board is within a move of the last that
  /// came here, this returns the way by that one's path, unless the given path is shorter. Whoever
  /// follows the hints then never gets a longer path, and must arrive.
  [[nodiscard]] Path best_with_last(const Board& board, Path path) const {
    const std::scoped_lock lock(mutex_);
    const auto consider = [&](const Board& next, Path way) {
      if (next == last_board_) {
        extend(way, last_path_);
        path = metric.length(board, way) < metric.length(board, path) ? way : path;
      }
    };
    consider(board, {});
    metric.for_each_successor(
        board, [&](const Successor& next) { consider(next.board, Path(next.tiles, next.move)); });
    last_board_ = board;
    return last_path_ = path;
  }

  /// Tells whether the source has an entry for every board. If not, the next two throw InputError.
  [[nodiscard]] virtual bool is_complete() const { return false; }
  [[nodiscard]] virtual std::vector<std::uint64_t> histogram(const Stop& /*stop*/) const {
    refuse_without_complete_table(goal.shape());
  }
  [[nodiscard]] virtual std::vector<Board> boards_at(DistanceRange /*distances*/,
                                                     const Stop& /*stop*/) const {
    refuse_without_complete_table(goal.shape());
  }

  /// Gets its table now and keeps it, rather than asking the cache when an answer needs it. This is
  /// called before the source is shared.
  virtual void hold_table(const Stop& /*stop*/) {}

  /// Returns the full set of pattern databases, all in memory, if its tables are of that kind.
  [[nodiscard]] virtual std::shared_ptr<const PatternDatabases> databases(
      const Stop& /*stop*/) const {
    return nullptr;
  }

  const Board goal;
  const Metric metric;
  const std::optional<Route> route;  ///< A source with no table has none.

 private:
  mutable std::mutex mutex_;  ///< Guards the members below.
  mutable Board last_board_ = goal;
  mutable Path last_path_;
};

/// A table that is begun too near a deadline would be thrown away unfinished, for board after
/// board.
inline bool leaves_time(const Stop& stop, Seconds needed) {
  return stop.deadline - needed > Stop::Clock::now();
}

/// Lists the legal moves, best first and then alphabetically.
std::vector<Successor> ranked_options(const Board& board, const Metric& metric,
                                      const auto& distance_after) {
  std::vector<Successor> options;
  metric.for_each_successor(board, [&](const Successor& next) {
    options.emplace_back(next).distance = distance_after(next);
  });
  std::ranges::stable_sort(options, {}, [](const Successor& next) {
    return next.distance ? next.cost + *next.distance : 0;
  });
  return options;
}

// The sources with tables are in table_source.cpp and pattern_source.cpp. A SearchSource needs no
// table.
std::unique_ptr<DistanceSource> table_source(const TableName& wanted, Route route);
std::unique_ptr<DistanceSource> pattern_source(const TableName& wanted, Route route);

}  // namespace tilebase
