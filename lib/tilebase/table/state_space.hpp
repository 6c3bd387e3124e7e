#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tilebase/puzzle/board.hpp"
#include "tilebase/stop.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/table/board_index.hpp"
#include "tilebase/table/layouts.hpp"
#include "tilebase/table/shuffle.hpp"

namespace tilebase {

/// A StateSpace is the graph that the BFS runs on. A state is a layout and the rank of the followed
/// tiles' order. Following all the tiles gives the puzzle itself, and following fewer gives a
/// pattern database. Segments are numbered through all the layouts in turn.
class StateSpace {
 public:
  /// An Edge is a slide that every state of one layout can make, and it leads to one other layout.
  struct Edge {
    std::uint32_t neighbour;
    std::uint16_t shuffle;
    Move move;
  };

  /// Follows the tiles that the goal has on `followed`. With more than 8 tiles, rows may be at most
  /// 4 cells long. Throws Stopped.
  StateSpace(const Board& goal, CellSet followed, const Stop& stop = {})
      : orders{std::popcount(followed), std::popcount(followed) == goal.shape().cell_count() - 1} {
    const Shape shape = goal.shape();
    const Lattice lattice(shape);
    const Layouts layouts(shape, orders.tiles, stop);
    const CellSet free = all_cells(shape) & ~followed;
    goal_position = orders.position(goal, free, layouts.find(free, goal.blank()));
    const auto index = orders.halved ? std::optional(BoardIndex(goal)) : std::nullopt;
    edges_.reserve(layouts.size() * all_moves.size() * (orders.halved ? 1 : orders.tiles));
    StopPoller poller(stop);
    for_each_layout(shape, orders.tiles, [&](Layout layout) {
      poller.step();
      const bool odd_order = index && index->has_odd_order(first_cell(layout.free));
      for_each_slide(shape, layout, [&](Slide slide) {
        const CellSet free_after = layout.free ^ only(slide.tile) ^ only(slide.hole);
        edges_.push_back(
            {.neighbour = static_cast<std::uint32_t>(layouts.find(free_after, slide.tile)),
             .shuffle = shuffle_for(layout.free, slide, odd_order),
             .move = slide.move});
      });
      first_edges_.push_back(static_cast<std::uint32_t>(edges_.size()));
      odd_distances_.push_back(lattice.is_odd(layout.free ^ free) ? 1 : 0);
    });
  }

  [[nodiscard]] std::size_t segment_count() const { return odd_distances_.size() * per_layout_; }

  [[nodiscard]] bool has_odd_distances(std::size_t segment) const {
    return odd_distances_[layout_of(segment)] != 0;
  }
  [[nodiscard]] std::span<const Edge> edges(std::size_t segment) const {
    const std::size_t layout = layout_of(segment);
    return {edges_.data() + first_edges_[layout], edges_.data() + first_edges_[layout + 1]};
  }

  /// For each state of a segment, ORs into `out` the bit of its neighbour along the edge.
  /// Returns false if it read nothing live.
  [[nodiscard]] bool pull(Edge edge, const Bitset& bits, std::size_t segment,
                          std::span<Word> out) const {
    const std::size_t place = segment - (layout_of(segment) * per_layout_);
    return shuffles_[edge.shuffle]->pull(bits.from(edge.neighbour * per_layout_), place, out);
  }

  /// Does the same along every edge of the segment.
  [[nodiscard]] bool pull_all(const Bitset& bits, std::size_t segment, std::span<Word> out) const {
    bool found = false;
    for (const Edge& edge : edges(segment)) {
      if (per_layout_ > 1) {
        found |= pull(edge, bits, segment, out);
      } else if (bits.live[edge.neighbour] != 0) {
        found = true;
        shuffles_[edge.shuffle]->pull_whole(bits[edge.neighbour].data(), out);
      }
    }
    return found;
  }

  const Orders orders;
  std::size_t goal_position;  ///< As `Orders::position` gives it.

 private:
  /// A pattern's layout is one segment, and there a division would take much of the time.
  [[nodiscard]] std::size_t layout_of(std::size_t segment) const {
    return per_layout_ == 1 ? segment : segment / per_layout_;
  }

  std::uint16_t shuffle_for(CellSet free, Slide slide, bool odd_order) {
    const CellSet others = ~(free | only(slide.tile));
    const int from = std::popcount(others & cells_before(slide.tile));
    const int to = std::popcount(others & cells_before(slide.hole));
    const int place = (2 * ((from * orders.tiles) + to)) + (odd_order ? 1 : 0);
    if (!shuffles_[place]) {
      shuffles_[place].emplace(orders, from, to, odd_order);
    }
    return static_cast<std::uint16_t>(place);
  }

  std::size_t per_layout_ = orders.segments();
  std::vector<std::uint8_t> odd_distances_;
  /// There is a place for each position that a tile may leave and take, and for each parity.
  std::vector<std::optional<Shuffle>> shuffles_{std::size_t{2} * orders.tiles * orders.tiles};
  std::vector<Edge> edges_;
  std::vector<std::uint32_t> first_edges_{0};
};

}  // namespace tilebase
