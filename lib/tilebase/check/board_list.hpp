#pragma once

#include "tilebase/check/selection.hpp"

namespace tilebase {

/// A BoardList has the boards that a check tries on a solver, in their order.
struct BoardList {
  std::vector<Board> boards;
  /// A run that ends before this many has missed a distance, or for solvability a cell of the
  /// blank.
  std::size_t essential;
  /// This can give more boards, if the list was chosen by distance.
  std::optional<Selection> selection = {};
};

/// Returns how many boards the options ask for. Throws InputError if the size cannot support them.
std::size_t run_length(const Oracle& oracle, const CheckOptions& options);

/// Throws InputError as `run_length` does, or if no board is far enough. Throws Stopped.
BoardList choose_boards(const Oracle& oracle, const CheckOptions& options);

}  // namespace tilebase
