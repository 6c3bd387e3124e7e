// These calls ask an oracle about one board.

#include "errors.hpp"
#include "limits.hpp"
#include "module.hpp"
#include "reports.hpp"
#include "waiting.hpp"

namespace tilebase::python {
namespace {

/// Returns `ask(oracle, effort)` with its distance proved, or raises LimitReached.
template <typename Ask>
auto proved(const Oracle& oracle, const Board& board, const Effort& given, Notation notation,
            const Ask& ask) {
  const Effort effort = given.or_usual_for(board.shape());
  auto result = promptly(oracle, [&](const Oracle& stoppable) {
    return unless_stopped(stoppable.stop(), ask(stoppable, effort));
  });
  if (result.outcome != Outcome::limit) {
    return result;
  }
  const Bounds bounds = unhurriedly(oracle, [&](const Oracle& stoppable) {
    return stoppable.bounds_after_limit(board, result.distance, effort);
  });
  // A path that meets the lower bound is optimal, but an analysis needs all such paths.
  if (bounds.outcome == Outcome::limit || std::is_same_v<decltype(result), Analysis>) {
    raise_limit(board, bounds, notation);
  }
  result.outcome = Outcome::solved;
  if constexpr (std::is_same_v<decltype(result), Answer>) {
    result.moves = bounds.found_moves;
  }
  return result;
}

std::optional<int> distance(const Oracle& oracle, py::handle start, py::handle timeout,
                            py::handle max_nodes) {
  const Board board = board_for(oracle, start);
  const auto measure = [&](const Oracle& each, auto& effort) {
    return each.measure(board, effort);
  };
  return proved(oracle, board, effort_of(oracle, timeout, max_nodes), {}, measure).proved();
}

py::object solve(const Oracle& oracle, py::handle start, py::handle written_as, py::handle timeout,
                 py::handle max_nodes) {
  const Board board = board_for(oracle, start);
  const Notation notation = Argument("notation", written_as).notation();
  const Answer answer =
      proved(oracle, board, effort_of(oracle, timeout, max_nodes), notation,
             [&](const Oracle& each, const Effort& effort) { return each.solve(board, effort); });
  return answer.outcome == Outcome::solved
             ? python_moves(board, format_moves(board, answer.moves, notation), notation)
             : py::none();
}

py::object hint(const Oracle& oracle, py::handle start, py::handle written_as, py::handle timeout,
                py::handle max_nodes) {
  const Board board = board_for(oracle, start);
  const Notation notation = Argument("notation", written_as).notation();
  const Analysis analysis = proved(
      oracle, board, effort_of(oracle, timeout, max_nodes), notation,
      [&](const Oracle& each, const Effort& effort) { return each.analyse(board, 0, effort); });
  Json record =
      answer_record({}, oracle, board, {analysis.outcome, analysis.distance}, false, false);
  record.update(analysis_record({notation}, board, analysis));
  return python_report("Hint", record);
}

py::object near_optimal(const Oracle& oracle, py::handle start, py::handle written_as,
                        py::handle timeout, py::handle max_nodes) {
  const Board board = board_for(oracle, start);
  const Notation notation = Argument("notation", written_as).notation();
  const Effort effort = effort_of(oracle, timeout, max_nodes);
  const Bounds bounds = unhurriedly(
      oracle, [&](const Oracle& stoppable) { return stoppable.near_optimal(board, effort); });
  return python_report("Bounds", answer_record({notation}, oracle, board, bounds, true, true),
                       notation);
}

std::vector<std::uint64_t> histogram(const Oracle& oracle) {
  return promptly(oracle, [](const Oracle& each) { return each.histogram(); });
}

}  // namespace

void bind_answers(py::module_& module) {
  module.def("distance", distance);
  module.def("solve", solve);
  module.def("hint", hint);
  module.def("histogram", histogram);
  module.def("near_optimal", near_optimal);
}

}  // namespace tilebase::python
