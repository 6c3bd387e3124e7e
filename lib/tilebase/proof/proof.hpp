#pragma once

// Checks tilebase's own answers: a whole database by proof, and one board by search.

#include "tilebase/oracle/oracle.hpp"
#include "tilebase/search/search.hpp"
#include "tilebase/store/store.hpp"

namespace tilebase {

struct VerifyOptions {
  int threads = available_cores();
  std::function<void(const Board& goal, double fraction)> progress = {};
  OnWait on_wait = {};
  Stop stop = {};
};

struct Verification {
  struct TableResult : TableName {
    std::optional<DatabaseError> fault;
  };

  std::vector<TableResult> tables;
  /// A fault in a part of the file that belongs to no one table.
  std::optional<DatabaseError> shared_fault;

  /// Returns nothing if the whole database was proved right.
  [[nodiscard]] std::optional<DatabaseError> first_fault() const;
};

/// Checks everything stored. A complete table is proved, and its SQL rows are compared with it. A
/// pattern database holds too few bits for such a proof, so it is computed again and compared. A
/// file that cannot be opened is a shared fault. Throws Stopped.
Verification verify_database(const std::filesystem::path& path, const VerifyOptions& options = {});

/// A search that was cut off by its limit neither agrees nor disagrees.
enum class Agreement : std::uint8_t { agrees, disagrees, cut_off };

/// Replays a search's path and compares it with the table's answer. An optimal algorithm's path
/// must have the same length, and any other algorithm's path must be no shorter.
Agreement agreement(const Board& start, const Board& goal, const Answer& table, Algorithm algorithm,
                    const SearchResult& result, const Metric& metric = {});

struct CrossCheck {
  SearchOptions options;
  SearchResult result;
  Agreement agreement;
};

/// Solves the board by A* with misplaced tiles, A* with Manhattan distance, BFS (with costs,
/// uniform-cost search) and DFS, and compares each with the table's answer. All are unweighted, but
/// otherwise follow `options`.
std::vector<CrossCheck> cross_check(const Board& start, const Board& goal, const Answer& table,
                                    SearchOptions options = {});

}  // namespace tilebase
