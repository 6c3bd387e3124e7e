#include "tilebase/pattern/pass.hpp"

#include <algorithm>
#include <deque>

#include "tilebase/pattern/breadth_first.hpp"
#include "tilebase/support/parallel.hpp"

namespace tilebase {
namespace {

/// A pass is split at the first layer of its tree that is this wide, or less if the pass is short.
constexpr std::uint64_t most_wanted_subtrees = 8192;

/// A layer is at most three times as wide as the last, and each of its nodes may need a ticket.
constexpr std::uint32_t tickets_a_pass = 4 * most_wanted_subtrees;
static_assert(tickets_a_pass * ((max_pattern_distance / 2) + 3) < Passes::all_tickets);

}  // namespace

std::uint64_t NodeBudget::spend(std::uint64_t nodes) {
  spent_ += nodes;
  if (const std::unique_lock lock(reporting_, std::try_to_lock); lock && request_.on_nodes) {
    request_.on_nodes(spent_);
  }
  // As in every search, work of fewer steps than lie between two looks at the stop always finishes.
  const bool is_stopped = spent_ >= steps_between_looks && request_.stop.is_due();
  return is_stopped ? 0 : std::min(steps_between_looks, left());
}

/// Subtrees searches below each of a layer's nodes, on several threads.
///
/// Threads that share a transposition table prune each other's boards, in ways that differ from run
/// to run. But a board is only ever left to an earlier subtree, or dropped for a shorter way to it.
/// So the first subtree that has a path always finds one, and its number is the same on every run.
class Passes::Subtrees {
 public:
  Subtrees(Passes& passes, std::span<PatternNode* const> tops)
      : passes_(passes), tops_(tops), first_with_path_(tops.size()) {}

  Result search(int threads) {
    std::deque<std::optional<Expander>> helpers(threads);
    parallel_for(tops_.size(), threads, [&](std::size_t subtree, int worker) {
      Expander& own = passes_.workspace_.expander;
      if (worker > 0 && !helpers[worker]) {
        helpers[worker].emplace(own.space());
      }
      if (is_needed(subtree)) {
        search_one(subtree, worker > 0 ? *helpers[worker] : own);
      }
    });
    return {.finished = path_ || !gave_up_, .path = path_};
  }

  [[nodiscard]] const PatternNode& first_with_path() const { return *tops_[first_with_path_]; }

 private:
  [[nodiscard]] bool is_needed(std::size_t subtree) const {
    return subtree < first_with_path_ && !gave_up_;
  }

  void search_one(std::size_t subtree, Expander& expander) {
    SubtreeTask task = passes_.task_for(subtree);
    task.on_path = [&](const Path& path) { return take(path, subtree); };
    task.allowance = [&](std::uint64_t expanded) {
      const std::uint64_t allowed = passes_.budget_.spend(expanded);
      return is_needed(subtree) ? allowed : 0;
    };
    if (!search_subtree(*tops_[subtree], task, expander, passes_.workspace_.passes,
                        passes_.stop_) &&
        subtree < first_with_path_) {
      gave_up_ = true;
    }
  }

  bool take(const Path& path, std::size_t subtree) {
    const std::scoped_lock lock(mutex_);
    if (passes_.on_each_) {
      passes_.on_each_(path);
      return true;
    }
    path_ = path;
    first_with_path_ = std::min(first_with_path_.load(), subtree);
    return false;
  }

  Passes& passes_;
  std::span<PatternNode* const> tops_;
  std::atomic<std::size_t> first_with_path_;
  std::atomic<bool> gave_up_ = false;
  std::mutex mutex_;
  std::optional<Path> path_;
};

Passes::Passes(Workspace& workspace, const Root& root, NodeBudget& budget, const Sharing& sharing,
               const Stop& stop)
    : workspace_(workspace), root_(root), budget_(budget), sharing_(sharing), stop_(stop) {
  workspace_.passes.clear();
}

Passes::Result Passes::run(int bound, std::uint64_t forecast,
                           const std::function<void(const Path&)>& on_each) {
  bound_ = bound;
  on_each_ = on_each;
  first_ticket_ -= tickets_a_pass;
  workspace_.passes.reserve(std::min(forecast, budget_.left()) / 4, workspace_.most_bytes());
  return would_split(forecast) ? split(forecast)
                               : search_alone(root_.within(bound), workspace_.passes);
}

SubtreeTask Passes::task_for(std::size_t subtree) const {
  return {.target = root_.target,
          .bound = bound_,
          .visitor = {static_cast<Ticket>(first_ticket_ + subtree), on_each_ != nullptr},
          .on_path = {},
          .allowance = std::bind_front(&NodeBudget::spend, &budget_)};
}

Passes::Result Passes::search_alone(const PatternNode& top, TranspositionTable& table) {
  std::optional<Path> found;
  SubtreeTask task = task_for(0);
  task.on_path = [&](const Path& path) {
    on_each_ ? on_each_(path) : static_cast<void>(found = path);
    return !found;
  };
  const bool finished = search_subtree(top, task, workspace_.expander, table, stop_);
  return {.finished = finished, .path = std::move(found)};
}

/// The subtrees that look best come first. They are the likeliest to have a path, and also the
/// largest, so the threads finish together.
Passes::Result Passes::split(std::uint64_t forecast) {
  const std::size_t wanted = std::clamp<std::uint64_t>(forecast / 256, 16, most_wanted_subtrees);
  const Visitor visitor{.wants_every_path = on_each_ != nullptr};
  BreadthFirst layers(workspace_, root_, {.bound = bound_, .width = wanted, .visitor = visitor},
                      stop_);
  while (layers.nodes().size() < wanted && !layers.nodes().empty() && layers.depth() + 1 < bound_) {
    if (layers.nodes().size() > budget_.left()) {
      return {.finished = false};
    }
    budget_.spend(layers.nodes().size());
    layers.advance(every_move);
  }
  std::vector<PatternNode*> tops(layers.nodes().begin(), layers.nodes().end());
  std::ranges::stable_sort(tops, {}, &PatternNode::score);
  Subtrees subtrees(*this, tops);
  const Result result = subtrees.search(sharing_.threads);
  if (!result.path) {
    return result;
  }
  // Searching that subtree again, alone and from nothing, gives the same path on every run.
  workspace_.brief.clear();
  workspace_.brief.reserve(forecast / 64, workspace_.most_bytes() / 4);
  const Result again = search_alone(subtrees.first_with_path(), workspace_.brief);
  return again.path ? again : result;
}

}  // namespace tilebase
