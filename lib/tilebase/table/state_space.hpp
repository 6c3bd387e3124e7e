#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tilebase/puzzle/board.hpp"
#include "tilebase/stop.hpp"
#include "tilebase/table/layouts.hpp"
#include "tilebase/table/shuffle.hpp"

namespace tilebase {

/// Returns the Lehmer digits of the tiles that are not on `free` cells, read in row order.
lehmer::Digits order_of(std::span<const Tile> tiles, CellSet free);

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

  /// Follows the tiles that the goal has on `followed`. With more than 8 tiles, rows
  /// may be at most 4 cells long. Throws Stopped.
  StateSpace(const Board& goal, CellSet followed, const Stop& stop = {});

  [[nodiscard]] Orders orders() const { return orders_; }
  [[nodiscard]] std::size_t segment_count() const { return layout_count() * per_layout_; }
  [[nodiscard]] std::size_t word_count() const { return segment_count() * orders_.segment_words(); }

  /// Returns the goal's place in a bitset of the whole space, at `ranks_per_word` places a word.
  [[nodiscard]] std::size_t goal_position() const { return goal_position_; }

  [[nodiscard]] bool has_odd_distances(std::size_t segment) const {
    return odd_distances_[layout_of(segment)] != 0;
  }
  [[nodiscard]] std::span<const Edge> edges(std::size_t segment) const {
    const std::size_t layout = layout_of(segment);
    return {edges_.data() + first_edges_[layout], edges_.data() + first_edges_[layout + 1]};
  }

  /// For each state of a segment, ORs into `out` the bit of its neighbour along the edge.
  /// Returns false if it read nothing live.
  [[nodiscard]] bool pull(const Edge& edge, const SegmentedBits& bits, std::size_t segment,
                          std::span<Word> out) const;

  /// Does the same along every edge of the segment.
  [[nodiscard]] bool pull_all(const SegmentedBits& bits, std::size_t segment,
                              std::span<Word> out) const;

 private:
  [[nodiscard]] std::size_t layout_count() const { return odd_distances_.size(); }

  /// A pattern's layout is one segment, and there a division would take much of the time.
  [[nodiscard]] std::size_t layout_of(std::size_t segment) const {
    return per_layout_ == 1 ? segment : segment / per_layout_;
  }

  std::uint16_t shuffle_for(CellSet free, Slide slide, bool odd_order);

  Orders orders_;
  std::size_t per_layout_;
  std::size_t goal_position_;
  std::vector<std::uint8_t> odd_distances_;
  /// There is a place for each position that a tile may leave and take, and for each parity.
  std::vector<std::optional<Shuffle>> shuffles_;
  std::vector<Edge> edges_;
  std::vector<std::uint32_t> first_edges_{0};
};

}  // namespace tilebase
