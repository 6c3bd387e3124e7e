#include "tilebase/operations/check_heuristic.hpp"

#include "commands/commands.hpp"
#include "external/heuristic_program.hpp"
#include "judging/board_choice.hpp"

namespace tilebase::cli {

namespace {

constexpr std::string_view check_heuristic_columns =
    "admissible,consistent,overestimates,mean,checked,zero_at_goal,inconsistent_moves,likely_cause,"
    "goal,board,distance,estimate,exhaustive,mean_error,negative,dominates";

HeuristicSummary judge(Context& context, HeuristicRequest request, const GoalGroup& group) {
  const CommandLine& arguments = context.arguments;
  const Board& goal = group.goal;
  const std::vector<Board> solvable = group.solvable_boards();
  request.check.boards = solvable.empty() ? group.boards() : solvable;  // The check refuses those.
  check_board_formats(arguments, goal.shape());
  return run(request, context.oracle(goal), [&](std::span<const Board> boards) {
    Supervisor supervisor;
    return HeuristicProgram{arguments, arguments.program, goal}.estimate_all({supervisor}, boards);
  });
}

Exit run_check_heuristic(const CommandLine& arguments) {
  Context context(arguments);
  Printer printer(context, HeuristicSummary{{blank_last()}}, std::string(check_heuristic_columns));
  const auto groups = read_goal_groups(context, {}, printer);
  if (arguments.has(built_in_option) == !arguments.program.empty()) {
    throw InputError("name one heuristic: either -- COMMAND... or --heuristic NAME");
  }
  const HeuristicRequest request(arguments, file_option, groups.front().goal.shape());
  if (!arguments.has(file_option)) {
    note_no_input(arguments);
  }
  if (arguments.program.empty()) {
    arguments.note_unused({&board_format_option, &heuristic_timeout_option}, "with --heuristic");
  }
  Exit exit = Exit::ok;
  for (const GoalGroup& group : groups) {
    const HeuristicSummary report = judge(context, request, group);
    if (const std::string text = describe(report); context.format == Format::junit) {
      printer.append_case(
          printer.output(), "admissible for goal " + goal_name(report.goal),
          only_if(!report.admissible(), Printer::Problem{false, "inadmissible", text}));
    } else if (context.format == Format::text) {
      printer.print_text(with_verdict_colour(text, report.admissible()));
    } else {
      printer.print(report, group.kept(report.counterexample));
    }
    exit = worse(exit, report.admissible() ? Exit::ok : Exit::check_failed);
  }
  printer.finish();
  return exit;
}

}  // namespace

Command check_heuristic_command() {
  return {.name = "check-heuristic",
          .operands = "[-- COMMAND...]",
          .summary = "Judges a heuristic on every board and move, or on a sample.",
          .description =
              "The command gets the boards on standard input, one a line, and prints one number a "
              "line. {goal} is replaced in its arguments. The exit code is 1 if it overestimates.",
          .options = HeuristicRequest::options() +
                     Options{&board_format_option, &heuristic_timeout_option} + input_options() +
                     Options{&report_format_option},
          .examples = {"tilebase check-heuristic -- python3 my_heuristic.py",
                       "tilebase check-heuristic --heuristic linear-conflict --goal spiral"},
          .run = run_check_heuristic,
          .unused = {&notation_option}};
}

}  // namespace tilebase::cli
