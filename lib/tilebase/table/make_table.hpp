#pragma once

#include "tilebase/table/bfs.hpp"
#include "tilebase/table/table.hpp"

namespace tilebase {

/// Computes the bytes of the complete table for an upright goal.
Buffer compute_table(const Board& goal, const WorkOptions& options = {}, const Metric& metric = {});

/// Passes the single-tile bytes of `compute_table` to `sink` a piece at a time, so that they are
/// never all in memory at once. While one thread is in `sink`, the others make the next piece.
void stream_table(const Board& goal, const WorkOptions& options, const ByteSink& sink);

inline Table make_table(const Board& goal, const WorkOptions& options = {}) {
  return {goal, TableBytes(compute_table(goal, options))};
}

}  // namespace tilebase
