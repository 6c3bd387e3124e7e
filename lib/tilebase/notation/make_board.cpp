#include <algorithm>
#include <iterator>
#include <ranges>

#include <boost/dynamic_bitset.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tilebase/notation/record.hpp"
#include "tilebase/notation/seen_tiles.hpp"
#include "tilebase/puzzle/symmetry.hpp"

namespace tilebase {
namespace {

constexpr ErrorMaker more_than_a_board{ErrorCode::more_than_a_board};

boost::dynamic_bitset<> absent_from(const std::vector<int>& tiles, int cells) {
  boost::dynamic_bitset<> present(max_board_cells + 1);
  std::ranges::for_each(tiles, [&](int tile) { present.set(tile); });
  present.resize(cells);
  return ~present;
}

/// Says which tile is missing, if the line is just one cell short of a board of this shape.
std::optional<std::string> one_cell_short(const std::vector<int>& tiles, Shape shape) {
  const bool is_one_short = std::ssize(tiles) + 1 == shape.cell_count();
  const auto absent = absent_from(tiles, is_one_short ? shape.cell_count() : 0);
  if (absent.count() != 1) {
    return std::nullopt;
  }
  if (absent.test(0)) {
    return fmt::format("{} cells and no blank; a spreadsheet may have dropped a leading 0",
                       tiles.size());
  }
  return fmt::format("{} cells, and a {} board has {}: tile {} is missing", tiles.size(),
                     to_string(shape), shape.cell_count(), absent.find_first());
}

/// Makes the error for a board on one line whose number of cells does not settle its shape.
InputError unknown_shape(const std::vector<int>& tiles) {
  const auto cells = static_cast<int>(tiles.size());
  std::vector<std::string> shapes;
  for (int rows = 2; rows <= std::min(cells / 2, max_side); ++rows) {
    if (cells % rows == 0 && cells / rows <= max_side) {
      shapes.push_back(to_string(Shape(rows, cells / rows)));
    }
  }
  const std::string choice = fmt::format("could be {}", fmt::join(shapes, " or "));
  const bool fits = !shapes.empty() && absent_from(tiles, cells).none();
  const Error::Facts facts{{"cells", std::to_string(cells)}};
  const auto square = square_of(tiles.size() + 1);
  if (const auto cause = square ? one_cell_short(tiles, *square) : std::nullopt) {
    return {fits ? ErrorCode::ambiguous_size : ErrorCode::not_a_board,
            fits ? fmt::format("{} (or it {})", *cause, choice) : *cause, facts};
  }
  if (fits) {
    return {ErrorCode::ambiguous_size, fmt::format("{} cells {}", cells, choice), facts};
  }
  return {cells > max_cells ? ErrorCode::more_than_a_board : ErrorCode::unknown_size,
          counted(cells, "cell") +
              " on a line, and a board on one line has 9, 16, 25 or a larger square",
          facts};
}

/// Returns the shape as it is written. In column-major order, that is the board's shape transposed.
Shape written_shape(const Grid& grid, const std::vector<int>& tiles, const ReadOptions& options) {
  const auto turned = [&](Shape shape) {
    return options.column_major ? shape.transposed() : shape;
  };
  if (grid.size() > 1) {
    const Shape shape(static_cast<int>(grid.size()), static_cast<int>(grid.front().size()));
    if (options.size && turned(shape) != *options.size) {
      const std::string size = to_string(turned(shape));
      const std::string expected = to_string(*options.size);
      throw InputError(ErrorCode::unexpected_size,
                       fmt::format("the board is {}, and should be {}", size, expected),
                       {{"size", size}, {"expected", expected}});
    }
    return shape;
  }
  if (options.size) {
    if (const auto cause = one_cell_short(tiles, *options.size)) {
      throw not_a_board("{}", *cause);
    }
    return turned(*options.size);
  }
  const auto square = square_of(tiles.size());
  return square ? *square : throw unknown_shape(tiles);
}

/// Returns the row of the first tile that is out of range or has been seen before.
std::size_t row_of_fault(const std::vector<int>& tiles, std::size_t width) {
  boost::dynamic_bitset<> seen(tiles.size());
  for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
    if (tiles[cell] >= std::ssize(tiles) || seen.test_set(tiles[cell])) {
      return cell / width;
    }
  }
  return 0;
}

/// Throws InputError if there are more symbols than any board has, or numpy has left some out.
void refuse_large_grid(const Grid& grid, std::size_t width) {
  if (grid.size() > 1 && (grid.size() > max_side || width > max_side)) {
    // The scan of a list stops at `max_symbols`, and then the number of its rows is not known.
    throw too_large(grid.size() * width < max_symbols ? grid.size() : 0, width);
  }
  if (width > max_board_cells) {
    throw more_than_a_board("more than {0} cells on a line, and the largest board is {1}x{1}",
                            with_commas(max_board_cells), max_side);
  }
  const auto is_abridged = [](const Row& row) { return row.size() == 7 && row[3] == "..."; };
  if (is_abridged(grid.front()) && is_abridged(grid.back())) {
    throw not_a_board("'...' stands for cells that were left out; print the whole array");
  }
}

/// Throws InputError if the symbols are not a board, and then `row` is the row that has the fault.
Board board_of(const Grid& grid, const ReadOptions& options, std::size_t& row) {
  const std::size_t width = usual_width(grid);
  refuse_large_grid(grid, width);
  if (const auto packed = std::ranges::find_if(grid.front(), is_nearly_packed_board);
      packed != grid.front().end()) {
    throw more_than_a_board(
        "{} looks like a whole board, with more on its line; write one board a line, or add a "
        "header that names a board column",
        echo(*packed));
  }
  std::vector<int> tiles;
  tiles.reserve(max_cells);
  for (row = 0; row < grid.size(); ++row) {
    const bool has_plus = std::ranges::count(grid[row], "+") > 0;
    for (const std::string& symbol : grid[row]) {
      const auto tile = tile_of(symbol, options, width * grid.size() > 10);
      if (has_plus && (symbol == "E" || symbol == "e")) {
        throw not_a_board("this is a number that a spreadsheet has rounded");
      }
      if (!tile) {
        const bool could_be_blank = std::ranges::none_of(symbol, is_digit);
        throw InputError(could_be_blank ? ErrorCode::unknown_symbol : ErrorCode::not_a_board,
                         echo(symbol) + " is not a tile", {{"symbol", symbol}});
      }
      tiles.push_back(*tile);
    }
    if (grid[row].size() != width) {
      throw not_a_board("a row of {} among rows of {}", counted(grid[row].size(), "cell"), width);
    }
  }
  try {
    const Board board = Board::from_tiles(written_shape(grid, tiles, options), tiles);
    return options.column_major ? transposition.of(board) : board;
  } catch (const InputError&) {
    row = row_of_fault(tiles, width);
    throw;
  }
}

/// "50 2" passes for a row of the grid under it. It is the size if fifty rows follow, and they have
/// a tile 2 of their own.
void drop_size_row(Record& record, const ReadOptions& options) {
  Grid& rows = record.rows;
  const auto has_tile_2 = [&](const Row& row) {
    return std::ranges::any_of(row, [&](auto& symbol) { return tile_of(symbol, options) == 2; });
  };
  if (record.sources.size() > 3 && rows[0].size() == 2 && rows[0][1] == "2" &&
      whole_number(rows[0][0]) == rows.size() - 1 && std::ranges::count_if(rows, has_tile_2) == 2) {
    rows.erase(rows.begin());
    record.sources.erase(record.sources.begin());
  }
}

}  // namespace

InputError too_large(std::size_t rows, std::size_t columns) {
  const std::string size = rows > 0 ? fmt::format("{}x{}", rows, columns) : "the grid";
  return {ErrorCode::size_too_large,
          fmt::format("{0} is too large: a board has at most {1} rows and {1} columns", size,
                      max_side)};
}

// NOLINTBEGIN(misc-no-recursion): no deeper than max_record_depth.
Record record_of(std::string_view text, std::size_t line, Role role, const ReadOptions& options) {
  const Grid grid = scan_grid(text, options);
  if (different_digits(text) > 0 || SymbolCounts(grid, options).is_cells()) {
    return {.line = line, .role = role, .rows = cells_of(unpacked(grid, options))};
  }
  const std::string name = grid.size() == 1 ? fmt::format("{}", fmt::join(grid[0], " ")) : "";
  return role == Role::goal && !options.ignore_goals && GoalChoice::is_a_name(name)
             ? Record{.line = line, .role = role, .goal = GoalChoice::parse(name)}
             : faulty(line, not_a_board("{} is not a board", echo(text)), role);
}

ParsedRecord make_board(Record record, const ReadOptions& options) {
  drop_size_row(record, options);
  fill_gap(record, options);
  // A shorter field is of a size that has no oblong twin.
  const bool may_be_flat = record.text.size() >= max_cells && !is_one_of('/', record.text);
  ParsedRecord reading{.line = record.line, .role = record.role, .goal = record.goal};
  reading.kept = std::move(record.kept);
  reading.fault = record.fault;
  if (record.size.is_empty()) {
    reading.has_no_shape =
        record.rows.size() == 1 || (may_be_flat && scan_grid(record.text, options).size() == 1);
    reading.may_lack_rows = record.sources.size() > 1;
  }
  std::size_t row = 0;
  try {
    if (!record.rows.empty() && !record.fault) {
      reading.board = board_of(record.rows, options, row);
      const auto& field = options.board_field.empty() ? options.goal_field : options.board_field;
      if (!field.empty()) {
        reading.fault = bad_record("this board is in no record with a field {}", echo(field));
      }
    } else if (!record.text.empty()) {
      const InputBoard input = parse_field(record.text, record.size, options);
      reading.board = input.board;
      reading.goal = input.goal ? GoalChoice(*input.goal) : reading.goal;
    } else if (!record.fault && (record.role != Role::goal || options.ignore_goals)) {
      reading.fault = bad_record("the record has no board: its field is empty");
    }
  } catch (const InputError& fault) {
    reading.fault = fault;
    reading.line = row < record.sources.size() ? record.sources[row].number : record.line;
  }
  return reading;
}

// The line may begin with the side of its boards, as in "3  1 5 2 0 4 6 7 3 8  1 2 3 4 5 6 7 8 0".
std::optional<Record> split_off_goal(Record& record, const ReadOptions& options) {
  if (!options.pairs || record.rows.empty() || record.sources.size() > 1) {
    return std::nullopt;
  }
  Row symbols;
  std::ranges::copy(record.rows | std::views::join, std::back_inserter(symbols));
  std::erase(symbols, "->");
  if (symbols.size() > max_cells && SeenTiles(options).admit(symbols)) {
    return std::nullopt;  // Two boards would have the same tiles, so this is one large board.
  }
  const auto half = std::ssize(symbols) / 2;
  const auto side = whole_number(record.rows[0][0]).value_or(0);
  const Grid start = unpacked({Row(symbols.end() - (2 * half), symbols.end() - half)}, options);
  // Two boards that are written in rows of 9 are not 6x6, though each has 36 cells.
  const auto width = std::ssize(record.rows[record.rows.size() / 4]);
  const bool has_other_rows = half > max_cells && !options.size && record.rows.size() > 3 &&
                              width > 1 && width * width != half;
  if (half == 0 || !is_whole(start, options) || has_other_rows ||
      (symbols.size() % 2 == 1 && side * side != symbols.size() / 2)) {
    // A line with too much for one board is a whole pair that has a fault, and awaits no goal.
    if (symbols.size() > max_cells ||
        (half > 0 && std::ranges::any_of(symbols, is_nearly_packed_board))) {
      record.goal = GoalChoice();
      record.fault = not_a_board("this line is neither one board nor a start and its goal");
    }
    return std::nullopt;
  }
  record.role = Role::start;
  record.rows = cells_of(start);
  return record_of(fmt::format("{}", fmt::join(symbols.end() - half, symbols.end(), " ")),
                   record.line, Role::goal, options);
}
// NOLINTEND(misc-no-recursion)

}  // namespace tilebase
