#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "tilebase/operations/compare.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::cli {

// Each of these returns a whole file. A picture has its own white background, so that it can be
// read on a dark page, and nothing in it is told by colour alone.

/// Draws the boards along a path, or its two ends, and darkens in each the tile that has just
/// moved. The title calls the path optimal only if `is_proved`.
std::string solution_svg(const Board& start, const Path& path, Notation notation,
                         const Metric& metric, bool is_proved = true);

std::string histogram_svg(const Board& goal, const Metric& metric,
                          std::span<const std::uint64_t> counts, double mean);

/// Plots the boards generated against distance, leaving out points at which any run was cut off.
std::string cost_svg(const Board& goal, std::span<const SearchOptions> searches,
                     std::span<const CostRow> rows);

std::string tree_dot(const SearchTree& tree, const SearchOptions& options, const Board& goal,
                     Notation notation);

}  // namespace tilebase::cli
