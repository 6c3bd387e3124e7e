#pragma once

#include "tilebase/check/grade.hpp"
#include "tilebase/notation/written_moves.hpp"

namespace tilebase {

/// A PathReading is a part of a text that can be read as a path.
struct PathReading {
  /// A path of a higher rank hides those of a lower one, which are then taken for discussion.
  enum class Rank : std::uint8_t {
    listed_options,  ///< These follow a label such as "legal moves:", and are never an answer.
    arrows,          ///< These may only point from one board to the next.
    unlabelled,
    labelled
  };

  Rank rank;
  AnswerKind kind;  ///< This is `steps` for a move on each line, and otherwise `moves`.
  std::vector<WrittenStep> steps;
  std::uint64_t count;
  std::string text;
  std::optional<WrittenMoves::Fault> fault = {};  ///< An item of its list cannot be read.
  /// The last line is where a program is asked to put its answer, so no label hides it.
  bool is_last_line = false;

  void append(const PathReading& more) {
    kind = AnswerKind::steps;
    steps.insert(steps.end(), more.steps.begin(), more.steps.end());
    count += more.count;
    text.append("\n").append(more.text);
    fault = fault ? fault : more.fault;
  }
};

/// A LengthReading is a number that a text gives as the length of its path.
struct LengthReading {
  std::uint64_t length;
  std::string text;
  /// This is set if it can mean nothing else. "depth" and "steps" may count other things.
  bool is_sure;
  /// This is set if its label does not speak of moves, so that it may count the boards instead.
  bool may_count_boards;
};

/// A text with more paths than this is not read to its end.
inline constexpr std::size_t most_paths_in_a_text = 100'000;

/// Readings are all the answers that the lines of a text could be, but for a trail of boards.
struct Readings {
  /// Takes text from `folded_output`.
  Readings(std::string_view text, Shape shape, Notation notation);

  [[nodiscard]] bool is_past_limit() const { return paths.size() > most_paths_in_a_text; }

  std::vector<PathReading> paths;
  std::vector<LengthReading> lengths;
  std::optional<std::string> unsolvable;  ///< This is a line which says that there is no path.
  /// This is a line with moves that belong to no path, so that a path may have been missed.
  std::optional<std::string> unread_moves;
  /// This is a line of numbers alone. Unless it belongs to a board, it may be tiles or cells moved.
  std::optional<std::string> unread_numbers;
  std::optional<WrittenMoves::Fault> fault;  ///< This says why a labelled path cannot be read.
  /// This is set by words such as "already solved", by a label such as "path:" with no value, or by
  /// an empty line among short ones.
  bool may_be_solved = false;
  bool ends_in_moves = false;  ///< This is set if the last line holds nothing but moves.
};

}  // namespace tilebase
