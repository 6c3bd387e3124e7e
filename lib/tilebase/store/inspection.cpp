#include "tilebase/store/inspection.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "tilebase/store/catalog.hpp"
#include "tilebase/store/connect.hpp"
#include "tilebase/store/faults.hpp"
#include "tilebase/store/rows.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

/// Runs the first of SQLite's checks that can be run, and returns its complaint. One cannot if a
/// user's index or column needs a function or a collation that only the user's program has.
std::optional<std::string> first_complaint(const sqlite::Connection& connection,
                                           const std::vector<std::string>& checks) {
  // Whether users' rows obey their own CHECK constraints is not our concern.
  connection.execute("PRAGMA ignore_check_constraints = ON");
  for (const std::string& check : checks) {
    try {
      auto report = connection.prepare("PRAGMA " + check);
      if (report.step() && report.text(0) == "ok") {
        return std::nullopt;
      }
      return "SQLite's integrity check says " + echo(report.text(0).value_or(""), 100);
    } catch (const sqlite::Failure& failure) {
      if (failure.cause() != sqlite::Failure::Cause::statement) {
        throw;
      }
    }
  }
  return std::nullopt;
}

std::optional<std::string> find_wrong_count(const sqlite::Connection& connection,
                                            std::span<const StoredTable> tables) {
  std::size_t chunks = 0;
  std::size_t answers = 0;
  for (const StoredTable& table : tables) {
    chunks += chunk_count(stored_bytes(table.goal.shape()));
    answers += table.goal.shape() == eight_puzzle ? solvable_count(eight_puzzle) : 0;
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
void inspect(const std::filesystem::path& database, const Stop& stop, FindFault find_fault) {
  const std::optional<std::string> fault = with_read_errors(database, [&] {
    const sqlite::Connection connection = connect(database, Purpose::reading, stop);
    connection.execute("BEGIN");
    return find_fault(connection);
  });
  stop.throw_if_due();  // A check that was cut short may complain of pages that it did not reach.
  if (fault) {
    throw database_error(DatabaseError::Fault::damaged, database, *fault);
  }
}

}  // namespace

void check_shared_parts(const std::filesystem::path& database, const Stop& stop) {
  inspect(database, stop, [](const sqlite::Connection& connection) {
    const auto fault = find_structural_fault(connection);
    return fault ? fault : find_wrong_count(connection, read_sound_catalog(connection));
  });
}

void check_rows(const std::filesystem::path& database, TableId id, const Table& table,
                const Stop& stop) {
  static_cast<void>(table.bytes().whole(stop));  // Its own connection must not wait on this one.
  inspect(database, stop, [&](const sqlite::Connection& connection) {
    load_schema(connection);
    return find_wrong_answer(connection, id, table);
  });
}

std::optional<std::string> find_structural_fault(const sqlite::Connection& connection) {
  if (write_version(connection) == WriteVersion::unknown) {
    return "its header forbids writing";
  }
  // The pages of a table whose definition was passed over would be reported as lost. Naming
  // sqlite_schema checks just that table and the list of free pages.
  std::vector<std::string> whole_file{"quick_check(1)", "quick_check(sqlite_schema)"};
  if (load_schema(connection)) {
    whole_file.erase(whole_file.begin());
  }
  auto fault = first_complaint(connection, whole_file);
  for (const SchemaObject& object : schema_objects()) {
    if (!fault && object.is_table()) {
      fault = first_complaint(connection, {fmt::format("integrity_check({})", object.name),
                                           fmt::format("quick_check({})", object.name)});
    }
  }
  return fault;
}

bool has_sound_pages(const sqlite::Connection& connection, std::string_view table) {
  try {
    return !first_complaint(connection,
                            {fmt::format("quick_check({})", sqlite::quoted_name(table))});
  } catch (const sqlite::Failure& failure) {
    if (!failure.is_in_content()) {
      throw;
    }
    return false;
  }
}

}  // namespace tilebase
