#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "tilebase/error.hpp"
#include "tilebase/oracle/table_provider.hpp"
#include "tilebase/os/paths.hpp"
#include "tilebase/puzzle/printed_form.hpp"
#include "tilebase/store/connect.hpp"
#include "tilebase/store/description.hpp"
#include "tilebase/store/faults.hpp"
#include "tilebase/store/sqlite.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

// Reads what a database says of itself: its SQL definitions, and its list of tables.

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
  [[nodiscard]] bool is_users() const {
    static const std::vector<SchemaObject> ours = schema_objects();
    const auto matches = [&](const SchemaObject& object) {
      return object.name == lowercase(name) || object.sql == sql;
    };
    return sql.starts_with("CREATE ") && std::ranges::none_of(ours, matches);
  }

  /// Tells whether it is one of our tables or our view, or is an index or a trigger on one.
  [[nodiscard]] bool is_on_our_table() const {
    return std::ranges::count(schema_objects(), lowercase(table), &SchemaObject::name) > 0;
  }
};

inline std::vector<Definition> read_definitions(const sqlite::Connection& connection) {
  std::vector<Definition> definitions;
  auto select = connection.prepare("SELECT type, name, tbl_name, rootpage, sql FROM sqlite_schema");
  const auto text = [&](int column) { return std::string(select.text(column).value_or("")); };
  while (select.step()) {
    definitions.push_back({.type = text(0),
                           .name = text(1),
                           .table = text(2),
                           .root_page = select.integer(3).value_or(0),
                           .sql = text(4)});
  }
  return definitions;
}

/// Has SQLite parse the definitions. A user's definition may need a newer SQLite than ours, which
/// should not stop us reading our tables. The connection then skips it, and the name of the first
/// such one is returned. That connection must not write, since it could leave an index out of date.
/// If no newer SQLite has written to the file, such a definition is damage, and Failure is thrown.
inline std::optional<std::string> load_schema(const sqlite::Connection& connection) {
  try {
    connection.execute("SELECT 1 FROM sqlite_schema LIMIT 0");
    return std::nullopt;
  } catch (const sqlite::Failure& failure) {
    // SQLite's message is "malformed database schema (NAME) - ...".
    const std::string_view message = failure.what();
    if (!message.starts_with("malformed database schema") ||
        !may_be_from_newer_sqlite(connection)) {
      throw;
    }
    connection.tolerate_damage();
    for (const Definition& definition : read_definitions(connection)) {
      const std::string named = fmt::format("schema ({}) - ", printable(definition.name));
      if (definition.is_users() && message.find(named) != std::string_view::npos) {
        return definition.name;
      }
    }
    throw;
  }
}

/// Lists our objects that the file lacks, and those that differ from db/schema.sql.
struct SchemaDifferences {
  std::vector<SchemaObject> missing;
  std::vector<SchemaObject> changed;
};

inline SchemaDifferences compare_schema(const sqlite::Connection& connection) {
  SchemaDifferences differences;
  auto select = connection.prepare(
      "SELECT sql FROM sqlite_schema WHERE name = ? COLLATE NOCASE AND type != 'trigger'");
  for (const SchemaObject& object : schema_objects()) {
    select.bind(0, object.name);
    if (!select.step()) {
      differences.missing.push_back(object);
    } else if (select.text(0) != object.sql) {
      differences.changed.push_back(object);
    }
    select.reset();
  }
  return differences;
}

inline constexpr std::string_view select_chunk_sql =
    "SELECT checksum, data FROM chunks WHERE goal = ? AND number = ?";

struct StoredTable : TableName {
  TableId id;
};

/// A Catalog holds the rows of `tables`, in the order of their ids.
struct Catalog {
  std::vector<StoredTable> tables;
  std::vector<std::int64_t> invalid_ids;  ///< Rows that do not hold a valid id, size and goal.
};

/// Reads the column `goal`. Returns nothing unless it is exactly the name of a table that can
/// exist.
inline std::optional<TableName> stored_name(std::optional<std::string_view> column) try {
  const std::string_view text = column.value_or("");
  const bool has_metric = !text.empty() && is_letter(text.front());
  const Metric metric = has_metric ? Metric::parse(text.substr(0, text.find(' '))) : Metric();
  const auto goal = read_printed_form(text.substr(has_metric ? text.find(' ') + 1 : 0));
  goal ? require_table(goal->shape(), metric) : void();
  return goal && to_string(table_for({*goal, metric})) == text
             ? std::optional(TableName{*goal, metric})
             : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

inline Catalog read_catalog(const sqlite::Connection& connection) {
  Catalog catalog;
  auto select = connection.prepare("SELECT id, size, goal FROM tables ORDER BY id");
  while (select.step()) {
    const auto id = select.integer(0).value_or(0);
    const bool has_room =
        id >= 1 && std::cmp_less_equal(id, max_tables) && catalog.tables.size() < max_tables;
    const auto name = has_room ? stored_name(select.text(2)) : std::nullopt;
    if (name && select.text(1) == to_string(name->goal.shape())) {
      catalog.tables.push_back({*name, TableId{id}});
    } else {
      catalog.invalid_ids.push_back(id);
    }
  }
  return catalog;
}

inline bool stores_descriptions(const sqlite::Connection& connection) {
  return connection.integer("PRAGMA user_version") >= 2;
}

[[noreturn]] inline void refuse_as_corrupt(const std::string& cause) {
  throw sqlite::Failure(sqlite::Failure::Cause::corrupt, cause);
}

/// Returns the earliest format that can hold all the tables.
inline int least_format_of(std::span<const StoredTable> tables) {
  int least = 1;
  for (const StoredTable& table : tables) {
    least = std::max({least, has_format_1_table(table.goal.shape()) ? 1 : 2,
                      table.metric.is_single_tile() ? 1 : 3});
  }
  return least;
}

/// Returns the stored tables. Throws sqlite::Failure unless the version, our definitions and every
/// row of `tables` are as they should be.
inline std::vector<StoredTable> read_sound_catalog(const sqlite::Connection& connection) {
  if (connection.integer("PRAGMA user_version") == 0) {
    refuse_as_corrupt("it has no format version");
  }
  const auto [missing, changed] = compare_schema(connection);
  if (!missing.empty() || !changed.empty()) {
    refuse_as_corrupt(fmt::format("the definition of `{}` is missing or has been changed",
                                  (missing.empty() ? changed : missing).front().name));
  }
  Catalog catalog = read_catalog(connection);
  if (!catalog.invalid_ids.empty()) {
    refuse_as_corrupt(
        fmt::format("row {} of `tables` is not a size and a goal", catalog.invalid_ids.front()));
  }
  if (connection.integer("PRAGMA user_version") < least_format_of(catalog.tables)) {
    refuse_as_corrupt("it names a table that its format version cannot hold");
  }
  return std::move(catalog.tables);
}

/// Returns the description of each table, or nothing for one whose description is damaged. Throws
/// DatabaseError for a table that only a later release can read. The path is for that message.
inline std::vector<std::optional<Description>> read_descriptions(
    const sqlite::Connection& connection, std::span<const StoredTable> tables,
    const fs::path& path) {
  std::vector<std::optional<Description>> descriptions;
  if (!stores_descriptions(connection)) {
    return each_of(tables, [](auto& table) { return std::optional(format_1_table(table.goal)); });
  }
  auto select = connection.prepare(select_chunk_sql);
  select.bind(1, description_chunk);
  for (const StoredTable& table : tables) {
    const std::string goal = to_string(table);
    select.bind(0, goal);
    const auto data = select.step() ? select.blob(1) : std::span<const std::uint8_t>();
    const bool is_intact = !data.empty() && data.size() <= chunk_bytes &&
                           select.integer(0) == chunk_checksum(goal, description_chunk, data);
    const std::string text = is_intact ? std::string(data.begin(), data.end()) : "";
    select.reset();
    if (is_from_later_release(text, table.metric)) {
      throw database_error(ErrorCode::database_too_new, path,
                           fmt::format("the table for {} is of a later release's kind", goal));
    }
    descriptions.push_back(read_description(text, table));
  }
  return descriptions;
}

}  // namespace tilebase
