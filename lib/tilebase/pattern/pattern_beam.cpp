#include "tilebase/pattern/pattern_beam.hpp"

#include <algorithm>
#include <limits>

namespace tilebase {
namespace {

constexpr int any_rank = std::numeric_limits<int>::max();

/// The beam chooses among the moves of a layer before it looks any of them up, so the ones that it
/// drops, which are most, cost no reading of tables. A move is ranked by its node's score and the
/// change in its tile's cost. One away from home is all but sure to pass the bound if some
/// partition has no slack, and comes last.
int rank_of_move(const SearchSpace& space, const PatternNode& node, Slide slide) {
  constexpr int hopeless = 1 << 24;
  const int home = node.homes[number(slide.tile)];
  const int change = space.placing(home, slide.hole).cost - space.placing(home, slide.tile).cost;
  const int if_tight = node.slack.tight() != 0 ? hopeless : 0;
  return node.score + change + (change > 0 ? if_tight : 0);
}

/// Returns the rank that about `width` of a layer's moves reach, as an even sample of them shows.
int worst_rank_kept(const SearchSpace& space, std::span<PatternNode* const> layer,
                    std::size_t width) {
  const std::size_t stride = (layer.size() / 512) + 1;
  std::vector<int> sample;
  sample.reserve(all_moves.size() * ((layer.size() / stride) + 1));
  for (std::size_t i = 0; i < layer.size(); i += stride) {
    const auto& [slides, count] = space.slides(*layer[i]);
    for (const Slide slide : std::span(slides).first(count)) {
      sample.push_back(rank_of_move(space, *layer[i], slide));
    }
  }
  const std::size_t kept = width / stride;
  if (sample.size() <= kept) {
    return any_rank;
  }
  std::ranges::nth_element(sample, sample.begin() + static_cast<std::ptrdiff_t>(kept));
  return sample[kept];
}

}  // namespace

PatternBeamResult search_pattern_beam(std::span<const PatternNode> tops,
                                      const BreadthFirst::Request& request, Workspace& workspace,
                                      const Stop& stop) {
  const SearchSpace& space = workspace.expander.space();
  BreadthFirst search(tops, request, workspace, stop);
  PatternBeamResult result;
  while (search.moves_left() > 0 && !result.was_cut_off) {
    const int worst = worst_rank_kept(space, search.nodes(), request.width);
    result.dropped_none = result.dropped_none && worst == any_rank;
    result.was_cut_off = !search.advance([&](const PatternNode& node, Slide slide) {
      return rank_of_move(space, node, slide) <= worst;
    });
  }
  result.path = search.path();
  return result;
}

}  // namespace tilebase
