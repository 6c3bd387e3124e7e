#include <algorithm>

#include <fmt/format.h>

#include "tilebase/check/conventions.hpp"
#include "tilebase/check/faults.hpp"
#include "tilebase/check/solver_check.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

using Diagnoses = std::vector<Diagnosis>;

Diagnosis diagnosis_of(const Convention& convention, std::string_view finding) {
  return {Cause::convention, fmt::format("{} if read {}.", finding, convention.reading),
          std::string(convention.remedy), convention.setting};
}

/// Solvability comes last, and only if the other failures are explained: a solver that is wrong on
/// most boards is wrong on the unsolvable ones too, and that is not the fault to mend first.
Diagnoses faults_in(const Evidence& evidence, const Oracle* oracle) {
  Diagnoses found;
  if (add_to(found, find_setup_fault(evidence))) {
    return found;
  }
  const bool wraps = add_to(found, find_row_wrap(evidence));
  if (!wraps && !add_to(found, find_order_of_expansion(evidence, oracle)) &&
      !evidence.wrong_paths.empty()) {
    return found;
  }
  add_to(found, find_long_paths(evidence));
  const bool is_capped = add_to(found, find_depth_cap(evidence));
  add_to(found, find_solved_board_fault(evidence));
  if (!wraps && (is_capped || std::ranges::all_of(evidence.given_up, is_about_solvability))) {
    add_to(found, find_parity_fault(evidence, is_capped));
  }
  return found;
}

/// A timeout says nothing of what the answer would have been, so the other failures are explained
/// without those on solvable boards.
Diagnoses faults_and_slowness(const Evidence& evidence, const Oracle* oracle) {
  const auto slow = find_slowness(evidence);
  if (!slow) {
    return faults_in(evidence, oracle);
  }
  Trials rest = evidence.trials;
  const bool has_no_other_fault = only_times_out(evidence);
  std::erase_if(rest, [&](const Trial& trial) {
    return timed_out(trial) && (has_no_other_fault || is_solvable(trial.board, evidence.goal));
  });
  Diagnoses found = faults_in({evidence.goal, rest}, oracle);
  for (Diagnosis& diagnosis : found) {
    diagnosis.evidence += " Timeouts are left aside here.";
  }
  found.push_back(*slow);
  return found;
}

/// A convention is a cause only if it makes the answers right. If it uncovers a real fault, that is
/// the cause, and the convention is how to see it.
Diagnoses faults_under(const Convention& convention, const Evidence& before) {
  const Evidence after(convention.setting.goal.value_or(before.goal), convention.trials);
  Diagnoses found = faults_and_slowness(after, nullptr);
  if (!after.given_up.empty() || !after.too_long.empty()) {
    for (Diagnosis& diagnosis : found) {
      diagnosis.evidence.insert(0, "The answers make sense if read " + convention.reading + ". ");
      diagnosis.setting = convention.setting;
    }
    return found;
  }
  const std::string which = after.failures.empty() ? "" : " that it gives on solvable boards";
  found.insert(found.begin(), diagnosis_of(convention, "The answers" + which + " are right"));
  // A wrong test for solvability and another goal can look alike, and the first is the commoner.
  if (const auto parity = find_parity_fault(before, false);
      parity && std::ranges::all_of(before.failures, is_about_solvability)) {
    std::erase_if(found, [](const Diagnosis& each) { return each.cause == Cause::parity; });
    found.insert(found.begin(), *parity);
  }
  add_to(found, convention.setting.metric ? std::nullopt : find_setup_fault(before));
  return found;
}

/// Where the solver has its own words for "unsolvable", its parity is not at fault.
void read_own_words(const std::string& words, Diagnoses& found) {
  const auto parity = std::ranges::find(found, Cause::parity, &Diagnosis::cause);
  if (parity == found.end()) {
    return;
  }
  const std::string evidence =
      "What it prints on unsolvable boards is right if it means unsolvable.";
  const auto other = std::ranges::find(found, Cause::convention, &Diagnosis::cause);
  if (other != found.end()) {
    other->evidence += " " + evidence;
    other->setting.unsolvable_text = words;
    found.erase(parity);
  } else {
    *parity = {Cause::convention, evidence, "", {.unsolvable_text = words}};
  }
}

}  // namespace

std::string_view to_string(Cause cause) {
  static constexpr Names<Cause, 10> names{{"setup", "convention", "solved-board", "parity",
                                           "row-wrap", "not-a-path", "depth-cap", "not-shortest",
                                           "slow", "node-count"}};
  return names.of(cause);
}

std::vector<Diagnosis> diagnose_run(const Oracle& oracle, std::span<const Trial> trials,
                                    const AnswerFormat& format) {
  const Evidence evidence(oracle.goal(), trials);
  if (evidence.failures.empty()) {
    return {};
  }
  const auto convention = Rereader{oracle, trials, format}.find();
  Diagnoses found =
      convention ? faults_under(*convention, evidence) : faults_and_slowness(evidence, &oracle);
  const Board goal = convention ? convention->setting.goal.value_or(oracle.goal()) : oracle.goal();
  if (const auto words = own_words_for_unsolvable(goal, trials)) {
    read_own_words(*words, found);
  }
  return found;
}

std::optional<Diagnosis> diagnose(const Oracle& oracle, const Trial& trial,
                                  const AnswerFormat& format) {
  const std::span trials(&trial, 1);
  const bool is_path = trial.claim.kind == Claim::Kind::moves;
  if (!trial.grade.verdict || has_passed(trial) ||
      (is_path && trial.grade.verdict == Verdict::too_long)) {
    return std::nullopt;
  }
  // Where there are two readings, to name the one that is right would be to choose by the result.
  const bool is_unread =
      trial.claim.fault && trial.claim.fault->code() != ErrorCode::tile_for_direction;
  const Rereader rereader{oracle, trials, format};
  const auto convention = is_unread ? rereader.find_other_metric() : rereader.find();
  if (convention && has_passed(convention->trials.front())) {
    const bool is_proved = convention->trials.front().grade.distance.has_value();
    return diagnosis_of(*convention, is_proved ? "The answer is right" : "The answer arrives");
  }
  if (is_unread) {
    return std::nullopt;
  }
  const Evidence evidence(oracle.goal(), trials);
  const auto wrap = find_row_wrap(evidence);
  return wrap ? wrap : find_order_of_expansion(evidence, nullptr);
}

}  // namespace tilebase
