#pragma once

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "tilebase/check/solver_check.hpp"
#include "tilebase/claim/trail.hpp"
#include "tilebase/oracle/tablebase.hpp"
#include "tilebase/puzzle/symmetry.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

/// A Convention is another way to read a solver's answers, with the trials as they then stand.
struct Convention {
  std::string reading;  ///< Continues "read ...", as in "as the tile's moves".
  std::string_view remedy;
  Rereading setting;
  std::vector<Trial> trials;
};

/// An OtherReading either has a setting under which the text is read again, or changes the claim.
struct OtherReading {
  std::string_view words;
  std::optional<Notation> notation = {};
  std::optional<AnswerKind> kind = {};
  void (*change)(Claim&) = nullptr;
  std::string_view remedy = {};

  /// Returns the words, and then those for another goal or metric.
  [[nodiscard]] std::string with(std::string_view more) const {
    return std::string(trimmed(fmt::format("{} {}", words, more)));
  }
};

inline constexpr OtherReading as_it_is{.words = "", .change = [](Claim&) {}};

inline constexpr OtherReading as_tile_moves{.words = "as the tile's moves",
                                            .notation = Notation::tile};

inline void turn_round(Claim& claim) {
  std::ranges::transform(claim.moves, claim.moves.begin(), opposite);
}

inline void trace_back(Claim& claim) {
  std::ranges::reverse(claim.moves);
  turn_round(claim);
}

inline void transpose(Claim& claim) {
  std::ranges::for_each(claim.moves, [](Move& move) { move = transposition.of(move); });
}

inline void take_one_off(Claim& claim) {
  claim.length -= claim.kind == Claim::Kind::length && claim.length > 0 ? 1 : 0;
}

inline void add_one(Claim& claim) { claim.length += claim.kind == Claim::Kind::length ? 1 : 0; }

inline constexpr std::array other_readings{
    as_tile_moves,
    OtherReading{.words = "as the blank's moves", .notation = Notation::blank},
    OtherReading{.words = "as the numbers of the tiles moved", .notation = Notation::number},
    OtherReading{.words = "by the boards alone", .kind = AnswerKind::boards},
    OtherReading{.words = "by the moves alone", .kind = AnswerKind::moves},
    OtherReading{.words = "as one path over all the lines", .kind = AnswerKind::steps},
    OtherReading{.words = "as lengths", .kind = AnswerKind::length},
    OtherReading{
        .words = "from last to first",
        .change = [](Claim& claim) { std::ranges::reverse(claim.moves); },
        .remedy = "Following the parents back from the goal gives a reversed path: reverse it."},
    OtherReading{.words = "as leading from the goal to the board",
                 .change = trace_back,
                 .remedy = "Reverse the path, and turn each move into its opposite."},
    OtherReading{.words = "with rows and columns exchanged (U for L, and D for R)",
                 .change = transpose,
                 .remedy = "The board is given row by row: see that U and D change the row."},
    OtherReading{.words = "as counting the boards on the path, which is one more than the moves",
                 .change = take_one_off,
                 .remedy = "Take one off the length."},
    OtherReading{.words = "as one less than the number of moves",
                 .change = add_one,
                 .remedy = "Add one to the length."}};

/// Returns the part of a claim that a verdict depends on, which is quick to copy.
inline Claim without_text(const Claim& claim) {
  return {.kind = claim.kind,
          .moves = claim.moves,
          .length = claim.length,
          .is_order_of_expansion = claim.is_order_of_expansion,
          .stated_moves = claim.stated_moves,
          .expanded = claim.expanded};
}

inline bool has_passed(const Trial& trial) { return trial.grade.passes() == true; }

inline bool is_surely_wrong(const Grade& grade) {
  return grade.verdict && grade.verdict != Verdict::optimal;
}

inline bool gives_nothing(const Claim& claim) {
  return claim.kind == Claim::Kind::timeout || claim.kind == Claim::Kind::crash;
}

/// Returns all of the solver's text that was kept.
inline std::string_view text_of(const Claim& claim) {
  return claim.text.empty() ? claim.answer : claim.text;
}

/// A guess at another goal or metric must hold on this many boards, unless a path shows that goal.
inline constexpr std::size_t fewest_for_a_goal = 5;

inline constexpr std::string_view remedy_for_bfs =
    "It finds the fewest moves, as breadth-first search does. For the least cost, add each move's "
    "cost to g, and take boards from a priority queue.";

/// A Rereader looks for the Convention of a run. Its calls may throw Stopped.
struct Rereader {
  const Oracle& oracle;
  std::span<const Trial> trials;
  const AnswerFormat& format;

  /// Returns the first reading that mends a failure, spoils no pass, and leaves no answer on a
  /// solvable board illegal, astray or unreadable. Paths may stay too long, and the solved board
  /// may stay wrong, since a solver can have a real fault as well.
  [[nodiscard]] std::optional<Convention> find() const {
    // Another metric comes first, since most readings settle for paths that are legal and too long.
    if (auto found = find_other_metric()) {
      auto own = for_goal(as_tile_moves, oracle.goal());
      return own && std::ranges::all_of(own->trials, has_passed) ? own : found;
    }
    for (const OtherReading& reading : other_readings) {
      if (auto found = for_goal(reading, oracle.goal())) {
        return found;
      }
    }
    for (const Board& goal : other_goals()) {
      for (const OtherReading& reading : {as_it_is, as_tile_moves}) {
        if (auto found = for_goal(reading, goal)) {
          return found;
        }
      }
    }
    return std::nullopt;
  }

  /// A few answers may be optimal in another metric by chance, unless they state their cost.
  [[nodiscard]] std::optional<Convention> find_other_metric() const {
    const Claim& first = trials.front().claim;
    const bool states_cost = first.fault && contains_any(lowercase(first.text), "cost");
    if (format.kind == AnswerKind::solvable ||
        (trials.size() < fewest_for_a_goal && !states_cost)) {
      return std::nullopt;
    }
    for (const Metric& metric : {Metric(), Metric::multi_tile(), Metric::tile_number()}) {
      for (const OtherReading& reading : {as_it_is, as_tile_moves}) {
        if (auto found = metric == oracle.metric() ? std::nullopt : in_metric(reading, metric)) {
          return found;
        }
      }
    }
    return std::nullopt;
  }

  /// Returns the named goals, and the board where the first legal path ends if many are there to
  /// agree.
  [[nodiscard]] std::vector<Board> other_goals() const {
    std::vector<Board> goals;
    const auto is_legal = [](const Trial& t) {
      return t.grade.final_board && !t.grade.first_illegal_move;
    };
    const std::size_t paths = std::ranges::count_if(trials, is_legal);
    if (paths > 0 || trials.size() >= fewest_for_a_goal) {
      goals = each_of(named_goals, [&](auto named) { return named.board(oracle.goal().shape()); });
    }
    if (paths >= fewest_for_a_goal - 1) {
      goals.push_back(*std::ranges::find_if(trials, is_legal)->grade.final_board);
    }
    std::erase(goals, oracle.goal());
    return goals;
  }

  /// Tries one reading, with the answers held to this goal.
  [[nodiscard]] std::optional<Convention> for_goal(const OtherReading& reading,
                                                   const Board& goal) const {
    const bool is_other = goal != oracle.goal();
    if (reading.notation == format.notation || reading.kind == format.kind ||
        (format.kind == AnswerKind::solvable && !is_other)) {
      return std::nullopt;
    }
    std::vector<Trial> reread;
    StopPoller poller(oracle.stop());
    for (const Trial& trial : trials) {
      poller.step();
      Claim claim = read_again(reading, trial, goal);
      const Grade grade = grade_legality(trial.board, goal, claim, oracle.metric());
      reread.push_back({trial.board, std::move(claim), grade});
      if (!could_be_right(reread.back(), goal)) {
        return std::nullopt;
      }
    }
    // Another notation may turn a tile's number into a length, which says nothing about moves.
    const auto has_moves = [](const Trial& trial) { return !trial.claim.moves.empty(); };
    if ((reading.notation && std::ranges::none_of(reread, has_moves)) ||
        !judge_lengths(reread, goal) || !is_better(reread, goal)) {
      return std::nullopt;
    }
    const Rereading setting{reading.notation, reading.kind,
                            is_other ? std::optional(goal) : std::nullopt};
    return Convention{reading.with(is_other ? "for goal " + goal_name(goal) : ""), reading.remedy,
                      setting, std::move(reread)};
  }

  /// Holds if every answer is optimal in that metric, and that mends a failure. Above 10 cells each
  /// distance takes a search, so it goes by those that are quick.
  [[nodiscard]] std::optional<Convention> in_metric(const OtherReading& reading,
                                                    const Metric& metric) const {
    constexpr std::size_t answers_before_a_table = 40;
    const Board& goal = oracle.goal();
    const Effort quick = Effort::brief_for(goal.shape()).divided_by(4);
    Oracle other = Oracle::live(goal, metric).with_stop(oracle.stop());
    std::vector<Trial> reread;
    int patience = 4;
    bool mends = false;
    for (const Trial& trial : trials) {
      oracle.stop().throw_if_due();
      if (reread.size() == answers_before_a_table &&
          (capabilities(goal.shape()).is_listable || goal.shape() == fifteen_puzzle)) {
        other = Tablebase(nullptr, {}).oracle(goal, metric).with_stop(oracle.stop());
      }
      // A search that is blind to costs still reports them, so what was read once is not read
      // again.
      const bool was_read = text_of(trial.claim).empty() || trial.claim.stated_moves ||
                            (trial.grade.distance_left == 0 && !reading.notation);
      Claim claim = was_read ? without_text(trial.claim) : claim_in(trial, reading, goal, metric);
      claim.length =
          metric.is_single_tile() ? claim.stated_moves.value_or(claim.length) : claim.length;
      Grade grade = grade_legality(trial.board, goal, claim, metric);
      if (!grade.verdict && patience > 0) {
        grade.distance = other.measure(trial.board, quick).distance;
        patience -= grade.distance ? 0 : 1;
        mends |= grade.distance > 0 && !has_passed(trial);
      }
      grade.verdict = grade.verdict.value_or(Verdict::optimal);
      reread.push_back({trial.board, claim, grade});
      if ((grade.distance && std::cmp_not_equal(*grade.distance, grade.length.value())) ||
          !could_be_right(reread.back(), goal)) {
        return std::nullopt;
      }
    }
    const auto remedy =
        metric.is_single_tile() && oracle.metric().has_costs() ? remedy_for_bfs : "";
    Convention found{reading.with("in the " + to_string(metric) + " metric"),
                     remedy,
                     {.notation = reading.notation, .metric = metric},
                     std::move(reread)};
    return mends ? std::optional(std::move(found)) : std::nullopt;
  }

  /// A reading answers for all that the solver said, but for what it says where there is no path
  /// to read: on the goal, or on a board that is unsolvable for the goal that it was given.
  [[nodiscard]] bool could_be_right(const Trial& reread, const Board& goal) const {
    const auto& [board, claim, grade, time] = reread;
    const bool has_no_path =
        goal == oracle.goal() ? claim.kind == Claim::Kind::unsolvable || !is_solvable(board, goal)
                              : claim.kind == Claim::Kind::unreadable && !is_solvable(board, goal);
    return !is_surely_wrong(grade) || gives_nothing(claim) || has_no_path || board == goal;
  }

  [[nodiscard]] Claim claim_in(const Trial& trial, const OtherReading& reading, const Board& goal,
                               const Metric& metric) const {
    AnswerFormat other = format;
    other.notation = reading.notation.value_or(format.notation);
    other.kind = reading.kind.value_or(format.kind);
    return without_text(find_claim(goal, trial.board, text_of(trial.claim), other, metric));
  }

  [[nodiscard]] Claim read_again(const OtherReading& reading, const Trial& trial,
                                 const Board& goal) const {
    // Which of the printed boards are the path depends on the goal.
    Claim claim = goal != oracle.goal() && may_hold_a_board(trial.claim.text, goal.shape())
                      ? claim_in(trial, as_it_is, goal, oracle.metric())
                      : without_text(trial.claim);
    if (reading.change != nullptr) {
      reading.change(claim);
      return claim;
    }
    // Reading text is slow, and a path that is turned round shows first whether it is worth it.
    const bool turns_round = reading.notation && reading.notation != Notation::number &&
                             format.notation != Notation::number;
    if (turns_round) {
      turn_round(claim);
    }
    const bool may_help =
        turns_round ? claim.kind == Claim::Kind::moves && leads_to(trial.board, claim.moves, goal)
                    : claim.kind != Claim::Kind::moves || whole_number(trial.claim.answer) ||
                          claim.moves.size() < claim.length;
    // To judge just the length would hide the path that contradicts it.
    const bool hides_path = reading.kind == AnswerKind::length && trial.claim.fault &&
                            trial.claim.fault->code() == ErrorCode::ambiguous_answer &&
                            format.notation != Notation::number;
    if (text_of(trial.claim).empty() || hides_path || (!may_help && !has_passed(trial))) {
      return claim;
    }
    return claim_in(trial, reading, oracle.goal(), oracle.metric());
  }

  /// Completes the grades, and tells whether every bare length is right. Another goal needs a table
  /// of its own, which is worth computing for a small board and many trials. Without one, a path
  /// need only arrive.
  bool judge_lengths(std::vector<Trial>& reread, const Board& goal) const {
    const bool is_same_goal = goal == oracle.goal();
    const bool needs_table = !is_same_goal && reread.size() >= fewest_for_a_goal &&
                             goal.shape().cell_count() <= eight_puzzle.cell_count();
    const auto table =
        needs_table ? std::optional(Oracle::in_memory(goal, oracle.metric())) : std::nullopt;
    for (std::size_t i = 0; i < reread.size(); ++i) {
      auto& [board, claim, grade, time] = reread[i];
      const Trial& before = trials[i];
      const bool is_path = claim.kind == Claim::Kind::moves;
      if (is_same_goal && is_path && before.claim.kind == claim.kind &&
          before.claim.moves == claim.moves && before.claim.length == claim.length) {
        grade = before.grade;  // It may be too long by a bound, with no distance.
        continue;
      }
      grade.accept = before.grade.accept;
      grade.distance = is_same_goal ? before.grade.distance : std::nullopt;
      grade.distance = table ? table->distance(board) : grade.distance;
      const bool is_optimal =
          grade.distance ? std::cmp_equal(grade.length.value_or(0), *grade.distance) : is_path;
      const bool is_miscounted = claim.stated_moves && !has_passed(before);
      if (!grade.verdict && (!is_optimal || is_miscounted) && !is_path && board != goal) {
        return false;
      }
      grade.verdict = grade.verdict.value_or(is_optimal ? Verdict::optimal : Verdict::too_long);
    }
    return true;
  }

  /// Tells whether a failure is mended, and no pass is spoilt.
  [[nodiscard]] bool is_better(std::vector<Trial>& reread, const Board& goal) const {
    bool mends = false;
    for (std::size_t i = 0; i < reread.size(); ++i) {
      const Trial& before = trials[i];
      const auto verdict = reread[i].grade.verdict;
      if (!has_passed(before)) {
        mends |= verdict != before.grade.verdict && before.board != goal &&
                 (verdict == Verdict::optimal || verdict == Verdict::too_long);
      } else if (goal == oracle.goal() && before.board == goal) {
        reread[i] = before;  // A length cannot be one less than none.
      } else if (goal == oracle.goal() && !has_passed(reread[i])) {
        return false;
      }
    }
    return mends;
  }
};

/// Returns the words that the solver has for "unsolvable", if it gives them on every unsolvable
/// board that it fails, and on no other board.
inline std::optional<std::string> own_words_for_unsolvable(const Board& goal,
                                                           std::span<const Trial> trials) {
  constexpr std::size_t longest = 80;
  std::optional<std::string_view> common;
  for (const Trial& trial : trials) {
    if (!has_passed(trial) && !is_solvable(trial.board, goal)) {
      const std::string_view said = trial.claim.fault ? std::string_view(trial.claim.answer) : "";
      // A number may be the board or a statistic, which the next unsolvable board will not share.
      const std::string_view so_far =
          common.value_or(said.substr(0, std::min(longest, said.find_first_of("0123456789"))));
      common = so_far.substr(0, std::ranges::mismatch(so_far, said).in1 - so_far.begin());
    }
  }
  const std::string_view words = trimmed(common.value_or(""));
  const bool is_elsewhere = std::ranges::any_of(trials, [&](const Trial& trial) {
    return text_of(trial.claim).find(words) != std::string_view::npos &&
           is_solvable(trial.board, goal) && trial.board != goal;
  });
  return std::ranges::any_of(words, is_letter) && !is_elsewhere ? std::optional(std::string(words))
                                                                : std::nullopt;
}

}  // namespace tilebase
