#include <fmt/format.h>
#include <fmt/ranges.h>

#include "answering/layout.hpp"
#include "answering/record.hpp"
#include "cli/output.hpp"
#include "commands/commands.hpp"

namespace tilebase::cli {
namespace {

constexpr std::string_view grade_columns =
    "board,goal,verdict,length,distance,first_wasted_move,first_illegal_move,distance_left,wasted_"
    "moves";

Record record_of(const Context& context, const Board& board, const Board& goal,
                 const Grade& grade) {
  return {{"board", context.text(board)},
          {"goal", context.text(goal)},
          {"verdict", grade.verdict ? Record(to_string(*grade.verdict)) : Record()},
          {"length", or_null(grade.length)},
          {"distance", or_null(grade.distance)},
          {"first_wasted_move", or_null(grade.first_wasted_move)},
          {"first_illegal_move", or_null(grade.first_illegal_move)},
          {"distance_left", or_null(grade.distance_left)},
          {"wasted_moves", or_null(grade.wasted_moves)}};
}

/// With --pairs, the goal may be an argument of its own, between the board and the moves.
std::size_t board_operands(const Context& context) try {
  const auto& operands = context.arguments.operands();
  if (!context.arguments.has(pairs_option) || operands.size() < 3) {
    return 1;
  }
  GoalChoice::parse(operands[1], context.reading);
  return 2;
} catch (const InputError&) {
  return 1;
}

Exit run_grade(const Arguments& arguments) {
  const std::span operands(arguments.operands());
  if (operands.size() < 2) {
    throw InputError("grade takes a board and its moves, as in: tilebase grade 123405786 RD");
  }
  Context context(arguments);
  KeptColumns kept(context, grade_columns);
  const std::size_t boards = board_operands(context);
  const auto inputs = read_all(context, operands.first(boards), kept);
  if (inputs.size() > 1) {
    throw InputError(
        "there is more than one board; if they are a start and its goal, give --pairs");
  }
  const Board& board = inputs.at(0).board;
  const Board& goal = inputs.at(0).goal.value();
  // Moves that are typed without quotes arrive as several arguments.
  const Claim claim =
      parse_claim(board, fmt::format("{}", fmt::join(operands.subspan(boards), " ")),
                  {.kind = AnswerKind::moves, .notation = context.notation});
  const auto oracle = context.oracle_if_any(goal);
  const Grade result = oracle ? grade(*oracle, board, claim) : grade_legality(board, goal, claim);
  const bool optimal = result.verdict == Verdict::optimal;
  if (context.format != Format::text) {
    out() += kept.csv_header(grade_columns);
    out() +=
        kept.added_to(record_line(context, record_of(context, board, goal, result), grade_columns),
                      inputs[0].kept);
  } else {
    out() +=
        with_verdict_colour(oracle ? explain(*oracle, board, claim, result, context.notation)
                                   : verdict_line(board, claim, result, context.notation) + '\n',
                            optimal);
  }
  return optimal ? Exit::ok : Exit::check_failed;
}

}  // namespace

Command grade_command() {
  return {.name = "grade",
          .operands = "BOARD MOVES",
          .summary = "Judges one solution.",
          .description =
              "It finds the first illegal move, the wasted moves and the distance left. "
              "The exit is 1 unless the solution is optimal.",
          .options = with_layout_options({}),
          .examples = {"tilebase grade 283104765 ULDR --goal spiral",
                       "tilebase grade 123405786 '5 6' --notation number"},
          .run = run_grade};
}

}  // namespace tilebase::cli
