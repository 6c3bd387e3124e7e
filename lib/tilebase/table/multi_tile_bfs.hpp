#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "tilebase/puzzle/metric.hpp"
#include "tilebase/table/bfs.hpp"

namespace tilebase {

// A shortest path in the multi-tile metric turns at every move. After a vertical move the next is
// sideways, and may take the blank anywhere in its row. So the boards that differ only by a
// sideways move are one state here, a *row class*: the order of the tiles, and the blank's row.
// Its *depth* is the least distance among its boards. A vertical move joins two classes, and with
// the sideways move before it that makes two moves, so depth d leads to depth d + 2.

/// A RowSpace numbers the row classes of a board of up to 16 cells, of whose tiles some are
/// followed: by the blank's row, then by their *placing*, and then by the rank of those tiles'
/// order. A placing has a bit for each tile in row order, which is set if that tile is followed.
struct RowSpace {
  RowSpace(Shape shape, int tiles)
      : orders{tiles, tiles == shape.cell_count() - 1},
        placing_numbers(std::size_t{1} << (shape.cell_count() - 1)) {
    for (CellSet bits = (CellSet{1} << tiles) - 1; bits < placing_numbers.size();
         bits = next_of_same_size(bits)) {
      placing_numbers[bits] = static_cast<std::uint16_t>(placings.size());
      placings.push_back(bits);
    }
  }

  [[nodiscard]] std::size_t row_segments() const { return placings.size() * orders.segments(); }

  Orders orders;
  std::vector<CellSet> placings;
  std::vector<std::uint16_t> placing_numbers;
};

/// A MultiTileBfs finds the depth of every row class. Like bfs.cpp it moves whole bitsets by
/// Shuffles, and never looks at one state.
class MultiTileBfs {
 public:
  /// Is told of some states of one segment, from several threads at once. `blank` is their cell, or
  /// for classes the first cell of their row.
  using Reached =
      std::function<void(Cell blank, std::size_t segment, int depth, std::span<const Word>)>;

  /// Follows the tiles that the upright goal has on `followed`. The options must outlive this.
  MultiTileBfs(const Board& goal, CellSet followed, const WorkOptions& options)
      : space(goal.shape(), std::popcount(followed)),
        goal_(goal),
        followed_(followed),
        options_(options) {}

  /// Tells `on_classes` of each class whose depth is below `end`. Before that, `on_boards` is told
  /// of the boards that are at most so far if their first move is vertical. It runs once.
  /// Throws Stopped.
  void run(int end, const Reached& on_classes, const Reached& on_boards) {
    for (; depth_ < end && (depth_ == 0 || std::ranges::any_of(frontiers_, &Bitset::is_live));
         ++depth_) {
      Bitset& found = frontiers_[depth_ % 3];
      std::ranges::fill(found.live, 0);
      depth_ == 0 ? seed(goal_, on_boards) : void();
      Metric::multi_tile().for_each_successor(goal_, [&](const Successor& next) {
        depth_ == 1 && is_vertical(next.move) ? seed(next.board, on_boards) : void();
      });
      for (int column = 0; depth_ >= 2 && column < shape_.columns(); ++column) {
        sweep(column, on_boards);
      }
      for_each_segment(found.live.size(), options_, [&](std::size_t segment) {
        if (found.live[segment] != 0) {
          const Cell cell = shape_.cell(static_cast<int>(segment / per_row_), 0);
          on_classes(cell, segment % per_row_, depth_, found[segment]);
        }
      });
      options_.report((depth_ + 1.0) / end);
    }
  }

  const RowSpace space;

 private:
  void seed(const Board& board, const Reached& on_boards) {
    CellSet cells = 0;
    for (CellSet homes = followed_; homes != 0; homes &= homes - 1) {
      cells |= only(home_of(goal_.at(first_cell(homes)), board));
    }
    const std::size_t placing = space.placing_numbers[without_bit(cells, number(board.blank()))];
    const std::size_t position = space.orders.position(board, ~cells, placing);
    std::vector<Word> words(seen_.length);
    words[position / ranks_per_word % words.size()] = Word{1} << (position % ranks_per_word);
    admit(board.blank(), position / ranks_per_word / words.size(), words, on_boards);
  }

  /// Makes every vertical move in one column, from the classes of two depths before. The blank goes
  /// down the column a tile at a time, and those of each row join it. At the bottom it holds them
  /// all, and on its way back up it passes every board that they can slide to.
  void sweep(int column, const Reached& on_boards) {
    const Bitset& frontier = frontiers_[(depth_ - 2) % 3];
    const int bottom = shape_.rows() - 1;
    for (int step = 0; step <= 2 * bottom; ++step) {
      const int row = bottom - std::abs(bottom - step);
      std::swap(carried_, arriving_);
      for_each_segment(per_row_, options_, [&](std::size_t segment) {
        const auto words = carried_[segment];
        const bool joins = step <= bottom && frontier.live[(row * per_row_) + segment] != 0;
        joins ? void(std::ranges::copy(frontier[(row * per_row_) + segment], words.begin()))
              : void(std::ranges::fill(words, 0));
        const bool arrives =
            step > 0 && pull(shape_.cell(row, column), step <= bottom, segment, words);
        carried_.live[segment] = joins || arrives ? 1 : 0;
        if (arrives && step >= bottom) {
          admit(shape_.cell(row, column), segment, words, on_boards);
        }
      });
    }
  }

  /// For each state of a segment, ORs into `out` the bit that `arriving_` has for its neighbour
  /// above or below. The tile that slides passes those between its two places in the row order.
  [[nodiscard]] bool pull(Cell blank, bool is_above, std::size_t segment,
                          std::span<Word> out) const {
    const std::size_t per_placing = space.orders.segments();
    const int from = number(blank) + (is_above ? -shape_.columns() : shape_.columns() - 1);
    const int to = number(blank) - (is_above ? 1 : 0);
    const CellSet placing = space.placings[segment / per_placing];
    const CellSet others = without_bit(placing, from);
    const CellSet slid = (placing >> from) & 1U;
    const auto place = [&](int at) { return std::popcount(others & ((slid << at) - slid)); };
    const std::size_t first =
        space.placing_numbers[with_gap(others, to) | (slid << to)] * per_placing;
    return shuffle(place(from), place(to), space.orders.halved && index_.has_odd_order(blank))
        .pull(arriving_.from(first), segment % per_placing, out);
  }

  /// Each Shuffle is made when a thread first needs it.
  [[nodiscard]] const Shuffle& shuffle(int from, int to, bool is_odd) const {
    auto& [once, made] = shuffles_[(2 * ((from * max_cells) + to)) + (is_odd ? 1 : 0)];
    std::call_once(once, [&, &place = made] { place.emplace(space.orders, from, to, is_odd); });
    return made.value();
  }

  /// Adds to this depth's frontier the classes of those boards that have not been seen.
  void admit(Cell blank, std::size_t segment, std::span<const Word> boards,
             const Reached& on_boards) {
    on_boards ? on_boards(blank, segment, depth_, boards) : void();
    const std::size_t own = (shape_.row(blank) * per_row_) + segment;
    Bitset& found = frontiers_[depth_ % 3];
    alignas(64) SegmentWords room;
    const std::span fresh(room.begin(), std::ranges::copy(boards, room.begin()).out);
    if (keep_unseen(fresh, seen_[own].data()).any_new != 0) {
      std::exchange(found.live[own], 1) != 0 ? or_into(found[own], fresh)
                                             : void(std::ranges::copy(fresh, found[own].begin()));
    }
  }

  Board goal_;
  CellSet followed_;
  const WorkOptions& options_;
  Shape shape_ = goal_.shape();
  BoardIndex index_{goal_};
  std::size_t per_row_ = space.row_segments();
  using LazyShuffle = std::pair<std::once_flag, std::optional<Shuffle>>;
  mutable std::vector<LazyShuffle> shuffles_{std::size_t{2} * max_cells * max_cells};
  int depth_ = 0;
  std::size_t segments_ = shape_.rows() * per_row_;
  std::array<Bitset, 3> frontiers_{
      {{segments_, space.orders}, {segments_, space.orders}, {segments_, space.orders}}};
  Bitset seen_{segments_, space.orders};
  Bitset carried_{per_row_, space.orders};
  Bitset arriving_{per_row_, space.orders};
};

}  // namespace tilebase
