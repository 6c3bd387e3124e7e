#pragma once

// Turns the library's boards, paths and text into Python's, and back. Every call needs the GIL.

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "interpreter.hpp"
#include "tilebase/operations/arguments.hpp"
#include "tilebase/operations/fields.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::python {

/// A TileBuffer holds the cells of one board. For a small board it does not allocate.
using TileBuffer = fmt::basic_memory_buffer<int, max_cells>;

/// Takes a str or bytes.
inline std::string utf8_of(py::handle text) {
  // A lone surrogate, which stands for a byte that was not UTF-8, is then shown in the error.
  const auto bytes = py::reinterpret_steal<py::bytes>(
      PyUnicode_Check(text.ptr())
          ? PyUnicode_AsEncodedString(text.ptr(), "utf-8", "backslashreplace")
          : PyBytes_FromObject(text.ptr()));
  return bytes ? std::string(bytes) : throw py::error_already_set();
}

inline py::str python_text(std::string_view text) { return valid_utf8(text); }

/// Returns a user's value as a message shows it.
inline std::string short_repr(py::handle value) {
  return utf8_of(imported("reprlib", "repr")(value));
}

/// Returns the flat tuple that a user's function gets.
inline py::tuple cells_of(const Board& board) {
  if (board.shape().cell_count() > max_cells) {
    py::tuple cells(board.shape().cell_count());
    for (const Cell cell : board.shape().cells()) {
      cells[number(cell)] = number(board.at(cell));
    }
    return cells;
  }
  // Asking Python for each number takes as long as all else, so the numbers are made once and kept.
  static const auto tiles = [] {
    std::array<PyObject*, max_cells> numbers{};
    std::ranges::generate(numbers, [next = 0]() mutable { return PyLong_FromLong(next++); });
    return numbers;
  }();
  const PackedBoard packed = board.packed();
  py::tuple cells(packed.shape().cell_count());
  for (const Cell cell : packed.shape().cells()) {
    PyTuple_SET_ITEM(cells.ptr(), number(cell), Py_NewRef(tiles[number(packed.at(cell))]));
  }
  return cells;
}

inline Callable board_maker() { return {package_class("Board").object.attr("_of")}; }

inline py::tuple shape_of(const Board& board) {
  return py::make_tuple(board.shape().rows(), board.shape().columns());
}

inline py::object python_board(const Board& board) {
  return board_maker()(cells_of(board), shape_of(board));
}

inline py::list python_boards(std::span<const Board> boards) {
  py::list list;
  const Callable make = board_maker();
  const py::object shape = boards.empty() ? py::tuple() : shape_of(boards.front());
  for (const Board& board : boards) {
    list.append(make(cells_of(board), shape));
  }
  return list;
}

inline py::object python_moves(const Moves& moves, Notation notation) {
  return package_class("Moves")(format_moves(moves.start, moves.path, notation),
                                python_board(moves.start),
                                notation_names.at(static_cast<std::size_t>(notation)));
}

inline std::span<PyObject*> items_of(PyObject* value) {
  const bool has_items = PyTuple_Check(value) || PyList_Check(value);
  return has_items ? std::span(PySequence_Fast_ITEMS(value), PySequence_Fast_GET_SIZE(value))
                   : std::span<PyObject*>();
}

/// Copies the items if there is one for each tile, and all are small whole numbers.
inline bool copy_tiles(std::span<PyObject*> items, std::span<int> tiles) {
  if (items.size() != tiles.size()) {
    return false;
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    int overflow = 0;
    const long tile =
        PyLong_CheckExact(items[i]) ? PyLong_AsLongAndOverflow(items[i], &overflow) : -1;
    if (tile < 0 || tile >= max_board_cells) {
      return false;
    }
    tiles[i] = static_cast<int>(tile);
  }
  return true;
}

/// Works like `copy_tiles`, for items that are the rows of the board.
inline bool copy_rows(std::span<PyObject*> rows, std::span<int> tiles) {
  const std::size_t columns = tiles.size() / rows.size();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!copy_tiles(items_of(rows[row]), tiles.subspan(row * columns, columns))) {
      return false;
    }
  }
  return true;
}

/// Returns the shape of a Board, which is a tuple that has one.
inline std::optional<Shape> own_shape(py::handle value) {
  if (PyTuple_CheckExact(value.ptr()) || !PyTuple_Check(value.ptr())) {
    return std::nullopt;
  }
  static const py::handle name = PyUnicode_InternFromString("shape");
  const py::object own = py::getattr(value, name, py::none());
  std::array<int, 2> sides{};
  return copy_tiles(items_of(own.ptr()), sides) && std::ranges::max(sides) <= max_side
             ? std::optional(Shape(sides[0], sides[1]))
             : std::nullopt;
}

/// Reads a flat or nested tuple or list of tiles, which is how nearly all boards come, without the
/// cost of writing it as text. Anything else is left to the reader, which also words each error.
inline std::optional<Board> plain_board(py::handle value, std::optional<Shape> size) {
  const auto own = own_shape(value);
  const Shape shape = size.value_or(own.value_or(eight_puzzle));
  TileBuffer tiles;
  tiles.resize(shape.cell_count());
  const auto items = items_of(value.ptr());
  const bool is_copied =
      std::ssize(items) == shape.rows() ? copy_rows(items, tiles) : copy_tiles(items, tiles);
  try {
    return is_copied && own.value_or(shape) == shape
               ? std::optional(Board::from_tiles(shape, tiles))
               : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

inline bool is_array_for_a_board(py::handle value) {
  return PyObject_CheckBuffer(value.ptr()) != 0 && hasattr(value, "__array__") &&
         py::object(value.attr("ndim")) > py::int_(0) &&
         py::object(value.attr("size")) <= py::int_(max_board_cells);
}

inline py::object as_text_or_number(py::handle value) {
  if (PyUnicode_Check(value.ptr())) {
    return py::reinterpret_borrow<py::object>(value);
  }
  try {
    return imported("tilebase._reading", "as_text_or_number")(value);
  } catch (const py::error_already_set& error) {
    if (error.matches(package_class("InputError").object)) {
      throw InputError(ErrorCode::not_a_board, utf8_of(py::str(error.value())));
    }
    throw;
  }
}

/// Reads a board in any form, with the goal that its text may give it. Throws InputError.
// NOLINTNEXTLINE(misc-no-recursion): a list is no array.
inline InputBoard read_start(py::handle value, const ReadOptions& options) {
  if (const auto plain = options.blank.empty() ? plain_board(value, options.size) : std::nullopt) {
    return {.board = *plain, .goal = std::nullopt, .line = 1};
  }
  if (is_array_for_a_board(value)) {
    return read_start(value.attr("tolist")(), options);
  }
  const py::object simple = as_text_or_number(value);
  if (py::isinstance<py::int_>(simple)) {
    return {board_from_digits(simple.cast<std::int64_t>(), options), std::nullopt, 1};
  }
  return parse_start(utf8_of(simple), options);
}

/// Reads a board to ask this oracle about. Throws InputError if it has another size or goal.
inline Board board_for(const Oracle& oracle, py::handle value) {
  const Board& goal = oracle.goal();
  const InputBoard input = read_start(value, {.size = goal.shape()});
  if (input.goal && *input.goal != goal) {
    throw option_error("the text gives its board the goal {}, and the oracle's is {}",
                       goal_name(*input.goal), goal_name(goal));
  }
  return input.board;
}

/// Returns the error with the board's place in its batch put before the message.
inline InputError at_index(std::size_t index, const InputError& error) {
  return {error.code(), fmt::format("boards[{}]: {}", index, error.what()), error.facts()};
}

/// Reads each board of an iterable as `board_for` does. An error says which board is at fault.
inline std::vector<Board> boards_for(const Oracle& oracle, py::handle values) {
  if (py::isinstance<py::str>(values) || py::isinstance<py::bytes>(values) ||
      py::isinstance(values, package_class("Board").object) ||
      !py::isinstance<py::iterable>(values)) {
    throw option_error("a list of boards is expected here; put a single board in a list");
  }
  std::vector<Board> boards;
  const py::object rest = result_of([&] { return PyObject_GetIter(values.ptr()); });
  while (const py::object value = result_of([&] { return PyIter_Next(rest.ptr()); })) {
    try {
      boards.push_back(board_for(oracle, value));
    } catch (const InputError& error) {
      throw at_index(boards.size(), error);
    }
    let_python_run_at_times();
  }
  return boards;
}

/// Reads a goal's name or a board. The size is `size`, or else the board's own, or else 3x3.
inline Board read_goal(py::handle value, std::optional<Shape> size) {
  if (const auto plain = plain_board(value, size)) {
    return *plain;
  }
  const py::object simple = as_text_or_number(value);
  return py::isinstance<py::int_>(simple)
             ? board_from_digits(simple.cast<std::int64_t>(), {.size = size})
             : GoalChoice::parse(utf8_of(simple), {.size = size}).alone(size);
}

/// Calls a user's heuristic with the board's cells. It needs the GIL, and passes on what the
/// function raises. Throws InputError if the result is not a number.
inline double call_heuristic(py::handle function, const Board& board) {
  let_python_run_at_times();  // The function may be written in C.
  const py::tuple cells = cells_of(board);
  const py::object result =
      result_of([&] { return PyObject_CallOneArg(function.ptr(), cells.ptr()); });
  const double estimate = PyFloat_AsDouble(result.ptr());
  if (estimate == -1 && PyErr_Occurred() != nullptr) {
    PyErr_Clear();
    throw InputError(ErrorCode::bad_estimate,
                     fmt::format("the heuristic returned {} for {}, which is not a number",
                                 short_repr(result), to_string(board)));
  }
  return estimate;
}

/// Returns the memory for an array, and its items, which are yet to be written.
template <typename Item>
std::pair<py::bytearray, std::span<Item>> new_array(std::size_t count) {
  const py::bytearray bytes(nullptr, count * sizeof(Item));
  return {bytes, {reinterpret_cast<Item*>(PyByteArray_AsString(bytes.ptr())), count}};
}

/// Returns the boards' cells as 64-bit integers, in which a user's arithmetic cannot wrap round.
inline py::bytearray array_of(std::span<const Board> boards) {
  const int cells = boards.empty() ? 0 : boards.front().shape().cell_count();
  const auto [bytes, all] = new_array<std::int64_t>(boards.size() * cells);
  for (auto next = all.begin(); const Board& board : boards) {
    const auto next_of_word = [word = cells > max_cells ? 0 : board.word()]() mutable {
      return std::exchange(word, word >> 4U) & 0xFU;
    };
    next = cells > max_cells ? std::ranges::copy(board.tiles(), next).out
                             : std::generate_n(next, cells, next_of_word);
  }
  return bytes;
}

/// Wraps a user's heuristic, which `own_heuristic` has made to take and give the memory of arrays.
/// A call needs the GIL.
inline EstimateAll taking_arrays(py::handle function) {
  return [function](std::span<const Board> boards) {
    const Callable call{py::reinterpret_borrow<py::object>(function)};
    const py::buffer_info result = py::buffer(call(array_of(boards))).request();
    const auto* first = static_cast<const double*>(result.ptr);
    return std::vector(first, first + result.size);
  };
}

}  // namespace tilebase::python
