#include "tilebase/oracle/oracle.hpp"

#include "tilebase/oracle/search_source.hpp"
#include "tilebase/support/stopping.hpp"

namespace tilebase {
namespace {

/// Returns the result of `ask`, which gets the effort for a proof. If that ends it before it has
/// any bound, as while a table is made, the result is a limit with the bound that a heuristic
/// gives.
template <typename Ask>
auto within_effort(const Oracle& oracle, const Board& board, const Effort& effort, const Ask& ask)
    -> decltype(ask(effort)) {
  constexpr double share_for_proof = 0.9;
  require_same_shape(board, oracle.goal());
  try {
    // Copying an Effort would take a fair part of a look-up's time.
    return effort.timeout || oracle.stop().can_come_due()
               ? ask(timed(effort, oracle.stop(), share_for_proof))
               : ask(effort);
  } catch (const Stopped&) {
    return {Answer{.lower_bound = estimate(Heuristic::linear_conflict, board, oracle.goal(),
                                           oracle.metric())}};
  }
}

/// The search for a path ends a little early, which leaves time to replay it and to write it out.
constexpr double share_for_searching = 0.92;

/// The search for a short path never ends by itself, so it needs a limit.
Effort with_some_limit(Effort effort) {
  effort.timeout = effort.is_limited() ? effort.timeout : std::chrono::seconds(1);
  return effort;
}

/// Returns the path without the moves that are undone at once.
Path without_reversals(const Path& path) {
  Path shorter;
  for (const Move move : path) {
    extend(shorter, move);
  }
  return shorter;
}

Bounds with_short_path(const DistanceSource& source, const Board& board, const Effort& effort,
                       int lower_bound) {
  Path path = source.short_path(board, effort, lower_bound);
  // Under a limit of nodes, an answer must not depend on those before it.
  path = effort.max_nodes == no_node_limit ? source.best_with_last(board, path) : path;
  const std::int64_t length = source.metric().length(board, path);
  if (!leads_to(board, path, source.goal()) || length < lower_bound) {
    throw std::logic_error("the path that was found for " + short_form(board) + " is wrong");
  }
  return length == lower_bound
             ? Answer::solved(lower_bound, path)
             : Answer{.lower_bound = lower_bound, .found_moves = path, .found_length = length};
}

/// A board's word has its first cell lowest. With it highest, words sort as their boards do.
std::uint64_t with_cells_reversed(std::uint64_t word) {
  constexpr std::uint64_t low_halves = 0x0F0F'0F0F'0F0F'0F0F;
  return __builtin_bswap64(((word & low_halves) << 4U) | ((word >> 4U) & low_halves));
}

}  // namespace

void refuse_without_complete_table(Shape shape) {
  const std::string cause = !capabilities(shape).is_searched
                                ? "a live oracle has no table"
                                : describe_count(shape) + " and no complete table";
  throw InputError(
      ErrorCode::no_complete_table,
      cause + ", so there is no histogram, and its boards cannot be listed by distance",
      {{"size", to_string(shape)}});
}

void require_complete_table(Shape shape) {
  if (capabilities(shape).is_searched) {
    refuse_without_complete_table(shape);
  }
}

std::vector<Successor> rank_by_bounds(const Board& board, const Bounds& bounds,
                                      const Metric& metric) {
  const std::span<const Move> path = bounds.found_moves;
  const auto first = path.empty() ? path : metric.first_move(path);
  const std::int64_t rest = bounds.upper_bound() - metric.length(board, first);
  std::vector<Successor> options;
  metric.for_each_successor(board, [&](Successor next) {
    Path way_back(next.tiles, opposite(next.move));
    extend(way_back, first);
    next.lower_bound = std::max(bounds.lower_bound - next.cost, 0);
    next.upper_bound = metric.length(next.board, way_back) + rest;
    next.distance = next.lower_bound == next.upper_bound ? next.lower_bound : next.distance;
    options.push_back(std::move(next));
  });
  std::ranges::stable_sort(options, {},
                           [](const Successor& next) { return next.cost + *next.upper_bound; });
  return options;
}

Oracle::Oracle(const Board& goal, std::shared_ptr<const DistanceSource> distances)
    : goal_(goal), distances_(std::move(distances)) {}

Oracle Oracle::in_memory(const Board& goal, const Metric& metric) {
  return Tablebase(nullptr, {}).choose_source(goal, metric, Stop());
}

Oracle Oracle::live(const Board& goal, const Metric& metric) {
  return {goal, std::make_shared<SearchSource>(goal, metric)};
}

Oracle Oracle::with_stop(Stop stop) const {
  Oracle copy = *this;
  copy.stop_ = std::move(stop);
  return copy;
}

const Metric& Oracle::metric() const { return distances_->metric(); }

Source Oracle::source() const {
  return distances_->route() != nullptr ? distances_->route()->table->source.load()
                                        : Source::memory;
}

bool Oracle::is_complete() const { return distances_->is_complete(); }

int Oracle::distance_or_negative(const Board& board) const {
  require_same_shape(board, goal_);
  return distances_->distance(board, stop_);
}

std::optional<Path> Oracle::path(const Board& board) const {
  static const Effort no_limit;
  Answer answer = unless_at_limit(solve(board, no_limit), stop_);
  return answer.distance ? std::optional(std::move(answer.found_moves)) : std::nullopt;
}

Answer Oracle::measure(const Board& board, const Effort& effort) const {
  return within_effort(*this, board, effort,
                       [&](const Effort& part) { return distances_->measure(board, part); });
}

Answer Oracle::solve(const Board& board, const Effort& effort) const {
  return within_effort(*this, board, effort,
                       [&](const Effort& part) { return distances_->solve(board, part); });
}

Answer Oracle::first_solution(const Board& board, const Effort& effort) const {
  return within_effort(*this, board, effort,
                       [&](const Effort& part) { return distances_->first_solution(board, part); });
}

Bounds Oracle::bounds(const Board& board, const Effort& effort,
                      const std::optional<Path>& known) const {
  if (known && !leads_to(board, *known, goal_)) {
    throw InputError(ErrorCode::bad_option, "the known path does not reach the goal",
                     {{"option", "known"}});
  }
  const auto given = known ? std::optional(without_reversals(*known)) : std::nullopt;
  const std::int64_t length = given ? metric().length(board, *given) : INT64_MAX;
  Effort for_proof = effort;
  // Two single-tile paths of one board differ by an even number.
  const std::int64_t shorter = length - (metric().is_single_tile() ? 2 : 1);
  for_proof.longest = given && shorter < INT_MAX ? static_cast<int>(shorter) : effort.longest;
  Answer answer = solve(board, for_proof);
  if (answer.outcome != Outcome::limit) {
    return answer;
  }
  if (given && length == answer.lower_bound) {
    return Answer::solved(answer.lower_bound, *given);
  }
  Bounds found = bounds_after_limit(board, answer.lower_bound, effort);
  if (given && length < found.upper_bound()) {
    found.found_length = length;
    found.found_moves = *given;
  }
  return found;
}

Bounds Oracle::bounds_after_limit(const Board& board, int lower_bound, const Effort& effort) const {
  if (!is_solvable(board, goal_)) {
    return {.outcome = Outcome::unsolvable};
  }
  const Effort rest = with_some_limit(effort).divided_by(10);
  return with_short_path(*distances_, board, timed(rest, stop_, share_for_searching), lower_bound);
}

// A near board is proved at once, and then no time is spent on it. Up to 16 cells a table
// nearly always proves a board, so there the proof gets more of the effort.
Bounds Oracle::near_optimal(const Board& board, const Effort& effort) const {
  const Effort whole = with_some_limit(effort);
  const Effort for_path = timed(whole, stop_, share_for_searching);
  const bool is_often_proved =
      is_always_proved(goal_.shape(), metric()) ||
      (source() == Source::database && capabilities(goal_.shape()).is_packed);
  const Effort for_proof = whole.divided_by(is_often_proved ? 2 : 16);
  const Answer answer = solve(board, for_proof);
  return answer.outcome == Outcome::limit
             ? with_short_path(*distances_, board, for_path, answer.lower_bound)
             : answer;
}

MoveFlags Oracle::optimal_moves(const Board& board) const {
  require_same_shape(board, goal_);
  return distances_->optimal_moves(board, stop_);
}

Label Oracle::label(const Board& board, const Effort& effort) const {
  return within_effort(*this, board, effort,
                       [&](const Effort& part) { return distances_->label(board, part); });
}

Analysis Oracle::analyse(const Board& board, std::size_t max_solutions,
                         const Effort& effort) const {
  if (!is_solvable(board, goal_)) {
    return {{Outcome::unsolvable},
            ranked_options(board, metric(), [](const Successor&) { return std::nullopt; })};
  }
  return within_effort(*this, board, effort, [&](const Effort& part) {
    return distances_->analyse(board, max_solutions, part);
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
