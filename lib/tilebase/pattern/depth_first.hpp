#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "tilebase/pattern/attempt.hpp"
#include "tilebase/pattern/expander.hpp"

namespace tilebase {

/// A Pass looks for a path of `bound` moves, when there is known to be no shorter one.
struct Pass {
  int bound;
  std::uint64_t forecast;  ///< It will expand about so many nodes.
  /// If this is given, it gets every such path, though never from two threads at once.
  std::function<void(const Path&)> on_each_path = {};
};

/// A JobResult says how one part of a search ended.
struct JobResult {
  bool finished = true;  ///< False if it gave up.
  std::optional<Path> path = {};
  std::uint32_t top = 0;  ///< The path is through the job's top that has this place.
};

/// A DepthFirst searches a part of a pass, a batch of nodes at a time. It keeps those that are
/// still to be expanded on a stack.
struct DepthFirst {
  using Tops = std::vector<const PatternNode*>;

  Attempt& attempt;
  const Pass& pass;
  Expander& expander;
  TranspositionTable& table;
  Leads& leads;  ///< Is offered each node.
  Visitor visitor;
  BoardCode target;
  int target_depth = pass.bound;  ///< Unless the pass wants every path, the first so long ends it.
  std::vector<PatternNode*> stack = {};
  JobResult result = {};

  /// Searches below each of the tops in turn. It gives up at a limit, or once `is_needless` returns
  /// true. The reading of tables may throw Stopped.
  JobResult run(const Tops& tops, const std::function<bool()>& is_needless = {}) {
    for (auto top = static_cast<std::uint32_t>(tops.size()); top-- > 0;) {
      if (table.enter(tops[top]->code, tops[top]->depth, visitor)) {
        stack.emplace_back(expander.pool.copy(*tops[top], expander.space.pattern_count))->top = top;
      }
    }
    report(stack);
    std::uint64_t expanded = 0;
    for (std::uint64_t allowed = 0; !result.path && !stack.empty();) {
      if (expanded == allowed) {
        allowed = attempt.spend(std::exchange(expanded, 0));
        if (allowed == 0 || (is_needless && is_needless())) {
          result.finished = false;
          break;
        }
      }
      const auto count =
          std::min<std::uint64_t>({stack.size(), Expander::batch_size, allowed - expanded});
      expanded += count;
      expand_top(count);
    }
    attempt.spend(expanded);
    expander.pool.give_back(stack);
    return std::move(result);
  }

  void expand_top(std::size_t count) {
    const auto parents = std::span(stack).last(count);
    for (const PatternNode* parent : parents) {
      // A goal's own tables allow no move past the bound, but those for a goal nearby do.
      if (parent->depth < pass.bound) {
        expander.add(*parent, every_move);
      }
    }
    const Nodes children = expander.finish(table, visitor, attempt.effort.stop);
    expander.pool.give_back(parents);
    stack.resize(stack.size() - count + children.size());
    put_best_on_top(children);
    report(children);
  }

  void report(Nodes nodes) {
    leads.offer(nodes, visitor.ticket, expander.space.pattern_count);
    for (const PatternNode* node : nodes) {
      if (node->code == target) [[unlikely]] {
        if (const std::scoped_lock lock(attempt.giving); pass.on_each_path) {
          pass.on_each_path(node->path());
        } else if (node->depth == target_depth && !result.path) {
          result = {.path = node->path(), .top = node->top};
        }
      }
    }
  }

  /// The last pass ends at its first path, and finds it sooner if it tries the best boards first.
  /// Those with a score above the mean fill the new room from below, and the others from above.
  void put_best_on_top(Nodes children) {
    int sum = 0;
    for (const PatternNode* child : children) {
      sum += child->score;
    }
    const int mean = sum / std::max(static_cast<int>(children.size()), 1);
    auto low = stack.end() - std::ssize(children);
    auto high = stack.end();
    for (PatternNode* child : children) {
      const int is_good = child->score <= mean ? 1 : 0;
      *low = child;
      high[-1] = child;
      low += 1 - is_good;
      high -= is_good;
    }
  }
};

}  // namespace tilebase
