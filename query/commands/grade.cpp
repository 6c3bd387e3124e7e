#include "tilebase/operations/grade.hpp"

#include "commands/commands.hpp"
#include "external/answer_finder.hpp"
#include "judging/given_answers.hpp"

namespace tilebase::cli {

namespace {

Exit exit_for(const GradeReport& report) {
  const Exit unless_failed = report.grade.passes().has_value() ? Exit::ok : Exit::limit;
  return report.grade.passes() == false ? Exit::check_failed : unless_failed;
}

std::string_view name_of(std::optional<Verdict> verdict) {
  return verdict ? to_string(*verdict) : "legal";
}

/// With --pairs, the goal may be an argument of its own, between the board and the moves.
std::size_t board_operands(const Context& context) try {
  const auto& operands = context.arguments.operands;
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

/// A Grading is one run of the command.
class Grading {
 public:
  explicit Grading(const CommandLine& arguments) : arguments_(arguments) {}

  Exit run_all() {
    show_status_of(request_.effort);
    const bool has_records = arguments_.has(file_option) && !arguments_.has(answer_file_option);
    const Exit exit = has_records ? grade_many() : grade_one();
    printer_.finish();
    return exit;
  }

 private:
  /// Grades the answer, and appends its report unless the format is text.
  GradeReport judge(const Question& question, std::string_view answer, std::string& text) {
    const Oracle& oracle = question.oracle;
    GradeReport report =
        run(request_, oracle, question.board, finder_.find(oracle, question.board, answer));
    if (const Exit exit = exit_for(report); context_.format == Format::junit) {
      const std::string board = short_form(question.board);
      const std::string in_a_file =
          fmt::format("{} {} #{}", question.place, board, question.number);
      const std::string why = exit == Exit::ok ? "" : report.describe(oracle, context_.notation);
      const Printer::Problem problem{exit == Exit::limit, name_of(report.grade.verdict), why};
      printer_.append_case(text, question.place.empty() ? board : in_a_file,
                           only_if(exit != Exit::ok, problem));
    } else if (context_.format != Format::text) {
      printer_.begin();
      printer_.append(text, report, question.kept);
    }
    return report;
  }

  Exit grade_one() {
    const std::span operands(arguments_.operands);
    const auto file = arguments_.text(answer_file_option);
    if (operands.size() < (file ? 1U : 2U) && !arguments_.has(file_option)) {
      throw InputError("grade takes a board and its moves, as in: tilebase grade 123405786 RD");
    }
    arguments_.note_unused({&answer_field_option},
                           arguments_.has(file_option) ? "with --answer-file" : "without -f");
    const std::size_t boards = board_operands(context_);
    const InputBoard input = read_one_board(context_, operands.first(boards), printer_);
    const Oracle oracle = context_.oracle(input.goal.value());
    note_unused_limits(arguments_, oracle.goal().shape());
    // Moves that are typed without quotes arrive as several arguments.
    const std::string answer = file ? read_answer_file(*file)
                                    : fmt::format("{}", fmt::join(operands.subspan(boards), " "));
    const GradeReport report = judge({input.board, oracle, input.kept}, answer, printer_.output());
    if (report.grade.verdict == Verdict::unreadable) {
      std::ranges::for_each(report.hints(), [](const std::string& hint) { note(hint); });
      return Exit::bad_input;
    }
    if (context_.format == Format::text) {
      out() += with_verdict_colour(report.describe(oracle, context_.notation),
                                   exit_for(report) == Exit::ok);
    }
    return exit_for(report);
  }

  Exit grade_many() {
    if (!arguments_.operands.empty()) {
      throw InputError(
          "with -f the boards and their answers are in the file, so grade takes no others");
    }
    const AnswerFields fields(arguments_);
    std::mutex mutex;
    // The answers with no verdict come last.
    std::map<std::pair<bool, std::optional<Verdict>>, std::uint64_t> counts;
    const auto answer = [&](const Question& question, std::string& text) {
      const GradeReport report = judge(question, fields.answer_in(question), text);
      if (context_.format == Format::text) {
        text += verdict_line(report.board, report.claim, report.grade, context_.notation) +
                (report.advice.empty() ? "" : ". " + report.advice) + '\n';
      }
      const std::scoped_lock lock(mutex);
      ++counts[{!report.grade.verdict, report.grade.verdict}];
      return exit_for(report);
    };
    Batch batch(context_, printer_,
                {.answer = answer, .is_slow = true, .has_limits = true, .fields = fields.names()});
    const Exit exit = batch.answer_all();
    std::string parts;
    std::uint64_t total = batch.errors();
    for (const auto& [key, count] : counts) {
      parts += fmt::format(", {} {}", with_commas(count), name_of(key.second));
      total += count;
    }
    parts += batch.errors() > 0 ? ", " + counted(batch.errors(), "error") : "";
    note(fmt::format("{}:{}", counted(total, "record"), after_any_of(parts, ",")));
    return exit;
  }

  const CommandLine& arguments_;
  Context context_{arguments_};
  AnswerFinder finder_{arguments_, context_.reading.blank};
  GradeRequest request_{.given = arguments_, .format = finder_.format()};
  Printer printer_{context_,
                   GradeReport{{blank_last(), {}, {.accept = request_.accept}}, blank_last()}};
};

}  // namespace

Command grade_command() {
  return {.name = "grade",
          .operands = "[BOARD [ANSWER]]",
          .summary = "Judges one solution, or a file of them.",
          .description =
              "It finds the first illegal move, the wasted moves and the distance left. With -f, "
              "each record of CSV or JSON has a board and its answer, which may be all that a "
              "solver or a language model printed. The exit code is 1 if an answer is wrong, and 4 "
              "if a limit leaves that undecided.",
          .options = Options{&answer_field_option, &answer_file_option, &extract_option} +
                     GradeRequest::options() + input_options() + Options{&report_format_option},
          .examples = {"tilebase grade 283104765 ULDR --goal spiral",
                       "tilebase grade -f answers.jsonl --keep id --format csv"},
          .run = [](const CommandLine& arguments) { return Grading(arguments).run_all(); }};
}

}  // namespace tilebase::cli
