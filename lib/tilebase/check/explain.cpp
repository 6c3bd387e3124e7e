#include <algorithm>

#include <fmt/format.h>

#include "tilebase/check/grade.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

/// Returns the board before a move, counted from 1, or the last one that the path legally reaches.
Board board_before(const Board& start, std::span<const Move> path, std::uint64_t move) {
  return follow_path(start, path.first(std::min<std::uint64_t>(move - 1, path.size()))).board;
}

/// Text shows a multi-tile path as runs, so it numbers those, where a Grade numbers the letters.
std::uint64_t shown_number(std::uint64_t move, const Board& start, std::span<const Move> path,
                           const Metric& metric) {
  return metric.is_multi_tile()
             ? metric.length(start, path.first(std::min<std::uint64_t>(move - 1, path.size()))) + 1
             : move;
}

/// Returns text like "move 3 (L)". A hand-made grade may name a move that the claim does not have.
std::string move_name(const Board& start, const Claim& claim, std::uint64_t move, Notation notation,
                      const Metric& metric) {
  const std::span moves(claim.moves);
  const std::string name =
      move >= 1 && move <= moves.size()
          ? in_runs(format_moves(board_before(start, moves, move),
                                 metric.first_move(moves.subspan(move - 1)), notation))
          : "";
  move = shown_number(move, start, moves, metric);
  return name.empty() ? fmt::format("move {}", move) : fmt::format("move {} ({})", move, name);
}

/// Returns the distance, or what is known of it.
std::string distance_text(const Grade& grade) {
  if (grade.distance || !grade.lower_bound) {
    return grade.distance ? std::to_string(*grade.distance) : "not known";
  }
  return fmt::format("from {} to {}", with_commas(*grade.lower_bound),
                     with_commas(grade.upper_bound.value_or(0)));
}

std::string unproved(const Claim& claim, const Grade& grade, const std::string& length) {
  const bool has_costs = grade.metric.has_costs();
  const std::string_view reached = has_costs ? "the goal is reached at" : "the goal is reached in";
  return fmt::format("{} {}; the distance is {}, so the {} is not proved",
                     claim.kind == Claim::Kind::moves ? reached : "the answer is", length,
                     distance_text(grade), has_costs ? "least" : "fewest");
}

std::string reason(const Board& start, const Claim& claim, const Grade& grade, Notation notation) {
  const std::string length = describe_length(claim.length_in(grade.metric, start), grade.metric);
  const bool says_solvable = claim.kind == Claim::Kind::solvable;
  const std::string_view said = says_solvable ? "solvable" : "unsolvable";
  if (!grade.verdict) {
    return unproved(claim, grade, length);
  }
  switch (*grade.verdict) {
    case Verdict::optimal:
      return grade.length ? length : fmt::format("the board is indeed {}", said);
    case Verdict::too_long:
    case Verdict::too_short:
      return fmt::format("{}, and the distance is {}", length, distance_text(grade));
    case Verdict::illegal_move:
      return move_name(start, claim, grade.first_illegal_move.value_or(1), notation, grade.metric) +
             (claim.moves.size() < claim.length ? " does not slide a tile into the blank"
                                                : " cannot be made: the blank is at the edge");
    case Verdict::wrong_end:
      if (claim.stated_moves) {
        return fmt::format("no optimal path slides a tile {}",
                           counted(*claim.stated_moves, "time"));
      }
      return claim.kind == Claim::Kind::length
                 ? fmt::format("no path of {} ends at the goal, since the distance is {}", length,
                               claim.length % 2 == 0 ? "odd" : "even")
                 : fmt::format("after {} the board is not the goal", length);
    case Verdict::false_unsolvable:
      return "the board was called unsolvable, and it can be solved";
    case Verdict::false_solvable:
      return fmt::format("the answer is {}, and the board is unsolvable",
                         says_solvable ? said : length);
    case Verdict::unreadable:
      return claim.answer.empty() ||
                     (claim.fault && claim.fault->code() == ErrorCode::ambiguous_answer)
                 ? claim.detail
                 : fmt::format("{} is no answer: {}", echo(claim.answer, 60), claim.detail);
    default:
      return claim.detail;
  }
}

std::string drawing(const Board& start, const Board& goal, const Claim& claim, const Grade& grade) {
  std::vector<Captioned> boards{{.caption = "board", .board = start}};
  if (const std::uint64_t move = grade.first_wasted_move.value_or(0); move > 1) {
    boards.push_back({.caption = fmt::format("before move {}",
                                             shown_number(move, start, claim.moves, grade.metric)),
                      .board = board_before(start, claim.moves, move)});
  }
  if (const auto [end, made] = follow_path(start, claim.moves); made > 0 && end != goal) {
    boards.push_back(
        {.caption = fmt::format("after move {}",
                                shown_number(made + 1, start, claim.moves, grade.metric) - 1),
         .board = end});
  }
  boards.push_back({.caption = "goal", .board = goal});
  return draw_strip(boards);
}

std::string field(std::string_view name, std::string_view value) {
  return fmt::format("  {:<15}{}\n", name, value);
}

std::string path_field(std::string_view name, const Board& start, const Path& path,
                       Notation notation, const Metric& metric) {
  return field(name, path.empty()
                         ? "no moves"
                         : fmt::format("{} ({})", abbreviate_moves(start, path, notation, metric),
                                       describe_length(metric.length(start, path), metric)));
}

std::string best_path_field(const Oracle& oracle, const Board& start, const Grade& grade,
                            Notation notation) {
  if (grade.found_moves) {
    return path_field(grade.distance ? "optimal" : "shortest known", start, *grade.found_moves,
                      notation, grade.metric);
  }
  const Answer best = grade.distance ? oracle.solve(start) : Answer();
  return best.distance ? path_field("optimal", start, best.found_moves, notation, grade.metric)
                       : "";
}

}  // namespace

std::string verdict_line(const Board& start, const Claim& claim, const Grade& grade,
                         Notation notation) {
  const std::string_view open = claim.kind == Claim::Kind::moves ? "legal" : "unproved";
  const bool is_accepted = grade.verdict != Verdict::optimal && grade.passes() == true;
  return fmt::format("{}: {}{}", grade.verdict ? to_string(*grade.verdict) : open,
                     reason(start, claim, grade, notation), is_accepted ? " (accepted)" : "");
}

std::string explain(const Oracle& oracle, const Board& start, const Claim& claim,
                    const Grade& grade, Notation notation) {
  std::string text = verdict_line(start, claim, grade, notation) + "\n";
  if (grade.passes() == true) {
    return text;
  }
  text += "\n" + drawing(start, oracle.goal(), claim, grade) + "\n";
  text += field("board", short_form(start));
  if (claim.kind == Claim::Kind::moves && claim.moves.size() < claim.length) {
    text += claim.answer.empty() ? "" : field("answer", echo(claim.answer, 100));
  } else if (claim.kind == Claim::Kind::moves) {
    text += path_field("answer", start, claim.moves, notation, grade.metric);
  }
  text += best_path_field(oracle, start, grade, notation);
  if (grade.first_wasted_move) {
    text += field(
        "first wasted",
        fmt::format(
            "{} {}{}", move_name(start, claim, *grade.first_wasted_move, notation, grade.metric),
            grade.metric.is_single_tile() ? "leads away from the goal" : "begins no optimal path",
            grade.wasted_moves ? "; " + counted(*grade.wasted_moves, "wasted move") + " in all"
                               : ""));
  }
  if (grade.distance_left > 0) {
    text += field("distance left", std::to_string(grade.distance_left.value_or(0)));
  }
  return text;
}

}  // namespace tilebase
