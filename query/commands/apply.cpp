#include <fmt/format.h>
#include <fmt/ranges.h>

#include "answering/input.hpp"
#include "answering/record.hpp"
#include "cli/output.hpp"
#include "commands/commands.hpp"
#include "judging/given_answers.hpp"

namespace tilebase::cli {
namespace {

constexpr std::string_view apply_columns = "board,start,length";

/// Returns the line for the board after the moves. Throws InputError, which names an illegal move.
std::string applied(const Context& context, const Board& start, std::string_view text) {
  const ParsedMoves parsed = parse_moves(text, start, context.notation);
  const Board end = apply_moves(start, parsed, context.notation);
  if (context.format == Format::text) {
    return to_string(end) + '\n';
  }
  const Json record{
      {"board", context.text(end)}, {"start", context.text(start)}, {"length", parsed.written}};
  return record_line(context, record, apply_columns);
}

/// Each record of the files has its own moves, as for `grade`.
Exit apply_records(Context& context) {
  const AnswerFields fields(context.arguments);
  const auto answer = [&](const Question& question, std::string& text) {
    text += applied(context, question.board, fields.answer_in(question));
    return Exit::ok;
  };
  return answer_boards(context, {.columns = std::string(apply_columns),
                                 .answer = answer,
                                 .is_slow = true,
                                 .fields = fields.names(),
                                 .needs_table = false});
}

Exit run_apply(const Arguments& arguments) {
  Context context(arguments);
  const std::span operands(arguments.operands());
  const auto file = arguments.text(answer_file_option);
  const std::size_t boards = arguments.has(file_option) ? 0 : 1;
  if (boards == 0 && !file && operands.empty()) {
    return apply_records(context);
  }
  if (file ? operands.size() != boards : operands.size() <= boards) {
    throw InputError(
        "apply takes a board and its moves, each once, as in: tilebase apply 123456780 UL; or "
        "records of both, by -f FILE or -f -");
  }
  arguments.note_ignored({&answer_field_option}, "where the moves are given");
  // Moves that are typed without quotes arrive as several arguments.
  const std::string moves =
      file ? read_answer_file(*file) : fmt::format("{}", fmt::join(operands.subspan(boards), " "));
  KeptColumns kept(context, apply_columns);
  std::string header = kept.csv_header(apply_columns);
  // A goal's name stands for its board, so that a scramble can be typed.
  std::vector<std::string> texts(operands.begin(),
                                 operands.begin() + static_cast<std::ptrdiff_t>(boards));
  if (boards > 0 && GoalChoice::is_a_name(texts[0])) {
    texts[0] = as_typed(GoalChoice::parse(texts[0]).alone(context.reading.size), context.reading);
  }
  read_every_board(context, texts, kept, [&](const InputBoard& input) {
    const std::string line = kept.added_to(applied(context, input.board, moves), input.kept);
    out() += std::exchange(header, {}) + line;
    flush_if_full();
  });
  return Exit::ok;
}

}  // namespace

Command apply_command() {
  return {.name = "apply",
          .operands = "[BOARD] [MOVES]",
          .summary = "Prints the board after some moves.",
          .description =
              "A goal's name may stand for the board. A long board can come by -f, and long moves "
              "by --answer-file. With -f alone, each record has its own moves, as for grade. An "
              "illegal move is named, and the exit is 2.",
          .options = with_layout_options({&file_option, &answer_file_option, &answer_field_option}),
          .examples = {"tilebase apply 123456780 ULD",
                       "tilebase apply '1 2 3/4 5 0' '3 2' --notation number --format json"},
          .run = run_apply,
          .unused = {&goal_option, &db_option}};
}

}  // namespace tilebase::cli
