#include <fmt/format.h>

#include "answering/input.hpp"
#include "cli/output.hpp"
#include "commands/commands.hpp"
#include "judging/board_choice.hpp"
#include "judging/solver_results.hpp"
#include "judging/submissions.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

/// A SolverCheck is one run of the command. It has a Part for each goal among its boards.
struct SolverCheck {
  struct Part {
    const GoalGroup& group;
    Oracle oracle;
    CheckOptions options;
    std::optional<SolverCommand> command;
    std::optional<Exam> exam = {};  ///< With --in, the boards are chosen once for all folders.
  };

  const CommandLine& arguments;
  Context context{arguments};
  SolverRequest request{arguments};
  std::vector<std::string> folders = submission_folders(arguments.all(in_option), "--in");
  SolverResults results{context, folders};
  std::vector<GoalGroup> groups =
      read_goal_groups(context, arguments.all(board_option), results.printer);
  bool boards_are_given = !groups.front().inputs.empty();
  std::optional<Confinement> confinement = {};
  SolverResults::Name name = {};  ///< The folder that is being judged.
  Stop budget = {};  ///< A folder has its own instead, which the shared tables do not use up.

  Exit run() {
    check_options();
    confinement = Confinement::of(arguments, folders);
    CheckOptions& options = request.check;
    options.jobs = static_cast<int>(
        arguments.number(jobs_option).value_or(arguments.program.empty() ? context.threads : 1));
    options.progress = [this](double done) {
      show_progress(name ? "checking " + printable(*name) : "checking", done);
    };
    options.on_trial = [this](const Trial& trial) { results.add_trial(name, trial); };
    if (!folders.empty() && !boards_are_given) {
      results.seed = seed_of_class(arguments);
      options.seed = seed_from(*results.seed);
    }
    budget = options.budget && folders.empty() ? Stop::after(*options.budget) : Stop();
    results.open_details();
    const std::vector<Part> parts = prepare();
    for (std::size_t i = 0; i < std::max<std::size_t>(folders.size(), 1); ++i) {
      name = folders.empty() ? SolverResults::Name() : folders[i];
      for (const Part& part : parts) {
        add(part, judge(part));
      }
    }
    return results.finish();
  }

  void check_options() const {
    if (arguments.has(algorithm_option) == !arguments.program.empty()) {
      throw InputError("name one solver: either -- COMMAND... or --algorithm NAME");
    }
    arguments.forbid_together(in_option, {&algorithm_option});
    for (const GoalGroup& group : groups) {
      check_board_formats(arguments, group.goal.shape());
    }
    note_unused_choices(arguments, boards_are_given);
    if (!arguments.program.empty()) {
      arguments.note_unused(SearchRequest::tuning(), "without --algorithm");
      return;
    }
    arguments.note_unused(SolverCommand::options(), "with --algorithm");
    SearchRequest(arguments).settle();
    if (!boards_are_given && (!request.check.unsolvable || request.check.max_distance)) {
      arguments.note_unused({&no_parity_check_option}, "where no board is unsolvable");
    }
  }

  std::vector<Part> prepare() {
    std::vector<Part> parts;
    for (const GoalGroup& group : groups) {
      CheckOptions options = request.check;
      std::optional<SolverCommand> command;
      if (!arguments.program.empty()) {
        options.format = command.emplace(context, group.goal.shape(), options.jobs).finder.format();
      }
      const Oracle oracle = prepare_check(context, group, options, budget);
      if (!boards_are_given || !options.boards.empty()) {
        parts.push_back({group, oracle, std::move(options), std::move(command)});
      }
    }
    if (parts.empty()) {
      throw InputError(no_board_is_left);
    }
    if (!folders.empty()) {
      for (auto& [group, oracle, options, command, exam] : parts) {
        options.budget = options.budget ? *options.budget / parts.size() : options.budget;
        exam.emplace(oracle, options);
      }
    }
    return parts;
  }

  [[nodiscard]] Judged judge(const Part& part) const {
    CheckOptions options = part.options;
    if (options.budget && !name) {  // A wait for the database has used some.
      options.budget = budget.deadline - Stop::Clock::now();
    }
    if (!part.command) {
      return judge_algorithm(context, part.oracle, options, budget);
    }
    Supervisor supervisor(name || part.command->is_given("{file}|{goal-file}"));
    const Place place{supervisor, name.value_or(""), confinement ? &*confinement : nullptr};
    return judge_program(context, *part.command, place, part.oracle, options, part.exam);
  }

  void add(const Part& part, Judged judged) {
    SolverReport& report = judged.report;
    report.oracle = part.oracle.with_stop(budget);  // Describing a failure may take another search.
    const std::uint64_t chosen = report.checked + report.untried;
    if (!boards_are_given && part.options.count > chosen && (!name || name == folders.front())) {
      note("only " + with_commas(chosen) + " such boards could be found, and all were used");
    }
    const std::string rerun = report.counterexample ? rerun_command(context, name, report) : "";
    results.add_report(name, part.group, with_remedies(context, request, judged, rerun));
  }
};

}  // namespace

Command check_solver_command() {
  const Options options =
      board_choice_options() + SolverRequest::standards() + Options{&in_option} +
      Confinement::options() + Options{&details_option, &replace_option, &report_format_option} +
      SolverCommand::options() + Options{&algorithm_option} + SearchRequest::tuning();
  return {
      .name = "check-solver",
      .operands = "[-- COMMAND...]",
      .summary = "Judges whether a solver is really optimal, and names its fault.",
      .description =
          "{board}, {goal}, {file} and {goal-file} are replaced in the command's arguments. "
          "With neither {board} nor {file}, the board is a line on its standard input. It "
          "prints moves, the boards of its path, a length, or unsolvable. The exit code is 1 if "
          "an answer is wrong.",
      .options = options,
      .examples = {"tilebase check-solver -- python3 solver.py {board}",
                   "tilebase check-solver --algorithm astar --all"},
      .run = [](const CommandLine& arguments) { return SolverCheck{arguments}.run(); }};
}

}  // namespace tilebase::cli
