#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>

namespace tilebase {

/// An ErrorCode says what went wrong, so that a program need not read the message. The names in
/// brackets are the facts that an error with this code has. Later releases may add codes and facts.
enum class ErrorCode : std::uint8_t {
  other,               ///< The error was made without a code, which the library never does.
  bad_size,            ///< The text or the numbers are not a size [size].
  size_too_large,      ///< The size is past the limit of this call [size, cells].
  not_a_board,         ///< The text or the tiles are not a board, for a cause not listed below.
  unknown_symbol,      ///< A symbol is no tile, and may be meant as the blank [symbol].
  no_blank,            ///< The tiles count from 1, so the highest may be the blank [tile].
  ambiguous_size,      ///< A flat list of cells fits several sizes [cells].
  unknown_size,        ///< A flat list of cells fits no size that is assumed [cells].
  unexpected_size,     ///< The board is not of the size that the caller gave [size, expected].
  goal_of_other_size,  ///< A board and its goal differ in size [size, expected].
  count_or_board,      ///< A lone number counts no boards, and may be a board itself [count].
  bad_record,         ///< A row of CSV or a JSON value is malformed, or has no clear board [field].
  input_too_large,    ///< The input is past a limit of length or of nesting.
  not_utf8,           ///< The bytes are not UTF-8 text.
  transposed_list,    ///< Source code transposes the list, or fills a matrix with it by columns.
  header_or_board,    ///< The first line counts from 0, as a header or a board may [cells].
  more_than_a_board,  ///< A line holds more than one board's cells.
  goal_after_start,   ///< A goal follows a start that has been passed on already.
  doubtful_goal,      ///< Something that was not read as its goal may be meant as one [field].
  bad_move,           ///< The text is not the moves, or the kind of answer, that was expected.
  ambiguous_answer,   ///< Two claims disagree. Each is named by its AnswerKind [first, second].
  tile_for_direction,  ///< A tile's number stands where a direction was expected.
  illegal_move,        ///< The move would take the blank off the board [board, move].
  bad_option,          ///< A field of the options has a value that it cannot take [option].
  bad_estimate,        ///< A heuristic gave too few numbers, or one that is not finite.
  no_table,            ///< No table can give the distances of this size [size].
  no_complete_table,   ///< The size has no table with an entry for every board [size].
  too_many,            ///< The request is for too many boards, cells or tables [limit].
  search_limit,        ///< A search reached its limit of nodes or of depth.
  stop_requested,      ///< The work was ended through the token of its Stop.
  out_of_time,         ///< The work was ended by the deadline of its Stop.
  database_missing,    ///< This code and the next six are those of a DatabaseError [path, cause].
  database_unreadable,
  database_empty,
  database_foreign,
  database_too_new,
  database_damaged,
  database_unwritable
};

/// Error is the base of all that the library throws. `what()` tells a person what is wrong. What to
/// do about it depends on the program, which words that advice from the code and the facts.
/// An unsolvable board and a search that reached its limit are results, not errors.
class Error : public std::runtime_error {
 public:
  using Facts = std::map<std::string, std::string>;

  using std::runtime_error::runtime_error;

  Error(ErrorCode code, const std::string& message, const Facts& facts = {})
      : std::runtime_error(message), code_(code), facts_(std::make_shared<Facts>(facts)) {}

  [[nodiscard]] ErrorCode code() const { return code_; }

  /// Returns the facts by name. An error in the text of a goal also has that text, as `goal`.
  [[nodiscard]] Facts facts() const { return facts_ ? *facts_ : Facts(); }

 private:
  ErrorCode code_ = ErrorCode::other;
  std::shared_ptr<const Facts> facts_;  ///< Sharing them means that copying an error cannot throw.
};

/// An InputError means that text is not a board, move or size, or that a request cannot be met.
class InputError : public Error {
 public:
  using Error::Error;
};

/// Stopped is thrown when a Stop ends work whose result cannot say so. See <tilebase/stop.hpp>.
class Stopped : public Error {
 public:
  using Error::Error;
};

/// A DatabaseError means that a database cannot be used. The message names the file and the cause.
class DatabaseError : public Error {
 public:
  using Error::Error;
};

}  // namespace tilebase
