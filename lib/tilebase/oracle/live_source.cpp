#include "tilebase/oracle/distance_source.hpp"
#include "tilebase/search/problem.hpp"

namespace tilebase {
namespace {

/// This source has no table. It runs IDA* with linear conflicts, and each pass proves a bound.
class LiveSource final : public DistanceSource {
 public:
  using DistanceSource::DistanceSource;

  [[nodiscard]] Answer solve(const Board& board, const Effort& effort,
                             const Stop& stop) const override {
    const SearchOptions options = live_search_options(effort.max_nodes, stop);
    Problem problem(board, goal(), options);
    int bound = 0;
    problem.on_bound = [&](double proved) {
      bound = static_cast<int>(proved);
      if (effort.on_bound) {
        effort.on_bound(bound);
      }
      return bound <= Problem::max_depth;
    };
    SearchResult result = run_search(problem, options);
    return {.outcome = result.outcome, .distance = bound, .moves = std::move(result.moves)};
  }

  /// The search tries the moves alphabetically, so the path that it finds is the first.
  [[nodiscard]] Answer first_solution(const Board& board, const Effort& effort,
                                      const Stop& stop) const override {
    return solve(board, effort, stop);
  }
};

}  // namespace

std::unique_ptr<DistanceSource> live_source(const Board& goal) {
  return std::make_unique<LiveSource>(goal);
}

}  // namespace tilebase
