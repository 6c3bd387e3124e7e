#include "tilebase/check/grade.hpp"

#include <gmock/gmock.h>

#include "helpers/known.hpp"
#include "tilebase/gtest.hpp"
#include "tilebase/support/random.hpp"

namespace tilebase::test {
namespace {

using testing::HasSubstr;

Grade graded(const char* start, const char* answer, const AnswerFormat& format = {}) {
  return grade(oracle_for(spiral()), board(start),
               find_claim(oracle_for(spiral()), board(start), answer, format));
}

TEST(Grade, GivesEachVerdict) {
  EXPECT_EQ(graded("283104765", "ULDR").verdict, Verdict::optimal);
  EXPECT_EQ(graded("283104765", " 4\n").verdict, Verdict::optimal);
  EXPECT_EQ(graded("283104765", "ULDRUD").verdict, Verdict::too_long);
  EXPECT_EQ(graded("283104765", "18446744073709551615").verdict, Verdict::too_long);
  EXPECT_EQ(graded("283104765", "3").verdict, Verdict::too_short);
  EXPECT_EQ(graded("283104765", "UU").verdict, Verdict::illegal_move);
  EXPECT_EQ(graded("283104765", "ULDRU").verdict, Verdict::wrong_end);
  EXPECT_EQ(graded("283104765", "Unsolvable").verdict, Verdict::false_unsolvable);
  EXPECT_EQ(graded("283104765", "four").verdict, Verdict::unreadable);
  EXPECT_EQ(graded("123456780", "0").verdict, Verdict::false_solvable);
  EXPECT_EQ(graded("123456780", "unsolvable").verdict, Verdict::optimal);
  EXPECT_EQ(graded("123804765", "[]").verdict, Verdict::optimal);
}

TEST(Grade, ATileThatIsNotBesideTheBlankIsAnIllegalMove) {
  const Grade result = graded("283104765", "8 7 1", {.notation = Notation::number});
  EXPECT_EQ(result.first_illegal_move, 2);
  EXPECT_EQ(result.distance_left, 3);
  EXPECT_EQ(result.length, 3);
}

TEST(Grade, ALoneNumberIsSettledByTheKindOfAnswer) {
  EXPECT_EQ(graded("123840765", "4", {.notation = Notation::number}).verdict, Verdict::optimal);
  EXPECT_EQ(
      graded("123840765", "1", {.kind = AnswerKind::length, .notation = Notation::number}).verdict,
      Verdict::optimal);
  EXPECT_EQ(graded("123840765", "1", {.kind = AnswerKind::moves}).verdict, Verdict::unreadable);
}

TEST(Grade, ReadsAPathOfBoards) {
  const auto verdict = [](const char* answer) {
    return graded("023184765", answer, {.kind = AnswerKind::boards}).verdict;
  };
  EXPECT_EQ(verdict("Step 1:\n1 2 3\n_ 8 4\n7 6 5\nStep 2:\n1 2 3\n8 _ 4\n7 6 5\n2\n"),
            Verdict::optimal);
  EXPECT_EQ(verdict("023184765\n023184765\n123084765\n123804765"), Verdict::optimal);
  EXPECT_EQ(verdict("123804765\n123084765\n023184765"), Verdict::optimal);
  EXPECT_EQ(verdict("023184765\n123804765"), Verdict::illegal_move);
  EXPECT_EQ(verdict("done"), Verdict::unreadable);
}

TEST(Grade, BisectionFindsWhatAScanWould) {
  const Oracle oracle = oracle_for(spiral());
  Random random(7);
  for (const Board& start : random_boards(spiral(), 500)) {
    Path path = oracle.path(start).value();
    path.resize(random.below(path.size() + 1));
    for (auto extra = random.below(6); extra > 0; --extra) {
      path.push_back(all_moves.at(random.below(4)));
    }
    const auto boards = replay(start, path);
    std::vector<std::uint64_t> wasted;
    for (std::size_t i = 1; i < boards.size(); ++i) {
      if (oracle.distance(boards[i]) > oracle.distance(boards[i - 1])) {
        wasted.push_back(i);
      }
    }
    const Grade result = grade(oracle, start, make_claim(oracle, start, path));
    ASSERT_EQ(result.wasted_moves, wasted.size());
    ASSERT_EQ(result.first_wasted_move,
              wasted.empty() ? std::nullopt : std::optional(wasted.front()));
  }
}

TEST(Matchers, TakeAnyFormOfAnswerAndExplainAFailure) {
  const Board start = board("283104765");
  const auto matcher = SolvesOptimally(oracle_for(spiral()), start);
  EXPECT_THAT("ULDR", matcher);
  EXPECT_THAT(std::string("up left down right"), matcher);
  EXPECT_THAT(4, matcher);
  EXPECT_THAT(std::optional<int>(), testing::Not(matcher));
  testing::StringMatchResultListener listener;
  EXPECT_FALSE(testing::ExplainMatchResult(matcher, std::string("ULRLDR"), &listener));
  EXPECT_THAT(listener.str(), testing::AllOf(HasSubstr("too-long"), HasSubstr("2 8 3"),
                                             HasSubstr("ULDR"), HasSubstr("move 3 (R)")));
}

TEST(Grade, AClaimWithNoLengthIsJudgedByItsMoves) {
  const Oracle oracle = oracle_for(spiral());
  const Board start = board("283104765");
  Claim claim;
  claim.moves = oracle.path(start).value();
  EXPECT_EQ(grade(oracle, start, claim).verdict, Verdict::optimal);
  claim.moves = {Move::up, Move::up, Move::up};
  const Grade illegal = grade(oracle, start, claim);
  EXPECT_EQ(illegal.length, 3);
  EXPECT_EQ(illegal.first_illegal_move, 2);
}

TEST(Grade, ExplainsAGradeThatIsNotTheClaims) {
  for (const std::uint64_t move : {0U, 1U, 2U, 1000U}) {
    const Grade other{
        .verdict = Verdict::illegal_move, .first_illegal_move = move, .first_wasted_move = move};
    EXPECT_THAT(explain(oracle_for(spiral()), board("283104765"), {}, other),
                testing::HasSubstr("move " + std::to_string(move)));
  }
}

}  // namespace
}  // namespace tilebase::test
