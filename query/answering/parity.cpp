#include "answering/parity.hpp"

#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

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

  /// Lists the tiles over their counts, in bands that fit the page. Of many, it shows the two ends.
  [[nodiscard]] std::string table(std::string_view name) const {
    constexpr std::size_t room = 60;
    constexpr std::size_t most_bands = 6;
    const std::size_t width = std::to_string(by_tile.size()).size() + 1;
    const std::size_t across = room / width;
    std::vector<int> tiles = board.tiles();
    std::erase(tiles, 0);
    const auto band = [&](std::size_t first, std::string_view label) {
      const std::size_t length = std::min(across, tiles.size() - first);
      return fmt::format("  {0:<17}{1:>{3}}\n  smaller after it {2:>{3}}\n", label,
                         fmt::join(std::span(tiles).subspan(first, length), ""),
                         fmt::join(std::span(by_tile).subspan(first, length), ""), width);
    };
    std::string text = band(0, name);
    if (tiles.size() > most_bands * across) {
      return fmt::format("{}  ({} left out)\n{}", text,
                         counted(tiles.size() - (2 * across), "tile"),
                         band(tiles.size() - across, ""));
    }
    for (std::size_t first = across; first < tiles.size(); first += across) {
      text += band(first, "");
    }
    return text;
  }

  [[nodiscard]] std::string text(std::string_view name) const {
    const std::string sum =
        row > 0 ? fmt::format(", and the blank is in row {} from the top: {} + {} = {}", row,
                              inversions, row, inversions + row)
                : "";
    return fmt::format("{}  The {} has {}{}, which is {}.\n\n", table(name), name,
                       counted(inversions, "inversion"), sum, parity());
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
