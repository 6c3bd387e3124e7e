#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "tilebase/support/stopping.hpp"
#include "tilebase/tableless/optimal_search.hpp"

namespace tilebase {

/// A CheapestSearch is IDA* with linear conflicts for any metric. It answers as `search_optimally`
/// does.
///
/// With costs, nearly every node has an f of its own, and a pass would add only a few nodes to the
/// last. So the bound rises by steps that about double them. It may then
/// pass the distance, so each path that is found lowers it, and the last one is the cheapest.
class CheapestSearch {
 public:
  /// The arguments must outlive this.
  CheapestSearch(const Position& position, const Metric& metric, const Effort& effort,
                 const Watcher& watcher)
      : position_(position), metric_(metric), effort_(effort), watcher_(watcher) {
    limit_.on_look = watcher.on_nodes;
    for (const Move move : {Move::up, Move::left}) {
      Axis& axis = axis_of(move);
      axis.lines.resize(is_vertical(move) ? shape_.rows() : shape_.columns());
      for (const Cell cell : shape_.cells()) {
        if (const Place home = homes_[number(cell)]; home.is_on(shape_)) {
          axis.cost += cost_home(home, Place::of(cell, shape_), move);
          int& least = axis.lines[home.line(move)].round_trip;
          least = std::min(least, cost_of(home, move) + cost_of(home, opposite(move)));
        }
      }
      for (int line = 0; line < std::ssize(axis.lines); ++line) {
        recount(move, line);
      }
    }
  }

  Proof run() && {
    std::int64_t lower = std::max<std::int64_t>(estimate(), watcher_.lower_bound);
    for (std::uint64_t step = 0, last_nodes = 0; !best_; lower = next_bound_) {
      const auto known = static_cast<int>(std::min<std::int64_t>(lower, max_lower_bound));
      effort_.on_bound ? effort_.on_bound(known) : void();
      const std::uint64_t before = expanded_;
      const int longest = std::min(effort_.longest, max_lower_bound - 1);
      if (known > longest || !search_within(std::min<std::int64_t>(lower + step, longest))) {
        return {{.lower_bound = known}, expanded_};
      }
      const bool has_doubled =
          expanded_ - before > 2 * std::exchange(last_nodes, expanded_ - before);
      step = metric_.has_costs() && !has_doubled ? (2 * step) + 1 : step;
    }
    const int distance = *best_->distance;
    is_listing_ = true;
    const bool is_done = !watcher_.on_each_path || search_within(distance);
    return {is_done ? *best_ : Answer{.lower_bound = distance}, expanded_};
  }

 private:
  /// An Axis has the least that the vertical steps of all the tiles cost, or the horizontal ones.
  struct Axis {
    struct Conflicts {
      int leaving = 0;
      /// The least that a tile of this line pays to leave it and return.
      int round_trip = INT_MAX;
    };
    std::int64_t cost = 0;
    std::vector<Conflicts> lines;
  };

  Axis& axis_of(Move move) { return axes_[is_vertical(move) ? 0 : 1]; }

  [[nodiscard]] int cost_of(Place home, Move move, std::span<const Move> before = {}) const {
    return metric_.cost(position_.tile_of(static_cast<Cell>(home.index(shape_))), move, before);
  }

  /// Returns what a tile pays to reach its home's line. The blank goes the other way.
  [[nodiscard]] int cost_home(Place home, Place place, Move axis) const {
    const int steps = home.line(axis) - place.line(axis);
    const Move back = is_vertical(axis) ? Move::up : Move::left;
    return std::abs(steps) * cost_of(home, steps > 0 ? back : opposite(back));
  }

  void recount(Move move, int line) {
    auto& [leaving, round_trip] = axis_of(move).lines[line];
    const int before = std::exchange(leaving, count_leaving(homes_.data(), shape_, move, line));
    axis_of(move).cost += std::int64_t{leaving - before} * round_trip;
  }

  /// A multi-tile move makes at most a line's steps, and moves along one axis have others between.
  [[nodiscard]] std::int64_t estimate() const {
    if (!metric_.is_multi_tile()) {
      return axes_[0].cost + axes_[1].cost;
    }
    const int down = (static_cast<int>(axes_[0].cost) + shape_.rows() - 2) / (shape_.rows() - 1);
    const int across =
        (static_cast<int>(axes_[1].cost) + shape_.columns() - 2) / (shape_.columns() - 1);
    return std::max(down + across, (2 * std::max(down, across)) - 1);
  }

  /// Returns false if a limit ended the pass.
  bool search_within(std::int64_t bound) {
    bound_ = bound;
    next_bound_ = INT64_MAX;
    return visit(Place::of(position_.blank(), shape_), 0);
  }

  bool visit(Place blank, std::int64_t spent) {  // NOLINT(misc-no-recursion): as deep as the path.
    const std::int64_t f = spent + estimate();
    if (f == spent && f <= bound_) {
      is_listing_ ? watcher_.on_each_path(path_)
                  : void(best_ = Answer::solved(static_cast<int>(f), path_));
      bound_ = is_listing_ ? bound_ : f - 1;
      return true;
    }
    next_bound_ = f > bound_ ? std::min(next_bound_, f) : next_bound_;
    // A multi-tile move that has begun may go on for nothing, which can save one of the estimate.
    if (f > bound_ + (metric_.is_multi_tile() ? 1 : 0)) {
      return true;
    }
    bool goes_on = !limit_.is_reached(expanded_++) && path_.size() < max_proved_distance;
    for (const Move move : all_moves) {
      const Place from = blank.after(move);
      if (goes_on && from.is_on(shape_) && (path_.empty() || move != opposite(path_.back()))) {
        const int cost = cost_of(homes_[from.index(shape_)], move, path_);
        goes_on = (cost > 0 && f > bound_) || slide(blank, move, spent + cost);
      }
    }
    return goes_on;
  }

  bool slide(Place blank, Move move, std::int64_t spent) {  // NOLINT(misc-no-recursion)
    const Place from = blank.after(move);
    const Place home = homes_[from.index(shape_)];
    Axis& axis = axis_of(move);
    const std::pair before(axis.cost, axis.lines[home.line(move)]);
    std::swap(homes_[from.index(shape_)], homes_[blank.index(shape_)]);
    axis.cost += cost_home(home, blank, move) - cost_home(home, from, move);
    if (home.line(move) == blank.line(move) ||
        (home.line(move) == from.line(move) && before.second.leaving > 0)) {
      recount(move, home.line(move));
    }
    path_.push_back(move);
    const bool goes_on = visit(from, spent);
    path_.pop_back();
    std::tie(axis.cost, axis.lines[home.line(move)]) = before;
    std::swap(homes_[from.index(shape_)], homes_[blank.index(shape_)]);
    return goes_on;
  }

  const Position& position_;
  const Metric& metric_;
  const Effort& effort_;
  const Watcher& watcher_;
  SearchLimit limit_{effort_.max_nodes, effort_.stop};
  Shape shape_ = position_.shape();
  std::vector<Place> homes_ = homes_of(position_);
  std::array<Axis, 2> axes_;
  std::int64_t bound_ = 0;
  std::int64_t next_bound_ = 0;
  std::uint64_t expanded_ = 0;
  bool is_listing_ = false;
  Path path_;
  std::optional<Answer> best_;
};

}  // namespace tilebase
