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

std::string remedy_for_setup(const SolverReport& report) {
  const Claim& claim = report.counterexample.value().claim;
  // Some objects, such as a connection of sqlite3, refuse to be used from another thread.
  if (lowercase(claim.detail).find("thread") != std::string::npos) {
    return "With timeout=None it is called on your own thread.";
  }
  return claim.kind == Claim::Kind::crash
             ? "See that it takes a board in the form that it gets: a flat tuple with 0 for the "
               "blank, or what board= says."
             : "Have it return moves, a list of boards, a length, or None for an unsolvable board.";
}

/// The library's remedies for the first two causes here speak of a program's input and output.
std::string remedy_for(const Diagnosis& diagnosis, const SolverReport& report,
                       const AnswerFormat& format, const Conduct& conduct) {
  const bool only_on_unsolvable =
      report.failed == report.unsolvable.failed && format.kind != AnswerKind::solvable;
  if (diagnosis.cause == Cause::setup) {
    return remedy_for_setup(report);
  }
  if (diagnosis.cause == Cause::slow && !only_on_unsolvable) {
    const bool needs_search = report.counterexample.value().grade.distance > 1;
    return (needs_search ? diagnosis.remedy : "It hangs on a board that needs no search.") + ' ' +
           advice_on_time(conduct);
  }
  if (only_on_unsolvable && (diagnosis.cause == Cause::parity || diagnosis.cause == Cause::slow)) {
    return diagnosis.remedy +
           " For an unsolvable board it must return None; skip_unsolvable=True leaves them out.";
  }
  return diagnosis.suspects_heuristic
             ? diagnosis.remedy + " This judges the heuristic: `oracle.check_heuristic(heuristic)`"
             : diagnosis.remedy;
}

/// A function without a `return` gives None, which says that every board is unsolvable.
bool always_gave_none(const SolverReport& report, const AnswerFormat& format) {
  const auto wrong = report.verdicts.find(Verdict::false_unsolvable);
  return format.kind != AnswerKind::solvable && wrong != report.verdicts.end() &&
         wrong->second == report.failed &&
         report.failed + report.unsolvable.checked == report.checked &&
         report.unsolvable.checked > 0;
}

py::object python_counterexample(const Trial& trial, Notation notation, const std::string& rerun) {
  const Claim& claim = trial.claim;
  const bool has_moves = claim.kind == Claim::Kind::moves;
  const std::string answer = claim.answer.empty() && has_moves
                                 ? format_moves(trial.board, claim.moves, notation)
                                 : claim.answer;
  return package_class("Counterexample")(
      "board"_a = python_board(trial.board), "distance"_a = or_none(trial.grade.distance),
      "verdict"_a = python_text(to_string(trial.grade.verdict.value())),
      "answer"_a = has_moves || !answer.empty() ? py::object(python_text(answer)) : py::none(),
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
    diagnosis.remedy = trimmed(remedy_for(diagnosis, report, format, conduct));
    name_keywords(diagnosis);
  }
  if (always_gave_none(report, format) && !report.causes.empty()) {
    report.causes.front().remedy.insert(0,
                                        "It gave None on every board, so first see that it returns "
                                        "its answer, and does not only print it. ");
  }
  std::ranges::transform(report.causes, std::back_inserter(report.hints), &Diagnosis::hint);
  if (report.inconclusive) {
    report.hints.emplace_back(
        conduct.stalled ? "The budget ended on a board that got no answer. A timeout= below the "
                          "budget would name it."
                        : "Give a longer budget=, or fewer distances with max_distance=.");
  } else if (report.causes.empty() && conduct.kept_timing_out) {
    report.hints.push_back(advice_on_time(conduct));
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
