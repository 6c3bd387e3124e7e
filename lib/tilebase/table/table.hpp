#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "tilebase/puzzle/board.hpp"
#include "tilebase/puzzle/capabilities.hpp"
#include "tilebase/puzzle/metric.hpp"
#include "tilebase/puzzle/symmetry.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/table/board_index.hpp"
#include "tilebase/table/table_bytes.hpp"

namespace tilebase {

/// Returns words for a message, such as "3x3 has 181,440 boards" or "5x5 has 25!/2 boards".
inline std::string describe_count(Shape shape) {
  const int cells = shape.cell_count();
  const std::string count =
      cells <= max_cells ? with_commas(solvable_count(shape)) : std::to_string(cells) + "!/2";
  return to_string(shape) + " has " + count + " boards";
}

/// Returns the board, transposed if it is wider than it is tall. Tables are made for upright goals,
/// because the BFS is fastest when a vertical move passes few tiles. In a metric with costs, which
/// a transposition would exchange, the board stays as it is.
inline Board upright(const Board& board, const Metric& metric = {}) {
  const bool is_wide = board.shape().columns() > board.shape().rows();
  return is_wide && !metric.has_costs() ? transposition.of(board) : board;
}

/// No board that has a complete table needs more moves than this. Those of 2x6 need the most.
inline constexpr int max_table_moves = 80;

/// Returns the bytes that a table takes for each board. In any metric but single-tile they are just
/// the distance, lowest byte first.
inline std::size_t entry_bytes(Shape shape, const Metric& metric) {
  const unsigned farthest = max_table_moves * metric.greatest_cost(shape);
  return (std::bit_width(farthest) + 7) / 8;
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
  Table(const Board& goal, TableBytes bytes, Metric metric = {})
      : goal_(goal), index_(goal), bytes_(std::move(bytes)), metric_(std::move(metric)) {}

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
  [[nodiscard]] std::vector<std::uint64_t> histogram(const Stop& stop = {}) const {
    std::vector<std::uint64_t> counts;
    const auto add = [&](std::size_t place, std::uint64_t boards) {
      counts.resize(std::max(counts.size(), place + 1));
      counts[place] += boards;
    };
    for_each_block(stop, [&](Cell blank, std::size_t first, std::size_t end) {
      for (; width_ > 1 && first < end; ++first) {
        add(distance(first, blank), 1);
      }
      // Entries of one byte are quicker to count as they are, and to decode afterwards.
      std::array<std::uint64_t, 256> tally{};
      for (const std::uint8_t byte : std::span(bytes_.data() + first, end - first)) {
        ++tally[byte];
      }
      for (std::size_t byte = 0; byte < tally.size(); ++byte) {
        if (tally[byte] > 0) {
          add(distance_of(static_cast<int>(byte), blank), tally[byte]);
        }
      }
    });
    return counts;
  }

  /// Visits the boards at distances from `least` to `most`, in the index's order. Throws Stopped.
  void for_each_within(int least, int most, const Stop& stop, const auto& visit) const {
    const auto scan = [&](const auto& distance_at) {
      for_each_block(stop, [&](Cell blank, std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) {
          if (const int found = distance_at(index, blank); least <= found && found <= most) {
            visit(index_.board(index));
          }
        }
      });
    };
    const auto of_byte = [&, bytes = bytes_.data()](std::size_t index, Cell blank) {
      return decode(bytes[index], blank).distance;
    };
    const auto of_any = [&](std::size_t index, Cell blank) { return distance(index, blank); };
    metric_.is_single_tile() ? scan(of_byte) : scan(of_any);
  }

 private:
  [[nodiscard]] int distance(std::size_t index, Cell blank) const {
    int value = 0;
    for (std::size_t byte = width_; byte-- > 0;) {
      value = (value << 8) | bytes_.at((index * width_) + byte);
    }
    return distance_of(value, blank);
  }

  [[nodiscard]] int distance_of(int value, Cell blank) const {
    return metric_.is_single_tile() ? decode(static_cast<std::uint8_t>(value), blank).distance
                                    : value;
  }

  [[nodiscard]] Entry decode(std::uint8_t byte, Cell blank) const {
    return {.distance = (2 * (byte >> entry_move_bits)) + (index_.has_odd_distance(blank) ? 1 : 0),
            .parent_move = static_cast<Move>(byte % (1U << entry_move_bits))};
  }

  /// Calls `visit(blank, first, end)` for all the indexes, in blocks that take a moment each. The
  /// boards of a block have their blank on the same cell.
  void for_each_block(const Stop& stop,
                      const std::function<void(Cell, std::size_t, std::size_t)>& visit) const {
    constexpr std::size_t longest = 1U << 16U;
    std::ignore = bytes_.whole(stop);
    for (const Cell blank : goal_.shape().cells()) {
      const std::size_t end = (number(blank) + 1) * index_.per_blank();
      for (std::size_t first = end - index_.per_blank(); first < end; first += longest) {
        stop.throw_if_due();
        visit(blank, first, std::min(first + longest, end));
      }
    }
  }

  Board goal_;
  BoardIndex index_;
  TableBytes bytes_;
  Metric metric_;
  std::size_t width_ = entry_bytes(goal_.shape(), metric_);
};

}  // namespace tilebase
