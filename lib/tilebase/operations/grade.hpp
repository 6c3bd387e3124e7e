// The operation `grade`.
#pragma once

#include "tilebase/operations/fields.hpp"
#include "tilebase/operations/options.hpp"
#include "tilebase/support/ranges.hpp"

namespace tilebase {

inline constexpr Option answer_option{
    "answer", "NAME",
    "What the answer is, if its look does not tell. boards is each board along the path, steps is "
    "moves over many lines, and solvable is the yes or no of a test for solvability.",
    answer_kind_names};
inline constexpr Option unsolvable_text_option{
    .name = "unsolvable-text",
    .value = "TEXT",
    .help = "Output that contains TEXT means unsolvable.",
    .check = [](std::string_view text) { text.empty() ? throw Unfit("some text") : void(); }};

/// Reads "any-path", or a factor such as "1.5x". Throws Unfit.
inline double parse_accept(std::string_view text) {
  const double factor =
      lowercase(text) == "any-path"
          ? any_path
          : finite_number(text.substr(0, text.size() - (text.ends_with('x') ? 1 : 0)));
  return factor >= 1 ? factor : throw Unfit("any-path, or a factor from 1x such as 1.5x");
}

inline constexpr Option accept_option = read_by<parse_accept>(
    {"accept", "PATHS",
     "Let longer paths pass: any-path, or as in 1.5x those of up to so many times the distance."});

inline double accept_of(const Arguments& given) {
  return given.parsed(accept_option, parse_accept).value_or(1);
}

inline AnswerFormat answer_format(const Arguments& given) {
  return {.kind = given.choice(answer_option, AnswerKind::any),
          .notation = notation_of(given),
          .unsolvable_text = given.text(unsolvable_text_option)};
}

/// Spells the options that would read the answers in this way.
inline std::string options_for(const Rereading& setting, const Arguments& given) {
  const auto& [notation, kind, goal, unsolvable_text, metric] = setting;
  std::vector<std::string> options{
      notation
          ? given.spell(notation_option, notation_names.at(static_cast<std::size_t>(*notation)))
          : "",
      kind ? given.spell(answer_option, answer_kind_names.at(static_cast<std::size_t>(*kind))) : "",
      goal ? given.spell(goal_option, goal_name(*goal)) : "",
      unsolvable_text ? given.spell(unsolvable_text_option, *unsolvable_text) : "",
      metric ? given.spell(metric_option, to_string(*metric)) : ""};
  std::erase(options, "");
  return fmt::format("{}", fmt::join(options, given.dialect.joint));
}

/// Puts those of a diagnosis before its remedy.
inline void name_options(Diagnosis& diagnosis, const Arguments& given) {
  if (const std::string options = options_for(diagnosis.setting, given); !options.empty()) {
    diagnosis.remedy =
        trimmed(fmt::format("Give {} if that is meant. {}", options, diagnosis.remedy));
  }
}

/// Returns the moves of the claim up to the first illegal one, if it has moves.
inline std::optional<Moves> legal_moves(const Trial& trial) {
  const std::span moves(trial.claim.moves);
  return only_if(trial.claim.kind == Claim::Kind::moves,
                 Moves{trial.board, moves.first(follow_path(trial.board, moves).made)});
}

struct GradeRequest {
  static Options options() {
    return {&answer_option, &unsolvable_text_option, &accept_option, &timeout_option,
            &max_nodes_option};
  }

  const Arguments& given;
  AnswerFormat format = answer_format(given);
  Effort effort = effort_of(given);
  double accept = accept_of(given);
};

struct GradeReport : Trial {
  Board goal;
  std::string advice = {};  ///< Empty unless the answer alone shows its fault.

  /// Returns why the answer is unreadable, if it is, and then the advice.
  [[nodiscard]] std::vector<std::string> hints() const {
    std::vector<std::string> all{
        grade.verdict == Verdict::unreadable ? verdict_line(board, claim, grade) : "", advice};
    std::erase(all, "");
    return all;
  }

  /// May search for an optimal path to show.
  [[nodiscard]] std::string describe(const Oracle& oracle, Notation notation) const {
    return explain(oracle, board, claim, grade, notation) +
           (advice.empty() ? "" : '\n' + wrapped(advice, 0, 0));
  }

  void fields(auto& f) const {
    f("board", board);
    f("goal", goal);
    f("verdict", grade.verdict ? std::optional(to_string(*grade.verdict)) : std::nullopt);
    f("length", grade.length);
    f("distance", grade.distance);
    f("first_wasted_move", grade.first_wasted_move);
    f("first_illegal_move", grade.first_illegal_move);
    f("distance_left", grade.distance_left);
    f("wasted_moves", grade.wasted_moves);
    f("final_board", grade.final_board);
    f("hints", hints());
    f("lower_bound", grade.lower_bound);
    f("upper_bound", grade.upper_bound);
    if (grade.accept != 1 || f.medium == Medium::python) {
      f("passed", grade.passes());
    }
    if (f.medium == Medium::python) {
      f("moves", legal_moves(*this));
    }
  }
};

/// The client finds the claim, by `request.format`, in whatever form its answers come.
inline GradeReport run(const GradeRequest& request, const Oracle& oracle, const Board& board,
                       Claim claim) {
  GradeReport report{{board, std::move(claim), {}}, oracle.goal()};
  report.grade = grade(oracle, board, report.claim,
                       request.effort.or_usual_for(board.shape(), oracle.metric()));
  report.grade.accept = request.accept;
  if (auto diagnosis = diagnose(oracle, report, request.format)) {
    name_options(*diagnosis, request.given);
    report.advice = diagnosis->hint();
  }
  return report;
}

}  // namespace tilebase
