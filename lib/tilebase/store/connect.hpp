#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include <boost/endian/conversion.hpp>
#include <fmt/format.h>

#include "tilebase/os/paths.hpp"
#include "tilebase/store/faults.hpp"
#include "tilebase/store/format.hpp"
#include "tilebase/store/sqlite.hpp"

namespace tilebase {

/// SQLite keeps unfinished or recent changes in files named like the database plus these suffixes.
inline constexpr std::array<std::string_view, 2> journal_suffixes{"-journal", "-wal"};

enum class Purpose : std::uint8_t { reading, writing };

/// Only a regular file will do, since opening a pipe would wait for its other end.
inline void require_regular_file(const fs::path& path) {
  std::error_code failure;
  const fs::file_status status = fs::status(path, failure);
  if (failure) {
    const bool is_missing = failure == std::errc::no_such_file_or_directory;
    throw database_error(is_missing ? ErrorCode::database_missing : ErrorCode::database_unreadable,
                         path, failure.message());
  }
  if (!fs::is_regular_file(status)) {
    throw database_error(ErrorCode::database_foreign, path, "it is not a regular file");
  }
}

/// A Header is the start of the file, with its fields as SQLite's file format lays them out.
class Header {
 public:
  explicit Header(const sqlite::Connection& connection) : bytes_(connection.read_file(0, 100)) {}

  [[nodiscard]] bool has_magic() const { return bytes_.starts_with(magic); }
  [[nodiscard]] bool is_in_wal_mode() const { return *at(18) == 2; }
  /// SQLite refuses to write in a mode that it does not know.
  [[nodiscard]] bool forbids_writing() const { return *at(18) > 2; }
  [[nodiscard]] std::uint32_t version() const { return boost::endian::load_big_u32(at(60)); }
  [[nodiscard]] std::uint32_t application() const { return boost::endian::load_big_u32(at(68)); }

  /// Tells whether a later SQLite than ours may have been the last to write to the file. In WAL
  /// mode the header in the file may be out of date.
  [[nodiscard]] bool may_be_from_newer_sqlite() const {
    return is_in_wal_mode() ||
           boost::endian::load_big_u32(at(96)) > std::int64_t{sqlite3_libversion_number()};
  }

 private:
  static constexpr std::string_view magic{"SQLite format 3\0", 16};

  [[nodiscard]] const unsigned char* at(std::size_t offset) const {
    return reinterpret_cast<const unsigned char*>(&bytes_[offset]);
  }

  std::string bytes_;
};

/// Opens the file with this locking, and looks at whose it is.
inline sqlite::Connection connect_with(sqlite::Locking locking, const fs::path& path,
                                       Purpose purpose, const Stop& stop) {
  sqlite::Connection connection(path, locking, stop);
  const Header header(connection);
  bool has_magic = header.has_magic();
  std::uint32_t application = header.application();
  std::uint32_t version = header.version();
  // SQLite is asked where it can be, since the newest header may be in a write-ahead log.
  sqlite::survives_damage([&] {
    application = static_cast<std::uint32_t>(connection.integer("PRAGMA application_id"));
    version = static_cast<std::uint32_t>(connection.integer("PRAGMA user_version"));
    has_magic = has_magic || application != 0;
  });
  if (size_or_zero(path) == 0) {
    return purpose == Purpose::writing ? std::move(connection)
                                       : throw database_error(ErrorCode::database_empty, path);
  }
  if (!has_magic || application != application_id) {
    throw database_error(
        ErrorCode::database_foreign, path,
        has_magic ? "it has another program's application_id" : "it is not an SQLite file");
  }
  if (version > format_version) {
    throw database_error(
        ErrorCode::database_too_new, path,
        fmt::format("format version {}, and this release reads up to {}", version, format_version));
  }
  if (purpose == Purpose::reading) {
    connection.execute("PRAGMA query_only = ON");
  }
  return connection;
}

/// A system may lack the locks of an open file and still have those of a process, which other
/// clients then rely on.
inline sqlite::Connection connect_with_locks(const fs::path& path, Purpose purpose,
                                             const Stop& stop) try {
  return connect_with(sqlite::Locking::usual, path, purpose, stop);
} catch (const sqlite::Failure& failure) {
  if (failure.cause != sqlite::Cause::locks_refused) {
    throw;
  }
  return connect_with(sqlite::Locking::by_process, path, purpose, stop);
}

/// Opens a database of ours, sound or not, and lets SQLite roll back what a killed writer left.
/// Throws DatabaseError if the file is missing, foreign or too new. An empty file is refused for
/// reading, and can be written.
inline sqlite::Connection connect(const fs::path& path, Purpose purpose,
                                  const Stop& stop = {}) try {
  require_regular_file(path);
  return connect_with_locks(path, purpose, stop);
} catch (const sqlite::Failure& failure) {
  using enum sqlite::Cause;
  const auto has_file = [&](auto suffix) { return size_or_zero(behind_links(path) += suffix) > 0; };
  // In WAL mode even a reader locks by way of files beside the database, and a read-only folder has
  // no room for them. Reading without a lock is safe for us, since chunks have checksums, but the
  // file must be the whole database.
  if ((failure.cause == locks_refused || failure.cause == cannot_open) &&
      purpose == Purpose::reading && std::ranges::none_of(journal_suffixes, has_file)) {
    return connect_with(sqlite::Locking::immutable, path, purpose, stop);
  }
  if (failure.cause == locks_refused) {
    return connect_with(sqlite::Locking::by_folder, path, purpose, stop);
  }
  if (failure.cause == cannot_open && has_file("-journal") && is_sqlite_file(path)) {
    throw sqlite::Failure(sqlite::Cause::system, sqlite::hot_journal);
  }
  throw;
}

/// Returns a connection that sees the file as it is at one instant, whatever a build does
/// meanwhile.
inline sqlite::Connection begin_reading(const fs::path& path, const Stop& stop) {
  sqlite::Connection connection = connect(path, Purpose::reading, stop);
  connection.execute("BEGIN");
  return connection;
}

}  // namespace tilebase
