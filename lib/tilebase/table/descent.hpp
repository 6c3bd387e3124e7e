#pragma once

#include <cstdint>
#include <vector>

#include "tilebase/puzzle/answer.hpp"
#include "tilebase/puzzle/metric.hpp"

namespace tilebase {

inline constexpr std::string_view dead_end = "falling distances lead to a dead end";

/// A Descent finds the optimal paths of a board from distances alone, in any metric. A move is on
/// such a path if it lowers the distance by its cost. The paths come in alphabetical order.
template <typename DistanceOf>
struct Descent {
  const Board& goal;
  const Metric& metric;
  DistanceOf distance_of;
  std::size_t most_kept = 1;
  std::uint64_t most_counted = 1;

  std::uint64_t count = 0;
  std::vector<Path> kept = {};
  Path path = {};

  /// Goes on from a board that `path` has led to, with so much left to spend. Returns false at a
  /// dead end, which only wrong distances have.
  bool run(const Board& board, int left) {  // NOLINT(misc-no-recursion): as deep as the path.
    const bool is_on_course = path.empty() || distance_of(board) == left;
    if (is_on_course && left == 0) {
      count++ < most_kept ? kept.push_back(path) : void();
      return board == goal;
    }
    const std::uint64_t before = count;
    for (const Move move : all_moves) {
      // Part of a multi-tile move may leave the course, to which the rest of it comes back.
      const bool is_open = is_on_course ? path.empty() || move != opposite(path.back())
                                        : metric.is_multi_tile() && move == path.back();
      if (const auto next = is_open && count < most_counted ? board.moved(move) : std::nullopt) {
        const int cost = metric.cost(board.at(next->blank()), move, path);
        path.push_back(move);
        if (path.size() > max_proved_distance || !run(*next, left - cost)) {
          return false;
        }
        path.pop_back();
      }
    }
    return !is_on_course || count > before;
  }
};

}  // namespace tilebase
