#pragma once

// The reader has three stages. `read_boards` cuts the input into lines and chooses their format.
// Every format yields Records. Then `make_board` turns each Record into a board or an error, and a
// Pairing gives the starts their goals.

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "tilebase/notation/labels.hpp"

namespace tilebase {

/// An ErrorMaker is called like `fmt::format`, and makes an error with its code and that cause.
struct ErrorMaker {
  ErrorCode code;

  template <typename... Values>
  InputError operator()(fmt::format_string<Values...> cause, Values&&... values) const {
    return {code, fmt::format(cause, std::forward<Values>(values)...)};
  }
};

inline constexpr ErrorMaker not_a_board{ErrorCode::not_a_board};
inline constexpr ErrorMaker bad_record{ErrorCode::bad_record};
inline constexpr ErrorMaker input_too_large{ErrorCode::input_too_large};
inline constexpr ErrorMaker ambiguous_size{ErrorCode::ambiguous_size};
inline constexpr ErrorMaker doubtful_goal{ErrorCode::doubtful_goal};

/// A SourceLine says where a row was written. It has the text too if the row was all of its line.
struct SourceLine {
  std::size_t number;
  std::string text = {};
};

/// A StatedSize is what a record or a reshape says of the size of its board.
struct StatedSize {
  std::optional<std::uint64_t> rows = {};
  std::optional<std::uint64_t> columns = {};
  std::optional<std::uint64_t> number = {};  ///< The side, the cells or the tiles.

  [[nodiscard]] bool is_empty() const { return !rows && !columns && !number; }

  /// Returns the shape that a flat board is tried in first.
  [[nodiscard]] std::optional<Shape> shape() const {
    const std::uint64_t height = rows.value_or(number.value_or(0));
    const std::uint64_t width = columns.value_or(number.value_or(0));
    const bool fits = std::min(height, width) >= 2 && std::max(height, width) <= max_side;
    return fits ? std::optional(Shape(static_cast<int>(height), static_cast<int>(width)))
                : std::nullopt;
  }

  /// Throws InputError if the board is of another size.
  void check(Shape shape) const {
    const auto is = [](std::optional<std::uint64_t> stated, int actual) {
      return !stated || std::cmp_equal(*stated, actual);
    };
    const bool is_side = is(number, shape.rows()) && is(number, shape.columns());
    if (!is(rows, shape.rows()) || !is(columns, shape.columns()) ||
        !(is_side || is(number, shape.cell_count()) || is(number, shape.cell_count() - 1))) {
      const auto error = rows.has_value() == columns.has_value() ? bad_record : ambiguous_size;
      throw error("the board reads as {}, which does not fit the size that is stated for it",
                  to_string(shape));
    }
  }
};

/// A Record is something that was written as one board, or as one start with its goal.
struct Record {
  std::size_t line;
  Role role = Role::none;
  Grid rows = {};
  std::vector<SourceLine> sources = {};  ///< If the rows came from several lines, these are they.
  std::string text = {};  ///< In place of rows, a field gives its board as text in any form.
  StatedSize size = {};
  std::optional<GoalChoice> goal = {};
  KeptFields kept = {};
  std::optional<InputError> fault = {};  ///< Set if it is known not to be a board.
};

inline Record faulty(std::size_t line, const InputError& fault, Role role = Role::none) {
  return {.line = line, .role = role, .fault = fault};
}

/// Makes a record of text that must be a board, or else the name of a goal.
Record record_of(std::string_view text, std::size_t line, Role role, const ReadOptions& options);

/// A ParsedRecord is a Record once it has been read. A goal that was given by name has no board.
struct ParsedRecord {
  std::size_t line;
  Role role = Role::none;
  std::optional<Board> board = {};
  std::optional<GoalChoice> goal = {};
  KeptFields kept = {};
  std::optional<InputError> fault = {};
  bool has_no_shape = false;   ///< Its cells stood in one row, under no size.
  bool may_lack_rows = false;  ///< Its rows stood on lines of their own, under no size.
};

ParsedRecord make_board(Record record, const ReadOptions& options);

/// Makes the error for a grid that has too many rows or columns.
InputError too_large(std::size_t rows, std::size_t columns);

/// Puts the blank into a grid that has a gap for it, or else sets the record's fault if the columns
/// do not show where the gap is.
void fill_gap(Record& record, const ReadOptions& options);

/// If boards come in pairs and the record is a line that holds both, this takes the goal out of it.
std::optional<Record> split_off_goal(Record& record, const ReadOptions& options);

/// Reads the one board in a field of a record, as `parse_board` does, with any goal that it brings.
/// Throws InputError, also if the board is not of the size.
InputBoard parse_field(std::string_view text, const StatedSize& size, const ReadOptions& options);

/// Restates the fault of a board as that of a goal, whose text may be empty if it is not at hand.
InputError bad_goal(std::string_view text, const InputError& fault);

/// Keys say which fields of a CSV row or a JSON object make its Record.
struct Keys {
  /// Throws InputError if two names have an equal claim to be the board, or the goal.
  Keys(std::span<const std::string> names, const ReadOptions& options,
       std::vector<std::size_t> board_cells = {}, std::vector<std::size_t> goal_cells = {});

  /// Adds the fields to a record, which may have a goal and more from an object around it.
  void fill(Record& record, std::span<const RecordField> fields, const ReadOptions& options) const;

  struct Named {
    std::size_t place;
    std::string name;
    bool is_known = false;  ///< If it holds a board, that is known not to be the goal.
  };

  std::vector<std::string> all;  ///< The name of each field.
  // A board or a goal takes one field, or one for each cell.
  std::vector<std::size_t> board;
  std::vector<std::size_t> goal;
  std::vector<Named> sizes;
  std::vector<Named> others;
  std::vector<std::optional<std::size_t>> kept;
};

}  // namespace tilebase
