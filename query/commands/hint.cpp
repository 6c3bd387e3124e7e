#include <fmt/format.h>

#include "answering/lookup.hpp"
#include "commands/commands.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/support/text_table.hpp"

namespace tilebase::cli {
namespace {

/// The CSV output has a row for each legal move.
constexpr std::string_view hint_columns = ",solution_count,move,tile,next_board,next_distance";

std::string prose(Context& context, const Question& question, const Finding& finding,
                  const Analysis& analysis) {
  const std::string text = describe(context, question, finding);
  if (analysis.outcome != Outcome::solved) {
    return text + '\n';
  }
  TextTable table({"<move", "tile", "distance", "<board", "<"});
  for (const auto& option : analysis.options) {
    table.add({context.text(question.board, {option.move}), std::to_string(number(option.tile)),
               std::to_string(option.distance.value_or(0)), short_form(option.board),
               option.distance < analysis.distance ? "best" : ""});
  }
  return fmt::format("{}, with {}\n\n{}", text,
                     counted(analysis.solution_count, "optimal solution"), table.text());
}

std::string csv_rows(const Json& record, std::string_view columns) {
  std::string rows;
  Json row = record;
  for (const Json& option : record["options"]) {
    row.update({{"move", option["move"]},
                {"tile", option["tile"]},
                {"next_board", option["board"]},
                {"next_distance", option["distance"]}});
    rows += csv_row(row, columns);
  }
  return rows.empty() ? csv_row(record, columns) : rows;
}

Exit run_hint(const Arguments& arguments) {
  Context context(arguments);
  const Lookup lookup(context, Wanted::distance, hint_columns);
  const auto answer_one = [&](const Question& question, std::string& text) {
    const Analysis analysis = question.oracle.analyse(question.board, 0, lookup.effort(question));
    const Finding finding = lookup.complete(question, analysis);
    if (context.format == Format::text) {
      text += prose(context, question, finding, analysis);
    } else {
      Json record = lookup.record(question, finding);
      record.update(analysis_record(context, question.board, analysis));
      text +=
          context.format == Format::json ? json_line(record) : csv_rows(record, lookup.columns());
    }
    return lookup.exit_for(question, finding);
  };
  Answerer answerer = lookup.answerer(answer_one);
  answerer.json_keys =
      "board,goal,solvable,distance,solution_count,options,lower_bound,upper_bound";
  return answer_boards(context, answerer);
}

}  // namespace

Command hint_command() {
  return {.name = "hint",
          .operands = "[BOARD]...",
          .summary = "Ranks every legal move, best first.",
          .description = "It also counts the optimal solutions.",
          .options = with_layout_options({&file_option, &search_timeout_option, &effort_option}),
          .examples = {"tilebase hint 283104765 --goal spiral",
                       "tilebase hint 867254301 --notation number --format json"},
          .run = run_hint};
}

}  // namespace tilebase::cli
