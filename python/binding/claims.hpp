#pragma once

#include "arguments.hpp"
#include "tilebase/report/remedies.hpp"

namespace tilebase::python {

/// A Reply is what a user's solver returned or raised, as the package's own Reply describes it.
struct Reply {
  /// It needs the GIL.
  Reply(const Oracle& oracle, py::handle reply);

  /// This is an AnswerKind's name, or else "timeout", "crash" or "unreadable".
  std::string kind;
  std::string text;    ///< This is the answer, or the traceback of a crash.
  std::string detail;  ///< This says why there is no answer.
  std::vector<Board> boards;

  [[nodiscard]] Claim claim(const Oracle& oracle, const Board& start, AnswerFormat format) const;
};

/// Reads the keywords `notation`, `form` and `unsolvable_text`.
AnswerFormat answer_format(const Arguments& arguments);

std::string spell_keyword(std::string_view name, std::string_view value);

inline constexpr Spelling as_keywords{spell_keyword, " and "};

/// Returns the moves of the claim up to the first illegal one, or null if it has no moves.
Json legal_moves(const Trial& trial, Notation notation);

}  // namespace tilebase::python
