#pragma once

#include <algorithm>
#include <array>

#include "tilebase/search/problem.hpp"

namespace tilebase {

// A move shifts one tile, so a child's estimate can be had from its parent's far faster than from
// scratch. The search loops are templates on a heuristic in this form. It names the `State` that
// stands for a board and the type of an `Estimate`. It has `after`, which gives a child's estimate,
// and `f`, which adds an estimate to the cost of a path. `Dispatcher::run` in search.cpp picks one.

/// The built-in heuristics work on packed boards, and give small whole numbers.
struct PackedHeuristic {
  using State = PackedBoard;
  using Estimate = std::uint8_t;

  static State state_of(const Board& board) { return board.packed(); }
  static int f(int g, int h) { return g + h; }
};

/// The uninformed searches estimate 0 for every board.
struct ZeroHeuristic : PackedHeuristic {
  static Estimate after(int /*h*/, State /*parent*/, State /*child*/) { return 0; }
};

/// Misplaced tiles and Manhattan distance are both sums of a cost for each tile on its cell.
class TileCosts : public PackedHeuristic {
 public:
  TileCosts(Heuristic heuristic, const Board& goal) {
    for (const Cell home : goal.shape().cells()) {
      for (const Cell cell : goal.shape().cells()) {
        const int steps = goal.shape().steps_between(cell, home);
        costs_[number(goal.at(home))][number(cell)] =
            static_cast<Estimate>(heuristic == Heuristic::misplaced && steps > 0 ? 1 : steps);
      }
    }
  }

  [[nodiscard]] int of(State board) const {
    int sum = 0;
    for (const Cell cell : board.shape().cells()) {
      sum += costs_[number(board.at(cell))][number(cell)];
    }
    return sum - costs_[number(Tile::blank)][number(board.blank())];
  }

  [[nodiscard]] Estimate after(int h, State parent, State child) const {
    const auto& costs = costs_[number(parent.at(child.blank()))];
    return static_cast<Estimate>(h + costs[number(parent.blank())] - costs[number(child.blank())]);
  }

 private:
  std::array<std::array<Estimate, max_cells>, max_cells> costs_{};
};

class LinearConflict : public PackedHeuristic {
 public:
  explicit LinearConflict(const Board& goal) : manhattan_(Heuristic::manhattan, goal) {
    for (const Cell cell : goal.shape().cells()) {
      homes_[number(goal.at(cell))] = cell;
    }
  }

  /// A tile can be in conflict only in its home row and home column. A sideways move changes no
  /// order in a row, so only the home column is counted again. For a vertical move it is the row.
  [[nodiscard]] Estimate after(int h, State parent, State child) const {
    const Shape shape = parent.shape();
    const Cell home = homes_[number(parent.at(child.blank()))];
    const bool in_row = shape.row(parent.blank()) != shape.row(child.blank());
    const int line = in_row ? shape.row(home) : shape.column(home);
    const int change = tiles_leaving(child, in_row, line) - tiles_leaving(parent, in_row, line);
    return static_cast<Estimate>(manhattan_.after(h, parent, child) + (2 * change));
  }

 private:
  /// Does `Axis::conflicts` of heuristic.cpp for one line. Its list `ends` is a set of bits here.
  [[nodiscard]] int tiles_leaving(State board, bool in_row, int line) const {
    const Shape shape = board.shape();
    unsigned ends = 0;
    int leaving = 0;
    for (int i = 0; i < (in_row ? shape.columns() : shape.rows()); ++i) {
      const Tile tile = board.at(in_row ? shape.cell(line, i) : shape.cell(i, line));
      const Cell home = homes_[number(tile)];
      if (tile != Tile::blank && (in_row ? shape.row(home) : shape.column(home)) == line) {
        const unsigned own = 1U << number(home);
        const unsigned later = ends & -own;
        ends ^= own | (later & -later);
        leaving += later != 0 ? 1 : 0;
      }
    }
    return leaving;
  }

  TileCosts manhattan_;
  std::array<Cell, max_cells> homes_{};
};

/// AnyHeuristic gives any estimate this form, by making it afresh for each child. It serves users'
/// heuristics, other metrics, and boards that are too large to pack.
struct AnyHeuristic {
  using State = Board;
  using Estimate = double;

  const Problem& problem;
  bool is_put_off = false;  ///< The frontier will make the estimates, many at a time.

  static State state_of(const Board& board) { return board; }
  [[nodiscard]] Estimate after(double /*h*/, const State& /*parent*/, const State& child) const {
    return is_put_off ? 0 : problem.estimate_of(child);
  }
};

/// Gives a heuristic a weight. An estimate below 0 counts as 0, or the goal could be taken
/// early by way of a long path.
template <typename Base>
struct Weighted : Base {
  double weight;

  [[nodiscard]] double f(int g, double h) const { return g + (weight * std::max(h, 0.0)); }
};

}  // namespace tilebase
