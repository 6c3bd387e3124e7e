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
  EXPECT_THAT(tilebase::check_solver(oracle, mine, {.count = 300}), tilebase::Passes());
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
  EXPECT_LE(answer.lower_bound, 72);  // The bound that was proved in that time.
}

TEST(MySolver, CountsARowAsOneMove) {
  const auto metric = tilebase::Metric::parse("multi-tile");
  const auto oracle = tilebase::Oracle::in_memory(tilebase::blank_last(), metric);
  const auto start = tilebase::Board::parse("123056478");
  EXPECT_EQ(oracle.distance(start), 2);
  EXPECT_EQ(metric.length(start, oracle.path(start).value()), 2);
}

TEST(MyHeuristic, GuidesWeightedAStar) {
  const auto goal = tilebase::blank_last({5, 5});
  const auto start = tilebase::replay(goal, tilebase::parse_moves("ULULDRUULL", goal).moves).back();
  const auto mine = [&](const tilebase::Board& board) {
    return tilebase::estimate(tilebase::Heuristic::manhattan, board, goal);
  };
  const auto result = tilebase::search(start, goal, {.user_heuristic = mine, .weight = 1.5});
  EXPECT_LE(result.moves.size(), 1.5 * tilebase::Oracle::live(goal).distance(start).value());
}

TEST(MyDatabase, AnswersForManyGoals) {
  tilebase::build_database("mine.db", {.goals = {tilebase::blank_last({2, 4})}});
  EXPECT_FALSE(tilebase::verify_database("mine.db").first_fault());

  // With {.database = tilebase::find_database()} it opens the default one, if there is one.
  const tilebase::Tablebase tablebase({.database = "mine.db"});
  for (const tilebase::NamedGoal& named : tilebase::named_goals) {
    const tilebase::Oracle oracle = tablebase.oracle(named.board({4, 2}));
    EXPECT_EQ(tilebase::GoalStatistics(oracle).states, 20'160);
    for (const auto& board : tilebase::Population::at_distances(oracle, {20, 20}).draw(5, 1)) {
      EXPECT_EQ(oracle.distance(board), 20);
    }
  }
}

TEST(LargeBoard, GetsAPathAndBothBounds) {
  const auto oracle = tilebase::Oracle::live(tilebase::blank_last({7, 7}));
  const auto start = tilebase::Population::solvable(oracle.goal()).draw(1, 1).front();
  const tilebase::Bounds bounds = oracle.near_optimal(start, {.max_nodes = 100'000});
  EXPECT_TRUE(tilebase::leads_to(start, bounds.found_moves, oracle.goal()));
  EXPECT_LT(bounds.lower_bound, bounds.upper_bound());
}

TEST(MyInput, GetsAdviceInMyOwnWords) {
  try {
    tilebase::Board::parse("1 2 3 4 5 6 7 8 9");
    FAIL();
  } catch (const tilebase::InputError& error) {
    EXPECT_EQ(error.code(), tilebase::ErrorCode::no_blank);
    EXPECT_EQ(error.facts().at("tile"), "9");
  }
}
