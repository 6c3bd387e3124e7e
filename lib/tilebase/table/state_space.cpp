#include "tilebase/table/state_space.hpp"

#include <bit>

#include "tilebase/table/board_index.hpp"

namespace tilebase {

lehmer::Digits order_of(const Board& board, CellSet free) {
  lehmer::Digits digits{};
  int position = board.shape().cell_count() - std::popcount(free);
  unsigned later = 0;
  for (int n = board.shape().cell_count() - 1; n >= 0; --n) {
    if (const auto cell = static_cast<Cell>(n); (free & only(cell)) == 0) {
      const unsigned tile = 1U << number(board.at(cell));
      digits[--position] = static_cast<std::uint8_t>(std::popcount(later & (tile - 1)));
      later |= tile;
    }
  }
  return digits;
}

StateSpace::StateSpace(const Board& goal, CellSet followed)
    : orders_{.tiles = std::popcount(followed),
              .halved = std::popcount(followed) == goal.shape().cell_count() - 1},
      layouts_(goal.shape(), orders_.tiles),
      per_layout_(orders_.segments()),
      edges_(layouts_.size()) {
  const CellSet free = all_cells(goal.shape()) & ~followed;
  const std::size_t rank = lehmer::rank_of(order_of(goal, free), orders_.tiles);
  goal_position_ =
      (layouts_.find(free, goal.blank()) * orders_.words(orders_.tiles) * ranks_per_word) +
      (orders_.halved ? rank / 2 : rank);
  const BoardIndex index(goal);
  for (std::size_t layout = 0; layout < layouts_.size(); ++layout) {
    odd_distances_.push_back(layouts_.is_odd(layouts_[layout].free) != layouts_.is_odd(free));
    add_edges(layout, orders_.halved && index.has_odd_order(static_cast<Cell>(layout)));
  }
}

void StateSpace::add_edges(std::size_t layout, bool odd_order) {
  const CellSet free = layouts_[layout].free;
  const auto slides = layouts_.slides(layout);
  edges_[layout].reserve(slides.size());
  for (const Slide slide : slides) {
    const CellSet free_after = free ^ only(slide.tile) ^ only(slide.hole);
    const int from = std::popcount(~free & cells_before(slide.tile));
    const int to = std::popcount(~free_after & cells_before(slide.hole));
    const auto shuffle =
        shuffles_.try_emplace({from, to, odd_order}, orders_, from, to, odd_order).first;
    edges_[layout].push_back(
        {.shuffle = &shuffle->second,
         .neighbour = static_cast<std::uint32_t>(layouts_.find(free_after, slide.tile)),
         .move = slide.move});
  }
}

bool StateSpace::pull(const Edge& edge, const SegmentedBits& bits, std::size_t segment,
                      std::span<Word> out) const {
  const std::size_t first = edge.neighbour * per_layout_;
  const SegmentedBits neighbour{
      .words = bits.words.subspan(first * out.size(), per_layout_ * out.size()),
      .live = bits.live.subspan(first, per_layout_)};
  return edge.shuffle->pull(neighbour, segment % per_layout_, out);
}

}  // namespace tilebase
