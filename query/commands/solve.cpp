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

void append_distance(std::string& text, std::optional<int> distance, std::string_view otherwise) {
  const fmt::format_int digits(distance.value_or(0));
  std::ranges::copy(distance ? std::string_view(digits.data(), digits.size()) : otherwise,
                    std::back_inserter(text));
  text.push_back('\n');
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

std::string solution_text(Context& context, const SolveReport& report) {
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
  if (context.arguments.has(steps_option)) {
    text += report.has_path() ? drawn_steps(context, report.board, path)
                              : parity_working(report.board, report.oracle.goal());
  }
  return report.checks.empty() ? text : text + checks_text(context, report);
}

void draw_solution(const OutputFile& svg, const Context& context, const SolveReport& report) {
  if (report.has_path()) {
    svg.finish(solution_svg(report.board, report.found_moves, context.notation, context.metric,
                            !report.is_open()));
  } else {
    note(fmt::format("there is no path to draw, so {} was not written", printable(svg.name())));
  }
}

/// Works like `exit_after`, for a report that may have been cross-checked.
Exit exit_after_checks(const SolveReport& report) {
  Exit exit = exit_after(report);
  if (report.count(Agreement::cut_off) > 0) {
    note("a limit cut off the cross-check of " + short_form(report.board) +
         "; --max-nodes and --timeout set it");
    exit = Exit::limit;
  }
  return report.count(Agreement::disagrees) > 0 ? Exit::check_failed : exit;
}

/// Runs any of the three. Only `solve` can have been given the options that draw or cross-check.
template <Wanted What>
Exit run_solving(const CommandLine& arguments) {
  SolveRequest request(arguments, What);
  Context context(arguments);
  show_status_of(request.effort);
  // The keys depend only on whether the metric is the default, and this one fits any size.
  const Metric alike = context.metric.is_single_tile() ? Metric() : Metric::multi_tile();
  Printer printer(context, SolveReport(request, Oracle::live(blank_last(), alike), blank_last()));
  note_unused_steps(context);
  if (!request.cross_checks) {
    arguments.note_unused({&no_parity_check_option}, "without --cross-check");
  }
  const auto svg = output_file(arguments, svg_option, svg_kind);
  const bool is_text = context.format == Format::text;
  const auto answer = [&](const Question& question, std::string& text) {
    const auto& [board, oracle, kept, threads, place, number] = question;
    // A million small boards take so little time that even making a report for each would show.
    if (What == Wanted::distance && is_text && capabilities(board.shape()).is_listable) {
      append_distance(text, oracle.distance(board), "unsolvable");
      return Exit::ok;
    }
    SolveReport report = request.cross_checks
                             ? run_with_cross_check(request, oracle, board, threads)
                             : run(request, oracle, board, threads);
    if (svg) {
      draw_solution(*svg, context, report);
    }
    if (!is_text) {
      do {
        printer.append(text, report, kept);
      } while (What == Wanted::hint && context.format == Format::csv &&
               ++report.row < report.options.size());
    } else if (What == Wanted::distance) {
      append_distance(text, report.distance, report.is_open() ? "unproved" : "unsolvable");
    } else {
      text += What == Wanted::hint ? hint_text(context, report) : solution_text(context, report);
    }
    return exit_after_checks(report);
  };
  return Batch(context, printer,
               {answer, request.cross_checks, svg ? &svg_option : nullptr, !request.cross_checks})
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
          .run = run_solving<Wanted::distance>,
          .unused = {&notation_option}};
}

Command solve_command() {
  return {.name = "solve",
          .operands = "[BOARD]...",
          .summary = "Prints an optimal path for each board.",
          .description =
              "U, D, L and R are the directions in which the blank goes. If a limit ends the "
              "proof, it gives both bounds and the shortest path found, and the exit code is 4.",
          .options = Options{&steps_option, &svg_option, &replace_option} +
                     SolveRequest::options() + input_options(),
          .examples = {"tilebase solve 283104765 --goal spiral --steps",
                       "tilebase solve '1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12' --cross-check"},
          .run = run_solving<Wanted::path>};
}

Command hint_command() {
  return {.name = "hint",
          .operands = "[BOARD]...",
          .summary = "Ranks every legal move, best first.",
          .description =
              "It also counts the optimal solutions. If a limit ends the proof, it ranks the moves "
              "by the paths found, and the exit code is 4.",
          .options = SolveRequest::limits() + input_options(),
          .examples = {"tilebase hint 283104765 --goal spiral",
                       "tilebase hint 867254301 --notation number --format json"},
          .run = run_solving<Wanted::hint>};
}

}  // namespace tilebase::cli
