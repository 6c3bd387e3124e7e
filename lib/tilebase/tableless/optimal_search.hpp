#pragma once

#include <cstdint>
#include <functional>
#include <limits>

#include "tilebase/puzzle/answer.hpp"
#include "tilebase/stop.hpp"
#include "tilebase/tableless/position.hpp"

namespace tilebase {

/// WantedPaths says which optimal paths a question needs: all, the alphabetically first, or one
/// that begins with each optimal move.
enum class WantedPaths : std::uint8_t { all, first, first_moves };

/// A Watcher follows one proof, and may give it a head start.
struct Watcher {
  int lower_bound = 0;  ///< An earlier search has proved that no path is shorter.
  /// If this is given, it gets the optimal paths that are wanted, and perhaps others.
  std::function<void(const Path&)> on_each_path = {};
  WantedPaths wanted = WantedPaths::all;
  /// A search may see the board turned. This has the asker's name for each of its moves.
  std::array<Move, all_moves.size()> names = all_moves;
  /// Told now and then how many nodes have been expanded, never by two threads at once.
  std::function<void(std::uint64_t)> on_nodes = {};
};

/// A Proof is the answer of one search, and what that cost.
struct Proof : Answer {
  std::uint64_t expanded = 0;
};

/// Runs IDA* with linear conflicts on a solvable position of any size. It is textbook/ida_star.hpp
/// on one board that is changed in place, so the size of the board hardly matters to a node's cost.
/// Its path is the alphabetically first optimal one.
Proof search_optimally(const Position& position, const Effort& effort, const Watcher& watcher = {},
                       const Metric& metric = {});

/// Returns the estimate with which that search starts. The distance is this, or an even number
/// more.
int lower_bound_of(const Position& position);

}  // namespace tilebase
