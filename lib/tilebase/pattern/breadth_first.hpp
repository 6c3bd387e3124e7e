#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "tilebase/pattern/expander.hpp"
#include "tilebase/support/stopping.hpp"

namespace tilebase {

/// A BreadthFirst is a search within a bound that holds one layer of nodes at a time. What it finds
/// depends on nothing that other threads do.
class BreadthFirst {
 public:
  struct Request {
    BoardCode target;
    int bound;
    std::size_t width;  ///< A layer should have about this many nodes at most.
    /// Asked before so many nodes are expanded, and returns whether they may be.
    std::function<bool(std::uint64_t nodes)> allows = [](std::uint64_t) { return true; };
    Visitor visitor = {};
  };

  /// The first layer is a copy of the top. The workspace and the stop must outlive this.
  BreadthFirst(const PatternNode& top, const Request& request, Workspace& workspace,
               const Stop& stop)
      : request_(request),
        expander_(workspace.expander),
        table_(workspace.brief),
        stop_(stop),
        poller_(stop) {
    table_.clear();
    table_.reserve(4 * request.width, workspace.most_bytes());
    *layer_.emplace_back(expander_.pool().take()) = top;
  }

  // A search that throws is in the middle of a layer, and its workspace is not used again.
  ~BreadthFirst() {
    if (std::uncaught_exceptions() == 0) {
      expander_.pool().give_back(layer_);
    }
  }

  BreadthFirst(const BreadthFirst&) = delete;
  BreadthFirst& operator=(const BreadthFirst&) = delete;

  [[nodiscard]] std::span<PatternNode* const> nodes() const { return layer_; }

  /// Returns the path to the target, once a layer has reached that.
  [[nodiscard]] const std::optional<Path>& path() const { return path_; }

  /// Returns how many more moves the bound leaves, or 0 if the search is over.
  [[nodiscard]] int moves_left() const {
    return path_ || layer_.empty() ? 0 : request_.bound - layer_.front()->depth;
  }

  /// Goes on to the next layer, by the moves for which `wants(node, slide)` is true. Returns false,
  /// and does nothing, if that is not allowed. Throws Stopped.
  template <typename Wants>
  [[nodiscard]] bool advance(const Wants& wants) {
    if (!request_.allows(layer_.size())) {
      return false;
    }
    for (std::span rest(layer_); !rest.empty();) {
      const auto parents = rest.first(std::min(rest.size(), Expander::batch_size));
      rest = rest.subspan(parents.size());
      for (const PatternNode* parent : parents) {
        expander_.add(*parent, wants);
      }
      finish_batch(parents);
    }
    layer_.swap(next_);
    next_.clear();
    return true;
  }

 private:
  void finish_batch(std::span<PatternNode* const> parents) {
    poller_.step(parents.size());
    const auto children = expander_.finish(table_, request_.visitor, stop_);
    next_.insert(next_.end(), children.begin(), children.end());
    for (const PatternNode* child : children) {
      if (child->code == request_.target && !path_) {
        path_ = child->path();
      }
    }
    expander_.pool().give_back(parents);
  }

  Request request_;
  Expander& expander_;
  TranspositionTable& table_;
  const Stop& stop_;
  StopPoller poller_;
  std::vector<PatternNode*> layer_;
  std::vector<PatternNode*> next_;
  std::optional<Path> path_;
};

struct PatternBeamResult {
  std::optional<Path> path = {};
  bool was_cut_off = false;  ///< It was not allowed to go on.
  bool dropped_none = true;  ///< It had room for every board, so a wider beam finds no more.
};

inline constexpr int any_rank = std::numeric_limits<int>::max();

/// The beam chooses among the moves of a layer before it looks any of them up, so the ones that it
/// drops, which are most, cost no reading of tables. A move is ranked by its node's score and the
/// change in its tile's cost. One away from home is all but sure to pass the bound if some
/// partition has no slack, and comes last.
inline int rank_of_move(const SearchSpace& space, const PatternNode& node, Slide slide) {
  constexpr int hopeless = 1 << 24;
  const int home = node.homes[number(slide.tile)];
  const int change = space.placing(home, slide.hole).cost - space.placing(home, slide.tile).cost;
  const int if_tight = node.slack.tight() != 0 ? hopeless : 0;
  return node.score + change + (change > 0 ? if_tight : 0);
}

/// Returns the rank that about `width` of a layer's moves reach, as an even sample of them shows.
inline int worst_rank_kept(const SearchSpace& space, std::span<PatternNode* const> layer,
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

/// Runs a beam search whose scores come from pattern databases. Their bound empties the beam of
/// boards that cannot be on a short enough path, so it costs little once it nears the goal or has
/// gone wrong. Throws Stopped.
inline PatternBeamResult search_pattern_beam(const PatternNode& top,
                                             const BreadthFirst::Request& request,
                                             Workspace& workspace, const Stop& stop) {
  const SearchSpace& space = workspace.expander.space();
  BreadthFirst search(top, request, workspace, stop);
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

/// Returns the greatest width for which the workspace may have the memory.
inline std::size_t widest_beam(const Workspace& workspace) {
  return workspace.most_bytes() / (2 * sizeof(PatternNode));
}

}  // namespace tilebase
