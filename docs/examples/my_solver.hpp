#pragma once

#include <optional>
#include <queue>
#include <string>
#include <unordered_map>

inline std::unordered_map<std::string, std::string> search_from_the_goal() {
  std::unordered_map<std::string, std::string> paths{{"123456780", ""}};
  for (std::queue<std::string> queue({"123456780"}); !queue.empty(); queue.pop()) {
    const std::string& board = queue.front();
    const auto blank = static_cast<int>(board.find('0'));
    for (const auto& [way_back, step] : {std::pair('D', -3), {'U', 3}, {'R', -1}, {'L', 1}}) {
      const int cell = blank + step;
      if (cell >= 0 && cell < 9 && (cell / 3 == blank / 3 || cell % 3 == blank % 3)) {
        std::string before = board;
        std::swap(before[blank], before[cell]);
        if (paths.emplace(before, way_back + paths[board]).second) {
          queue.push(before);
        }
      }
    }
  }
  return paths;
}

/// Stands in for your solver: the blank's moves, or nothing if the board is unsolvable.
inline std::optional<std::string> solve(const std::string& start) {
  static const auto paths = search_from_the_goal();
  const auto found = paths.find(start);
  return found == paths.end() ? std::nullopt : std::optional(found->second);
}
