#include "tilebase/store/store.hpp"

#include <new>

#include "tilebase/oracle/tablebase.hpp"
#include "tilebase/os/paths.hpp"
#include "tilebase/store/builder.hpp"
#include "tilebase/store/database.hpp"
#include "tilebase/store/faults.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

/// Returns nothing if another build made the file first, so that this one must plan again.
std::optional<BuildResult> try_build(const fs::path& path, const BuildOptions& options) {
  const Plan plan = make_plan(path, options);
  Draft::remove_abandoned(path);
  if (plan.work().empty()) {
    return BuildResult{.tables = plan.tables};
  }
  try {
    return Builder(path, options, plan).run();
  } catch (const sqlite::Failure& failure) {
    // Some damage, such as a bad list of free pages, shows only when SQLite comes to write.
    const bool is_damage = plan.way == Plan::Way::mend ? failure.is_in_content()
                                                       : failure.cause == sqlite::Cause::corrupt;
    if (!is_damage || !(options.repair || options.force)) {
      throw;
    }
  }
  BuildOptions repair = options;
  repair.repair = true;
  return Builder(path, options,
                 {.way = Plan::Way::replace, .tables = make_plan(path, repair).tables})
      .run();
}

}  // namespace

std::optional<fs::path> default_database() {
  if (fs::path named = environment("TILEBASE_DB"); !named.empty()) {
    return named;
  }
  return in_data_home();
}

std::optional<fs::path> find_database() {
  const auto path = default_database();
  return path && (file_exists(*path) || !environment("TILEBASE_DB").empty()) ? path : std::nullopt;
}

std::vector<Board> default_goals() {
  return {blank_last(), blank_first(), spiral(), blank_last().after(Move::left)};
}

BuildResult build_database(const fs::path& path, const BuildOptions& options) try {
  while (true) {
    if (const auto result = try_build(path, options)) {
      return *result;
    }
  }
} catch (const sqlite::Failure& failure) {
  const bool is_damage = failure.cause == sqlite::Cause::corrupt;
  throw database_error(is_damage ? ErrorCode::database_damaged : ErrorCode::database_unwritable,
                       path, failure.what());
} catch (const std::bad_alloc&) {
  throw database_error(ErrorCode::database_unwritable, path, "there is not enough memory");
}

// The next three are declared in oracle/, and defined here so that the rest links without SQLite.

Tablebase::Tablebase(TablebaseOptions options)
    : Tablebase(options.database
                    ? Database::open(*options.database, options.work.stop, options.on_wait)
                    : nullptr,
                options) {}

Oracle Oracle::open(const fs::path& database, const Board& goal, const Metric& metric) {
  return make(goal, {.database = database, .metric = metric});
}

Oracle Oracle::make(const Board& goal, const OracleOptions& options) {
  const Tablebase tablebase({.database = options.database, .work = {.stop = options.stop}});
  return tablebase.choose_source(goal, options.metric, options.stop).with_stop(options.stop);
}

bool is_sqlite_file(const fs::path& path) try {
  return is_plain_file(path) &&
         Header(sqlite::Connection(path, sqlite::Locking::immutable)).has_magic();
} catch (const sqlite::Failure&) {
  return false;
}

}  // namespace tilebase
