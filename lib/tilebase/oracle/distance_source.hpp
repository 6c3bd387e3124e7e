#pragma once

#include <memory>

#include "tilebase/oracle/table_cache.hpp"
#include "tilebase/puzzle/symmetry.hpp"
#include "tilebase/search/heuristic.hpp"
#include "tilebase/solver/short_path.hpp"

namespace tilebase {

/// A DistanceSource answers how far a board is from one goal, and by which path, within an effort.
/// Where it cannot prove the distance, it gives the outcome `limit` and the least that the distance
/// can be. An Oracle passes every question to one, and `choose_source` in tablebase.cpp picks it.
///
/// A new kind of source needs only `solve`. The other calls have defaults, which it may improve on.
/// Any call may throw Stopped, and may be made from several threads at once.
class DistanceSource {
 public:
  explicit DistanceSource(const Board& goal) : goal_(goal) {}
  virtual ~DistanceSource() = default;

  /// The board is of the goal's size, and may be unsolvable.
  [[nodiscard]] virtual Answer solve(const Board& board, const Effort& effort,
                                     const Stop& stop) const = 0;

  /// Answers as `solve` does, but without the path.
  [[nodiscard]] virtual Measure measure(const Board& board, const Effort& effort,
                                        const Stop& stop) const;

  /// Answers as `solve` does, with the alphabetically first path. By default it measures the boards
  /// beside that path.
  [[nodiscard]] virtual Answer first_solution(const Board& board, const Effort& effort,
                                              const Stop& stop) const;

  /// Returns the moves that lead one nearer. By default it measures the board and its neighbours.
  [[nodiscard]] virtual MoveFlags optimal_moves(const Board& board, const Stop& stop) const;

  /// Analyses a solvable board. By default it measures every board beside an optimal path.
  [[nodiscard]] virtual Analysis analyse(const Board& board, std::size_t max_solutions,
                                         const Effort& effort, const Stop& stop) const;

  /// Returns a short path for a solvable board. By default it uses no table.
  [[nodiscard]] virtual Path short_path(const Board& board, const PathRequest& request) const {
    return find_short_path({board, goal_}, request);
  }

  /// Tells whether the source has an entry for every board. If not, the next two throw InputError.
  [[nodiscard]] virtual bool is_complete() const { return false; }
  [[nodiscard]] virtual std::vector<std::uint64_t> histogram(const Stop& stop) const;
  virtual void for_each_board(DistanceRange distances, const Stop& stop,
                              const std::function<void(const Board&)>& visit) const;

  /// Gets its table now and keeps it, rather than asking the cache when an answer needs it. This is
  /// called before the source is shared.
  virtual void hold_table(const Stop& /*stop*/) {}

  [[nodiscard]] virtual Source source() const { return Source::memory; }
  [[nodiscard]] const Board& goal() const { return goal_; }

 protected:
  /// Throws the DatabaseError for distances that contradict each other.
  virtual void report_damage(std::string_view cause, const Stop& stop) const;

 private:
  /// Measures a board that is known to be solvable. Throws Stopped at a limit.
  [[nodiscard]] int distance_of(const Board& board, const Effort& effort, const Stop& stop) const;

  Board goal_;
};

/// Calls without a limit share one Effort, since making one takes a fair part of a look-up's time.
inline const Effort& no_limit() {
  static const Effort effort;
  return effort;
}

/// Returns the stop, brought forward to this share of the effort's time if that has any.
inline Stop within_share(const Stop& stop, const Effort& effort, double share) {
  return effort.timeout ? stop.within(share * *effort.timeout) : stop;
}

/// A table that is begun too near a deadline would be thrown away unfinished, for board after
/// board.
inline bool leaves_time(const Stop& stop, std::chrono::duration<double> needed) {
  return stop.deadline - needed > Stop::Clock::now();
}

/// A call that has no way to return a limit throws Stopped instead.
inline void throw_at_limit(Outcome outcome, const Stop& stop) {
  if (outcome == Outcome::limit) {
    stop.throw_if_due();
    throw Stopped(ErrorCode::search_limit, "the search reached its limit");
  }
}

/// Lists the legal moves, best first and then alphabetically.
std::vector<Option> ranked_options(const Board& board,
                                   const std::function<std::optional<int>(Move)>& distance_after);

/// A Route says how a goal is served by a table that may have been made for another.
struct Route {
  std::shared_ptr<TableCache> cache;
  KnownTable* table;  ///< The cache owns this.
  Translation translation;
  /// Pattern databases serve even a goal whose blank is on the wrong kind of cell. Such a goal
  /// translates to a board that is this many moves from their own.
  int detour = 0;
};

// These make the three kinds of source, in table_source.cpp, pattern_source.cpp and
// search_source.cpp.

std::unique_ptr<DistanceSource> table_source(const Board& goal, Route route);
std::unique_ptr<DistanceSource> pattern_source(const Board& goal, Route route);
std::unique_ptr<DistanceSource> live_source(const Board& goal);

}  // namespace tilebase
