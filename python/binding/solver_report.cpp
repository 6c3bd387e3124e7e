#include "solver_report.hpp"

#include <fmt/format.h>

#include "claims.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::python {
namespace {

std::string advice_on_time(const Conduct& conduct) {
  return fmt::format("{}timeout= gives it longer, and max_distance= gives it easier boards.",
                     conduct.kept_timing_out ? "The run stopped because it kept timing out. " : "");
}

std::string advice_on_setup(const SolverReport& report) {
  // Some objects, such as a connection of sqlite3, refuse to be used from another thread.
  if (lowercase(report.counterexample.value().claim.detail).find("thread") != std::string::npos) {
    return "With timeout=None it is called on your own thread.";
  }
  return "It gets a flat tuple, or what board= says. It returns moves, a list of boards, a length, "
         "or None for an unsolvable board.";
}

std::string more_for(const Diagnosis& diagnosis, const SolverReport& report,
                     const AnswerFormat& format, const Conduct& conduct) {
  if (diagnosis.suspects_heuristic) {
    return "This judges the heuristic: `oracle.check_heuristic(heuristic)`";
  }
  const bool is_about_unsolvable =
      diagnosis.cause == Cause::parity || diagnosis.cause == Cause::slow;
  if (is_about_unsolvable && report.failed == report.unsolvable.failed &&
      format.kind != AnswerKind::solvable) {
    return "skip_unsolvable=True leaves such boards out.";
  }
  if (diagnosis.cause == Cause::setup) {
    return advice_on_setup(report);
  }
  return diagnosis.cause == Cause::slow ? advice_on_time(conduct) : "";
}

py::object python_counterexample(const Trial& trial, Notation notation, const std::string& rerun) {
  const Claim& claim = trial.claim;
  const bool has_answer = !claim.answer.empty() || claim.kind == Claim::Kind::moves;
  return package_class("Counterexample")(
      "board"_a = python_board(trial.board), "distance"_a = or_none(trial.grade.distance),
      "verdict"_a = python_text(to_string(trial.grade.verdict.value())),
      "answer"_a = has_answer ? py::object(python_text(claim.answer)) : py::none(),
      "first_wasted_move"_a = or_none(trial.grade.first_wasted_move),
      "rerun"_a = python_text(rerun), "moves"_a = legal_moves(trial.board, claim, notation),
      "traceback"_a =
          claim.kind == Claim::Kind::crash ? py::object(python_text(claim.output)) : py::none());
}

py::object python_tally(std::optional<int> distance, const SolverReport::Tally& tally) {
  return distance ? package_class("DistanceTally")(*distance, tally.checked, tally.failed)
                  : package_class("Tally")(tally.checked, tally.failed);
}

}  // namespace

void add_remedies(SolverReport& report, const AnswerFormat& format, const Conduct& conduct) {
  report.hints.clear();
  for (Diagnosis& diagnosis : report.causes) {
    name_keywords(diagnosis);
    const std::string remedy =
        diagnosis.remedy + ' ' + more_for(diagnosis, report, format, conduct);
    diagnosis.remedy = trimmed(remedy);
    report.hints.push_back(diagnosis.hint());
  }
  if (report.inconclusive) {
    report.hints.emplace_back(
        conduct.stalled ? "The budget ended on a board that got no answer. A timeout= below the "
                          "budget would name it."
                        : "Give a longer budget=, or fewer distances with max_distance=.");
  } else if (report.causes.empty() && conduct.kept_timing_out) {
    report.hints.push_back(advice_on_time(conduct));
  }
  if (report.hidden_wrong_paths > 0) {
    report.hints.emplace_back(hidden_path_hint);
  }
}

py::object python_solver_report(const SolverReport& report, Notation notation,
                                std::string description, std::string_view repeated) {
  py::object counterexample = py::none();
  if (const auto& trial = report.counterexample) {
    const std::string rerun = fmt::format("oracle.check_solver(solver, boards=['{}']{})",
                                          to_string(trial->board), repeated);
    counterexample = python_counterexample(*trial, notation, rerun);
    description += fmt::format("\nTo run that board again:\n  {}\n", rerun);
  }
  const py::dict verdicts;
  for (const auto& [verdict, count] : report.verdicts) {
    verdicts[python_text(to_string(verdict))] = count;
  }
  py::list by_distance;
  for (const auto& [distance, tally] : report.by_distance) {
    by_distance.append(python_tally(distance, tally));
  }
  py::list causes;
  for (const Diagnosis& diagnosis : report.causes) {
    causes.append(python_text(to_string(diagnosis.cause)));
  }
  return package_class("SolverReport")(
      "passed"_a = report.passed(), "checked"_a = report.checked, "failed"_a = report.failed,
      "verdicts"_a = verdicts, "by_distance"_a = by_distance, "counterexample"_a = counterexample,
      "goal"_a = python_board(report.oracle.goal()),
      "unsolvable"_a = python_tally(std::nullopt, report.unsolvable), "untried"_a = report.untried,
      "exhaustive"_a = report.exhaustive, "hints"_a = python_texts(report.hints),
      "causes"_a = causes, "inconclusive"_a = report.inconclusive,
      "text"_a = python_text(description));
}

}  // namespace tilebase::python
