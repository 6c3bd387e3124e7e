#pragma once

#include <algorithm>
#include <climits>
#include <cstdint>
#include <exception>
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
    Visitor visitor = {};
  };

  /// The first layer is a copy of the top. The workspace and the stop must outlive this.
  BreadthFirst(const PatternNode& top, Request request, Workspace& workspace, const Stop& stop)
      : request_(request), expander_(workspace.expander), table_(workspace.brief), stop_(stop) {
    table_.clear();
    table_.reserve(4 * request.width, workspace.most_bytes());
    layer_.push_back(expander_.pool.copy(top, max_patterns));
  }

  // A search that throws is in the middle of a layer, and its workspace is not used again.
  ~BreadthFirst() {
    if (std::uncaught_exceptions() == 0) {
      expander_.pool.give_back(layer_);
    }
  }

  BreadthFirst(const BreadthFirst&) = delete;
  BreadthFirst& operator=(const BreadthFirst&) = delete;

  [[nodiscard]] Nodes nodes() const { return layer_; }

  /// Returns how many more moves the bound leaves, or 0 if the search is over.
  [[nodiscard]] int moves_left() const {
    return path || layer_.empty() ? 0 : request_.bound - layer_.front()->depth;
  }

  /// Goes on to the next layer, by the moves for which `wants(node, slide)` is true. Throws
  /// Stopped.
  void advance(const auto& wants) {
    for (std::size_t first = 0; first < layer_.size(); first += Expander::batch_size) {
      const Nodes parents =
          nodes().subspan(first, std::min(layer_.size() - first, Expander::batch_size));
      for (const PatternNode* parent : parents) {
        expander_.add(*parent, wants);
      }
      poller_.step(parents.size());
      const Nodes children = expander_.finish(table_, request_.visitor, stop_);
      next_.insert(next_.end(), children.begin(), children.end());
      for (const PatternNode* child : children) {
        if (child->code == request_.target && !path) {
          path = child->path();
        }
      }
      expander_.pool.give_back(parents);
    }
    layer_.swap(next_);
    next_.clear();
  }

  /// Does the same as a beam search does, by about as many of the best moves as the width. An even
  /// sample shows which those are. Returns whether there was room for every move.
  ///
  /// The bound empties the beam of boards that cannot be on a short enough path, so it costs little
  /// once it nears the goal or has gone wrong.
  bool advance_by_best_moves() {
    const std::size_t stride = (layer_.size() / 512) + 1;
    std::vector<int> sample;
    sample.reserve(all_moves.size() * ((layer_.size() / stride) + 1));
    for (std::size_t i = 0; i < layer_.size(); i += stride) {
      const auto& [slides, count] = expander_.space.slides(*layer_[i]);
      for (const Slide slide : std::span(slides).first(count)) {
        sample.push_back(rank_of(*layer_[i], slide));
      }
    }
    const auto cut =
        sample.begin() + std::min<std::ptrdiff_t>(request_.width / stride, std::ssize(sample));
    std::ranges::nth_element(sample, cut);
    const int worst = cut == sample.end() ? INT_MAX : *cut;
    advance([&](const PatternNode& node, Slide slide) { return rank_of(node, slide) <= worst; });
    return cut == sample.end();
  }

  std::optional<Path> path;  ///< To the target, once a layer has reached that.

 private:
  /// A beam chooses among the moves of a layer before it looks any of them up, so the ones that it
  /// drops, which are most, cost no reading of tables. A move is ranked by its node's score and the
  /// change in its tile's cost. One away from home is all but sure to pass the bound if some
  /// partition has no slack, and comes last.
  [[nodiscard]] int rank_of(const PatternNode& node, Slide slide) const {
    constexpr int hopeless = 1 << 24;
    const SearchSpace& space = expander_.space;
    const int home = node.homes[number(slide.tile)];
    const int change = space.placing(home, slide.hole).cost - space.placing(home, slide.tile).cost;
    const int if_tight = node.slack.tight() != 0 ? hopeless : 0;
    return node.score + change + (change > 0 ? if_tight : 0);
  }

  Request request_;
  Expander& expander_;
  TranspositionTable& table_;
  const Stop& stop_;
  StopPoller poller_{stop_};
  std::vector<PatternNode*> layer_;
  std::vector<PatternNode*> next_;
};

}  // namespace tilebase
