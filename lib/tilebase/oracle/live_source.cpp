#include "tilebase/oracle/distance_source.hpp"
#include "tilebase/solver/optimal_search.hpp"

namespace tilebase {
namespace {

/// This source has no table. It runs IDA* with linear conflicts, and each pass proves a bound.
class LiveSource final : public DistanceSource {
 public:
  using DistanceSource::DistanceSource;

  [[nodiscard]] Answer solve(const Board& board, const Effort& effort,
                             const Stop& stop) const override {
    if (!is_solvable(board, goal())) {
      return {.outcome = Outcome::unsolvable};
    }
    Proof proof = search_optimally({board, goal()}, request_for(effort, stop));
    return {.outcome = proof.is_complete ? Outcome::solved : Outcome::limit,
            .distance = proof.bound,
            .moves = std::move(proof.moves)};
  }

  /// The search tries the moves alphabetically, so the path that it finds is the first.
  [[nodiscard]] Answer first_solution(const Board& board, const Effort& effort,
                                      const Stop& stop) const override {
    return solve(board, effort, stop);
  }

  [[nodiscard]] MoveFlags optimal_moves(const Board& board, const Stop& stop) const override {
    return optimal_moves_by_analysis(board, stop);
  }

  [[nodiscard]] Analysis analyse(const Board& board, std::size_t max_solutions,
                                 const Effort& effort, const Stop& stop) const override {
    Analysis analysis{.outcome = Outcome::solved};
    MoveFlags begins_a_path{};
    ProofRequest request = request_for(effort, stop);
    request.on_each_path = [&](const Path& path) {
      if (analysis.solution_count++ < max_solutions) {
        analysis.solutions.push_back(path);
      }
      if (!path.empty()) {
        begins_a_path[number(path.front())] = true;
      }
    };
    const Proof proof = search_optimally({board, goal()}, request);
    if (!proof.is_complete) {
      return {.outcome = Outcome::limit, .distance = proof.bound};
    }
    analysis.distance = proof.bound;
    analysis.options = ranked_options(
        board, [&](Move move) { return proof.bound + (begins_a_path[number(move)] ? -1 : 1); });
    return analysis;
  }

 private:
  static ProofRequest request_for(const Effort& effort, const Stop& stop) {
    return {.max_nodes = effort.max_nodes,
            .stop = stop,
            .longest = effort.longest,
            .on_bound = effort.on_bound};
  }
};

}  // namespace

std::unique_ptr<DistanceSource> live_source(const Board& goal) {
  return std::make_unique<LiveSource>(goal);
}

}  // namespace tilebase
