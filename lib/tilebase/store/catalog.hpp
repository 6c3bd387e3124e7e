#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/store/format.hpp"
#include "tilebase/store/sqlite.hpp"

namespace tilebase {

// What a database says of itself: its definitions, and its list of tables.

/// A row of `sqlite_schema`, which defines a table, an index, a view or a trigger.
struct Definition {
  std::string type;
  std::string name;
  std::string table;  ///< Its own name, or that of the table or view which it is on.
  std::int64_t root_page;
  std::string sql;

  bool operator==(const Definition&) const = default;

  /// Whether a user added it. Damage to one of ours may spoil its name or its statement, so a
  /// definition is ours if either is.
  [[nodiscard]] bool is_users() const;

  /// Whether it is one of our tables or our view, or is an index or a trigger on one.
  [[nodiscard]] bool is_on_our_table() const;
};

std::vector<Definition> read_definitions(const sqlite::Connection& connection);

/// Has SQLite parse the definitions. A user's may need a newer SQLite than ours, which is no reason
/// not to read our tables. The name of the first such one is then returned, and the connection
/// passes over it. It must not write, since it could leave an index out of date. In a file that no
/// newer SQLite has written to, such a definition is damage, and is thrown as that.
std::optional<std::string> load_schema(const sqlite::Connection& connection);

/// Our objects that the file lacks, and those that it defines otherwise than db/schema.sql does.
struct SchemaDifferences {
  std::vector<SchemaObject> missing;
  std::vector<SchemaObject> changed;
};

SchemaDifferences compare_schema(const sqlite::Connection& connection);

struct StoredTable {
  TableId id;
  Board goal;
};

/// The rows of `tables`, in the order of their ids.
struct Catalog {
  std::vector<StoredTable> tables;
  std::vector<std::int64_t> invalid_ids;  ///< Of rows that are not a size and a goal.
};

Catalog read_catalog(const sqlite::Connection& connection);

/// The stored tables. Throws sqlite::Failure unless the version, our definitions and every row of
/// `tables` are as they should be.
std::vector<StoredTable> read_sound_catalog(const sqlite::Connection& connection);

/// The goal that a stored text stands for, if it is exactly a printed board that can have a table.
std::optional<Board> stored_goal(std::optional<std::string_view> text);

}  // namespace tilebase
