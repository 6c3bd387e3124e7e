#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "tilebase/error.hpp"
#include "tilebase/store/catalog.hpp"
#include "tilebase/store/plan.hpp"
#include "tilebase/store/rows.hpp"
#include "tilebase/table/table.hpp"

namespace tilebase {

/// A Writer is one write transaction on a database or an empty file. It touches only our own
/// objects, and nothing has changed until `commit` returns. Its calls may throw sqlite::Failure.
class Writer {
 public:
  /// Takes the lock and begins the transaction. Throws Locked, which no later call does.
  ///
  /// If the plan only adds, the definitions and the list of tables must be sound, if there are any.
  /// Otherwise missing definitions are added, and rows that belong to no table are deleted.
  Writer(sqlite::Connection connection, const Plan& plan)
      : connection_(std::move(connection)), mends_(plan.way != Plan::Way::add) {
    load_whole_schema(connection_);
    // The page size takes effect only if the file is still empty.
    connection_.execute(fmt::format("PRAGMA page_size = {}", page_bytes));
    connection_.execute("PRAGMA temp_store = MEMORY");
    // BEGIN IMMEDIATE would wait for readers only at the commit, and shut new ones out meanwhile. A
    // script that runs a query for each row that it reads would then wait on us, and we on it.
    connection_.execute("BEGIN EXCLUSIVE");
    // Another build may have written since our plan was made, so we read again under the lock.
    if (!mends_ && connection_.integer("SELECT count(*) FROM sqlite_schema") > 0) {
      tables_ = read_sound_catalog(connection_);
    } else {
      connection_.execute(fmt::format("PRAGMA application_id = {}", application_id));
      // The index and the view wait for `commit`, since an index is made fastest from all its rows.
      add_missing_objects(/*only_tables=*/true);
      tables_ = read_catalog(connection_, [&](TableId invalid) {
        connection_.execute("DELETE FROM tables WHERE id = ?", invalid);
      });
    }
    // Tables get their old ids back where those are free.
    for (const StoredTable& table : plan.ids) {
      if (is_free(table.id) && std::ranges::count(tables_, table) == 0) {
        add_to_catalog(table);
      }
    }
    // A chunk that is already right is not written, so a repair journals only what it changes. The
    // checksum and the length are compared first, since the stored data may be too long to load.
    upsert_ = connection_.prepare(
        "INSERT INTO chunks VALUES (?1, ?2, ?3, ?4) ON CONFLICT (goal, number) DO UPDATE "
        "SET checksum = ?3, data = ?4 WHERE checksum != ?3 OR typeof(data) != 'blob' "
        "OR length(data) != length(?4) OR data != ?4");
  }

  /// Adds a goal's table, or corrects the stored one. `produce` gives all of its bytes to the sink.
  /// Throws InputError if the database is full.
  void store(const Description& description, const std::function<void(const ByteSink&)>& produce,
             const Progress& progress) {
    constexpr int chunks_per_report = 256;
    const TableId id = id_for(description);
    const std::string goal = to_string(description);
    const std::string seed = seed_text(description);
    const auto count = static_cast<std::int64_t>(chunk_count(description.bytes()));
    Buffer for_rows = has_rows(description) ? Buffer(description.bytes()) : Buffer();
    std::int64_t number = 0;
    produce([&](std::span<const std::uint8_t> piece) {
      if (has_rows(description)) {
        std::ranges::copy(piece, for_rows.as().subspan(number * chunk_bytes).begin());
      }
      for (std::size_t n = 0; n < chunk_count(piece.size()); ++n, ++number) {
        if (number % chunks_per_report == 0) {
          progress(static_cast<double>(number) / static_cast<double>(count));
        }
        write_chunk(goal, seed, number, chunk_of(piece, n));
      }
    });
    connection_.execute(
        "DELETE FROM chunks WHERE goal = ? "
        "AND (typeof(number) != 'integer' OR number < ? OR number >= ?)",
        goal, description_chunk, count);
    if (has_rows(description)) {
      if (std::ranges::none_of(stored_, has_rows)) {
        write_boards(connection_);
      }
      write_answers(connection_, id, Table(description.goal, TableBytes(std::move(for_rows))));
    }
    stored_.push_back(description);
  }

  /// Waits until what has been stored so far is on the disk, which shortens the wait in `commit`.
  void sync() const { connection_.sync_file(); }

  /// Returns every table that the database now holds.
  std::vector<StoredTable> commit() {
    describe_tables();
    if (mends_) {
      connection_.execute("DELETE FROM chunks WHERE goal NOT IN (SELECT goal FROM tables)");
      delete_stray_answers(connection_);
    }
    add_missing_objects(/*only_tables=*/false);
    connection_.execute("COMMIT");
    return tables_;
  }

 private:
  void add_missing_objects(bool only_tables) {
    for (const SchemaObject& object : schema_objects()) {
      if ((object.is_table() || !only_tables) && !stored_sql(connection_, object)) {
        connection_.execute(object.sql);
      }
    }
  }

  [[nodiscard]] bool is_free(TableId id) const {
    return !std::ranges::binary_search(tables_, id, {}, &StoredTable::id);
  }

  void add_to_catalog(const StoredTable& table) {
    require_room_for(tables_.size() + 1);
    connection_.execute("INSERT INTO tables VALUES (?, ?, ?)", table.id,
                        to_string(table.goal.shape()), to_string(table));
    tables_.insert(std::ranges::upper_bound(tables_, table.id, {}, &StoredTable::id), table);
  }

  /// A stored table keeps its id, which users' rows may refer to. A new one gets the lowest free
  /// id.
  TableId id_for(const TableName& name) {
    if (const auto stored = std::ranges::find(tables_, name); stored != tables_.end()) {
      return stored->id;
    }
    TableId id = 1;
    while (!is_free(id)) {
      ++id;
    }
    add_to_catalog({name, id});
    return id;
  }

  void write_chunk(std::string_view goal, std::string_view seed, std::int64_t number,
                   std::span<const std::uint8_t> data) {
    upsert_.value().run(goal, number, chunk_checksum(seed, number, data), data);
  }

  /// The migration from format 1 only adds a description to each table that the file has.
  void describe_tables() {
    const auto was = static_cast<int>(format_of(connection_));
    const bool has_spare_tables = std::ranges::any_of(stored_, [](const Description& each) {
      return each.patterns && !each.patterns->other_blanks.empty();
    });
    const int version = std::max({was, least_format_of(tables_), has_spare_tables ? 3 : 2});
    connection_.execute(fmt::format("PRAGMA user_version = {}", version));
    for (const TableName& name : tables_) {
      if (const auto stored = std::ranges::find(stored_, name);
          stored != stored_.end() || was < 2) {
        const auto text = (stored != stored_.end() ? *stored : format_1_table(name.goal)).text();
        write_chunk(to_string(name), to_string(name), description_chunk,
                    std::vector<std::uint8_t>(text.begin(), text.end()));
      }
    }
  }

  sqlite::Connection connection_;
  bool mends_;
  std::optional<sqlite::Statement> upsert_;
  std::vector<StoredTable> tables_;  ///< In the order of their ids.
  std::vector<Description> stored_;  ///< The tables stored in this transaction.
};

}  // namespace tilebase
