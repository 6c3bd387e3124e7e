#pragma once

#include <array>
#include <cstdint>

#include "tilebase/search/heuristic.hpp"

namespace tilebase {

// An estimator gives a board's estimate from nothing (`of`), or from its parent's (`after`).

/// A heuristic that is a sum over the tiles of a cost for the cell that each is on.
class TileCosts {
 public:
  TileCosts(Heuristic heuristic, const Board& goal);

  [[nodiscard]] int of(const Board& board) const;

  [[nodiscard]] int after(int estimate, const Board& parent, const Board& child) const {
    const auto& costs = costs_[number(parent.at(child.blank()))];
    return estimate + costs[number(parent.blank())] - costs[number(child.blank())];
  }

 private:
  std::array<std::array<std::uint8_t, max_cells>, max_cells> costs_{};
};

class LinearConflict {
 public:
  explicit LinearConflict(const Board& goal);

  [[nodiscard]] int of(const Board& board) const;
  [[nodiscard]] int after(int estimate, const Board& parent, const Board& child) const;

 private:
  enum class Axis : std::uint8_t { row, column };

  [[nodiscard]] int penalty(const Board& board, Axis axis, int line) const;

  TileCosts manhattan_;
  std::array<Cell, max_cells> homes_{};
};

/// For the uninformed searches.
struct NoEstimate {
  static int of(const Board& /*board*/) { return 0; }
  static int after(int /*estimate*/, const Board& /*parent*/, const Board& /*child*/) { return 0; }
};

/// Calls `use` with the heuristic's estimator, so that a search is compiled for each kind.
template <typename Use>
auto with_estimator(Heuristic heuristic, const Board& goal, Use use) {
  return heuristic == Heuristic::linear_conflict ? use(LinearConflict(goal))
                                                 : use(TileCosts(heuristic, goal));
}

}  // namespace tilebase
