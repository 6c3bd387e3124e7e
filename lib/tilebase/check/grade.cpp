#include "tilebase/check/grade.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "tilebase/support/names.hpp"

namespace tilebase {
namespace {

std::optional<Verdict> verdict_on_path(const PathEnd& end, const Board& goal, const Claim& claim,
                                       Grade& grade) {
  if (end.made < claim.judged_length()) {
    grade.first_illegal_move = end.made + 1;
    return Verdict::illegal_move;
  }
  if (end.board != goal) {
    return Verdict::wrong_end;
  }
  grade.distance_left = 0;
  return std::nullopt;
}

/// The sum of the moves made and the distance left never falls along a path, so binary search finds
/// the first move that raises it. That matters on 4x4, where each distance costs a search.
void measure_waste(const Oracle& oracle, const Board& start, const Path& path, const PathEnd& end,
                   int distance, Grade& grade) {
  const std::size_t made = end.made;
  const int left = oracle.distance(end.board).value();
  grade.distance_left = left;
  grade.wasted_moves = (made + left - distance) / 2;
  if (grade.wasted_moves > 0U) {
    const auto moves =
        std::views::iota(1, static_cast<int>(std::min<std::size_t>(made, distance)) + 1);
    const auto on_course = [&](int move) {
      return oracle.distance(follow_path(start, std::span(path).first(move)).board) ==
             distance - move;
    };
    grade.first_wasted_move = 1 + (std::ranges::partition_point(moves, on_course) - moves.begin());
  }
}

Verdict verdict_on_length(std::uint64_t length, int distance) {
  if (std::cmp_equal(length, distance)) {
    return Verdict::optimal;
  }
  return std::cmp_less(length, distance) ? Verdict::too_short : Verdict::too_long;
}

Grade judge_legality(const Board& start, const Board& goal, const Claim& claim,
                     const PathEnd& end) {
  const bool solvable = is_solvable(start, goal);
  switch (claim.kind) {
    case Claim::Kind::timeout:
      return {.verdict = Verdict::timeout};
    case Claim::Kind::crash:
      return {.verdict = Verdict::crash};
    case Claim::Kind::unreadable:
      return {.verdict = Verdict::unreadable};
    case Claim::Kind::unsolvable:
      return {.verdict = solvable ? Verdict::false_unsolvable : Verdict::optimal};
    case Claim::Kind::solvable:
      return {.verdict = solvable ? Verdict::optimal : Verdict::false_solvable};
    case Claim::Kind::moves:
    case Claim::Kind::length:
      break;
  }
  Grade result{.length = claim.judged_length()};
  if (claim.kind == Claim::Kind::moves) {
    result.verdict = verdict_on_path(end, goal, claim, result);
    result.final_board = end.board;
  }
  if (!solvable) {
    result.verdict = Verdict::false_solvable;
  }
  return result;
}

}  // namespace

std::string_view to_string(Verdict verdict) {
  static constexpr Names<Verdict, 10> names{{"optimal", "too-long", "too-short", "illegal-move",
                                             "wrong-end", "false-unsolvable", "false-solvable",
                                             "timeout", "crash", "unreadable"}};
  return names.of(verdict);
}

Grade grade_legality(const Board& start, const Board& goal, const Claim& claim) {
  return judge_legality(start, goal, claim, follow_path(start, claim.moves));
}

Grade grade(const Oracle& oracle, const Board& start, const Claim& claim) {
  const PathEnd end = follow_path(start, claim.moves);
  Grade result = judge_legality(start, oracle.goal(), claim, end);
  result.distance = oracle.distance(start);
  if (!result.distance) {
    return result;
  }
  if (claim.kind == Claim::Kind::moves) {
    measure_waste(oracle, start, claim.moves, end, *result.distance, result);
  }
  if (!result.verdict) {
    result.verdict = verdict_on_length(claim.judged_length(), *result.distance);
  }
  return result;
}

}  // namespace tilebase
