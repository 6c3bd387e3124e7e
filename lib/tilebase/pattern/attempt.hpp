#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <mutex>

#include "tilebase/support/stopping.hpp"
#include "tilebase/tableless/optimal_search.hpp"

namespace tilebase {

/// An Attempt is what all the searches of one proof share, from both its ends and on any number of
/// threads. It counts their nodes against the limits.
struct Attempt {
  const Effort& effort;
  const Watcher& watcher;
  std::uint64_t least_to_split;
  Proof proof{{.lower_bound = watcher.lower_bound}};
  std::atomic<std::uint64_t> spent = 0;
  std::mutex reporting = {};  ///< One thread at a time tells the watcher of the nodes.
  std::mutex giving = {};     ///< One thread at a time gives it a path.

  [[nodiscard]] std::uint64_t nodes_left() const { return effort.max_nodes - spent; }

  /// Counts nodes that have been expanded, and returns how many may follow before the next call. As
  /// in every search, work of fewer steps than lie between two looks at the stop always finishes.
  std::uint64_t spend(std::uint64_t nodes) {
    if (spent += nodes; spent >= steps_between_looks) {
      if (const std::unique_lock lock(reporting, std::try_to_lock); lock && watcher.on_nodes) {
        watcher.on_nodes(spent);
      }
      if (effort.stop.is_due()) {
        return 0;
      }
    }
    return std::min(steps_between_looks, nodes_left());
  }
};

}  // namespace tilebase
