#pragma once

#include <unordered_map>

#include "tilebase/check/heuristic_check.hpp"
#include "tilebase/table/board_index.hpp"

namespace tilebase {

/// A HeuristicSample has the boards on which a heuristic is asked for its estimate: every solvable
/// one, or some with all their neighbours. The goal is always among them.
class HeuristicSample {
 public:
  /// Throws InputError if the options do not suit the size, or Stopped.
  HeuristicSample(const Oracle& oracle, const HeuristicOptions& options);

  [[nodiscard]] std::span<const Board> boards() const { return boards_; }
  [[nodiscard]] int distance(std::size_t place) const { return distances_[place]; }

  /// Returns the place of a solvable board in `boards`, if it is there.
  [[nodiscard]] std::optional<std::size_t> find(const Board& board) const;

  /// Tells whether the goal was added only to learn its estimate. It is then the last board.
  [[nodiscard]] bool goal_is_extra() const { return goal_is_extra_; }

 private:
  void take_all(const Oracle& oracle);
  void take_with_neighbours(std::span<const Board> boards, const Board& goal);
  bool add(const Board& board);

  std::vector<Board> boards_;
  std::vector<int> distances_;
  bool goal_is_extra_ = false;
  // All the boards of a goal are found faster by their dense index than by hashing.
  std::optional<BoardIndex> index_;
  std::vector<std::uint32_t> indexed_places_;
  std::unordered_map<Board, std::size_t> places_;
};

}  // namespace tilebase
