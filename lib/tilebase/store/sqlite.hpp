#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace tilebase::sqlite {

/// Any failure of SQLite. The store turns it into a DatabaseError that names the file.
class Failure : public std::runtime_error {
 public:
  Failure(int code, const std::string& message) : std::runtime_error(message), code_(code) {}

  [[nodiscard]] int code() const { return code_; }

  /// Whether the cause is a lock or a permission, and not the file's content.
  [[nodiscard]] bool is_access() const;

 private:
  int code_;
};

/// Parameters and columns count from 0. Bound text and bytes are not copied, and must outlive the
/// next step. A column of another type than is asked for reads as nothing.
class Statement {
 public:
  void bind(int parameter, std::int64_t value);
  void bind(int parameter, std::optional<std::string_view> text);
  void bind(int parameter, std::span<const std::uint8_t> bytes);
  void bind_column(int parameter, const Statement& source, int column);

  /// Whether there is a row.
  bool step();
  /// Runs a statement that returns no rows, and makes it ready to run again.
  void run();
  void reset();

  [[nodiscard]] int column_count() const;
  [[nodiscard]] bool is_null(int column) const;
  [[nodiscard]] std::optional<std::int64_t> integer(int column) const;
  [[nodiscard]] std::optional<std::string_view> text(int column) const;
  [[nodiscard]] std::span<const std::uint8_t> blob(int column) const;

 private:
  friend class Connection;
  struct Finalize {
    void operator()(sqlite3_stmt* statement) const;
  };

  explicit Statement(sqlite3_stmt* statement) : statement_(statement) {}
  void check(int code) const;

  std::unique_ptr<sqlite3_stmt, Finalize> statement_;
};

/// For one thread at a time. A file may be a stranger's, so views, triggers and functions in the
/// schema are off, and the size of a value and the work of a statement are limited.
class Connection {
 public:
  enum class Access : std::uint8_t { read, write };

  /// The file must exist. Its path is never taken for a URI or for ":memory:". A connection
  /// that writes takes no lock, so the caller must have the file to itself.
  Connection(const std::filesystem::path& path, Access access);

  /// Compiles one statement, and renews the limit on work.
  [[nodiscard]] Statement prepare(std::string_view sql) const;
  void execute(std::string_view sql) const;

  /// The size of the file on disk; 0 if that cannot be told.
  [[nodiscard]] std::uint64_t file_bytes() const;

  /// Limits each statement's work to what a sound file of this size could need.
  void limit_work(std::uint64_t file_bytes);

  /// Reads past a cut-off end and past damaged entries of the schema.
  void tolerate_damage() const;

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
  };
  struct Budget {
    std::uint64_t allowed = 0;
    std::uint64_t spent = 0;
  };

  std::unique_ptr<Budget> budget_ = std::make_unique<Budget>();
  std::unique_ptr<sqlite3, Close> connection_;
};

}  // namespace tilebase::sqlite
