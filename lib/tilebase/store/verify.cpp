#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "tilebase/os/paths.hpp"
#include "tilebase/proof/proof.hpp"
#include "tilebase/proof/table_proof.hpp"
#include "tilebase/store/database.hpp"
#include "tilebase/store/inspection.hpp"
#include "tilebase/store/rows.hpp"

namespace tilebase {
namespace {

std::optional<DatabaseError> fault_found_by(const fs::path& path, const VerifyOptions& options,
                                            const auto& check) try {
  read_patiently(path, options.stop, options.on_wait, check);
  return std::nullopt;
} catch (const DatabaseError& error) {
  options.stop.throw_if_due();  // A check that was cut short may complain of pages that it missed.
  return error;
}

/// Computes the bytes again, and compares them a piece at a time, so that it holds only one table.
void verify_patterns(const Description& description, const ChunkSource& source,
                     const WorkOptions& work, const OnWait& on_wait) {
  std::vector<std::uint8_t> stored;
  std::size_t chunks_done = 0;
  compute_stored_bytes(description, work, [&](std::span<const std::uint8_t> right) {
    stored.resize(right.size());
    waiting_for_locks(work.stop, on_wait, [&] { source.read(chunks_done, stored); });
    chunks_done += chunk_count(stored.size());
    if (!std::ranges::equal(stored, right)) {
      source.report_damage("a pattern has a wrong value");
    }
  });
}

/// Proves a table, and checks that any rows which SQL clients see say just what it does.
void verify_table(const fs::path& path, const Database& database, const StoredTable& stored,
                  const VerifyOptions& options) {
  const Progress progress =
      options.progress ? std::bind_front(options.progress, stored.goal) : Progress();
  const WorkOptions work{options.threads, progress, options.stop};
  if (const Description& description = database.description(stored); description.patterns) {
    verify_patterns(description, database.chunks(stored), work, options.on_wait);
    return;
  }
  const Table table(upright(stored.goal, stored.metric), database.bytes(stored), stored.metric);
  prove(table, work);
  if (has_rows(stored)) {
    // The table reads through a connection of its own, which could end up waiting on the lock that
    // this one holds. So all of its bytes are loaded first.
    static_cast<void>(table.bytes().whole(options.stop));
    const sqlite::Connection connection = begin_reading(path, options.stop);
    load_schema(connection);
    if (const auto fault = find_wrong_answer(connection, stored.id, table)) {
      refuse_as_corrupt(*fault);
    }
  }
}

/// Checks what no single table's proof does: SQLite's own structures, the text of the boards, and
/// that nothing is stored that belongs to no table.
void verify_shared_parts(const fs::path& path, const Stop& stop) {
  const sqlite::Connection connection = begin_reading(path, stop);
  check_structure(connection);
  std::size_t chunks = 0;
  std::size_t answers = 0;
  for (const StoredTable& table : read_sound_catalog(connection)) {
    const auto description = stored_description(connection, table, path);
    if (!description) {
      refuse_as_corrupt("the description of a table is missing or wrong");
    }
    chunks += chunk_count(description->bytes()) + (format_of(connection) < 2 ? 0 : 1);
    answers += has_rows(table) ? solvable_count(eight_puzzle) : 0;
  }
  if (std::cmp_not_equal(connection.integer("SELECT count(*) FROM chunks"), chunks) ||
      std::cmp_not_equal(connection.integer("SELECT count(*) FROM answers"), answers)) {
    refuse_as_corrupt("it has more or fewer rows than its tables should");
  }
  if (const auto fault = answers > 0 ? find_wrong_board(connection) : std::nullopt) {
    refuse_as_corrupt(*fault);
  }
  stop.throw_if_due();
}

}  // namespace

std::optional<DatabaseError> Verification::first_fault() const {
  const auto table =
      std::ranges::find_if(tables, [](const TableResult& t) { return t.fault.has_value(); });
  return table != tables.end() ? table->fault : shared_fault;
}

Verification verify_database(const fs::path& path, const VerifyOptions& options) try {
  const auto database = Database::open(path, options.stop, options.on_wait);
  Verification result;
  for (const StoredTable& stored : database->tables()) {
    const auto check = [&] { verify_table(path, *database, stored, options); };
    result.tables.push_back({stored, fault_found_by(path, options, check)});
  }
  result.shared_fault =
      fault_found_by(path, options, [&] { verify_shared_parts(path, options.stop); });
  return result;
} catch (const DatabaseError& error) {
  return {.tables = {}, .shared_fault = error};
}

}  // namespace tilebase
