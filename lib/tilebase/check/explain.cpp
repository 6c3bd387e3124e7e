#include <algorithm>

#include <fmt/format.h>

#include "tilebase/check/grade.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

std::string field(std::string_view name, std::string_view value) {
  return fmt::format("  {:<15}{}\n", name, value);
}

/// A Wording puts the parts of a grade into words. Moves count from 1.
struct Wording {
  const Board& start;
  const Claim& claim;
  const Grade& grade;
  Notation notation;
  const Metric& metric = grade.metric;
  std::span<const Move> moves = claim.moves;

  /// A hand-made grade may name a move that the claim does not have.
  [[nodiscard]] std::span<const Move> before(std::uint64_t move) const {
    return moves.first(std::min<std::uint64_t>(move - 1, moves.size()));
  }

  /// Text shows a multi-tile path as runs, so it numbers those, where a Grade numbers the letters.
  [[nodiscard]] std::uint64_t shown_number(std::uint64_t move) const {
    return metric.is_multi_tile() ? metric.length(start, before(move)) + 1 : move;
  }

  /// Returns text like "move 3 (L)".
  [[nodiscard]] std::string move_name(std::uint64_t move) const {
    const auto rest = moves.subspan(before(move).size());
    const Board board = follow_path(start, before(move)).board;
    const std::string name =
        rest.empty() ? "" : in_runs(format_moves(board, metric.first_move(rest), notation));
    return fmt::format("move {}{}", shown_number(move), name.empty() ? "" : " (" + name + ')');
  }

  /// Returns the distance, or what is known of it.
  [[nodiscard]] std::string distance() const {
    if (grade.distance || !grade.lower_bound) {
      return grade.distance ? std::to_string(*grade.distance) : "not known";
    }
    return fmt::format("from {} to {}", with_commas(*grade.lower_bound),
                       with_commas(grade.upper_bound.value_or(0)));
  }

  [[nodiscard]] std::string unproved(const std::string& length) const {
    const char* reached = metric.has_costs() ? "the goal is reached at" : "the goal is reached in";
    return fmt::format("{} {}; the distance is {}, so the {} is not proved",
                       claim.kind == Claim::Kind::moves ? reached : "the answer is", length,
                       distance(), metric.has_costs() ? "least" : "fewest");
  }

  [[nodiscard]] std::string wrong_end(const std::string& length) const {
    if (claim.stated_moves) {
      return "no optimal path slides a tile " + counted(*claim.stated_moves, "time");
    }
    return claim.kind == Claim::Kind::length
               ? fmt::format("no path of {} ends at the goal, since the distance is {}", length,
                             claim.length % 2 == 0 ? "odd" : "even")
               : fmt::format("after {} the board is not the goal", length);
  }

  [[nodiscard]] std::string reason() const {
    const std::string length = describe_length(claim.length_in(metric, start), metric);
    const bool says_solvable = claim.kind == Claim::Kind::solvable;
    const std::string said = says_solvable ? "solvable" : "unsolvable";
    const bool is_ambiguous = claim.fault && claim.fault->code() == ErrorCode::ambiguous_answer;
    if (!grade.verdict) {
      return unproved(length);
    }
    switch (*grade.verdict) {
      case Verdict::optimal:
        return grade.length ? length : "the board is indeed " + said;
      case Verdict::too_long:
      case Verdict::too_short:
        return fmt::format("{}, and the distance is {}", length, distance());
      case Verdict::illegal_move:
        return move_name(grade.first_illegal_move.value_or(1)) +
               (moves.size() < claim.length ? " does not slide a tile into the blank"
                                            : " cannot be made: the blank is at the edge");
      case Verdict::wrong_end:
        return wrong_end(length);
      case Verdict::false_unsolvable:
        return "the board was called unsolvable, and it can be solved";
      case Verdict::false_solvable:
        return "the answer is " + (says_solvable ? said : length) + ", and the board is unsolvable";
      case Verdict::unreadable:
        return claim.answer.empty() || is_ambiguous
                   ? claim.detail
                   : fmt::format("{} is no answer: {}", echo(claim.answer, 60), claim.detail);
      default:
        return claim.detail;
    }
  }

  [[nodiscard]] std::string drawing(const Board& goal) const {
    std::vector<Captioned> boards{{"board", start}};
    if (const std::uint64_t move = grade.first_wasted_move.value_or(0); move > 1) {
      boards.push_back({fmt::format("before move {}", shown_number(move)),
                        follow_path(start, before(move)).board});
    }
    if (const auto [end, made] = follow_path(start, moves); made > 0 && end != goal) {
      boards.push_back({fmt::format("after move {}", shown_number(made + 1) - 1), end});
    }
    boards.push_back({"goal", goal});
    return draw_strip(boards);
  }

  [[nodiscard]] std::string path_text(const Path& path) const {
    return path.empty() ? "no moves"
                        : fmt::format("{} ({})", abbreviate_moves(start, path, notation, metric),
                                      describe_length(metric.length(start, path), metric));
  }
};

}  // namespace

std::string verdict_line(const Board& start, const Claim& claim, const Grade& grade,
                         Notation notation) {
  const std::string_view open = claim.kind == Claim::Kind::moves ? "legal" : "unproved";
  const bool is_accepted = grade.verdict != Verdict::optimal && grade.passes() == true;
  return fmt::format("{}: {}{}", grade.verdict ? to_string(*grade.verdict) : open,
                     Wording{start, claim, grade, notation}.reason(),
                     is_accepted ? " (accepted)" : "");
}

std::string explain(const Oracle& oracle, const Board& start, const Claim& claim,
                    const Grade& grade, Notation notation) {
  std::string text = verdict_line(start, claim, grade, notation) + "\n";
  if (grade.passes() == true) {
    return text;
  }
  const Wording words{start, claim, grade, notation};
  text += "\n" + words.drawing(oracle.goal()) + "\n" + field("board", short_form(start));
  if (claim.kind == Claim::Kind::moves && claim.moves.size() < claim.length) {
    text += claim.answer.empty() ? "" : field("answer", echo(claim.answer, 100));
  } else if (claim.kind == Claim::Kind::moves) {
    text += field("answer", words.path_text(claim.moves));
  }
  if (const auto& found = grade.found_moves) {
    text += field(grade.distance ? "optimal" : "shortest known", words.path_text(*found));
  } else if (const Answer best = grade.distance ? oracle.solve(start) : Answer(); best.distance) {
    text += field("optimal", words.path_text(best.found_moves));
  }
  if (grade.first_wasted_move) {
    std::string waste = words.move_name(*grade.first_wasted_move);
    waste +=
        grade.metric.is_single_tile() ? " leads away from the goal" : " begins no optimal path";
    waste +=
        grade.wasted_moves ? "; " + counted(*grade.wasted_moves, "wasted move") + " in all" : "";
    text += field("first wasted", waste);
  }
  if (grade.distance_left > 0) {
    text += field("distance left", std::to_string(*grade.distance_left));
  }
  return text;
}

}  // namespace tilebase
