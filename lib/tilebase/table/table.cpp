#include "tilebase/table/table.hpp"

#include <utility>

#include "tilebase/puzzle/symmetry.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

Board upright(const Board& board) {
  return board.shape().columns() > board.shape().rows() ? transposition.of(board) : board;
}

Table::Table(const Board& goal, TableBytes bytes, Metric metric)
    : goal_(goal), index_(goal), bytes_(std::move(bytes)), metric_(std::move(metric)) {}

int Table::distance(std::size_t index, Cell blank) const {
  int value = 0;
  for (std::size_t byte = width_; byte-- > 0;) {
    value = (value << 8) | bytes_.at((index * width_) + byte);
  }
  return distance_of(value, blank);
}

/// Calls `visit(blank, first, end)` for all the indexes, in blocks that take a moment each. The
/// boards of a block have their blank on the same cell.
template <typename Visit>
void Table::for_each_block(const Stop& stop, Visit visit) const {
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

std::vector<std::uint64_t> Table::histogram(const Stop& stop) const {
  std::vector<std::uint64_t> counts;
  const auto add = [&](std::size_t place, std::uint64_t boards) {
    counts.resize(std::max(counts.size(), place + 1));
    counts[place] += boards;
  };
  for_each_block(stop, [&](Cell blank, std::size_t first, std::size_t end) {
    std::array<std::uint64_t, 256> tally{};
    for (const std::uint8_t byte :
         std::span(bytes_.data() + first, width_ == 1 ? end - first : 0)) {
      ++tally[byte];
    }
    for (; width_ > 1 && first < end; ++first) {
      add(distance(first, blank), 1);
    }
    for (std::size_t byte = 0; byte < tally.size(); ++byte) {
      if (tally[byte] > 0) {
        add(distance_of(static_cast<int>(byte), blank), tally[byte]);
      }
    }
  });
  return counts;
}

void Table::for_each_within(int least, int most, const Stop& stop,
                            const std::function<void(PackedBoard)>& visit) const {
  for_each_block(stop, [&](Cell blank, std::size_t first, std::size_t end) {
    const auto scan = [&](const auto& distance_at) {
      for (std::size_t index = first; index < end; ++index) {
        if (const int found = distance_at(index); least <= found && found <= most) {
          visit(index_.board(index));
        }
      }
    };
    metric_.is_single_tile() ? scan([&, bytes = bytes_.data()](std::size_t index) {
      return decode(bytes[index], blank).distance;
    })
                             : scan([&](std::size_t index) { return distance(index, blank); });
  });
}

std::string describe_count(Shape shape) {
  const int cells = shape.cell_count();
  return to_string(shape) + " has " +
         (cells <= max_cells ? with_commas(solvable_count(shape)) : std::to_string(cells) + "!/2") +
         " boards";
}

}  // namespace tilebase
