#pragma once

#include <string>

#include "tilebase/search/search.hpp"
#include "tilebase/support/names.hpp"

namespace tilebase {

inline constexpr Names<Algorithm, 6> algorithm_names{
    {"astar", "bfs", "dfs", "ids", "idastar", "greedy"}};
inline constexpr Names<Heuristic, 3> heuristic_names{{"misplaced", "manhattan", "linear-conflict"}};
inline constexpr Names<Ties, 2> ties_names{{"deepest", "fifo"}};
inline constexpr Names<GoalTest, 2> goal_test_names{{"expansion", "generation"}};
inline constexpr Names<Outcome, 3> outcome_names{{"solved", "unsolvable", "limit"}};

/// "bfs", or "astar:manhattan".
inline std::string search_name(const SearchOptions& options) {
  std::string name(algorithm_names.of(options.algorithm));
  if (is_informed(options.algorithm)) {
    name.append(":").append(heuristic_names.of(options.heuristic));
  }
  return name;
}

}  // namespace tilebase
