#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "tilebase/oracle/oracle.hpp"
#include "tilebase/oracle/solvers.hpp"
#include "tilebase/store/database.hpp"

namespace tilebase {

/// Above 10 cells a table takes a noticeable time to compute or load, and hundreds of megabytes.
constexpr bool has_large_table(Shape shape) { return shape.cell_count() > 10; }

/// A table that can be had, from the database or by computing it, whether or not it is in memory.
struct KnownTable {
  KnownTable(const Board& named_goal, Source from)
      : goal(named_goal), upright_goal(upright(named_goal)), source(from) {}

  Board goal;  ///< As the database names it.
  Board upright_goal;
  Source source;
  /// What live searches have cost that this table would have spared.
  std::atomic<std::uint64_t> nodes_searched_live = 0;
  std::atomic<bool> was_computed = false;
};

/// Keeps the tables that are in memory within a bound, by letting go of the one that was used
/// longest ago. Safe to share between threads.
class TableCache {
 public:
  struct Options {
    BuildOptions build = {};
    /// Told the goal before a table is first computed for it.
    std::function<void(const Board&)> on_compute = {};
    /// By default there is room for three sets of 4x4 patterns, which serve every 4x4 goal.
    std::size_t max_bytes = 640'000'000;
  };

  /// A large table that is computed has a light form: a CompactTable for 12 cells, and small
  /// patterns for 4x4. The full form is what a database stores.
  enum class Form : std::uint8_t { light, full, either };

  /// The database may be null.
  TableCache(std::shared_ptr<const Database> database, Options options);

  [[nodiscard]] const Database* database() const { return database_.get(); }

  /// The table in that form, if it is in memory.
  [[nodiscard]] Solver find(const KnownTable& table, Form form);

  /// The same, loaded or computed if it is not. Throws DatabaseError or Stopped.
  [[nodiscard]] Solver get(const std::shared_ptr<KnownTable>& table, Form form, const Stop& stop);

  /// Returns the result of `action`, which reads tables, and waits for any lock that it meets.
  template <typename Action>
  [[nodiscard]] auto reading(const Stop& stop, const Action& action) const {
    return database_ ? waiting_for_locks(stop, database_->on_wait(), action) : action();
  }

 private:
  struct Held {
    std::shared_ptr<const KnownTable> table;
    Form form;
    Solver solver;
  };

  [[nodiscard]] Form cheapest_form(const KnownTable& table);
  [[nodiscard]] Solver load(const KnownTable& table, const Stop& stop) const;
  [[nodiscard]] Solver compute(KnownTable& table, Form form, const Stop& stop) const;
  void shrink_to(std::size_t bytes, std::size_t fewest_kept);

  std::shared_ptr<const Database> database_;
  Options options_;
  std::mutex loading_;      ///< One table is made at a time, which bounds the memory for that too.
  std::mutex mutex_;        ///< Guards `held_`.
  std::vector<Held> held_;  ///< The one used last is at the end.
};

}  // namespace tilebase
