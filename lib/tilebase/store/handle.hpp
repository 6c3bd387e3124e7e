#pragma once

#include <array>
#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <new>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>

#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include "tilebase/oracle/table_provider.hpp"
#include "tilebase/os/descriptor.hpp"
#include "tilebase/os/paths.hpp"
#include "tilebase/store/kept_file.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::sqlite {

enum class Cause : std::uint8_t {
  corrupt,        ///< The file's pages make no sense to SQLite.
  statement,      ///< A statement does not fit the schema, or went past a limit.
  locks_refused,  ///< The file system has no locks.
  cannot_open,    ///< The file, or one that SQLite needs beside it, cannot be opened or made.
  system          ///< A permission is missing, the disk is full, or some other I/O failed.
};

/// The store turns a Failure into a DatabaseError that names the file.
struct Failure : std::runtime_error {
  Failure(Cause why, const std::string& message) : std::runtime_error(message), cause(why) {}

  /// Tells whether the cause lies in the file's content, rather than in getting access to the file.
  [[nodiscard]] bool is_in_content() const {
    return cause == Cause::corrupt || cause == Cause::statement;
  }

  Cause cause;
};

/// The message for a journal that a killed writer left, and that we may not roll back.
inline constexpr const char* hot_journal =
    "a program was stopped while writing to it, and its journal must be rolled back. That is no "
    "damage: it happens when anyone who may write to the file and its folder opens it. Do not "
    "delete the journal";

/// Locking says how a connection keeps out of the way of others.
enum class Locking : std::uint8_t {
  usual,       ///< It takes the locks that every other client does, on a KeptFile.
  by_process,  ///< It takes them as POSIX locks, which a second SQLite in this process can drop.
  by_folder,   ///< It makes the folder NAME.lock, for a file system that has no locks.
  immutable,   ///< It takes no lock, only reads, and ignores any journal or write-ahead log.
  own_file     ///< It takes no lock, since nobody else knows of the file.
};

/// Returns the name under which SQLite opens the file with that locking.
// The path is escaped, so that no name is taken for an option or for ":memory:".
inline std::string uri_of(const fs::path& path, Locking locking) {
  constexpr std::array<std::string_view, 5> options{"", "?vfs=unix", "?vfs=unix-dotfile",
                                                    "?immutable=1", "?vfs=unix-none"};
  const std::string name =
      replaced(replaced(replaced(path.string(), "%", "%25"), "?", "%3F"), "#", "%23");
  return fmt::format("file://{}{}", name, options.at(static_cast<std::size_t>(locking)));
}

inline constexpr int largest_value = 16 << 20;

/// SQLite calls `Handle::look` after this many steps of its virtual machine.
inline constexpr int steps_per_look = 10'000;

constexpr int primary_code(int code) { return code & 0xFF; }

inline Cause cause_of(int code, int system_error) {
  // SQLite's own VFS reports ENOLCK as a lock that is held, which we would wait for without end.
  if (code == SQLITE_IOERR_LOCK || (code == SQLITE_BUSY && system_error == ENOLCK)) {
    return Cause::locks_refused;
  }
  if (code == SQLITE_READONLY_DIRECTORY || primary_code(code) == SQLITE_CANTOPEN) {
    return Cause::cannot_open;
  }
  switch (primary_code(code)) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return Cause::corrupt;
    case SQLITE_ERROR:
    case SQLITE_TOOBIG:
    case SQLITE_INTERRUPT:
      return Cause::statement;
    default:
      return Cause::system;
  }
}

/// A Handle holds what a connection and its statements share: SQLite's own object, the limit on a
/// statement's work, and the handling of result codes. It never moves, since SQLite points to it.
class Handle {
 public:
  Handle(const fs::path& path, Locking locking, Stop stop)
      : path_(fs::absolute(path)), locking_(locking), stop_(std::move(stop)) {
    const int mode = locking == Locking::immutable ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
    call([&] {
      sqlite3* opened = nullptr;
      const int code =
          sqlite3_open_v2(uri_of(path_, locking).c_str(), &opened,
                          mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, kept_files_vfs());
      connection_.reset(opened);
      return code;
    });
    sqlite3_extended_result_codes(get(), 1);
    for (const int feature : {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER,
                              SQLITE_DBCONFIG_ENABLE_FKEY}) {
      sqlite3_db_config(get(), feature, 0, nullptr);
    }
    // We trust the schema, since otherwise a user's index could not even use json_extract. That is
    // safe: we add no functions, and SQLite keeps a schema from calling its own with side effects.
    sqlite3_db_config(get(), SQLITE_DBCONFIG_TRUSTED_SCHEMA, 1, nullptr);
    sqlite3_limit(get(), SQLITE_LIMIT_LENGTH, largest_value);
    sqlite3_limit(get(), SQLITE_LIMIT_ATTACHED, 0);
    const auto look = [](void* self) { return static_cast<Handle*>(self)->look(); };
    sqlite3_progress_handler(get(), steps_per_look, look, this);
    call(sqlite3_file_control, get(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
    // SQLite 3.40 checks all of a file's pages in one step, which the progress handler cannot end.
    interrupter_.emplace(stop_.token, [this] { sqlite3_interrupt(get()); });
  }

  [[nodiscard]] sqlite3* get() const { return connection_.get(); }
  [[nodiscard]] const Stop& stop() const { return stop_; }

  [[nodiscard]] bool is_inherited() const { return connection_.get_deleter().opener != getpid(); }

  /// Calls a function of SQLite, and returns its result code. A failure is thrown.
  // NOLINTNEXTLINE(modernize-use-nodiscard): most callers need only the exception.
  int call(const auto& function, auto... arguments) const {
    const NoFork no_fork;
    errno = 0;
    const int code = function(arguments...);
    check(code, errno);
    return code;
  }

  void check(int code, int system_error = 0) const {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) {
      return;
    }
    stop_.throw_if_due();
    if (code == SQLITE_NOMEM || code == SQLITE_IOERR_NOMEM) {
      throw std::bad_alloc();
    }
    const Cause cause = cause_of(code, system_error);
    if (primary_code(code) == SQLITE_BUSY && cause != Cause::locks_refused) {
      const std::string name = printable(path_.string());
      throw Locked(
          locking_ == Locking::by_folder
              ? fmt::format("another build of {0}; if none is running, remove {0}.lock", name)
              : fmt::format("another program's lock on {}", name));
    }
    constexpr std::size_t longest = 200;  // SQLite's message may quote text from the file.
    const bool has_details = sqlite3_extended_errcode(get()) == code;
    const std::string_view words = has_details ? sqlite3_errmsg(get()) : sqlite3_errstr(code);
    std::string message = printable(words.substr(0, longest));
    if (code == SQLITE_READONLY_ROLLBACK || code == SQLITE_IOERR_DELETE) {
      message = hot_journal;
    } else if (code == SQLITE_READONLY_DIRECTORY) {
      message = "its folder is read-only";
    } else if (system_error != 0 &&
               (primary_code(code) == SQLITE_IOERR || cause == Cause::cannot_open)) {
      message += " (" + system_message(system_error) + ")";
    }
    throw Failure(cause, message);
  }

  /// Restarts the count of work done, so that each run of a statement gets the full allowance.
  void renew_allowance() { looks_ = 0; }

  /// SQLite's own open file. Closing another descriptor of the database would drop the locks that
  /// the calling program holds on it.
  sqlite3_file* file = nullptr;

 private:
  struct Close {
    // To close a parent's connection could roll back its transaction, and delete its journal.
    void operator()(sqlite3* connection) const {
      if (opener == getpid()) {
        const NoFork no_fork;
        sqlite3_close_v2(connection);
      }
    }

    pid_t opener;
  };

  /// Returns 1 to interrupt the statement.
  ///
  /// A damaged file can send a statement round in circles, so each is limited to the work that a
  /// sound file of this size could need. The file may have grown since it was last measured.
  [[nodiscard]] int look() {
    constexpr std::uint64_t steps_per_byte = 5;
    constexpr std::uint64_t spare_looks = 500;
    if (++looks_ > allowed_looks_) {
      const std::uint64_t bytes = size_or_zero(path_) + size_or_zero(path_.string() + "-wal");
      allowed_looks_ = spare_looks + (bytes * steps_per_byte / steps_per_look);
    }
    return looks_ > allowed_looks_ || stop_.is_due() ? 1 : 0;
  }

  fs::path path_;
  Locking locking_;
  Stop stop_;
  std::uint64_t looks_ = 0;
  std::uint64_t allowed_looks_ = 0;
  std::unique_ptr<sqlite3, Close> connection_{nullptr, {getpid()}};
  std::optional<std::stop_callback<std::function<void()>>> interrupter_;
};

}  // namespace tilebase::sqlite
