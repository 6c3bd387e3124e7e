#include "my_solver.hpp"

#include <tilebase/gtest.hpp>

TEST(MyAStar, IsOptimal) {
  const auto goal = tilebase::Board::parse("123804765");
  const auto start = tilebase::Board::parse("283104765");
  const auto oracle = tilebase::Oracle::in_memory(goal);
  EXPECT_EQ(oracle.distance(start), 4);
  EXPECT_THAT("ULDR", tilebase::SolvesOptimally(oracle, start));
}

TEST(MySolver, IsOptimalOnChosenBoards) {
  const auto oracle = tilebase::Oracle::in_memory(tilebase::blank_last());
  const auto mine = [](const tilebase::Board& board) { return solve(to_string(board)); };
  EXPECT_THAT(tilebase::check_solver(oracle, mine, {.count = 40}), tilebase::Passes());
}

TEST(MyHeuristic, IsAdmissibleOnEveryBoard) {
  const auto oracle = tilebase::Oracle::in_memory(tilebase::blank_last());
  const auto mine = [](const tilebase::Board& board) { return board.tiles()[0] == 1 ? 0 : 1; };
  EXPECT_THAT(tilebase::check_heuristic(oracle, mine), tilebase::IsAdmissible());
}
