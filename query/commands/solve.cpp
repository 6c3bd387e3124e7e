// The commands `distance`, `solve` and `hint`.

#include "answering/batch.hpp"
#include "answering/prose.hpp"
#include "answering/steps.hpp"
#include "commands/commands.hpp"
#include "pictures/pictures.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/support/text_table.hpp"

namespace tilebase::cli {

namespace {

using Wanted = SolveRequest::Wanted;

constexpr Option svg_option{"svg", "FILE", "Draw the path of one board as a picture."};

/// A Solving is what the three commands share.
struct Solving {
  Solving(const CommandLine& arguments, Wanted wanted)
      : request(arguments, wanted), context(arguments) {
    show_status_of(request.effort);
  }

  [[nodiscard]] SolveReport report_on(const Question& question) const {
    return request.cross_checks
               ? run_with_cross_check(request, question.oracle, question.board, question.threads)
               : run(request, question.oracle, question.board, question.threads);
  }

  SolveRequest request;
  Context context;
  /// The keys depend only on whether the metric is the default, and this one fits any size.
  Printer printer{context, SolveReport(request,
                                       Oracle::live(blank_last(), context.metric.is_single_tile()
                                                                      ? Metric()
                                                                      : Metric::multi_tile()),
                                       blank_last())};
};

Exit run_distance(const CommandLine& arguments) {
  Solving solving(arguments, Wanted::distance);
  const bool is_text = solving.context.format == Format::text;
  const auto append = [](std::optional<int> distance, std::string_view otherwise,
                         std::string& text) {
    const fmt::format_int digits(distance.value_or(0));
    std::ranges::copy(distance ? std::string_view(digits.data(), digits.size()) : otherwise,
                      std::back_inserter(text));
    text.push_back('\n');
  };
  const auto answer = [&](const Question& question, std::string& text) {
    // A million small boards take so little time that even making a report for each would show.
    if (is_text && capabilities(question.board.shape()).is_listable) {
      append(question.oracle.distance(question.board), "unsolvable", text);
      return Exit::ok;
    }
    const SolveReport report = solving.report_on(question);
    is_text ? append(report.distance, report.is_open() ? "unproved" : "unsolvable", text)
            : solving.printer.append(text, report, question.kept);
    return exit_after(report);
  };
  return Batch(solving.context, solving.printer, {.answer = answer, .has_limits = true})
      .answer_all();
}

std::string hint_text(Context& context, const SolveReport& report) {
  const std::string text = describe(context, report);
  if (!report.has_path()) {
    return text + '\n';
  }
  const bool has_costs = context.metric.has_costs();
  TextTable table({"<move", "tile", has_costs ? "cost + distance" : "distance", "<board", "<"});
  for (const auto& [move, next, shows_cost] : report.ranked_moves()) {
    const std::int64_t most = next.upper_bound.value_or(next.distance.value_or(0));
    const std::string_view best = report.distance ? "best" : "best found";
    table.add({in_runs(move), std::to_string(number(next.tile)),
               (has_costs ? fmt::format("{} + ", next.cost) : "") +
                   (next.distance ? "" : fmt::format("{} to ", next.lower_bound)) +
                   std::to_string(most),
               short_form(next.board),
               std::string(next.cost + most == report.upper_bound() ? best : "")});
  }
  return fmt::format("{}{}\n\n{}", text,
                     report.lacks_analysis
                         ? "\nThe order of the moves is not proved. It is that of the paths found."
                         : ", with " + counted(report.solution_count, "optimal solution"),
                     table.text());
}

Exit run_hint(const CommandLine& arguments) {
  Solving solving(arguments, Wanted::hint);
  const auto answer = [&](const Question& question, std::string& text) {
    SolveReport report = solving.report_on(question);
    const Format format = solving.context.format;
    do {
      format == Format::text ? void(text += hint_text(solving.context, report))
                             : solving.printer.append(text, report, question.kept);
    } while (format == Format::csv && ++report.row < report.options.size());
    return exit_after(report);
  };
  return Batch(solving.context, solving.printer, {.answer = answer, .has_limits = true})
      .answer_all();
}

std::string checks_text(const Context& context, const SolveReport& report) {
  constexpr Names<Agreement, 3> verdicts{{"agrees", "DISAGREES", "cut off"}};
  constexpr std::size_t longest_path = 31;
  TextTable table({"<search", context.metric.has_costs() ? "cost" : "moves", "expanded", "enqueued",
                   "time", "<check", "<path"});
  for (const auto& [options, result, agreement] : report.checks) {
    table.add({search_name(options),
               result.outcome == Outcome::solved
                   ? with_commas(context.metric.length(report.board, result.moves))
                   : std::string(outcome_name(result.outcome)),
               with_commas(result.counters.expanded), with_commas(result.counters.enqueued),
               duration_text(result.seconds), std::string(verdicts.of(agreement)),
               abbreviate_moves(report.board, result.moves, context.notation, context.metric,
                                longest_path)});
  }
  const auto agrees = report.agrees();
  const std::string_view known = agrees == true ? "OK" : "FAILED";
  const std::string verdict =
      fmt::format("{}: {} of {} live searches agree with the table{}.\n",
                  agrees ? known : "INCONCLUSIVE", report.count(Agreement::agrees),
                  report.checks.size(), agrees ? "" : ", and a limit left the rest unchecked");
  return fmt::format("\n{}\n{}", table.text(), with_verdict_colour(verdict, agrees == true));
}

std::string solution_text(Context& context, const SolveReport& report, bool draws_steps) {
  const Path& path = report.found_moves;
  std::string text = describe(context, report);
  if (path.empty()) {
    text += '\n';
  } else if (!report.solutions.empty()) {
    text += fmt::format(", in {}:\n  {}\n", counted(report.solution_count, "way"),
                        fmt::join(report.paths(context), "\n  "));
  } else {
    text += fmt::format(": {}\n", context.text(report.board, path));
  }
  if (draws_steps) {
    text += report.has_path() ? drawn_steps(context, report.board, path)
                              : parity_working(report.board, report.oracle.goal());
  }
  return report.checks.empty() ? text : text + checks_text(context, report);
}

Exit run_solve(const CommandLine& arguments) {
  Solving solving(arguments, Wanted::path);
  Context& context = solving.context;
  const bool draws_steps = wants_steps(context);
  const bool cross_checks = solving.request.cross_checks;
  if (!cross_checks) {
    arguments.note_unused({&no_parity_check_option}, "without --cross-check");
  }
  const auto svg = output_file(arguments, svg_option, svg_kind);
  const auto answer = [&](const Question& question, std::string& text) {
    const SolveReport report = solving.report_on(question);
    if (svg && report.has_path()) {
      svg->finish(solution_svg(report.board, report.found_moves, context.notation, context.metric,
                               !report.is_open()));
    } else if (svg) {
      note(fmt::format("there is no path to draw, so {} was not written", printable(svg->name())));
    }
    context.format == Format::text ? void(text += solution_text(context, report, draws_steps))
                                   : solving.printer.append(text, report, question.kept);
    Exit exit = exit_after(report);
    if (report.count(Agreement::cut_off) > 0) {
      note("a limit cut off the cross-check of " + short_form(report.board) +
           "; --max-nodes and --timeout set it");
      exit = Exit::limit;
    }
    return report.count(Agreement::disagrees) > 0 ? Exit::check_failed : exit;
  };
  return Batch(context, solving.printer,
               {answer, cross_checks, svg ? &svg_option : nullptr, !cross_checks})
      .answer_all();
}

}  // namespace

Command distance_command() {
  return {.name = "distance",
          .operands = "[BOARD]...",
          .summary = "Prints the fewest moves, or the least cost, from each board to the goal.",
          .description =
              "There is one line for each board: the number, unsolvable, unproved at a limit, or "
              "error for a bad board.",
          .options = SolveRequest::limits() + input_options(),
          .examples = {"tilebase distance 867254301",
                       "tilebase distance -f boards.txt --goal spiral --format csv"},
          .run = run_distance,
          .unused = {&notation_option}};
}

Command solve_command() {
  return {.name = "solve",
          .operands = "[BOARD]...",
          .summary = "Prints an optimal path for each board.",
          .description =
              "U, D, L and R are the directions in which the blank goes. If a limit ends the "
              "proof, it gives both bounds and the shortest path found, and the exit is 4.",
          .options = Options{&steps_option, &svg_option, &replace_option} +
                     SolveRequest::options() + input_options(),
          .examples = {"tilebase solve 283104765 --goal spiral --steps",
                       "tilebase solve '1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12' --cross-check"},
          .run = run_solve};
}

Command hint_command() {
  return {.name = "hint",
          .operands = "[BOARD]...",
          .summary = "Ranks every legal move, best first.",
          .description =
              "It also counts the optimal solutions. If a limit ends the proof, it ranks the moves "
              "by the paths found, and the exit is 4.",
          .options = SolveRequest::limits() + input_options(),
          .examples = {"tilebase hint 283104765 --goal spiral",
                       "tilebase hint 867254301 --notation number --format json"},
          .run = run_hint};
}

}  // namespace tilebase::cli
