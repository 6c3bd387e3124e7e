#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "tilebase/error.hpp"
#include "tilebase/oracle/table_provider.hpp"
#include "tilebase/os/paths.hpp"
#include "tilebase/store/sqlite.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

/// Makes the error with this code. Its message and its facts name the file and the cause.
inline DatabaseError database_error(ErrorCode code, const fs::path& path,
                                    std::string_view cause = {}) {
  const std::map<ErrorCode, std::string_view> messages{
      {ErrorCode::database_missing, "{} does not exist"},
      {ErrorCode::database_empty, "{} is empty"},
      {ErrorCode::database_unreadable, "{} cannot be read: {}"},
      {ErrorCode::database_foreign, "{} is not a tilebase database ({}) and was left alone"},
      {ErrorCode::database_too_new, "{} is too new ({})"},
      {ErrorCode::database_damaged, "{} is damaged ({})"},
      {ErrorCode::database_unwritable, "{} cannot be written, and was left as it was: {}"}};
  return {code,
          fmt::format(fmt::runtime(messages.at(code)), printable(path.string()), cause),
          {{"path", path.string()}, {"cause", std::string(cause)}}};
}

/// Reports damage that our own checks have found, just as SQLite reports what it finds.
[[noreturn]] inline void refuse_as_corrupt(const std::string& cause) {
  throw sqlite::Failure(sqlite::Cause::corrupt, cause);
}

/// Returns the result of `action`, which reads the file. It throws a Failure as our own error,
/// which tells damage in the file from a failure of the disk.
auto with_read_errors(const fs::path& path, const auto& action) try {
  return action();
} catch (const sqlite::Failure& failure) {
  throw database_error(
      failure.is_in_content() ? ErrorCode::database_damaged : ErrorCode::database_unreadable, path,
      failure.what());
}

/// Works like `with_read_errors`, but tries again for as long as the file is locked.
auto read_patiently(const fs::path& path, const Stop& stop, const OnWait& on_wait,
                    const auto& action) {
  return waiting_for_locks(stop, on_wait, [&] { return with_read_errors(path, action); });
}

}  // namespace tilebase
