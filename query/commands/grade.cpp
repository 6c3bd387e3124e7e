#include <atomic>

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

/// A Graded is one answer with all that is said about it.
struct Graded {
  Board goal;
  Trial trial;
  std::vector<std::string> hints;

  [[nodiscard]] bool is_optimal() const { return trial.grade.verdict == Verdict::optimal; }
  [[nodiscard]] Exit exit() const {
    if (!trial.grade.verdict) {
      return Exit::limit;
    }
    return is_optimal() ? Exit::ok : Exit::check_failed;
  }
  [[nodiscard]] std::string_view verdict() const {
    return trial.grade.verdict ? to_string(*trial.grade.verdict) : "legal";
  }
};

Graded grade_claim(const Context& context, const Question& question, Claim claim,
                   const AnswerFormat& format) {
  const Grade result = grade(question.oracle, question.board, claim,
                             Limits(context.arguments).for_board(question.goal.shape()));
  Graded graded{
      question.goal, {.board = question.board, .claim = std::move(claim), .grade = result}, {}};
  if (result.verdict == Verdict::unreadable && context.format != Format::text) {
    graded.hints.push_back(verdict_line(question.board, graded.trial.claim, result));
  }
  if (auto diagnosis =
          graded.is_optimal() ? std::nullopt : diagnose(question.oracle, graded.trial, format)) {
    name_options(*diagnosis);
    graded.hints.push_back(diagnosis->hint());
  }
  return graded;
}

Record record_of(const Context& context, const Graded& graded) {
  const Grade& grade = graded.trial.grade;
  return {{"board", context.text(graded.trial.board)},
          {"goal", context.text(graded.goal)},
          {"verdict", grade.verdict ? Record(graded.verdict()) : Record()},
          {"length", or_null(grade.length)},
          {"distance", or_null(grade.distance)},
          {"first_wasted_move", or_null(grade.first_wasted_move)},
          {"first_illegal_move", or_null(grade.first_illegal_move)},
          {"distance_left", or_null(grade.distance_left)},
          {"wasted_moves", or_null(grade.wasted_moves)},
          {"final_board", grade.final_board ? Record(context.text(*grade.final_board)) : Record()},
          {"hints", graded.hints},
          {"lower_bound", or_null(grade.lower_bound)},
          {"upper_bound", or_null(grade.upper_bound)}};
}

std::string one_line(const Context& context, const Graded& graded) {
  const Trial& trial = graded.trial;
  return fmt::format("{}{}{}\n",
                     verdict_line(trial.board, trial.claim, trial.grade, context.notation),
                     graded.hints.empty() ? "" : ". ", fmt::join(graded.hints, " "));
}

std::string in_full(const Context& context, const Question& question, const Graded& graded) {
  const auto& [board, claim, result, time] = graded.trial;
  std::string text = explain(question.oracle, board, claim, result, context.notation);
  for (const std::string& hint :
       result.verdict == Verdict::unreadable ? std::span<const std::string>() : graded.hints) {
    text += '\n' + wrapped(hint, 0, 0);
  }
  return text;
}

std::string test_case(const Context& context, const Question& question, const Graded& graded,
                      JunitSuite& suite) {
  const std::string board = short_form(question.board);
  const std::string name = question.place.empty()
                               ? board
                               : fmt::format("{} {} #{}", question.place, board, question.number);
  return graded.is_optimal()
             ? suite.test_case(name, std::nullopt)
             : suite.test_case(name, {{.is_error = graded.exit() == Exit::limit,
                                       .type = graded.verdict(),
                                       .text = in_full(context, question, graded)}});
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

InputBoard only_board(const Context& context, std::span<const std::string> texts,
                      KeptColumns& kept) {
  std::vector<InputBoard> inputs;
  read_every_board(context, texts, kept, [&](const InputBoard& input) { inputs.push_back(input); });
  if (inputs.size() > 1) {
    throw InputError(
        "there is more than one board; if they are a start and its goal, give --pairs");
  }
  return inputs.at(0);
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
  const InputBoard input = only_board(context, operands.first(boards), kept);
  const Oracle oracle = context.oracle(input.goal.value());
  note_unused_limits(arguments, oracle.goal().shape());
  const Question question{input.board, *input.goal, oracle};
  // Moves that are typed without quotes arrive as several arguments.
  const Claim claim = finder.find(
      oracle, input.board,
      file ? read_answer_file(*file) : fmt::format("{}", fmt::join(operands.subspan(boards), " ")));
  const Graded graded = grade_claim(context, question, claim, finder.format());
  if (junit) {
    out() += test_case(context, question, graded, *junit);
  } else if (context.format == Format::text) {
    out() += claim.kind == Claim::Kind::unreadable
                 ? ""
                 : with_verdict_colour(in_full(context, question, graded), graded.is_optimal());
  } else {
    out() +=
        kept.csv_header(grade_columns) +
        kept.added_to(record_line(context, record_of(context, graded), grade_columns), input.kept);
  }
  if (claim.kind == Claim::Kind::unreadable) {
    note(verdict_line(input.board, claim, graded.trial.grade));
    return Exit::bad_input;
  }
  return graded.exit();
}

/// VerdictCounts counts the verdicts of a batch, from any thread.
class VerdictCounts {
 public:
  void add(const std::optional<Verdict>& verdict) {
    ++counts_.at(verdict ? static_cast<std::size_t>(*verdict) : without_verdict);
  }

  [[nodiscard]] std::string text(std::uint64_t errors) const {
    std::vector<std::string> parts;
    std::uint64_t total = errors;
    for (std::size_t i = 0; i < counts_.size(); ++i) {
      if (const std::uint64_t count = counts_.at(i); count > 0) {
        parts.push_back(
            fmt::format("{} {}", with_commas(count),
                        i == without_verdict ? "legal" : to_string(static_cast<Verdict>(i))));
        total += count;
      }
    }
    if (errors > 0) {
      parts.push_back(counted(errors, "error"));
    }
    return fmt::format("{}: {}", counted(total, "record"), fmt::join(parts, ", "));
  }

 private:
  static constexpr std::size_t without_verdict = static_cast<std::size_t>(Verdict::unreadable) + 1;
  std::array<std::atomic<std::uint64_t>, without_verdict + 1> counts_{};
};

Exit grade_many(Context& context, const AnswerFinder& finder, std::optional<JunitSuite>& junit) {
  if (!context.arguments.operands().empty()) {
    throw InputError(
        "with -f the boards and their answers are in the file, so grade takes no others");
  }
  const AnswerFields fields(context.arguments);
  VerdictCounts counts;
  std::atomic<std::uint64_t> errors = 0;
  const auto answer = [&](const Question& question, std::string& text) {
    const Claim claim = finder.find(question.oracle, question.board, fields.answer_in(question));
    const Graded graded = grade_claim(context, question, claim, finder.format());
    counts.add(graded.trial.grade.verdict);
    if (junit) {
      text += test_case(context, question, graded, *junit);
    } else {
      text += context.format == Format::text
                  ? one_line(context, graded)
                  : record_line(context, record_of(context, graded), grade_columns);
    }
    return graded.exit();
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
