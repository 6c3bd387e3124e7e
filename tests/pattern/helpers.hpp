#pragma once

#include "tilebase/pattern/partitions.hpp"
#include "tilebase/pattern/pattern_search.hpp"

namespace tilebase::test {

/// This is a computed set of pattern databases, with its search.
struct ComputedPatterns {
  explicit ComputedPatterns(const PatternSet& set)
      : databases(set, TableBytes(compute_patterns(set))), search(databases) {}

  [[nodiscard]] Proof prove(const Board& start, const Effort& effort = {},
                            std::uint64_t least_to_split = usual_least_to_split,
                            const Watcher& watcher = {}) const {
    return search.prove({start, databases.set.goal}, effort, watcher, least_to_split);
  }

  PatternDatabases databases;
  PatternSearch search;
};

/// Cuts the tiles, in row order, into runs of this length in every way that begins differently.
inline PatternSet runs_of(int length, const Board& goal) {
  std::vector<Partition> partitions(length);
  for (int shift = 0; shift < length; ++shift) {
    int count = shift;
    for (const Cell cell : goal.shape().cells()) {
      if (cell != goal.blank()) {
        partitions[shift].resize((count++ / length) + 1);
        partitions[shift].back() |= only(cell);
      }
    }
  }
  return PatternSet::of(goal, partitions);
}

}  // namespace tilebase::test
