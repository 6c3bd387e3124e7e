#pragma once

#include <cstdint>
#include <vector>

#include "tilebase/oracle/listing.hpp"
#include "tilebase/oracle/scramble.hpp"

namespace tilebase {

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
