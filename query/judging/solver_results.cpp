#include "judging/solver_results.hpp"

#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "answering/outputs.hpp"
#include "answering/record.hpp"
#include "judging/board_choice.hpp"
#include "judging/remedies.hpp"
#include "judging/submissions.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

constexpr std::string_view check_solver_columns =
    "passed,checked,failed,untried,exhaustive,goal,board,distance,verdict,answer,inconclusive,"
    "causes";

constexpr std::string_view check_solver_keys =
    "passed,checked,failed,verdicts,by_distance,counterexample,goal,unsolvable,untried,exhaustive,"
    "hints,causes,inconclusive,name,seed";

/// Returns a command line that repeats this check on just the one board.
std::string rerun_command(const Context& context, const SolverResults::Name& name,
                          const SolverReport& report) {
  const Board& board = report.counterexample.value().board;
  const Board& goal = report.oracle.goal();
  Options dropped = board_choice_options();
  dropped.insert(dropped.end(), {&in_option, &details_option, &replace_option});
  std::string command = "tilebase check-solver";
  if (!context.goal.is(goal)) {
    dropped.push_back(&goal_option);
    command += " --goal " + shell_word(as_typed(goal, context.reading));
  }
  if (context.format == Format::junit) {
    dropped.push_back(&report_format_option);  // Whoever runs it again wants to read the result.
  }
  command += name ? " --in " + shell_word(*name) : "";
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

/// Every reader of JSON and CSV keeps a number of up to 15 digits exact.
Json seed_value(const std::string& seed) {
  const auto number = seed.size() <= 15 ? whole_number(seed) : std::nullopt;
  return number ? Json(*number) : Json(seed);
}

std::string_view result_word(const SolverReport& report) {
  if (report.passed()) {
    return "PASSED";
  }
  return report.inconclusive ? "INCONCLUSIVE" : "FAILED";
}

}  // namespace

SolverResults::SolverResults(const Context& context, std::span<const std::string> folders)
    : context_(context),
      columns_(folders.empty() ? std::string(check_solver_columns)
                               : fmt::format("name,{},hints,seed", check_solver_columns)),
      kept_(context,
            context.format == Format::csv ? std::string_view(columns_) : check_solver_keys),
      is_class_(folders.size() > 1),
      junit_(junit_suite_for(context, "check-solver")) {
  constexpr std::size_t widest_name = 40;
  for (const std::string& folder : folders) {
    name_width_ = std::clamp(printable(folder).size(), name_width_, widest_name);
  }
}

void SolverResults::open_details() {
  refuse_students_links(context_.arguments.text(details_option).value_or(""),
                        context_.arguments.all(in_option));
  details_ = output_file(context_.arguments, details_option, details_kind);
  if (details_ && details_->name() == "-" &&
      (context_.format == Format::junit || context_.format == Format::csv)) {
    throw InputError("--details - would mix JSON into the CSV or XML; name a file");
  }
}

void SolverResults::add_trial(const Name& name, const Trial& trial) {
  if (details_) {
    details_->append(json_line({{"name", or_null(name)},
                                {"board", to_string(trial.board)},
                                {"distance", or_null(trial.grade.distance)},
                                {"verdict", to_string(trial.grade.verdict.value())},
                                {"length", or_null(trial.grade.length)},
                                {"seconds", trial.time.count()}}));
  }
}

void SolverResults::add_report(const Name& name, const GoalGroup& group,
                               const SolverReport& report) {
  if (junit_) {
    out() += test_case(name, report);
  } else if (context_.format != Format::text) {
    out() += reports_ == 0 ? kept_.csv_header(columns_) : "";
    Json record = solver_record(context_, report,
                                report.counterexample ? rerun_command(context_, name, report) : "");
    if (name) {
      record["name"] = *name;
      record["seed"] = seed_ ? seed_value(*seed_) : Json();
    }
    out() +=
        kept_.added_to(record_line(context_, record, columns_), group.kept(report.counterexample));
  } else if (is_class_) {
    out() += reports_ == 0 ? fmt::format("{:<12}  {:<{}}  {:>15}  {}\n", "result", "name",
                                         name_width_, "failed", "cause")
                           : "";
    out() += class_row(name, report);
  } else {
    out() +=
        (reports_ == 0 ? "" : "\n") + with_verdict_colour(prose(name, report), report.passed());
  }
  flush();  // The next report may take minutes.
  ++reports_;
  passed_.try_emplace(name, true).first->second &= report.passed();
  const Exit unless_failed = report.passed() ? Exit::ok : Exit::limit;
  exit_ = worse(exit_, report.failed > 0 ? Exit::check_failed : unless_failed);
}

Exit SolverResults::finish() {
  if (details_) {
    details_->finish();
  }
  if (junit_) {
    junit_->finish(seed_);
  } else if (context_.format == Format::text && is_class_) {
    const std::size_t passes = std::ranges::count(passed_ | std::views::values, true);
    out() += fmt::format(
        "\n{} of {} passed.{}\n", with_commas(passes), with_commas(passed_.size()),
        passes < passed_.size() ? " For a whole report, give --in that folder alone." : "");
  }
  if (context_.format == Format::text && seed_) {
    out() += fmt::format("{}For the same boards again, give --seed {}\n", is_class_ ? "" : "\n",
                         shell_word(*seed_));
  }
  return exit_;
}

std::string SolverResults::prose(const Name& name, const SolverReport& report) const {
  std::string text = describe(report, context_.notation);
  if (report.counterexample) {
    text +=
        fmt::format("\nTo run that board again:\n  {}\n", rerun_command(context_, name, report));
  }
  return text;
}

std::string SolverResults::class_row(const Name& name, const SolverReport& report) const {
  std::string cause = fmt::format("{}", fmt::join(each_of(report.causes, &Diagnosis::name), ", "));
  if (const auto& trial = report.counterexample) {
    cause += fmt::format("{}({} on {})", cause.empty() ? "" : " ",
                         to_string(trial->grade.verdict.value()), to_string(trial->board));
  }
  cause += std::ranges::count(report.hints, refusal_hint) > 0 ? " may need --allow" : "";
  const Board& goal = report.oracle.goal();
  cause += context_.goal.is(goal)
               ? ""
               : fmt::format("{}for goal {}", cause.empty() ? "" : " ", goal_name(goal));
  const std::string row = fmt::format(
      "{:<12}  {:<{}}  {:>15}  {}", result_word(report), printable(name.value()), name_width_,
      fmt::format("{} of {}", with_commas(report.failed), with_commas(report.checked)), cause);
  return with_verdict_colour(std::string(trimmed(row)) + '\n', report.passed());
}

std::string SolverResults::test_case(const Name& name, const SolverReport& report) {
  const Board& goal = report.oracle.goal();
  const std::string title =
      name.value_or("solver") + (context_.goal.is(goal) ? "" : " for goal " + goal_name(goal));
  if (report.passed()) {
    return junit_->test_case(title, std::nullopt);
  }
  const std::string type =
      lowercase(report.causes.empty() ? result_word(report) : report.causes[0].name());
  return junit_->test_case(
      title, {{.is_error = report.inconclusive, .type = type, .text = prose(name, report)}});
}

}  // namespace tilebase::cli
