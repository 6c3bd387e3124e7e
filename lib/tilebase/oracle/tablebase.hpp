#pragma once

#include "tilebase/oracle/oracle.hpp"

namespace tilebase {

/// Returns a third of the memory of the machine or its container, but at least 640 MB, which has
/// room for every 4x4 goal, and at most 4 GB.
std::size_t usual_max_bytes();

struct TablebaseOptions {
  /// Without a database, tables are computed in memory. `find_database()` gives the default one.
  std::optional<std::filesystem::path> database = {};
  /// Tables are computed with these threads and this progress. The stop applies only while the
  /// database is being opened, since each oracle has its own.
  WorkOptions work = {};
  /// Called with the goal before a table is first computed for it.
  std::function<void(const Board& goal)> on_compute = {};
  OnWait on_wait = {};
  /// The tables in memory are kept within this many bytes.
  std::size_t max_bytes = usual_max_bytes();
};

struct TableInfo : TableName {
  std::string_view kind;  ///< "complete" or "patterns".
  std::size_t bytes;
};

/// A Tablebase hands out oracles for any goal of any size, and shares a few tables among them all:
/// the database's if one serves, and otherwise one that it computes. It is cheap to copy, and safe
/// to share between threads. Its oracles may outlive it.
class Tablebase {
 public:
  /// Throws DatabaseError if the database is missing or is not sound, or Stopped.
  explicit Tablebase(TablebaseOptions options = {});
  /// Takes its stored tables from the provider, which may be null, and opens no database. A program
  /// that makes its oracles only so, or by `Oracle::in_memory` or `live`, needs no SQLite.
  Tablebase(std::shared_ptr<const class TableProvider> provider, TablebaseOptions options);

  // Moving a Tablebase copies it, so one that has been moved from still works.
  Tablebase(const Tablebase&) = default;
  Tablebase& operator=(const Tablebase&) = default;

  /// The oracle gets a large table only when needed. A size with no table gets `Oracle::live`.
  [[nodiscard]] Oracle oracle(const Board& goal, const Metric& metric = {}) const;

  [[nodiscard]] const std::optional<std::filesystem::path>& database() const;

  /// Lists the tables that the database held when it was opened.
  [[nodiscard]] std::vector<TableInfo> stored_tables() const;

 private:
  friend class Oracle;

  /// If `now` is given, the oracle gets its table at once, under that stop, and keeps it.
  [[nodiscard]] Oracle choose_source(const Board& goal, const Metric& metric,
                                     const std::optional<Stop>& now) const;

  std::shared_ptr<class TableCache> cache_;
};

}  // namespace tilebase
