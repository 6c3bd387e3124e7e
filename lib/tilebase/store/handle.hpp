#pragma once

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include <unistd.h>

#include "tilebase/store/kept_file.hpp"
#include "tilebase/store/sqlite.hpp"

namespace tilebase::sqlite {

/// Returns the name under which SQLite opens the file with that locking.
std::string uri_of(const std::filesystem::path& path, Locking locking);

/// A Handle holds what a connection and its statements share: SQLite's own object, the limit on a
/// statement's work, and the handling of result codes. It never moves, since SQLite points to it.
class Handle {
 public:
  Handle(const std::filesystem::path& path, Locking locking, Stop stop);
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  [[nodiscard]] sqlite3* get() const { return connection_.get(); }
  [[nodiscard]] const Stop& stop() const { return stop_; }

  [[nodiscard]] bool is_inherited() const { return connection_.get_deleter().opener != getpid(); }

  /// Makes a call to SQLite, and returns its result code unless that is a failure, which is thrown.
  template <typename Call>
  int checked(const Call& call) {
    const NoFork no_fork;
    errno = 0;
    const int code = call();
    check(code, errno);
    return code;
  }

  void check(int code, int system_error = 0) const;

  /// Restarts the count of work done, so that each run of a statement gets the full allowance.
  void renew_allowance() { looks_ = 0; }

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
    pid_t opener;
  };

  [[nodiscard]] bool must_interrupt();

  std::filesystem::path path_;
  Locking locking_;
  Stop stop_;
  std::uint64_t looks_ = 0;
  std::uint64_t allowed_looks_ = 0;
  std::unique_ptr<sqlite3, Close> connection_{nullptr, {getpid()}};
  std::optional<std::stop_callback<std::function<void()>>> interrupter_;
};

}  // namespace tilebase::sqlite
