#pragma once

#include <cstdint>
#include <optional>

#include "tilebase/pattern/breadth_first.hpp"

namespace tilebase {

struct PatternBeamResult {
  std::optional<Path> path = {};
  bool was_cut_off = false;  ///< It was not allowed to go on.
  bool dropped_none = true;  ///< It had room for every board, so a wider beam finds no more.
};

/// Runs a beam search whose scores come from pattern databases. Their bound empties the beam of
/// boards that cannot be on a short enough path, so it costs little once it nears the goal or has
/// gone wrong. Throws Stopped.
PatternBeamResult search_pattern_beam(std::span<const PatternNode> tops,
                                      const BreadthFirst::Request& request, Workspace& workspace,
                                      const Stop& stop);

/// Returns the greatest width for which the workspace may have the memory.
inline std::size_t widest_beam(const Workspace& workspace) {
  return workspace.most_bytes() / (2 * sizeof(PatternNode));
}

/// Returns the width at which a beam takes about so many nodes. It is full for a third of its way.
inline std::size_t beam_width_for(std::uint64_t nodes, int bound) {
  return 3 * nodes / (bound + 3);
}

}  // namespace tilebase
