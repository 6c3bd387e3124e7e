#pragma once

#include <cmath>
#include <span>
#include <string>

#include <fmt/format.h>

#include "tilebase/oracle/oracle.hpp"
#include "tilebase/search/heuristic.hpp"
#include "tilebase/support/stopping.hpp"

namespace tilebase {

/// Counts the pairs of tiles that share their goal row or column, and are in the wrong order there.
inline int conflicting_pairs(const Board& board, const Board& goal) {
  const Shape shape = goal.shape();
  int pairs = 0;
  for (const Cell a : shape.cells()) {
    for (const Cell b : shape.cells().subspan(number(a) + 1)) {
      const Cell home_a = home_of(board.at(a), goal);
      const Cell home_b = home_of(board.at(b), goal);
      const auto in_line = [&](auto line) {
        const auto is_with_a = [&](Cell c) { return (shape.*line)(c) == (shape.*line)(a); };
        return std::ranges::all_of(std::array{b, home_a, home_b}, is_with_a);
      };
      const bool are_swapped = a != board.blank() && b != board.blank() && home_a > home_b;
      pairs += are_swapped && (in_line(&Shape::row) || in_line(&Shape::column)) ? 1 : 0;
    }
  }
  return pairs;
}

inline int blank_cost(Heuristic heuristic, const Board& board, const Board& goal) {
  const int steps = goal.shape().steps_between(board.blank(), goal.blank());
  return heuristic == Heuristic::misplaced ? std::min(steps, 1) : steps;
}

/// Names the fault if the estimates are, on every board, those of a well-known mistake. Otherwise
/// returns an empty string. Throws Stopped.
inline std::string recognise_fault(const Oracle& oracle, std::span<const Board> boards,
                                   std::span<const double> estimates) {
  constexpr double tolerance = 1e-4;
  const Board& goal = oracle.goal();
  StopPoller poller(oracle.stop());
  const auto fits = [&](const Estimator& faulty) {
    return std::ranges::equal(boards, estimates, [&](const Board& board, double given) {
      poller.step();
      return std::abs(faulty(board) - given) < tolerance;
    });
  };
  const Estimator manhattan = estimator(Heuristic::manhattan, goal);
  if (fits([&](const Board& b) { return manhattan(b) + (2 * conflicting_pairs(b, goal)); })) {
    return "2 is added for every conflicting pair, but one tile that steps aside can settle two";
  }
  for (std::size_t i = 0; i < heuristic_names.size(); ++i) {
    const auto heuristic = static_cast<Heuristic>(i);
    const std::string_view name = heuristic_names[i];
    for (const Metric& other : {Metric(), Metric::tile_number()}) {
      if (fits(estimator(heuristic, goal, other))) {
        return fmt::format("it is for another metric: this is {} in {}", name, to_string(other));
      }
    }
    const Estimator right = estimator(heuristic, goal, oracle.metric());
    if (fits([&](const Board& b) { return right(b) + blank_cost(heuristic, b, goal); })) {
      return fmt::format("the blank is counted: this is {} with the blank as a tile", name);
    }
    // If it is multiplied by a constant, any board but the goal shows which.
    const std::size_t unsolved = boards.front() == goal ? 1 : 0;
    const double weight = estimates[unsolved] / right(boards[unsolved]);
    if (fits([&](const Board& b) { return weight * right(b); })) {
      return fmt::format("it is weighted: this is {} times {:.4g}", name, weight);
    }
    for (const NamedGoal& named : named_goals) {
      if (fits(estimator(heuristic, named.board(goal.shape()), oracle.metric()))) {
        return fmt::format("it is for another goal: this is {} for {}", name, named.name);
      }
    }
  }
  return "";
}

}  // namespace tilebase
