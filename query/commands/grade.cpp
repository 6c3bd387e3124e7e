#include <atomic>
#include <map>
#include <mutex>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "answering/input.hpp"
#include "answering/junit.hpp"
#include "answering/limits.hpp"
#include "answering/record.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "commands/commands.hpp"
#include "external/answer_options.hpp"
#include "judging/given_answers.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

constexpr std::string_view grade_columns =
    "board,goal,verdict,length,distance,first_wasted_move,first_illegal_move,distance_left,"
    "wasted_moves,final_board,hints,lower_bound,upper_bound";

Exit exit_for(const Graded& graded) {
  if (!graded.grade.verdict) {
    return Exit::limit;
  }
  return graded.grade.verdict == Verdict::optimal ? Exit::ok : Exit::check_failed;
}

std::string_view name_of(std::optional<Verdict> verdict) {
  return verdict ? to_string(*verdict) : "legal";
}

Graded grade_text(const Effort& given, const Question& question, const AnswerFinder& finder,
                  std::string_view text) {
  const Oracle& oracle = question.oracle;
  const Effort effort = given.or_usual_for(question.goal.shape());
  Claim claim = finder.find(oracle, question.board, text);
  return {oracle, question.board, std::move(claim), finder.format(), effort, as_options};
}

std::string grade_line(const Context& context, const Board& goal, const Graded& graded) {
  return record_line(context, grade_record(context, goal, graded), grade_columns);
}

std::string one_line(const Context& context, const Graded& graded) {
  return verdict_line(graded.board, graded.claim, graded.grade, context.notation) +
         (graded.advice.empty() ? "" : ". " + graded.advice) + '\n';
}

std::string test_case(const Context& context, const Question& question, const Graded& graded,
                      JunitSuite& suite) {
  const std::string board = short_form(question.board);
  const std::string name = question.place.empty()
                               ? board
                               : fmt::format("{} {} #{}", question.place, board, question.number);
  return exit_for(graded) == Exit::ok
             ? suite.test_case(name, std::nullopt)
             : suite.test_case(name, {{.is_error = exit_for(graded) == Exit::limit,
                                       .type = name_of(graded.grade.verdict),
                                       .text = graded.text(question.oracle, context.notation)}});
}

/// With --pairs, the goal may be an argument of its own, between the board and the moves.
std::size_t board_operands(const Context& context) try {
  const auto& operands = context.arguments.operands();
  if (context.arguments.has(answer_file_option)) {
    return operands.size();
  }
  if (!context.arguments.has(pairs_option) || operands.size() < 3) {
    return 1;
  }
  GoalChoice::parse(operands[1], context.reading);
  return 2;
} catch (const InputError&) {
  return 1;
}

Exit grade_one(Context& context, const AnswerFinder& finder, std::optional<JunitSuite>& junit) {
  const Arguments& arguments = context.arguments;
  const std::span operands(arguments.operands());
  const auto file = arguments.text(answer_file_option);
  if (operands.size() < (file ? 1U : 2U) && !arguments.has(file_option)) {
    throw InputError("grade takes a board and its moves, as in: tilebase grade 123405786 RD");
  }
  arguments.note_ignored({&answer_field_option},
                         arguments.has(file_option) ? "with --answer-file" : "without -f");
  KeptColumns kept(context, grade_columns);
  const std::size_t boards = board_operands(context);
  const InputBoard input = read_one_board(context, operands.first(boards), kept);
  const Oracle oracle = context.oracle(input.goal.value());
  note_unused_limits(arguments, oracle.goal().shape());
  const Question question{input.board, *input.goal, oracle};
  // Moves that are typed without quotes arrive as several arguments.
  const Graded graded = grade_text(
      effort_of(arguments), question, finder,
      file ? read_answer_file(*file) : fmt::format("{}", fmt::join(operands.subspan(boards), " ")));
  const bool is_unreadable = graded.grade.verdict == Verdict::unreadable;
  if (junit) {
    out() += test_case(context, question, graded, *junit);
  } else if (context.format != Format::text) {
    out() += kept.csv_header(grade_columns) +
             kept.added_to(grade_line(context, oracle.goal(), graded), input.kept);
  } else if (!is_unreadable) {
    out() +=
        with_verdict_colour(graded.text(oracle, context.notation), exit_for(graded) == Exit::ok);
  }
  if (is_unreadable) {
    note(graded.hints().front());
    return Exit::bad_input;
  }
  return exit_for(graded);
}

/// VerdictCounts counts the verdicts of a batch, from any thread.
class VerdictCounts {
 public:
  void add(std::optional<Verdict> verdict) {
    const std::scoped_lock lock(mutex_);
    ++counts_[{!verdict, verdict}];
  }

  [[nodiscard]] std::string text(std::uint64_t errors) const {
    std::string parts;
    std::uint64_t total = errors;
    for (const auto& [key, count] : counts_) {
      parts += fmt::format(", {} {}", with_commas(count), name_of(key.second));
      total += count;
    }
    parts += errors > 0 ? ", " + counted(errors, "error") : "";
    return fmt::format("{}:{}", counted(total, "record"), after_any_of(parts, ","));
  }

 private:
  std::mutex mutex_;
  /// The answers with no verdict come last.
  std::map<std::pair<bool, std::optional<Verdict>>, std::uint64_t> counts_;
};

Exit grade_many(Context& context, const AnswerFinder& finder, std::optional<JunitSuite>& junit) {
  if (!context.arguments.operands().empty()) {
    throw InputError(
        "with -f the boards and their answers are in the file, so grade takes no others");
  }
  const AnswerFields fields(context.arguments);
  const Effort effort = effort_of(context.arguments);
  VerdictCounts counts;
  std::atomic<std::uint64_t> errors = 0;
  const auto answer = [&](const Question& question, std::string& text) {
    const Graded graded = grade_text(effort, question, finder, fields.answer_in(question));
    counts.add(graded.grade.verdict);
    if (junit) {
      text += test_case(context, question, graded, *junit);
    } else {
      text += context.format == Format::text ? one_line(context, graded)
                                             : grade_line(context, question.goal, graded);
    }
    return exit_for(graded);
  };
  const auto on_error = [&](const std::string& place, const std::string& message) {
    ++errors;
    return junit ? std::optional(junit->test_case(
                       place, {{.is_error = true, .type = "error", .text = message}}))
                 : std::nullopt;
  };
  const Exit exit = answer_boards(context, {.columns = std::string(grade_columns),
                                            .answer = answer,
                                            .is_slow = true,
                                            .has_limits = true,
                                            .fields = fields.names(),
                                            .on_error = on_error});
  flush();
  note(counts.text(errors));
  return exit;
}

Exit run_grade(const Arguments& arguments) {
  Context context(arguments);
  const AnswerFinder finder = finder_for(context, context.reading.blank);
  auto junit = junit_suite_for(context, "grade");
  const Exit exit = arguments.has(file_option) && !arguments.has(answer_file_option)
                        ? grade_many(context, finder, junit)
                        : grade_one(context, finder, junit);
  if (junit) {
    junit->finish();
  }
  return exit;
}

}  // namespace

Command grade_command() {
  return {.name = "grade",
          .operands = "[BOARD [ANSWER]]",
          .summary = "Judges one solution, or a file of them.",
          .description =
              "It finds the first illegal move, the wasted moves and the distance left. With -f, "
              "each record of CSV or JSON has a board and its answer, which may be all that a "
              "solver or a language model printed. The exit is 1 if an answer is wrong, and 4 if a "
              "limit leaves that open.",
          .options =
              with_layout_options({&file_option, &answer_field_option, &answer_file_option,
                                   &answer_option, &extract_option, &unsolvable_text_option,
                                   &search_timeout_option, &effort_option, &report_format_option}),
          .examples = {"tilebase grade 283104765 ULDR --goal spiral",
                       "tilebase grade -f answers.jsonl --keep id --format csv"},
          .run = run_grade};
}

}  // namespace tilebase::cli
