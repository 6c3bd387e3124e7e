// This call judges one answer.

#include "claims.hpp"
#include "limits.hpp"
#include "module.hpp"
#include "reports.hpp"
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
  Json record = grade_record({}, oracle.goal(), graded);
  record.update({{"moves", legal_moves(graded, format.notation)}, {"text", text}});
  return python_report("Grade", record, format.notation);
}

}  // namespace

void bind_grade(py::module_& module) { module.def("grade", grade_answer); }

}  // namespace tilebase::python
