#include <fmt/format.h>

#include "answering/printer.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "commands/commands.hpp"
#include "tilebase/operations/plain_reports.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/support/text_table.hpp"

namespace tilebase::cli {
namespace {

void show_proving(const Board& goal, double done) {
  show_progress(fmt::format("proving {} {}", to_string(goal.shape()), goal_name(goal)), done);
}

std::string prose(const Verification& result) {
  TextTable table({"<size", "<goal", "<table"});
  for (const auto& each : result.tables) {
    table.add({to_string(each.goal.shape()), goal_name(each.goal, each.metric),
               each.fault ? "DAMAGED" : "proved"});
  }
  const bool ok = !result.first_fault();
  const std::string verdict =
      ok ? fmt::format("OK: {} proved right.\n", counted(result.tables.size(), "table"))
         : "FAILED: the database was not proved right.\n";
  return with_verdict_colour(verdict, ok) + (result.tables.empty() ? "" : table.text());
}

Exit run_verify(const CommandLine& arguments) {
  const Context context(arguments);
  const VerifyReport result{verify_database(
      database_path(arguments).value_or("tilebase.db"),
      {.threads = context.threads, .progress = show_proving, .on_wait = note_waiting})};
  Printer printer(context, VerifyReport::Proved{{{blank_last()}, {}}});
  printer.begin();
  if (context.format == Format::csv) {
    std::ranges::for_each(result.tables,
                          [&](auto& table) { printer.print(VerifyReport::Proved{table}); });
  } else {
    context.format == Format::json ? printer.print(result) : printer.print_text(prose(result));
  }
  if (const auto fault = result.first_fault()) {
    throw DatabaseError(*fault);
  }
  return Exit::ok;
}

}  // namespace

Command verify_command() {
  return {
      .name = "verify",
      .summary = "Proves every stored table right.",
      .description =
          "It checks the rows that SQL clients read too. The exit code is 3 if anything is wrong.",
      .options = {},
      .examples = {"tilebase verify", "tilebase verify --db course.db --format json"},
      .run = run_verify,
      .unused = {&goal_option, &size_option, &blank_option, &column_major_option, &notation_option,
                 &metric_option}};
}

}  // namespace tilebase::cli
