#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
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
    definitions.push_back({text(0), text(1), text(2), select.integer(3).value_or(0), text(4)});
  }
  return definitions;
}

/// Has SQLite parse the definitions. A user's definition may need a newer SQLite than ours, which
/// should not stop us reading our tables. The connection then skips it, and the name of the first
/// such one is returned. That connection must not write, since it could leave an index out of date.
/// If no newer SQLite has written to the file, such a definition is damage, and Failure is thrown.
inline std::optional<std::string> load_schema(const sqlite::Connection& connection) try {
  connection.execute("SELECT 1 FROM sqlite_schema LIMIT 0");
  return std::nullopt;
} catch (const sqlite::Failure& failure) {
  // SQLite's message is "malformed database schema (NAME) - ...".
  const std::string_view message = failure.what();
  if (message.starts_with("malformed database schema") &&
      Header(connection).may_be_from_newer_sqlite()) {
    connection.tolerate_damage();
    for (const Definition& definition : read_definitions(connection)) {
      const std::string named = fmt::format("schema ({}) - ", printable(definition.name));
      if (definition.is_users() && message.find(named) != std::string_view::npos) {
        return definition.name;
      }
    }
  }
  throw;
}

/// Works like `load_schema`, but throws Failure rather than skip a definition.
inline void load_whole_schema(const sqlite::Connection& connection) {
  if (const auto name = load_schema(connection)) {
    throw sqlite::Failure(sqlite::Cause::statement,
                          fmt::format("this SQLite cannot parse your own {}, which may need a "
                                      "newer one; drop it, or build in another file",
                                      echo(*name)));
  }
}

/// Returns the statement that the file has for one of our objects, if it has that object.
inline std::optional<std::string> stored_sql(const sqlite::Connection& connection,
                                             const SchemaObject& object) {
  auto select = connection.prepare(
      "SELECT sql FROM sqlite_schema WHERE name = ? COLLATE NOCASE AND type != 'trigger'",
      object.name);
  return select.step() ? std::optional<std::string>(select.text(0).value_or("")) : std::nullopt;
}

/// Throws sqlite::Failure if one of our objects differs from db/schema.sql.
inline void check_our_objects(const sqlite::Connection& connection, bool may_be_missing) {
  for (const SchemaObject& object : schema_objects()) {
    if (const auto sql = stored_sql(connection, object);
        sql ? sql != object.sql : !may_be_missing) {
      refuse_as_corrupt(
          fmt::format("the definition of `{}` is missing or has been changed", object.name));
    }
  }
}

struct StoredTable : TableName {
  TableId id;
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

/// Returns the rows of `tables` in the order of their ids. A row that does not hold a valid id,
/// size and goal goes to `on_invalid` instead.
inline std::vector<StoredTable> read_catalog(const sqlite::Connection& connection,
                                             const std::function<void(TableId)>& on_invalid) {
  std::vector<StoredTable> tables;
  for (auto row = connection.prepare("SELECT id, size, goal FROM tables ORDER BY id");
       row.step();) {
    const TableId id = row.integer(0).value_or(0);
    const auto name = stored_name(row.text(2));
    if (is_valid_id(id) && tables.size() < max_tables && name &&
        row.text(1) == to_string(name->goal.shape())) {
      tables.push_back({*name, id});
    } else {
      on_invalid(id);
    }
  }
  return tables;
}

inline std::int64_t format_of(const sqlite::Connection& connection) {
  return connection.integer("PRAGMA user_version");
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
  if (format_of(connection) == 0) {
    refuse_as_corrupt("it has no format version");
  }
  check_our_objects(connection, /*may_be_missing=*/false);
  std::vector<StoredTable> tables = read_catalog(connection, [](TableId id) {
    refuse_as_corrupt(fmt::format("row {} of `tables` is not a size and a goal", id));
  });
  if (format_of(connection) < least_format_of(tables)) {
    refuse_as_corrupt("it names a table that its format version cannot hold");
  }
  return tables;
}

/// Returns the description of a table, or nothing if that is damaged. Throws DatabaseError for a
/// table that only a later release can read. The path is for that message.
inline std::optional<Description> stored_description(const sqlite::Connection& connection,
                                                     const TableName& name, const fs::path& path) {
  if (format_of(connection) < 2) {
    return format_1_table(name.goal);
  }
  const std::string goal = to_string(name);
  auto select = connection.prepare(
      "SELECT checksum, data FROM chunks WHERE goal = ? AND number = ?", goal, description_chunk);
  const auto data = select.step() ? select.blob(1) : std::span<const std::uint8_t>();
  const bool is_intact = !data.empty() && data.size() <= chunk_bytes &&
                         select.integer(0) == chunk_checksum(goal, description_chunk, data);
  const std::string text = is_intact ? std::string(data.begin(), data.end()) : "";
  if (is_from_later_release(text, name.metric)) {
    throw database_error(ErrorCode::database_too_new, path,
                         fmt::format("the table for {} is of a later release's kind", goal));
  }
  return read_description(text, name);
}

}  // namespace tilebase
