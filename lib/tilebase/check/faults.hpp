#pragma once

// Each of these functions looks for one fault of a solver. It returns a diagnosis only if every
// trial that the fault would bear on shows it.

#include <span>

#include "tilebase/check/solver_check.hpp"

namespace tilebase {

/// Returns the length that a path was found too long against.
inline int fewest_known(const Grade& grade) {
  return grade.distance ? *grade.distance : grade.upper_bound.value();
}

/// Evidence sorts the failures of a run by the kind of fault that could explain them.
struct Evidence {
  using Trials = std::vector<const Trial*>;

  Evidence(const Board& goal_board, std::span<const Trial> all);

  Board goal;
  std::span<const Trial> trials;
  Trials failures;  ///< These are all of the lists below.
  Trials on_the_goal;
  Trials on_unsolvable;
  // The rest are on the other solvable boards.
  Trials timeouts;
  Trials given_up;  ///< It said "unsolvable", crashed, gave no moves, or could not be read.
  Trials too_long;
  Trials wrong_paths;  ///< These are illegal, end elsewhere, or have a length that no path has.
};

std::optional<Diagnosis> find_setup_fault(const Evidence& evidence);
std::optional<Diagnosis> find_slowness(const Evidence& evidence);
std::optional<Diagnosis> find_solved_board_fault(const Evidence& evidence);
std::optional<Diagnosis> find_row_wrap(const Evidence& evidence);
std::optional<Diagnosis> find_long_paths(const Evidence& evidence);
std::optional<Diagnosis> find_depth_cap(const Evidence& evidence);

/// Without an oracle it knows the order of expansion only as boards, and not as moves.
std::optional<Diagnosis> find_order_of_expansion(const Evidence& evidence, const Oracle* oracle);

/// `is_capped` says that the boards on which it gave up are explained already.
std::optional<Diagnosis> find_parity_fault(const Evidence& evidence, bool is_capped);

inline bool is_no_answer(const Trial& trial) {
  return trial.grade.verdict == Verdict::crash || trial.grade.verdict == Verdict::unreadable;
}

}  // namespace tilebase
