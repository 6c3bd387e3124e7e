#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "tilebase/puzzle/board.hpp"
#include "tilebase/puzzle/outcome.hpp"
#include "tilebase/stop.hpp"

namespace tilebase {

/// Where an oracle's table came from.
enum class Source : std::uint8_t { database, memory };

/// Bounds the search that a 4x4 board needs. Smaller boards are looked up, and ignore it.
struct Effort {
  std::uint64_t max_nodes = std::numeric_limits<std::uint64_t>::max();
  /// Told each time that the search has proved a greater least distance.
  std::function<void(int)> on_bound = {};
  /// A long search by `solve` with no limit of nodes may use this many threads. The answer is the
  /// same for any number.
  int threads = 1;
};

struct Answer {
  Outcome outcome = {};
  int distance = 0;  ///< When the outcome is `limit`, the least that it can be.
  Path moves = {};
};

/// A legal move and where it leads.
struct Option {
  Move move;
  Tile tile;
  Board board;
  std::optional<int> distance;
};

/// Everything about the optimal solutions of one board.
struct Analysis {
  Outcome outcome = {};
  int distance = 0;                  ///< When the outcome is `limit`, the least that it can be.
  std::vector<Option> options = {};  ///< Best first, then alphabetical. None at a limit.
  std::uint64_t solution_count = 0;  ///< The goal itself has one, of no moves.
  std::vector<Path> solutions = {};  ///< The alphabetically first ones.
};

/// Distances from `least` to `most`, both included.
struct DistanceRange {
  int least = 0;
  int most = std::numeric_limits<int>::max();

  [[nodiscard]] bool contains(int distance) const { return least <= distance && distance <= most; }
};

struct OracleOptions {
  /// Without a database, the table is computed.
  std::optional<std::filesystem::path> database = {};
  /// This holds while the oracle is made, and then stays its stop.
  Stop stop = {};
};

/// Exact answers for one goal, on boards of up to 12 cells and on 4x4.
///
/// It is cheap to copy, and safe to share between threads. A board of another size than the goal's
/// throws InputError. A damaged database throws DatabaseError, and never gives a wrong answer.
/// While another program has the database locked, a call that must read from it waits.
///
/// An oracle has a Stop, which ends its searches, its waits and all other long work, also in the
/// checks that are given the oracle. `solve` and `analyse` then return the outcome `limit`, and the
/// other calls throw Stopped. A look-up in a table that is in memory is always answered.
class Oracle {
 public:
  /// Computes the table now: in about a millisecond for 3x3, and a second or so for 12 cells.
  /// Throws InputError for a size that has no table.
  static Oracle in_memory(const Board& goal);

  /// Uses a stored table that serves this goal, and computes one if there is none.
  /// Throws DatabaseError if the file is missing or is not a sound database.
  static Oracle open(const std::filesystem::path& database, const Board& goal);

  /// As `open` or `in_memory`, in a way that can be stopped.
  static Oracle make(const Board& goal, const OracleOptions& options);

  // A move is a copy, so an oracle that has been moved from still answers.
  Oracle(const Oracle&) = default;
  Oracle& operator=(const Oracle&) = default;

  /// The same oracle with another stop: `oracle.with_stop(Stop::after(2s)).solve(board)`.
  [[nodiscard]] Oracle with_stop(Stop stop) const;

  [[nodiscard]] const Stop& stop() const { return stop_; }
  [[nodiscard]] const Board& goal() const { return goal_; }
  [[nodiscard]] Source source() const { return source_; }

  /// The fewest moves to the goal; nothing if the board is unsolvable.
  [[nodiscard]] std::optional<int> distance(const Board& board) const;

  /// One optimal path; nothing if the board is unsolvable.
  [[nodiscard]] std::optional<Path> path(const Board& board) const;

  /// As `path`, within a bound on the work.
  [[nodiscard]] Answer solve(const Board& board, const Effort& effort = {}) const;

  /// Ranks the moves, counts the optimal solutions, and lists up to `max_solutions` of them.
  [[nodiscard]] Analysis analyse(const Board& board, std::size_t max_solutions = 0,
                                 const Effort& effort = {}) const;

  /// Whether every board has an entry. If not (4x4), the next two throw InputError.
  [[nodiscard]] bool is_complete() const;

  /// The number of boards at each distance from 0.
  [[nodiscard]] std::vector<std::uint64_t> histogram() const;

  /// The boards at these distances, in lexicographic order.
  [[nodiscard]] std::vector<Board> boards_at(DistanceRange distances) const;

 private:
  friend class Tablebase;
  struct Link;

  explicit Oracle(std::shared_ptr<const Link> link);

  Board goal_;
  Source source_;
  std::shared_ptr<const Link> link_;
  Stop stop_;
};

}  // namespace tilebase
