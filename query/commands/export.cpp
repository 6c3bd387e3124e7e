#include <fmt/format.h>

#include "answering/input.hpp"
#include "answering/outputs.hpp"
#include "cli/output.hpp"
#include "commands/commands.hpp"
#include "exporting/web_files.hpp"
#include "tilebase/operations/plain_reports.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

/// Returns the one board that the words after the file make, with its goal, if there are any.
std::optional<InputBoard> opening_board(const Context& context) {
  const auto& operands = context.arguments.operands;
  const auto texts = join_cells({operands.begin() + 1, operands.end()}, context.reading);
  if (texts.empty()) {
    note_unused_reading_options(context.arguments);
    return std::nullopt;
  }
  Printer printer(context, Applied{blank_last()});  // It prints nothing, and keeps no fields.
  return read_one_board(context, texts, printer);
}

Exit run_export(const CommandLine& arguments) {
  const Context context(arguments);
  if (!context.metric.is_single_tile()) {
    throw InputError("export has only the single-tile metric, so it takes no other --metric");
  }
  if (arguments.operands.empty()) {
    throw InputError("export needs a file to write, such as puzzle.html or puzzle.mjs");
  }
  const std::string& name = arguments.operands.front();
  const std::string extension = lowercase(fs::path(name).extension().string());
  const bool is_page = is_any(extension, page_kind.extensions);
  if (!is_page && !is_any(extension, module_kind.extensions)) {
    throw InputError(
        "the file's name must end in .html for a page, or in .mjs for a JavaScript module, and " +
        echo(name) + " does neither");
  }
  const auto opening = opening_board(context);
  const Board goal = opening && opening->goal ? *opening->goal : context.goal_alone();
  require_small_enough(goal.shape());
  const OutputFile file(arguments, name, "export", is_page ? page_kind : module_kind);

  const auto start = opening ? std::optional(opening->board) : std::nullopt;
  if (start && !is_page) {
    note("a module opens on no board, so the board gives it only its size and any labelled goal");
  } else if (start && !is_solvable(*start, goal)) {
    note(fmt::format("{} cannot reach {}, so the page opens by explaining that", to_string(*start),
                     goal_name(goal)));
  }
  // A table this small is computed in milliseconds, so no database is opened.
  const Oracle oracle = Tablebase({.work = {.threads = context.threads}}).oracle(goal);
  const std::string text =
      is_page ? with_table(explorer_source, oracle, start) : module_file(oracle);
  file.finish(text);
  out() += fmt::format("{} holds every {} board for {}, in {} KB.\n", printable(name),
                       to_string(goal.shape()), goal_name(goal),
                       with_commas((text.size() + 999) / 1000));
  return Exit::ok;
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .operands = "FILE [BOARD]",
          .summary = "Writes a web page to play on, or a JavaScript module.",
          .description =
              "FILE.html is a page that opens on BOARD, or on a random one, and marks each move "
              "with the distance that it leads to. FILE.mjs has the functions distance, solve and "
              "sample, for Node and browsers. Each holds its whole table, and needs nothing else. "
              "It works on up to 10 cells, in the single-tile metric.",
          .options = {&replace_option},
          .examples = {"tilebase export puzzle.html 283104765 --goal spiral",
                       "tilebase export puzzle.mjs --size 2x4"},
          .run = run_export,
          .unused = {&format_option, &notation_option, &db_option}};
}

}  // namespace tilebase::cli
