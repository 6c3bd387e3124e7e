#pragma once

#include <optional>
#include <vector>

#include "answering/context.hpp"

namespace tilebase::cli {

/// Remarks watches the boards of a run for two signs that their goal is not the one that was meant.
class Remarks {
 public:
  explicit Remarks(const Context& context) : context_(context) {}

  void add(const InputBoard& input) {
    ++in_input_;
    may_be_a_pair_ = may_be_a_pair_ && !input.goal;
    if (!other_goals_.empty()) {
      add_unsolvable(input);
    }
  }
  void add_error() { may_be_a_pair_ = false; }

  [[nodiscard]] bool has_two_boards() const { return in_input_ == 2; }

  /// Names --pairs if this input held just two boards, which may be a start and its goal.
  void end_input(const std::string& name);

  /// Ends an input with no such note.
  void forget_input() {
    in_input_ = 0;
    may_be_a_pair_ = true;
  }

  /// Names the goal that all the boards reach, if there are many and none reaches its own.
  void finish() const;

 private:
  void add_unsolvable(const InputBoard& input);

  const Context& context_;
  std::uint64_t in_input_ = 0;
  bool may_be_a_pair_ = true;
  std::uint64_t unsolvable_ = 0;
  std::optional<Board> last_goal_;
  bool last_goal_is_usual_ = false;
  std::vector<NamedGoal> other_goals_{named_goals.begin(), named_goals.end()};
};

}  // namespace tilebase::cli
