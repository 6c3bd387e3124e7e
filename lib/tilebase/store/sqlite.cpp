#include "tilebase/store/sqlite.hpp"

#include <new>

#include <sqlite3.h>

#include "tilebase/os/descriptor.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::sqlite {
namespace {

constexpr int largest_value = 16 << 20;
constexpr int lock_wait_ms = 5000;
constexpr int steps_per_check = 10'000;

[[noreturn]] void fail(sqlite3* connection, int code) {
  if (code == SQLITE_NOMEM) {
    throw std::bad_alloc();
  }
  constexpr std::size_t longest = 200;  // A message may quote the file.
  std::string message = printable(std::string_view(sqlite3_errmsg(connection)).substr(0, longest));
  if (code == SQLITE_IOERR && errno != 0) {
    message += " (" + system_message() + ")";
  }
  throw Failure(code, message);
}

}  // namespace

bool Failure::is_access() const {
  return code_ == SQLITE_BUSY || code_ == SQLITE_CANTOPEN || code_ == SQLITE_PERM;
}

void Statement::Finalize::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

void Statement::check(int code) const {
  if (code != SQLITE_OK) {
    fail(sqlite3_db_handle(statement_.get()), code);
  }
}

void Statement::bind(int parameter, std::int64_t value) {
  check(sqlite3_bind_int64(statement_.get(), parameter + 1, value));
}

void Statement::bind(int parameter, std::optional<std::string_view> text) {
  check(text ? sqlite3_bind_text(statement_.get(), parameter + 1, text->data(),
                                 static_cast<int>(text->size()), SQLITE_STATIC)
             : sqlite3_bind_null(statement_.get(), parameter + 1));
}

void Statement::bind(int parameter, std::span<const std::uint8_t> bytes) {
  check(sqlite3_bind_blob64(statement_.get(), parameter + 1, bytes.data(), bytes.size(),
                            SQLITE_STATIC));
}

void Statement::bind_column(int parameter, const Statement& source, int column) {
  check(sqlite3_bind_value(statement_.get(), parameter + 1,
                           sqlite3_column_value(source.statement_.get(), column)));
}

bool Statement::step() {
  const int code = sqlite3_step(statement_.get());
  check(code == SQLITE_ROW || code == SQLITE_DONE ? SQLITE_OK : code);
  return code == SQLITE_ROW;
}

void Statement::run() {
  step();
  reset();
}

void Statement::reset() { sqlite3_reset(statement_.get()); }

int Statement::column_count() const { return sqlite3_column_count(statement_.get()); }

bool Statement::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::optional<std::int64_t> Statement::integer(int column) const {
  if (sqlite3_column_type(statement_.get(), column) != SQLITE_INTEGER) {
    return std::nullopt;
  }
  return sqlite3_column_int64(statement_.get(), column);
}

std::optional<std::string_view> Statement::text(int column) const {
  if (sqlite3_column_type(statement_.get(), column) != SQLITE_TEXT) {
    return std::nullopt;
  }
  const auto* data = reinterpret_cast<const char*>(sqlite3_column_text(statement_.get(), column));
  return std::string_view(data, sqlite3_column_bytes(statement_.get(), column));
}

std::span<const std::uint8_t> Statement::blob(int column) const {
  if (sqlite3_column_type(statement_.get(), column) != SQLITE_BLOB) {
    return {};
  }
  const auto* data =
      static_cast<const std::uint8_t*>(sqlite3_column_blob(statement_.get(), column));
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

void Connection::Close::operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }

Connection::Connection(const std::filesystem::path& path, Access access) {
  const int mode = access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
  // A file that we write is already held with flock. Where the two kinds of lock are one, as on
  // macOS, SQLite's own would be refused, so it is told to take none.
  const char* const vfs = access == Access::read ? nullptr : "unix-none";
  sqlite3* opened = nullptr;
  const int code = sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &opened,
                                   mode | SQLITE_OPEN_NOMUTEX, vfs);
  connection_.reset(opened);
  if (code != SQLITE_OK) {
    fail(opened, code);
  }
  for (const int feature : {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER,
                            SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
    sqlite3_db_config(opened, feature, 0, nullptr);
  }
  sqlite3_limit(opened, SQLITE_LIMIT_LENGTH, largest_value);
  sqlite3_limit(opened, SQLITE_LIMIT_ATTACHED, 0);
  sqlite3_busy_timeout(opened, lock_wait_ms);
}

Statement Connection::prepare(std::string_view sql) const {
  budget_->spent = 0;
  sqlite3_stmt* statement = nullptr;
  const int code = sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()),
                                      &statement, nullptr);
  if (code != SQLITE_OK) {
    fail(connection_.get(), code);
  }
  return Statement(statement);
}

void Connection::execute(std::string_view sql) const { prepare(sql).step(); }

std::uint64_t Connection::file_bytes() const {
  std::error_code unknown;
  const auto size =
      std::filesystem::file_size(sqlite3_db_filename(connection_.get(), "main"), unknown);
  return unknown ? 0 : size;
}

void Connection::limit_work(std::uint64_t file_bytes) {
  constexpr std::uint64_t steps_per_byte = 5;
  constexpr std::uint64_t spare_checks = 500;
  budget_->allowed = spare_checks + (file_bytes * steps_per_byte / steps_per_check);
  const auto is_spent = [](void* data) {
    auto* budget = static_cast<Budget*>(data);
    return static_cast<int>(++budget->spent > budget->allowed);
  };
  sqlite3_progress_handler(connection_.get(), steps_per_check, is_spent, budget_.get());
}

void Connection::tolerate_damage() const {
  sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, nullptr);
}

}  // namespace tilebase::sqlite
