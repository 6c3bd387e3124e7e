#pragma once

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "tilebase/check/solver_check.hpp"
#include "tilebase/claim/trail.hpp"
#include "tilebase/oracle/tablebase.hpp"
#include "tilebase/puzzle/symmetry.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

/// A Convention is another way to read a solver's answers, with the trials as they then stand.
struct Convention {
  std::string reading;  ///< Continues "read ...", as in "as the tile's moves".
  std::string_view remedy;
  Rereading setting;
  Board goal;
  std::vector<Trial> trials;
};

/// An OtherReading either has a setting under which the text is read again, or changes the claim.
struct OtherReading {
  std::string_view words;
  std::optional<Notation> notation = {};
  std::optional<AnswerKind> kind = {};
  void (*change)(Claim&) = nullptr;
  std::string_view remedy = {};
};

inline constexpr OtherReading as_it_is{.words = "", .change = [](Claim&) {}};

inline constexpr OtherReading as_tile_moves{.words = "as the tile's moves",
                                            .notation = Notation::tile};

template <typename Change>
void change_each_move(Claim& claim, Change change) {
  std::ranges::transform(claim.moves, claim.moves.begin(), change);
}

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
                 .change =
                     [](Claim& claim) {
                       std::ranges::reverse(claim.moves);
                       change_each_move(claim, opposite);
                     },
                 .remedy = "Reverse the path, and turn each move into its opposite."},
    OtherReading{.words = "with rows and columns exchanged (U for L, and D for R)",
                 .change =
                     [](Claim& claim) {
                       change_each_move(claim, [](Move m) { return transposition.of(m); });
                     },
                 .remedy = "The board is given row by row: see that U and D change the row."},
    OtherReading{.words = "as counting the boards on the path, which is one more than the moves",
                 .change =
                     [](Claim& claim) {
                       claim.length -=
                           claim.kind == Claim::Kind::length && claim.length > 0 ? 1 : 0;
                     },
                 .remedy = "Take one off the length."},
    OtherReading{
        .words = "as one less than the number of moves",
        .change = [](Claim& claim) { claim.length += claim.kind == Claim::Kind::length ? 1 : 0; },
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

/// A guess at another goal or metric must hold on this many boards, unless a path shows that goal.
inline constexpr std::size_t fewest_for_a_goal = 5;

/// A reading answers for all that the solver said, but for what it says where there is no path
/// to read: on the goal, or on a board that is unsolvable for the goal that it was given.
inline bool could_be_right(const Trial& trial, const Claim& claim, const Grade& grade,
                           const Board& goal, bool is_same_goal) {
  const bool gave_nothing = claim.kind == Claim::Kind::timeout ||
                            claim.kind == Claim::Kind::crash ||
                            (is_same_goal && claim.kind == Claim::Kind::unsolvable);
  const bool has_no_path =
      (is_same_goal || claim.kind == Claim::Kind::unreadable) && !is_solvable(trial.board, goal);
  return grade.verdict.value_or(Verdict::optimal) == Verdict::optimal || gave_nothing ||
         has_no_path || trial.board == goal;
}

class Rereader {
 public:
  Rereader(const Oracle& oracle, std::span<const Trial> trials, const AnswerFormat& format)
      : oracle_(oracle), trials_(trials), format_(format) {}

  [[nodiscard]] std::optional<Convention> convention(const OtherReading& reading,
                                                     const Board& goal) const {
    if (reading.notation == format_.notation || reading.kind == format_.kind) {
      return std::nullopt;
    }
    std::vector<Trial> reread;
    StopPoller poller(oracle_.stop());
    for (const Trial& trial : trials_) {
      poller.step();
      Claim claim = read_again(reading, trial, goal);
      const Grade grade = grade_legality(trial.board, goal, claim, oracle_.metric());
      if (!could_be_right(trial, claim, grade, goal, goal == oracle_.goal())) {
        return std::nullopt;
      }
      reread.push_back({.board = trial.board, .claim = std::move(claim), .grade = grade});
    }
    // Another notation may turn a tile's number into a length, which says nothing about moves.
    const auto has_moves = [](const Trial& trial) { return !trial.claim.moves.empty(); };
    if (reading.notation && std::ranges::none_of(reread, has_moves)) {
      return std::nullopt;
    }
    if (!judge_lengths(reread, goal) || !is_better(reread, goal)) {
      return std::nullopt;
    }
    const bool is_other = goal != oracle_.goal();
    const std::string_view joint = is_other && !reading.words.empty() ? " " : "";
    return Convention{
        .reading = fmt::format("{}{}{}", reading.words, joint,
                               is_other ? "for goal " + goal_name(goal) : ""),
        .remedy = reading.remedy,
        .setting = {reading.notation, reading.kind, is_other ? std::optional(goal) : std::nullopt},
        .goal = goal,
        .trials = std::move(reread)};
  }

  /// Returns the named goals, and the board where the first legal path ends if many are there to
  /// agree.
  [[nodiscard]] std::vector<Board> other_goals() const {
    std::vector<Board> goals;
    const auto is_legal = [](const Trial& t) {
      return t.claim.kind == Claim::Kind::moves && !t.grade.first_illegal_move;
    };
    const auto paths = std::ranges::count_if(trials_, is_legal);
    if (paths > 0 || trials_.size() >= fewest_for_a_goal) {
      for (const NamedGoal& named : named_goals) {
        goals.push_back(named.board(oracle_.goal().shape()));
      }
    }
    if (std::cmp_greater_equal(paths, fewest_for_a_goal - 1)) {
      const Trial& first = *std::ranges::find_if(trials_, is_legal);
      goals.push_back(follow_path(first.board, first.claim.moves).board);
    }
    std::erase(goals, oracle_.goal());
    return goals;
  }

 private:
  [[nodiscard]] Claim read_again(const OtherReading& reading, const Trial& trial,
                                 const Board& goal) const {
    Claim claim = without_text(trial.claim);
    // Which of the printed boards are the path depends on the goal.
    if (goal != oracle_.goal() && may_hold_a_board(trial.claim.text, goal.shape())) {
      claim =
          without_text(find_claim(goal, trial.board, trial.claim.text, format_, oracle_.metric()));
    }
    if (reading.change != nullptr) {
      reading.change(claim);
      return claim;
    }
    // Reading text is slow, and a path that is turned round shows first whether it is worth it.
    const bool turns_round = reading.notation && reading.notation != Notation::number &&
                             format_.notation != Notation::number;
    const std::string& text = trial.claim.text.empty() ? trial.claim.answer : trial.claim.text;
    if (turns_round) {
      change_each_move(claim, opposite);
    }
    const bool may_help =
        turns_round ? claim.kind == Claim::Kind::moves && leads_to(trial.board, claim.moves, goal)
                    : claim.kind != Claim::Kind::moves || whole_number(trial.claim.answer) ||
                          claim.moves.size() < claim.length;
    // To judge just the length would hide the path that contradicts it.
    const bool hides_path = reading.kind == AnswerKind::length && trial.claim.fault &&
                            trial.claim.fault->code() == ErrorCode::ambiguous_answer &&
                            format_.notation != Notation::number;
    if (text.empty() || hides_path || (!may_help && !has_passed(trial))) {
      return claim;
    }
    AnswerFormat format = format_;
    format.notation = reading.notation.value_or(format.notation);
    format.kind = reading.kind.value_or(format.kind);
    return without_text(find_claim(oracle_, trial.board, text, format));
  }

  /// Completes the grades, and tells whether every bare length is right. Another goal needs a table
  /// of its own, which is worth computing for a small board and many trials. Without one, a path
  /// need only arrive.
  bool judge_lengths(std::vector<Trial>& reread, const Board& goal) const {
    const bool is_same_goal = goal == oracle_.goal();
    const bool needs_table = !is_same_goal && reread.size() >= fewest_for_a_goal &&
                             goal.shape().cell_count() <= eight_puzzle.cell_count();
    const auto table =
        needs_table ? std::optional(Oracle::in_memory(goal, oracle_.metric())) : std::nullopt;
    for (std::size_t i = 0; i < reread.size(); ++i) {
      auto& [board, claim, grade, time] = reread[i];
      if (const Claim& old = trials_[i].claim; is_same_goal && claim.kind == Claim::Kind::moves &&
                                               old.kind == claim.kind && old.moves == claim.moves &&
                                               old.length == claim.length) {
        grade = trials_[i].grade;  // It may be too long by a bound, with no distance.
        continue;
      }
      grade.accept = trials_[i].grade.accept;
      grade.distance = is_same_goal ? trials_[i].grade.distance : std::nullopt;
      grade.distance = table ? table->distance(board) : grade.distance;
      const bool is_optimal = grade.distance
                                  ? std::cmp_equal(grade.length.value_or(0), *grade.distance)
                                  : claim.kind == Claim::Kind::moves;
      const bool is_miscounted = claim.stated_moves && !has_passed(trials_[i]);
      if (!grade.verdict && (!is_optimal || is_miscounted) && claim.kind == Claim::Kind::length &&
          board != goal) {
        return false;
      }
      grade.verdict = grade.verdict.value_or(is_optimal ? Verdict::optimal : Verdict::too_long);
    }
    return true;
  }

  [[nodiscard]] bool is_better(std::vector<Trial>& reread, const Board& goal) const {
    bool mends = false;
    for (std::size_t i = 0; i < reread.size(); ++i) {
      const Trial& before = trials_[i];
      if (before.board == goal && goal == oracle_.goal() && has_passed(before)) {
        reread[i] = before;  // A length cannot be one less than none.
      } else if (has_passed(before) && !has_passed(reread[i]) && goal == oracle_.goal()) {
        return false;
      }
      const auto verdict = reread[i].grade.verdict;
      mends = mends ||
              (verdict != before.grade.verdict && !has_passed(before) && before.board != goal &&
               (verdict == Verdict::optimal || verdict == Verdict::too_long));
    }
    return mends;
  }

  const Oracle& oracle_;
  std::span<const Trial> trials_;
  const AnswerFormat& format_;
};

inline constexpr std::string_view remedy_for_bfs =
    "It finds the fewest moves, as breadth-first search does. For the least cost, add each move's "
    "cost to g, and take boards from a priority queue.";

/// Returns the trials as they stand in another metric, if every answer is optimal there and that
/// mends a failure. Above 10 cells each distance takes a search, so it goes by those that are
/// quick.
inline std::optional<std::vector<Trial>> optimal_in(Oracle other, std::span<const Trial> trials,
                                                    const AnswerFormat& format, bool is_reread) {
  constexpr std::size_t answers_before_a_table = 40;
  const Board goal = other.goal();
  const Metric metric = other.metric();
  std::vector<Trial> reread;
  int patience = 4;
  bool mends = false;
  for (const Trial& trial : trials) {
    other.stop().throw_if_due();
    if (reread.size() == answers_before_a_table &&
        (capabilities(goal.shape()).is_listable || goal.shape() == fifteen_puzzle)) {
      other = Tablebase(nullptr, {}).oracle(goal, metric).with_stop(other.stop());
    }
    // A search that is blind to costs still reports them, so what was read once is not read again.
    const std::string& text = trial.claim.text.empty() ? trial.claim.answer : trial.claim.text;
    const bool was_read =
        text.empty() || trial.claim.stated_moves || (trial.grade.distance_left == 0 && !is_reread);
    Claim claim =
        without_text(was_read ? trial.claim : find_claim(other, trial.board, text, format));
    claim.length =
        metric.is_single_tile() ? claim.stated_moves.value_or(claim.length) : claim.length;
    Grade grade = grade_legality(trial.board, goal, claim, metric);
    if (!grade.verdict && patience > 0) {
      grade.distance =
          other.measure(trial.board, Effort::brief_for(goal.shape()).divided_by(4)).distance;
      patience -= grade.distance ? 0 : 1;
      mends |= grade.distance > 0 && !has_passed(trial);
    }
    if ((grade.distance && std::cmp_not_equal(*grade.distance, grade.length.value())) ||
        !could_be_right(trial, claim, grade, goal, true)) {
      return std::nullopt;
    }
    grade.verdict = grade.verdict.value_or(Verdict::optimal);
    reread.push_back({trial.board, claim, grade});
  }
  return mends ? std::optional(reread) : std::nullopt;
}

/// A few answers may be optimal in another metric by chance, unless they state their cost.
inline std::optional<Convention> find_other_metric(const Oracle& oracle,
                                                   std::span<const Trial> trials,
                                                   const AnswerFormat& format) {
  const Claim& first = trials.front().claim;
  if (format.kind == AnswerKind::solvable ||
      (trials.size() < fewest_for_a_goal &&
       !(first.fault && contains_any(lowercase(first.text), "cost")))) {
    return std::nullopt;
  }
  for (const Metric& metric : {Metric(), Metric::multi_tile(), Metric::tile_number()}) {
    for (const OtherReading& reading : {as_it_is, as_tile_moves}) {
      const AnswerFormat other{format.kind, reading.notation.value_or(format.notation),
                               format.boards, format.unsolvable_text, format.needs_path};
      if (auto reread =
              metric == oracle.metric()
                  ? std::nullopt
                  : optimal_in(Oracle::live(oracle.goal(), metric).with_stop(oracle.stop()), trials,
                               other, reading.notation.has_value())) {
        return Convention{
            std::string(
                trimmed(fmt::format("{} in the {} metric", reading.words, to_string(metric)))),
            metric.is_single_tile() && oracle.metric().has_costs() ? remedy_for_bfs : "",
            {.notation = reading.notation, .metric = metric},
            oracle.goal(),
            std::move(*reread)};
      }
    }
  }
  return std::nullopt;
}

/// Returns the first reading that mends a failure, spoils no pass, and leaves no answer on a
/// solvable board illegal, astray or unreadable. Paths may stay too long, and the solved board may
/// stay wrong, since a solver can have a real fault as well. Throws Stopped.
inline std::optional<Convention> find_convention(const Oracle& oracle,
                                                 std::span<const Trial> trials,
                                                 const AnswerFormat& format) {
  const Rereader rereader(oracle, trials, format);
  // Another metric comes first, since most readings settle for paths that are legal and too long.
  if (auto found = find_other_metric(oracle, trials, format)) {
    auto own = rereader.convention(as_tile_moves, oracle.goal());
    return own && std::ranges::all_of(own->trials, has_passed) ? own : found;
  }
  for (const OtherReading& reading : other_readings) {
    if (auto found = format.kind == AnswerKind::solvable
                         ? std::nullopt
                         : rereader.convention(reading, oracle.goal())) {
      return found;
    }
  }
  for (const Board& goal : rereader.other_goals()) {
    for (const OtherReading& reading : {as_it_is, as_tile_moves}) {
      if (auto found = rereader.convention(reading, goal)) {
        return found;
      }
    }
  }
  return std::nullopt;
}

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
    const std::string& text = trial.claim.text.empty() ? trial.claim.answer : trial.claim.text;
    return text.find(words) != std::string::npos && is_solvable(trial.board, goal) &&
           trial.board != goal;
  });
  return std::ranges::any_of(words, is_letter) && !is_elsewhere ? std::optional(std::string(words))
                                                                : std::nullopt;
}

}  // namespace tilebase
