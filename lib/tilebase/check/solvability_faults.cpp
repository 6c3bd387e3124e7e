// These faults show in the boards that a solver takes to have no solution.

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "tilebase/check/faults.hpp"

namespace tilebase {
namespace {

/// A ParityRule is a well-known wrong test for solvability.
struct ParityRule {
  bool (*accepts)(const Board& board, const Board& goal);
  std::string_view evidence;
  std::string_view remedy;
};

int inversions(const Board& board) {
  const auto counts = inversions_by_tile(board);
  return std::reduce(counts.begin(), counts.end());
}

/// Every tile before the blank is greater than 0, so counting the blank adds its cell's number.
int inversions_with_blank(const Board& board) { return inversions(board) + number(board.blank()); }

constexpr std::string_view right_parity_test =
    "Count the inversions without the blank, and on an even width add the blank's row. A board is "
    "solvable if that has the same parity as the goal's.";

constexpr std::array parity_rules{
    ParityRule{[](const Board&, const Board&) { return true; },
               "It takes every board to be solvable, though half of all boards are not.",
               right_parity_test},
    ParityRule{[](const Board& board, const Board& goal) { return !is_solvable(board, goal); },
               "It has solvable and unsolvable exactly the wrong way round, as a test for a goal "
               "of the other parity would.",
               "Compare the board's parity with the goal's, which need not be even."},
    ParityRule{[](const Board&, const Board&) { return false; },
               "It calls every board unsolvable, even the goal, as a parity test that ignores the "
               "goal may.",
               "Compare the board's parity with the goal's, which need not be even."},
    ParityRule{
        [](const Board& board, const Board& goal) {
          return (inversions(board) + inversions(goal)) % 2 == 0;
        },
        "It tells solvable boards by their inversions alone, which is wrong on an even width.",
        right_parity_test},
    ParityRule{[](const Board& board, const Board& goal) {
                 return (inversions_with_blank(board) + inversions_with_blank(goal)) % 2 == 0;
               },
               "It tells solvable boards by inversions among which the blank is counted as a tile.",
               right_parity_test},
    ParityRule{[](const Board& board, const Board& goal) {
                 const auto count = [](const Board& b) {
                   return inversions(b) + b.shape().row(b.blank());
                 };
                 return (count(board) + count(goal)) % 2 == 0;
               },
               "It adds the blank's row to the inversions, which is wrong on an odd width.",
               right_parity_test}};

/// Tells whether the rule accounts for every answer, or is turned round in all of them.
bool explains(const ParityRule& rule, const Evidence& evidence) {
  return std::ranges::all_of(evidence.trials, [&](const Trial& trial) {
    const bool refuses = trial.claim.kind == Claim::Kind::unsolvable;
    const bool is_silent = is_no_answer(trial) || trial.grade.verdict == Verdict::timeout;
    return is_silent || rule.accepts(trial.board, evidence.goal) != refuses;
  });
}

bool has_verdict(const Evidence::Trials& trials, Verdict verdict) {
  return std::ranges::any_of(trials,
                             [&](const Trial* trial) { return trial->grade.verdict == verdict; });
}

}  // namespace

std::optional<Diagnosis> find_depth_cap(const Evidence& evidence) {
  const auto distance = [](const Trial* trial) { return trial->grade.distance.value_or(0); };
  int deepest_answer = 0;
  for (const Trial& trial : evidence.trials) {
    const bool answered =
        trial.grade.verdict == Verdict::optimal || trial.grade.verdict == Verdict::too_long;
    deepest_answer = std::max(deepest_answer, answered ? distance(&trial) : 0);
  }
  const int first_refusal =
      evidence.given_up.empty() ? 0 : distance(std::ranges::min(evidence.given_up, {}, distance));
  // An answer of one move or none is read rightly in many forms that fail beyond it.
  if (deepest_answer < 2 || first_refusal <= deepest_answer) {
    return std::nullopt;
  }
  return Diagnosis{
      .cause = Cause::depth_cap,
      .evidence = fmt::format(
          "It finds a path up to distance {}, and gives up on every board from distance {} on.",
          deepest_answer, first_refusal),
      .remedy =
          "Look for a limit on the depth, or on recursion, and raise it. Tell an unsolvable board "
          "by parity, and not by a limit."};
}

std::optional<Diagnosis> find_parity_fault(const Evidence& evidence, bool is_capped) {
  const bool refuses_wrongly =
      !is_capped && has_verdict(evidence.given_up, Verdict::false_unsolvable);
  const bool accepts_wrongly = has_verdict(evidence.on_unsolvable, Verdict::false_solvable);
  if (!refuses_wrongly && evidence.on_unsolvable.empty()) {
    return std::nullopt;
  }
  Diagnosis diagnosis{
      .cause = Cause::parity, .evidence = "", .remedy = std::string(right_parity_test)};
  const auto* rule = std::ranges::find_if(
      parity_rules, [&](const auto& each) { return explains(each, evidence); });
  if (!refuses_wrongly && !accepts_wrongly) {
    diagnosis.evidence =
        "It gives no answer on unsolvable boards, so it seems not to test their parity.";
  } else if (rule != parity_rules.end()) {
    diagnosis.evidence = rule->evidence;
    diagnosis.remedy = rule->remedy;
  } else if (accepts_wrongly) {
    diagnosis.evidence = refuses_wrongly ? "It is wrong both ways about which boards are solvable."
                                         : "It takes some unsolvable boards to be solvable.";
  } else {
    diagnosis.evidence =
        "It calls some solvable boards unsolvable, and by no known rule of parity.";
    diagnosis.remedy =
        "See whether its search gives up at a limit, or loses boards. If it tests parity, check "
        "that too. " +
        diagnosis.remedy;
  }
  return diagnosis;
}

}  // namespace tilebase
