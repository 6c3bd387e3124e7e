// What --steps draws: the boards along a path, or why there is none.
#pragma once

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "answering/context.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::cli {

/// A Step is a board on a path, with a caption such as "start" or "3: U".
struct Step {
  Captioned drawn;
  std::optional<Cell> moved;  ///< The cell of the tile that has just slid.
  std::size_t left_out = 0;   ///< So many boards just before this one are not drawn.
};

/// Returns the boards to draw of a legal path: all of a short one, and the two ends of a long one.
/// The time is linear in the path, on a board of any size.
inline std::vector<Step> steps_to_draw(const Board& start, const Path& path, Notation notation,
                                       const Metric& metric) {
  constexpr std::size_t most_drawn_cells = 8000;
  const Window window = window_of(start);
  const std::size_t most_moves =
      std::min<std::size_t>(200, most_drawn_cells / window.shape.cell_count());
  const std::size_t end = std::min<std::size_t>(12, most_moves / 2);
  std::vector<Step> steps{{.drawn = {.caption = "start", .board = start}, .moved = std::nullopt}};
  const std::size_t moves = metric.is_multi_tile() ? metric.length(start, path) : path.size();
  std::size_t made = 0;
  for (std::span rest(path); !rest.empty(); ++made) {
    const std::size_t left_out =
        moves > most_moves && steps.size() == end ? moves + 1 - (2 * end) : 0;
    const std::span from = rest;
    for (const std::size_t last = made + left_out; made < last; ++made) {
      rest = rest.subspan(metric.first_move(rest).size());
    }
    const Board before =
        follow_path(steps.back().drawn.board, from.first(from.size() - rest.size())).board;
    const auto move = metric.first_move(rest);
    steps.push_back(
        {.drawn = {.caption = fmt::format("{}: {}", made + 1,
                                          in_runs(format_moves(before, move, notation))),
                   .board = follow_path(before, move).board},
         .moved = before.blank(),
         .left_out = left_out});
    rest = rest.subspan(move.size());
  }
  return steps;
}

/// Draws those boards as text.
inline std::string drawn_steps(const Context& context, const Board& start, const Path& path) {
  std::string text = "\n";
  std::vector<Captioned> strip;
  for (const Step& step : steps_to_draw(start, path, context.notation, context.metric)) {
    if (step.left_out > 0) {
      text += fmt::format("{}\n  ({} left out)\n\n", draw_strip(strip),
                          counted(step.left_out, "board"));
      strip.clear();
    }
    strip.push_back(step.drawn);
  }
  return text + draw_strip(strip);
}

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

/// Shows why a board cannot reach its goal, by the count of inversions that people make by hand.
inline std::string parity_working(const Board& board, const Board& goal) {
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
