// This shortens a known path by ever wider beams over pattern databases.

#include <algorithm>

#include "tilebase/pattern/pattern_beam.hpp"
#include "tilebase/pattern/pattern_search.hpp"

namespace tilebase {

// Each beam is bounded by the best path so far, so it finds a shorter one or none.
void shorten_by_beams(Workspace& workspace, const Trip& trip, int known, const PathRequest& request,
                      Path& path) {
  const Root root = workspace.expander.space().root(trip);
  if (root.node.code == root.target) {
    return;
  }
  const int least = std::max(root.estimate(), request.lower_bound);
  std::uint64_t nodes_left = request.max_nodes;
  const auto allows = [&](std::uint64_t nodes) {
    const bool fits = nodes <= nodes_left;
    nodes_left -= fits ? nodes : 0;
    return fits;
  };
  for (double wanted = 100; known > least && !request.stop.is_due();) {
    const auto began = Stop::Clock::now();
    const auto width = std::min(static_cast<std::size_t>(wanted) + 1, widest_beam(workspace));
    const int bound = std::min(known - 2, max_pattern_distance - (least % 2));
    const PatternNode top = root.within(bound);
    const PatternBeamResult beam = search_pattern_beam(
        {&top, 1}, {root.target, bound, width, allows}, workspace, request.stop);
    if (beam.path) {
      path = *beam.path;
      known = static_cast<int>(path.size());
    }
    if (beam.was_cut_off || beam.dropped_none || (width == widest_beam(workspace) && !beam.path)) {
      return;
    }
    wanted =
        static_cast<double>(width) * growth_of_rounds(Stop::Clock::now() - began, request.stop);
  }
}

}  // namespace tilebase
