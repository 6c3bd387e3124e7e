#include "answering/parity.hpp"

#include <numeric>

#include <fmt/format.h>

#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

/// A Count is what a move cannot change from odd to even: the inversions, and the blank's row if
/// the width is even.
struct Count {
  explicit Count(const Board& counted)
      : board(counted),
        by_tile(inversions_by_tile(counted)),
        inversions(std::reduce(by_tile.begin(), by_tile.end())),
        row(counted.shape().columns() % 2 == 0 ? counted.shape().row(counted.blank()) + 1 : 0) {}

  [[nodiscard]] std::string_view parity() const {
    return (inversions + row) % 2 == 0 ? "even" : "odd";
  }

  [[nodiscard]] std::string text(std::string_view name) const {
    const std::size_t width = std::to_string(by_tile.size()).size() + 1;
    std::string tiles;
    std::string counts;
    auto count = by_tile.begin();
    for (const int tile : board.tiles()) {
      tiles += tile > 0 ? fmt::format("{:>{}}", tile, width) : "";
      counts += tile > 0 ? fmt::format("{:>{}}", *count++, width) : "";
    }
    const std::string sum =
        row > 0 ? fmt::format(", and the blank is in row {} from the top: {} + {} = {}", row,
                              inversions, row, inversions + row)
                : "";
    return fmt::format("  {:<17}{}\n  smaller after it {}\n  The {} has {}{}, which is {}.\n\n",
                       name, tiles, counts, name, counted(inversions, "inversion"), sum, parity());
  }

  Board board;
  std::vector<int> by_tile;
  int inversions;
  int row;
};

}  // namespace

std::string parity_working(const Board& board, const Board& goal) {
  const Count start(board);
  const Count end(goal);
  const int passed = board.shape().columns() - 1;
  const std::string_view rule =
      start.row > 0
          ? "by an odd number, and the blank's row by 1, so their sum stays odd or stays even."
          : "by an even number, so they stay odd or stay even. The blank's row does not count.";
  return fmt::format(
      "\n  Read the tiles row by row, without the blank. An inversion is a tile before a smaller "
      "one.\n\n"
      "{}{}"
      "  A move sideways changes no inversion. A move up or down takes a tile past {}, which\n"
      "  changes them {}\n"
      "  The board is {} and the goal is {}, so the board is unsolvable for this goal.\n",
      start.text("board"), end.text("goal"), counted(passed, "other"), rule, start.parity(),
      end.parity());
}

}  // namespace tilebase::cli
