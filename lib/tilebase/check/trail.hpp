#pragma once

#include "tilebase/check/grade.hpp"

namespace tilebase {

/// A Trail is a path that a solver gives by printing the boards along it.
struct Trail {
  Claim claim;
  bool reaches_goal = false;
  /// This is set if it has only the start and the goal, which may be no more than the question.
  bool is_echo = false;
};

/// Tells quickly whether the text has the digits that a board of this shape needs.
bool may_hold_a_board(std::string_view text, Shape shape);

/// Returns the trails in a text, the likeliest first, and none if it has no board of this size.
///
/// The start may be left out, a board may be printed twice running, and the path may run backwards.
/// The start and the goal may be echoed before and after it. Whatever is no board is passed over.
/// If the goal is not given, or is not printed, the last board is taken for it.
std::vector<Trail> read_trails(const Board& start, const std::optional<Board>& goal,
                               std::string_view text, const ReadOptions& options);

}  // namespace tilebase
