#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "tilebase/tableless/position.hpp"

namespace tilebase {

/// A Guide scores boards for a beam search, where lower is better and the goal has 0. It is no
/// estimate of the distance, and need not be admissible.
///
/// Manhattan distance is a poor guide, since it gains as much from the last step of one tile as
/// from the first step of another. It leaves a few tiles far from home among many that are home,
/// and those cost five moves a step. So a tile's cost here grows with the square of its distance,
/// and all the tiles come home together. Tiles at the edge and far from the blank's home weigh
/// more, since they should be done first. Each pair in linear conflict adds a fixed amount.
///
/// The proportions were fitted to random boards of 5x5 and 7x7, and serve every shape.
class Guide {
 public:
  explicit Guide(const Position& position) : shape_(position.shape()) {
    const Place home = Place::of(position.home_of_blank(), shape_);
    const int longer_side = std::max(shape_.rows(), shape_.columns());
    for (const Cell cell : shape_.cells()) {
      const auto [row, column] = Place::of(cell, shape_);
      const int down = std::abs(row - home.row);
      const int across = std::abs(column - home.column);
      const int edges =
          (row % (shape_.rows() - 1) == 0 ? 1 : 0) + (column % (shape_.columns() - 1) == 0 ? 1 : 0);
      weights_.push_back((unit_weight + (3 * edges)) *
                         ((5 * longer_side) + (3 * std::max(down, across))) / (5 * longer_side));
      const int y = (2 * row) - (shape_.rows() - 1);
      const int x = (2 * column) - (shape_.columns() - 1);
      blank_cells_.push_back({.from_centre = (x * x) + (y * y), .from_home = down + across});
      scrambled_score_ += ((x * x) + (y * y));
    }
  }

  [[nodiscard]] std::int64_t score(const Place* homes) const {
    std::int64_t sum = 0;
    std::int64_t ends_of_conflicts = 0;
    for (const Cell cell : shape_.cells()) {
      const Place place = Place::of(cell, shape_);
      if (const Place home = homes[number(cell)]; home.is_on(shape_)) {
        sum += cost_of_tile(home, place);
        for (const Move move : {Move::up, Move::left}) {
          ends_of_conflicts +=
              home.line(move) == place.line(move) ? conflicts(homes, home, place, move) : 0;
        }
      }
    }
    return sum + (conflict_cost * ends_of_conflicts / 2);
  }

  /// Returns what a tile adds to the score where it stands, apart from its conflicts.
  [[nodiscard]] int cost_of_tile(Place home, Place place) const {
    return weights_[home.index(shape_)] *
           cost(std::abs(home.row - place.row), std::abs(home.column - place.column));
  }

  /// Returns the change in the score when the blank makes a move.
  template <Move Made>
  [[nodiscard]] int change(const Place* homes, Place blank) const {
    const Place from = blank.after(Made);
    const Place home = homes[from.index(shape_)];
    const int before = std::abs(home.line(Made) - from.line(Made));
    const int after = std::abs(home.line(Made) - blank.line(Made));
    const int along = std::abs(home.along(Made) - blank.along(Made));
    int change = weights_[home.index(shape_)] * (cost(after, along) - cost(before, along));
    if (before == 0 || after == 0) {
      change += (before - after) * conflict_cost * conflicts(homes, home, from, Made);
    }
    return change;
  }

  /// Fits `bias` to how scrambled the boards of the beam still are.
  void adapt_to(std::int64_t score) {
    const double disorder = static_cast<double>(score) / static_cast<double>(scrambled_score_);
    outward_ = static_cast<int>(2 * disorder);
    homeward_ = static_cast<int>(3 * std::sqrt(unit_weight * disorder));
  }

  /// On a scrambled board the tiles want, on average, to go inwards. So the blank gains by running
  /// to a corner, and must give that back when it returns. This cancels the gain for a blank on
  /// this cell, and also draws it away from its home, where the work can be done last.
  [[nodiscard]] int bias(int cell) const {
    return ((outward_ * blank_cells_[cell].from_centre) / 4) -
           (homeward_ * blank_cells_[cell].from_home);
  }

 private:
  static constexpr int unit_weight = 16;
  static constexpr int conflict_cost = 21 * unit_weight;

  struct BlankCell {
    int from_centre;  ///< Four times the square of the distance, which makes it whole.
    int from_home;
  };

  /// Returns the cost of a tile that is so many rows and columns from home.
  static constexpr int cost(int a, int b) {
    return (2 * ((a * a) + (a * b) + (b * b) + a + b)) + (a > 0 ? 1 : 0) + (b > 0 ? 1 : 0);
  }

  /// Counts the tiles of its home line that a tile must pass, if it stands in that line beside or
  /// at `place`.
  [[nodiscard]] int conflicts(const Place* homes, Place home, Place place, Move move) const {
    const Line line(homes, shape_, move, home.line(move));
    int count = 0;
    for (int i = 0; i < line.size(); ++i) {
      const int order = (line[i].along(move) - home.along(move)) * (i - place.along(move));
      count +=
          static_cast<int>(line[i].line(move) == home.line(move)) & static_cast<int>(order < 0);
    }
    return count;
  }

  Shape shape_;
  std::vector<int> weights_;
  std::vector<BlankCell> blank_cells_;
  std::int64_t scrambled_score_ = 0;  ///< About what a random board scores per unit weight.
  int outward_ = 0;
  int homeward_ = 0;
};

}  // namespace tilebase
