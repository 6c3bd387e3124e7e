#include "tilebase/oracle/oracle.hpp"

#include "tilebase/oracle/search_source.hpp"

namespace tilebase {
namespace {

/// Returns the result of one of the source's calls, which gets the effort for a proof. If that ends
/// it before it has any bound, as while a table is made, the result is a limit with the bound that
/// a heuristic gives.
template <auto Ask>
auto within_effort(const DistanceSource& source, const Stop& stop, const Board& board,
                   const Effort& effort, auto... more)
    -> decltype((source.*Ask)(board, effort, more...)) {
  constexpr double share_for_proof = 0.9;
  require_same_shape(board, source.goal);
  try {
    // Copying an Effort would take a fair part of a look-up's time.
    return effort.timeout || stop.can_come_due()
               ? (source.*Ask)(board, timed(effort, stop, share_for_proof), more...)
               : (source.*Ask)(board, effort, more...);
  } catch (const Stopped&) {
    const int bound = estimate(Heuristic::linear_conflict, board, source.goal, source.metric);
    return {Answer{.lower_bound = bound}};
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
  const std::int64_t length = source.metric.length(board, path);
  if (!leads_to(board, path, source.goal) || length < lower_bound) {
    throw std::logic_error("the path that was found for " + short_form(board) + " is wrong");
  }
  return length == lower_bound
             ? Answer::solved(lower_bound, path)
             : Answer{.lower_bound = lower_bound, .found_moves = path, .found_length = length};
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

Oracle::Oracle(std::shared_ptr<const DistanceSource> distances)
    : goal_(distances->goal), distances_(std::move(distances)) {}

Oracle Oracle::in_memory(const Board& goal, const Metric& metric) {
  return Tablebase(nullptr, {}).choose_source(goal, metric, Stop());
}

Oracle Oracle::live(const Board& goal, const Metric& metric) {
  return Oracle(std::make_shared<SearchSource>(TableName{goal, metric}));
}

Oracle Oracle::with_stop(Stop stop) const {
  Oracle copy = *this;
  copy.stop_ = std::move(stop);
  return copy;
}

const Metric& Oracle::metric() const { return distances_->metric; }

Source Oracle::source() const {
  return distances_->route ? distances_->route->table->source.load() : Source::memory;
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
  return within_effort<&DistanceSource::measure>(*distances_, stop_, board, effort);
}

Answer Oracle::solve(const Board& board, const Effort& effort) const {
  return within_effort<&DistanceSource::solve>(*distances_, stop_, board, effort);
}

Answer Oracle::first_solution(const Board& board, const Effort& effort) const {
  return within_effort<&DistanceSource::first_solution>(*distances_, stop_, board, effort);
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
  const Answer answer = solve(board, whole.divided_by(is_often_proved ? 2 : 16));
  return answer.outcome == Outcome::limit
             ? with_short_path(*distances_, board, for_path, answer.lower_bound)
             : answer;
}

MoveFlags Oracle::optimal_moves(const Board& board) const {
  require_same_shape(board, goal_);
  return distances_->optimal_moves(board, stop_);
}

Label Oracle::label(const Board& board, const Effort& effort) const {
  return within_effort<&DistanceSource::label>(*distances_, stop_, board, effort);
}

Analysis Oracle::analyse(const Board& board, std::size_t max_solutions,
                         const Effort& effort) const {
  if (!is_solvable(board, goal_)) {
    return {{Outcome::unsolvable},
            ranked_options(board, metric(), [](const Successor&) { return std::nullopt; })};
  }
  return within_effort<&DistanceSource::analyse>(*distances_, stop_, board, effort, max_solutions);
}

std::vector<std::uint64_t> Oracle::histogram() const { return distances_->histogram(stop_); }

std::vector<Board> Oracle::boards_at(DistanceRange distances) const {
  return distances_->boards_at(distances, stop_);
}

}  // namespace tilebase
