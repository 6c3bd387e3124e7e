#include "solver_report.hpp"

#include <fmt/format.h>

#include "claims.hpp"
#include "reports.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::python {
namespace {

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

/// The library's remedy for a fault of the setup speaks of a program's input and output.
std::string remedy_for(const Diagnosis& diagnosis, const SolverReport& report,
                       const AnswerFormat& format) {
  const bool only_on_unsolvable =
      report.failed == report.unsolvable.failed && format.kind != AnswerKind::solvable;
  if (diagnosis.cause == Cause::setup) {
    return remedy_for_setup(report);
  }
  if (diagnosis.cause == Cause::slow && !only_on_unsolvable) {
    return diagnosis.remedy + ' ' + advice_on_time(report, as_keywords);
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

}  // namespace

void add_remedies(SolverReport& report, const AnswerFormat& format) {
  const auto reworded = [&](const Diagnosis& diagnosis) {
    const bool lacks_return =
        &diagnosis == report.causes.data() && always_gave_none(report, format);
    return (lacks_return ? "It gave None on every board, so first see that it returns its answer, "
                           "and does not only print it. "
                         : "") +
           remedy_for(diagnosis, report, format);
  };
  add_remedies(report, as_keywords, reworded,
               report.kept_timing_out ? advice_on_time(report, as_keywords) : "");
}

py::object python_solver_report(const SolverReport& report, Notation notation,
                                std::string description, std::string_view repeated) {
  Json record = solver_record({notation}, report, "");
  if (const auto& trial = report.counterexample) {
    const Claim& claim = trial->claim;
    const std::string rerun = fmt::format("oracle.check_solver(solver, boards=['{}']{})",
                                          to_string(trial->board), repeated);

    record["counterexample"].update(
        {{"rerun", rerun},
         {"moves", legal_moves(*trial, notation)},
         {"traceback", claim.kind == Claim::Kind::crash ? Json(claim.output) : Json()}});
    description += fmt::format("\nTo run that board again:\n  {}\n", rerun);
  }
  record["text"] = description;
  return python_report("SolverReport", record, notation);
}

}  // namespace tilebase::python
