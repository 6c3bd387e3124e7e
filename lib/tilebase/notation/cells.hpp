#pragma once

// What the symbols of a text mean, without regard to the lines around them.

#include "tilebase/notation/boards.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

/// A Row holds the symbols of one row of a board, as they were written.
using Row = std::vector<std::string>;
using Grid = std::vector<Row>;

/// More symbols than a start and its goal have, so no more of them are ever held together.
inline constexpr std::size_t max_symbols = 40'000;
/// No usual form of one board takes more text than this, even with a line for each cell.
inline constexpr std::size_t max_board_bytes = std::size_t{1} << 20U;
/// The smallest board has this many cells, so a shorter list is never meant as one.
inline constexpr int fewest_cells = 4;
/// A title may hold a few numbers, but a line with this many tiles is taken to be meant as a board.
inline constexpr int nearly_a_board = 6;
/// A line with more cells than this may be a row, but it may also be a whole board.
inline constexpr std::size_t widest_sure_row = 8;
/// Text with this many digits is long enough for a 3x3 board, which may have lost its leading 0.
inline constexpr std::size_t fewest_digits = 8;

constexpr bool is_opening(char c) { return c == '[' || c == '(' || c == '{'; }
constexpr bool is_closing(char c) { return c == ']' || c == ')' || c == '}'; }
constexpr bool is_quote(char c) { return c == '"' || c == '\''; }
/// Counts every character outside ASCII as a letter.
constexpr bool is_alphabetic(char c) { return is_letter(c) || !is_ascii(c); }
constexpr bool is_alphanumeric(char c) { return is_digit(c) || is_alphabetic(c); }

/// Folds what word processors and input methods produce (full-width digits and punctuation, curly
/// quotes, dashes, odd spaces, box drawing) into ASCII. Throws InputError if it is not UTF-8.
std::string plain_text(std::string_view text);

/// Returns a word without its capitals and accents.
std::string plain_word(std::string_view word);

/// Returns the length of the cell or word that the text begins with.
std::size_t symbol_length(std::string_view text);

/// Cuts plain text into symbols and rows. Spaces, commas and quotes part the symbols. Slashes,
/// semicolons, bars and brackets part the rows. Words before a bracket, such as a type, are
/// dropped.
Grid scan_grid(std::string_view text, const ReadOptions& options);

/// Returns the tile that a symbol stands for, or 0 for the blank. With `hex`, a to f are 10 to 15.
std::optional<int> tile_of_any(std::string_view symbol, const ReadOptions& options, bool hex);

/// Returns the same. Most symbols are one or two digits, and it is much faster to read those here.
inline std::optional<int> tile_of(std::string_view symbol, const ReadOptions& options,
                                  bool hex = false) {
  if (options.blank.empty() && symbol.size() == 1 && is_digit(symbol[0])) {
    return symbol[0] - '0';
  }
  if (options.blank.empty() && symbol.size() == 2 && is_digit(symbol[0]) && is_digit(symbol[1])) {
    return (10 * (symbol[0] - '0')) + (symbol[1] - '0');
  }
  return tile_of_any(symbol, options, hex);
}

Row characters_of(std::string_view packed);

/// Splits symbols that were written without separators, as in "413726580" and "413 726 580".
Grid unpacked(Grid grid, const ReadOptions& options);

/// Cuts a lone symbol that must be a board into its characters, even if their number is wrong.
inline Grid cells_of(Grid grid) {
  return grid.size() == 1 && grid[0].size() == 1 ? Grid{characters_of(grid[0][0])}
                                                 : std::move(grid);
}

/// Returns the length that most rows have, or the greatest of those that are equally common.
std::size_t usual_width(const Grid& grid);

int different_digits(std::string_view text);

/// Tells whether a symbol has so many different digits that it can only be meant as a board.
bool has_cells_of_a_board(std::string_view symbol);

/// Tells the same, and is quicker for the short symbols that nearly all are.
inline bool is_nearly_packed_board(std::string_view symbol) {
  return std::ssize(symbol) >= nearly_a_board && has_cells_of_a_board(symbol);
}

/// Tells a board, with at most so many cells wrong or missing, from a date, a seed or a list of
/// counts.
bool is_nearly_a_board(std::string_view value, std::size_t faults, const ReadOptions& options);

/// Returns the square board, from 3x3 up, that has this many cells.
std::optional<Shape> square_of(std::size_t cells);

/// Tells whether a board on one line may have this many cells: a square's, or `options.size`'s.
bool is_board_length(std::size_t cells, const ReadOptions& options);

/// Tells the same of a board that has one character for each cell, and no separators.
inline bool is_packed_length(std::size_t cells, const ReadOptions& options) {
  return cells <= max_cells && is_board_length(cells, options);
}

/// Tells "3x4" and "10x10", which are titles over flat boards, from a board such as "4215x3".
bool names_a_size(std::string_view symbol);

/// Tells whether numbers of three digits, as in "134 205", could be one row of a tall board.
bool could_be_tall_row(const Row& row);

/// Tells whether unpacked symbols are more than one row of a grid could be.
bool is_whole(const Grid& grid, const ReadOptions& options);

/// Tells whether a symbol is a word, and not a tile or a mistyped one such as "4a".
bool is_word(std::string_view symbol, const ReadOptions& options);

/// SymbolCounts count the kinds of symbols in some rows, to tell a board from the words around it.
struct SymbolCounts {
  SymbolCounts(const Grid& grid, const ReadOptions& options);
  SymbolCounts(std::string_view text, const ReadOptions& options)
      : SymbolCounts(scan_grid(text, options), options) {}

  /// Tells whether the symbols are mostly words, with too few tiles for a mistyped board.
  [[nodiscard]] bool is_title() const {
    return words > 0 && weight < nearly_a_board && (words >= weight || begins_with_word);
  }
  /// Tells whether they must be meant as a board. Tiles that are letters make a long wordless list.
  [[nodiscard]] bool is_cells() const {
    return weight >= nearly_a_board ||
           (words == 0 && (tiles >= fewest_cells || symbols > nearly_a_board));
  }

  bool begins_with_word = false;
  int symbols = 0;
  int words = 0;
  int tiles = 0;
  /// Here a year or "---" is no tile, and a packed row or board counts as several.
  int weight = 0;
};

/// Reads the commonest input, a board of exactly nine digits, without allocating. It is only a
/// shortcut: `make_board` gives the same board, and can also say why some text is not one.
inline std::optional<Board> nine_digits(std::string_view text, const ReadOptions& options) {
  constexpr std::size_t cells = eight_puzzle.cell_count();
  if (text.size() != cells || options.column_major || !options.blank.empty() ||
      options.size.value_or(eight_puzzle) != eight_puzzle) {
    return std::nullopt;
  }
  std::uint64_t word = 0;
  unsigned present = 0;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    const unsigned tile = std::min(static_cast<unsigned>(text[cell] - '0'), 15U);
    word |= std::uint64_t{tile} << (4 * cell);
    present |= 1U << tile;
  }
  return present == (1U << cells) - 1 ? std::optional(Board::from_word(eight_puzzle, word))
                                      : std::nullopt;
}

}  // namespace tilebase
