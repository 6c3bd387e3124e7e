#include "tilebase/store/faults.hpp"

#include <fmt/format.h>

#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

using Fault = DatabaseError::Fault;

std::string describe(Fault fault, const std::filesystem::path& path, std::string_view cause) {
  const std::string build = build_command(path);
  switch (fault) {
    case Fault::missing:
      return fmt::format("does not exist; make it with: {}", build);
    case Fault::empty:
      return fmt::format("is empty; fill it with: {}", build);
    case Fault::unreadable:
      return fmt::format("cannot be read: {}", cause);
    case Fault::foreign:
      return fmt::format(
          "is not a tilebase database ({}) and was left alone; name another file, or move this one "
          "away and run: {}",
          cause, build);
    case Fault::too_new:
      return fmt::format("is too new ({}); use a newer tilebase, or move the file away and run: {}",
                         cause, build);
    case Fault::damaged:
      return fmt::format("is damaged ({}); repair it with: {} --repair", cause, build);
    case Fault::unwritable:
      return fmt::format("cannot be written, and was left as it was: {}", cause);
  }
  return {};
}

std::string_view cause_text(const sqlite::Failure& failure) {
  if (failure.cause() == sqlite::Failure::Cause::hot_journal) {
    return "a program was stopped while writing to it, and its journal must be rolled back. That "
           "is no damage: it happens when anyone who may write to the file and its folder opens "
           "it. Do not delete the journal";
  }
  return failure.what();
}

}  // namespace

std::string build_command(const std::filesystem::path& path) {
  return "tilebase-build --db " + shell_word(path.string());
}

DatabaseError database_error(Fault fault, const std::filesystem::path& path,
                             std::string_view cause) {
  return {fault, fmt::format("{} {}", printable(path.string()), describe(fault, path, cause))};
}

DatabaseError read_error(const std::filesystem::path& path, const sqlite::Failure& failure) {
  return database_error(failure.is_in_content() ? Fault::damaged : Fault::unreadable, path,
                        cause_text(failure));
}

DatabaseError write_error(const std::filesystem::path& path, const sqlite::Failure& failure) {
  const bool is_damage = failure.cause() == sqlite::Failure::Cause::corrupt;
  return database_error(is_damage ? Fault::damaged : Fault::unwritable, path, cause_text(failure));
}

}  // namespace tilebase
