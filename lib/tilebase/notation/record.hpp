#pragma once

// The reader has three stages. `read_boards` cuts the input into lines and chooses their Format.
// Every Format yields Records. Then `make_board` turns each Record into a board or an error, and a
// Pairing gives the starts their goals.

#include "tilebase/notation/labels.hpp"

namespace tilebase {

/// A SourceLine says where a row was written. It has the text too if the row was all of its line.
struct SourceLine {
  std::size_t number;
  std::string text = {};
};

/// A Record is something that was written as one board, or as one start with its goal.
struct Record {
  std::size_t line;
  Role role = Role::none;
  Grid rows = {};
  std::vector<SourceLine> sources = {};  ///< If the rows came from several lines, these are they.
  std::string text = {};  ///< In place of rows, a field gives its board as text in any form.
  std::optional<Shape> size = {};  ///< A flat board gets this shape, if it fits.
  std::optional<GoalChoice> goal = {};
  KeptFields kept = {};
  std::optional<InputError> fault = {};  ///< This is set if it is known not to be a board.
};

inline Record faulty(std::size_t line, const std::string& cause,
                     ErrorCode code = ErrorCode::not_a_board) {
  return {.line = line, .fault = InputError(code, cause)};
}

/// Makes a record of text that must be a board, or else the name of a goal.
Record record_of(std::string_view text, std::size_t line, Role role, const ReadOptions& options);

/// A Reading is a Record once it has been read. A goal that was given by name has no board.
struct Reading {
  std::size_t line;
  Role role = Role::none;
  std::optional<Board> board = {};
  std::optional<GoalChoice> goal = {};
  KeptFields kept = {};
  std::optional<InputError> fault = {};
};

Reading make_board(Record record, const ReadOptions& options);

/// Makes the error for a grid that has too many rows or columns.
InputError too_large(std::size_t rows, std::size_t columns);

/// Puts the blank into a grid that has a gap for it, or else sets the record's fault if the columns
/// do not show where the gap is. Returns true if the gap was at the end of a line with no space
/// there to show it, since the row could also have lost its blank from anywhere.
bool fill_gap(Record& record, const ReadOptions& options);

/// If boards come in pairs and the record is a line that holds both, this takes the goal out of it.
std::optional<Record> split_off_goal(Record& record, const ReadOptions& options);

/// Reads the one board in a field of a record, as `parse_board` does, with any goal that it brings.
/// A flat board gets the size if that fits it, unless the options have one. Throws InputError.
InputBoard parse_field(std::string_view text, std::optional<Shape> size,
                       const ReadOptions& options);

/// Restates the fault of a board as that of a goal, whose text may be empty if it is not at hand.
InputError bad_goal(std::string_view text, const InputError& fault);

/// Keys say which fields of a CSV row or a JSON object make its Record.
struct Keys {
  /// Throws InputError if two names have an equal claim to be the board, or the goal.
  Keys(std::span<const std::string> names, const ReadOptions& options,
       std::vector<std::size_t> board_cells = {}, std::vector<std::size_t> goal_cells = {});

  /// Adds the fields to a record, which may have a goal and more from an object around it.
  /// Returns a note if a field whose name suggests a goal is ignored.
  std::optional<std::string> fill(Record& record, std::span<const RecordField> fields,
                                  const ReadOptions& options) const;

  // A board or a goal takes one field, or one for each cell.
  std::vector<std::size_t> board;
  std::vector<std::size_t> goal;
  std::vector<std::pair<std::size_t, std::string>> possible_goals;
  bool has_weak_key =
      false;  ///< The board is under a key such as `initial`, which others win over.
  std::optional<std::size_t> size;
  std::vector<std::optional<std::size_t>> kept;
};

}  // namespace tilebase
