#include "tilebase/puzzle/printed_form.hpp"

#include <algorithm>
#include <ostream>
#include <utility>

#include "tilebase/support/text.hpp"

namespace tilebase {

std::string to_string(const Board& board) {
  if (board.shape() != eight_puzzle) {
    return to_rows(board);
  }
  const PackedBoard packed = board.packed();
  std::string digits(eight_puzzle.cell_count(), '0');
  for (int cell = 0; cell < eight_puzzle.cell_count(); ++cell) {
    digits[cell] = static_cast<char>('0' + number(packed.at(static_cast<Cell>(cell))));
  }
  return digits;
}

std::string to_rows(const Board& board) {
  std::string text;
  for (const Cell cell : board.shape().cells()) {
    if (number(cell) > 0) {
      text += board.shape().column(cell) == 0 ? '/' : ' ';
    }
    const int tile = number(board.at(cell));
    if (tile >= 10) {
      text += std::to_string(tile / 10);
    }
    text += static_cast<char>('0' + (tile % 10));
  }
  return text;
}

std::ostream& operator<<(std::ostream& stream, const Board& board) {
  return stream << to_string(board);
}

std::optional<Board> read_printed_form(std::string_view text, std::size_t least_cells) {
  constexpr std::size_t most_digits = 5;
  if (text.size() > (most_digits + 1) * max_side * max_side) {
    return std::nullopt;
  }
  std::vector<int> tiles;
  if (text.size() == 9 && least_cells <= 9 && std::ranges::all_of(text, is_digit)) {
    std::ranges::transform(text, std::back_inserter(tiles), [](char c) { return c - '0'; });
    return Board::from_tiles(eight_puzzle, tiles);
  }
  tiles.reserve(max_cells);
  std::size_t columns = 0;
  std::size_t row_start = 0;
  // Each turn reads a tile and what ends it. The end of the text counts as a last slash.
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const std::size_t first = at;
    int tile = 0;
    for (; at < text.size() && is_digit(text[at]) && at - first < most_digits; ++at) {
      tile = (10 * tile) + (text[at] - '0');
    }
    const char end = at < text.size() ? text[at] : '/';
    if (at == first || (end != ' ' && end != '/')) {
      return std::nullopt;
    }
    tiles.push_back(tile);
    if (end == '/') {
      columns = columns == 0 ? tiles.size() : columns;
      if (tiles.size() - std::exchange(row_start, tiles.size()) != columns) {
        return std::nullopt;
      }
    }
  }
  if (tiles.size() == columns || tiles.size() < least_cells) {
    return std::nullopt;
  }
  return Board::from_tiles({static_cast<int>(tiles.size() / columns), static_cast<int>(columns)},
                           tiles);
}

}  // namespace tilebase
