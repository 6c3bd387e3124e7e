#pragma once

#include <span>

#include "tilebase/check/solver_check.hpp"

namespace tilebase {

/// A Convention is another way to read a solver's answers, with the trials as they then stand.
struct Convention {
  std::string reading;  ///< This continues "read ...", as in "as the tile's moves".
  std::string_view remedy;
  Rereading setting;
  Board goal;
  std::vector<Trial> trials;
};

/// Returns the first reading that mends a failure, spoils no pass, and leaves no answer on a
/// solvable board illegal, astray or unreadable. Paths may stay too long, and the solved board may
/// stay wrong, since a solver can have a real fault as well. Throws Stopped.
std::optional<Convention> find_convention(const Oracle& oracle, std::span<const Trial> trials,
                                          const AnswerFormat& format);

/// Returns the words that the solver has for "unsolvable", if it gives them on every unsolvable
/// board that it fails, and on no other board.
std::optional<std::string> own_words_for_unsolvable(const Board& goal,
                                                    std::span<const Trial> trials);

/// Returns the part of a claim that a verdict depends on, which is quick to copy.
inline Claim without_text(const Claim& claim) {
  return {.kind = claim.kind,
          .moves = claim.moves,
          .length = claim.length,
          .is_order_of_expansion = claim.is_order_of_expansion};
}

inline bool has_passed(const Trial& trial) { return trial.grade.verdict == Verdict::optimal; }

}  // namespace tilebase
