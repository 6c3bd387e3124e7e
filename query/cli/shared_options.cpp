#include "cli/shared_options.hpp"

#include <algorithm>

#include "cli/terminal.hpp"
#include "tilebase/error.hpp"
#include "tilebase/notation/parse.hpp"
#include "tilebase/os/os.hpp"

namespace tilebase::cli {

ReadOptions read_options(const Arguments& arguments) {
  const auto size = arguments.text(size_option);
  return {.size = size ? std::optional(Shape::parse(*size)) : std::nullopt,
          .blank = arguments.text(blank_option).value_or(""),
          .column_major = arguments.has(column_major_option)};
}

int threads(const Arguments& arguments) {
  return static_cast<int>(arguments.number(threads_option).value_or(os::available_cores()));
}

void note_unused_reading_options(const Arguments& arguments) {
  if (std::ranges::all_of(arguments.all(goal_option), Goal::is_a_name)) {
    arguments.note_ignored({&blank_option, &column_major_option}, "where no board is read");
  }
}

void note_waiting(std::string_view obstacle) { note("waiting for " + std::string(obstacle)); }

void check_database_name(std::string_view name) {
  if (name.empty()) {
    throw InputError("--db needs the name of a file");
  }
}

std::optional<std::filesystem::path> named_database(const Arguments& arguments) {
  const std::string name = arguments.text(db_option).value_or(environment("TILEBASE_DB"));
  return name.empty() ? std::nullopt : std::optional<std::filesystem::path>(name);
}

std::optional<std::filesystem::path> default_database() {
  std::filesystem::path folder = environment("XDG_DATA_HOME");
  if (!folder.is_absolute()) {  // The XDG specification says to ignore a relative one.
    if (environment("HOME").empty()) {
      return std::nullopt;
    }
    folder = std::filesystem::path(environment("HOME")) / ".local/share";
  }
  return folder / "tilebase/tilebase.db";
}

}  // namespace tilebase::cli
