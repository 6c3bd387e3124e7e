#pragma once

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
  void take_with_neighbours(std::span<const Board> boards, const Oracle& oracle);
  bool add(const Board& board);
  [[nodiscard]] std::size_t slot_of(const Board& board) const;

  std::vector<Board> boards_;
  std::vector<int> distances_;
  bool goal_is_extra_ = false;
  // All the boards of a goal find their slots by their dense index, and a sample by hashing. A
  // std::unordered_map would take longer to free than stopped work may take to end.
  std::optional<BoardIndex> index_;
  std::vector<std::uint32_t> places_;
};

}  // namespace tilebase
