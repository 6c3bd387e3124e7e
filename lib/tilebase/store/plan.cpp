#include "tilebase/store/plan.hpp"

#include <algorithm>
#include <utility>

#include "tilebase/store/connect.hpp"
#include "tilebase/store/database.hpp"
#include "tilebase/store/faults.hpp"
#include "tilebase/store/inspection.hpp"
#include "tilebase/store/salvage.hpp"

namespace tilebase {
namespace {

using Kind = TableChange::Kind;

/// A file in which one of our definitions was changed is not mended in place. The change may hold a
/// user's data, as an added column does. Mending would drop that, while a replaced file is kept.
bool can_mend_in_place(const std::filesystem::path& path, const Stop& stop) {
  bool can_mend = false;
  sqlite::survives_damage([&] {
    const sqlite::Connection connection = connect(path, Purpose::reading, stop);
    connection.execute("BEGIN");
    can_mend = !load_schema(connection) && compare_schema(connection).changed.empty() &&
               !find_structural_fault(connection);
  });
  return can_mend;
}

Plan plan_repair(const std::filesystem::path& path, const Stop& stop) {
  Plan plan{.way = can_mend_in_place(path, stop) ? Plan::Way::mend : Plan::Way::replace};
  const sqlite::Connection damaged = connect(path, Purpose::reading, stop);
  damaged.tolerate_damage();
  Salvaged named = salvage_tables(damaged, stop);
  plan.ids = std::move(named.ids);
  for (const Board& goal : named.goals) {
    plan.tables.push_back({.goal = goal, .kind = Kind::rebuilt});
  }
  return plan;
}

/// Only the tables that were asked for are read, so the cost does not grow with what is stored.
Plan plan_addition(const Database& database, const BuildOptions& options) {
  Plan plan{.way = Plan::Way::add};
  bool found_damage = false;
  for (const StoredTable& table : database.tables()) {
    const bool is_asked_for = std::ranges::count(options.goals, table.goal) > 0;
    const bool is_damaged = is_asked_for && !database.is_intact(table.goal, options.stop);
    const bool again = is_damaged || (is_asked_for && options.force);
    plan.tables.push_back({.goal = table.goal, .kind = again ? Kind::rebuilt : Kind::kept});
    found_damage = found_damage || is_damaged;
  }
  const bool must_repair = found_damage && !can_mend_in_place(database.path(), options.stop);
  return must_repair ? plan_repair(database.path(), options.stop) : plan;
}

Plan plan_for_stored_tables(const std::filesystem::path& path, const BuildOptions& options) {
  try {
    const auto database = Database::open(path, options.stop, options.on_wait);
    return options.repair ? plan_repair(path, options.stop) : plan_addition(*database, options);
  } catch (const DatabaseError& error) {
    if (error.code() == ErrorCode::database_missing || error.code() == ErrorCode::database_empty) {
      return {.way =
                  error.code() == ErrorCode::database_missing ? Plan::Way::create : Plan::Way::add};
    }
    if (error.code() == ErrorCode::database_damaged && (options.repair || options.force)) {
      return plan_repair(path, options.stop);
    }
    throw;
  }
}

}  // namespace

std::vector<Board> Plan::work() const {
  std::vector<Board> goals;
  for (const TableChange& table : tables) {
    if (table.kind != Kind::kept) {
      goals.push_back(table.goal);
    }
  }
  return goals;
}

Plan make_plan(const std::filesystem::path& path, const BuildOptions& options) {
  Plan plan = with_read_errors(path, [&] { return plan_for_stored_tables(path, options); });
  const bool names_none = plan.tables.empty() && options.goals.empty();
  for (const Board& goal : names_none ? default_goals() : options.goals) {
    require_table(goal.shape());
    if (std::ranges::count(plan.tables, goal, &TableChange::goal) == 0) {
      plan.tables.push_back({.goal = goal, .kind = Kind::added});
    }
    require_room_for(plan.tables.size());
  }
  return plan;
}

}  // namespace tilebase
