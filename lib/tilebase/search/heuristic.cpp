// Each heuristic stands here in plain form, computed from scratch for a board of any size. That is
// all that a new one needs. incremental.hpp has faster forms, which the tests compare with these.

#include "tilebase/search/heuristic.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/container/small_vector.hpp>

#include "tilebase/error.hpp"
#include "tilebase/puzzle/answer.hpp"
#include "tilebase/search/incremental.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

/// A Displacement pairs the cell that a tile is on with its home, which is its cell in the goal.
struct Displacement {
  Tile tile;
  Cell from;
  Cell home;
};

/// Lists the tiles in row order, and leaves out the blank.
auto displacements(const Board& board, const Board& goal) {
  boost::container::small_vector<Cell, max_pattern_cells> homes(goal.shape().cell_count());
  for (const Cell cell : goal.shape().cells()) {
    homes[number(goal.at(cell))] = cell;
  }
  boost::container::small_vector<Displacement, max_pattern_cells> tiles;
  tiles.reserve(homes.size());
  for (const Cell cell : goal.shape().cells()) {
    if (cell != board.blank()) {
      tiles.push_back({board.at(cell), cell, homes[number(board.at(cell))]});
    }
  }
  return tiles;
}

/// An Axis is the vertical steps, which take a tile from row to row, or the horizontal ones.
struct Axis {
  Shape shape;
  const Metric& metric;
  Move back;  ///< The blank's move that takes a tile to the next line.

  [[nodiscard]] int line(Cell cell) const {
    return is_vertical(back) ? shape.row(cell) : shape.column(cell);
  }
  [[nodiscard]] int lines() const { return is_vertical(back) ? shape.rows() : shape.columns(); }

  [[nodiscard]] std::int64_t manhattan(std::span<const Displacement> tiles) const {
    std::int64_t sum = 0;
    for (const auto [tile, from, home] : tiles) {
      const std::int64_t ahead = line(home) - line(from);
      sum += std::abs(ahead) * metric.cost(tile, ahead > 0 ? back : opposite(back));
    }
    return sum;
  }

  /// Some tiles must step out of their goal's line and back to let others by. Those that stay keep
  /// their order, so their homes must rise along the line, and all but a longest rising subsequence
  /// must leave. Counting every pair in conflict is a common mistake, and overestimates. The
  /// heuristic is due to Hansson, Mayer and Yung (1992); Korf and Taylor (1996) describe it.
  /// Each that leaves pays at least what the cheapest tile of its line would.
  [[nodiscard]] std::int64_t conflicts(std::span<const Displacement> tiles) const {
    struct InLine {
      /// Entry n is the least home at which a rising subsequence of n + 1 ends.
      std::vector<Cell> ends;
      int leaving = 0;
      int round_trip = INT_MAX;
    };
    std::vector<InLine> all(lines());
    for (const auto [tile, from, home] : tiles) {
      auto& [ends, leaving, round_trip] = all[line(home)];
      round_trip =
          std::min(round_trip, metric.cost(tile, back) + metric.cost(tile, opposite(back)));
      if (line(from) == line(home)) {
        const auto later = std::ranges::lower_bound(ends, home);
        leaving += later == ends.end() ? 0 : 1;
        (later == ends.end() ? ends.emplace_back() : *later) = home;
      }
    }
    const auto cost = [](const InLine& each) { return each.leaving * each.round_trip; };
    return std::transform_reduce(all.begin(), all.end(), std::int64_t{0}, std::plus(), cost);
  }
};

/// Returns the least that so many steps cost, if a multi-tile move makes up to `most` of them.
std::int64_t in_moves(std::int64_t steps, int most, const Metric& metric) {
  return metric.is_multi_tile() ? (steps + most - 1) / most : steps;
}

}  // namespace

int estimate(Heuristic heuristic, const Board& board, const Board& goal, const Metric& metric) {
  require_same_shape(board, goal);
  metric.require_fit(goal.shape());
  const auto listed = displacements(board, goal);
  const std::span tiles(listed.data(), listed.size());
  const std::array axes{Axis{goal.shape(), metric, Move::up},
                        Axis{goal.shape(), metric, Move::left}};
  std::int64_t sum = 0;
  switch (heuristic) {
    case Heuristic::misplaced:
      for (const Displacement each : tiles) {
        const auto cost = [&](Move move) { return metric.cost(each.tile, move); };
        sum += each.from == each.home ? 0 : cost(std::ranges::min(all_moves, {}, cost));
      }
      return static_cast<int>(
          in_moves(sum, std::max(axes[0].lines(), axes[1].lines()) - 1, metric));
    case Heuristic::manhattan:
    case Heuristic::linear_conflict:
      for (const Axis& axis : axes) {
        const std::int64_t more =
            heuristic == Heuristic::linear_conflict ? axis.conflicts(tiles) : 0;
        sum += in_moves(axis.manhattan(tiles) + more, axis.lines() - 1, metric);
      }
      return static_cast<int>(std::min<std::int64_t>(sum, max_lower_bound));
  }
  throw InputError(ErrorCode::bad_option, "there is no such heuristic", {{"option", "heuristic"}});
}

Estimator estimator(Heuristic heuristic, const Board& goal, const Metric& metric) {
  const bool is_a_sum = heuristic == Heuristic::misplaced || heuristic == Heuristic::manhattan;
  if (is_a_sum && metric.is_single_tile() && capabilities(goal.shape()).is_packed) {
    return [goal, costs = TileCosts(heuristic, goal)](const Board& board) {
      require_same_shape(board, goal);
      return costs.of(board.packed());
    };
  }
  return [=](const Board& board) { return estimate(heuristic, board, goal, metric); };
}

double finite_estimate(double estimate, const Board& board) {
  if (!std::isfinite(estimate)) {
    throw InputError(ErrorCode::bad_estimate,
                     "the estimate for " + to_string(board) + " is not a finite number");
  }
  return estimate;
}

std::vector<double> estimate_in_batches(const EstimateAll& estimate_all,
                                        std::span<const Board> boards, std::size_t batch) {
  std::vector<double> all;
  all.reserve(boards.size());
  while (all.size() < boards.size()) {
    const auto part =
        boards.subspan(all.size(), std::clamp<std::size_t>(batch, 1, boards.size() - all.size()));
    const std::vector<double> estimates = estimate_all(part);
    if (estimates.size() != part.size()) {
      throw InputError(ErrorCode::bad_estimate, "the heuristic gave " +
                                                    counted(estimates.size(), "estimate") +
                                                    " for " + counted(part.size(), "board"));
    }
    std::ranges::transform(estimates, part, std::back_inserter(all), finite_estimate);
  }
  return all;
}

}  // namespace tilebase
