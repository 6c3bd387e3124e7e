#pragma once

#include <cstdint>
#include <functional>

#include "tilebase/pattern/expander.hpp"

namespace tilebase {

struct SubtreeTask {
  BoardCode target;
  int bound;  ///< It looks for paths of this length, and there must be no shorter one.
  Visitor visitor;
  /// This gets each path to the target, and returns whether to go on.
  std::function<bool(const Path&)> on_path;
  /// This is told how many nodes have been expanded since it was last called, and returns how many
  /// more may be before the next call. The search gives up at 0.
  std::function<std::uint64_t(std::uint64_t expanded)> allowance;
};

/// Searches depth first below a node that is not the target, a batch of nodes at a time. Returns
/// false if it gave up. The stop is for the reading of tables, which throws Stopped.
bool search_subtree(const PatternNode& top, const SubtreeTask& task, Expander& expander,
                    TranspositionTable& table, const Stop& stop);

}  // namespace tilebase
