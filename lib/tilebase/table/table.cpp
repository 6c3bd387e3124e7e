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

Entry Table::wide_entry(std::size_t index) const {
  int distance = 0;
  for (std::size_t byte = width_; byte-- > 0;) {
    distance = (distance << 8) | bytes_.at((index * width_) + byte);
  }
  return {distance};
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
  const auto add = [&](std::size_t distance, std::uint64_t boards) {
    counts.resize(std::max(counts.size(), distance + 1));
    counts[distance] += boards;
  };
  for_each_block(stop, [&](Cell blank, std::size_t first, std::size_t end) {
    std::array<std::uint64_t, 256> tally{};
    for (const std::uint8_t* const bytes = bytes_.data(); first < end; ++first) {
      width_ == 1 ? void(++tally[bytes[first]]) : add(wide_entry(first).distance, 1);
    }
    for (std::size_t byte = 0; byte < tally.size(); ++byte) {
      if (tally[byte] > 0) {
        add(decode(static_cast<std::uint8_t>(byte), blank).distance, tally[byte]);
      }
    }
  });
  return counts;
}

void Table::for_each_within(int least, int most, const Stop& stop,
                            const std::function<void(PackedBoard)>& visit) const {
  for_each_block(stop, [&](Cell blank, std::size_t first, std::size_t end) {
    std::array<bool, 256> is_within{};
    for (std::size_t byte = 0; byte < is_within.size(); ++byte) {
      const int distance = decode(static_cast<std::uint8_t>(byte), blank).distance;
      is_within[byte] = least <= distance && distance <= most;
    }
    for (const std::uint8_t* const bytes = bytes_.data(); first < end; ++first) {
      if (const int wide = width_ == 1 ? -1 : wide_entry(first).distance;
          wide < 0 ? is_within[bytes[first]] : least <= wide && wide <= most) {
        visit(index_.board(first));
      }
    }
  });
}

std::string describe_count(Shape shape) {
  const int cells = shape.cell_count();
  return to_string(shape) + " has " +
         (cells <= max_cells ? with_commas(solvable_count(shape)) : std::to_string(cells) + "!/2") +
         " boards";
}

}  // namespace tilebase
