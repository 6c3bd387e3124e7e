// This call judges one answer.

#include "claims.hpp"
#include "limits.hpp"
#include "module.hpp"
#include "tilebase/support/text.hpp"
#include "waiting.hpp"

namespace tilebase::python {
namespace {

struct Graded {
  Trial trial;
  std::vector<std::string> hints;
  std::string text;
};

Graded grade_reply(const Oracle& oracle, const Board& board, const Reply& reply,
                   const AnswerFormat& format, const Effort& effort) {
  const Claim claim = reply.claim(oracle, board, format);
  const Grade result = grade(oracle, board, claim, effort);
  Graded graded{.trial = {.board = board, .claim = claim, .grade = result},
                .hints = {},
                .text = explain(oracle, board, claim, result, format.notation)};
  if (result.verdict == Verdict::unreadable) {
    graded.hints.push_back(verdict_line(board, claim, result));
  }
  if (auto diagnosis = result.verdict == Verdict::optimal
                           ? std::nullopt
                           : diagnose(oracle, graded.trial, format)) {
    name_keywords(*diagnosis);
    graded.text += '\n' + wrapped(graded.hints.emplace_back(diagnosis->hint()), 0, 0);
  }
  oracle.stop().throw_if_due();  // The explanation would lack its optimal path.
  return graded;
}

py::object grade_answer(const Oracle& oracle, py::handle start, py::handle answer,
                        const py::kwargs& keywords) {
  const Board board = board_for(oracle, start);
  const Arguments arguments(keywords);
  const AnswerFormat format = answer_format(arguments);
  const Limits limits(oracle, arguments["timeout"].value(), arguments["max_nodes"].value());
  const Reply reply(oracle, answer);
  const auto judge = [&](const Oracle& stoppable) {
    return grade_reply(stoppable, board, reply, format, limits.effort());
  };
  const Graded graded =
      limits.effort().is_limited() ? unhurriedly(oracle, judge) : promptly(oracle, judge);
  const Grade& result = graded.trial.grade;
  return package_class("Grade")(
      "board"_a = python_board(board), "goal"_a = python_board(oracle.goal()),
      "verdict"_a =
          result.verdict ? py::object(python_text(to_string(*result.verdict))) : py::none(),
      "length"_a = or_none(result.length), "distance"_a = or_none(result.distance),
      "first_wasted_move"_a = or_none(result.first_wasted_move),
      "first_illegal_move"_a = or_none(result.first_illegal_move),
      "distance_left"_a = or_none(result.distance_left),
      "wasted_moves"_a = or_none(result.wasted_moves),
      "final_board"_a = result.final_board ? python_board(*result.final_board) : py::none(),
      "hints"_a = python_texts(graded.hints), "lower_bound"_a = or_none(result.lower_bound),
      "upper_bound"_a = or_none(result.upper_bound),
      "moves"_a = legal_moves(board, graded.trial.claim, format.notation),
      "text"_a = python_text(graded.text));
}

}  // namespace

void bind_grade(py::module_& module) { module.def("grade", grade_answer); }

}  // namespace tilebase::python
