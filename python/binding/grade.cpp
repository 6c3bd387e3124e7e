// This call judges one answer.

#include "claims.hpp"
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

Graded grade_reply(const Oracle& given, const Board& board, const Reply& reply,
                   const AnswerFormat& format) {
  // A size with no table has no distances, and its live oracle must not set out to find one.
  const bool has_distances = has_table(board.shape());
  const Oracle oracle = has_distances ? given : given.with_stop(Stop::after({}));
  const Claim claim = reply.claim(oracle, board, format);
  const Grade result =
      has_distances ? grade(oracle, board, claim) : grade_legality(board, oracle.goal(), claim);
  Graded graded{.trial = {.board = board, .claim = claim, .grade = result},
                .hints = {},
                .text = has_distances ? explain(oracle, board, claim, result, format.notation)
                                      : verdict_line(board, claim, result, format.notation) + '\n'};
  if (result.verdict == Verdict::unreadable) {
    graded.hints.push_back(verdict_line(board, claim, result));
  }
  if (auto diagnosis = result.verdict == Verdict::optimal
                           ? std::nullopt
                           : diagnose(oracle, graded.trial, format)) {
    name_keywords(*diagnosis);
    graded.text += '\n' + wrapped(graded.hints.emplace_back(diagnosis->hint()), 0, 0);
  }
  if (claim.hides_wrong_path) {
    graded.text += '\n' + wrapped(graded.hints.emplace_back(hidden_path_hint), 0, 0);
  }
  given.stop().throw_if_due();  // The explanation would lack its optimal path.
  return graded;
}

py::object grade_answer(const Oracle& oracle, py::handle start, py::handle answer,
                        const py::kwargs& keywords) {
  const Board board = board_for(oracle, start);
  const AnswerFormat format = answer_format(Arguments(keywords));
  const Reply reply(oracle, answer);
  const Graded graded = promptly(oracle, [&](const Oracle& stoppable) {
    return grade_reply(stoppable, board, reply, format);
  });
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
      "hints"_a = python_texts(graded.hints),
      "moves"_a = legal_moves(board, graded.trial.claim, format.notation),
      "text"_a = python_text(graded.text));
}

}  // namespace

void bind_grade(py::module_& module) { module.def("grade", grade_answer); }

}  // namespace tilebase::python
