#pragma once
// Checks of SQLite's own structures, which read far more than a query does. They throw
// sqlite::Failure at a fault.

#include <set>
#include <string>

#include <fmt/format.h>

#include "tilebase/store/catalog.hpp"
#include "tilebase/store/connect.hpp"
#include "tilebase/store/faults.hpp"
#include "tilebase/store/format.hpp"
#include "tilebase/store/sqlite.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

/// Runs one of SQLite's checks, and returns false if it cannot run. It cannot if a user's index or
/// column needs a function or a collation that only the user's program has.
inline bool run_check(const sqlite::Connection& connection, const std::string& pragma) try {
  // Whether users' rows obey their own CHECK constraints is not our concern.
  connection.execute("PRAGMA ignore_check_constraints = ON");
  if (auto report = connection.prepare("PRAGMA " + pragma);
      !report.step() || report.text(0) != "ok") {
    refuse_as_corrupt("SQLite's integrity check says " + echo(report.text(0).value_or(""), 100));
  }
  return true;
} catch (const sqlite::Failure& failure) {
  if (failure.cause != sqlite::Cause::statement) {
    throw;
  }
  return false;
}

inline void check_header(const sqlite::Connection& connection) {
  if (Header(connection).forbids_writing()) {
    refuse_as_corrupt("its header forbids writing");
  }
}

/// Checks the whole file if it can, and otherwise each table that allows it. The check of
/// `sqlite_schema` covers the list of free pages too. We also go table by table if SQLite skipped a
/// definition, since a check of the whole file would report that object's pages as lost.
inline void check_pages(const sqlite::Connection& connection) {
  if (!load_schema(connection) && run_check(connection, "quick_check(1)")) {
    return;
  }
  run_check(connection, "quick_check(sqlite_schema)");
  for (const Definition& each : read_definitions(connection)) {
    // SQLite 3.40 takes a name that starts with a number for a count of complaints.
    if (each.type == "table" && each.name.find_first_of("+-0123456789") != 0) {
      run_check(connection, fmt::format(R"(quick_check("{}"))", replaced(each.name, "\"", "\"\"")));
    }
  }
}

/// SQLite parses a definition's statement but barely checks its other columns, so we check those.
inline void check_definitions(const sqlite::Connection& connection) {
  const auto definitions = read_definitions(connection);
  std::set<std::string> names;
  for (const Definition& each : definitions) {
    names.insert(lowercase(each.name));
  }
  for (const Definition& each : definitions) {
    const bool is_misspelt =
        each.is_on_our_table() && !each.is_users() &&
        (each.name.empty() || each.name + each.table != lowercase(each.name + each.table));
    if (is_misspelt || !is_any(each.type, "table|index|view|trigger") ||
        !names.contains(lowercase(each.table))) {
      refuse_as_corrupt(fmt::format("the schema's entry for {} is garbled", echo(each.name)));
    }
  }
}

/// Checks the file's pages and the indexes of our tables. A file that fails must not be written to,
/// since SQLite might take a page that is in use for a free one.
inline void check_structure(const sqlite::Connection& connection) {
  check_header(connection);
  check_pages(connection);
  check_definitions(connection);
  for (const SchemaObject& object : schema_objects()) {
    if (object.is_table()) {
      run_check(connection, fmt::format("integrity_check({})", object.name));
    }
  }
}

/// A build reuses free pages, so a wrong entry in the list of them would overwrite a user's data.
/// The pages are therefore checked if some are free, and otherwise only the header is read.
inline void check_safe_to_write(const sqlite::Connection& connection) {
  check_header(connection);
  if (connection.integer("PRAGMA freelist_count") > 0) {
    check_pages(connection);
  }
}

}  // namespace tilebase
