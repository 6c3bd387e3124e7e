#include "answering/remarks.hpp"

#include <fmt/format.h>

#include "cli/shared_options.hpp"
#include "cli/terminal.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {

void Remarks::add_unsolvable(const InputBoard& input) try {
  const Board& board = input.board;
  const bool has_last_goal =
      last_goal_ && (input.goal ? input.goal == last_goal_
                                : last_goal_is_usual_ && last_goal_->shape() == board.shape());
  if (!has_last_goal) {
    last_goal_ = input.goal ? *input.goal : context_.goal.for_shape(board.shape());
    last_goal_is_usual_ = !input.goal;
    // The boards that miss one goal all reach each other, so the first stands for the rest.
    std::erase_if(other_goals_, [&](const NamedGoal& named) {
      return !is_solvable(board, named.board(board.shape()));
    });
  }
  if (is_solvable(board, *last_goal_)) {
    other_goals_.clear();
  }
  ++unsolvable_;
} catch (const InputError&) {
  other_goals_.clear();  // The goal is of another size, which the board's answer will say.
}

void Remarks::end_input(const std::string& name) {
  if (may_be_a_pair_ && has_two_boards() && !context_.arguments.has(goal_option)) {
    note(fmt::format(
        "{}: these are read as two boards; if they are a start and its goal, give --pairs", name));
  }
  forget_input();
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
