#include "judging/remedies.hpp"

#include <fmt/format.h>

#include "answering/searching.hpp"
#include "external/answer_options.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

std::uint64_t count_of(const SolverReport& report, Verdict verdict) {
  return report.verdicts.contains(verdict) ? report.verdicts.at(verdict) : 0;
}

std::string heuristic_call(const Context& context, const Board& goal) {
  const Arguments& arguments = context.arguments;
  std::string call = "tilebase check-heuristic";
  call += goal.shape() == eight_puzzle ? "" : " --size " + to_string(goal.shape());
  call += goal == blank_last(goal.shape()) ? "" : " --goal " + shell_word(goal_name(goal));
  if (arguments.program().empty()) {
    return fmt::format("This judges the heuristic: `{} --heuristic {}`", call,
                       heuristic_name(search_options(context).heuristic));
  }
  const auto format = arguments.text(board_format_option);
  call += format && !is_one_of('\n', unescaped(*format)) && format != "grid"
              ? " --board-format " + shell_word(*format)
              : "";
  return fmt::format(
      "To judge the heuristic, write a PROGRAM that prints its value for each line of input, and "
      "run: `{} -- PROGRAM`",
      call);
}

std::string on_reading(const SolverReport& report, const Conduct& conduct) {
  const Claim& claim = report.counterexample.value().claim;
  if (conduct.was_restarted && count_of(report, Verdict::timeout) == 0) {
    return "With --stream it must keep running, and print one line for each board. See --extract.";
  }
  if (claim.fault && claim.fault->code() != ErrorCode::bad_move) {
    return fmt::format("On the shallowest failure, {}.", claim.detail);
  }
  return count_of(report, Verdict::unreadable) > 0
             ? "--extract and --answer pick an answer out of other output."
             : "";
}

std::string on_time(const SolverReport& report, const Conduct& conduct) {
  if (conduct.streams && count_of(report, Verdict::timeout) == report.checked) {
    return "With --stream it must flush after each line: print(..., flush=True) in Python, "
           "std::endl in C++.";
  }
  return advice_on_time(report, as_options);
}

std::string more_for(const Diagnosis& diagnosis, const Context& context, const Conduct& conduct,
                     const SolverReport& report) {
  const bool is_program = !context.arguments.program().empty();
  const bool tests_solvability =
      context.arguments.choice(answer_option, AnswerKind::any) == AnswerKind::solvable;
  const bool is_about_unsolvable =
      diagnosis.cause == Cause::parity || diagnosis.cause == Cause::slow;
  if (diagnosis.suspects_heuristic) {
    return heuristic_call(context, diagnosis.setting.goal.value_or(report.oracle.goal()));
  }
  if (is_about_unsolvable && report.failed == report.unsolvable.failed && !tests_solvability) {
    return "--skip-unsolvable leaves such boards out.";
  }
  if (diagnosis.cause == Cause::setup && is_program) {
    return std::string(trimmed(on_reading(report, conduct) +
                               " --board-format, --stdin and {board} set how it gets its board."));
  }
  return diagnosis.cause == Cause::slow && is_program ? on_time(report, conduct) : "";
}

/// The system does not tell us what it refused, so we go by what programs print. A library that may
/// not be read is often reported as missing.
bool looks_refused(const Claim& claim) {
  return claim.detail.ends_with("--allow") ||
         contains_any(lowercase(claim.output),
                      "permission denied|permissionerror|not permitted|eacces|eperm|accessdenied|"
                      "no module named|cannot find module|classnotfoundexception|"
                      "unable to access jarfile|shared libraries|shared object file|rustup");
}

}  // namespace

void add_remedies(const Context& context, const Conduct& conduct, SolverReport& report) {
  const auto reworded = [&](const Diagnosis& diagnosis) {
    return diagnosis.remedy + ' ' + more_for(diagnosis, context, conduct, report);
  };
  const auto otherwise = report.kept_timing_out ? on_time : on_reading;
  add_remedies(report, as_options, reworded, report.failed > 0 ? otherwise(report, conduct) : "");
  if (conduct.is_confined && report.counterexample && looks_refused(report.counterexample->claim)) {
    report.hints.emplace_back(refusal_hint);
  }
}

}  // namespace tilebase::cli
