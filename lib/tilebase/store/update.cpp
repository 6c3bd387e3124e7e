#include "tilebase/store/update.hpp"

#include <new>

#include "tilebase/store/build.hpp"
#include "tilebase/store/faults.hpp"

namespace tilebase {
namespace {

/// Returns nothing if it must be tried again.
std::optional<UpdateResult> try_update(const std::filesystem::path& path, const Update& update) {
  const auto plan_for = [&](const Update& wanted) {
    return waiting_for_locks(update.stop, update.on_wait, [&] { return make_plan(path, wanted); });
  };
  const Plan plan = plan_for(update);
  Draft::remove_abandoned(path);
  if (plan.work().empty()) {
    return UpdateResult{.tables = plan.tables};
  }
  try {
    return Build(path, update, plan).run();
  } catch (const sqlite::Failure& failure) {
    // Some damage, as to the list of free pages, shows only when SQLite comes to write.
    const bool is_damage = plan.way == Plan::Way::mend
                               ? failure.is_in_content()
                               : failure.cause() == sqlite::Failure::Cause::corrupt;
    if (!is_damage || !(update.repair || update.force)) {
      throw;
    }
  }
  Update repair = update;
  repair.repair = true;
  return Build(path, update, {.way = Plan::Way::replace, .tables = plan_for(repair).tables}).run();
}

}  // namespace

std::vector<Board> default_goals() {
  return {blank_last(), blank_first(), spiral(), blank_last().after(Move::left)};
}

UpdateResult update_database(const std::filesystem::path& path, const Update& update) {
  try {
    std::optional<UpdateResult> result;
    while (!result) {
      result = try_update(path, update);
    }
    return *result;
  } catch (const sqlite::Failure& failure) {
    throw write_error(path, failure);
  } catch (const std::bad_alloc&) {
    throw database_error(DatabaseError::Fault::unwritable, path,
                         "there is not enough memory (the largest tables take about 600 MB)");
  }
}

}  // namespace tilebase
