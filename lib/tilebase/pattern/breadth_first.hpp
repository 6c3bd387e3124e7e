#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tilebase/pattern/workspace.hpp"
#include "tilebase/support/stopping.hpp"

namespace tilebase {

/// A BreadthFirst is a breadth-first search within a bound, which holds one layer of nodes at a
/// time. What it finds depends on nothing that other threads do.
class BreadthFirst {
 public:
  struct Request {
    int bound;
    std::size_t width;  ///< A layer should have about this many nodes at most.
    Visitor visitor = {};
  };

  /// The workspace and the stop must outlive this.
  BreadthFirst(Workspace& workspace, const Root& root, const Request& request, const Stop& stop);
  ~BreadthFirst() { expander_.pool().give_back(layer_); }
  BreadthFirst(const BreadthFirst&) = delete;
  BreadthFirst& operator=(const BreadthFirst&) = delete;

  [[nodiscard]] std::span<PatternNode* const> nodes() const { return layer_; }
  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] std::uint64_t expanded() const { return expanded_; }

  /// Returns the path to the target, once a layer has reached that.
  [[nodiscard]] const std::optional<Path>& path() const { return path_; }

  [[nodiscard]] bool is_over() const { return path_ || layer_.empty() || depth_ == request_.bound; }

  /// Goes on to the next layer, by the moves for which `wants(node, slide)` is true. Throws
  /// Stopped.
  template <typename Wants>
  void advance(const Wants& wants) {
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
    ++depth_;
  }

 private:
  void finish_batch(std::span<PatternNode* const> parents);

  Expander& expander_;
  TranspositionTable& table_;
  BoardCode target_;
  Request request_;
  const Stop& stop_;
  StopPoller poller_;
  std::vector<PatternNode*> layer_;
  std::vector<PatternNode*> next_;
  int depth_ = 0;
  std::uint64_t expanded_ = 0;
  std::optional<Path> path_;
};

}  // namespace tilebase
