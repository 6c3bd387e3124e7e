// These calls of an Oracle give a path and both bounds, where a proof would take too long.

#include <stdexcept>

#include "tilebase/oracle/distance_source.hpp"
#include "tilebase/solver/short_path.hpp"

namespace tilebase {
namespace {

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

Bounds bounds_of(Answer answer) {
  return {answer.outcome, answer.distance, std::move(answer.moves)};
}

Bounds with_short_path(const DistanceSource& source, const Board& board,
                       const PathRequest& request) {
  const int lower_bound = request.lower_bound;
  Path path = source.short_path(board, request);
  if (!leads_to(board, path, source.goal()) || std::ssize(path) < lower_bound) {
    throw std::logic_error("the path that was found for " + short_form(board) + " is wrong");
  }
  return {.outcome = std::ssize(path) == lower_bound ? Outcome::solved : Outcome::limit,
          .lower_bound = lower_bound,
          .found_moves = std::move(path)};
}

}  // namespace

bool is_always_proved(Shape shape) { return has_complete_table(shape) || shape == fifteen_puzzle; }

Effort Effort::usual_for(Shape shape) { return Effort().or_usual_for(shape); }

Effort Effort::or_usual_for(Shape shape) const {
  Effort effort = *this;
  effort.timeout = is_limited() || is_always_proved(shape) ? timeout : std::chrono::seconds(10);
  return effort;
}

// On a board with long lines, each node takes longer.
Effort Effort::brief_for(Shape shape) {
  constexpr std::uint64_t on_a_small_board = 20'000'000;
  constexpr int short_line = 8;
  return {.max_nodes = on_a_small_board * short_line /
                       std::max({shape.rows(), shape.columns(), short_line})};
}

Effort Effort::divided_by(int parts) const {
  Effort part = *this;
  part.max_nodes = max_nodes == no_limit().max_nodes ? max_nodes : max_nodes / parts;
  part.timeout = timeout ? std::optional(*timeout / parts) : std::nullopt;
  return part;
}

Bounds Oracle::bounds(const Board& board, const Effort& effort,
                      const std::optional<Path>& known) const {
  if (known && !leads_to(board, *known, goal_)) {
    throw InputError(ErrorCode::bad_option, "the known path does not reach the goal",
                     {{"option", "known"}});
  }
  const auto given = known ? std::optional(without_reversals(*known)) : std::nullopt;
  Effort for_proof = effort;
  for_proof.longest = given ? static_cast<int>(given->size()) - 2 : effort.longest;
  Answer answer = solve(board, for_proof);
  if (answer.outcome != Outcome::limit) {
    return bounds_of(std::move(answer));
  }
  if (given && std::ssize(*given) == answer.distance) {
    return {Outcome::solved, answer.distance, *given};
  }
  Bounds found = bounds_after_limit(board, answer.distance, effort);
  if (given && given->size() < found.found_moves.size()) {
    found.found_moves = *given;
  }
  return found;
}

Bounds Oracle::bounds_after_limit(const Board& board, int lower_bound, const Effort& effort) const {
  if (!is_solvable(board, goal_)) {
    return {.outcome = Outcome::unsolvable};
  }
  const Effort rest = with_some_limit(effort).divided_by(10);
  return with_short_path(
      *distances_, board,
      {rest.max_nodes, within_share(stop_, rest, share_for_searching), lower_bound});
}

// A near board is proved at once, and then no time is spent on it. Up to 16 cells a table
// nearly always proves a board, so there the proof gets more of the effort.
Bounds Oracle::near_optimal(const Board& board, const Effort& effort) const {
  const Effort whole = with_some_limit(effort);
  const Stop stop = within_share(stop_, whole, share_for_searching);
  const bool is_often_proved =
      is_always_proved(goal_.shape()) ||
      (source() == Source::database && goal_.shape().cell_count() <= max_cells);
  const Effort for_proof = whole.divided_by(is_often_proved ? 2 : 16);
  Answer answer = solve(board, for_proof);
  return answer.outcome == Outcome::limit
             ? with_short_path(*distances_, board, {whole.max_nodes, stop, answer.distance})
             : bounds_of(std::move(answer));
}

}  // namespace tilebase
