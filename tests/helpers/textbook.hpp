#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "tilebase/puzzle/board.hpp"

// Search as a first course writes it, on strings. It shares no code with the product, so it is both
// the tests' second opinion and the benchmarks' baseline.
namespace tilebase::textbook {

/// A character for each cell, with the value of its tile.
using State = std::string;

State state_of(const Board& board);
std::vector<State> neighbours(const State& state, int columns);

std::unordered_map<State, int> bfs(const Board& goal);

/// With the Manhattan distance. Returns the length of a shortest path, or -1.
int astar(const Board& start, const Board& goal);

}  // namespace tilebase::textbook
