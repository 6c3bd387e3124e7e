#include "answering/searching.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "commands/commands.hpp"
#include "external/heuristic_program.hpp"

namespace tilebase::cli {
namespace {

constexpr Option built_in_option{.name = "heuristic",
                                 .value = "NAME",
                                 .help = "Judge one of tilebase's own.",
                                 .choices = heuristic_names,
                                 .alias = heuristic_option.alias};
constexpr Option heuristic_timeout_option{"timeout", "SECONDS",
                                          "The longest wait for the next estimate. By default 30."};

constexpr std::string_view check_heuristic_columns =
    "admissible,consistent,overestimates,mean,checked,zero_at_goal,inconsistent_moves,likely_cause,"
    "goal,board,distance,estimate";

HeuristicReport judge(Context& context) {
  const Arguments& arguments = context.arguments;
  if (arguments.has(built_in_option) == !arguments.program().empty()) {
    throw InputError("name one heuristic: either -- COMMAND... or --heuristic NAME");
  }
  const Board goal = context.goal_alone();

  check_board_formats(arguments, goal.shape());
  note_unused_reading_options(arguments);
  const Oracle oracle = context.tablebase().oracle(goal);
  if (arguments.program().empty()) {
    arguments.note_ignored({&board_format_option, &heuristic_timeout_option}, "with --heuristic");
    const Heuristic heuristic = arguments.choice(built_in_option, Heuristic::manhattan);
    return check_heuristic(oracle,
                           [&](const Board& board) { return estimate(heuristic, board, goal); });
  }
  const HeuristicProgram program{
      .command = arguments.program(),
      .format = BoardFormat(arguments.text(board_format_option), goal.shape()),
      .goal = goal,
      .timeout = arguments.seconds(heuristic_timeout_option).value_or(std::chrono::seconds(30))};
  return judge_heuristic(oracle, std::bind_front(&HeuristicProgram::estimate_all, &program));
}

Record record_of(const Context& context, const HeuristicReport::Estimate& estimate) {
  // An estimate that is a whole number is printed as 8, not 8.0.
  constexpr double exact = 1e15;
  const bool whole =
      std::abs(estimate.estimate) < exact && estimate.estimate == std::floor(estimate.estimate);
  return {
      {"board", context.text(estimate.board)},
      {"distance", estimate.distance},
      {"estimate", whole ? Record(std::llround(estimate.estimate)) : Record(estimate.estimate)}};
}

Record record_of(const Context& context, const HeuristicReport& report) {
  const auto& drop = report.inconsistency;
  return {{"admissible", report.admissible()},
          {"consistent", report.consistent()},
          {"overestimates", report.overestimates},
          {"mean", report.mean},
          {"counterexample",
           report.counterexample ? record_of(context, *report.counterexample) : Record()},
          {"goal", context.text(report.goal)},
          {"checked", report.boards},
          {"zero_at_goal", report.zero_at_goal()},
          {"inconsistent_moves", report.inconsistent_moves},
          {"inconsistency", drop ? Record{{"before", record_of(context, drop->before)},
                                          {"after", record_of(context, drop->after)}}
                                 : Record()},
          {"likely_cause", report.likely_cause.empty() ? Record() : Record(report.likely_cause)}};
}

Exit run_check_heuristic(const Arguments& arguments) {
  Context context(arguments);
  const HeuristicReport report = judge(context);
  out() += context.format == Format::text
               ? with_verdict_colour(describe(report), report.admissible())
               : whole_record(context, record_of(context, report), check_heuristic_columns);
  return report.admissible() ? Exit::ok : Exit::check_failed;
}

}  // namespace

Command check_heuristic_command() {
  return {.name = "check-heuristic",
          .operands = "[-- COMMAND...]",
          .summary = "Judges a heuristic on every board and every move.",
          .description =
              "The command gets every solvable board on standard input, one a line, and prints "
              "one number a line. {goal} is replaced in its arguments. The exit is 1 if it "
              "overestimates. It works on up to 10 cells.",
          .options = {&built_in_option, &board_format_option, &heuristic_timeout_option},
          .examples = {"tilebase check-heuristic -- python3 my_heuristic.py",
                       "tilebase check-heuristic --heuristic linear-conflict --goal spiral"},
          .run = run_check_heuristic,
          .unused = {&notation_option}};
}

}  // namespace tilebase::cli
