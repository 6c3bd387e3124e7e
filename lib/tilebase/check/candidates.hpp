#pragma once

#include <cstdint>
#include <vector>

#include "tilebase/oracle/population.hpp"
#include "tilebase/support/random.hpp"

namespace tilebase {

constexpr bool can_list_all(Shape shape) { return shape.cell_count() <= max_listed_cells; }

/// Throws InputError if this shape has too many boards to list them all.
void require_listable(Shape shape);

/// Throws InputError if this many boards are more than can be drawn from this shape's at once.
void require_drawable(Shape shape, std::uint64_t count);

/// Returns the end of a random walk from the goal that never undoes a move.
Board random_walk(const Board& goal, std::uint64_t moves, Random& random);

/// Every board within this distance of the goal is a candidate.
inline constexpr int shallow_distance = 4;

/// Candidates are solvable boards of known distance, from which Selection chooses the boards to try
/// on a solver. Every list is in random order.
struct Candidates {
  /// These are all the boards if they can be listed. Otherwise they are the very shallow ones, the
  /// very hardest if those are known, and boards met along the optimal paths of random ones.
  std::vector<std::vector<Board>> by_distance;

  /// A sloppy search is most likely to slip on these: they have one optimal path, and the most
  /// paths that are two moves longer. There are none unless all the boards can be listed.
  std::vector<Board> tricky;

  /// Gathers about `wanted` boards or more, if so many lie at these distances. Throws Stopped.
  static Candidates gather(const Oracle& oracle, DistanceRange distances, std::uint64_t wanted,
                           std::uint64_t seed);
};

}  // namespace tilebase
