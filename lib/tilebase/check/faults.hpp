#pragma once

// Each of these functions looks for one fault of a solver. It returns a diagnosis only if every
// trial that the fault would bear on shows it.

#include <algorithm>
#include <functional>
#include <numeric>
#include <ranges>
#include <span>

#include <fmt/format.h>

#include "tilebase/check/conventions.hpp"
#include "tilebase/check/solver_check.hpp"
#include "tilebase/claim/wrapping.hpp"
#include "tilebase/search/heuristic.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/tableless/position.hpp"

namespace tilebase {

/// Returns the length that a path was found too long against.
inline std::int64_t fewest_known(const Grade& grade) {
  return grade.distance ? *grade.distance : grade.upper_bound.value();
}

/// Returns a test of whether a trial has one of these verdicts.
constexpr auto has_verdict(auto... verdicts) {
  return [=](const Trial& trial) { return ((trial.grade.verdict == verdicts) || ...); };
}

inline constexpr auto timed_out = has_verdict(Verdict::timeout);
inline constexpr auto is_no_answer = has_verdict(Verdict::crash, Verdict::unreadable);
inline constexpr auto is_about_solvability =
    has_verdict(Verdict::false_unsolvable, Verdict::false_solvable);

/// Returns whether there was a diagnosis to add.
inline bool add_to(std::vector<Diagnosis>& diagnoses, const std::optional<Diagnosis>& found) {
  if (found) {
    diagnoses.push_back(*found);
  }
  return found.has_value();
}

using Trials = std::vector<std::reference_wrapper<const Trial>>;

/// Returns nothing if there are no trials, or if a distance is not known.
inline std::optional<int> least_distance(const Trials& trials) {
  const auto distance = [](const Trial& trial) { return trial.grade.distance; };
  return trials.empty() ? std::nullopt : distance(std::ranges::min(trials, {}, distance));
}

/// Evidence sorts the failures of a run by the kind of fault that could explain them.
struct Evidence {
  Evidence(const Board& goal_board, const auto& all)
      : goal(goal_board), trials(all.begin(), all.end()) {
    for (const Trial& trial : trials) {
      if (!has_passed(trial)) {
        failures.emplace_back(trial);
        list_for(trial).emplace_back(trial);
      }
    }
  }

  Trials& list_for(const Trial& trial) {
    const std::uint64_t length = trial.claim.judged_length();
    if (!is_solvable(trial.board, goal)) {
      return on_unsolvable;
    }
    if (timed_out(trial)) {
      return timeouts;
    }
    if (trial.board == goal) {
      return on_the_goal;
    }
    if (length == 0) {
      return given_up;
    }
    // Every move takes the blank to a cell of the other colour, so two single-tile paths differ by
    // an even number.
    const bool is_a_path =
        trial.grade.verdict == Verdict::too_long &&
        (!trial.grade.metric.is_single_tile() || (length - fewest_known(trial.grade)) % 2 == 0);
    return is_a_path ? too_long : wrong_paths;
  }

  Board goal;
  Trials trials;
  Trials failures;  ///< All of the lists below.
  Trials on_the_goal;
  Trials on_unsolvable;
  // The rest are on the other solvable boards.
  Trials timeouts;
  Trials given_up;  ///< It said "unsolvable", crashed, gave no moves, or could not be read.
  Trials too_long;
  Trials wrong_paths;  ///< They are illegal, end elsewhere, or have a length that no path has.
};

// A program that prints nothing passes on the goal, which needs no moves.
inline std::optional<Diagnosis> find_setup_fault(const Evidence& evidence) {
  const auto shows_it = [&](const Trial& trial) {
    return is_no_answer(trial) || (trial.board == evidence.goal && has_passed(trial));
  };
  if (evidence.failures.empty() || !std::ranges::all_of(evidence.trials, shows_it)) {
    return std::nullopt;
  }
  const std::string where =
      evidence.failures.size() < evidence.trials.size() ? " but the goal" : "";
  if (std::ranges::all_of(evidence.failures, has_verdict(Verdict::crash))) {
    return Diagnosis{
        Cause::setup, "It crashed on every board" + where + '.',
        "Run it by hand on the board above, and see that it takes a board in that form."};
  }
  return Diagnosis{Cause::setup, "No answer could be read on any board" + where + '.',
                   "Have it end with a line that holds just its moves, or the word unsolvable."};
}

inline bool only_times_out(const Evidence& evidence) {
  return !evidence.failures.empty() && std::ranges::all_of(evidence.failures, timed_out);
}

inline std::optional<Diagnosis> find_slowness(const Evidence& evidence) {
  if (evidence.timeouts.empty() && !only_times_out(evidence)) {
    return std::nullopt;
  }
  if (evidence.timeouts.empty()) {
    return Diagnosis{Cause::slow, "The only failures are timeouts, all on unsolvable boards.",
                     "Test the parity of the inversions first: a search of an unsolvable board "
                     "visits every board that it can reach."};
  }
  const auto first = least_distance(evidence.timeouts);
  const std::string from = first ? fmt::format(", from distance {} on", *first) : "";
  const auto which = only_times_out(evidence) ? "The only failures" : "Some of the failures";
  // A distance does not tell this: it may be unknown, or the cost of one move.
  const bool needs_search = std::ranges::all_of(evidence.timeouts, [&](const Trial& trial) {
    return estimate(Heuristic::manhattan, trial.board, evidence.goal) > 1;
  });
  return Diagnosis{
      Cause::slow, fmt::format("{} are timeouts{}.", which, from),
      needs_search ? "Keep the visited boards in a hash set and the frontier in a heap, and use "
                     "Manhattan distance or better."
                   : "These boards need no search, so it hangs, or waits for more input."};
}

inline std::optional<Diagnosis> find_solved_board_fault(const Evidence& evidence) {
  if (evidence.on_the_goal.empty() ||
      evidence.failures.size() > evidence.on_the_goal.size() + evidence.on_unsolvable.size() ||
      (is_about_solvability(evidence.on_the_goal.front()) &&
       std::ranges::any_of(evidence.on_unsolvable, is_about_solvability))) {
    return std::nullopt;
  }
  return Diagnosis{Cause::solved_board, "Of the solvable boards, only the goal itself fails.",
                   "Test the start for being the goal before any move is made. Its path is "
                   "empty, which is not the same as no path: print [] or nothing, not None."};
}

inline bool arrives_with(Wrap wrap, const Board& goal, const Trial& trial) {
  Position position(trial.board, goal);
  for (const Move move : trial.claim.moves) {
    position.slide_from(cell_after(wrap, goal.shape(), position.blank(), move));
  }
  return trial.grade.first_illegal_move &&
         trial.claim.moves.size() == trial.claim.judged_length() && position.is_solved();
}

inline std::optional<Diagnosis> find_row_wrap(const Evidence& evidence) {
  // On an even width, a move round the edge also changes the parity.
  Trials paths = evidence.wrong_paths;
  std::ranges::copy_if(evidence.on_unsolvable, std::back_inserter(paths),
                       [](const Trial& trial) { return !trial.claim.moves.empty(); });
  const auto fits = [&](Wrap wrap) {
    return std::ranges::all_of(paths, std::bind_front(arrives_with, wrap, evidence.goal));
  };
  if (paths.empty() || std::ranges::none_of(all_wraps, fits)) {
    return std::nullopt;
  }
  return Diagnosis{
      Cause::row_wrap,
      "The illegal moves reach the goal if the blank may leave one end of a row and come back "
      "in at the other side.",
      "Test the blank's row and column before a move, and not only its index: there is no L "
      "from the first column, and no R from the last."};
}

inline std::string length_and_distance(const Trial& trial) {
  return fmt::format(
      "{} for a distance of {}{}", describe_length(trial.grade.length.value(), trial.grade.metric),
      trial.grade.distance ? "" : "at most ", with_commas(fewest_known(trial.grade)));
}

inline Diagnosis far_too_long(const Trial& worst) {
  return {Cause::not_shortest,
          fmt::format("The paths are legal but far too long, as much as {}. That is "
                      "how a depth-first or greedy search behaves.",
                      length_and_distance(worst)),
          "Take boards from the frontier by the least g + h, where g is the moves made so far, "
          "or search breadth-first."};
}

inline Diagnosis slightly_too_long(const Trial& worst) {
  return {.cause = Cause::not_shortest,
          .evidence = fmt::format(
              "The paths are legal, and most are only a little too long. The worst has {}. That is "
              "how an A* behaves whose heuristic overestimates, or whose search is slightly wrong.",
              length_and_distance(worst)),
          .remedy = fmt::format(
              "If the heuristic is sound, see that the queue stays in order. A heap is spoilt if "
              "you erase from its middle, or lower the g of a board in it and leave its priority "
              "as it was: push the board again, and skip the old entry when it comes out. See also "
              "that g is the parent's plus {}, that a cheaper path to a queued board replaces its "
              "parent, and that the goal is tested when it leaves the queue. Iterative deepening "
              "may skip the boards on its current path, but not all that it has visited.",
              worst.grade.metric.has_costs() ? "the move's cost" : "1"),
          .suspects_heuristic = true};
}

/// A uniform-cost search that ends when it generates the goal has taken the goal's cheapest parent,
/// whatever the last move costs. So it is too dear by at most what another last move would save.
inline bool overpays_last_move(const Board& goal, const Trial& trial) {
  const Path& moves = trial.claim.moves;
  int least = INT_MAX;
  int paid = 0;
  trial.grade.metric.reversed().for_each_successor(goal, [&](const Successor& last) {
    least = std::min(least, last.cost);
    paid = !moves.empty() && opposite(last.move) == moves.back() ? last.cost : paid;
  });
  return std::cmp_less_equal(trial.grade.length.value(), fewest_known(trial.grade) + paid - least);
}

inline std::optional<Diagnosis> find_long_paths(const Evidence& evidence) {
  if (evidence.too_long.empty() || !evidence.wrong_paths.empty()) {
    return std::nullopt;
  }
  if (std::ranges::all_of(evidence.too_long, std::bind_front(overpays_last_move, evidence.goal))) {
    return Diagnosis{
        Cause::not_shortest,
        "The paths are legal, and each is too dear by no more than a cheaper last move would "
        "save. That is how a search behaves that tests for the goal on generation.",
        "Test a board for the goal when it leaves the queue, and not when it enters. If a "
        "cheaper path reaches a queued board, replace its cost and its parent."};
  }
  const auto excess = [](const Trial& trial) {
    return static_cast<double>(static_cast<std::int64_t>(trial.grade.length.value()) -
                               fewest_known(trial.grade));
  };
  double excesses = 0;
  double distances = 0;
  for (const Trial& trial : evidence.too_long) {
    excesses += excess(trial);
    distances += static_cast<double>(fewest_known(trial.grade));
  }
  // A greedy search about doubles the length. The faults of A* in tests/helpers add at most a
  // third.
  const Trial& worst = std::ranges::max(evidence.too_long, {}, excess);
  constexpr double least_gross_excess = 6;
  const bool is_gross = 2 * excesses >= distances && excess(worst) >= least_gross_excess;
  return is_gross ? far_too_long(worst) : slightly_too_long(worst);
}

inline std::optional<Diagnosis> find_depth_cap(const Evidence& evidence) {
  const auto has_answer = has_verdict(Verdict::optimal, Verdict::too_long);
  int deepest_answer = 0;
  for (const Trial& trial : evidence.trials | std::views::filter(has_answer)) {
    deepest_answer = std::max(deepest_answer, trial.grade.distance.value_or(0));
  }
  const int first_refusal = least_distance(evidence.given_up).value_or(0);
  // An answer of one move or none is read rightly in many forms that fail beyond it.
  if (deepest_answer < 2 || first_refusal <= deepest_answer) {
    return std::nullopt;
  }
  return Diagnosis{
      Cause::depth_cap,
      fmt::format(
          "It finds a path up to distance {}, and gives up on every board from distance {} on.",
          deepest_answer, first_refusal),
      "Look for a limit on the depth, or on recursion, and raise it. Tell an unsolvable board "
      "by parity, and not by a limit."};
}

/// A* or a breadth-first search expands the boards of its path in their order, with others between,
/// and the goal last. So the moves that led to the expanded boards hold an optimal path in that
/// way.
inline bool holds_an_optimal_path(const Oracle& oracle, const Trial& trial) {
  constexpr std::size_t most_paths = 1000;
  const Path& moves = trial.claim.moves;
  const auto is_within = [&](const Path& path) {
    auto next = path.begin();
    for (const Move move : moves) {
      next += next != path.end() && *next == move ? 1 : 0;
    }
    return next == path.end() && path.back() == moves.back();
  };
  const Effort effort = Effort::usual_for(trial.board.shape(), oracle.metric());
  return trial.grade.distance &&
         (oracle.metric().has_costs() || std::ssize(moves) > trial.grade.distance) &&
         !moves.empty() &&
         std::ranges::any_of(oracle.analyse(trial.board, most_paths, effort).solutions, is_within);
}

/// Without an oracle it knows the order of expansion only as boards, and not as moves.
inline std::optional<Diagnosis> find_order_of_expansion(const Evidence& evidence,
                                                        const Oracle* oracle) {
  // A long run of any moves holds a path by chance, so one such answer shows nothing.
  constexpr std::size_t fewest_paths = 3;
  const auto is_expansion = [&](const Trial& trial) {
    return trial.claim.is_order_of_expansion ||
           (oracle != nullptr && evidence.wrong_paths.size() >= fewest_paths &&
            holds_an_optimal_path(*oracle, trial));
  };
  if (evidence.wrong_paths.empty() || !std::ranges::all_of(evidence.wrong_paths, is_expansion)) {
    return std::nullopt;
  }
  return Diagnosis{Cause::not_a_path,
                   "The answer is no path: it jumps from one branch to another, as the order "
                   "in which a search expands its boards does.",
                   "Give each board a parent, and print only the boards that lead back from "
                   "the goal to the start."};
}

inline constexpr std::string_view right_parity_test =
    "Count the inversions without the blank, and on an even width add the blank's row. A board is "
    "solvable if that has the same parity as the goal's.";

inline constexpr std::string_view heed_the_goal =
    "Compare the board's parity with the goal's, which need not be even.";

/// A ParityRule is a well-known wrong test for solvability.
struct ParityRule {
  bool (*accepts)(const Board& board, const Board& goal);
  std::string_view evidence;
  std::string_view remedy = right_parity_test;
};

inline int inversions(const Board& board) {
  const auto counts = inversions_by_tile(board);
  return std::reduce(counts.begin(), counts.end());
}

/// Every tile before the blank is greater than 0, so counting the blank adds its cell's number.
inline int with_blank_as_tile(const Board& board) {
  return inversions(board) + number(board.blank());
}

inline int with_row(const Board& board) {
  return inversions(board) + board.shape().row(board.blank());
}

template <int (*Count)(const Board&)>
bool agree_in(const Board& board, const Board& goal) {
  return (Count(board) + Count(goal)) % 2 == 0;
}

inline constexpr std::array parity_rules{
    ParityRule{[](const Board&, const Board&) { return true; },
               "It takes every board to be solvable, though half of all boards are not."},
    ParityRule{[](const Board& board, const Board& goal) { return !is_solvable(board, goal); },
               "It has solvable and unsolvable exactly the wrong way round, as a test for a goal "
               "of the other parity would.",
               heed_the_goal},
    ParityRule{[](const Board&, const Board&) { return false; },
               "It calls every board unsolvable, even the goal, as a parity test that ignores the "
               "goal may.",
               heed_the_goal},
    ParityRule{
        agree_in<inversions>,
        "It tells solvable boards by their inversions alone, which is wrong on an even width."},
    ParityRule{
        agree_in<with_blank_as_tile>,
        "It tells solvable boards by inversions among which the blank is counted as a tile."},
    ParityRule{agree_in<with_row>,
               "It adds the blank's row to the inversions, which is wrong on an odd width."}};

/// Tells whether the rule accounts for every answer.
inline bool explains(const Evidence& evidence, const ParityRule& rule) {
  return std::ranges::all_of(evidence.trials, [&](const Trial& trial) {
    const bool refuses = trial.claim.kind == Claim::Kind::unsolvable;
    return is_no_answer(trial) || timed_out(trial) ||
           rule.accepts(trial.board, evidence.goal) != refuses;
  });
}

/// `is_capped` says that the boards on which it gave up are explained already.
inline std::optional<Diagnosis> find_parity_fault(const Evidence& evidence, bool is_capped) {
  const bool refuses_wrongly =
      !is_capped && std::ranges::any_of(evidence.given_up, is_about_solvability);
  const bool accepts_wrongly = std::ranges::any_of(evidence.on_unsolvable, is_about_solvability);
  if (!refuses_wrongly && evidence.on_unsolvable.empty()) {
    return std::nullopt;
  }
  const auto found = [](std::string_view what, std::string_view remedy = right_parity_test) {
    return Diagnosis{Cause::parity, std::string(what), std::string(remedy)};
  };
  if (!refuses_wrongly && !accepts_wrongly) {
    return found("It gives no answer on unsolvable boards, so it seems not to test their parity.");
  }
  for (const ParityRule& rule : parity_rules) {
    if (explains(evidence, rule)) {
      return found(rule.evidence, rule.remedy);
    }
  }
  if (accepts_wrongly) {
    return found(refuses_wrongly ? "It is wrong both ways about which boards are solvable."
                                 : "It takes some unsolvable boards to be solvable.");
  }
  return found("It calls some solvable boards unsolvable, and by no known rule of parity.",
               "See whether its search gives up at a limit, or loses boards. If it tests parity, "
               "check that too. " +
                   std::string(right_parity_test));
}

}  // namespace tilebase
