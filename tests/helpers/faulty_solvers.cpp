#include "helpers/faulty_solvers.hpp"

#include <algorithm>
#include <queue>
#include <tuple>
#include <utility>

#include "tilebase/puzzle/board_set.hpp"
#include "tilebase/search/search.hpp"
#include "tilebase/table/lehmer.hpp"

namespace tilebase::test {
namespace {

enum class Fault : std::uint8_t {
  none,
  counts_blank,
  squared,
  weighted,
  no_g,
  g_is_boards_seen,
  ignores_cheaper_path,
  overwrites_parent,
  wraps_rows
};

class AStar {
 public:
  AStar(const Board& goal, Fault fault) : goal_(goal), fault_(fault) {
    for (const Cell cell : eight_puzzle.cells()) {
      homes_.at(number(goal.at(cell))) = cell;
    }
  }

  std::optional<Path> solve(const Board& start) {
    node_of(start).g = 0;
    for (open_.emplace(0, 0, start.word()); !open_.empty();) {
      const Board board = Board::from_word(eight_puzzle, std::get<2>(open_.top()));
      open_.pop();
      if (board == goal_) {
        return path_from(start);
      }
      if (!std::exchange(node_of(board).is_closed, true)) {
        expand(board);
      }
    }
    return std::nullopt;
  }

 private:
  struct Node {
    int g = -1;  ///< This is negative until the board is reached.
    Cell parents_blank = {};
    Move move = {};
    bool is_closed = false;
  };

  Node& node_of(const Board& board) { return nodes_[number(rank(board))]; }

  void expand(const Board& board) {
    const int g = fault_ == Fault::g_is_boards_seen ? ++expanded_ : node_of(board).g + 1;
    for (const Move move : all_moves) {
      const auto next = moved(board, move);
      Node& known = node_of(next.value_or(board));
      if (known.is_closed) {
        continue;
      }
      if (known.g < 0 || (g < known.g && fault_ != Fault::ignores_cheaper_path)) {
        known = {.g = g, .parents_blank = board.blank(), .move = move};
        open_.emplace(-((fault_ == Fault::no_g ? 0 : g) + estimate(next.value())), --order_,
                      next->word());
      } else if (fault_ == Fault::overwrites_parent) {
        known = {.g = known.g, .parents_blank = board.blank(), .move = move};
      }
    }
  }

  [[nodiscard]] std::optional<Board> moved(const Board& board, Move move) const {
    const int cell = number(board.blank()) + (move == Move::left ? -1 : 1);
    const bool sideways = move == Move::left || move == Move::right;
    if (fault_ == Fault::wraps_rows && sideways && cell >= 0 && cell < eight_puzzle.cell_count()) {
      return board.slid_from(static_cast<Cell>(cell));
    }
    return board.moved(move);
  }

  [[nodiscard]] double estimate(const Board& board) const {
    int sum = 0;
    for (const Cell cell : eight_puzzle.cells()) {
      const int steps = eight_puzzle.steps_between(cell, homes_.at(number(board.at(cell))));
      if (cell != board.blank() || fault_ == Fault::counts_blank) {
        sum += fault_ == Fault::squared ? steps * steps : steps;
      }
    }
    return fault_ == Fault::weighted ? 1.2 * sum : sum;
  }

  Path path_from(const Board& start) {
    Path path;
    for (Board board = goal_; board != start;
         board = board.slid_from(node_of(board).parents_blank)) {
      path.push_back(node_of(board).move);
    }
    std::ranges::reverse(path);
    return path;
  }

  Board goal_;
  Fault fault_;
  std::array<Cell, max_cells> homes_{};
  std::vector<Node> nodes_ = std::vector<Node>(factorial[eight_puzzle.cell_count()]);
  std::priority_queue<std::tuple<double, int, std::uint64_t>> open_;  ///< Ties first in, first out.
  int order_ = 0;
  int expanded_ = 0;
};

Solve astar(const Board& goal, Fault fault) {
  return [=](const Board& board) {
    return is_solvable(board, goal) ? AStar(goal, fault).solve(board) : std::nullopt;
  };
}

// NOLINTNEXTLINE(misc-no-recursion)
bool descend(const Board& board, int left, BoardSet& visited, Path& path) {
  if (board == blank_last() || left == 0) {
    return board == blank_last();
  }
  for (const Move move : all_moves) {
    if (const auto next = board.moved(move); next && visited.insert(*next)) {
      path.push_back(move);
      if (descend(*next, left - 1, visited, path)) {
        return true;
      }
      path.pop_back();
    }
  }
  return false;
}

std::optional<Path> deepen_with_visited_set(const Board& board) {
  Path path;
  for (int depth = 0; is_solvable(board, blank_last()); ++depth) {
    BoardSet visited;
    visited.insert(board);
    if (descend(board, depth, visited, path)) {
      return path;
    }
  }
  return std::nullopt;
}

}  // namespace

Solve sound_solver(const Board& goal) { return astar(goal, Fault::none); }

std::vector<FaultySolver> faulty_solvers() {
  const Board goal = blank_last();
  const auto sound = [](const Board& board, const Board& target) {
    SearchResult result = search(board, target);
    return result.outcome == Outcome::solved ? std::optional(std::move(result.moves))
                                             : std::nullopt;
  };
  return {
      {"the blank counted in Manhattan", goal, astar(goal, Fault::counts_blank)},
      {"squared distances", goal, astar(goal, Fault::squared)},
      {"h weighted by 1.2", goal, astar(goal, Fault::weighted)},
      {"g left out", goal, astar(goal, Fault::no_g), Cause::not_shortest, false},
      {"g is the number of boards seen", goal, astar(goal, Fault::g_is_boards_seen)},
      {"a cheaper path to a queued board ignored", goal, astar(goal, Fault::ignores_cheaper_path)},
      {"the parent overwritten by a worse one", goal, astar(goal, Fault::overwrites_parent)},
      {"a visited set in iterative deepening", goal, deepen_with_visited_set},
      {"moves that wrap round a row", goal, astar(goal, Fault::wraps_rows), Cause::row_wrap, false},
      {"parity that ignores the goal", spiral(),
       [=](const Board& b) { return is_solvable(b, goal) ? sound(b, spiral()) : std::nullopt; },
       Cause::parity, false},
      {"a depth cap of 30", goal,
       [=](const Board& b) {
         const auto path = sound(b, goal);
         return path && path->size() <= 30 ? path : std::nullopt;
       },
       Cause::depth_cap, false},
      {"the solved board mishandled", goal,
       [=](const Board& b) { return b == goal ? Path{Move::up, Move::down} : sound(b, goal); },
       Cause::solved_board, false},
      {"an unsolvable board reported as 0 moves", goal,
       [=](const Board& b) { return sound(b, goal).value_or(Path()); }, Cause::parity, false}};
}

std::vector<FaultySolver> faulty_solvers_with_costs() {
  const auto searching = [](SearchOptions options) -> Solve {
    options.metric = Metric::tile_number();
    return [=](const Board& board) {
      SearchResult result = search(board, blank_last(), options);
      return result.outcome == Outcome::solved ? std::optional(std::move(result.moves))
                                               : std::nullopt;
    };
  };
  const auto at_the_highest_price = [](const Board& board) {
    return 8 * estimate(Heuristic::manhattan, board, blank_last());
  };
  return {{"BFS taken for uniform-cost search", blank_last(),
           searching({.algorithm = Algorithm::bfs}), Cause::convention, false},
          {"the goal tested on generation", blank_last(),
           searching({.algorithm = Algorithm::ucs, .goal_test = GoalTest::generation}),
           Cause::not_shortest, false},
          {"every step priced as the dearest", blank_last(),
           searching({.user_heuristic = at_the_highest_price})}};
}

}  // namespace tilebase::test
