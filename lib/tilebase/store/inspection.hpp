#pragma once
// Checks that read far more than a query does. Those named `check_` throw DatabaseError at a fault.
// Any of them may throw Locked or Stopped.

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>

#include <fmt/format.h>

#include "tilebase/os/paths.hpp"
#include "tilebase/store/catalog.hpp"
#include "tilebase/store/connect.hpp"
#include "tilebase/store/faults.hpp"
#include "tilebase/store/format.hpp"
#include "tilebase/store/rows.hpp"
#include "tilebase/store/sqlite.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/table/table.hpp"

namespace tilebase {

struct CheckResult {
  /// A check cannot run if a user's index or column needs a function or a collation that only the
  /// user's program has.
  bool could_run = true;
  std::optional<std::string> complaint = {};
};

inline CheckResult run_check(const sqlite::Connection& connection, const std::string& pragma) {
  // Whether users' rows obey their own CHECK constraints is not our concern.
  connection.execute("PRAGMA ignore_check_constraints = ON");
  try {
    auto report = connection.prepare("PRAGMA " + pragma);
    if (report.step() && report.text(0) == "ok") {
      return {};
    }
    return {.complaint = "SQLite's integrity check says " + echo(report.text(0).value_or(""), 100)};
  } catch (const sqlite::Failure& failure) {
    if (failure.cause() != sqlite::Failure::Cause::statement) {
      throw;
    }
    return {.could_run = false};
  }
}

inline std::optional<std::string> find_header_fault(const sqlite::Connection& connection) {
  if (write_version(connection) == WriteVersion::unknown) {
    return "its header forbids writing";
  }
  return std::nullopt;
}

/// Checks the whole file if it can, and otherwise each table that allows it. The check of
/// `sqlite_schema` covers the list of free pages too. We also go table by table if SQLite skipped a
/// definition, since a check of the whole file would report that object's pages as lost.
inline std::optional<std::string> find_damaged_page(const sqlite::Connection& connection) {
  if (!load_schema(connection)) {
    if (const CheckResult whole = run_check(connection, "quick_check(1)"); whole.could_run) {
      return whole.complaint;
    }
  }
  auto fault = run_check(connection, "quick_check(sqlite_schema)").complaint;
  for (const Definition& each : read_definitions(connection)) {
    // SQLite 3.40 takes a name that starts with a number for a count of complaints.
    if (!fault && each.type == "table" && each.name.find_first_of("+-0123456789") != 0) {
      fault = run_check(connection, fmt::format("quick_check({})", sqlite::quoted_name(each.name)))
                  .complaint;
    }
  }
  return fault;
}

/// SQLite parses a definition's statement but barely checks its other columns, so we check those.
inline std::optional<std::string> find_garbled_definition(const sqlite::Connection& connection) {
  constexpr std::array<std::string_view, 4> types{"table", "index", "view", "trigger"};
  const auto definitions = read_definitions(connection);
  std::set<std::string> names;
  for (const Definition& each : definitions) {
    names.insert(lowercase(each.name));
  }
  const auto garbled = std::ranges::find_if(definitions, [&](const Definition& each) {
    const bool is_misspelt =
        each.is_on_our_table() && !each.is_users() &&
        (each.name.empty() || each.name + each.table != lowercase(each.name + each.table));
    return is_misspelt || std::ranges::count(types, each.type) == 0 ||
           !names.contains(lowercase(each.table));
  });
  if (garbled == definitions.end()) {
    return std::nullopt;
  }
  return fmt::format("the schema's entry for {} is garbled", echo(garbled->name));
}

/// Says what is wrong with the file's pages or with the indexes of our tables, if anything is. Such
/// a file must not be written to, since SQLite might take a page that is in use for a free one.
inline std::optional<std::string> find_structural_fault(const sqlite::Connection& connection) {
  auto fault = find_header_fault(connection);
  fault = fault ? fault : find_damaged_page(connection);
  fault = fault ? fault : find_garbled_definition(connection);
  for (const SchemaObject& object : schema_objects()) {
    if (!fault && object.is_table()) {
      fault = run_check(connection, fmt::format("integrity_check({})", object.name)).complaint;
    }
  }
  return fault;
}

inline std::optional<std::string> find_wrong_count(const sqlite::Connection& connection,
                                                   const fs::path& path) {
  const std::vector<StoredTable> tables = read_sound_catalog(connection);
  std::size_t chunks = stores_descriptions(connection) ? tables.size() : 0;
  std::size_t answers = 0;
  for (const auto& description : read_descriptions(connection, tables, path)) {
    if (!description) {
      return "the description of a table is missing or wrong";
    }
    chunks += chunk_count(description->bytes());
    answers += has_rows(*description) ? solvable_count(eight_puzzle) : 0;
  }
  if (connection.integer("SELECT count(*) FROM chunks") != static_cast<std::int64_t>(chunks) ||
      connection.integer("SELECT count(*) FROM answers") != static_cast<std::int64_t>(answers)) {
    return "it has more or fewer rows than its tables should";
  }
  return answers > 0 ? find_wrong_board(connection) : std::nullopt;
}

/// Gives `find_fault` a connection that sees the file as it is at one instant, whatever a build
/// does meanwhile, and throws the fault that it returns.
template <typename FindFault>
void inspect(const fs::path& database, const Stop& stop, FindFault find_fault) {
  const std::optional<std::string> fault = with_read_errors(database, [&] {
    const sqlite::Connection connection = connect(database, Purpose::reading, stop);
    connection.execute("BEGIN");
    return find_fault(connection);
  });
  stop.throw_if_due();  // A check that was cut short may complain of pages that it did not reach.
  if (fault) {
    throw database_error(ErrorCode::database_damaged, database, *fault);
  }
}

/// Checks what no single table's proof does: SQLite's own structures, the text of the boards, and
/// that nothing is stored that belongs to no table.
inline void check_shared_parts(const fs::path& database, const Stop& stop) {
  inspect(database, stop, [&](const sqlite::Connection& connection) {
    const auto fault = find_structural_fault(connection);
    return fault ? fault : find_wrong_count(connection, database);
  });
}

/// Checks that the rows which SQL clients see say just what a 3x3 table does.
inline void check_rows(const fs::path& database, TableId id, const Table& table, const Stop& stop) {
  // The table reads through a connection of its own, which could end up waiting on the lock that
  // `inspect` holds. So all of its bytes are loaded first.
  static_cast<void>(table.bytes().whole(stop));
  inspect(database, stop, [&](const sqlite::Connection& connection) {
    load_schema(connection);
    return find_wrong_answer(connection, id, table);
  });
}

/// Throws sqlite::Failure if writing could do harm. A build reuses free pages, so a wrong entry in
/// the list of them would overwrite a user's data. The pages are therefore checked if some are
/// free, and otherwise only the header is read.
inline void require_safe_to_write(const sqlite::Connection& connection) {
  auto fault = find_header_fault(connection);
  if (!fault && connection.integer("PRAGMA freelist_count") > 0) {
    fault = find_damaged_page(connection);
  }
  if (fault) {
    throw sqlite::Failure(sqlite::Failure::Cause::corrupt, *fault);
  }
}

/// Tells whether SQLite's most thorough check finds nothing wrong with the whole file.
inline bool passes_integrity_check(const sqlite::Connection& connection) {
  return !load_schema(connection) && !run_check(connection, "integrity_check(1)").complaint;
}

}  // namespace tilebase
