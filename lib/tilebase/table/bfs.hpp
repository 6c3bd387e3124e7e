#pragma once

#include <functional>
#include <span>

#include "tilebase/os/os.hpp"
#include "tilebase/support/parallel.hpp"
#include "tilebase/table/state_space.hpp"

namespace tilebase {

/// How a table is computed. Neither changes the result.
struct BuildOptions {
  int threads = os::available_cores();
  Progress progress = {};
};

/// Told which states of a segment are at a distance. Calls for different segments may overlap.
using Reached = std::function<void(std::size_t segment, int distance, std::span<const Word>)>;

/// Breadth-first search from the goal over the whole space. No state is ever ranked or unranked:
/// a level is the neighbours' frontiers, shuffled and ORed together, less what has been seen.
void backward_bfs(const StateSpace& space, const BuildOptions& options, const Reached& reached);

/// Calls `job(segment, worker)` for every segment, on threads if the space is large enough to gain.
void for_each_segment(const StateSpace& space, int threads,
                      const std::function<void(std::size_t, int)>& job);

}  // namespace tilebase
