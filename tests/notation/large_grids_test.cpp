#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "helpers/transcript.hpp"
#include "tilebase/oracle/scramble.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::test {
namespace {

using testing::ElementsAre;
using testing::SizeIs;

std::string as_grid(const Board& each) { return replaced(to_rows(each), "/", "\n") + "\n"; }
std::string as_flat_line(const Board& each) { return replaced(to_rows(each), "/", " ") + "\n"; }

/// Writes the numbers from 0 in rows, which need not be a board.
std::string counting_grid(int rows, int columns) {
  std::string text;
  for (int cell = 0; cell < rows * columns; ++cell) {
    text += std::to_string(cell) + ((cell + 1) % columns == 0 ? '\n' : ' ');
  }
  return text;
}

TEST(LargeGrids, RowsAsLongAsABoardAreOneGrid) {
  for (const Shape shape : {Shape(9, 9), Shape(16, 16), Shape(25, 25), Shape(2, 9), Shape(4, 9)}) {
    // The first row of one goal is itself a board, and that of the other lacks only a blank.
    for (const Board& each : {blank_first(shape), blank_last(shape)}) {
      const std::string grid = as_grid(each);
      const std::string printed = to_string(each);
      const std::string heading = to_string(shape) + "\n";
      EXPECT_THAT(read(grid + grid), ElementsAre(printed, printed));
      EXPECT_THAT(read(replaced(grid, "\n", "\n\n")), ElementsAre(printed));
      EXPECT_THAT(read(heading + grid, {.at_once = true}), ElementsAre(printed));
      EXPECT_THAT(read(grid, {.size = shape, .at_once = true}), ElementsAre(printed));
      EXPECT_THAT(read(replaced(grid, " ", ",")), ElementsAre(printed));
    }
  }
}

TEST(LargeGrids, FlatBoardsUnderTheirOwnLengthStayApart) {
  Random random(1);
  for (const int side : {3, 4, 5}) {
    const int cells = side * side;
    std::string text = fmt::format("{}\n", cells);
    std::vector<std::string> expected;
    while (std::ssize(expected) < cells) {
      const Board each = shuffled_board({side, side}, random);
      text += as_flat_line(each);
      expected.push_back(to_string(each));
    }
    EXPECT_EQ(read(text), expected);
    EXPECT_EQ(read(text, {.at_once = true}), expected);
    const Board large = blank_first({cells, cells});
    EXPECT_THAT(read(fmt::format("{}\n{}", cells, as_grid(large))), ElementsAre(to_string(large)));
  }
  EXPECT_THAT(read("1 2 3 4 5 6 7 8 9\n1 2 3 4 5 6 7 0 8\nstart, goal = a, b\n123456780"),
              ElementsAre(is_error(1, "no blank"), "123456708", "123456780"));
}

TEST(LargeGrids, APipeSaysWhenItHasAnsweredTooSoon) {
  EXPECT_THAT(read(counting_grid(9, 9), {.at_once = true}),
              ElementsAre("012345678", is_error(2, "continues the board on line 1")));
  EXPECT_THAT(read(counting_grid(5, 4), {.at_once = true}),
              ElementsAre(testing::EndsWith("15"), is_error(5, "continues the board on line 1")));
  const Board tall = blank_last({5, 4});
  EXPECT_THAT(read(as_grid(tall), {.at_once = true}), ElementsAre(to_string(tall)));
}

TEST(LargeGrids, ARowOfATallGridIsNoPackedBoard) {
  std::vector<int> tiles = blank_first({128, 2}).tiles();
  for (const auto& [cell, tile] : {std::pair(0, 101), {1, 102}, {2, 134}, {3, 205}}) {
    std::swap(tiles[cell], tiles[tile]);
  }
  const Board tall = Board::from_tiles({128, 2}, tiles);
  EXPECT_THAT(read(as_grid(tall)), ElementsAre(to_string(tall)));
  EXPECT_THAT(read("128 2\n" + as_grid(tall)), ElementsAre(to_string(tall)));
  EXPECT_THAT(read("134 205\n143 250"), ElementsAre("1 3 4/2 0 5", "1 4 3/2 5 0"));
}

TEST(LargeGrids, AGapIsTheBlankInAnyRow) {
  Random random(2);
  for (const Shape shape : {Shape(5, 5), Shape(9, 9), Shape(10, 10), Shape(2, 16)}) {
    for (int trial = 0; trial < 20; ++trial) {
      const Board each = shuffled_board(shape, random);
      const std::string text = fmt::format("{}\n", fmt::join(draw_board(each), "\n"));
      ASSERT_THAT(read(replaced(text, "_", " ")), ElementsAre(to_string(each))) << text;
    }
  }
}

TEST(LargeGrids, AMistypedCellGivesOneErrorOnItsLine) {
  const std::string grid = as_grid(blank_first({9, 9}));
  EXPECT_THAT(read(replaced(grid, " 40 ", " 4 ")), ElementsAre(is_error(5, "4 appears twice")));
  EXPECT_THAT(read(replaced(grid, " 10 ", " 1o ")), ElementsAre(is_error(2, "'1o'")));
  EXPECT_THAT(read(replaced(grid, " 40 41 ", " ")), ElementsAre(is_error(5, "a row of 7 cells")));
  EXPECT_THAT(read("9\n" + counting_grid(8, 9)), ElementsAre(is_error(2, "says 9 rows")));
  EXPECT_THAT(read("[[0 1 2 ... 37 38 39]\n [40 41 42 ... 77 78 79]\n [80 81 82 ... 117 118 119]\n"
                   " ...\n [1560 1561 1562 ... 1597 1598 1599]]"),
              ElementsAre(is_error(1, "left out")));
}

TEST(LargeGrids, AFlatLineIsSquareOrNeedsItsSize) {
  const std::string line = counting_grid(1, 36);
  EXPECT_THAT(read(line), ElementsAre(to_string(blank_first({6, 6}))));
  EXPECT_THAT(read(line, {.size = Shape(4, 9)}), ElementsAre(to_string(blank_first({4, 9}))));
  EXPECT_THAT(read("10x10\n" + counting_grid(1, 100) + "4215x3"),
              ElementsAre(to_string(blank_first({10, 10})), is_error(3, "2x3 or 3x2")));
  EXPECT_THAT(read(counting_grid(1, 18)), ElementsAre(is_error(1, "2x9 or 3x6")));
  EXPECT_THAT(read(counting_grid(1, 24)), ElementsAre(is_error(1, "tile 24 is missing")));
}

TEST(LargeGrids, APairIsToldFromOneBoardOfTwiceTheCells) {
  for (const Shape shape : {Shape(3, 6), Shape(4, 8), Shape(5, 5), Shape(9, 9)}) {
    const Board start = blank_first(shape);
    const Board goal = spiral(shape);
    const auto pair = ElementsAre(to_string(start) + " to " + to_string(goal));
    EXPECT_THAT(read(to_rows(start) + "\n" + to_rows(goal), {.pairs = true}), pair);
    EXPECT_THAT(read(as_grid(start) + as_grid(goal), {.pairs = true}), pair);
    EXPECT_THAT(read("start:\n" + as_grid(start) + "goal:\n" + as_grid(goal)), pair);
    EXPECT_THAT(read(to_rows(start) + " " + to_rows(goal), {.size = shape, .pairs = true}), pair);
  }
  const std::string oblong = to_rows(spiral({4, 9}));
  EXPECT_THAT(read(oblong + " " + oblong, {.pairs = true}), ElementsAre(is_error(1, "neither")));
}

TEST(LargeGrids, ColumnsOfCellsGoByTheirNumbers) {
  const Board each = spiral({11, 11});
  std::string names;
  for (const Cell cell : each.shape().cells()) {
    names += fmt::format(",r{}c{}", each.shape().row(cell) + 1, each.shape().column(cell) + 1);
  }
  const std::string cells = fmt::format(",{}", fmt::join(each.tiles(), ","));
  EXPECT_THAT(read("puzzle" + names + "\n7" + cells), ElementsAre(to_string(each)));
  EXPECT_THAT(read("board" + names + "\n123456708" + cells), ElementsAre("123456708"));
}

TEST(LargeGrids, AListOfIdsIsNoBoard) {
  const auto ids = replaced(trimmed(counting_grid(1, 101).substr(2)), " ", ", ");
  EXPECT_THAT(read(R"({"ids": [)" + ids + R"(], "boards": ["123456708"]})"),
              ElementsAre("123456708"));
}

TEST(LargeGrids, PastTheLimitThereIsOneError) {
  EXPECT_THAT(read(counting_grid(129, 2)), ElementsAre(is_error(1, "129x2 is too large")));
  EXPECT_THAT(read(counting_grid(2, 129)), ElementsAre(is_error(1, "2x129 is too large")));
  EXPECT_THAT(read("130\n" + counting_grid(130, 130) + "123456780"),
              ElementsAre(is_error(2, "130x130 is too large"), "123456780"));
  EXPECT_THAT(read(counting_grid(1, 129 * 129)), ElementsAre(is_error(1, "128x128")));
  EXPECT_THAT(read("[[" + replaced(trimmed(counting_grid(3, 144)), "\n", "], [") + "]]"),
              ElementsAre(is_error(1, "3x144 is too large")));
}

TEST(Window, HoldsTheBlanksNeighboursWhereverItIs) {
  for (const Shape shape : {Shape(23, 20), Shape(2, 50), Shape(50, 2)}) {
    const Board goal = blank_last(shape);
    for (const Cell blank : shape.cells()) {
      const Window window = window_of(goal.slid_from(blank));
      std::vector<Cell> shown;
      for (const Cell cell : window.shape.cells()) {
        shown.push_back(window.on(shape, cell));
      }
      ASSERT_THAT(shown, SizeIs(shape == Shape(23, 20) ? 100 : 20));
      ASSERT_LT(number(shown.back()), shape.cell_count());
      for (const Move move : all_moves) {
        ASSERT_EQ(std::ranges::count(shown, shape.neighbour(blank, move).value_or(blank)), 1);
      }
    }
  }
  EXPECT_EQ(window_name(blank_last({19, 19})), "");
  EXPECT_EQ(draw_strip(std::array{Captioned{"goal", blank_last({2, 50})}}),
            "  goal (columns 41-50)\n"
            "  41 42 43 44 45 46 47 48 49 50\n"
            "  91 92 93 94 95 96 97 98 99  _\n");
}

}  // namespace
}  // namespace tilebase::test
