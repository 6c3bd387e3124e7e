#include "answering/context.hpp"

#include <fmt/format.h>

#include "cli/shared_options.hpp"
#include "cli/terminal.hpp"
#include "tilebase/puzzle/goal.hpp"
#include "tilebase/store/faults.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

constexpr std::array<std::string_view, 3> formats{"text", "json", "csv"};
constexpr std::array<std::string_view, 3> notations{"blank", "tile", "number"};

constexpr Option format_option{"format", "NAME", "JSON is one object a line, and CSV has a header.",
                               formats};
constexpr Option notation_option{
    "notation", "NAME",
    "What a move names: the blank's direction (the default), the tile's direction, or the tile.",
    notations};

}  // namespace

Options Context::options() {
  return {&goal_option,   &size_option,     &blank_option, &column_major_option,
          &format_option, &notation_option, &db_option,    &threads_option};
}

Context::Context(const Arguments& given)
    : arguments(given),
      format(given.choice(format_option, Format::text)),
      notation(given.choice(notation_option, Notation::blank)),
      reading(read_options(given)),
      goal(Goal::parse(given.text(goal_option).value_or("blank-last"), reading)),
      threads(cli::threads(given)),
      named_database_(named_database(given)) {}

Tablebase& Context::tablebase() {
  if (!tablebase_) {
    const BuildOptions build{.threads = threads, .progress = [](double done) {
                               show_progress("computing a table", done);
                             }};
    return tablebase_.emplace(
        open_database(),
        Tablebase::Options{.build = build,
                           .on_compute = std::bind_front(&Context::note_computing, this)});
  }
  return *tablebase_;
}

const Database& Context::database() {
  if (tablebase().database() == nullptr) {
    throw database_error(DatabaseError::Fault::missing, default_database().value_or("tilebase.db"));
  }
  return *tablebase().database();
}

std::shared_ptr<const Database> Context::open_database() const {
  if (named_database_) {
    return Database::open(*named_database_);
  }
  const auto path = default_database();
  std::error_code unknown;
  return path && std::filesystem::exists(*path, unknown) ? Database::open(*path) : nullptr;
}

void Context::note_computing(const Board& table_goal) const {
  std::string command = named_database_ ? build_command(*named_database_) : "tilebase-build";
  // The default build serves every 3x3 goal.
  if (table_goal.shape() != eight_puzzle) {
    command += fmt::format(" --size {} --goal {}", to_string(table_goal.shape()),
                           shell_word(goal_name(table_goal)));
  }
  note(fmt::format(
      "no stored table serves {} {}, so one is computed in memory; to store it, run: {}",
      to_string(table_goal.shape()), goal_name(table_goal), command));
}

}  // namespace tilebase::cli
