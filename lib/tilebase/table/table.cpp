#include "tilebase/table/table.hpp"

#include <array>
#include <utility>

#include <fmt/format.h>

#include "tilebase/error.hpp"
#include "tilebase/puzzle/symmetry.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

void require_complete_table(Shape shape) {
  if (!has_complete_table(shape)) {
    throw InputError(
        fmt::format("{} has {} boards and no complete table, so there is no histogram, and its "
                    "boards cannot be chosen by distance",
                    to_string(shape), with_commas(solvable_count(shape))));
  }
}

Board upright(const Board& board) {
  return board.shape().columns() > board.shape().rows() ? transposition.of(board) : board;
}

Table::Table(const Board& goal, TableBytes bytes)
    : goal_(goal), index_(goal), bytes_(std::move(bytes)) {}

std::span<const std::uint8_t> Table::bytes_with_blank(Cell blank) const {
  return bytes_.whole().as().subspan(number(blank) * index_.per_blank(), index_.per_blank());
}

std::vector<std::uint64_t> Table::histogram() const {
  std::vector<std::uint64_t> counts;
  for (const Cell blank : goal_.shape().cells()) {
    std::array<std::uint64_t, 256> tally{};
    for (const std::uint8_t byte : bytes_with_blank(blank)) {
      ++tally[byte];
    }
    for (std::size_t byte = 0; byte < tally.size(); ++byte) {
      if (tally[byte] > 0) {
        const std::size_t distance = decode(static_cast<std::uint8_t>(byte), blank).distance;
        counts.resize(std::max(counts.size(), distance + 1));
        counts[distance] += tally[byte];
      }
    }
  }
  return counts;
}

void Table::for_each_within(int least, int most,
                            const std::function<void(const Board&)>& visit) const {
  std::size_t index = 0;
  for (const Cell blank : goal_.shape().cells()) {
    for (const std::uint8_t byte : bytes_with_blank(blank)) {
      if (const int distance = decode(byte, blank).distance;
          least <= distance && distance <= most) {
        visit(index_.board(index));
      }
      ++index;
    }
  }
}

}  // namespace tilebase
