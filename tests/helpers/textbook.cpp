#include "helpers/textbook.hpp"

#include <cstdlib>
#include <queue>
#include <tuple>

namespace tilebase::textbook {
namespace {

int manhattan(const State& state, const State& goal, int columns) {
  int sum = 0;
  for (int cell = 0; cell < std::ssize(state); ++cell) {
    const auto home = static_cast<int>(goal.find(state[cell]));
    if (state[cell] != 0) {
      sum += std::abs((cell / columns) - (home / columns)) +
             std::abs((cell % columns) - (home % columns));
    }
  }
  return sum;
}

}  // namespace

State state_of(const Board& board) {
  const auto tiles = board.tiles();
  return {tiles.begin(), tiles.end()};
}

std::vector<State> neighbours(const State& state, int columns) {
  const auto blank = static_cast<int>(state.find('\0'));
  std::vector<State> states;
  for (const int cell : {blank - columns, blank + columns, blank - 1, blank + 1}) {
    const bool in_line = cell / columns == blank / columns || cell % columns == blank % columns;
    if (cell >= 0 && cell < std::ssize(state) && in_line) {
      states.push_back(state);
      std::swap(states.back()[blank], states.back()[cell]);
    }
  }
  return states;
}

std::unordered_map<State, int> bfs(const Board& goal) {
  std::unordered_map<State, int> distances{{state_of(goal), 0}};
  for (std::queue<State> queue({state_of(goal)}); !queue.empty(); queue.pop()) {
    const int distance = distances[queue.front()];
    for (const State& next : neighbours(queue.front(), goal.shape().columns())) {
      if (distances.emplace(next, distance + 1).second) {
        queue.push(next);
      }
    }
  }
  return distances;
}

int astar(const Board& start, const Board& goal) {
  const int columns = goal.shape().columns();
  const State target = state_of(goal);
  std::unordered_map<State, int> costs{{state_of(start), 0}};
  std::priority_queue<std::tuple<int, int, State>> open;  // Least f first, then greatest g.
  open.emplace(0, 0, state_of(start));
  while (!open.empty()) {
    const auto [minus_f, g, state] = open.top();
    open.pop();
    if (state == target) {
      return g;
    }
    for (const State& next : neighbours(state, columns)) {
      if (const auto known = costs.find(next); known == costs.end() || g + 1 < known->second) {
        costs[next] = g + 1;
        open.emplace(-(g + 1 + manhattan(next, target, columns)), g + 1, next);
      }
    }
  }
  return -1;
}

}  // namespace tilebase::textbook
