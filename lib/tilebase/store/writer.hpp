#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "tilebase/store/catalog.hpp"
#include "tilebase/support/parallel.hpp"
#include "tilebase/table/table.hpp"

namespace tilebase {

/// One write transaction on a database, or on an empty file. It touches only our own objects, and
/// nothing has changed until `commit` returns. Throws sqlite::Failure.
class Writer {
 public:
  enum class Task : std::uint8_t {
    add,  ///< The definitions and the list of tables must be sound, if there are any.
    mend  ///< Missing definitions are added, and rows that belong to no table are deleted.
  };

  /// Begins the transaction. Throws Locked.
  Writer(sqlite::Connection connection, Task task);

  /// Adds a goal's table, or corrects the stored one. `produce` gives all of its bytes to the sink.
  /// Throws InputError if the database is full.
  void store(const Board& goal, const std::function<void(const ByteSink&)>& produce,
             const Progress& progress);

  /// Waits until what has been stored so far is on the disk, which shortens the wait in `commit`.
  void sync() const { connection_.sync_file(); }

  /// Returns every table that the database now holds. After Locked it can be called again.
  std::vector<StoredTable> commit();

 private:
  void begin_schema();
  TableId id_for(const Board& goal);
  void store_chunks(const Board& goal, std::size_t first, std::span<const std::uint8_t> bytes,
                    const Progress& progress);
  void delete_extra_chunks(const Board& goal);
  void finish();

  sqlite::Connection connection_;
  Task task_;
  std::vector<StoredTable> tables_;
  bool has_boards_ = false;
  bool is_finished_ = false;
};

}  // namespace tilebase
