// The calls that need no oracle.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "keywords.hpp"
#include "module.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::python {
namespace {

Board known_board(py::handle board) { return read_start(board, {}).board; }

std::string printed_form(py::handle cells, std::pair<int, int> shape) {
  return to_string(read_start(cells, {.size = Shape(shape.first, shape.second)}).board);
}

py::object read_board(py::handle value, py::handle size, py::handle blank) {
  const InputBoard input =
      read_start(value, {.size = shape_from(size), .blank = blank.is_none() ? "" : utf8_of(blank)});
  if (input.goal) {
    throw InputError("the text has a goal too, and a Board is one board");
  }
  return python_board(input.board);
}

/// A goal that is a board gives a flat start its shape, and a name takes the start's.
py::tuple read_puzzle(py::handle start, py::handle goal, py::handle size) {
  const auto shape = shape_from(size);
  const bool is_named = py::isinstance<py::str>(goal) && GoalChoice::is_a_name(utf8_of(goal));
  const auto given = is_named ? std::nullopt : std::optional(read_goal(goal, shape));
  const InputBoard input = read_start(start, {.size = given ? given->shape() : shape});
  const auto known = input.goal ? input.goal : given;
  return py::make_tuple(python_board(input.board),
                        python_board(known ? *known : read_goal(goal, input.board.shape())));
}

py::list replay_moves(py::handle start, py::handle moves, py::handle notation) {
  const Board board = known_board(start);
  const auto parsed =
      parse_moves(utf8_of(moves), board, notation_of(Keywords(notation_option, notation)));
  if (constexpr std::size_t most_cells = max_moves * max_cells;
      parsed.moves.size() * board.shape().cell_count() > most_cells) {
    throw option_error("the boards along {} would have more than {} cells in all",
                       counted(parsed.moves.size(), "move"), with_commas(most_cells));
  }
  return python_boards(replay(board, parsed.moves));
}

/// Returns the cells that a picture shows, how many of them make a row, and the name of that part.
py::tuple drawn_part(py::handle value) {
  const Board board = known_board(value);
  const Window window = window_of(board);
  const auto cells = each_of(window.shape.cells(),
                             [&](Cell cell) { return number(window.on(board.shape(), cell)); });
  return py::make_tuple(cells, window.shape.columns(), window_name(board));
}

py::object apply(py::handle start, py::handle moves, py::handle written_as) {
  const Board board = known_board(start);
  const Notation notation = notation_of(Keywords(notation_option, written_as));
  return python_board(apply_moves(board, parse_moves(utf8_of(moves), board, notation), notation));
}

}  // namespace

void bind_boards(py::module_& module) {
  module.def("read_board", read_board);
  module.def("read_puzzle", read_puzzle);
  module.def("read_goal", [](py::handle goal, py::handle size) {
    return python_board(read_goal(goal, shape_from(size)));
  });
  module.def("printed_form", printed_form);
  module.def("goal_name", [](py::handle goal) { return goal_name(known_board(goal)); });
  module.def("draw", [](py::handle board) {
    return fmt::format("{}", fmt::join(draw_board(known_board(board)), "\n"));
  });
  module.def("window", drawn_part);
  module.def("is_solvable", [](py::handle board, py::handle goal) {
    return is_solvable(known_board(board), known_board(goal));
  });
  module.def("replay", replay_moves);
  module.def("apply", apply);
}

}  // namespace tilebase::python
