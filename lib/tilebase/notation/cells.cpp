#include "tilebase/notation/cells.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

#include <boost/dynamic_bitset.hpp>

#include "tilebase/support/ranges.hpp"

namespace tilebase {
namespace {

bool is_usual_blank(std::string_view symbol) {
  const bool is_drawn =
      is_one_of(symbol[0], "xX_*-.") && after_any_of(symbol, symbol.substr(0, 1)).empty();
  return is_drawn || is_any(lowercase(symbol), "-1|-1.|-1.0|none|null|nan");
}

/// Arrays of floats and spreadsheets write 4 as "4." or "4.0".
std::string_view without_zero_fraction(std::string_view symbol) {
  const std::size_t point = symbol.find('.');
  const bool whole = point != std::string_view::npos && point > 0 &&
                     symbol.find_first_not_of('0', point + 1) == std::string_view::npos;
  return whole ? symbol.substr(0, point) : symbol;
}

/// Tells whether "134 205" is a row, because the size says so or its digits make no board.
bool is_tall_row(const Row& row, const ReadOptions& options) {
  if (options.size) {
    return options.size->cell_count() > max_cells;
  }
  if (!could_be_tall_row(row)) {
    return false;
  }
  const std::string digits = std::accumulate(row.begin(), row.end(), std::string());
  return std::cmp_less(different_digits(digits), digits.size()) ||
         (options.blank.empty() &&
          std::cmp_greater_equal(std::ranges::max(digits) - '0', digits.size()));
}

bool are_packed_rows(const Row& row, const ReadOptions& options) {
  const std::size_t width = row.front().size();
  const auto is_tile = [&](const std::string& symbol) {
    return tile_of(symbol, options).value_or(max_cells + 1) <= max_cells;
  };
  return width >= 3 && width * row.size() <= max_cells && !std::ranges::all_of(row, is_tile) &&
         std::ranges::all_of(row, [&](const std::string& s) { return s.size() == width; }) &&
         !is_tall_row(row, options);
}

/// Adds a symbol to the row. Dashes part the cells in "4-0-5", but in "1234-5678" one is the blank.
void add_symbol(Row& row, std::string_view symbol, const ReadOptions& options) {
  const auto dashes = symbol.size() > 4 ? std::ranges::count(symbol, '-') : 0;
  // A date has a long number too, but only a board with many columns has one among many dashes.
  const std::size_t longest = dashes > nearly_a_board ? 5 : 3;
  const auto is_cell = [&](std::string_view part) {
    return !part.empty() && part.size() <= longest && tile_of(part, options, true);
  };
  row.reserve(max_cells);
  if (dashes >= 2 && std::cmp_less(row.size() + dashes, max_symbols) &&
      std::ranges::all_of(split(symbol, '-'), is_cell)) {
    std::ranges::for_each(split(symbol, '-'),
                          [&](std::string_view cell) { row.emplace_back(cell); });
  } else {
    row.emplace_back(symbol.substr(0, max_symbols));
  }
}

/// Returns the length of a leading '' or ' ', which is how a list of strings writes the blank.
std::size_t empty_string_length(std::string_view text) {
  const std::size_t length = text.substr(1).starts_with(' ') ? 3 : 2;
  const bool is_empty = is_quote(text[0]) && text.size() >= length && text[length - 1] == text[0];
  return is_empty && symbol_length(text.substr(length, 1)) == 0 ? length : 0;
}

}  // namespace

std::size_t symbol_length(std::string_view text) {
  static constexpr auto is_mark = [] {
    std::array<bool, 256> table{};
    std::ranges::for_each(std::string_view(" \t\n\v\f\r,:=\"'`/;|()[]{}"),
                          [&](char c) { table[c] = true; });
    return table;
  }();
  return std::ranges::find_if(text, [](unsigned char c) { return is_mark[c]; }) - text.begin();
}

Grid scan_grid(std::string_view text, const ReadOptions& options) {
  Grid grid;
  Row row;
  const auto end_row = [&] {
    if (!row.empty()) {
      grid.push_back(std::exchange(row, {}));
    }
  };
  for (std::size_t at = 0, length = 0, symbols = 0; at < text.size() && symbols < max_symbols;
       at += length) {
    const std::string_view rest = text.substr(at);
    const char c = rest.front();
    const bool may_be_string =
        is_quote(c) && (at == 0 || symbol_length(text.substr(at - 1, 1)) == 0);
    length = may_be_string ? empty_string_length(rest) : symbol_length(rest);
    if (c == 'd' && rest.starts_with("dtype=")) {
      length = std::min(rest.find_first_of(",)"), rest.size());
    } else if (length > 0) {
      add_symbol(row, may_be_string ? "_" : rest.substr(0, length), options);
      ++symbols;
    } else if (length = 1; is_opening(c) || is_closing(c) || c == '/' || c == ';' || c == '|') {
      while (is_opening(c) && !row.empty() && is_word(row.back(), options)) {
        row.pop_back();
      }
      end_row();
    }
  }
  end_row();
  return grid;
}

std::optional<int> tile_of_any(std::string_view symbol, const ReadOptions& options, bool hex) {
  if (!options.blank.empty() && lowercase(symbol) == lowercase(options.blank)) {
    return 0;
  }
  if (const auto value = whole_value(symbol); value && *value <= max_board_cells) {
    return value == whole_number(options.blank) ? 0 : static_cast<int>(*value);
  }
  if (hex && symbol.size() == 1 && is_one_of(symbol.front(), "abcdefABCDEF")) {
    return 10 + (lowercase(symbol).front() - 'a');
  }
  return !symbol.empty() && is_usual_blank(symbol) ? std::optional(0) : std::nullopt;
}

Row characters_of(std::string_view packed) {
  return each_of(packed.substr(0, max_symbols), [](char c) { return std::string(1, c); });
}

Grid unpacked(Grid grid, const ReadOptions& options) {
  if (grid.size() > 1 && std::ranges::all_of(grid, [](const Row& r) { return r.size() == 1; })) {
    grid.front() = each_of(grid, [](const Row& row) { return row.front(); });
    grid.resize(1);
  }
  if (grid.size() == 1 && grid[0].size() > 1 && are_packed_rows(grid[0], options)) {
    return each_of(grid[0], characters_of);
  }
  if (grid.size() == 1 && grid[0].size() == 1) {
    for (const auto packed : {std::string_view(grid[0][0]), without_zero_fraction(grid[0][0])}) {
      if (is_packed_length(packed.size(), options)) {
        return {characters_of(packed)};
      }
    }
  }
  return grid;
}

std::size_t usual_width(const Grid& grid) {
  const auto support = [&](const Row& row) {
    return std::pair(std::ranges::count(grid, row.size(), &Row::size), row.size());
  };
  const auto first_rows = std::span(grid).first(std::min<std::size_t>(grid.size(), max_cells));
  return std::ranges::max_element(first_rows, {}, support)->size();
}

int different_digits(std::string_view text) {
  if (text.size() > max_cells && std::ranges::count_if(text, is_digit) == 0) {
    return 0;  // Counting takes many characters at once, so this is quicker on prose.
  }
  unsigned digits = 0;
  for (const char c : text) {
    digits |= is_digit(c) ? 1U << (c - '0') : 0;
  }
  return std::popcount(digits);
}

bool has_cells_of_a_board(std::string_view symbol) {
  const auto has = [&](char letter) { return is_one_of(letter, lowercase(symbol)); };
  const bool is_lettered =
      symbol.size() == 9 && std::ranges::all_of(std::string_view("abcdefgh"), has);
  const bool is_date = std::ranges::count(symbol, '-') == 2 || std::ranges::count(symbol, '.') == 2;
  return is_lettered || (different_digits(symbol) >= nearly_a_board && !is_date &&
                         std::ssize(without_zero_fraction(symbol)) >= nearly_a_board);
}

// A large one needs its blank, or else the ids from 1 to 100 would pass for one.
bool is_nearly_a_board(std::string_view value, std::size_t faults, const ReadOptions& options) {
  if (value.size() >= max_board_bytes || value.starts_with('{') || different_digits(value) < 3) {
    return false;
  }
  Grid grid = unpacked(scan_grid(replaced(value, "\\n", "/"), options), options);
  grid = !grid.empty() && grid[0][0].size() >= fewest_digits ? cells_of(std::move(grid)) : grid;
  const std::size_t cells = std::ranges::distance(grid | std::views::join);
  boost::dynamic_bitset<> tiles(cells + (2 * faults));
  for (const std::string& symbol : grid | std::views::join) {
    const std::size_t tile = tile_of(symbol, options, true).value_or(max_board_cells + 2);
    if (tile >= tiles.size()) {
      return false;
    }
    tiles.set(tile);
  }
  return cells >= fewest_cells && tiles.count() + faults >= cells &&
         (faults == 0 ? is_whole(grid, options)
                      : tiles.test(0) || is_packed_length(cells, options) ||
                            is_packed_length(cells + 1, options));
}

std::optional<Shape> square_of(std::size_t cells) {
  const auto side = static_cast<int>(std::sqrt(std::min<std::size_t>(cells, max_board_cells)));
  return side >= 3 && std::cmp_equal(side * side, cells) ? std::optional(Shape(side, side))
                                                         : std::nullopt;
}

bool is_board_length(std::size_t cells, const ReadOptions& options) {
  return square_of(cells) || (options.size && std::cmp_equal(cells, options.size->cell_count()));
}

bool names_a_size(std::string_view symbol) {
  const std::size_t half = symbol.size() / 2;
  if (symbol.size() < 3 || !is_one_of(symbol[half], "xX")) {
    return false;
  }
  const std::uint64_t rows = whole_number(symbol.substr(0, half)).value_or(0);
  const std::uint64_t columns = whole_number(symbol.substr(half + 1)).value_or(0);
  return rows >= 2 && columns >= 2 && (symbol.size() == 3 || rows == columns);
}

bool could_be_tall_row(const Row& row) {
  return std::ranges::all_of(row, [&](const std::string& symbol) {
    const std::uint64_t tile = whole_number(symbol).value_or(0);
    return symbol.size() == 3 && tile >= 100 && tile < max_side * row.size();
  });
}

bool is_whole(const Grid& grid, const ReadOptions& options) {
  return grid.size() > 1 ||
         (grid.size() == 1 && (is_board_length(grid[0].size(), options) ||
                               std::ranges::any_of(grid[0], is_nearly_packed_board)));
}

bool is_word(std::string_view symbol, const ReadOptions& options) {
  const auto letters = std::ranges::count_if(symbol, is_alphabetic);
  if (letters < 2 || letters <= std::ranges::count_if(symbol, is_digit)) {
    return false;
  }
  const bool is_hex_row = (symbol.size() == 4 || different_digits(symbol) > 0) &&
                          symbol.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
  return !is_hex_row && !tile_of(symbol, options) && !is_nearly_packed_board(symbol);
}

SymbolCounts::SymbolCounts(const Grid& grid, const ReadOptions& options) {
  for (const std::string& symbol : grid | std::views::join) {
    const auto tile = tile_of(symbol, options);
    ++symbols;
    words += !tile && is_word(symbol, options) ? 1 : 0;
    begins_with_word = symbols == 1 ? words == 1 : begins_with_word;
    tiles += tile ? 1 : 0;
    weight += tile && *tile <= max_cells && (*tile > 0 || symbol.size() == 1) ? 1 : 0;
    weight += tile > max_cells && symbol.size() == 3 ? 2 : 0;
    weight += is_nearly_packed_board(symbol) ? nearly_a_board : 0;
  }
}

}  // namespace tilebase
