#pragma once

#include <optional>
#include <queue>
#include <string>
#include <unordered_map>

/// Stands in for your solver: the blank's moves, or nothing if the board is unsolvable.
inline std::optional<std::string> solve(const std::string& start) {
  std::unordered_map<std::string, std::string> paths{{start, ""}};
  for (std::queue<std::string> queue({start}); !queue.empty(); queue.pop()) {
    const std::string& board = queue.front();
    if (board == "123456780") {
      return paths[board];
    }
    const auto blank = static_cast<int>(board.find('0'));
    for (const auto& [move, step] : {std::pair('U', -3), {'D', 3}, {'L', -1}, {'R', 1}}) {
      const int cell = blank + step;
      if (cell >= 0 && cell < 9 && (cell / 3 == blank / 3 || cell % 3 == blank % 3)) {
        std::string after = board;
        std::swap(after[blank], after[cell]);
        if (paths.emplace(after, paths[board] + move).second) {
          queue.push(after);
        }
      }
    }
  }
  return std::nullopt;
}
