#pragma once

#include <algorithm>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "tilebase/oracle/table_provider.hpp"
#include "tilebase/os/paths.hpp"
#include "tilebase/store/catalog.hpp"
#include "tilebase/store/connect.hpp"
#include "tilebase/store/faults.hpp"
#include "tilebase/table/table.hpp"

namespace tilebase {

/// A Database is a file of tables that is open for reading. It is safe to share between threads.
///
/// It holds no lock between two reads, so a build may write to the file meanwhile. A build removes
/// no table, and the bytes of one description are always the same. If another release stores other
/// patterns for a goal, their chunks fail this reader's checksums, and so are never misread.
class Database final : public TableProvider, public std::enable_shared_from_this<Database> {
 public:
  /// Checks the header, the schema and the list of tables. Chunks are checked as they are read.
  /// Throws DatabaseError or Stopped.
  static std::shared_ptr<const Database> open(const fs::path& path, const Stop& stop = {},
                                              const OnWait& on_wait = {}) {
    return read_patiently(path, stop, on_wait, [&] { return std::make_shared<Database>(path); });
  }

  /// Works like `open`, but throws sqlite::Failure and Locked too.
  explicit Database(const fs::path& path) : path_(path), connection_(begin_reading(path, {})) {
    load_schema(connection_);
    tables_ = read_sound_catalog(connection_);
    for (const StoredTable& table : tables_) {
      descriptions_.push_back(stored_description(connection_, table, path));
    }
    file_bytes_ =
        connection_.integer("PRAGMA page_count") * connection_.integer("PRAGMA page_size");
    connection_.execute("COMMIT");
  }

  [[nodiscard]] const std::vector<StoredTable>& tables() const { return tables_; }

  /// The name must be that of a stored table. Throws DatabaseError if its description is damaged.
  [[nodiscard]] const Description& description(const TableName& name) const {
    const auto& found = descriptions_.at(std::ranges::find(tables_, name) - tables_.begin());
    if (!found) {
      report_damage(
          fmt::format("the description of the table for {} is missing or wrong", to_string(name)));
    }
    // Room for the tables is made before a chunk is read, and a description could ask for any
    // amount.
    if (found->patterns && found->bytes() > file_bytes_) {
      report_damage(fmt::format("it is too small for the table for {}", to_string(name)));
    }
    return *found;
  }

  [[nodiscard]] std::vector<TableName> names() const override {
    return {tables_.begin(), tables_.end()};
  }
  [[nodiscard]] const std::optional<PatternSet>& patterns(const TableName& name) const override {
    return description(name).patterns;
  }
  /// The bytes keep the database open.
  [[nodiscard]] TableBytes bytes(const TableName& name) const override {
    return {description(name).bytes(), chunks(name)};
  }

  /// Returns what those bytes are read through.
  [[nodiscard]] ChunkSource chunks(const TableName& name) const {
    const std::string text = to_string(name);
    const auto report = [self = shared_from_this(), text](std::string_view cause) {
      self->report_damage(fmt::format("in the table for {}, {}", text, cause));
    };
    return {std::bind_front(&Database::read_chunks, shared_from_this(), text,
                            seed_text(description(name))),
            report};
  }

  /// Tells whether every chunk of a table is there and passes its checksum. Throws Stopped.
  [[nodiscard]] bool is_intact(const TableName& name, const Stop& stop, const OnWait& on_wait) const
      try {
    const std::size_t size = description(name).bytes();
    const ChunkSource source = chunks(name);
    std::vector<std::uint8_t> chunk;
    for (std::size_t done = 0; done < size; done += chunk_bytes) {
      stop.throw_if_due();
      chunk.resize(std::min(chunk_bytes, size - done));
      waiting_for_locks(stop, on_wait, [&] { source.read(done / chunk_bytes, chunk); });
    }
    return true;
  } catch (const DatabaseError& error) {
    if (error.code() != ErrorCode::database_damaged) {
      throw;
    }
    return false;
  }

 private:
  /// The child of a fork reads through a connection of its own.
  [[nodiscard]] sqlite::Statement& select_chunks() const {
    if (connection_.is_inherited()) {
      select_chunks_.reset();
      connection_ = connect(absolute_path_, Purpose::reading);
    }
    if (!select_chunks_) {
      load_schema(connection_);
      // Each chunk is read once, so a cache of more than the index's pages would only cost memory.
      connection_.execute("PRAGMA cache_size = 5");
      select_chunks_ = connection_.prepare(
          "SELECT checksum, data, number FROM chunks WHERE goal = ? AND number >= ? ORDER BY "
          "number");
    }
    return select_chunks_.value();
  }

  /// The checksums are checked after the lock is given up, so that another thread can read
  /// meanwhile.
  void read_chunks(const std::string& goal, const std::string& seed_text, std::size_t first,
                   std::span<std::uint8_t> chunks) const {
    std::vector<std::optional<std::int64_t>> checksums(chunk_count(chunks.size()));
    with_read_errors(path_, [&] {
      const std::scoped_lock lock(mutex_);
      // Resetting the statement gives up the read lock, however this function ends.
      const auto reset = [](sqlite::Statement* statement) { statement->reset(); };
      const std::unique_ptr<sqlite::Statement, decltype(reset)> select(&select_chunks());
      select->bind(0, goal, static_cast<std::int64_t>(first));
      for (std::size_t n = 0; n < checksums.size(); ++n) {
        if (!select->step() || select->integer(2) != static_cast<std::int64_t>(first + n)) {
          report_damage(fmt::format("chunk {} of the table for {} is missing", first + n, goal));
        }
        if (const auto data = select->blob(1); data.size() == chunk_of(chunks, n).size()) {
          std::ranges::copy(data, chunk_of(chunks, n).begin());
          checksums[n] = select->integer(0);
        }
      }
    });
    for (std::size_t n = 0; n < checksums.size(); ++n) {
      const auto number = static_cast<std::int64_t>(first + n);
      if (checksums[n] != chunk_checksum(seed_text, number, chunk_of(chunks, n))) {
        report_damage(fmt::format("chunk {} of the table for {} fails its checksum", number, goal));
      }
    }
  }

  [[noreturn]] void report_damage(std::string_view cause) const {
    throw database_error(ErrorCode::database_damaged, path_, cause);
  }

  fs::path path_;
  fs::path absolute_path_ = absolute(path_);
  std::vector<StoredTable> tables_;
  std::vector<std::optional<Description>> descriptions_;  ///< One for each of `tables_`.
  std::uint64_t file_bytes_ = 0;
  mutable std::mutex mutex_;  ///< Guards the members below.
  mutable sqlite::Connection connection_;
  mutable std::optional<sqlite::Statement> select_chunks_;
};

}  // namespace tilebase
