#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/store/description.hpp"
#include "tilebase/store/sqlite.hpp"

namespace tilebase {

// These calls read what a database says of itself: its SQL definitions, and its list of tables.

/// A Definition is a row of `sqlite_schema`, which defines a table, an index, a view or a trigger.
struct Definition {
  std::string type;
  std::string name;
  std::string table;  ///< For an index or a trigger this names what it is on, and otherwise itself.
  std::int64_t root_page;
  std::string sql;

  bool operator==(const Definition&) const = default;

  /// Tells whether a user added it. Damage may spoil the name or the statement of one of ours, so a
  /// definition counts as ours if either of them matches.
  [[nodiscard]] bool is_users() const;

  /// Tells whether it is one of our tables or our view, or is an index or a trigger on one.
  [[nodiscard]] bool is_on_our_table() const;
};

std::vector<Definition> read_definitions(const sqlite::Connection& connection);

/// Has SQLite parse the definitions. A user's definition may need a newer SQLite than ours, which
/// should not stop us reading our tables. The connection then skips it, and the name of the first
/// such one is returned. That connection must not write, since it could leave an index out of date.
/// If no newer SQLite has written to the file, such a definition is damage, and Failure is thrown.
std::optional<std::string> load_schema(const sqlite::Connection& connection);

/// This lists our objects that the file lacks, and those that differ from db/schema.sql.
struct SchemaDifferences {
  std::vector<SchemaObject> missing;
  std::vector<SchemaObject> changed;
};

SchemaDifferences compare_schema(const sqlite::Connection& connection);

inline constexpr std::string_view select_chunk_sql =
    "SELECT checksum, data FROM chunks WHERE goal = ? AND number = ?";

struct StoredTable {
  TableId id;
  Board goal;
};

/// A Catalog holds the rows of `tables`, in the order of their ids.
struct Catalog {
  std::vector<StoredTable> tables;
  std::vector<std::int64_t> invalid_ids;  ///< These rows do not hold a valid id, size and goal.
};

Catalog read_catalog(const sqlite::Connection& connection);

/// Returns the stored tables. Throws sqlite::Failure unless the version, our definitions and every
/// row of `tables` are as they should be.
std::vector<StoredTable> read_sound_catalog(const sqlite::Connection& connection);

/// Returns the description of each table, or nothing for one whose description is damaged. Throws
/// DatabaseError for a table that only a later release can read. The path is for that message.
std::vector<std::optional<Description>> read_descriptions(const sqlite::Connection& connection,
                                                          std::span<const StoredTable> tables,
                                                          const std::filesystem::path& path);

inline bool stores_descriptions(const sqlite::Connection& connection) {
  return connection.integer("PRAGMA user_version") >= 2;
}

/// Reads a stored goal. Returns nothing unless it is exactly a printed board that can have a table.
std::optional<Board> stored_goal(std::optional<std::string_view> text);

}  // namespace tilebase
