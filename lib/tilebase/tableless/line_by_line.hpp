#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>

#include "tilebase/puzzle/symmetry.hpp"
#include "tilebase/tableless/position.hpp"

namespace tilebase {

/// Returns the number of lines between a cell and a side.
inline int depth_from(Side side, Cell cell, Shape shape) {
  const std::array depths{shape.rows() - 1 - shape.row(cell), shape.column(cell),
                          shape.columns() - 1 - shape.column(cell), shape.row(cell)};
  return depths[number(side)];
}

// People solve a large puzzle a line at a time: they bring the tiles of an outer row or column
// home one by one, and never touch it again. That needs no search and cannot fail. On a random
// board of n by n cells it takes about 3 n^3 moves, which is some three times the fewest.

/// Chooses the side to solve next, so that the rest stays near a square and keeps the blank's home.
/// Returns nothing for 2x2.
inline std::optional<Side> next_side(const Position& position) {
  const Shape shape = position.shape();
  if (shape.cell_count() == 4) {
    return std::nullopt;
  }
  const Side side = shape.rows() >= shape.columns() ? Side::up : Side::left;
  const auto depth = [&](Side each) { return depth_from(each, position.home_of_blank(), shape); };
  return depth(side) >= depth(opposite(side)) ? side : opposite(side);
}

/// A Router finds shortest ways for the blank that keep off the locked cells.
class Router {
 public:
  explicit Router(Shape shape) : shape_(shape), marks_(shape.cell_count()) {}

  void set_locked(Cell cell, bool locked) { marks_[number(cell)].is_locked = locked; }
  [[nodiscard]] bool is_locked(Cell cell) const { return marks_[number(cell)].is_locked; }

  /// Runs A* with two lists in place of a heap. A step towards the end leaves the estimate of
  /// the whole way alone, and any other raises it by 2. The search goes from `to`, so that its
  /// marks lead there. The caller knows that there is a way.
  void mark_way(Cell from, Cell to) {
    ++search_;
    now_.assign({{to, Move{}}});
    later_.clear();
    while (marks_[number(from)].search != search_) {
      if (now_.empty()) {
        now_.swap(later_);
      }
      const Step step = now_.at(now_.size() - 1);
      now_.pop_back();
      if (Mark& mark = marks_[number(step.cell)]; mark.search != search_) {
        mark = {.search = search_, .onward = step.onward};
        expand(step.cell, from);
      }
    }
  }

  /// Returns the next move from a cell of the way that was marked last.
  [[nodiscard]] Move onward(Cell cell) const { return marks_[number(cell)].onward; }

 private:
  struct Mark {
    std::uint32_t search = 0;  ///< Tells which search reached the cell last.
    Move onward = {};
    bool is_locked = false;
  };

  struct Step {
    Cell cell;
    Move onward;
  };

  void expand(Cell cell, Cell end) {
    for (const Move move : all_moves) {
      const int depth = depth_from(move, cell, shape_);
      if (const Cell next = beside(cell, move, shape_); depth > 0 && !is_locked(next)) {
        (depth_from(move, end, shape_) < depth ? now_ : later_).push_back({next, opposite(move)});
      }
    }
  }

  Shape shape_;
  std::vector<Mark> marks_;
  std::uint32_t search_ = 0;
  std::vector<Step> now_;
  std::vector<Step> later_;
};

/// A SidePlacer brings the tiles of one side home, and extends the path by the moves. It starts
/// from the end nearer the blank.
class SidePlacer {
 public:
  SidePlacer(Position& position, Side side, Path& path)
      : position_(position), side_(side), path_(path) {
    for (const Cell cell : shape_.cells()) {
      cell_of_[number(position.home_at(cell))] = cell;
      if (depth_from(side, cell, shape_) == 0) {
        line_.push_back(cell);
      }
    }
    if (shape_.steps_between(position.blank(), line_.back()) <
        shape_.steps_between(position.blank(), line_.front())) {
      std::ranges::reverse(line_);
    }
  }

  void run() {
    for (const Cell home : std::span(line_).first(line_.size() - 2)) {
      carry_to(home, home);
    }
    place_last_two(line_[line_.size() - 2], line_.back());
  }

 private:
  /// The cells of two tiles and of the blank.
  using Trio = std::array<Cell, 3>;

  // A tile is named by its home, as in Position.
  [[nodiscard]] Cell cell_of(Cell tile) const { return cell_of_[number(tile)]; }

  [[nodiscard]] Cell two_inwards(Cell cell) const {
    return beside(beside(cell, opposite(side_), shape_), opposite(side_), shape_);
  }

  void make(Move move) {
    const Cell cell = beside(position_.blank(), move, shape_);
    cell_of_[number(position_.home_at(cell))] = position_.blank();
    position_.slide_from(cell);
    extend(path_, move);
  }

  void bring_blank_to(Cell cell) {
    router_.mark_way(position_.blank(), cell);
    while (position_.blank() != cell) {
      make(router_.onward(position_.blank()));
    }
  }

  /// Takes the tile one step nearer the target. To go on in a straight line the blank must walk
  /// round the tile, which makes five moves a step, so we turn where we can, which makes three.
  void carry_once(Cell tile, Cell target) {
    const Cell cell = cell_of(tile);
    std::optional<std::pair<int, Move>> best;
    for (const Move move : all_moves) {
      const Cell next = beside(cell, move, shape_);
      if (depth_from(move, target, shape_) < depth_from(move, cell, shape_) &&
          !router_.is_locked(next)) {
        const int detour = beside(position_.blank(), move, shape_) == cell ? 2 : 0;
        const std::pair way(shape_.steps_between(position_.blank(), next) + detour, move);
        best = std::min(best.value_or(way), way);
      }
    }
    const Move move = best.value().second;
    router_.set_locked(cell, true);
    bring_blank_to(beside(cell, move, shape_));
    router_.set_locked(cell, false);
    make(opposite(move));
  }

  void carry_to(Cell tile, Cell target) {
    while (cell_of(tile) != target) {
      carry_once(tile, target);
    }
    router_.set_locked(target, true);
  }

  /// Once the last tile but one is home, the last cannot get in past it. So we gather both, and the
  /// blank, in the six cells at the end of the side, where a small search finds the rest.
  void place_last_two(Cell first, Cell last) {
    if (cell_of(first) == first && cell_of(last) == last) {
      return;
    }
    const auto is_inside = [&](Cell cell) {
      const int depth = depth_from(side_, cell, shape_);
      return depth <= 2 &&
             std::min(shape_.steps_between(cell, first), shape_.steps_between(cell, last)) == depth;
    };
    if (!is_inside(cell_of(first)) || !is_inside(cell_of(last)) || !is_inside(position_.blank())) {
      carry_to(first, last);
      while (!is_inside(cell_of(last))) {
        carry_once(last, two_inwards(last));
      }
      router_.set_locked(cell_of(last), true);
      if (!is_inside(position_.blank())) {
        bring_blank_to(two_inwards(cell_of(last) == two_inwards(last) ? first : last));
      }
    }
    for (const Move move : search_corner(first, last, is_inside)) {
      make(move);
    }
  }

  /// A breadth-first search that follows only the two tiles and the blank.
  [[nodiscard]] Path search_corner(Cell first, Cell last, const auto& is_inside) const {
    std::vector<Trio> queue{{cell_of(first), cell_of(last), position_.blank()}};
    std::map<Trio, Path> paths{{queue.front(), {}}};
    for (std::size_t taken = 0;; ++taken) {
      const Trio trio = queue.at(taken);
      if (trio[0] == first && trio[1] == last) {
        return paths[trio];
      }
      for (const Move move : all_moves) {
        if (const auto cell = shape_.neighbour(trio[2], move); cell && is_inside(*cell)) {
          Trio next = trio;
          std::ranges::replace(next, *cell, trio[2]);
          next[2] = *cell;
          if (const auto [entry, is_new] = paths.try_emplace(next, paths[trio]); is_new) {
            entry->second.push_back(move);
            queue.push_back(next);
          }
        }
      }
    }
  }

  Position& position_;
  Shape shape_ = position_.shape();
  Side side_;
  Path& path_;
  Router router_{shape_};
  std::vector<Cell> cell_of_ = std::vector<Cell>(shape_.cell_count());
  std::vector<Cell> line_;
};

/// Solves a solvable position of 2x2, where the tiles can only go round, and extends the path.
inline void rotate_home(Position& position, Path& path) {
  const auto round_by = [&](Move axis) {
    Path turn;
    for (Position turned = position; !turned.is_solved(); axis = transposition.of(axis)) {
      turn.push_back(turned.shape().neighbour(turned.blank(), axis) ? axis : opposite(axis));
      turned.follow(std::span(turn).last(1));
    }
    return turn;
  };
  const Path turn =
      std::ranges::min({round_by(Move::left), round_by(Move::up)}, {}, std::ranges::size);
  position.follow(turn);
  extend(path, turn);
}

}  // namespace tilebase
