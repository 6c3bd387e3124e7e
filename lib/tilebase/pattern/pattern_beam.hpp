#pragma once

#include <cstdint>
#include <optional>

#include "tilebase/pattern/workspace.hpp"

namespace tilebase {

struct PatternBeamRequest {
  std::size_t width;
  int bound;  ///< A board is dropped if the tables show that it is on no path as short as this.
  std::uint64_t max_nodes;
};

struct PatternBeamResult {
  std::optional<Path> path;
  std::uint64_t expanded;
  bool was_cut_off;   ///< It reached its limit of nodes.
  bool dropped_none;  ///< It had room for every board, so a wider beam finds no more.
};

/// Runs a beam search whose scores come from pattern databases. Their bound empties the beam of
/// boards that cannot be on a short enough path, so it costs little once it nears the goal or has
/// gone wrong. The bound must be one that `Root::within` takes. Throws Stopped.
PatternBeamResult search_pattern_beam(Workspace& workspace, const Root& root,
                                      const PatternBeamRequest& request, const Stop& stop);

/// Returns the greatest width for which the workspace may have the memory.
inline std::size_t widest_beam(const Workspace& workspace) {
  return workspace.most_bytes() / (2 * sizeof(PatternNode));
}

/// Returns the width at which a beam takes about so many nodes. It is full for a third of its way.
inline std::size_t beam_width_for(std::uint64_t nodes, int bound) {
  return 3 * nodes / (bound + 3);
}

}  // namespace tilebase
