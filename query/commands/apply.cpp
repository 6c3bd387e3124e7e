#include <fmt/format.h>
#include <fmt/ranges.h>

#include "answering/batch.hpp"
#include "answering/input.hpp"
#include "cli/output.hpp"
#include "commands/commands.hpp"
#include "judging/given_answers.hpp"
#include "tilebase/operations/plain_reports.hpp"

namespace tilebase::cli {
namespace {

/// A goal's name stands for its board, so that a scramble can be typed.
std::string board_text(const ReadOptions& reading, const std::string& text) {
  return GoalChoice::is_a_name(text)
             ? as_typed(GoalChoice::parse(text).alone(reading.size), reading)
             : text;
}

Exit run_apply(const CommandLine& arguments) {
  Context context(arguments);
  Printer printer(context, Applied{blank_last()});
  const auto append = [&](const Board& start, std::string_view moves, const KeptFields& kept,
                          std::string& text) {
    const Applied report = Applied::of(start, moves, context.notation, context.metric);
    printer.begin();
    context.format == Format::text ? void(text += to_string(report.end) + '\n')
                                   : printer.append(text, report, kept);
    return Exit::ok;
  };
  const std::span operands(arguments.operands);
  const auto file = arguments.text(answer_file_option);
  const std::size_t boards = arguments.has(file_option) ? 0 : 1;
  if (boards == 0 && !file && operands.empty()) {
    // Each record has its own moves, as for `grade`.
    const AnswerFields fields(arguments);
    const auto answer = [&](const Question& question, std::string& text) {
      return append(question.board, fields.answer_in(question), question.kept, text);
    };
    const Answerer each{
        .answer = answer, .is_slow = true, .fields = fields.names(), .needs_table = false};
    return Batch(context, printer, each).answer_all();
  }
  if (file ? operands.size() != boards : operands.size() <= boards) {
    throw InputError(
        "apply takes a board and its moves, each once, as in: tilebase apply 123456780 UL; or "
        "records of both, by -f FILE or -f -");
  }
  arguments.note_unused({&answer_field_option}, "where the moves are given");
  // Moves that are typed without quotes arrive as several arguments.
  const std::string moves =
      file ? read_answer_file(*file) : fmt::format("{}", fmt::join(operands.subspan(boards), " "));
  const auto texts = each_of(operands.first(boards), std::bind_front(board_text, context.reading));
  read_every_board(context, texts, printer, [&](const InputBoard& input) {
    append(input.board, moves, input.kept, out());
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
              "illegal move is named, and the exit code is 2.",
          .options = Options{&answer_file_option, &answer_field_option} + input_options(),
          .examples = {"tilebase apply 123456780 ULD",
                       "tilebase apply '1 2 3/4 5 0' '3 2' --notation number --format json"},
          .run = run_apply,
          .unused = {&goal_option, &db_option}};
}

}  // namespace tilebase::cli
