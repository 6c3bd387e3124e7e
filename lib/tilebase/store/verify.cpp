#include <algorithm>

#include "tilebase/os/paths.hpp"
#include "tilebase/proof/proof.hpp"
#include "tilebase/proof/table_proof.hpp"
#include "tilebase/store/database.hpp"
#include "tilebase/store/inspection.hpp"

namespace tilebase {
namespace {

template <typename Check>
std::optional<DatabaseError> fault_found_by(const VerifyOptions& options, Check check) {
  try {
    waiting_for_locks(options.stop, options.on_wait, check);
    return std::nullopt;
  } catch (const DatabaseError& error) {
    return error;
  }
}

/// Computes the bytes again, and compares them a piece at a time, so that it holds only one table.
void verify_patterns(const Database& database, const Description& description,
                     const WorkOptions& options) {
  const ChunkSource stored = database.chunks(description);
  std::array<std::uint8_t, chunk_bytes> room{};
  std::size_t done = 0;
  compute_stored_bytes(description, options, [&](std::span<const std::uint8_t> piece) {
    for (std::size_t n = 0; n < chunk_count(piece.size()); ++n, ++done) {
      const auto right = chunk_of(piece, n);
      const auto found = std::span(room).first(right.size());
      waiting_for_locks(options.stop, database.on_wait(), [&] { stored.read(done, found); });
      if (!std::ranges::equal(found, right)) {
        stored.report_damage("a pattern has a wrong value");
      }
    }
  });
}

void verify_table(const Database& database, const StoredTable& stored, const WorkOptions& options) {
  if (const Description& description = database.description(stored); description.patterns) {
    verify_patterns(database, description, options);
    return;
  }
  const Table table(upright(stored.goal, stored.metric), database.bytes(stored), stored.metric);
  prove(table, options);
  if (has_rows(stored)) {
    check_rows(database.path(), stored.id, table, options.stop);
  }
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
    const Progress progress =
        options.progress ? std::bind_front(options.progress, stored.goal) : Progress();
    const auto check = [&] {
      verify_table(*database, stored, {options.threads, progress, options.stop});
    };
    result.tables.push_back({stored, fault_found_by(options, check)});
  }
  result.shared_fault = fault_found_by(options, [&] { check_shared_parts(path, options.stop); });
  return result;
} catch (const DatabaseError& error) {
  return {.tables = {}, .shared_fault = error};
}

}  // namespace tilebase
