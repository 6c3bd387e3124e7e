#pragma once

#include <cstdint>

#include "tilebase/solver/position.hpp"
#include "tilebase/stop.hpp"

namespace tilebase {

struct PathRequest {
  std::uint64_t max_nodes;
  Stop stop;
  int lower_bound;  ///< The search ends early if it finds a path of this length.
  /// Rounds otherwise take turns to search from the board and from the goal.
  bool only_from_goal = false;
};

/// Returns a short path for a solvable position of any size, and a shorter one for more effort.
///
/// It first solves the position line by line, which is quick and cannot fail, and so is done even
/// past the deadline. Then come rounds of beam search, each with three times the nodes of the last.
/// A round takes over from the first line at which it can afford the rest of the board, and where
/// its beam gets stuck it places one more line. The rounds are the same for any limit of nodes, so
/// a higher limit never gives a longer path. Throws Stopped only for a stop that is requested.
Path find_short_path(const Position& position, const PathRequest& request);

/// Returns how many times the nodes of the last round the next should have. That is three, unless
/// the deadline leaves no time for two more rounds. The next is then made to fill what there is.
double growth_of_rounds(std::chrono::duration<double> last_round, const Stop& stop);

}  // namespace tilebase
