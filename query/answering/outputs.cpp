#include "answering/outputs.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <unistd.h>

#include "answering/input.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "cli/terminal.hpp"
#include "tilebase/os/links.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

namespace fs = std::filesystem;

/// Returns the canonical path at which the file is, or would be made.
fs::path place_of(const fs::path& path) {
  std::error_code unknown;
  return fs::weakly_canonical(behind_links(path), unknown);
}

/// Tells whether the file is the database or one that SQLite keeps beside it, even if not yet made.
bool belongs_to_database(const fs::path& file, const fs::path& database) {
  const fs::path place = place_of(file);
  std::error_code missing;
  return fs::equivalent(file, database, missing) ||
         std::ranges::any_of(std::array{"", "-journal", "-wal", "-shm"}, [&](const char* suffix) {
           return !place.empty() && place == (place_of(database) += suffix);
         });
}

bool reads_standard_input(const Arguments& arguments) {
  const auto files = arguments.all(file_option);
  return (files.empty() && arguments.operands().empty()) || std::ranges::count(files, "-") > 0 ||
         std::ranges::count(arguments.operands(), "-") > 0;
}

bool is_an_input(const fs::path& file, const Arguments& arguments) {
  std::error_code missing;
  const auto is_that_file = [&](const std::string& name) {
    return fs::equivalent(file, name, missing);
  };
  return fs::is_regular_file(file, missing) &&
         ((reads_standard_input(arguments) && is_open_as(file, STDIN_FILENO)) ||
          std::ranges::any_of(arguments.all(file_option), is_that_file) ||
          std::ranges::any_of(arguments.operands(), is_that_file));
}

[[noreturn]] void refuse_to_replace(const fs::path& file, std::string_view named_by,
                                    std::string_view role) {
  throw OutputError(fmt::format("{} names {}, which is {} and was left alone", named_by,
                                printable(file.string()), role));
}

}  // namespace

void refuse_a_database(const Context& context, const fs::path& file, std::string_view named_by) {
  const auto database = database_path(context.arguments);
  if (is_sqlite_file(file) || (database && belongs_to_database(file, *database))) {
    refuse_to_replace(file, named_by, "a database");
  }
}

std::optional<std::string> output_file(const Context& context, const Option& option,
                                       const fs::path& folder) {
  auto file = context.arguments.text(option);
  if (!file || file == "-") {
    return file;
  }
  file = folder / *file;
  const std::string flag = fmt::format("--{}", option.name);
  if (is_an_input(*file, context.arguments)) {
    refuse_to_replace(*file, flag, "an input");
  }
  refuse_a_database(context, *file, flag);
  return file;
}

std::optional<std::string> picture_file(const Context& context, const Option& option,
                                        const PictureKind& kind) {
  auto file = output_file(context, option);
  const std::string extension = lowercase(fs::path(file.value_or("")).extension().string());
  if (!extension.empty() && std::ranges::count(kind.extensions, extension) == 0) {
    note(fmt::format("--{} writes {}, whatever the file's extension, so {} will hold that",
                     option.name, kind.name, printable(*file)));
  }
  return file;
}

void refuse_output_into_inputs(const Arguments& arguments) {
  for (const std::string& file : arguments.all(file_option)) {
    refuse_output_into(file, "an input");
  }
  if (reads_standard_input(arguments)) {
    refuse_output_into("/dev/stdin", "an input");
  }
}

}  // namespace tilebase::cli
