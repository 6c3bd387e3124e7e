#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "tilebase/oracle/oracle.hpp"
#include "tilebase/pattern/pattern_search.hpp"
#include "tilebase/puzzle/symmetry.hpp"
#include "tilebase/table/walker.hpp"

namespace tilebase {

/// A complete table with what is worked out from it, shared by all the goals that it serves.
class CompleteSolver {
 public:
  CompleteSolver(const Board& goal, TableBytes bytes)
      : table(goal, std::move(bytes)), walker(table) {}

  [[nodiscard]] const std::vector<std::uint64_t>& histogram() const {
    const std::scoped_lock lock(counting_);
    if (histogram_.empty()) {
      histogram_ = table.histogram();
    }
    return histogram_;
  }

  Table table;
  Walker walker;

 private:
  mutable std::mutex counting_;
  mutable std::vector<std::uint64_t> histogram_;
};

struct PatternSolver {
  PatternSolver(const Board& goal, const Partition& partition, TableBytes bytes)
      : tables(goal, partition, std::move(bytes)), search(tables) {}

  PatternTables tables;
  PatternSearch search;
};

/// One or the other.
struct Solver {
  std::shared_ptr<const CompleteSolver> complete = {};
  std::shared_ptr<const PatternSolver> patterns = {};
};

/// How a goal is served by a table that was made for another. Pattern tables serve even a goal
/// whose blank is on the wrong kind of cell: one that translates to `detour` moves from their own.
struct Route {
  Translation translation;
  int detour = 0;
};

struct Oracle::Link {
  Solver solver;
  Route route;

  /// Throws InputError if there are only pattern tables.
  [[nodiscard]] const CompleteSolver& complete() const;

  struct Found {
    PatternSearch::Result result;
    std::vector<Path> paths;
  };

  enum class Wanted : std::uint8_t { one_path, every_path };

  /// From a solvable 4x4 board.
  [[nodiscard]] Found search(const Board& board, const Board& goal, const Effort& effort,
                             Wanted wanted) const;
};

}  // namespace tilebase
