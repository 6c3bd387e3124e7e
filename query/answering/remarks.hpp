#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "answering/context.hpp"

namespace tilebase::cli {

/// Remarks watches the boards of a run for two signs that their goal is not the one that was meant.
class Remarks {
 public:
  void add(const InputBoard& input, const Board& goal) {
    ++in_input_;
    may_be_a_pair_ = may_be_a_pair_ && !input.goal;
    if (!other_goals_.empty()) {
      add_unsolvable(input.board, goal);
    }
  }
  void add_error() { may_be_a_pair_ = false; }

  /// Ends an input, and tells whether it held just two boards, which may be a start and its goal.
  bool end_input() {
    const bool has_two = std::exchange(in_input_, 0) == 2;
    return std::exchange(may_be_a_pair_, true) && has_two;
  }

  /// Names the goal that all the boards reach, if there are many and none reaches its own.
  void finish() const;

 private:
  void add_unsolvable(const Board& board, const Board& goal);

  std::uint64_t in_input_ = 0;
  bool may_be_a_pair_ = true;
  std::uint64_t unsolvable_ = 0;
  std::optional<Board> last_goal_;
  std::vector<NamedGoal> other_goals_{named_goals.begin(), named_goals.end()};
};

}  // namespace tilebase::cli
