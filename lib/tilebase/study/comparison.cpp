#include "tilebase/study/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <vector>

#include "tilebase/support/parallel.hpp"

namespace tilebase {
namespace {

SearchCost cost_of(const Board& start, const SearchResult& result, const Metric& metric) {
  if (result.outcome != Outcome::solved) {
    return {.cut_off = 1};
  }
  const std::int64_t length = metric.length(start, result.moves);
  const std::size_t depth = metric.has_costs() ? result.moves.size() : length;
  const auto [expanded, generated, enqueued, max_frontier] = result.counters;
  return {.boards = 1,
          .length = static_cast<double>(length),
          .expanded = static_cast<double>(expanded),
          .generated = static_cast<double>(generated),
          .enqueued = static_cast<double>(enqueued),
          .seconds = result.seconds,
          .branching_factor = length > 0
                                  ? std::optional(effective_branching_factor(generated, depth))
                                  : std::nullopt};
}

SearchCost mean_of(std::span<const SearchCost> costs) {
  const std::size_t solved = std::ranges::count(costs, 1U, &SearchCost::boards);
  SearchCost mean{.boards = solved, .cut_off = costs.size() - solved};
  for (const auto field : {&SearchCost::length, &SearchCost::expanded, &SearchCost::generated,
                           &SearchCost::enqueued, &SearchCost::seconds}) {
    for (const SearchCost& cost : costs) {
      mean.*field += cost.*field;
    }
    mean.*field /= static_cast<double>(std::max<std::size_t>(solved, 1));
  }
  const auto has_factor = [](const SearchCost& cost) { return cost.branching_factor.has_value(); };
  const auto factors = static_cast<double>(std::ranges::count_if(costs, has_factor));
  for (const SearchCost& cost : costs | std::views::filter(has_factor)) {
    mean.branching_factor = mean.branching_factor.value_or(0) + (*cost.branching_factor / factors);
  }
  return mean;
}

}  // namespace

SearchCost measure_search(std::span<const Board> boards, const Board& goal,
                          const SearchOptions& options, const WorkOptions& work) {
  SearchOptions each = options;
  each.tree = nullptr;
  each.stop = {.token = options.stop.token.stop_possible() ? options.stop.token : work.stop.token,
               .deadline = std::min(options.stop.deadline, work.stop.deadline)};
  std::vector<SearchCost> costs(boards.size());
  parallel_for(boards.size(), work.threads, [&](std::size_t item, int worker) {
    costs[item] = cost_of(boards[item], search(boards[item], goal, each), each.metric);
    options.stop.throw_if_due();
    work.stop.throw_if_due();
    if (worker == 0) {
      work.report(static_cast<double>(item) / static_cast<double>(boards.size()));
    }
  });
  return mean_of(costs);
}

double effective_branching_factor(std::uint64_t generated, std::size_t depth) {
  constexpr int bisections = 40;
  const auto nodes = static_cast<double>(generated);
  const auto levels = static_cast<double>(depth);
  double low = 1;
  double high = std::pow(nodes, 1 / levels);
  for (int i = 0; i < bisections && high > low; ++i) {
    const double b = (low + high) / 2;
    (b * (std::pow(b, levels) - 1) / (b - 1) < nodes ? low : high) = b;
  }
  return high;
}

}  // namespace tilebase
