#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "tilebase/check/solver_check.hpp"

namespace tilebase::test {

using Solve = std::function<std::optional<Path>(const Board&)>;

/// A solver for the 8-puzzle with one fault of a kind that is found in real code.
struct FaultySolver {
  std::string_view fault;
  Board goal;
  Solve solve;
  Cause cause = Cause::not_shortest;
  bool is_nearly_right = true;  ///< This is set if its paths are only a little too long.
};

std::vector<FaultySolver> faulty_solvers();

/// Solvers for the tile-number metric.
std::vector<FaultySolver> faulty_solvers_with_costs();

/// The A* that most of them are made from, with no fault.
Solve sound_solver(const Board& goal);

}  // namespace tilebase::test
