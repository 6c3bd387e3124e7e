#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <set>
#include <vector>

#include "tilebase/pattern/partitions.hpp"
#include "tilebase/pattern/pattern_databases.hpp"
#include "tilebase/support/ranges.hpp"

namespace tilebase {

// Which tiles get in each other's way differs from board to board. So a few partitions that are
// chosen for one board rule out as much as a set of twice the look-ups that must serve every board.

/// With more patterns than this, the look-ups cost more than the nodes that they save.
inline constexpr std::size_t chosen_patterns = 22;

/// Returns, for each partition of the pool and each board of the sample, how large the search below
/// that board would be with that partition alone. It is 1 with the usual ones, and seven times as
/// much for each two moves less in the estimate.
inline auto subtree_sizes(const PatternDatabases& pool, const PatternSet& usual,
                          std::span<const Position> sample, const Stop& stop) {
  std::vector<std::vector<double>> sizes(pool.set.partitions.size());
  std::map<CellSet, int> values;
  const auto sum = [&](const Partition& partition) {
    return std::transform_reduce(partition.begin(), partition.end(), 0, std::plus(),
                                 [&](CellSet pattern) { return values[pattern]; });
  };
  for (const Position& position : sample) {
    stop.throw_if_due();
    for (const auto& pattern : pool.patterns) {
      values[pattern.cells] = pool.state_of(pattern, position).value;
    }
    const int estimate = std::ranges::max(each_of(usual.partitions, sum));
    for (std::size_t n = 0; n < sizes.size(); ++n) {
      sizes[n].push_back(std::pow(7, 0.5 * (estimate - sum(pool.set.partitions[n]))));
    }
  }
  return sizes;
}

/// Chooses from all the partitions that the tables allow, for a search that meets boards like
/// these. Each in turn is the one that shrinks the search the most for the patterns that it adds.
/// Throws what reading the tables does.
inline std::vector<Partition> best_partitions(const PatternDatabases& usual,
                                              std::span<const Position> sample, const Stop& stop) {
  const PatternDatabases pool(usual, every_partition(usual.set));
  pool.read(stop);
  const std::vector<Partition>& partitions = pool.set.partitions;
  const auto sizes = subtree_sizes(pool, usual.set, sample, stop);
  std::vector<Partition> chosen;
  std::set<CellSet> used;
  std::vector<double> least(sample.size(), 1e7);
  const auto lesser = [](double a, double b) { return std::min(a, b); };
  const auto gain = [&](std::size_t n) {
    const auto is_new = [&](CellSet pattern) { return !used.contains(pattern); };
    const double after =
        std::inner_product(least.begin(), least.end(), sizes[n].begin(), 0.0, std::plus(), lesser);
    return std::log(std::accumulate(least.begin(), least.end(), 0.0) / after) /
           (0.05 + static_cast<double>(std::ranges::count_if(partitions[n], is_new)));
  };
  while (used.size() < chosen_patterns && chosen.size() < max_partitions) {
    const auto best = std::ranges::max(std::views::iota(std::size_t{0}, sizes.size()), {}, gain);
    std::ranges::transform(least, sizes[best], least.begin(), lesser);
    used.insert(partitions[best].begin(), partitions[best].end());
    chosen.push_back(partitions[best]);
  }
  return chosen;
}

}  // namespace tilebase
