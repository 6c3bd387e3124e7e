#include <chrono>

#include <fmt/format.h>

#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "cli/run.hpp"
#include "cli/shared_options.hpp"
#include "cli/terminal.hpp"
#include "tilebase/notation/parse.hpp"
#include "tilebase/puzzle/goal.hpp"
#include "tilebase/store/update.hpp"
#include "tilebase/support/names.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/support/text_table.hpp"

namespace tilebase::cli {
namespace {

constexpr Option force_option{"force", "", "Compute the tables again, even if they are stored."};
constexpr Option repair_option{
    "repair", "",
    "Make a damaged database whole, with a table for every goal that it still names."};

std::vector<Board> goals(const Arguments& arguments) {
  const ReadOptions options = read_options(arguments);
  std::vector<Board> boards;
  for (const std::string& text : arguments.all(goal_option)) {
    boards.push_back(Goal::parse(text, options).alone(options.size));
  }
  if (!boards.empty() || (arguments.has(repair_option) && !options.size)) {
    return boards;
  }
  return options.size ? std::vector{blank_last(*options.size)} : default_goals();
}

void report_progress(Update::Stage stage, const Board& goal, double fraction) {
  throw_if_interrupted();
  show_progress(fmt::format("{} {} {}", stage == Update::Stage::computing ? "computing" : "storing",
                            to_string(goal.shape()), goal_name(goal)),
                fraction);
}

std::string summary(const std::filesystem::path& path, const std::vector<TableChange>& tables,
                    std::chrono::duration<double> taken) {
  constexpr Names<TableChange::Kind, 3> changes{{"already stored", "added", "rebuilt"}};
  TextTable list({{"size", Align::left}, {"goal", Align::left}, {"table", Align::left}});
  for (const auto& [goal, kind] : tables) {
    list.add({to_string(goal.shape()), goal_name(goal), std::string(changes.of(kind))});
  }
  return fmt::format("{} holds {} in {:.1f} MB ({:.2f} s):\n{}", printable(path.string()),
                     counted(tables.size(), "table"), static_cast<double>(file_size(path)) / 1e6,
                     taken.count(), list.text());
}

Exit build(const Arguments& arguments) {
  const auto began = std::chrono::steady_clock::now();
  const auto named = named_database(arguments);
  const auto path = named ? named : default_database();
  if (!path) {
    throw InputError("$HOME is not set, so name the database with --db");
  }
  defer_interrupts();
  const auto tables = update_database(*path, {.goals = goals(arguments),
                                              .force = arguments.has(force_option),
                                              .repair = arguments.has(repair_option),
                                              .threads = threads(arguments),
                                              .progress = report_progress}).tables;
  out() += summary(*path, tables, std::chrono::steady_clock::now() - began);
  return Exit::ok;
}

Program builder() {
  const Command command{
      .name = "tilebase-build",
      .operands = "",
      .summary = "Computes tables and adds them to the database.",
      .description =
          "With no options it stores four 3x3 tables, which answer every 3x3 goal. --size alone "
          "means that size's blank-last, and --goal may be repeated. Boards of up to 12 cells get "
          "a complete table, and 4x4 gets pattern tables. A build that fails or is killed leaves "
          "the database as it was.",
      .options = {&db_option, &size_option, &goal_option, &force_option, &repair_option,
                  &threads_option, &blank_option, &column_major_option},
      .examples = {"tilebase-build", "tilebase-build --size 4x4 --goal spiral"},
      .run = build};
  return {.name = command.name,
          .summary = "build a tablebase for sliding-tile puzzles",
          .commands = {command},
          .common = {}};
}

}  // namespace
}  // namespace tilebase::cli

int main(int argc, char** argv) {
  return tilebase::cli::run(tilebase::cli::builder(), std::span(argv, argc));
}
