#pragma once

#include <cstdint>

#include "tilebase/puzzle/answer.hpp"
#include "tilebase/stop.hpp"
#include "tilebase/tableless/position.hpp"

namespace tilebase {

/// Returns a short path for a solvable board of any size, and a shorter one for more effort.
///
/// It first solves the board line by line, which is quick and cannot fail, and so is done even
/// past the deadline. Then come rounds of beam search, each with three times the nodes of the last.
/// A round takes over from the first line at which it can afford the rest of the board, and where
/// its beam gets stuck it places one more line. Small boards have the beam of beam.hpp, and large
/// ones that of steering.hpp. The rounds are the same for any limit of nodes, so a higher limit
/// never gives a longer path. Throws Stopped only for a stop that is requested.
///
/// It ends early at a path whose length is `lower_bound`. Rounds take turns to search from the
/// board and from the goal, unless `only_from_goal` is set.
Path find_short_path(const Board& board, const Board& goal, const Metric& metric,
                     const Effort& effort, int lower_bound, bool only_from_goal = false);

/// Returns how many times the nodes of the last round the next should have. That is three, unless
/// the deadline leaves no time for two more rounds. The next is then made to fill what there is.
double growth_of_rounds(Seconds last_round, const Stop& stop);

}  // namespace tilebase
