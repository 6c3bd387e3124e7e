#pragma once

#include <cstdint>
#include <vector>

#include "tilebase/oracle/oracle.hpp"

namespace tilebase {

/// The most cells at which every board is held in memory at once: 1,814,400 boards.
inline constexpr int max_listed_cells = 10;

constexpr bool can_list_all(Shape shape) { return shape.cell_count() <= max_listed_cells; }

/// Throws InputError unless they can.
void require_listable(Shape shape);

/// Solvable boards of known distance, from which a solver's boards are chosen. Every list is in
/// random order.
struct Stock {
  /// All the boards if they can be listed. Otherwise the very shallow ones, the very hardest if
  /// they are known, and boards met along the optimal paths of random ones.
  std::vector<std::vector<Board>> by_distance;

  /// Where a sloppy search is most likely to slip: among the boards with one optimal path, those
  /// with the most paths two moves longer. Empty unless all the boards can be listed.
  std::vector<Board> tricky;

  /// Gathers about `wanted` boards or more, where there are so many within `max_distance`.
  /// Throws Stopped.
  static Stock gather(const Oracle& oracle, int max_distance, std::uint64_t wanted,
                      std::uint64_t seed);
};

/// Every board this near the goal is in a stock.
inline constexpr int shallow_distance = 4;

}  // namespace tilebase
