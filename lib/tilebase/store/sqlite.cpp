#include "tilebase/store/sqlite.hpp"

#include <limits>

#include <fmt/format.h>
#include <sqlite3.h>

#include "tilebase/store/handle.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::sqlite {
namespace {

/// Returns SQLite's own open file. Closing another descriptor of the database would drop the locks
/// that the calling program holds on it.
sqlite3_file& file_of(Handle& handle) {
  sqlite3_file* file = nullptr;
  handle.checked([&] {
    return sqlite3_file_control(handle.get(), "main", SQLITE_FCNTL_FILE_POINTER,
                                static_cast<void*>(&file));
  });
  return *file;
}

}  // namespace

void Statement::Finalize::operator()(sqlite3_stmt* statement) const {
  const NoFork no_fork;
  sqlite3_finalize(statement);
}

// Binding allocates nothing, and a build does it millions of times, so it takes no NoFork.
void Statement::bind(int parameter, std::int64_t value) {
  handle_->check(sqlite3_bind_int64(statement_.get(), parameter + 1, value));
}

void Statement::bind(int parameter, std::optional<std::string_view> text) {
  handle_->check(text ? sqlite3_bind_text(statement_.get(), parameter + 1, text->data(),
                                          static_cast<int>(text->size()), SQLITE_STATIC)
                      : sqlite3_bind_null(statement_.get(), parameter + 1));
}

void Statement::bind(int parameter, std::span<const std::uint8_t> bytes) {
  handle_->check(sqlite3_bind_blob64(statement_.get(), parameter + 1, bytes.data(), bytes.size(),
                                     SQLITE_STATIC));
}

bool Statement::step() {
  return handle_->checked([&] { return sqlite3_step(statement_.get()); }) == SQLITE_ROW;
}

void Statement::reset() {
  const NoFork no_fork;
  sqlite3_reset(statement_.get());
  handle_->renew_allowance();
}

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
  const NoFork no_fork;
  const auto* data = reinterpret_cast<const char*>(sqlite3_column_text(statement_.get(), column));
  return std::string_view(data, sqlite3_column_bytes(statement_.get(), column));
}

std::span<const std::uint8_t> Statement::blob(int column) const {
  if (sqlite3_column_type(statement_.get(), column) != SQLITE_BLOB) {
    return {};
  }
  const NoFork no_fork;
  const auto* data =
      static_cast<const std::uint8_t*>(sqlite3_column_blob(statement_.get(), column));
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

Connection::Connection(const std::filesystem::path& path, Locking locking, const Stop& stop)
    : handle_(new Handle(path, locking, stop), [](Handle* handle) { delete handle; }) {}

Statement Connection::prepare(std::string_view sql) const {
  handle_->renew_allowance();
  sqlite3_stmt* statement = nullptr;
  handle_->checked([&] {
    return sqlite3_prepare_v2(handle_->get(), sql.data(), static_cast<int>(sql.size()), &statement,
                              nullptr);
  });
  return {*handle_, statement};
}

void Connection::execute(std::string_view sql) const {
  for (Statement statement = prepare(sql); statement.step();) {
  }
}

std::optional<std::int64_t> Connection::integer(std::string_view sql) const {
  Statement select = prepare(sql);
  return select.step() ? select.integer(0) : std::nullopt;
}

bool Connection::is_inherited() const { return handle_->is_inherited(); }

std::uint64_t Connection::file_size() const {
  sqlite3_file& file = file_of(*handle_);
  sqlite3_int64 size = 0;
  handle_->checked([&] { return file.pMethods->xFileSize(&file, &size); });
  return size;
}

void Connection::read_file(std::uint64_t offset, std::span<char> bytes) const {
  sqlite3_file& file = file_of(*handle_);
  handle_->checked([&] {
    const int code = file.pMethods->xRead(&file, bytes.data(), static_cast<int>(bytes.size()),
                                          static_cast<sqlite3_int64>(offset));
    return code == SQLITE_IOERR_SHORT_READ ? SQLITE_OK : code;
  });
}

void Connection::sync_file() const {
  sqlite3_file& file = file_of(*handle_);
  handle_->checked([&] { return file.pMethods->xSync(&file, SQLITE_SYNC_NORMAL); });
}

void Connection::copy_pages_to(const Connection& other) const {
  constexpr int pages_at_a_time = 256;
  sqlite3* const target = other.handle_->get();
  const auto finish = [](sqlite3_backup* backup) {
    const NoFork no_fork;
    sqlite3_backup_finish(backup);
  };
  std::unique_ptr<sqlite3_backup, decltype(finish)> backup;
  other.handle_->checked([&] {
    backup.reset(sqlite3_backup_init(target, "main", handle_->get(), "main"));
    return backup ? SQLITE_OK : sqlite3_extended_errcode(target);
  });
  while (handle_->checked([&] { return sqlite3_backup_step(backup.get(), pages_at_a_time); }) !=
         SQLITE_DONE) {
    handle_->stop().throw_if_due();
    other.sync_file();  // A sync cannot be interrupted, so we keep the commit's sync short.
  }
}

void Connection::vacuum_into(const std::filesystem::path& file) const {
  // VACUUM INTO attaches the new file, and must copy users' values of any size, so two limits go.
  sqlite3_limit(handle_->get(), SQLITE_LIMIT_ATTACHED, 1);
  sqlite3_limit(handle_->get(), SQLITE_LIMIT_LENGTH, std::numeric_limits<int>::max());
  prepare("VACUUM INTO ?").run(uri_of(std::filesystem::absolute(file), Locking::own_file));
}

void Connection::tolerate_damage() const {
  sqlite3_db_config(handle_->get(), SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, nullptr);
}

std::uint32_t library_version() { return static_cast<std::uint32_t>(sqlite3_libversion_number()); }

std::string quoted_name(std::string_view name) {
  return fmt::format("\"{}\"", replaced(name, "\"", "\"\""));
}

}  // namespace tilebase::sqlite
