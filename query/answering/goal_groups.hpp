#pragma once

#include <algorithm>
#include <vector>

#include "tilebase/tilebase.hpp"

namespace tilebase::cli {

/// A GoalGroup is a goal, and those of the given boards that have it. Each group gets one report.
struct GoalGroup {
  Board goal;
  std::vector<InputBoard> inputs = {};

  /// Returns the boards in their order, without repeats.
  [[nodiscard]] std::vector<Board> boards() const {
    std::vector<Board> boards;
    for (const InputBoard& input : inputs) {
      if (std::ranges::count(boards, input.board) == 0) {
        boards.push_back(input.board);
      }
    }
    return boards;
  }

  /// Returns the kept fields of the counterexample's record, or else of the only record.
  [[nodiscard]] KeptFields kept(const SolverReport& report) const {
    const auto shown = std::ranges::find_if(inputs, [&](const InputBoard& input) {
      return report.counterexample ? input.board == report.counterexample->board
                                   : inputs.size() == 1;
    });
    return shown != inputs.end() ? shown->kept : KeptFields();
  }
};

/// Groups boards that all have goals, in the order in which the goals first come.
inline std::vector<GoalGroup> group_by_goal(std::span<const InputBoard> inputs) {
  std::vector<GoalGroup> groups;
  for (const InputBoard& input : inputs) {
    auto group = std::ranges::find(groups, input.goal, &GoalGroup::goal);
    group = group != groups.end() ? group : groups.insert(group, {.goal = input.goal.value()});
    group->inputs.push_back(input);
  }
  return groups;
}

}  // namespace tilebase::cli
