#include "tilebase/check/grade.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "answering/record.hpp"
#include "cli/output.hpp"
#include "commands/commands.hpp"
#include "tilebase/check/claims.hpp"
#include "tilebase/check/explain.hpp"

namespace tilebase::cli {
namespace {

constexpr std::string_view grade_columns =
    "board,goal,verdict,length,distance,first_wasted_move,first_illegal_move,distance_left,wasted_"
    "moves";

/// Moves typed without quotes arrive as several arguments.
Claim claim_of(const Board& board, std::span<const std::string> words, Notation notation) {
  const std::string text = fmt::format("{}", fmt::join(words, " "));
  Claim claim = read_claim(board, text, {.kind = AnswerKind::moves, .notation = notation});
  if (claim.kind == Claim::Kind::unreadable) {
    throw InputError(claim.detail);
  }
  return claim;
}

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

Exit run_grade(const Arguments& arguments) {
  const std::span operands(arguments.operands());
  if (operands.size() < 2) {
    throw InputError("grade takes a board and its moves, as in: tilebase grade 123405786 RD");
  }
  Context context(arguments);
  const Board board = parse_board(operands.front(), context.reading);
  const Board goal = context.goal.for_shape(board.shape());
  const Claim claim = claim_of(board, operands.subspan(1), context.notation);
  Tablebase& tablebase = context.tablebase();
  const auto oracle =
      has_table(goal.shape()) ? std::optional(tablebase.oracle(goal)) : std::nullopt;
  const Grade result = oracle ? grade(*oracle, board, claim) : grade_legality(board, goal, claim);
  const bool optimal = result.verdict == Verdict::optimal;
  if (context.format != Format::text) {
    out() += whole_record(context, record_of(context, board, goal, result), grade_columns);
  } else {
    out() += with_verdict_colour(oracle ? explain(*oracle, board, claim, result, context.notation)
                                        : headline(board, claim, result, context.notation) + '\n',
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
          .options = {},
          .examples = {"tilebase grade 283104765 ULDR --goal spiral",
                       "tilebase grade 123405786 '5 6' --notation number"},
          .run = run_grade};
}

}  // namespace tilebase::cli
