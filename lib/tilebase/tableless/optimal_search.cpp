#include "tilebase/tableless/optimal_search.hpp"

#include <cstdlib>

#include "tilebase/support/stopping.hpp"
#include "tilebase/tableless/cheapest_search.hpp"
#include "tilebase/tableless/position.hpp"

namespace tilebase {
namespace {

class DeepeningSearch {
 public:
  DeepeningSearch(const Position& position, const Effort& effort, const Watcher& watcher)
      : position_(position), effort_(effort), watcher_(watcher) {
    limit_.on_look = watcher.on_nodes;
    for (const Move move : {Move::up, Move::left}) {
      for (int line = 0; line < (is_vertical(move) ? shape_.rows() : shape_.columns()); ++line) {
        leaving(move, line) = count_leaving(homes_.data(), shape_, move, line);
        estimate_ += 2 * leaving(move, line);
      }
    }
  }

  [[nodiscard]] int estimate() const { return estimate_; }

  // A move changes the estimate by exactly 1, so each pass raises the bound by 2.
  Proof run() && {
    for (int bound = std::max(estimate_, watcher_.lower_bound);; bound += 2) {
      if (effort_.on_bound) {
        effort_.on_bound(bound);
      }
      if (bound > std::min(effort_.longest, max_proved_distance)) {
        return {{.lower_bound = bound}, expanded_};
      }
      path_.resize(bound);
      if (visit(Place::of(position_.blank(), shape_), bound, estimate_, std::nullopt) ||
          first_path_) {
        return {first_path_ ? Answer::solved(bound, *first_path_) : Answer{.lower_bound = bound},
                expanded_};
      }
    }
  }

 private:
  /// Searches below a board with estimate `h`, from which a path may have `left` more moves.
  /// Returns true to end the whole search, which leaves the board as it is.
  // NOLINTNEXTLINE(misc-no-recursion): no deeper than `max_proved_distance`.
  bool visit(Place blank, int left, int h, std::optional<Move> back) {
    if (h == 0) {
      return reach_goal();
    }
    if (limit_.is_reached(expanded_)) {
      first_path_.reset();
      return true;
    }
    ++expanded_;
    return (back != Move::down && slide<Move::down>(blank, left, h)) ||
           (back != Move::left && slide<Move::left>(blank, left, h)) ||
           (back != Move::right && slide<Move::right>(blank, left, h)) ||
           (back != Move::up && slide<Move::up>(blank, left, h));
  }

  /// The tile that slides changes no order within a line. So conflicts change only if it enters or
  /// leaves its home line, and only that line is counted again.
  template <Move Made>
  // NOLINTNEXTLINE(misc-no-recursion)
  [[gnu::always_inline]] bool slide(Place blank, int left, int h) {
    const Place from = blank.after(Made);
    if (!from.is_on(shape_)) {
      return false;
    }
    Place& tile = homes_[from.index(shape_)];
    Place& hole = homes_[blank.index(shape_)];
    const int home = tile.line(Made);
    const int before = leaving(Made, home);
    const bool recounts = home == blank.line(Made) || (home == from.line(Made) && before > 0);
    h += std::abs(home - blank.line(Made)) - std::abs(home - from.line(Made));
    if (h >= left && !recounts) {
      return false;
    }
    hole = std::exchange(tile, no_home);
    leaving(Made, home) = recounts ? count_leaving(homes_.data(), shape_, Made, home) : before;
    h += 2 * (leaving(Made, home) - before);
    path_[path_.size() - left] = Made;
    if (h < left && visit(from, left - 1, h, opposite(Made))) {
      return true;
    }
    leaving(Made, home) = before;
    tile = std::exchange(hole, no_home);
    return false;
  }

  bool reach_goal() {
    if (!first_path_) {
      first_path_ = path_;
    }
    if (watcher_.on_each_path) {
      watcher_.on_each_path(path_);
    }
    return !watcher_.on_each_path;
  }

  int& leaving(Move move, int line) { return leaving_[is_vertical(move) ? 0 : 1][line]; }

  const Position& position_;
  Shape shape_ = position_.shape();
  std::vector<Place> homes_ = homes_of(position_);
  /// For each row, and then each column, this counts the tiles that must leave it to let others by.
  std::array<std::array<int, max_side>, 2> leaving_{};
  const Effort& effort_;
  const Watcher& watcher_;
  SearchLimit limit_{effort_.max_nodes, effort_.stop};
  int estimate_ = manhattan_distance(position_);
  Path path_;
  std::optional<Path> first_path_;
  std::uint64_t expanded_ = 0;
};

}  // namespace

Proof search_optimally(const Position& position, const Effort& effort, const Watcher& watcher,
                       const Metric& metric) {
  return metric.is_single_tile() ? DeepeningSearch(position, effort, watcher).run()
                                 : CheapestSearch(position, metric, effort, watcher).run();
}

int lower_bound_of(const Position& position) {
  return DeepeningSearch(position, {}, {}).estimate();
}

}  // namespace tilebase
