#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "tilebase/puzzle/board.hpp"
#include "tilebase/puzzle/metric.hpp"
#include "tilebase/support/ranges.hpp"

namespace tilebase {

/// A Side is an outer row or column of a board. It is named by the move that leads towards it.
using Side = Move;

/// Returns the cell one move from `cell`. The caller knows that it is on the board.
constexpr Cell beside(Cell cell, Move move, Shape shape) {
  const std::array offsets{shape.columns(), -1, 1, -shape.columns()};
  return static_cast<Cell>(number(cell) + offsets[number(move)]);
}

/// A Position is a board on which each tile is named by its home, which is its cell in the goal.
/// The solvers in this folder then need no goal: they are done when each cell holds its own name.
/// The blank has a home too. Unlike a Board, a Position is changed in place.
class Position {
 public:
  /// The two boards must be of one shape. The tiles' numbers are kept only if the metric needs
  /// them.
  Position(const Board& board, const Board& goal, const Metric& metric = {})
      : Position(board.shape(), board.blank()) {
    numbers_ = metric.is_by_tile() ? goal.tiles() : numbers_;
    std::vector<Cell> home_of_tile(homes_.size());
    for (const Cell cell : shape_.cells()) {
      home_of_tile[number(goal.at(cell))] = cell;
    }
    for (const Cell cell : shape_.cells()) {
      homes_[number(cell)] = home_of_tile[number(board.at(cell))];
    }
  }

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] Cell blank() const { return blank_; }
  [[nodiscard]] Cell home_of_blank() const { return home_at(blank_); }
  [[nodiscard]] Cell home_at(Cell cell) const { return homes_[number(cell)]; }
  [[nodiscard]] Tile tile_of(Cell home) const {
    return static_cast<Tile>(numbers_.empty() ? 1 : numbers_[number(home)]);
  }
  [[nodiscard]] bool is_solved() const { return std::ranges::equal(homes_, shape_.cells()); }

  /// Exchanges the blank with the tile on `cell`.
  void slide_from(Cell cell) {
    std::swap(homes_[number(std::exchange(blank_, cell))], homes_[number(cell)]);
  }

  /// Makes moves that are known to be legal.
  void follow(std::span<const Move> path) {
    for (const Move move : path) {
      slide_from(beside(blank_, move, shape_));
    }
  }

  /// Returns the smaller puzzle that is left when every tile of this side is home.
  [[nodiscard]] Position without(Side side) const {
    const Shape rest = is_vertical(side) ? Shape(shape_.rows() - 1, shape_.columns())
                                         : Shape(shape_.rows(), shape_.columns() - 1);
    const int top = side == Side::up ? 1 : 0;
    const int left = side == Side::left ? 1 : 0;
    const auto in_rest = [&](Cell cell) {
      return rest.cell(shape_.row(cell) - top, shape_.column(cell) - left);
    };
    Position smaller(rest, in_rest(blank_));
    for (const Cell cell : rest.cells()) {
      const Cell own = shape_.cell(rest.row(cell) + top, rest.column(cell) + left);
      smaller.homes_[number(cell)] = in_rest(home_at(own));
      numbers_.empty() ? void() : smaller.numbers_.push_back(numbers_[number(own)]);
    }
    return smaller;
  }

  /// Returns the puzzle with its board and its goal exchanged, whose paths are this one's
  /// backwards.
  [[nodiscard]] Position inverted() const {
    Position inverse(shape_, home_of_blank());
    for (const Cell cell : shape_.cells()) {
      inverse.homes_[number(home_at(cell))] = cell;
      numbers_.empty() ? void() : inverse.numbers_.push_back(numbers_[number(home_at(cell))]);
    }
    return inverse;
  }

 private:
  Position(Shape shape, Cell blank) : shape_(shape), blank_(blank), homes_(shape.cell_count()) {}

  Shape shape_;
  Cell blank_;
  std::vector<Cell> homes_;
  std::vector<int> numbers_;  ///< By home.
};

/// Returns the sum of the steps between each tile and its home.
inline int manhattan_distance(const Position& position) {
  int sum = 0;
  for (const Cell cell : position.shape().cells()) {
    sum +=
        cell == position.blank() ? 0 : position.shape().steps_between(cell, position.home_at(cell));
  }
  return sum;
}

/// Returns the path that leads back from where this one ends.
inline Path backwards(Path path) {
  std::ranges::reverse(path);
  std::ranges::transform(path, path.begin(), opposite);
  return path;
}

/// Appends a move, unless it undoes the last one, which is then dropped instead.
inline void extend(Path& path, Move move) {
  !path.empty() && path.back() == opposite(move) ? path.pop_back() : path.push_back(move);
}

/// Appends moves of which none undoes the one before, and cancels what it can at the join.
inline void extend(Path& path, std::span<const Move> moves) {
  for (; !moves.empty() && !path.empty() && path.back() == opposite(moves.front());
       path.pop_back()) {
    moves = moves.subspan(1);
  }
  path.insert(path.end(), moves.begin(), moves.end());
}

/// A Place is a cell as its row and column, which the inner loops would otherwise have to work out.
struct Place {
  std::uint8_t row;
  std::uint8_t column;

  static Place of(Cell cell, Shape shape) {
    return {static_cast<std::uint8_t>(shape.row(cell)),
            static_cast<std::uint8_t>(shape.column(cell))};
  }

  [[nodiscard]] int index(Shape shape) const { return number(shape.cell(row, column)); }

  /// Returns the place one move away. If that is off the board, `is_on` says so.
  [[nodiscard]] constexpr Place after(Move move) const {
    constexpr std::array down{1, 0, 0, -1};
    constexpr std::array across{0, -1, 1, 0};
    return {static_cast<std::uint8_t>(row + down[number(move)]),
            static_cast<std::uint8_t>(column + across[number(move)])};
  }
  [[nodiscard]] bool is_on(Shape shape) const {
    return row < shape.rows() && column < shape.columns();
  }

  // A move takes a tile out of one line and into the next: rows if it is vertical, and otherwise
  // columns. These return which of those lines holds this place, and where in that line it is.

  [[nodiscard]] constexpr int line(Move move) const { return is_vertical(move) ? row : column; }
  [[nodiscard]] constexpr int along(Move move) const { return is_vertical(move) ? column : row; }
};

/// The blank gets this home, which is in no line, so that it is never in conflict with a tile.
inline constexpr Place no_home{255, 255};

/// Returns the home of what is on each cell, in row order.
inline std::vector<Place> homes_of(const Position& position) {
  const Shape shape = position.shape();
  return each_of(shape.cells(), [&](Cell cell) {
    return cell == position.blank() ? no_home : Place::of(position.home_at(cell), shape);
  });
}

/// A Line is a row or a column of such homes: the one that `Place::line` names for a move.
class Line {
 public:
  Line(const Place* homes, Shape shape, Move move, int line)
      : first_(homes + (is_vertical(move) ? line * shape.columns() : line)),
        stride_(is_vertical(move) ? 1 : shape.columns()),
        size_(is_vertical(move) ? shape.columns() : shape.rows()) {}

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] Place operator[](int i) const { return first_[i * stride_]; }

 private:
  const Place* first_;
  int stride_;
  int size_;
};

/// Does `Axis::conflicts` of search/heuristic.cpp for one line, with its list `ends` as the bits
/// of a word. The tiles of a line of over 64 cells are counted in two groups, which misses only
/// the conflicts between the groups.
[[gnu::always_inline]] inline int count_leaving(const Place* all_homes, Shape shape, Move move,
                                                int line) {
  const Line homes(all_homes, shape, move, line);
  int count = 0;
  for (int group = 0; 64 * group < homes.size(); ++group) {
    std::uint64_t ends = 0;
    for (int i = 0; i < homes.size(); ++i) {
      const int along = homes[i].along(move);
      const int mismatch = (homes[i].line(move) ^ line) | ((along / 64) ^ group);
      const std::uint64_t own = static_cast<std::uint64_t>(mismatch == 0) << (along % 64);
      const std::uint64_t later = ends & -own;
      ends ^= own | (later & -later);
      count += later != 0 ? 1 : 0;
    }
  }
  return count;
}

}  // namespace tilebase
