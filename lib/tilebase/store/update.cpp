#include "tilebase/store/update.hpp"

#include <algorithm>
#include <new>

#include <fmt/format.h>

#include "tilebase/store/connect.hpp"
#include "tilebase/store/faults.hpp"
#include "tilebase/store/plan.hpp"
#include "tilebase/store/salvage.hpp"
#include "tilebase/store/spool.hpp"
#include "tilebase/store/writer.hpp"

namespace tilebase {
namespace {

/// Fails before the work rather than after it. It counts the tables' bytes alone, so a disk that
/// passes may still fill, and that is caught as the file is written.
void require_space(const std::filesystem::path& folder, const Plan& plan) {
  constexpr std::size_t megabyte = 1'000'000;
  std::size_t needed = 0;
  for (const auto& [goal, kind] : plan.tables) {
    const bool is_spooled = kind != TableChange::Kind::kept && plan.way != Plan::Way::create;
    const bool is_new = kind == TableChange::Kind::added || plan.way == Plan::Way::replace;
    needed += ((is_spooled ? 1 : 0) + (is_new ? 1 : 0)) * stored_bytes(goal.shape());
  }
  std::error_code unknown;
  const auto available = std::filesystem::space(folder, unknown).available;
  if (!unknown && available < needed) {
    throw sqlite::Failure(sqlite::Failure::Cause::system,
                          fmt::format("the disk has {} MB free, and the build needs {} MB",
                                      available / megabyte, (needed / megabyte) + 1));
  }
}

/// When the disk fails a write, SQLite leaves the journal to whoever opens the file next. That may
/// be a reader who is not allowed to roll it back, so we try first.
void try_to_roll_back(const std::filesystem::path& path) {
  try {
    connect(path, Purpose::writing);
  } catch (const std::runtime_error&) {
    return;  // The journal stays, and loses nothing.
  }
}

/// Carries out one plan.
class Build {
 public:
  Build(const std::filesystem::path& path, const Update& update, const Plan& plan)
      : path_(path), update_(update), plan_(plan), draft_(path) {
    require_space(behind_links(path).parent_path(), plan);
  }

  /// Returns nothing if another build made the database first.
  std::optional<UpdateResult> run() {
    if (plan_.way == Plan::Way::create) {
      const std::filesystem::path file = draft_.new_file("new.db");
      const UpdateResult result = fill(file);
      return draft_.publish(file) ? std::optional(result) : std::nullopt;
    }
    // Others may be using the file, so all is computed before it is locked.
    Spool spool(draft_);
    for (const Board& goal : plan_.work()) {
      compute(goal, std::bind_front(&Spool::append, &spool));
    }
    spool_ = std::move(spool);
    return plan_.way == Plan::Way::replace ? replace() : write_in_place();
  }

 private:
  template <typename Action>
  auto patiently(const Action& action) const {
    return waiting_for_locks(update_.stop, update_.on_wait, action);
  }

  void compute(const Board& goal, const ByteSink& sink) const {
    const auto progress = std::bind_front(update_.progress, Update::Stage::computing, goal);
    compute_stored_bytes(
        goal, {.threads = update_.threads, .progress = progress, .stop = update_.stop}, sink);
  }

  /// `flush` is called every few megabytes, so that the commit has little left to wait for.
  UpdateResult store_and_commit(Writer& writer, const std::function<void()>& flush) {
    for (const Board& goal : plan_.work()) {
      const auto produce = [&](const ByteSink& sink) {
        spool_ ? spool_->replay(stored_bytes(goal.shape()), sink) : compute(goal, sink);
      };
      writer.store(goal, produce, [&](double done) {
        update_.stop.throw_if_due();
        update_.progress(Update::Stage::storing, goal, done);
        if (done > 0) {
          flush();
        }
      });
    }
    update_.stop.throw_if_due();
    UpdateResult result;
    for (const StoredTable& table : patiently([&] { return writer.commit(); })) {
      const auto planned = std::ranges::find(plan_.tables, table.goal, &TableChange::goal);
      result.tables.push_back(
          {.goal = table.goal,
           .kind = planned == plan_.tables.end() ? TableChange::Kind::kept : planned->kind});
    }
    return result;
  }

  /// Writes the tables into a file of the draft. It needs no journal, since a failure discards it.
  UpdateResult fill(const std::filesystem::path& file) {
    const Descriptor descriptor = open_draft_file(file);
    sqlite::Connection connection(file, sqlite::Locking::own_file, update_.stop);
    connection.execute("PRAGMA journal_mode = OFF");
    Writer writer(std::move(connection), Writer::Task::mend);
    return store_and_commit(writer, [&] { os::start_writeback(descriptor); });
  }

  UpdateResult write_in_place() try {
    const auto task = plan_.way == Plan::Way::mend ? Writer::Task::mend : Writer::Task::add;
    Writer writer =
        patiently([&] { return Writer(connect(path_, Purpose::writing, update_.stop), task); });
    return store_and_commit(writer, [&] { writer.sync(); });
  } catch (const sqlite::Failure&) {
    try_to_roll_back(path_);
    throw;
  }

  /// Keeps other writers out, or what they commit from now on would be missing from the new file.
  /// If the damage keeps SQLite from giving us the lock, it gives them none either.
  [[nodiscard]] sqlite::Connection lock_damaged() const {
    sqlite::Connection connection = connect(path_, Purpose::writing, update_.stop);
    try {
      connection.execute("BEGIN IMMEDIATE");
    } catch (const sqlite::Failure&) {
      return connection;
    }
    return connection;
  }

  [[nodiscard]] UsersObjects salvage_users_objects() const {
    const sqlite::Connection damaged = connect(path_, Purpose::reading, update_.stop);
    damaged.tolerate_damage();
    return {damaged, draft_, update_.stop};
  }

  UpdateResult replace() {
    const sqlite::Connection lock = patiently([&] { return lock_damaged(); });
    UsersObjects users = patiently([&] { return salvage_users_objects(); });
    UpdateResult result = fill(users.file());
    users.finish(update_.stop);
    result.old_file = draft_.publish_over_damaged(users.file());
    result.left_behind = users.left_behind();
    return result;
  }

  const std::filesystem::path& path_;
  const Update& update_;
  const Plan& plan_;
  Draft draft_;
  std::optional<Spool> spool_;
};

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
    const bool is_damage = failure.cause() == sqlite::Failure::Cause::corrupt;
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
