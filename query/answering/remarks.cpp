#include "answering/remarks.hpp"

#include <fmt/format.h>

#include "cli/shared_options.hpp"
#include "cli/terminal.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {

void Remarks::add_unsolvable(const Board& board, const Board& goal) {
  // The boards that miss one goal all reach each other, so the first stands for the rest.
  if (std::exchange(last_goal_, goal) != goal) {
    std::erase_if(other_goals_, [&](const NamedGoal& named) {
      return !is_solvable(board, named.board(board.shape()));
    });
  }
  if (is_solvable(board, goal)) {
    other_goals_.clear();
  }
  ++unsolvable_;
}

void Remarks::finish() const {
  constexpr std::uint64_t too_many_for_chance = 5;
  if (unsolvable_ >= too_many_for_chance && !other_goals_.empty()) {
    note(fmt::format(
        "all {0} are unsolvable, but they all reach {1}; if that is the goal, give --goal {1}",
        counted(unsolvable_, "board"), other_goals_.front().name));
  }
}

}  // namespace tilebase::cli
