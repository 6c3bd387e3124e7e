#include "tilebase/oracle/oracle.hpp"

#include "tilebase/oracle/distance_source.hpp"
#include "tilebase/support/stopping.hpp"

namespace tilebase {
namespace {

/// Returns the result of `ask`, which gets the stop for a proof. If that ends it before it has any
/// bound, as while a table is made, the result is a limit with the bound that a heuristic gives.
template <typename Ask>
auto within_effort(const Oracle& oracle, const Board& board, const Effort& effort, const Ask& ask)
    -> decltype(ask(oracle.stop())) {
  constexpr double share_for_proof = 0.9;
  const Board& goal = oracle.goal();
  require_same_shape(board, goal);
  try {
    return effort.timeout ? ask(within_share(oracle.stop(), effort, share_for_proof))
                          : ask(oracle.stop());
  } catch (const Stopped&) {
    return {.outcome = Outcome::limit,
            .distance = estimate(Heuristic::linear_conflict, board, goal)};
  }
}

/// A board's word has its first cell lowest. With it highest, words sort as their boards do.
std::uint64_t with_cells_reversed(std::uint64_t word) {
  constexpr std::uint64_t low_halves = 0x0F0F'0F0F'0F0F'0F0F;
  return __builtin_bswap64(((word & low_halves) << 4U) | ((word >> 4U) & low_halves));
}

}  // namespace

Oracle::Oracle(const Board& goal, std::shared_ptr<const DistanceSource> distances)
    : goal_(goal), distances_(std::move(distances)) {}

Oracle Oracle::in_memory(const Board& goal) { return make(goal, {}); }

Oracle Oracle::open(const std::filesystem::path& database, const Board& goal) {
  return make(goal, {.database = database});
}

Oracle Oracle::make(const Board& goal, const OracleOptions& options) {
  const Tablebase tablebase({.database = options.database, .work = {.stop = options.stop}});
  require_table(goal.shape());
  return tablebase.choose_source(goal, options.stop).with_stop(options.stop);
}

Oracle Oracle::live(const Board& goal) { return {goal, live_source(goal)}; }

Oracle Oracle::with_stop(Stop stop) const {
  Oracle copy = *this;
  copy.stop_ = std::move(stop);
  return copy;
}

Source Oracle::source() const { return distances_->source(); }

bool Oracle::is_complete() const { return distances_->is_complete(); }

Measure Oracle::measure_or_throw(const Board& board) const {
  require_same_shape(board, goal_);
  const Measure result = distances_->measure(board, no_limit(), stop_);
  throw_at_limit(result.outcome, stop_);
  return result;
}

std::optional<Path> Oracle::path(const Board& board) const {
  Answer answer = solve(board, no_limit());
  throw_at_limit(answer.outcome, stop_);
  return answer.outcome == Outcome::solved ? std::optional(std::move(answer.moves)) : std::nullopt;
}

Measure Oracle::measure(const Board& board, const Effort& effort) const {
  return within_effort(*this, board, effort,
                       [&](const Stop& stop) { return distances_->measure(board, effort, stop); });
}

Answer Oracle::solve(const Board& board, const Effort& effort) const {
  return within_effort(*this, board, effort,
                       [&](const Stop& stop) { return distances_->solve(board, effort, stop); });
}

Answer Oracle::first_solution(const Board& board, const Effort& effort) const {
  return within_effort(*this, board, effort, [&](const Stop& stop) {
    return distances_->first_solution(board, effort, stop);
  });
}

MoveFlags Oracle::optimal_moves(const Board& board) const {
  require_same_shape(board, goal_);
  return distances_->optimal_moves(board, stop_);
}

Analysis Oracle::analyse(const Board& board, std::size_t max_solutions,
                         const Effort& effort) const {
  if (!is_solvable(board, goal_)) {
    return {.outcome = Outcome::unsolvable,
            .options = ranked_options(board, [](Move) { return std::nullopt; })};
  }
  return within_effort(*this, board, effort, [&](const Stop& stop) {
    return distances_->analyse(board, max_solutions, effort, stop);
  });
}

std::vector<std::uint64_t> Oracle::histogram() const { return distances_->histogram(stop_); }

std::vector<Board> Oracle::boards_at(DistanceRange distances) const {
  const Shape shape = goal_.shape();
  std::vector<std::uint64_t> keys;
  keys.reserve(distances.count_in(histogram()));
  distances_->for_each_board(distances, stop_, [&](const Board& board) {
    keys.push_back(with_cells_reversed(board.word()));
  });
  StopPoller poller(stop_);
  std::ranges::sort(keys, poller.less());
  std::vector<Board> boards;
  boards.reserve(keys.size());
  for (const std::uint64_t key : keys) {
    poller.step();
    boards.push_back(Board::from_word(shape, with_cells_reversed(key)));
  }
  return boards;
}

}  // namespace tilebase
