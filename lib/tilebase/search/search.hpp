#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "tilebase/puzzle/board.hpp"
#include "tilebase/puzzle/outcome.hpp"
#include "tilebase/search/heuristic.hpp"
#include "tilebase/stop.hpp"

namespace tilebase {

enum class Algorithm : std::uint8_t { astar, bfs, dfs, ids, idastar, greedy };

/// Which of the equally good nodes A* and greedy search take first.
enum class Ties : std::uint8_t { deepest, fifo };

/// When the uninformed searches test for the goal. The informed ones always do on expansion.
enum class GoalTest : std::uint8_t { expansion, generation };

using MoveOrder = std::array<Move, all_moves.size()>;

constexpr bool is_informed(Algorithm algorithm) {
  return algorithm == Algorithm::astar || algorithm == Algorithm::idastar ||
         algorithm == Algorithm::greedy;
}

constexpr bool is_optimal(Algorithm algorithm) {
  return algorithm != Algorithm::dfs && algorithm != Algorithm::greedy;
}

/// The searches that remember boards stop within about 400 MB; the others, within seconds.
constexpr std::uint64_t default_max_nodes(Algorithm algorithm) {
  return algorithm == Algorithm::ids || algorithm == Algorithm::idastar ? 100'000'000 : 4'000'000;
}

struct SearchOptions {
  Algorithm algorithm = Algorithm::astar;
  Heuristic heuristic = Heuristic::manhattan;
  /// The order in which moves are tried, each once. ULDR by default, and RDLU for DFS.
  std::optional<MoveOrder> order = {};
  Ties ties = Ties::deepest;
  GoalTest goal_test = GoalTest::expansion;
  /// The most boards to expand; `default_max_nodes` if not given.
  std::optional<std::uint64_t> max_nodes = {};
  /// Whether to recognise an unsolvable board by parity, without searching.
  bool parity_check = true;
  /// Ends the search early, with the outcome `limit`.
  Stop stop = {};
};

struct Counters {
  std::uint64_t expanded = 0;   ///< Boards whose successors were produced; the goal is not one.
  std::uint64_t generated = 0;  ///< Their legal moves, with duplicates and the move back.
  std::uint64_t enqueued = 0;   ///< Successors put on the frontier.
  std::uint64_t max_frontier = 0;

  bool operator==(const Counters&) const = default;
};

struct SearchResult {
  Outcome outcome = Outcome::unsolvable;
  Path moves = {};
  std::optional<int> estimate = {};  ///< The heuristic at the start, for an informed search.
  Counters counters = {};
  double seconds = 0;
};

/// One live search. It uses no table, nor the tables' ranking, so that each can check the other.
/// Throws InputError if the sizes differ. May be called from several threads at once.
SearchResult search(const Board& start, const Board& goal, const SearchOptions& options = {});

}  // namespace tilebase
