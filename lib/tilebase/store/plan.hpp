#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <sys/resource.h>

#include "tilebase/os/os.hpp"
#include "tilebase/os/paths.hpp"
#include "tilebase/store/catalog.hpp"
#include "tilebase/store/connect.hpp"
#include "tilebase/store/database.hpp"
#include "tilebase/store/faults.hpp"
#include "tilebase/store/inspection.hpp"
#include "tilebase/store/salvage.hpp"
#include "tilebase/store/store.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

/// A Plan says what a build will do. It is made without a lock, before any table is computed.
struct Plan {
  enum class Way : std::uint8_t {
    create,  ///< There is no file, so one is made under a temporary name.
    add,     ///< The tables are written into the file.
    mend,    ///< The tables are written into a file that has damaged rows but sound pages.
    replace  ///< The file's pages or our definitions are damaged, so a new file takes its place.
  };

  Way way;
  std::vector<TableChange> tables = {};
  /// In a repair, this holds the ids that the tables had, so that they can keep them.
  std::vector<StoredTable> ids = {};

  /// Returns the tables that must be computed.
  [[nodiscard]] std::vector<TableChange> work() const {
    std::vector<TableChange> changes = tables;
    std::erase_if(changes, [](auto& table) { return table.kind == TableChange::Kind::kept; });
    return changes;
  }

  /// Adds the table last, unless the plan has it already.
  void add(const TableName& name, TableChange::Kind kind) {
    if (std::ranges::count(tables, name) == 0) {
      tables.push_back({name, kind});
    }
  }

  /// Adds all the tables that a damaged file still names.
  void salvage(const sqlite::Connection& damaged) {
    const Salvaged found = salvage_tables(damaged);
    ids = found.ids;
    for (const TableName& name : found.names) {
      add(name, TableChange::Kind::rebuilt);
    }
  }
};

/// A file in which one of our definitions was changed is not mended in place. The change may hold a
/// user's data, as an added column does. Mending would drop that, while a replaced file is kept.
inline bool can_mend_in_place(const fs::path& path, const Stop& stop) {
  return sqlite::survives_damage([&] {
    const sqlite::Connection connection = begin_reading(path, stop);
    load_whole_schema(connection);
    check_our_objects(connection, /*may_be_missing=*/true);
    check_structure(connection);
  });
}

inline Plan plan_repair(const fs::path& path, const Stop& stop) {
  Plan plan{.way = can_mend_in_place(path, stop) ? Plan::Way::mend : Plan::Way::replace};
  plan.salvage(connect(path, Purpose::reading, stop));
  return plan;
}

/// Only the tables that were asked for are read, so the cost does not grow with what is stored.
inline Plan plan_for_stored_tables(const fs::path& path, const BuildOptions& options) try {
  const auto database = Database::open(path, options.stop, options.on_wait);
  if (options.repair) {
    return plan_repair(path, options.stop);
  }
  Plan plan{.way = Plan::Way::add};
  bool found_damage = false;
  for (const StoredTable& table : database->tables()) {
    const bool is_asked_for = std::ranges::any_of(options.goals, [&](const Board& goal) {
      return table_for({goal, options.metric}) == table;
    });
    const bool is_damaged =
        is_asked_for && !database->is_intact(table, options.stop, options.on_wait);
    const bool again = is_damaged || (is_asked_for && options.force);
    plan.tables.push_back({table, again ? TableChange::Kind::rebuilt : TableChange::Kind::kept});
    found_damage = found_damage || is_damaged;
  }
  const bool must_repair = found_damage && !can_mend_in_place(path, options.stop);
  return must_repair ? plan_repair(path, options.stop) : plan;
} catch (const DatabaseError& error) {
  if (error.code() == ErrorCode::database_missing || error.code() == ErrorCode::database_empty) {
    return {error.code() == ErrorCode::database_missing ? Plan::Way::create : Plan::Way::add};
  }
  if (error.code() == ErrorCode::database_damaged && (options.repair || options.force)) {
    return plan_repair(path, options.stop);
  }
  throw;
}

/// Throws InputError for a goal that can have no table, and DatabaseError for a file that must be
/// left alone. Throws Stopped too.
inline Plan make_plan(const fs::path& path, const BuildOptions& options) {
  Plan plan = read_patiently(path, options.stop, options.on_wait,
                             [&] { return plan_for_stored_tables(path, options); });
  const bool names_none = plan.tables.empty() && options.goals.empty();
  for (const Board& goal : names_none ? default_goals() : options.goals) {
    require_table(goal.shape(), options.metric);
    plan.add(table_for({goal, options.metric}), TableChange::Kind::added);
    require_room_for(plan.tables.size());
  }
  return plan;
}

/// Only the tables' own bytes are counted, so the disk may still fill, which is caught as the file
/// is written.
inline BuildNeeds needs_of(const Plan& plan) {
  BuildNeeds needs;
  for (const TableChange& table : plan.work()) {
    const Description description = describe_table(table);
    const bool is_spooled = plan.way != Plan::Way::create;
    const bool is_new = table.kind == TableChange::Kind::added || plan.way == Plan::Way::replace;
    needs.disk_bytes += ((is_spooled ? 1 : 0) + (is_new ? 1 : 0)) * description.bytes();
    needs.memory_bytes =
        std::max<std::uint64_t>(needs.memory_bytes, memory_to_compute(description));
  }
  return needs;
}

inline std::uint64_t memory_for_this_process() {
  std::uint64_t bytes = os::available_memory().value_or(UINT64_MAX);
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) {
      bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
    }
  }
  return bytes;
}

inline void require_enough(std::uint64_t needed, std::uint64_t available, std::string_view what) {
  if (available < needed) {
    throw sqlite::Failure(sqlite::Cause::system,
                          fmt::format("the build needs {} {}, and only {} can be had",
                                      in_megabytes(needed), what, in_megabytes(available)));
  }
}

/// Throws sqlite::Failure if there is too little memory, or too little room in the folder, so that
/// a build fails before its work.
inline void require_room(const BuildNeeds& needs, const fs::path& folder) {
  require_enough(needs.memory_bytes, memory_for_this_process(), "of memory");
  std::error_code unknown;
  if (const auto space = fs::space(folder, unknown); !unknown) {
    require_enough(needs.disk_bytes, space.available, "on the disk");
  }
}

}  // namespace tilebase
