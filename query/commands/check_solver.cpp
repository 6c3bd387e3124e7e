#include <fmt/format.h>

#include "answering/goal_groups.hpp"
#include "answering/sampling.hpp"
#include "answering/searching.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "cli/terminal.hpp"
#include "commands/commands.hpp"
#include "external/solver_program.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

constexpr Option board_count_option{.name = "count",
                                    .value = "N",
                                    .help = "How many boards. By default 1,000, or 200 on 4x4.",
                                    .least = 1};
constexpr Option every_board_option{
    "all", "", "Every solvable board, and a few unsolvable ones. Up to 10 cells."};
constexpr Option max_distance_option{.name = "max-distance",
                                     .value = "N",
                                     .help = "Leave out boards that are farther, or unsolvable.",
                                     .most = largest_distance};
constexpr Option skip_unsolvable_option{"skip-unsolvable", "", "Leave out unsolvable boards."};
constexpr Option board_option{.name = "board",
                              .value = "BOARD",
                              .help = "Try just this board. May be repeated.",
                              .repeats = true};
constexpr Option budget_option{"budget", "SECONDS", "End the whole run after this long."};
constexpr Option jobs_option{
    .name = "jobs",
    .value = "N",
    .help = "Try N boards at once. By default 1, or one for each core with --algorithm.",
    .least = 1,
    .most = max_threads};

constexpr std::string_view check_solver_columns =
    "passed,checked,failed,untried,exhaustive,goal,board,distance,verdict,answer";

constexpr std::string_view check_solver_keys =
    "passed,checked,failed,verdicts,by_distance,counterexample,goal,unsolvable,untried,exhaustive,"
    "hints";

CheckOptions check_options(const Context& context) {
  const Arguments& arguments = context.arguments;
  arguments.forbid_together(every_board_option, board_count_option);
  return {
      .count = arguments.number(board_count_option),
      .all = arguments.has(every_board_option),
      .seed = seed_of(arguments),
      .max_distance = arguments.number(max_distance_option),
      .unsolvable = !arguments.has(skip_unsolvable_option),
      .jobs = static_cast<int>(arguments.number(jobs_option)
                                   .value_or(arguments.program().empty() ? context.threads : 1)),
      .budget = arguments.seconds(budget_option),
      .progress = [](double done) { show_progress("checking", done); }};
}

void note_unused_check_options(const Context& context, const CheckOptions& options) {
  const Arguments& arguments = context.arguments;
  if (options.boards.empty()) {
    note_unused_reading_options(arguments);
    arguments.note_ignored({&pairs_option, &fields_option}, "without --board");
    if (options.max_distance) {
      arguments.note_ignored({&skip_unsolvable_option}, "with --max-distance, which implies it");
    }
  } else {
    arguments.note_ignored({&board_count_option, &every_board_option, &seed_option,
                            &max_distance_option, &skip_unsolvable_option},
                           "with --board");
  }
  if (!arguments.program().empty()) {
    arguments.note_ignored(with_search_options({}), "without --algorithm");
    return;
  }
  arguments.note_ignored(SolverProgram::options(), "with --algorithm");
  const Algorithm algorithm = search_options(context).algorithm;
  note_unused_search_options(context, {&algorithm, 1});
  if (options.boards.empty() && (!options.unsolvable || options.max_distance)) {
    arguments.note_ignored({&no_parity_check_option}, "where no board is unsolvable");
  }
}

SolverReport judge_algorithm(const Context& context, const Oracle& oracle,
                             const CheckOptions& options, const Stop& budget) {
  SearchOptions own = search_options(context);
  own.stop = budget;
  const auto consult = [&](const Board& board, int /*job*/) -> std::optional<Claim> {
    try {
      const SearchResult result = search(board, oracle.goal(), own);
      const bool was_cut_off = result.outcome == Outcome::limit && budget.is_due();
      return was_cut_off ? std::nullopt : std::optional(make_claim(board, result));
    } catch (const std::bad_alloc&) {
      return Claim{.kind = Claim::Kind::crash, .detail = "it ran out of memory"};
    }
  };
  return judge_solver(oracle, consult, options);
}

SolverReport judge_program(const Context& context, const Oracle& oracle,
                           const CheckOptions& options) {
  SolverProgram program(context, oracle.goal(), options);
  SolverReport report = judge_solver(oracle.with_stop(program.interrupt()),
                                     std::bind_front(&SolverProgram::consult, &program), options);
  program.interrupt().throw_if_due();
  program.add_hints(report);
  return report;
}

/// Ends each hint with the option that would read the answers as it suggests.
void name_options_in_hints(SolverReport& report) {
  for (std::size_t i = 0; i < report.rereadings.size(); ++i) {
    const auto add = [&hint = report.hints[i]](std::string_view option, std::string_view value) {
      hint.insert(hint.size() - 1, fmt::format(" (--{} {})", option, shell_word(value)));
    };
    if (const auto& [notation, kind, goal] = report.rereadings[i]; notation) {
      add("notation", notation_names.at(static_cast<std::size_t>(*notation)));
    } else if (kind) {
      add("answer", answer_kinds.at(static_cast<std::size_t>(*kind)));
    } else if (goal) {
      add("goal", goal_name(*goal));
    }
  }
}

SolverReport judge(Context& context, const Board& goal, CheckOptions options, const Stop& budget) {
  const Arguments& arguments = context.arguments;
  const Oracle oracle = context.oracle(goal, budget);
  if (options.budget) {
    options.budget = budget.deadline - Stop::Clock::now();  // A wait for the database uses budget.
  }
  SolverReport report = arguments.program().empty()
                            ? judge_algorithm(context, oracle, options, budget)
                            : judge_program(context, oracle, options);
  name_options_in_hints(report);
  report.oracle = oracle.with_stop(budget);  // Describing a failure may take another search.
  return report;
}

/// Returns a command line that repeats this check on just the one board.
std::string rerun_command(const Context& context, const Board& board, const Board& goal) {
  Options dropped = with_layout_options({&board_count_option, &every_board_option, &seed_option,
                                         &max_distance_option, &skip_unsolvable_option,
                                         &board_option, &budget_option, &jobs_option});
  std::string command = "tilebase check-solver";
  if (!context.goal.is(goal)) {
    dropped.push_back(&goal_option);
    command += " --goal " + shell_word(as_typed(goal, context.reading));
  }
  for (const auto& [option, value] : context.arguments.given()) {
    if (std::ranges::count(dropped, option) == 0) {
      command += fmt::format(" --{}{}", option->name,
                             option->value.empty() ? "" : fmt::format(" {}", shell_word(value)));
    }
  }
  command += " --board " + shell_word(as_typed(board, context.reading));
  command += context.arguments.program().empty() ? "" : " --";
  for (const std::string& word : context.arguments.program()) {
    command += fmt::format(" {}", shell_word(word));
  }
  return command;
}

Record record_of(const Context& context, const Trial& trial, const Board& goal) {
  const Claim& claim = trial.claim;
  Record answer = claim.answer;
  if (claim.answer.empty() && claim.kind != Claim::Kind::unreadable) {
    answer = claim.kind == Claim::Kind::moves ? Record(context.text(trial.board, claim.moves))
                                              : Record();
  }
  return {{"board", context.text(trial.board)},
          {"distance", or_null(trial.grade.distance)},
          {"verdict", to_string(trial.grade.verdict.value())},
          {"answer", answer},
          {"first_wasted_move", or_null(trial.grade.first_wasted_move)},
          {"rerun", rerun_command(context, trial.board, goal)}};
}

Record record_of(const Context& context, const SolverReport& report) {
  Record record{
      {"passed", report.passed()},
      {"checked", report.checked},
      {"failed", report.failed},
      {"verdicts", Record::object()},
      {"by_distance", Record::array()},
      {"counterexample", report.counterexample
                             ? record_of(context, *report.counterexample, report.oracle.goal())
                             : Record()},
      {"goal", context.text(report.oracle.goal())},
      {"unsolvable",
       {{"checked", report.unsolvable.checked}, {"failed", report.unsolvable.failed}}},
      {"untried", report.untried},
      {"exhaustive", report.exhaustive},
      {"hints", report.hints}};
  for (const auto& [verdict, count] : report.verdicts) {
    record["verdicts"][std::string(to_string(verdict))] = count;
  }
  for (const auto& [distance, tally] : report.by_distance) {
    record["by_distance"].push_back(
        {{"distance", distance}, {"checked", tally.checked}, {"failed", tally.failed}});
  }
  return record;
}

std::string prose(const Context& context, const SolverReport& report) {
  std::string text = with_verdict_colour(describe(report, context.notation), report.passed());
  if (report.counterexample) {
    text += fmt::format("\nTo run that board again:\n  {}\n",
                        rerun_command(context, report.counterexample->board, report.oracle.goal()));
  }
  return text;
}

Exit run_check_solver(const Arguments& arguments) {
  Context context(arguments);
  CheckOptions options = check_options(context);
  KeptColumns kept(context,
                   context.format == Format::csv ? check_solver_columns : check_solver_keys);
  const auto given = read_all(context, arguments.all(board_option), kept);
  auto groups = group_by_goal(given);
  if (groups.empty()) {
    groups.push_back({.goal = context.goal_alone()});
  }
  if (arguments.has(algorithm_option) == !arguments.program().empty()) {
    throw InputError("name one solver: either -- COMMAND... or --algorithm NAME");
  }
  std::ranges::for_each(
      groups, [&](const GoalGroup& group) { check_board_formats(arguments, group.goal.shape()); });
  options.boards = groups.front().boards();
  note_unused_check_options(context, options);
  const Stop budget = options.budget ? Stop::after(*options.budget) : Stop();
  Exit exit = Exit::ok;
  for (const GoalGroup& group : groups) {
    options.boards = group.boards();
    const SolverReport report = judge(context, group.goal, options, budget);
    if (const auto chosen = report.checked + report.untried;
        options.boards.empty() && options.count > chosen) {
      note(fmt::format("only {} such boards could be found, and all were used",
                       with_commas(chosen)));
    }
    const bool is_first = &group == groups.data();
    if (context.format == Format::text) {
      out() += (is_first ? "" : "\n") + prose(context, report);
    } else {
      out() += is_first ? kept.csv_header(check_solver_columns) : "";
      out() += kept.added_to(result_line(context, record_of(context, report), check_solver_columns),
                             group.kept(report));
    }
    const Exit unless_failed = report.passed() ? Exit::ok : Exit::limit;
    exit = worse(exit, report.failed > 0 ? Exit::check_failed : unless_failed);
  }
  return exit;
}

}  // namespace

Command check_solver_command() {
  Options options{
      &board_count_option,     &every_board_option, &seed_option,   &max_distance_option,
      &skip_unsolvable_option, &board_option,       &budget_option, &jobs_option};
  std::ranges::copy(SolverProgram::options(), std::back_inserter(options));
  options.push_back(&algorithm_option);
  return {.name = "check-solver",
          .operands = "[-- COMMAND...]",
          .summary = "Judges whether a solver is really optimal.",
          .description =
              "{board}, {goal} and {file} are replaced in the command's arguments. With neither "
              "{board} nor {file}, the board is a line on its standard input. Its answer is its "
              "last line: moves, a length, or unsolvable. The exit is 1 if an answer is wrong.",
          .options = with_search_options(with_layout_options(options)),
          .examples = {"tilebase check-solver -- python3 solver.py {board}",
                       "tilebase check-solver --algorithm astar --all"},
          .run = run_check_solver};
}

}  // namespace tilebase::cli
