#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tilebase/error.hpp"
#include "tilebase/store/sqlite.hpp"

namespace tilebase {

/// The shell command that builds into this database, to which options can be added.
std::string build_command(const std::filesystem::path& path);

/// An error that names the file, the cause, and what to do about a fault of this kind.
DatabaseError database_error(DatabaseError::Fault fault, const std::filesystem::path& path,
                             std::string_view cause = {});

/// The error for a failure of SQLite while it was reading the file, or writing it.
DatabaseError read_error(const std::filesystem::path& path, const sqlite::Failure& failure);
DatabaseError write_error(const std::filesystem::path& path, const sqlite::Failure& failure);

/// Returns the result of `action`, which reads the file, and throws SQLite's failures as our own.
template <typename Action>
auto with_read_errors(const std::filesystem::path& path, const Action& action) {
  try {
    return action();
  } catch (const sqlite::Failure& failure) {
    throw read_error(path, failure);
  }
}

}  // namespace tilebase
