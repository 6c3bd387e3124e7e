#pragma once

#include <cstdint>

#include "tilebase/stop.hpp"
#include "tilebase/support/random.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/tableless/beam_memory.hpp"
#include "tilebase/tableless/guide.hpp"
#include "tilebase/tableless/position.hpp"

namespace tilebase {

struct BeamRequest {
  std::size_t width;
  /// A board is dropped if it cannot be on a single-tile path of fewer moves than this.
  int shorter_than;
  std::uint64_t max_nodes;
  std::uint64_t seed;  ///< Breaks ties.
  Stop stop;
  Stop hurry;  ///< Once this is due the beam narrows, so as to end before `stop` does.
  Metric metric = {};
};

struct BeamResult {
  Path moves = {};  ///< To the goal, or else to the best board that was seen.
  std::uint64_t expanded = 0;
  bool was_cut_off = false;  ///< The search reached its limit, and `moves` is of no use.
  bool dropped_none = true;  ///< There was room for every board, so a wider beam finds no more.
};

/// A beam gives up after this many layers that bring no better board.
constexpr int beam_patience(Shape shape) { return 100 + shape.rows() + shape.columns(); }

/// A BeamNode is a board that the beam may keep. Until it is kept, `slot` has its parent's tiles.
struct BeamNode {
  std::uint64_t hash;
  PathTail tail = {};
  BoardPool::Slot slot = BoardPool::Slot::first;
  std::int32_t score = 0;  ///< Counts from the beam's `base_score_`, which keeps it small.
  /// A step that takes a tile from its home must be made good, and this is the cost of both. So a
  /// path costs its start's Manhattan distance, at those prices, plus its waste.
  std::int32_t waste = 0;
  Place blank;
  std::uint16_t cell;  ///< The blank again, as an index.
};

/// The nodes that pass a sampled threshold may be a few more than the width.
constexpr std::size_t capacity_for(std::size_t width) { return width + (width / 4) + 4; }

/// Returns the most children that a node has.
inline std::size_t most_children(Shape shape, const Metric& metric) {
  return metric.is_multi_tile() ? std::max({3, shape.rows() - 1, shape.columns() - 1}) : 3;
}

/// A board's hash sums, for each tile, the product of the keys of its cell and of its home.
inline std::vector<std::uint64_t> hash_keys(Shape shape, std::uint64_t seed) {
  Random random(seed);
  return each_of(shape.cells(), [&](Cell) { return random.below(UINT64_MAX); });
}

/// Returns the rank that about `width` of the nodes reach, as an even sample of them shows.
template <std::size_t SampleSize>
std::int64_t threshold(const auto& nodes, std::size_t width, const auto& rank) {
  std::array<std::int64_t, SampleSize> sample;
  const std::size_t stride = (nodes.size() / SampleSize) + 1;
  std::size_t size = 0;
  for (; size * stride < nodes.size(); ++size) {
    sample[size] = rank(nodes[size * stride]);
  }
  const auto last = sample.begin() + std::min(size - 1, width / stride);
  std::nth_element(sample.begin(), last, sample.begin() + size);
  return nodes.size() <= width ? INT64_MAX : *last;
}

/// Memory is asked for this many nodes before it is read.
inline constexpr std::size_t look_ahead = 12;

/// Each turn of the search takes the best of the children as the next layer (`choose_layer`), and
/// then makes their boards and scores their own children (`expand_layer`). A child is scored from
/// its parent's tiles, so the ones that are dropped, which are most, never cost a board.
///
/// A layer is one move in any metric. `IsPlain` says that it is single-tile, which spares some
/// work.
template <bool IsPlain>
class Beam {
 public:
  Beam(const Position& position, const BeamRequest& request)
      : position_(position), request_(request) {
    double prices = 0;
    for (const Cell home : shape_.cells()) {
      if (!IsPlain && home != position.home_of_blank()) {
        prices += price(home, Move::up) + price(home, Move::left);
      }
    }
    // Fitted to random boards of 5x5 to 20x20. Counting waste for more leaves a beam stuck.
    const double score_of_a_detour = 400 / std::sqrt(shape_.cell_count());
    score_of_waste_ = prices > 0 ? score_of_a_detour * 2 * (shape_.cell_count() - 1) / prices : 0;
  }

  BeamResult run() && try {
    expand(best_);
    // With costs, a path of more moves than the first may be cheaper.
    while ((best_score_ > 0 || request_.metric.has_costs()) && child_count_ > 0 &&
           depth_ - best_depth_ < beam_patience(shape_)) {
      choose_layer();
      result_.expanded += kept_.size();
      if (result_.expanded > request_.max_nodes) {
        return {.expanded = request_.max_nodes, .was_cut_off = true};
      }
      expand_layer();
      width_ = request_.hurry.is_due() ? std::max(width_ / 2, (request_.width / 32) + 1) : width_;
    }
    result_.moves = archive_.path_of(best_.tail, best_depth_);
    result_.dropped_none = result_.dropped_none && (best_score_ == 0 || child_count_ == 0);
    return std::move(result_);
  } catch (const Stopped&) {
    return {.expanded = result_.expanded, .was_cut_off = true};
  }

 private:
  /// Nodes are kept in this order. The best boards tend to be close cousins, which then all run
  /// into one dead end. So a node loses a little for each doubling of the children whose blank is
  /// on its cell, which spreads the beam over the board. Some bits of the hash break ties.
  [[nodiscard]] std::int64_t rank(const BeamNode& node) const {
    constexpr int cost_of_half_a_doubling = 80;
    const std::uint64_t crowd = crowds_[node.cell];
    const std::int64_t score = node.score + guide_.bias(node.cell) -
                               (cost_of_half_a_doubling * std::countl_zero(crowd * crowd)) +
                               (IsPlain ? 0 : static_cast<int>(score_of_waste_ * node.waste));
    return (score * 256) + static_cast<std::uint8_t>(node.hash >> 32U);
  }

  /// Whether a child is kept cannot be predicted, so both loops write it anyway, and do not branch.
  void choose_layer() {
    guide_.adapt_to(best_score_);
    result_.dropped_none = result_.dropped_none && child_count_ <= width_;
    const std::int64_t worst = threshold<1024>(children_.first(child_count_), width_,
                                               [&](const BeamNode& node) { return rank(node); });
    const auto room = memory_.as<BeamNode>().first(capacity_for(request_.width));
    std::size_t good = 0;
    for (std::size_t i = 0; i < child_count_ && good < room.size(); ++i) {
      room[good] = children_[i];
      good += rank(children_[i]) <= worst ? 1 : 0;
    }
    std::size_t fresh = 0;
    for (std::size_t i = 0; i < good; ++i) {
      seen_.prefetch(room[std::min(i + look_ahead, good - 1)].hash);
      room[fresh] = room[i];
      fresh += seen_.insert(room[i].hash) ? 1 : 0;
    }
    kept_ = room.first(fresh);
    for (const BeamNode& node : kept_) {
      pool_.announce_child(node.slot);
    }
    pool_.free_childless();
  }

  void expand_layer() {
    ++depth_;
    std::ranges::fill(crowds_, 0);
    child_count_ = 0;
    const std::int64_t old_base = std::exchange(base_score_, best_score_);
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      poller_.step(shape_.cell_count() / 256);
      pool_.prefetch(kept_[std::min(i + look_ahead, kept_.size() - 1)].slot);
      BeamNode& node = kept_[i];
      node.slot = pool_.place_child(node.slot);
      Place* homes = pool_[node.slot];
      Place cell = node.blank;
      for (int tiles = Archive::last_tiles(node.tail); tiles > 0; --tiles) {
        cell = cell.after(opposite(node.tail.last()));
        std::swap(homes[node.cell], homes[cell.index(shape_)]);
      }
      const std::int64_t score = old_base + node.score;
      if (score < best_score_ || (!IsPlain && score == 0 && node.waste < waste_limit_)) {
        waste_limit_ = score == 0 && !IsPlain ? node.waste : waste_limit_;
        best_score_ = score;
        best_ = node;
        best_depth_ = depth_;
      }
      node.score = static_cast<std::int32_t>(score - base_score_);
      archive_.keep_if_full(node.tail, depth_);
      expand(node);
    }
  }

  [[gnu::always_inline]] void expand(const BeamNode& node) {
    add_child<Move::down>(node);
    add_child<Move::left>(node);
    add_child<Move::right>(node);
    add_child<Move::up>(node);
  }

  [[nodiscard]] int price(Cell home, Move move) const {
    const auto cost = [&](Move each) {
      return request_.metric.cost(position_.tile_of(home), each);
    };
    return request_.metric.has_costs() ? cost(move) + cost(opposite(move)) : 0;
  }

  /// The tiles of one move do not change each other's part of the score, so each is scored in
  /// place.
  template <Move Made>
  [[gnu::always_inline]] void add_child(const BeamNode& node) {
    const bool slides_many = !IsPlain && request_.metric.is_multi_tile();
    if (depth_ > 0 &&
        (node.tail.last() == opposite(Made) || (slides_many && node.tail.last() == Made))) {
      return;
    }
    const Place* homes = pool_[node.slot];
    const BeamNode* before = &node;
    for (int tiles = 1; tiles <= (slides_many ? Archive::most_tiles : 1) &&
                        before->blank.after(Made).is_on(shape_);
         ++tiles) {
      const Place blank = before->blank;
      const Place from = blank.after(Made);
      const Place home = homes[from.index(shape_)];
      const int away = std::abs(home.line(Made) - blank.line(Made)) -
                       std::abs(home.line(Made) - from.line(Made));
      const int waste =
          before->waste +
          (IsPlain ? 1 + away
                   : (1 + away) / 2 * price(static_cast<Cell>(home.index(shape_)), Made));
      const std::uint64_t moved = keys_[before->cell] - keys_[from.index(shape_)];
      BeamNode& child = children_[child_count_];
      child.hash = before->hash + (moved * std::rotl(keys_[home.index(shape_)], 32));
      child.tail = Archive::after(node.tail, Made, tiles);
      child.slot = node.slot;
      child.score = before->score + guide_.change<Made>(homes, blank);
      child.waste = waste;
      child.blank = from;
      child.cell = static_cast<std::uint16_t>(from.index(shape_));
      const int kept = waste < waste_limit_ ? 1 : 0;
      child_count_ += kept;
      crowds_[child.cell] += kept;
      before = &child;
    }
  }

  using Archive = PathArchive<IsPlain ? 2 : 8>;

  const Position& position_;
  Shape shape_ = position_.shape();
  const BeamRequest& request_;
  std::size_t width_ = request_.width;
  Guide guide_{position_};
  BoardPool pool_{homes_of(position_), capacity_for(width_)};
  RecentHashes seen_{width_};
  Archive archive_;
  /// Holds the kept nodes, and then their children.
  Buffer memory_ = dense_buffer((1 + most_children(shape_, request_.metric)) *
                                capacity_for(width_) * sizeof(BeamNode));
  std::span<BeamNode> kept_;
  std::span<BeamNode> children_ = memory_.as<BeamNode>().subspan(capacity_for(width_));
  std::size_t child_count_ = 0;
  /// For each cell, this counts the children whose blank is there.
  std::vector<std::uint32_t> crowds_ = std::vector<std::uint32_t>(shape_.cell_count());
  std::vector<std::uint64_t> keys_ = hash_keys(shape_, request_.seed);
  StopPoller poller_{request_.stop};
  int depth_ = 0;
  BeamNode best_{.hash = 1,
                 .blank = Place::of(position_.blank(), shape_),
                 .cell = static_cast<std::uint16_t>(position_.blank())};
  std::int64_t best_score_ = guide_.score(pool_[best_.slot]);
  int waste_limit_ = IsPlain ? request_.shorter_than - manhattan_distance(position_) : INT_MAX / 2;
  double score_of_waste_ = 0;
  std::int64_t base_score_ = best_score_;
  int best_depth_ = 0;
  BeamResult result_;
};

/// Runs a beam search: a breadth-first search that keeps only the most promising boards of each
/// layer, as a Guide scores them. It ends at the goal, or when it has long found no better board.
inline BeamResult search_beam(const Position& position, const BeamRequest& request) {
  return request.metric.is_single_tile() ? Beam<true>(position, request).run()
                                         : Beam<false>(position, request).run();
}

/// Returns the greatest width at which a beam on this shape keeps within about 250 MB.
inline std::size_t widest_beam(Shape shape, const Metric& metric) {
  constexpr std::size_t bytes = 200'000'000;
  return bytes / ((shape.cell_count() * sizeof(Place)) +
                  ((2 + most_children(shape, metric)) * sizeof(BeamNode)));
}

}  // namespace tilebase
