#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tilebase/error.hpp"
#include "tilebase/store/sqlite.hpp"

namespace tilebase {

/// Makes the error with this code. Its message and its facts name the file and the cause.
DatabaseError database_error(ErrorCode code, const std::filesystem::path& path,
                             std::string_view cause = {});

/// These two turn a failure of SQLite into our own error, which tells damage in the file from a
/// failure of the disk. One is for a failure while reading, and the other for one while writing.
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
