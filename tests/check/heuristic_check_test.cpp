#include <cmath>

#include <gmock/gmock.h>

#include "helpers/known.hpp"
#include "tilebase/gtest.hpp"

namespace tilebase::test {
namespace {

using testing::HasSubstr;
using testing::Not;

HeuristicReport judged(const std::function<double(const Board&)>& heuristic) {
  return check_heuristic(oracle_for(blank_last()), heuristic);
}

int manhattan(const Board& each) {
  static const Board goal = blank_last();
  return estimate(Heuristic::manhattan, each, goal);
}

int blank_steps(const Board& each) { return eight_puzzle.steps_between(each.blank(), Cell{8}); }

int conflicting_pairs(const Board& each) {
  const auto tiles = each.tiles();
  int pairs = 0;
  for (int a = 0; a < 9; ++a) {
    for (int b = a + 1; b < 9; ++b) {
      const int x = tiles[a] - 1;
      const int y = tiles[b] - 1;
      const bool row = a / 3 == b / 3 && x / 3 == a / 3 && y / 3 == a / 3;
      const bool column = a % 3 == b % 3 && x % 3 == a % 3 && y % 3 == a % 3;
      pairs += y >= 0 && x > y && (row || column) ? 1 : 0;
    }
  }
  return pairs;
}

TEST(CheckHeuristic, CountsAndNamesACountedBlank) {
  const auto misplaced = judged([](const Board& b) {
    return estimate(Heuristic::misplaced, b, blank_last()) + std::min(blank_steps(b), 1);
  });
  EXPECT_EQ(misplaced.overestimates, 78);
  EXPECT_DOUBLE_EQ(misplaced.mean, 8);
  EXPECT_THAT(misplaced.likely_cause, HasSubstr("the blank is counted"));
  const auto report = judged([](const Board& b) { return manhattan(b) + blank_steps(b); });
  EXPECT_EQ(report.overestimates, 4650);
  EXPECT_THAT(report.counterexample.value(), testing::FieldsAre(testing::_, 1, 2));
  EXPECT_THAT(report, Not(IsAdmissible()));
}

TEST(CheckHeuristic, FindsTheSevenBoardsOfPairwiseConflicts) {
  const auto report =
      judged([](const Board& b) { return manhattan(b) + (2 * conflicting_pairs(b)); });
  EXPECT_EQ(report.overestimates, 7);
  EXPECT_THAT(report.likely_cause, HasSubstr("pair"));
}

TEST(CheckHeuristic, TakesFractions) {
  EXPECT_THAT(judged([](const Board& b) { return manhattan(b) * 0.1 * 10; }), IsConsistent());
  EXPECT_THAT(judged([](const Board& b) { return manhattan(b) * 1.01; }).likely_cause,
              HasSubstr("times 1.01"));
  EXPECT_THROW(judged([](const Board&) { return std::nan(""); }), InputError);
}

TEST(CheckHeuristic, TellsInconsistentFromInadmissible) {
  const auto report =
      judged([](const Board& b) { return b.blank() == Cell{4} ? 0 : manhattan(b); });
  EXPECT_THAT(report, testing::AllOf(IsAdmissible(), Not(IsConsistent())));
  EXPECT_EQ(report.inconsistency.value().after.estimate, 0);
  EXPECT_EQ(report.likely_cause, "");
}

TEST(CheckHeuristic, SaysWhichBuiltInHeuristicsItNeverFallsBelow) {
  const HeuristicReport report = judged(manhattan);
  EXPECT_THAT(report.dominates, testing::ElementsAre(Heuristic::misplaced, Heuristic::manhattan));
  EXPECT_NEAR(report.mean_error, report.mean_distance - 14, 1e-9);
  EXPECT_THAT(report.by_distance.at(1), testing::FieldsAre(1, 2, 1, 0));
  const HeuristicReport lower = judged([](const Board& b) { return manhattan(b) - 1; });
  EXPECT_THAT(lower.dominates, testing::IsEmpty());
  EXPECT_EQ(lower.negative, 1);
}

TEST(CheckHeuristic, ASampleOfTheFifteenPuzzleShowsTheUsualFaults) {
  const Board goal = blank_last(fifteen_puzzle);
  const auto with_blank = [&](int share) {
    return check_heuristic(Oracle::live(goal),
                           [&](const Board& b) {
                             return estimate(Heuristic::manhattan, b, goal) +
                                    (share * goal.shape().steps_between(b.blank(), goal.blank()));
                           },
                           {.count = 12, .threads = 2});
  };
  const HeuristicReport sound = with_blank(0);
  EXPECT_TRUE(sound.consistent());
  EXPECT_FALSE(sound.exhaustive);
  EXPECT_THAT(describe(sound), HasSubstr("not a proof"));
  const HeuristicReport faulty = with_blank(1);
  EXPECT_EQ(faulty.counterexample.value().distance, 1);
  EXPECT_THAT(faulty.likely_cause, HasSubstr("the blank is counted"));
}

TEST(CheckHeuristic, JudgesTheMovesRoundAGivenBoard) {
  const Board given = board("867254301");
  const HeuristicReport report =
      check_heuristic(oracle_for(blank_last()), [&](const Board& b) { return b == given ? 31 : 0; },
                      {.boards = {given, board("213456780")}});
  EXPECT_TRUE(report.admissible());
  EXPECT_EQ(report.boards, 4);
  EXPECT_EQ(report.inconsistent_moves, 3);
}

}  // namespace
}  // namespace tilebase::test
