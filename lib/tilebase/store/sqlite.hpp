#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <sqlite3.h>

#include "tilebase/os/paths.hpp"
#include "tilebase/stop.hpp"
#include "tilebase/store/handle.hpp"
#include "tilebase/store/kept_file.hpp"

/// A thin wrapper of SQLite. Any call may throw Failure, Locked or Stopped.
namespace tilebase::sqlite {

/// Runs `action`, and returns false if the file's content made it fail. Other failures are thrown.
bool survives_damage(const auto& action) try {
  action();
  return true;
} catch (const Failure& failure) {
  if (!failure.is_in_content()) {
    throw;
  }
  return false;
}

/// Releases one of SQLite's objects, as the deleter of a unique_ptr.
template <auto Release>
struct Releaser {
  void operator()(auto* object) const {
    const NoFork no_fork;
    Release(object);
  }
};

/// Parameters and columns count from 0. Bound text and bytes are not copied, and must outlive the
/// last step. A column of another type than is asked for reads as nothing. A statement holds a read
/// lock from its first step until it is reset or destroyed, and must not outlive its connection.
class Statement {
 public:
  Statement(Handle& handle, sqlite3_stmt* statement) : handle_(&handle), statement_(statement) {}

  /// Binds the values to this parameter and those that follow it.
  // Binding allocates nothing, and a build does it millions of times, so it takes no NoFork.
  // NOLINTNEXTLINE(misc-const-correctness): there may be values.
  void bind([[maybe_unused]] int parameter, const auto&... values) {
    (handle_->check(bind_one(++parameter, values)), ...);
  }

  /// Advances to the next row, and returns false if there is none.
  bool step() { return handle_->call(sqlite3_step, get()) == SQLITE_ROW; }

  /// Runs a statement that returns no rows with these values, and makes it ready to run again.
  void run(const auto&... values) {
    bind(0, values...);
    step();
    reset();
  }

  void reset() {
    const NoFork no_fork;
    sqlite3_reset(get());
    handle_->renew_allowance();
  }

  /// Tells whether the column holds SQLITE_NULL, SQLITE_TEXT or another such type.
  [[nodiscard]] bool holds(int column, int type) const {
    return sqlite3_column_type(get(), column) == type;
  }

  [[nodiscard]] std::optional<std::int64_t> integer(int column) const {
    return holds(column, SQLITE_INTEGER) ? std::optional(sqlite3_column_int64(get(), column))
                                         : std::nullopt;
  }

  [[nodiscard]] std::optional<std::string_view> text(int column) const {
    if (!holds(column, SQLITE_TEXT)) {
      return std::nullopt;
    }
    const NoFork no_fork;
    const auto* data = reinterpret_cast<const char*>(sqlite3_column_text(get(), column));
    return std::string_view(data, sqlite3_column_bytes(get(), column));
  }

  [[nodiscard]] std::span<const std::uint8_t> blob(int column) const {
    if (!holds(column, SQLITE_BLOB)) {
      return {};
    }
    const NoFork no_fork;
    const auto* data = static_cast<const std::uint8_t*>(sqlite3_column_blob(get(), column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(get(), column))};
  }

 private:
  [[nodiscard]] sqlite3_stmt* get() const { return statement_.get(); }

  // SQLite's own places count from 1.
  int bind_one(int place, std::int64_t value) { return sqlite3_bind_int64(get(), place, value); }

  int bind_one(int place, std::optional<std::string_view> text) {
    return text ? sqlite3_bind_text64(get(), place, text->data(), text->size(), SQLITE_STATIC,
                                      SQLITE_UTF8)
                : sqlite3_bind_null(get(), place);
  }

  int bind_one(int place, std::span<const std::uint8_t> bytes) {
    return sqlite3_bind_blob64(get(), place, bytes.data(), bytes.size(), SQLITE_STATIC);
  }

  Handle* handle_;
  std::unique_ptr<sqlite3_stmt, Releaser<sqlite3_finalize>> statement_;
};

/// A Connection serves one thread at a time. The file may be a stranger's, so views and triggers
/// are off, and value sizes and statement work are limited. Closing rolls back what is uncommitted.
class Connection {
 public:
  /// The file must exist. It is opened for writing if that is allowed, since even a reader may have
  /// to roll back a journal. Every statement ends when `stop` is due.
  Connection(const fs::path& path, Locking locking, const Stop& stop = {})
      : handle_(std::make_unique<Handle>(path, locking, stop)) {}

  /// The values are for the statement's first parameters.
  [[nodiscard]] Statement prepare(std::string_view sql, const auto&... values) const {
    handle_->renew_allowance();
    sqlite3_stmt* prepared = nullptr;
    handle_->call(sqlite3_prepare_v2, get(), sql.data(), static_cast<int>(sql.size()), &prepared,
                  nullptr);
    Statement statement(*handle_, prepared);
    statement.bind(0, values...);
    return statement;
  }

  void execute(std::string_view sql, const auto&... values) const {
    for (Statement statement = prepare(sql, values...); statement.step();) {
    }
  }

  /// Runs a query, and returns the first column of its first row, or 0.
  [[nodiscard]] std::int64_t integer(std::string_view sql) const {
    Statement select = prepare(sql);
    return select.step() ? select.integer(0).value_or(0) : 0;
  }

  [[nodiscard]] const Stop& stop() const { return handle_->stop(); }

  /// Tells whether it was opened before a fork, by our parent. It must then not be used.
  [[nodiscard]] bool is_inherited() const { return handle_->is_inherited(); }

  [[nodiscard]] std::int64_t file_size() const {
    sqlite3_int64 size = 0;
    handle_->call(handle_->file->pMethods->xFileSize, handle_->file, &size);
    return size;
  }

  /// Reads the file's raw bytes, even if SQLite cannot parse them. Bytes past the end read as 0.
  [[nodiscard]] std::string read_file(std::int64_t offset, std::int64_t count) const {
    std::string bytes(count, '\0');
    handle_->call([&, file = handle_->file] {
      const int code = file->pMethods->xRead(file, bytes.data(), static_cast<int>(count), offset);
      return code == SQLITE_IOERR_SHORT_READ ? SQLITE_OK : code;
    });
    return bytes;
  }

  /// Waits until what has been written so far is on the disk, without committing it.
  void sync_file() const {
    handle_->call(handle_->file->pMethods->xSync, handle_->file, SQLITE_SYNC_NORMAL);
  }

  /// Makes the other database a copy of this one, page for page.
  void copy_pages_to(const Connection& other) const {
    constexpr int pages_at_a_time = 256;
    std::unique_ptr<sqlite3_backup, Releaser<sqlite3_backup_finish>> backup;
    other.handle_->call([&] {
      backup.reset(sqlite3_backup_init(other.get(), "main", get(), "main"));
      return backup ? SQLITE_OK : sqlite3_extended_errcode(other.get());
    });
    while (handle_->call(sqlite3_backup_step, backup.get(), pages_at_a_time) != SQLITE_DONE) {
      stop().throw_if_due();
      other.sync_file();  // A sync cannot be interrupted, so we keep the commit's sync short.
    }
  }

  /// Copies every object and row into an empty file. Unlike a plain VACUUM, this keeps the rowids.
  void vacuum_into(const fs::path& file) const {
    // VACUUM INTO attaches the new file, and must copy users' values of any size, so two limits go.
    sqlite3_limit(get(), SQLITE_LIMIT_ATTACHED, 1);
    sqlite3_limit(get(), SQLITE_LIMIT_LENGTH, std::numeric_limits<int>::max());
    execute("VACUUM INTO ?", uri_of(fs::absolute(file), Locking::own_file));
  }

  /// Makes later reads carry on despite a truncated file, or definitions that SQLite cannot parse.
  void tolerate_damage() const {
    sqlite3_db_config(get(), SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, nullptr);
  }

 private:
  [[nodiscard]] sqlite3* get() const { return handle_->get(); }

  std::unique_ptr<Handle> handle_;
};

}  // namespace tilebase::sqlite
