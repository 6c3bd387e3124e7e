#include <gmock/gmock.h>

#include "helpers/known.hpp"
#include "tilebase/puzzle/board_set.hpp"
#include "tilebase/puzzle/symmetry.hpp"
#include "tilebase/table/lehmer.hpp"
#include "tilebase/textbook/backward_bfs.hpp"

namespace tilebase::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Board, NamedGoalsFitAnySize) {
  EXPECT_EQ(to_string(blank_last()), "123456780");
  EXPECT_EQ(to_string(blank_first()), "012345678");
  EXPECT_EQ(to_string(spiral()), "123804765");
  EXPECT_EQ(to_string(spiral(fifteen_puzzle)), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
  EXPECT_EQ(to_string(spiral({2, 3})), "1 2 3/0 5 4");
}

TEST(Board, AMoveIsTheBlanksAndNeverWraps) {
  EXPECT_EQ(board("283104765").moved(Move::up), board("203184765"));
  EXPECT_EQ(board("123045678").moved(Move::left), std::nullopt);
  EXPECT_EQ(board("120345678").moved(Move::right), std::nullopt);
  EXPECT_THROW(static_cast<void>(blank_last().after(Move::down)), InputError);
}

TEST(Board, TilesThatAreNoBoardGetTheirCause) {
  const auto make = [](const std::vector<int>& tiles) {
    return [=] { Board::from_tiles({2, 2}, tiles); };
  };
  EXPECT_THAT(make({1, 1, 2, 0}),
              ThrowsMessage<InputError>("tile 1 appears twice, and tile 3 is missing"));
  EXPECT_THAT(make({1, 2, 3, 4}), ThrowsMessage<InputError>(HasSubstr("tile 4 and no blank")));
  EXPECT_THAT(make({1, 2, -7, 0}), ThrowsMessage<InputError>(HasSubstr("out of range")));
  EXPECT_THAT(make({1, 2, 0}), ThrowsMessage<InputError>(HasSubstr("3 cells")));
}

TEST(Shape, HasLimits) {
  EXPECT_EQ(Shape::parse("3X4"), Shape(3, 4));
  for (const char* text : {"129x2", "2x129", "1x9", "3", "3x", "3x3x3", "-3x3", "4294967299x3"}) {
    EXPECT_THROW(Shape::parse(text), InputError) << text;
  }
}

TEST(Shape, KnowsTheRowOfEveryCell) {
  for (int columns = 2; columns <= max_side; ++columns) {
    const Shape shape(max_side, columns);
    for (const Cell cell : shape.cells()) {
      ASSERT_EQ(shape.row(cell), number(cell) / columns) << columns;
    }
  }
}

TEST(Board, ParityTellsWhatAPlainSearchReaches) {
  for (const Board& goal : {blank_last({2, 2}), spiral({3, 2}), spiral({2, 4}), spiral()}) {
    const auto reached = textbook::backward_bfs(goal);
    for (std::uint64_t n = 0; n < factorial[goal.shape().cell_count()]; ++n) {
      const Board start = unrank(goal.shape(), Rank{n});
      ASSERT_EQ(is_solvable(start, goal), reached.seen.test(n)) << start;
    }
  }
}

TEST(Symmetry, TurnsMovesWithTheBoard) {
  for (const Board& start : random_boards(blank_last({3, 4}), 50)) {
    for (const Symmetry symmetry : all_symmetries) {
      for (const Move move : all_moves) {
        const auto next = start.moved(move);
        EXPECT_EQ(symmetry.of(start).moved(symmetry.of(move)),
                  next ? std::optional(symmetry.of(*next)) : std::nullopt);
      }
    }
  }
}

TEST(Symmetry, NeverTakesACornerToAnEdge) {
  EXPECT_TRUE(Translation::between(blank_first(), blank_last()));
  EXPECT_FALSE(Translation::between(board("123456708"), blank_last()));
}

TEST(BoardSet, HoldsEachBoardOnce) {
  const auto boards = random_boards(blank_last(fifteen_puzzle), 5000);
  BoardSet set;
  for (const bool is_new : {true, false}) {
    for (const Board& each : boards) {
      ASSERT_EQ(set.insert(each), is_new);
    }
  }
  EXPECT_EQ(set.size(), boards.size());
}

}  // namespace
}  // namespace tilebase::test
