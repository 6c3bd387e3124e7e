#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "tilebase/store/catalog.hpp"
#include "tilebase/support/parallel.hpp"
#include "tilebase/table/table.hpp"

namespace tilebase {

/// A Writer is one write transaction on a database or an empty file. It touches only our own
/// objects, and nothing has changed until `commit` returns. Its calls may throw sqlite::Failure.
class Writer {
 public:
  enum class Task : std::uint8_t {
    add,  ///< The definitions and the list of tables must be sound, if there are any.
    mend  ///< Missing definitions are added, and rows that belong to no table are deleted.
  };

  /// Takes the lock and begins the transaction. Throws Locked, which no later call does.
  Writer(sqlite::Connection connection, Task task);

  /// Gives these goals their old ids where those are free. Each must then be stored.
  void keep_ids(std::span<const StoredTable> tables);

  /// Adds a goal's table, or corrects the stored one. `produce` gives all of its bytes to the sink.
  /// Throws InputError if the database is full.
  void store(const Description& description, const std::function<void(const ByteSink&)>& produce,
             const Progress& progress);

  /// Waits until what has been stored so far is on the disk, which shortens the wait in `commit`.
  void sync() const { connection_.sync_file(); }

  /// Returns every table that the database now holds.
  std::vector<StoredTable> commit();

 private:
  void begin_schema();
  void add_to_catalog(const StoredTable& table);
  TableId id_for(const Board& goal);
  void store_chunks(const Description& description, std::size_t first,
                    std::span<const std::uint8_t> bytes, const Progress& progress);
  void delete_extra_chunks(const Description& description);
  void describe_tables();

  sqlite::Connection connection_;
  Task task_;
  std::vector<StoredTable> tables_;
  std::vector<Description> stored_;  ///< These tables have been stored in this transaction.
  bool has_boards_ = false;
};

}  // namespace tilebase
