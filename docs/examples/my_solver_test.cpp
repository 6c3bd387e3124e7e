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

TEST(HardBoard, IsGivenUpInTime) {
  const auto hard = tilebase::Board::parse("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0");
  const auto oracle = tilebase::Oracle::in_memory(tilebase::blank_last(hard.shape()));
  const auto stop = tilebase::Stop::after(std::chrono::milliseconds(10));
  const tilebase::Answer answer = oracle.with_stop(stop).solve(hard);
  EXPECT_EQ(answer.outcome, tilebase::Outcome::limit);
  EXPECT_LE(answer.distance, 72);  // The bound that was proved in that time.
}
