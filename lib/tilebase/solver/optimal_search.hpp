#pragma once

#include <cstdint>
#include <functional>
#include <limits>

#include "tilebase/puzzle/outcome.hpp"
#include "tilebase/solver/position.hpp"
#include "tilebase/stop.hpp"

namespace tilebase {

struct ProofRequest {
  std::uint64_t max_nodes = std::numeric_limits<std::uint64_t>::max();
  Stop stop = {};
  /// The search gives up once it has proved that every path is longer than this.
  int longest = max_proved_distance;
  /// This is called with each bound before it is searched, when no shorter path can exist.
  std::function<void(int)> on_bound = {};
  /// If this is given, it gets every optimal path, in alphabetical order.
  std::function<void(const Path&)> on_each_path = {};
  /// This is told now and then how many nodes have been expanded, never by two threads at once.
  std::function<void(std::uint64_t)> on_nodes = {};
  /// An earlier search has proved that no path is shorter than this.
  int least_bound = 0;
};

struct Proof {
  bool is_complete = false;  ///< This is false if the search gave up, or reached a limit.
  int bound = 0;             ///< This is the distance if it is complete, and else a lower bound.
  Path moves = {};           ///< This is the alphabetically first optimal path.
  std::uint64_t expanded = 0;
};

/// Runs IDA* with linear conflicts on a solvable position of any size. It is textbook/ida_star.hpp
/// on one board that is changed in place, so the size of the board hardly matters to a node's cost.
Proof search_optimally(const Position& position, const ProofRequest& request);

/// Returns the estimate with which that search starts. The distance is this, or an even number
/// more.
int lower_bound_of(const Position& position);

}  // namespace tilebase
