#include "tilebase/check/grade.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "tilebase/oracle/distance_source.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

/// Outside the single-tile metric each move must be looked at. Where that takes a search, it ends
/// at the first that is wasted.
void measure_each_move(const Oracle& oracle, Board board, std::span<const Move> path,
                       const Effort& effort, Grade& grade) {
  const bool is_looked_up = capabilities(board.shape()).is_listable;
  std::optional<int> left = grade.distance;
  std::uint64_t wasted = 0;
  const bool is_optimal = grade.distance_left == 0 && std::cmp_equal(*grade.length, *left);
  std::size_t made = is_optimal ? path.size() : 0;
  while (made < path.size() && left && (wasted == 0 || is_looked_up)) {
    const auto move = oracle.metric().first_move(path.subspan(made));
    const std::int64_t hoped = *left - oracle.metric().length(board, move);
    board = follow_path(board, move).board;
    left = oracle.measure(board, effort).distance;
    grade.first_wasted_move = left > hoped && wasted++ == 0 ? made + 1 : grade.first_wasted_move;
    made += move.size();
  }
  grade.wasted_moves = made == path.size() && left ? std::optional(wasted) : std::nullopt;
}

/// The sum of the moves made and the distance left never falls along a path, so binary search finds
/// the first move that raises it. That matters where each distance costs a search. What a limit
/// keeps from being proved is left empty.
void measure_waste(const Oracle& oracle, const Board& start, std::span<const Move> path,
                   Effort effort, Grade& grade) {
  const int distance = grade.distance.value();
  const std::size_t made = grade.first_illegal_move ? *grade.first_illegal_move - 1 : path.size();
  const auto at_end = oracle.measure(grade.final_board.value(), effort).distance;
  grade.distance_left = at_end ? at_end : grade.distance_left;
  if (!grade.metric.is_single_tile()) {
    measure_each_move(oracle, start, path.first(made), effort, grade);
    return;
  }
  if (at_end) {
    grade.wasted_moves = (made + *at_end - distance) / 2;
  }
  const auto moves =
      std::views::iota(1, static_cast<int>(std::min<std::size_t>(made, distance)) + 1);
  bool is_proved = true;
  const auto on_course = [&](int move) {
    effort.longest = distance - move;
    const Answer left = oracle.measure(follow_path(start, path.first(move)).board, effort);
    is_proved = is_proved && (left.distance || left.lower_bound > effort.longest);
    return left.distance == effort.longest;
  };
  if (grade.wasted_moves != 0U) {
    const std::size_t first = 1 + (std::ranges::partition_point(moves, on_course) - moves.begin());
    grade.first_wasted_move = is_proved && first <= made ? std::optional(first) : std::nullopt;
  }
}

void add_bounds(Bounds bounds, Grade& grade) {
  grade.distance = bounds.distance;
  if (!bounds.distance) {
    grade.lower_bound = bounds.lower_bound;
    grade.upper_bound = bounds.upper_bound();
  }
  grade.found_moves = std::move(bounds.found_moves);
}

std::optional<Verdict> verdict_on_length(const Grade& grade) {
  const std::uint64_t length = grade.length.value();
  const std::uint64_t least = (grade.distance ? grade.distance : grade.lower_bound).value();
  const std::uint64_t most = grade.upper_bound.value_or(least);
  if (length < least || length > most) {
    return length < least ? Verdict::too_short : Verdict::too_long;
  }
  // All the single-tile paths between two boards are even, or all odd, so this many moves end
  // elsewhere.
  if (grade.metric.is_single_tile() && (most - length) % 2 == 1) {
    return Verdict::wrong_end;
  }
  return grade.distance ? std::optional(Verdict::optimal) : std::nullopt;
}

/// Tells whether it is known that no optimal path has the number of moves that is stated with its
/// cost.
bool miscounts_moves(const Oracle& oracle, const Board& start, const Claim& claim,
                     const Effort& effort) {
  constexpr std::size_t most_paths = 10'000;
  const Analysis all = oracle.analyse(start, most_paths, effort);
  return all.distance && all.solution_count <= most_paths &&
         std::ranges::count(all.solutions, claim.stated_moves, &Path::size) == 0;
}

/// Returns nothing for a length or a path that could be right.
std::optional<Verdict> verdict_on_kind(Claim::Kind kind, bool is_solvable) {
  switch (kind) {
    case Claim::Kind::timeout:
      return Verdict::timeout;
    case Claim::Kind::crash:
      return Verdict::crash;
    case Claim::Kind::unreadable:
      return Verdict::unreadable;
    case Claim::Kind::unsolvable:
      return is_solvable ? Verdict::false_unsolvable : Verdict::optimal;
    case Claim::Kind::solvable:
      return is_solvable ? Verdict::optimal : Verdict::false_solvable;
    default:
      return is_solvable ? std::nullopt : std::optional(Verdict::false_solvable);
  }
}

}  // namespace

std::string_view to_string(Verdict verdict) {
  static constexpr Names<Verdict, 11> names{{"optimal", "too-long", "too-short", "illegal-move",
                                             "wrong-end", "false-unsolvable", "false-solvable",
                                             "timeout", "crash", "unreadable", "wrong-count"}};
  return names.of(verdict);
}

std::optional<bool> Grade::passes() const {
  if (accept == 1 || distance_left != 0 ||
      verdict.value_or(Verdict::too_long) != Verdict::too_long) {
    return verdict ? std::optional(verdict == Verdict::optimal) : std::nullopt;
  }
  const auto is_within = [&](std::int64_t bound) {
    constexpr double rounding = 1e-9;  // In binary, 1.15 * 20 is below 23.
    return accept == any_path ||
           static_cast<double>(length.value()) <= (accept * static_cast<double>(bound)) + rounding;
  };
  const bool surely = is_within(distance.value_or(lower_bound.value_or(0)));
  return surely || distance || !is_within(upper_bound.value_or(INT_MAX)) ? std::optional(surely)
                                                                         : std::nullopt;
}

Grade grade_legality(const Board& start, const Board& goal, const Claim& claim,
                     const Metric& metric) {
  Grade result{.verdict = verdict_on_kind(claim.kind, is_solvable(start, goal)), .metric = metric};
  if (claim.kind == Claim::Kind::moves || claim.kind == Claim::Kind::length) {
    result.length = claim.length_in(metric, start);
  }
  if (claim.kind == Claim::Kind::moves) {
    const auto [end, made] = follow_path(start, claim.moves);
    result.final_board = end;
    if (made < claim.judged_length()) {
      result.first_illegal_move = made + 1;
      result.verdict = result.verdict.value_or(Verdict::illegal_move);
    } else if (end != goal) {
      result.verdict = result.verdict.value_or(Verdict::wrong_end);
    } else {
      result.distance_left = 0;
    }
  }
  return result;
}

Grade grade(const Oracle& oracle, const Board& start, const Claim& claim, const Effort& effort) {
  Grade result = grade_legality(start, oracle.goal(), claim, oracle.metric());
  const bool is_path = claim.kind == Claim::Kind::moves;
  if (effort.is_limited() && is_solvable(start, oracle.goal())) {
    const int parts = result.verdict && !is_always_proved(start.shape(), oracle.metric()) ? 10 : 1;
    const Effort part = timed(effort.divided_by(parts), oracle.stop());
    const auto known = is_path && !result.verdict ? std::optional(claim.moves) : std::nullopt;
    add_bounds(oracle.bounds(start, part, known), result);
    if (is_path && result.distance) {
      measure_waste(oracle, start, claim.moves, part, result);
    }
  } else if (result.distance = oracle.distance(start); is_path && result.distance) {
    measure_waste(oracle, start, claim.moves, {}, result);
    if (!result.distance_left || (result.wasted_moves != 0U && !result.first_wasted_move)) {
      refuse_at_limit(oracle.stop());
    }
  }
  result.verdict = result.verdict ? result.verdict : verdict_on_length(result);
  if (result.verdict == Verdict::optimal && claim.stated_moves &&
      miscounts_moves(oracle, start, claim, effort)) {
    result.verdict = Verdict::wrong_end;
  }
  return result;
}

double reward(const Oracle& oracle, const Board& start, const Claim& claim, const Effort& effort) {
  const Grade legal = grade_legality(start, oracle.goal(), claim, oracle.metric());
  if (claim.kind != Claim::Kind::moves) {
    // The goal's optimal path has no moves, and is most often written as its length.
    const bool is_solved = start == oracle.goal() && legal.length == 0U;
    const bool is_true = claim.kind == Claim::Kind::unsolvable && legal.verdict == Verdict::optimal;
    return is_solved || is_true ? 1 : 0;
  }
  if (legal.verdict.value_or(Verdict::wrong_end) != Verdict::wrong_end) {
    return 0;
  }
  const int distance = unless_at_limit(oracle.measure(start, effort), oracle.stop()).lower_bound;
  Effort if_nearer = effort;
  if_nearer.longest = distance - 1;
  const Answer end =
      legal.verdict ? oracle.measure(legal.final_board.value(), if_nearer) : Answer::solved(0);
  if (legal.verdict && end.lower_bound >= distance) {
    return 0;
  }
  const int left = unless_at_limit(end, oracle.stop()).lower_bound;
  const auto whole = static_cast<double>(legal.length.value() + left);
  return ((left == 0 ? 1 : 0) + (whole == 0 ? 1 : (distance - left) / whole)) / 2;
}

Claim search_claim(const SearchResult& result) {
  if (result.outcome == Outcome::limit) {
    return {.kind = Claim::Kind::timeout,
            .detail = "it reached its limit of " + counted(result.counters.expanded, "node")};
  }
  if (result.outcome == Outcome::unsolvable) {
    return {.kind = Claim::Kind::unsolvable};
  }
  return {
      .moves = result.moves, .length = result.moves.size(), .expanded = result.counters.expanded};
}

}  // namespace tilebase
