#include "tilebase/store/update.hpp"

#include <algorithm>
#include <new>

#include <fmt/format.h>

#include "tilebase/store/faults.hpp"
#include "tilebase/store/old_database.hpp"
#include "tilebase/store/replacement.hpp"
#include "tilebase/store/writer.hpp"

namespace tilebase {
namespace {

using Stage = Update::Stage;
using Plan = std::vector<TableChange>;

DatabaseError unwritable(const std::filesystem::path& path, std::string_view cause) {
  return database_error(DatabaseError::Fault::unwritable, path, cause);
}

Plan make_plan(const OldDatabase& old, const Update& update) {
  Plan plan;
  for (const Board& goal : old.goals()) {
    const bool asked_for = std::ranges::count(update.goals, goal) > 0;
    const bool again = update.repair || (asked_for && (update.force || !old.intact_bytes(goal)));
    plan.push_back(
        {.goal = goal, .kind = again ? TableChange::Kind::rebuilt : TableChange::Kind::kept});
  }
  for (const Board& goal : plan.empty() && update.goals.empty() ? default_goals() : update.goals) {
    require_table(goal.shape());
    if (std::ranges::count(plan, goal, &TableChange::goal) == 0) {
      plan.push_back({.goal = goal, .kind = TableChange::Kind::added});
    }
    if (plan.size() > max_tables) {
      throw InputError(fmt::format("a database holds at most {} tables", max_tables));
    }
  }
  return plan;
}

bool changes_nothing(const Plan& plan) {
  return std::ranges::count(plan, TableChange::Kind::kept, &TableChange::kind) == std::ssize(plan);
}

/// Fails before the work rather than after it. It counts the tables' bytes alone, so a disk that
/// passes may still fill, and that is caught as the file is written.
void require_space(const std::filesystem::path& path, const Replacement& file, const Plan& plan) {
  constexpr std::size_t megabyte = 1'000'000;
  std::size_t needed = 0;
  for (const TableChange& table : plan) {
    needed += stored_bytes(table.goal.shape());
  }
  std::error_code unknown;
  const auto available = std::filesystem::space(file.path(), unknown).available;
  if (!unknown && available < needed) {
    throw unwritable(path, fmt::format("the disk has {} MB free, and the new file needs {} MB",
                                       available / megabyte, (needed / megabyte) + 1));
  }
}

void produce(TableChange& table, const OldDatabase& old, const Update& update,
             const ByteSink& sink) {
  if (table.kind == TableChange::Kind::kept) {
    if (const auto bytes = old.intact_bytes(table.goal)) {
      sink(bytes->as());
      return;
    }
    table.kind = TableChange::Kind::rebuilt;
  }
  const auto progress = [&](double done) { update.progress(Stage::computing, &table.goal, done); };
  compute_stored_bytes(table.goal, {.threads = update.threads, .progress = progress}, sink);
}

void write(const Replacement& file, const OldDatabase& old, const Update& update, Plan& plan) {
  Writer writer(file.path());
  for (TableChange& table : plan) {
    const auto source = [&](const ByteSink& sink) { produce(table, old, update, sink); };
    writer.add_table(table.goal, source, [&](double done) {
      file.start_flush();
      update.progress(Stage::storing, &table.goal, done);
    });
  }
  writer.finish(old.connection());
}

Plan replace(const std::filesystem::path& path, const Update& update) {
  const bool salvage = update.force || update.repair;
  // A first look needs no lock, so a build with nothing to do works in a read-only folder, and a
  // file that is not ours is refused before anything is made beside it.
  if (Plan plan = make_plan(OldDatabase(path, salvage), update);
      changes_nothing(plan) && !Replacement::exists_for(path)) {
    return plan;
  }
  Replacement file(path, [&] { update.progress(Stage::waiting, nullptr, 0); });
  const OldDatabase old(path, salvage);
  Plan plan = make_plan(old, update);
  if (!changes_nothing(plan)) {
    require_space(path, file, plan);
    write(file, old, update, plan);
    file.commit();
  }
  return plan;
}

}  // namespace

std::vector<Board> default_goals() {
  return {blank_last(), blank_first(), spiral(), blank_last().after(Move::left)};
}

std::vector<TableChange> update_database(const std::filesystem::path& path, const Update& update) {
  try {
    return replace(path, update);
  } catch (const sqlite::Failure& failure) {
    throw unwritable(path, failure.what());
  } catch (const std::bad_alloc&) {
    throw unwritable(path, "there is not enough memory (the largest tables take about 600 MB)");
  }
}

}  // namespace tilebase
