#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <vector>

#include "tilebase/tableless/local_beam.hpp"

namespace tilebase {

// A beam that is left to itself on a large board does the easy work and strands the rest, all over
// the board. So its blank is led, in two phases. While the tiles are far from home it sweeps the
// whole board, again and again. Then it tidies from the far end to its own home, and leaves nothing
// behind. The numbers here were fitted to random boards and scrambles of 24x24 to 50x50.

/// Keeps the blank near a cell for a while, which is longer where the tiles differ more in where
/// they want to go. What they all want is no work to be done: the blank would gain by running the
/// other way, and must give that back when it returns. So its bias cancels their mean pull.
inline void stir(LocalBeam& beam, std::size_t width, int row, int column, double mean_distance) {
  const Position& board = beam.board();
  int count = 0;
  int down = 0;
  int right = 0;
  int squares = 0;
  for (int y = std::max(row - 3, 0); y < std::min(row + 4, board.shape().rows()); ++y) {
    for (int x = std::max(column - 3, 0); x < std::min(column + 4, board.shape().columns()); ++x) {
      const Cell cell = board.shape().cell(y, x);
      const Place home = beam.place(cell == board.blank() ? cell : board.home_at(cell));
      ++count;
      down += home.row - y;
      right += home.column - x;
      squares += ((home.row - y) * (home.row - y)) + ((home.column - x) * (home.column - x));
    }
  }
  const int variance = (squares - (((down * down) + (right * right)) / count)) / count;
  const double pull = 1.2 * LocalBeam::unit / (mean_distance + 1) / count;
  const auto bias = [&](Cell blank) {
    const int y = beam.place(blank).row - row;
    const int x = beam.place(blank).column - column;
    return (50 * ((y * y) + (x * x))) - static_cast<int>(pull * ((y * down) + (x * right)));
  };
  const auto moves = std::lround((0.6 + (4 / mean_distance)) * variance / mean_distance);
  for (int move = 0; move < moves && beam.distance() > 0; ++move) {
    beam.step(width, bias);
  }
}

/// Stirs along every fourth row, to and fro from the corner nearest the blank.
inline void sweep(LocalBeam& beam, std::size_t width) {
  const Shape shape = beam.board().shape();
  const double mean_distance = 1.0 * beam.distance() / shape.cell_count();
  beam.weigh(shape.cells(), [&](Cell) { return LocalBeam::unit / (mean_distance + 1); });
  const Place start = beam.place(beam.board().blank());
  bool is_leftwards = start.column >= shape.columns() / 2;
  for (int row = 1; row < shape.rows(); row += 4, is_leftwards = !is_leftwards) {
    for (int column = 0; column < shape.columns(); ++column) {
      stir(beam, width, start.row >= shape.rows() / 2 ? shape.rows() - 1 - row : row,
           is_leftwards ? shape.columns() - 1 - column : column, mean_distance);
    }
  }
}

/// A Flood has the blank's distances from one cell, where a step counts four times if it disturbs a
/// tile that is home. So on a scrambled board they run along the trail that the blank left.
class Flood {
 public:
  explicit Flood(Shape shape) : distances_(shape.cell_count(), unreached) {}

  [[nodiscard]] int operator[](Cell cell) const { return distances_[number(cell)]; }
  [[nodiscard]] std::span<const Cell> reached() const { return reached_; }

  /// Runs Dijkstra's algorithm with a queue for each of the two costs, until it has passed the
  /// blank and then so many misplaced tiles.
  void spread(const LocalBeam& beam, Cell start, int tiles) {
    const Position& board = beam.board();
    for (const Cell cell : std::exchange(reached_, {start})) {
      distances_[number(cell)] = unreached;
    }
    distances_[number(start)] = 0;
    std::array<std::deque<Cell>, 2> queues{{{start}, {}}};
    const auto first = [&](int i) { return queues[i].empty() ? unreached : (*this)[queues[i][0]]; };
    while (tiles > 0 && std::min(first(0), first(1)) < unreached) {
      auto& queue = queues[first(1) < first(0) ? 1 : 0];
      const Cell cell = queue.front();
      queue.pop_front();
      tiles -= board.home_at(cell) != cell && (*this)[board.blank()] < unreached ? 1 : 0;
      for (const Move move : all_moves) {
        const Cell next = beside(cell, move, board.shape());
        if (beam.place(cell).after(move).is_on(board.shape()) && (*this)[next] == unreached) {
          const int is_home = board.home_at(next) == next ? 1 : 0;
          distances_[number(next)] = (*this)[cell] + 1 + (3 * is_home);
          queues[is_home].push_back(reached_.emplace_back(next));
        }
      }
    }
  }

 private:
  static constexpr int unreached = 10'000;

  std::vector<int> distances_;
  std::vector<Cell> reached_;
};

/// Draws the blank to a focus: a misplaced tile that is near the last focus and far from the
/// blank's home, and so in danger of being left behind. For the same reason, tiles weigh more as
/// their homes are farther from the blank's. A tile at which the beam stalls is put off for a
/// while.
inline void tidy(LocalBeam& beam, const BeamRequest& request) {
  constexpr int nearby_tiles = 200;
  const Position& board = beam.board();
  Flood from_end(board.shape());
  Flood from_focus(board.shape());
  from_focus.spread(beam, board.blank(), nearby_tiles);
  std::vector<int> stalls(board.shape().cell_count());
  const auto urgency = [&](Cell cell) {
    const int put_off = 100 * stalls[number(board.home_at(cell))];
    const bool is_misplaced = board.home_at(cell) != cell && cell != board.blank();
    return std::pair(is_misplaced, (10 * from_end[cell]) - (7 * from_focus[cell]) - put_off);
  };
  for (std::uint64_t next_flood = 0; beam.distance() > 0 &&
                                     beam.depth() + beam.distance() < request.shorter_than &&
                                     beam.stalled() < 6 * beam_patience(board.shape());) {
    if (beam.expanded() >= next_flood) {
      from_end.spread(beam, board.home_of_blank(), INT_MAX);
      next_flood = beam.expanded() + board.shape().cell_count();
    }
    const Cell focus = std::ranges::max(from_focus.reached(), {}, urgency);
    stalls[number(board.home_at(focus))] += beam.stalled() > 24 ? 1 : 0;
    from_focus.spread(beam, focus, nearby_tiles);
    beam.weigh(from_focus.reached(), [&](Cell home) {
      return LocalBeam::unit * std::clamp(16 + from_end[home] - from_end[focus], 10, 48) / 16;
    });
    const std::size_t width = request.width * (request.hurry.is_due() ? 1 : 4);
    for (int move = 0; move < 12 && beam.distance() > 0; ++move) {
      beam.step(width, [&](Cell blank) { return 380 * from_focus[blank]; });
    }
  }
}

/// Does what `search_beam` does, for a large board. It knows only the single-tile metric.
inline BeamResult search_locally(const Position& position, const BeamRequest& request) {
  LocalBeam beam(position, request);
  try {
    // A sweep gains far less from width than tidying does, and so has less of it.
    for (int last = INT_MAX; beam.distance() > 4 * position.shape().cell_count() &&
                             beam.distance() < std::exchange(last, beam.distance());) {
      sweep(beam, (request.width / 4) + 3);
    }
    tidy(beam, request);
  } catch (const Stopped&) {
    return {.expanded = std::min(beam.expanded(), request.max_nodes), .was_cut_off = true};
  }
  return {.moves = beam.path(), .expanded = beam.expanded(), .dropped_none = false};
}

}  // namespace tilebase
