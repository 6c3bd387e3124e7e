#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "tilebase/pattern/workspace.hpp"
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
    /// This is asked before so many nodes are expanded, and returns whether they may be.
    std::function<bool(std::uint64_t nodes)> allows;
    Visitor visitor = {};
  };

  /// The first layer is a copy of the tops, which must be at one depth, and must not be the target.
  /// The other arguments must outlive this.
  BreadthFirst(std::span<const PatternNode> tops, const Request& request, Workspace& workspace,
               const Stop& stop);
  ~BreadthFirst();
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
  void finish_batch(std::span<PatternNode* const> parents);

  const Request& request_;
  Expander& expander_;
  TranspositionTable& table_;
  const Stop& stop_;
  StopPoller poller_;
  std::vector<PatternNode*> layer_;
  std::vector<PatternNode*> next_;
  std::optional<Path> path_;
};

}  // namespace tilebase
