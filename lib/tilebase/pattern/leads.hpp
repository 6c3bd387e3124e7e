#pragma once

#include <algorithm>
#include <atomic>
#include <climits>
#include <mutex>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "tilebase/pattern/pattern_node.hpp"

namespace tilebase {

/// Leads are the boards of a pass that seem nearest the goal, from which the next pass starts.
///
/// A path first passes the bound at its last move that raises f, and that tends to come late. So
/// the pass before the last has followed an optimal path most of the way, to a depth that few of
/// its boards reach. The last pass, which would be several times as long as all the others
/// together, then ends almost at once. Any other pass loses nothing, since the order is all that
/// changes.
///
/// The leads depend on which boards are offered, but not on their order or their repeats. Any
/// thread may offer them.
class Leads {
 public:
  /// The ticket is that of the search which has come to these nodes.
  void offer(Nodes nodes, Ticket ticket, std::size_t key_count) {
    const int worst = worst_.load(std::memory_order_relaxed);
    for (const PatternNode* node : nodes) {
      if (node->score <= worst) [[unlikely]] {
        const std::scoped_lock lock(mutex_);
        kept_.emplace_back(pool_.copy(*node, key_count))->ticket = ticket;
        kept_.size() > 2 * most_ ? keep_best() : void();
      }
    }
  }

  /// Returns the leads, the best first, and begins to collect so many more. They last until the
  /// next call, and have one more rise to spend in each of the partitions.
  Nodes renew(std::size_t most, PartitionSet partitions) {
    keep_best();
    pool_.give_back(std::exchange(taken_, std::exchange(kept_, {})));
    for (PatternNode* node : taken_) {
      node->slack.grant(partitions);
    }
    most_ = most;
    // The next pass has about as many times more boards below this score as it has in all.
    const int worst = taken_.empty() ? INT_MAX : worst_.load();
    worst_ = most > 0 ? worst : INT_MIN;
    return taken_;
  }

  /// Forgets the leads, and collects none.
  void clear() {
    pool_.give_back(kept_);
    kept_.clear();
    worst_ = INT_MIN;
  }

  [[nodiscard]] std::size_t held() const { return pool_.held(); }

 private:
  /// Of the visits to one board it keeps the shallowest, and of those the one of the least ticket.
  void keep_best() {
    std::ranges::sort(kept_, {}, [](const PatternNode* node) {
      return std::tie(node->score, node->code.low, node->code.high, node->depth, node->ticket);
    });
    std::size_t count = 0;
    for (PatternNode*& node : kept_) {
      if (count < most_ && (count == 0 || node->code != kept_[count - 1]->code)) {
        std::swap(kept_[count++], node);
      }
    }
    pool_.give_back(std::span(kept_).subspan(count));
    kept_.resize(count);
    worst_ = count == most_ && count > 0 ? kept_.back()->score : worst_.load();
  }

  std::mutex mutex_;
  PatternNodePool pool_;
  std::vector<PatternNode*> kept_;
  std::vector<PatternNode*> taken_;
  std::size_t most_ = 0;
  std::atomic<int> worst_ = INT_MIN;
};

}  // namespace tilebase
