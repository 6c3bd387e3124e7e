#include "answering/goal_groups.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "answering/input.hpp"

namespace tilebase::cli {

std::vector<Board> GoalGroup::boards() const {
  std::vector<Board> boards;
  std::unordered_set<Board> seen;
  for (const InputBoard& input : inputs) {
    if (seen.insert(input.board).second) {
      boards.push_back(input.board);
    }
  }
  return boards;
}

std::vector<GoalGroup> read_goal_groups(const Context& context, std::span<const std::string> texts,
                                        KeptColumns& kept) {
  std::vector<GoalGroup> groups;
  std::unordered_map<Board, std::size_t> places;
  read_every_board(context, texts, kept, [&](const InputBoard& input) {
    const auto [place, is_new] = places.emplace(input.goal.value(), groups.size());
    if (is_new) {
      groups.push_back({.goal = *input.goal});
    }
    groups[place->second].inputs.push_back(input);
  });
  if (groups.empty()) {
    groups.push_back({.goal = context.goal_alone()});
  }
  return groups;
}

}  // namespace tilebase::cli
