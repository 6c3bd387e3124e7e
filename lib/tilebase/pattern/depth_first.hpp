#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "tilebase/pattern/expander.hpp"

namespace tilebase {

struct SubtreeTask {
  BoardCode target;
  int bound;  ///< It looks for paths of this length, and there must be no shorter one.
  Visitor visitor;
  Leads& leads;  ///< Is offered each node.
  /// Gets the node of each path to the target, and returns whether to go on.
  std::function<bool(const PatternNode&)> on_target;
  /// Told how many nodes have been expanded since it was last called, and returns how many
  /// more may be before the next call. The search gives up at 0.
  std::function<std::uint64_t(std::uint64_t expanded)> allowance;
};

/// A DepthFirst keeps the nodes that are still to be expanded on a stack.
struct DepthFirst {
  const SubtreeTask& task;
  Expander& expander;
  TranspositionTable& table;
  const Stop& stop;
  std::vector<PatternNode*> stack = {};

  /// Returns false if a path has ended the search.
  bool expand_top(std::size_t count) {
    const auto parents = std::span(stack).last(count);
    for (const PatternNode* parent : parents) {
      // A goal's own tables allow no move past the bound, but those for a goal nearby do.
      if (parent->depth < task.bound) {
        expander.add(*parent, every_move);
      }
    }
    const auto children = expander.finish(table, task.visitor, stop);
    expander.pool().give_back(parents);
    stack.resize(stack.size() - count + children.size());
    put_best_on_top(children);
    return report(children);
  }

  bool report(std::span<PatternNode* const> nodes) {
    task.leads.offer(nodes, task.visitor.ticket, expander.space().pattern_count());
    return std::ranges::all_of(nodes, [&](const PatternNode* node) {
      return node->code != task.target || task.on_target(*node);
    });
  }

  /// The last pass ends at its first path, and finds it sooner if it tries the best boards first.
  /// Those with a score above the mean fill the new room from below, and the others from above.
  void put_best_on_top(std::span<PatternNode* const> children) {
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

  bool run() {
    std::uint64_t allowed = 0;
    std::uint64_t expanded = 0;
    for (bool goes_on = report(stack); goes_on && !stack.empty();) {
      if (expanded == allowed) {
        allowed = task.allowance(std::exchange(expanded, 0));
        if (allowed == 0) {
          return false;
        }
      }
      const auto count =
          std::min<std::uint64_t>({stack.size(), Expander::batch_size, allowed - expanded});
      expanded += count;
      goes_on = expand_top(count);
    }
    task.allowance(expanded);
    return true;
  }
};

/// Searches depth first below each of the tops in turn, a batch of nodes at a time. Returns false
/// if it gave up. The stop is for the reading of tables, which throws Stopped.
inline bool search_subtrees(std::span<const PatternNode* const> tops, const SubtreeTask& task,
                            Expander& expander, TranspositionTable& table, const Stop& stop) {
  DepthFirst search{task, expander, table, stop};
  for (auto top = static_cast<std::uint32_t>(tops.size()); top-- > 0;) {
    if (table.enter(tops[top]->code, tops[top]->depth, task.visitor)) {
      PatternNode* node = search.stack.emplace_back(expander.pool().take());
      node->copy_from(*tops[top], expander.space().pattern_count());
      node->top = top;
    }
  }
  const bool finished = search.run();
  expander.pool().give_back(search.stack);
  return finished;
}

}  // namespace tilebase
