#pragma once

#include <vector>

#include "tilebase/check/candidates.hpp"
#include "tilebase/check/solver_check.hpp"
#include "tilebase/puzzle/board_set.hpp"

namespace tilebase {

/// A run has this many unsolvable boards among the others.
inline constexpr std::size_t unsolvable_count = 4;

/// A Selection chooses the boards to try on a solver. It goes by properties of the table alone, and
/// never chooses a board twice. Any call may throw Stopped.
class Selection {
 public:
  Selection(const Oracle& oracle, const CheckOptions& options, std::size_t count);

  /// Returns a copy that goes on from here, with an oracle that may have another stop.
  [[nodiscard]] Selection with_oracle(const Oracle& oracle) const;

  /// Returns the boards in an order that shows faults early: the goal, the very shallow ones, one
  /// of each distance up to the hardest, and then tricky boards mixed with more of each distance.
  std::vector<Board> first_run();

  /// Returns how many boards of that run it takes to have one of each of its distances.
  [[nodiscard]] std::size_t end_of_ladder() const { return end_of_ladder_; }

  /// Returns up to `count` boards nearer the goal than one that failed. Those on its optimal path
  /// come first, since they often fail for the same cause. Tricky and slightly nearer ones follow.
  std::vector<Board> shallower_than(const Board& failed, std::size_t count);

 private:
  bool take(const Board& board);
  bool take_from(std::vector<Board>& boards);
  void take_ladder();
  void take_mixture(std::vector<Board> unsolvable);
  [[nodiscard]] std::vector<Board> unsolvable_boards() const;

  Oracle oracle_;
  DistanceRange distances_;
  std::optional<std::uint64_t> unsolvable_seed_;  ///< Empty if no board is to be unsolvable.
  std::size_t room_;
  std::size_t end_of_ladder_ = 0;
  Candidates candidates_;
  BoardSet taken_;
  std::vector<Board> chosen_;
};

}  // namespace tilebase
