#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "tilebase/error.hpp"
#include "tilebase/store/catalog.hpp"
#include "tilebase/store/rows.hpp"
#include "tilebase/support/parallel.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/table/table.hpp"

namespace tilebase {

/// A ChunkWriter writes the chunks of one table.
class ChunkWriter {
 public:
  // A chunk that is already right is not written, so a repair journals only what it changes. The
  // checksum and the length are compared first, since the stored data may be too long to load.
  ChunkWriter(const sqlite::Connection& connection, const TableName& name, std::string seed_text)
      : goal_(to_string(name)),
        seed_text_(std::move(seed_text)),
        upsert_(connection.prepare(
            "INSERT INTO chunks VALUES (?1, ?2, ?3, ?4) ON CONFLICT (goal, number) DO UPDATE "
            "SET checksum = ?3, data = ?4 WHERE checksum != ?3 OR typeof(data) != 'blob' "
            "OR length(data) != length(?4) OR data != ?4")) {}

  void write(std::int64_t number, std::span<const std::uint8_t> data) {
    upsert_.run(goal_, number, chunk_checksum(seed_text_, number, data), data);
  }

 private:
  std::string goal_;
  std::string seed_text_;
  sqlite::Statement upsert_;
};

inline void write_description(const sqlite::Connection& connection,
                              const Description& description) {
  const std::string text = description.text();
  ChunkWriter(connection, description, to_string(description))
      .write(description_chunk, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
}

/// A Writer is one write transaction on a database or an empty file. It touches only our own
/// objects, and nothing has changed until `commit` returns. Its calls may throw sqlite::Failure.
class Writer {
 public:
  enum class Task : std::uint8_t {
    add,  ///< The definitions and the list of tables must be sound, if there are any.
    mend  ///< Missing definitions are added, and rows that belong to no table are deleted.
  };

  /// Takes the lock and begins the transaction. Throws Locked, which no later call does.
  Writer(sqlite::Connection connection, Task task)
      : connection_(std::move(connection)), task_(task) {
    if (const auto name = load_schema(connection_)) {
      throw sqlite::Failure(sqlite::Failure::Cause::statement,
                            fmt::format("this SQLite cannot parse your own {}, which may need a "
                                        "newer one; drop it, or build in another file",
                                        echo(*name)));
    }
    // The page size takes effect only if the file is still empty.
    connection_.execute(fmt::format("PRAGMA page_size = {}", page_bytes));
    connection_.execute("PRAGMA temp_store = MEMORY");
    // BEGIN IMMEDIATE would wait for readers only at the commit, and shut new ones out meanwhile. A
    // script that runs a query for each row that it reads would then wait on us, and we on it.
    connection_.execute("BEGIN EXCLUSIVE");
    // Another build may have written since our plan was made, so we read again under the lock.
    if (task == Task::add && connection_.integer("SELECT count(*) FROM sqlite_schema") > 0) {
      tables_ = read_sound_catalog(connection_);
    } else {
      begin_schema();
    }
  }

  /// Gives these goals their old ids where those are free. Each must then be stored.
  void keep_ids(std::span<const StoredTable> tables) {
    for (const StoredTable& table : tables) {
      if (std::ranges::count(tables_, table.id, &StoredTable::id) == 0 &&
          std::ranges::count(tables_, table) == 0) {
        add_to_catalog(table);
      }
    }
  }

  /// Adds a goal's table, or corrects the stored one. `produce` gives all of its bytes to the sink.
  /// Throws InputError if the database is full.
  void store(const Description& description, const std::function<void(const ByteSink&)>& produce,
             const Progress& progress) {
    const Board& goal = description.goal;
    const TableId id = id_for(description);
    std::optional<Buffer> for_rows;
    if (has_rows(description)) {
      for_rows.emplace(description.bytes());
    }
    std::size_t written = 0;
    produce([&](std::span<const std::uint8_t> piece) {
      store_chunks(description, written / chunk_bytes, piece, progress);
      if (for_rows) {
        std::ranges::copy(piece, for_rows->as().subspan(written).begin());
      }
      written += piece.size();
    });
    delete_extra_chunks(description);
    stored_.push_back(description);
    if (for_rows) {
      if (!std::exchange(has_boards_, true)) {
        write_boards(connection_);
      }
      write_answers(connection_, id, Table(goal, TableBytes(std::move(*for_rows))));
    }
  }

  /// Waits until what has been stored so far is on the disk, which shortens the wait in `commit`.
  void sync() const { connection_.sync_file(); }

  /// Returns every table that the database now holds.
  std::vector<StoredTable> commit() {
    describe_tables();
    if (task_ == Task::mend) {
      connection_.execute("DELETE FROM chunks WHERE goal NOT IN (SELECT goal FROM tables)");
      delete_stray_answers(connection_);
    }
    for (const SchemaObject& object : compare_schema(connection_).missing) {
      connection_.execute(object.sql);
    }
    connection_.execute("COMMIT");
    return tables_;
  }

 private:
  /// The index and the view are left to `commit`, since an index is made fastest from all its rows.
  void begin_schema() {
    connection_.execute(fmt::format("PRAGMA application_id = {}", application_id));
    for (const SchemaObject& object : compare_schema(connection_).missing) {
      if (object.is_table()) {
        connection_.execute(object.sql);
      }
    }
    Catalog catalog = read_catalog(connection_);
    for (const std::int64_t id : catalog.invalid_ids) {
      connection_.execute(fmt::format("DELETE FROM tables WHERE id = {}", id));
    }
    tables_ = std::move(catalog.tables);
  }

  void add_to_catalog(const StoredTable& table) {
    require_room_for(tables_.size() + 1);
    connection_.prepare("INSERT INTO tables VALUES (?, ?, ?)")
        .run(static_cast<std::int64_t>(table.id), to_string(table.goal.shape()), to_string(table));
    tables_.insert(std::ranges::upper_bound(tables_, table.id, {}, &StoredTable::id), table);
  }

  /// A stored table keeps its id, which users' rows may refer to. A new one gets the lowest free
  /// id.
  TableId id_for(const TableName& name) {
    if (const auto stored = std::ranges::find(tables_, name); stored != tables_.end()) {
      return stored->id;
    }
    std::int64_t id = 1;
    for (auto table = tables_.begin(); table != tables_.end() && table->id == TableId{id};
         ++table) {
      ++id;
    }
    add_to_catalog({name, TableId{id}});
    return TableId{id};
  }

  void store_chunks(const Description& description, std::size_t first,
                    std::span<const std::uint8_t> bytes, const Progress& progress) {
    constexpr std::size_t chunks_per_report = 256;
    const std::size_t count = chunk_count(description.bytes());
    ChunkWriter chunks(connection_, description, seed_text(description));
    for (std::size_t number = first; number < first + chunk_count(bytes.size()); ++number) {
      if (number % chunks_per_report == 0) {
        progress(static_cast<double>(number) / static_cast<double>(count));
      }
      chunks.write(static_cast<std::int64_t>(number), chunk_of(bytes, number - first));
    }
  }

  void delete_extra_chunks(const Description& description) {
    auto erase = connection_.prepare(
        "DELETE FROM chunks WHERE goal = ? "
        "AND (typeof(number) != 'integer' OR number < ? OR number >= ?)");
    erase.run(to_string(description), description_chunk,
              static_cast<std::int64_t>(chunk_count(description.bytes())));
  }

  /// The migration from format 1 only adds a description to each table that the file has.
  void describe_tables() {
    const auto was = static_cast<int>(connection_.integer("PRAGMA user_version").value_or(0));
    const bool has_spare_tables = std::ranges::any_of(stored_, [](const Description& each) {
      return each.patterns && !each.patterns->other_blanks.empty();
    });
    const int version = std::max({was, least_format_of(tables_), has_spare_tables ? 3 : 2});
    connection_.execute(fmt::format("PRAGMA user_version = {}", version));
    for (const StoredTable& table : tables_) {
      const auto stored = std::ranges::find(stored_, TableName(table));
      if (stored != stored_.end() || was < 2) {
        write_description(connection_,
                          stored != stored_.end() ? *stored : format_1_table(table.goal));
      }
    }
  }

  sqlite::Connection connection_;
  Task task_;
  std::vector<StoredTable> tables_;
  std::vector<Description> stored_;  ///< The tables stored in this transaction.
  bool has_boards_ = false;
};

}  // namespace tilebase
