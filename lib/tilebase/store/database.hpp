#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "tilebase/store/format.hpp"
#include "tilebase/store/sqlite.hpp"
#include "tilebase/table/table.hpp"

namespace tilebase {

struct StoredTable {
  TableId id;
  Board goal;
};

/// A database, open for reading. Every failure is a DatabaseError. Safe to share between threads.
/// A build replaces the file and never changes it, so what is open stays whole.
class Database : public std::enable_shared_from_this<Database> {
 public:
  /// Checks the header, the schema and the list of tables. Chunks are checked as they are read.
  static std::shared_ptr<const Database> open(const std::filesystem::path& path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const std::vector<StoredTable>& tables() const { return tables_; }

  /// The bytes stored for a goal, read as they are needed. They keep the database open.
  [[nodiscard]] TableBytes bytes(const Board& goal) const;

  /// Checks what no single table's proof does: SQLite's own structures, the text of the boards,
  /// and that nothing is stored that belongs to no table.
  void check_shared_parts() const;

  /// Checks that the rows which SQL clients see say just what a 3x3 table does.
  void check_rows(TableId id, const Table& table) const;

  [[noreturn]] void report_damage(std::string_view cause) const;

 private:
  class Chunks;

  explicit Database(std::filesystem::path path);
  void check_schema() const;
  void read_catalog();
  void read_chunk(const std::string& goal, std::size_t number, std::span<std::uint8_t> chunk) const;

  template <typename Action>
  void guarded(Action action) const;

  std::filesystem::path path_;
  sqlite::Connection connection_;
  std::vector<StoredTable> tables_;
  mutable std::mutex mutex_;
  mutable std::optional<sqlite::Statement> select_chunk_;
};

/// Opens a file for reading with the limits that a stranger's file needs. Throws sqlite::Failure.
sqlite::Connection open_untrusted(const std::filesystem::path& path);

/// The goal that a stored text stands for, if it is exactly a printed board that can have a table.
std::optional<Board> stored_goal(std::optional<std::string_view> text);

}  // namespace tilebase
