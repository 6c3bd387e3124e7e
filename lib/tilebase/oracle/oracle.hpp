#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "tilebase/puzzle/answer.hpp"
#include "tilebase/puzzle/board.hpp"
#include "tilebase/stop.hpp"

namespace tilebase {

/// Source says where an oracle's table came from. An oracle with no table has `memory`.
enum class Source : std::uint8_t { database, memory };

/// Bounds name an Answer that has a path even at a limit, and so holds the distance between two
/// numbers. The path has been replayed. If the two meet, the outcome is `solved`.
using Bounds = Answer;

/// An Analysis tells everything about the optimal solutions of one board.
struct Analysis : Answer {
  std::vector<Successor> options = {};  ///< The best come first. There are none at a limit.
  std::uint64_t solution_count = 0;     ///< The goal itself has one, of no moves.
  std::vector<Path> solutions = {};     ///< The alphabetically first ones.
};

/// Ranks the moves of a solvable board by the shortest path that is known after each. That is the
/// rest of the board's own path, or else a move back and then that path.
std::vector<Successor> rank_by_bounds(const Board& board, const Bounds& bounds,
                                      const Metric& metric = {});

/// MoveFlags say something of each move, in the order of `all_moves`.
using MoveFlags = std::array<bool, all_moves.size()>;

/// A Label is a board's distance and the directions that begin an optimal path, which learners call
/// its value and its policy. At a limit it has no directions.
struct Label : Answer {
  MoveFlags optimal_moves = {};
};

/// TilePatterns list the tiles of each of some disjoint patterns.
using TilePatterns = std::vector<std::vector<int>>;

/// A DistanceRange runs from `least` to `most`, both included.
struct DistanceRange {
  int least = 0;
  int most = std::numeric_limits<int>::max();

  [[nodiscard]] bool contains(int distance) const { return least <= distance && distance <= most; }

  /// Returns the number of boards at these distances, from the number at each.
  [[nodiscard]] std::uint64_t count_in(std::span<const std::uint64_t> histogram) const;
};

/// Throws InputError, as `Oracle::histogram` would, for a size of over 12 cells.
void require_complete_table(Shape shape);

struct OracleOptions {
  /// Without a database, the table is computed.
  std::optional<std::filesystem::path> database = {};
  /// Can end the making of the oracle, and then becomes the oracle's own stop.
  Stop stop = {};
  Metric metric = {};
};

/// An Oracle gives exact answers for one goal and one Metric. A Tablebase makes oracles for many
/// goals.
///
/// It is cheap to copy, and safe to share between threads. A board of another size than the goal's
/// throws InputError. A damaged database throws DatabaseError, and never gives a wrong answer.
/// While another program has the database locked, a call that must read from it waits.
///
/// An oracle has a Stop, which ends its searches, its waits and all other long work, also in the
/// checks that are given the oracle. A call that takes an Effort then returns the outcome
/// `limit`, and the other calls throw Stopped. A look-up in a table in memory is always answered.
class Oracle {
 public:
  /// Computes the table now: in about a millisecond for 3x3, and a second or so for 12 cells. Above
  /// that it computes small pattern databases. Throws InputError for a size that has no table.
  static Oracle in_memory(const Board& goal, const Metric& metric = {});

  /// Uses a stored table that serves this goal, and computes one if there is none.
  /// Throws DatabaseError if the file is missing or is not a sound database.
  static Oracle open(const std::filesystem::path& database, const Board& goal,
                     const Metric& metric = {});

  /// Does what `open` or `in_memory` does, in a way that can be stopped.
  static Oracle make(const Board& goal, const OracleOptions& options);

  /// Uses no table, and so takes a goal of any size. It proves each answer by IDA* with linear
  /// conflicts, which on a hard board can take years, so give it an Effort or a Stop. A distance
  /// of over 2,000 moves gives the outcome `limit`.
  static Oracle live(const Board& goal, const Metric& metric = {});

  // Moving an Oracle copies it, so one that has been moved from still answers.
  Oracle(const Oracle&) = default;
  Oracle& operator=(const Oracle&) = default;

  /// Returns this oracle with another stop: `oracle.with_stop(Stop::after(2s)).solve(board)`.
  [[nodiscard]] Oracle with_stop(Stop stop) const;

  [[nodiscard]] const Stop& stop() const { return stop_; }
  [[nodiscard]] const Board& goal() const { return goal_; }
  [[nodiscard]] const Metric& metric() const;
  [[nodiscard]] Source source() const;

  /// Returns the least cost of a path to the goal, or nothing if the board is unsolvable.
  [[nodiscard]] std::optional<int> distance(const Board& board) const {
    const int moves = distance_or_negative(board);
    return moves >= 0 ? std::optional(moves) : std::nullopt;
  }

  /// Returns one optimal path, or nothing if the board is unsolvable.
  [[nodiscard]] std::optional<Path> path(const Board& board) const;

  /// `measure` and `solve` do what `distance` and `path` do, within a bound on the work.
  [[nodiscard]] Answer measure(const Board& board, const Effort& effort = {}) const;
  [[nodiscard]] Answer solve(const Board& board, const Effort& effort = {}) const;

  // The next three give every solvable board a path, even if the limit has passed: solving it line
  // by line needs no search. Only a stop that is requested through its token makes them throw.

  /// Works like `solve`, and at a limit goes on to `bounds_after_limit`. A path that is known, such
  /// as a scramble undone, spares the proof its last pass, and may be the one that is returned.
  /// Throws InputError if that path does not reach the goal.
  [[nodiscard]] Bounds bounds(const Board& board, const Effort& effort,
                              const std::optional<Path>& known = {}) const;

  /// Spends a tenth of the effort on a short path, for a board whose proof ended at a limit with
  /// this lower bound.
  [[nodiscard]] Bounds bounds_after_limit(const Board& board, int lower_bound,
                                          const Effort& effort) const;

  /// Spends the effort on a short path, and not on its proof. With no limit it takes a second. With
  /// `max_nodes` alone the result is the same on every run. Unless pattern databases are stored,
  /// more nodes then never give a longer path.
  [[nodiscard]] Bounds near_optimal(const Board& board, const Effort& effort = {}) const;

  /// Works like `solve`, but the path is the alphabetically first of the optimal ones, and so does
  /// not depend on which table answers.
  [[nodiscard]] Answer first_solution(const Board& board, const Effort& effort = {}) const;

  /// Returns the directions that begin an optimal path. The goal and an unsolvable board have none.
  [[nodiscard]] MoveFlags optimal_moves(const Board& board) const;

  /// Does what `measure` and `optimal_moves` do, in one search.
  [[nodiscard]] Label label(const Board& board, const Effort& effort = {}) const;

  /// Returns additive pattern databases as a `user_heuristic`, which threads may share. It is
  /// admissible and consistent. The default is the set that a build stores, or up to 12 cells one
  /// for each half of the tiles. A tile that is in no pattern counts for nothing. Throws InputError
  /// unless the metric is single-tile and the size has tables, or Stopped while they are computed.
  [[nodiscard]] std::function<double(const Board&)> pattern_heuristic(
      const TilePatterns& patterns = {}) const;

  /// Ranks the moves, counts the optimal solutions, and lists up to `max_solutions` of them.
  [[nodiscard]] Analysis analyse(const Board& board, std::size_t max_solutions = 0,
                                 const Effort& effort = {}) const;

  /// Tells whether a table lists every board (up to 12 cells). If not, the next two throw
  /// InputError.
  [[nodiscard]] bool is_complete() const;

  /// Returns the number of boards at each distance from 0.
  [[nodiscard]] std::vector<std::uint64_t> histogram() const;

  /// Returns the boards at these distances, in lexicographic order.
  [[nodiscard]] std::vector<Board> boards_at(DistanceRange distances) const;

 private:
  friend class Tablebase;

  explicit Oracle(std::shared_ptr<const class DistanceSource> distances);

  /// Does the work of `distance`, which is inline because g++ returns an optional<int> through
  /// memory. That would stall the processor for a third as long as the look-up takes.
  [[nodiscard]] int distance_or_negative(const Board& board) const;

  Board goal_;
  std::shared_ptr<const DistanceSource> distances_;
  Stop stop_;
};

}  // namespace tilebase
