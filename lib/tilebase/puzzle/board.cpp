#include "tilebase/puzzle/board.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include "tilebase/error.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

namespace {

std::string tile_name(int tile) { return tile == 0 ? "the blank" : fmt::format("tile {}", tile); }

/// Throws InputError unless the tiles, of which there is one for each cell, are a board.
void require_each_tile_once(Shape shape, std::span<const int> tiles) {
  const int cells = shape.cell_count();
  const auto is_tile = [&](int tile) { return tile >= 0 && tile < cells; };
  std::vector<int> times(cells);
  for (const int tile : tiles) {
    if (is_tile(tile)) {
      ++times[tile];
    }
  }
  const auto missing = static_cast<int>(std::ranges::find(times, 0) - times.begin());
  if (missing == cells) {
    return;
  }
  const int wrong =
      *std::ranges::find_if(tiles, [&](int t) { return !is_tile(t) || times[t] > 1; });
  if (wrong == cells && missing == 0) {
    throw InputError(ErrorCode::no_blank, fmt::format("there is a tile {} and no blank", wrong),
                     {{"tile", std::to_string(wrong)}});
  }
  const std::string fault =
      is_tile(wrong) ? "appears " + (times[wrong] == 2 ? "twice" : counted(times[wrong], "time"))
                     : fmt::format("is out of range (a {} board has tiles 1 to {})",
                                   to_string(shape), cells - 1);
  throw InputError(ErrorCode::not_a_board, fmt::format("{} {}, and {} is missing", tile_name(wrong),
                                                       fault, tile_name(missing)));
}

}  // namespace

struct Board::SharedTiles {
  std::vector<Tile> tiles;
  std::atomic<std::size_t> owners = 1;
};

void Board::retain(SharedTiles* shared) { ++shared->owners; }

void Board::release(SharedTiles* shared) {
  if (--shared->owners == 0) {
    delete shared;
  }
}

Board::Board(Shape shape, std::vector<Tile> tiles, Cell blank)
    : cells_{.shared = new SharedTiles{std::move(tiles)}},
      shape_(shape),
      blank_(blank),
      is_large_(true) {}

const std::vector<Tile>& Board::large_tiles() const { return cells_.shared->tiles; }

Board Board::large_slid_from(Cell cell) const {
  std::vector<Tile> tiles = large_tiles();
  std::swap(tiles[number(cell)], tiles[number(blank_)]);
  return {shape_, std::move(tiles), cell};
}

std::uint64_t Board::large_hash() const {
  return XXH3_64bits(large_tiles().data(), std::span(large_tiles()).size_bytes());
}

Board Board::from_tiles(Shape shape, std::span<const int> tiles) {
  if (std::ssize(tiles) != shape.cell_count()) {
    throw InputError(ErrorCode::not_a_board,
                     fmt::format("{}, but a {} board has {}", counted(tiles.size(), "cell"),
                                 to_string(shape), shape.cell_count()));
  }
  if (tiles.size() > max_cells) {
    require_each_tile_once(shape, tiles);
    return {shape, each_of(tiles, [](int tile) { return static_cast<Tile>(tile); }),
            static_cast<Cell>(std::ranges::find(tiles, 0) - tiles.begin())};
  }
  std::uint64_t word = 0;
  unsigned present = 0;  // With a bit for each tile, a sound small board needs no allocation.
  for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
    const unsigned tile = std::min<unsigned>(tiles[cell], max_cells);
    word |= std::uint64_t{tile} << (4 * cell);
    present |= 1U << tile;
  }
  if (present != (1U << tiles.size()) - 1) {
    require_each_tile_once(shape, tiles);
  }
  return from_word(shape, word);
}

std::vector<int> Board::tiles() const {
  std::vector<int> tiles(shape_.cell_count());
  std::ranges::transform(shape_.cells(), tiles.begin(), [&](Cell c) { return number(at(c)); });
  return tiles;
}

Board Board::after(Move move) const {
  if (const auto next = moved(move)) {
    return *next;
  }
  const std::string text = to_string(*this);
  throw InputError(ErrorCode::illegal_move,
                   fmt::format("{} is not a legal move on {}", letter(move), text),
                   {{"board", text}, {"move", {letter(move)}}});
}

std::string short_form(const Board& board) {
  constexpr int most_in_full = 100;
  constexpr std::size_t shown = 8;
  return board.shape().cell_count() <= most_in_full
             ? to_string(board)
             : fmt::format("{} ... ({})",
                           fmt::join(std::span<const int>(board.tiles()).first(shown), " "),
                           to_string(board.shape()));
}

void refuse_other_shape(Shape shape, Shape goal_shape) {
  const std::string size = to_string(shape);
  const std::string expected = to_string(goal_shape);
  throw InputError(ErrorCode::goal_of_other_size,
                   fmt::format("the board is {} and the goal is {}", size, expected),
                   {{"size", size}, {"expected", expected}});
}

Board blank_last(Shape shape) {
  std::vector<int> tiles(shape.cell_count());
  std::iota(tiles.begin(), tiles.end() - 1, 1);
  return Board::from_tiles(shape, tiles);
}

Board blank_first(Shape shape) {
  std::vector<int> tiles(shape.cell_count());
  std::iota(tiles.begin(), tiles.end(), 0);
  return Board::from_tiles(shape, tiles);
}

Board spiral(Shape shape) {
  constexpr std::array clockwise{Move::right, Move::down, Move::left, Move::up};
  std::vector<int> tiles(shape.cell_count());
  Cell cell{};
  std::size_t turns = 0;
  for (int tile = 1; tile < shape.cell_count();) {
    const auto next = shape.neighbour(cell, clockwise[turns % clockwise.size()]);
    if (next && tiles[number(*next)] == 0) {
      tiles[number(cell)] = tile++;
      cell = *next;
    } else {
      ++turns;
    }
  }
  return Board::from_tiles(shape, tiles);
}

std::string goal_name(const Board& goal) {
  for (const NamedGoal& named : named_goals) {
    if (named.board(goal.shape()) == goal) {
      return std::string(named.name);
    }
  }
  return to_string(goal);
}

}  // namespace tilebase
