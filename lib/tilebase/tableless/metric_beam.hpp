#pragma once

#include <algorithm>
#include <deque>
#include <vector>

#include "tilebase/tableless/beam.hpp"

namespace tilebase {

/// A MetricBeam is the beam search of beam.hpp for any other metric. A layer is one more of that
/// metric's moves, and a board is ranked by the Guide's score and by what its path has cost.
class MetricBeam {
 public:
  /// The arguments must outlive this.
  MetricBeam(const Position& position, const Metric& metric, const BeamRequest& request)
      : position_(position), metric_(metric), request_(request) {
    Random random(request.seed);
    std::ranges::generate(keys_, [&] { return random.below(UINT64_MAX); });
    double all = 0;
    for (const Cell cell : shape_.cells()) {
      for (const Move move : all_moves) {
        all += cell == position.home_of_blank() ? 0 : price(Place::of(cell, shape_), move);
      }
    }
    score_of_cost_ = tune("LAM", 100) * (shape_.cell_count() - 1) * all_moves.size() / all;
  }

  BeamResult run() && try {
    std::vector<Node> layer{{.hash = 1,
                             .score = guide_.score(pool_[BoardPool::Slot::first]),
                             .blank = Place::of(position_.blank(), shape_)}};
    Node best = layer.front();
    BeamResult result;
    StopPoller poller(request_.stop);
    for (std::size_t width = request_.width, idle = 0; !layer.empty() && idle++ < patience(best);) {
      guide_.adapt_to(best.score);
      children_.clear();
      for (const Node& node : layer) {
        poller.step(shape_.cell_count() / 64);
        add_children<Move::down>(node), add_children<Move::left>(node),
            add_children<Move::right>(node), add_children<Move::up>(node);
      }
      result.dropped_none = result.dropped_none && children_.size() <= width;
      choose(width, layer);
      if ((result.expanded += layer.size()) > request_.max_nodes) {
        return {.expanded = request_.max_nodes, .was_cut_off = true};
      }
      for (Node& node : layer) {
        place(node);
        if (std::pair(node.score, node.spent) < std::pair(best.score, best.spent)) {
          std::tie(best, idle) = std::pair(node, 0);
        }
      }
      width = request_.hurry.is_due() ? std::max(width / 2, (request_.width / 32) + 1) : width;
    }
    for (Link link = history_[best.last.earlier]; link.tiles > 0; link = history_[link.earlier]) {
      result.moves.insert(result.moves.end(), link.tiles, link.move);
    }
    std::ranges::reverse(result.moves);
    result.dropped_none = result.dropped_none && best.score == 0;
    return result;
  } catch (const Stopped&) {
    return {.was_cut_off = true};
  }

 private:
  /// A Link is one move of a path, and where the move before it is in the history.
  struct Link {
    std::uint32_t earlier = 0;
    Move move = {};
    std::uint8_t tiles = 0;
  };

  /// Until a node is placed, `slot` has its parent's tiles. Then `last.earlier` names its own link.
  struct Node {
    std::uint64_t hash;
    std::int64_t score;
    std::int64_t spent = 0;
    Link last = {};
    BoardPool::Slot slot = BoardPool::Slot::first;
    Place blank;
  };

  /// With costs, a path of a few more moves than the first may be cheaper.
  [[nodiscard]] std::size_t patience(const Node& best) const {
    return best.score > 0 ? beam_patience(shape_) : (metric_.has_costs() ? (int)tune("PAT", 8) : 0);
  }

  /// A move and its opposite are priced alike. The difference between the numbers of the two is the
  /// same on every path to the goal, so that changes no path's standing.
  [[nodiscard]] int price(Place home, Move move) const {
    const Tile tile = position_.tile_of(static_cast<Cell>(home.index(shape_)));
    return metric_.cost(tile, move) + metric_.cost(tile, opposite(move));
  }

  /// The tiles of one move do not change each other's part of the score, so each is scored in
  /// place.
  template <Move Made>
  void add_children(const Node& node) {
    const bool may_go =
        node.last.tiles == 0 ||
        (node.last.move != opposite(Made) && (node.last.move != Made || !metric_.is_multi_tile()));
    const Place* homes = pool_[node.slot];
    Node child = node;
    child.last = {node.last.earlier, Made, 0};
    for (Place from = node.blank.after(Made);
         may_go && from.is_on(shape_) && (child.last.tiles == 0 || metric_.is_multi_tile());
         from = from.after(Made)) {
      const Place home = homes[from.index(shape_)];
      child.hash += (keys_[child.blank.index(shape_)] - keys_[from.index(shape_)]) *
                    std::rotl(keys_[home.index(shape_)], 32);
      child.score += guide_.change<Made>(homes, child.blank);
      child.spent += metric_.has_costs() ? price(home, Made) : 0;
      child.blank = from;
      ++child.last.tiles;
      children_.push_back(child);
    }
  }

  /// Makes the layer of the best children that are new, about `width` of them.
  void choose(std::size_t width, std::vector<Node>& layer) {
    const auto rank = [&](const Node& node) {
      return static_cast<double>(node.score + guide_.bias(node.blank.index(shape_))) +
             (score_of_cost_ * static_cast<double>(node.spent)) +
             (static_cast<double>(node.hash >> 56U) / 256);
    };
    const std::size_t stride = (children_.size() / 1024) + 1;
    std::vector<double> sample{std::numeric_limits<double>::max()};
    for (std::size_t i = 0; i < children_.size(); i += stride) {
      sample.push_back(rank(children_[i]));
    }
    const auto worst = sample.begin() + std::min(sample.size() - 1, width / stride);
    std::ranges::nth_element(sample, worst);
    layer.clear();
    for (const Node& child : children_) {
      if (rank(child) <= *worst && layer.size() < capacity_for(request_.width) &&
          seen_.insert(child.hash + child.spent)) {
        pool_.announce_child(layer.emplace_back(child).slot);
      }
    }
    pool_.free_childless();
  }

  void place(Node& node) {
    node.slot = pool_.place_child(node.slot);
    Place* const homes = pool_[node.slot];
    Place tile = no_home;
    Place cell = node.blank;
    for (int i = 0; i <= node.last.tiles; ++i, cell = cell.after(opposite(node.last.move))) {
      std::swap(tile, homes[cell.index(shape_)]);
    }
    history_.push_back(node.last);
    node.last.earlier = static_cast<std::uint32_t>(history_.size() - 1);
  }

  const Position& position_;
  const Metric& metric_;
  const BeamRequest& request_;
  Shape shape_ = position_.shape();
  Guide guide_{position_};
  BoardPool pool_{homes_of(position_), capacity_for(request_.width)};
  RecentHashes seen_{request_.width};
  std::vector<std::uint64_t> keys_ = std::vector<std::uint64_t>(shape_.cell_count());
  double score_of_cost_;
  std::vector<Node> children_;
  std::deque<Link> history_{Link()};
};

}  // namespace tilebase
