#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "tilebase/puzzle/board.hpp"
#include "tilebase/puzzle/capabilities.hpp"
#include "tilebase/puzzle/metric.hpp"
#include "tilebase/table/board_index.hpp"
#include "tilebase/table/table_bytes.hpp"

namespace tilebase {

/// Returns words for a message, such as "3x3 has 181,440 boards" or "5x5 has 25!/2 boards".
std::string describe_count(Shape shape);

/// Returns the board, transposed if it is wider than it is tall. Tables are made for upright goals,
/// because the BFS is fastest when a vertical move passes few tiles.
Board upright(const Board& board);

/// Does the same unless the metric has costs, which a transposition would exchange.
inline Board upright(const Board& board, const Metric& metric) {
  return metric.has_costs() ? board : upright(board);
}

/// No board that has a complete table needs more moves than this. Those of 2x6 need the most.
inline constexpr int max_table_moves = 80;

/// Returns the bytes that a table takes for each board. In any metric but single-tile they are just
/// the distance, lowest byte first.
inline std::size_t entry_bytes(Shape shape, const Metric& metric) {
  return (std::bit_width(static_cast<unsigned>(max_table_moves * metric.greatest_cost(shape))) +
          7) /
         8;
}

inline std::size_t table_bytes(Shape shape, const Metric& metric) {
  return solvable_count(shape) * entry_bytes(shape, metric);
}

struct Entry {
  int distance;
  Move parent_move;  ///< The alphabetically first move towards the goal, if there is one.
};

/// A byte of a single-tile table has the parent move in its low two bits, and half the distance
/// above them. The blank's cell tells whether the distance is odd.
inline constexpr int entry_move_bits = 2;

/// A Table holds the distance of every board that can reach one goal, and in the single-tile metric
/// its parent move.
class Table {
 public:
  Table(const Board& goal, TableBytes bytes, Metric metric = {});

  [[nodiscard]] const Board& goal() const { return goal_; }
  [[nodiscard]] const Metric& metric() const { return metric_; }
  [[nodiscard]] const BoardIndex& index() const { return index_; }
  [[nodiscard]] const TableBytes& bytes() const { return bytes_; }

  /// Returns nothing if the board is unsolvable.
  [[nodiscard]] std::optional<Entry> find(PackedBoard board) const {
    const auto index = index_.find(board);
    return index ? std::optional(entry(*index, board.blank())) : std::nullopt;
  }

  [[nodiscard]] Entry entry(std::size_t index, Cell blank) const {
    return decode(bytes_.at(index), blank);
  }

  /// Works in any metric, where the two calls above need single-tile. An unsolvable board gets -1.
  [[nodiscard]] int distance(PackedBoard board) const {
    const auto index = index_.find(board);
    return index ? distance(*index, board.blank()) : -1;
  }

  /// Returns the number of boards at each distance. Throws Stopped.
  [[nodiscard]] std::vector<std::uint64_t> histogram(const Stop& stop = {}) const;

  /// Visits the boards at distances from `least` to `most`, in the index's order. Throws Stopped.
  void for_each_within(int least, int most, const Stop& stop,
                       const std::function<void(PackedBoard)>& visit) const;

 private:
  [[nodiscard]] int distance(std::size_t index, Cell blank) const;
  [[nodiscard]] int distance_of(int value, Cell blank) const {
    return metric_.is_single_tile() ? decode(static_cast<std::uint8_t>(value), blank).distance
                                    : value;
  }

  [[nodiscard]] Entry decode(std::uint8_t byte, Cell blank) const {
    return {.distance = (2 * (byte >> entry_move_bits)) + (index_.has_odd_distance(blank) ? 1 : 0),
            .parent_move = static_cast<Move>(byte % (1U << entry_move_bits))};
  }

  template <typename Visit>
  void for_each_block(const Stop& stop, Visit visit) const;

  Board goal_;
  BoardIndex index_;
  TableBytes bytes_;
  Metric metric_;
  std::size_t width_ = entry_bytes(goal_.shape(), metric_);
};

}  // namespace tilebase
