// This call judges one answer.

#include "claims.hpp"
#include "limits.hpp"
#include "module.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/text.hpp"
#include "waiting.hpp"

namespace tilebase::python {
namespace {

py::object grade_answer(const Oracle& oracle, py::handle start, py::handle answer,
                        const Arguments& arguments) {
  const Board board = board_for(oracle, start);
  const AnswerFormat format = answer_format(arguments);
  const Effort effort =
      effort_of(oracle, arguments["timeout"].value(), arguments["max_nodes"].value())
          .or_usual_for(board.shape());
  const Reply reply(oracle, answer);
  const auto judge = [&](const Oracle& stoppable) {
    Graded graded(stoppable, board, reply.claim(stoppable, board, format), format, effort,
                  as_keywords);
    std::string text = graded.text(stoppable, format.notation);
    stoppable.stop().throw_if_due();  // The text would lack its optimal path.
    return std::pair(std::move(graded), std::move(text));
  };
  const auto [graded, text] =
      effort.is_limited() ? unhurriedly(oracle, judge) : promptly(oracle, judge);
  const Grade& result = graded.grade;
  return package_class("Grade")(
      "board"_a = python_board(board), "goal"_a = python_board(oracle.goal()),
      "verdict"_a =
          result.verdict ? py::object(python_text(to_string(*result.verdict))) : py::none(),
      "length"_a = result.length, "distance"_a = result.distance,
      "first_wasted_move"_a = result.first_wasted_move,
      "first_illegal_move"_a = result.first_illegal_move, "distance_left"_a = result.distance_left,
      "wasted_moves"_a = result.wasted_moves,
      "final_board"_a = result.final_board ? python_board(*result.final_board) : py::none(),
      "hints"_a = each_of(graded.hints(), python_text), "lower_bound"_a = result.lower_bound,
      "upper_bound"_a = result.upper_bound,
      "moves"_a = graded.claim.kind == Claim::Kind::moves
                      ? python_moves(board, legal_moves(graded), format.notation)
                      : py::none(),
      "text"_a = python_text(text));
}

}  // namespace

void bind_grade(py::module_& module) { module.def("grade", grade_answer); }

}  // namespace tilebase::python
