#pragma once

#include "tilebase/pattern/pattern_set.hpp"
#include "tilebase/puzzle/metric.hpp"

namespace tilebase {

// Chooses the patterns for a goal, which must be upright, and of a size that has them.

/// Returns the set that a build stores. It may change from release to release, since a database
/// describes what it holds.
PatternSet stored_patterns(const Board& goal, const Metric& metric = {});

/// Returns the usual partitions for a goal whose blank is on this cell, as far as the set has their
/// tables. A search from the goal to a board needs those.
std::vector<Partition> partitions_towards(Cell blank, const PatternSet& set);

/// Returns the 4x4 set that files of format 1 hold, and do not describe. It must never change.
PatternSet format_1_patterns(const Board& goal);

/// Returns a far weaker set, which takes a second or so to compute.
PatternSet quick_patterns(const Board& goal, const Metric& metric = {});

/// No board of the 15-puzzle is more than 80 moves from a goal with its blank in a corner, and any
/// other goal is at most two moves from such a one.
inline constexpr int max_fifteen_distance = 80 + 2;

/// Returns the partitions for the set's target that its tables allow, or a thousand of them.
std::vector<Partition> every_partition(const PatternSet& set);

}  // namespace tilebase
