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
  std::optional<Cell> moved = {};  ///< The cell of the tile that has just slid.
  std::size_t left_out = 0;        ///< So many boards just before this one are not drawn.
};

/// Returns the boards to draw of a legal path: all of a short one, and the two ends of a long one.
/// The time is linear in the path, on a board of any size.
inline std::vector<Step> steps_to_draw(const Board& start, const Path& path, Notation notation,
                                       const Metric& metric) {
  constexpr std::size_t most_drawn_cells = 8000;
  const std::size_t most_moves =
      std::min<std::size_t>(200, most_drawn_cells / window_of(start).shape.cell_count());
  const std::size_t end = std::min<std::size_t>(12, most_moves / 2);
  const std::size_t moves = metric.is_multi_tile() ? metric.length(start, path) : path.size();
  const std::size_t left_out = moves > most_moves ? moves + 1 - (2 * end) : 0;
  std::vector<Step> steps{{{"start", start}}};
  std::span rest(path);
  for (std::size_t nth = 1; !rest.empty(); ++nth) {
    const std::size_t skipped = nth == end ? left_out : 0;
    const auto from = rest.begin();
    for (const std::size_t next = nth + skipped; nth < next; ++nth) {
      rest = rest.subspan(metric.first_move(rest).size());
    }
    const Board before = follow_path(steps.back().drawn.board, {from, rest.begin()}).board;
    const auto move = metric.first_move(rest);
    const auto caption = fmt::format("{}: {}", nth, in_runs(format_moves(before, move, notation)));
    steps.push_back({{caption, follow_path(before, move).board}, before.blank(), skipped});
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

/// Lists the tiles over their counts, in bands that fit the page. Of many, it shows the two ends.
inline std::string inversion_table(const Board& board, std::span<const int> counts,
                                   std::string_view name) {
  constexpr std::size_t room = 60;
  constexpr std::size_t most_bands = 6;
  const std::size_t width = std::to_string(counts.size()).size() + 1;
  const std::size_t across = room / width;
  std::vector<int> tiles = board.tiles();
  std::erase(tiles, 0);
  const auto band = [&](std::size_t first) {
    const std::size_t length = std::min(across, tiles.size() - first);
    return fmt::format("  {0:<17}{1:>{3}}\n  smaller after it {2:>{3}}\n", first == 0 ? name : "",
                       fmt::join(std::span(tiles).subspan(first, length), ""),
                       fmt::join(counts.subspan(first, length), ""), width);
  };
  if (tiles.size() > most_bands * across) {
    return fmt::format("{}  ({} left out)\n{}", band(0),
                       counted(tiles.size() - (2 * across), "tile"), band(tiles.size() - across));
  }
  std::string text;
  for (std::size_t first = 0; first < tiles.size(); first += across) {
    text += band(first);
  }
  return text;
}

/// Counts what a move cannot change from odd to even: the inversions, and the blank's row if the
/// width is even. Returns the working, and "odd" or "even".
inline std::pair<std::string, std::string_view> count_by_hand(const Board& board,
                                                              std::string_view name) {
  const std::vector<int> by_tile = inversions_by_tile(board);
  const int inversions = std::reduce(by_tile.begin(), by_tile.end());
  const int row = board.shape().columns() % 2 == 0 ? board.shape().row(board.blank()) + 1 : 0;
  const std::string_view parity = (inversions + row) % 2 == 0 ? "even" : "odd";
  const std::string sum = fmt::format(", and the blank is in row {0} from the top: {1} + {0} = {2}",
                                      row, inversions, inversions + row);
  return {
      fmt::format("{}  The {} has {}{}, which is {}.\n\n", inversion_table(board, by_tile, name),
                  name, counted(inversions, "inversion"), row > 0 ? sum : "", parity),
      parity};
}

/// Shows why a board cannot reach its goal, by the count of inversions that people make by hand.
inline std::string parity_working(const Board& board, const Board& goal) {
  const auto [of_board, board_parity] = count_by_hand(board, "board");
  const auto [of_goal, goal_parity] = count_by_hand(goal, "goal");
  const int passed = board.shape().columns() - 1;
  const std::string_view rule =
      passed % 2 == 1
          ? "by an odd number, and the blank's row by 1, so their sum stays odd or stays even."
          : "by an even number, so they stay odd or stay even. The blank's row does not count.";
  return fmt::format(
      "\n  Read the tiles row by row, without the blank. An inversion is a tile before a smaller "
      "one.\n\n"
      "{}{}"
      "  A move sideways changes no inversion. A move up or down takes a tile past {}, which\n"
      "  changes them {}\n"
      "  The board is {} and the goal is {}, so the board is unsolvable for this goal.\n",
      of_board, of_goal, counted(passed, "other"), rule, board_parity, goal_parity);
}

}  // namespace tilebase::cli
