#pragma once

#include "answering/outputs.hpp"
#include "external/solver_program.hpp"
#include "judging/board_choice.hpp"
#include "judging/submissions.hpp"

namespace tilebase::cli {

inline constexpr std::string_view refusal_hint =
    "It may have been refused an access, since submissions are confined. --allow PATH lets it read "
    "one more place, and --env NAME passes it a variable. It has no sockets, and writes only in "
    "its own folder and $TMPDIR, not in /tmp or /dev/shm. --trust lifts all that.";

/// Returns a command line that repeats this check on just the one board.
inline std::string rerun_command(const Context& context, const std::optional<std::string>& name,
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
  for (const auto& [option, value, number, real] : context.arguments.given) {
    if (std::ranges::count(dropped, option) == 0) {
      command += fmt::format(" --{}{}", option->name,
                             option->value.empty() ? "" : fmt::format(" {}", shell_word(value)));
    }
  }
  command += " --board " + shell_word(as_typed(board, context.reading));
  command += context.arguments.program.empty() ? "" : " --";
  for (const std::string& word : context.arguments.program) {
    command += fmt::format(" {}", shell_word(word));
  }
  return command;
}

inline std::string heuristic_call(const Context& context, const Board& goal) {
  const CommandLine& arguments = context.arguments;
  std::string call = "tilebase check-heuristic";
  call += goal.shape() == eight_puzzle ? "" : " --size " + to_string(goal.shape());
  call += goal == blank_last(goal.shape()) ? "" : " --goal " + shell_word(goal_name(goal));
  call += context.metric.is_single_tile() ? "" : " --metric " + to_string(context.metric);
  if (arguments.program.empty()) {
    return fmt::format("This judges the heuristic: `{} --heuristic {}`", call,
                       name_of_heuristic(SearchRequest(arguments).search));
  }
  const auto format = arguments.text(board_format_option);
  if (format && !is_one_of('\n', unescaped(*format)) && format != "grid") {
    call += " --board-format " + shell_word(*format);
  }
  return fmt::format(
      "To judge the heuristic, write a PROGRAM that prints its value for each line of input, and "
      "run: `{} -- PROGRAM`",
      call);
}

inline std::string on_reading(const SolverReport& report, const Conduct& conduct) {
  const Claim& claim = report.counterexample.value().claim;
  if (conduct.was_restarted && !report.verdicts.contains(Verdict::timeout)) {
    return "With --stream it must keep running, and print one line for each board. See --extract.";
  }
  if (claim.fault && contains_any(claim.output, " more item")) {
    return "Node's console.log cuts a long array short. Print path.join(' ') instead.";
  }
  if (claim.fault && claim.fault->code() != ErrorCode::bad_move) {
    return fmt::format("On the shallowest failure, {}.", claim.detail);
  }
  return report.verdicts.contains(Verdict::unreadable)
             ? "--extract and --answer pick an answer out of other output."
             : "";
}

/// The system does not tell us what it refused, so we go by what programs print. A library that may
/// not be read is often reported as missing.
inline bool looks_refused(const Claim& claim) {
  return claim.detail.ends_with("--allow") ||
         contains_any(lowercase(claim.output),
                      "permission denied|permissionerror|not permitted|eacces|eperm|accessdenied|"
                      "no module named|cannot find module|classnotfoundexception|"
                      "unable to access jarfile|shared libraries|shared object file|rustup");
}

/// Completes the report with what only the program knows: its options and commands. Advice
/// `for_student` leaves out the options that are the teacher's.
inline SolverSummary with_remedies(const Context& context, const SolverRequest& request,
                                   const Judged& judged, const std::string& rerun,
                                   bool for_student = false) {
  const SolverReport& report = judged.report;
  const bool is_program = !context.arguments.program.empty();
  const auto for_setup = [&](const std::string& usual) {
    const std::string more = on_reading(report, judged.conduct) +
                             " --board-format, --stdin and {board} set how it gets its board.";
    return is_program ? fmt::format("{} {}", usual, trimmed(more)) : usual;
  };
  Remedies remedies{for_setup, std::bind_front(heuristic_call, std::cref(context))};
  remedies.for_count =
      context.arguments.spell(extract_nodes_option) + " finds one with another label.";
  const auto timeouts = report.verdicts.find(Verdict::timeout);
  if (judged.conduct.streams && timeouts != report.verdicts.end() &&
      timeouts->second == report.checked) {
    remedies.for_time =
        "With --stream it must flush after each line: print(..., flush=True) in Python, std::endl "
        "in C++.";
  } else if (!is_program || for_student) {
    remedies.for_time = "";  // Our own searches have no timeout.
  }
  if (report.counterexample) {
    remedies.otherwise = on_reading(report, judged.conduct);
    remedies.rerun = rerun;
  }
  remedies.sets_the_task = !for_student;
  SolverSummary record = run(request, report, remedies);
  if (judged.conduct.is_confined && report.counterexample &&
      looks_refused(report.counterexample->claim)) {
    record.hints.emplace_back(refusal_hint);
  }
  return record;
}

}  // namespace tilebase::cli
