#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "tilebase/oracle/table_provider.hpp"
#include "tilebase/os/descriptor.hpp"
#include "tilebase/os/os.hpp"
#include "tilebase/os/paths.hpp"
#include "tilebase/store/connect.hpp"
#include "tilebase/store/damaged_file.hpp"
#include "tilebase/store/draft.hpp"
#include "tilebase/store/inspection.hpp"
#include "tilebase/store/plan.hpp"
#include "tilebase/store/users_objects.hpp"
#include "tilebase/store/writer.hpp"
#include "tilebase/table/table_bytes.hpp"

namespace tilebase {

/// A Spool holds computed tables in a file until the transaction that stores them. The database is
/// then locked only for the copying, and a build of many tables needs no more memory than one.
struct Spool {
  void append(std::span<const std::uint8_t> bytes) const {
    write_at(file, lseek(file.number(), 0, SEEK_END),
             {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }

  /// Gives the sink the next `count` bytes, in the order in which they were appended.
  void replay(std::size_t count, const ByteSink& sink) {
    constexpr std::size_t piece_bytes = 32 * chunk_bytes;
    std::vector<std::uint8_t> piece;
    for (; count > 0; count -= piece.size(), replayed += std::ssize(piece)) {
      piece.resize(std::min(piece_bytes, count));
      require_success(pread(file.number(), piece.data(), piece.size(), replayed) ==
                      std::ssize(piece));
      sink(piece);
    }
  }

  Descriptor file;
  off_t replayed = 0;
};

/// When the disk fails a write, SQLite leaves the journal to whoever opens the file next. That may
/// be a reader who is not allowed to roll it back, so we try first.
inline void try_to_roll_back(const fs::path& path) try {
  connect(path, Purpose::writing);
} catch (const std::runtime_error&) {
  return;  // The journal stays for the next program to roll back, so nothing is lost.
}

/// A Builder carries out one plan. If it throws sqlite::Failure, the database is as it was.
class Builder {
 public:
  /// The path and the options must outlive the builder.
  Builder(const fs::path& path, const BuildOptions& options, Plan plan)
      : path_(path), options_(options), plan_(std::move(plan)), draft_(path) {
    const BuildNeeds needs = needs_of(plan_);
    require_room(needs, behind_links(path).parent_path());
    if (options.on_start) {
      options.on_start(needs);
    }
  }

  /// Returns nothing if there was no database, and another build made it first.
  std::optional<BuildResult> run() {
    if (plan_.way == Plan::Way::create) {
      const fs::path file = draft_.new_file("new.db");
      const BuildResult result = fill(file);
      return draft_.publish(file) ? std::optional(result) : std::nullopt;
    }
    // Others may be using the file, so all is computed before it is locked.
    spool_.file = open_draft_file(draft_.new_file("tables"));
    fill_spool();
    return plan_.way == Plan::Way::replace ? replace() : write_in_place();
  }

 private:
  auto patiently(const auto& action) {
    return waiting_for_locks(options_.stop, options_.on_wait, action);
  }

  void report(BuildOptions::Stage stage, const Board& goal, double fraction) const {
    if (options_.progress) {
      options_.progress(stage, goal, fraction);
    }
  }

  void compute(const TableName& name, const ByteSink& sink) const {
    const auto progress =
        std::bind_front(&Builder::report, this, BuildOptions::Stage::computing, name.goal);
    compute_stored_bytes(describe_table(name),
                         {.threads = options_.threads, .progress = progress, .stop = options_.stop},
                         sink);
  }

  /// Computes those tables of the plan that are not in the spool yet.
  void fill_spool() {
    for (const auto work = plan_.work(); spooled_tables_ < work.size(); ++spooled_tables_) {
      compute(work[spooled_tables_], std::bind_front(&Spool::append, &spool_));
    }
  }

  /// `flush` is called every few megabytes, so that the commit has little left to wait for.
  BuildResult store_and_commit(Writer& writer, const std::function<void()>& flush) {
    for (const TableName& name : plan_.work()) {
      const Description description = describe_table(name);
      const auto produce = [&](const ByteSink& sink) {
        spool_.file.is_open() ? spool_.replay(description.bytes(), sink) : compute(name, sink);
      };
      writer.store(description, produce, [&](double done) {
        options_.stop.throw_if_due();
        report(BuildOptions::Stage::storing, name.goal, done);
        if (done > 0) {
          flush();
        }
      });
    }
    options_.stop.throw_if_due();
    BuildResult result;
    for (const TableName& name : writer.commit()) {
      plan_.add(name, TableChange::Kind::kept);  // Another build may have added it.
      result.tables.push_back(*std::ranges::find(plan_.tables, name));
    }
    return result;
  }

  /// Writes the tables into a file of the draft. It needs no journal, since a failure discards it.
  BuildResult fill(const fs::path& file) {
    const Descriptor descriptor = open_draft_file(file);
    sqlite::Connection connection(file, sqlite::Locking::own_file, options_.stop);
    connection.execute("PRAGMA journal_mode = OFF");
    Writer writer(std::move(connection), plan_);
    return store_and_commit(writer, [&] { os::start_writeback(descriptor); });
  }

  BuildResult write_in_place() try {
    const auto open = [&] { return connect(path_, Purpose::writing, options_.stop); };
    patiently([&] { check_safe_to_write(open()); });
    Writer writer = patiently([&] { return Writer(open(), plan_); });
    return store_and_commit(writer, [&] { writer.sync(); });
  } catch (const sqlite::Failure&) {
    try_to_roll_back(path_);
    throw;
  }

  BuildResult replace() {
    const DamagedFile damaged = patiently([&] { return DamagedFile(path_, options_.stop); });
    plan_.salvage(damaged.connection);  // Another build may have added a table meanwhile.
    fill_spool();
    UsersObjects users(damaged.connection, draft_);
    BuildResult result = fill(users.file);
    users.add_those_on_our_tables();
    result.old_file = damaged.replace_with(users.file, draft_);
    result.left_behind = users.left_behind;
    return result;
  }

  const fs::path& path_;
  const BuildOptions& options_;
  Plan plan_;
  Draft draft_;
  Spool spool_;
  std::size_t spooled_tables_ = 0;
};

}  // namespace tilebase
