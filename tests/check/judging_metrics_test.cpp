#include <fmt/format.h>
#include <gmock/gmock.h>

#include "helpers/faulty_solvers.hpp"
#include "helpers/known.hpp"
#include "tilebase/gtest.hpp"

namespace tilebase::test {
namespace {

using testing::HasSubstr;

Grade grade_in(const Metric& metric, const char* start, std::string_view text,
               const AnswerFormat& format = {}) {
  static const Tablebase tablebase;
  const Oracle oracle = tablebase.oracle(blank_last(), metric);
  return grade(oracle, board(start), find_claim(oracle, board(start), text, format));
}

// The cheapest path of this board slides 5 and then 6.
TEST(JudgingMetrics, ReadsACostAndANumberOfMoves) {
  using enum Verdict;
  for (const auto& [text, verdict] : std::initializer_list<std::pair<const char*, Verdict>>{
           {"RD", optimal},
           {"11", optimal},
           {"10", too_short},
           {"12", too_long},
           {"Solution found at depth 2 with cost of 11.\nSteps:\nMove 5 Left\nMove 6 Up", optimal},
           {"Solution found at depth 2 with cost of 12.\nSteps:\nMove 5 Left\nMove 6 Up",
            unreadable},
           {"Solution found at depth 11 with cost of 11.\nSteps:\nMove 5 Left\nMove 6 Up",
            unreadable},
           {"found at depth 2 with cost of 11", optimal},
           {"found at depth 4 with cost of 11", wrong_end},
           {"path length: 2\ntotal cost: 11", optimal},
           {"RD\nlength: 2", optimal},
           {"RD\nlength: 11", optimal},
           {"RD\ncost: 2", unreadable},
           {"solved in 2 moves", unreadable},
           {"solved in 11 moves", unreadable},
           {"Move 5 Left (cost 5)\nMove 6 Up (cost 6)\nTotal cost: 11", optimal},
           {"1. Right, cost 5\n2. Down, cost 6\nTotal cost: 11", optimal},
           {"Move 5 Left\nCost: 5\nMove 6 Up\nCost: 11", optimal},
           {"Move 5 Left\nCost: 6\nMove 6 Up\nCost: 5\nTotal cost: 11", unreadable},
           {"Move 5 Left\nCost: 5\nMove 6 Up\nCost: 6\nTotal cost: 5", unreadable},
           {"Solution: RD. Total cost: 5 + 6 = 11", optimal},
           {"Total cost: 5 + 6 = 12", too_long},
           {"RD\ncost: 5", unreadable},
           {"RR\ncost: 11", illegal_move}}) {
    EXPECT_EQ(grade_in(Metric::tile_number(), "123405786", text).verdict, verdict) << text;
  }
}

// One move down and then two tiles at once solve this board.
TEST(JudgingMetrics, ReadsAMultiTileMoveInEveryForm) {
  for (const char* text :
       {"DRR", "DR2", "2", "found at depth 3 with cost of 2", "found at depth 2 with cost of 2",
        "DRR\n2 moves", "DRR\n3 moves", "123056478\n123456078\n123456780",
        "123056478\n123456078\n123456708\n123456780"}) {
    EXPECT_EQ(grade_in(Metric::multi_tile(), "123056478", text).verdict, Verdict::optimal) << text;
  }
  EXPECT_EQ(
      grade_in(Metric::multi_tile(), "123056478", "4 8", {.notation = Notation::number}).verdict,
      Verdict::optimal);
  EXPECT_EQ(grade_in({}, "123056478", "4 8", {.notation = Notation::number}).verdict,
            Verdict::illegal_move);
  EXPECT_EQ(grade_in(Metric::multi_tile(), "123056478", "3").verdict, Verdict::too_long);
  EXPECT_EQ(grade_in(Metric::multi_tile(), "123056478", "DRR\n4 moves").verdict,
            Verdict::unreadable);
}

TEST(JudgingMetrics, CountsTheMovesThatBeginNoOptimalPath) {
  const Grade result = grade_in(Metric::multi_tile(), "123056478", "DRUDR");
  EXPECT_EQ(result.verdict, Verdict::too_long);
  EXPECT_EQ(result.length, 5U);
  EXPECT_EQ(result.first_wasted_move, 2U);  // It stops a tile short.
  EXPECT_EQ(result.wasted_moves, 2U);
}

TEST(JudgingMetrics, NamesTheFaultsOfSolversWithCosts) {
  const Oracle oracle = Oracle::in_memory(blank_last(), Metric::tile_number());
  std::vector<std::string> hints;
  for (const FaultySolver& solver : faulty_solvers_with_costs()) {
    const SolverReport report = check_solver(oracle, solver.solve, {.count = 40, .jobs = 2});
    ASSERT_EQ(report.causes.size(), 1U) << solver.fault;
    EXPECT_EQ(report.causes[0].cause, solver.cause) << solver.fault;
    EXPECT_EQ(report.causes[0].suspects_heuristic, solver.is_nearly_right) << solver.fault;
    hints.push_back(report.hints[0]);
  }
  EXPECT_THAT(hints, testing::ElementsAre(HasSubstr("breadth-first"), HasSubstr("on generation"),
                                          HasSubstr("overestimates")));
}

TEST(JudgingMetrics, NamesTheMetricInWhichASolverIsOptimal) {
  const std::array metrics{Metric(), Metric::multi_tile(), Metric::tile_number()};
  for (const Metric& own : metrics) {
    const Oracle solver = Oracle::in_memory(blank_last(), own);
    const auto printing = [&](const Board& start) {
      const auto path = solver.path(start);
      return path ? fmt::format("path: {}\ncost: {}", to_string(*path), own.length(start, *path))
                  : "unsolvable";
    };
    for (const Metric& asked : metrics) {
      const Oracle oracle = Oracle::in_memory(blank_last(), asked);
      for (const SolverReport& report :
           {check_solver(oracle, printing, {.count = 200}),
            check_solver(oracle, std::bind_front(&Oracle::path, solver), {.count = 200})}) {
        ASSERT_EQ(report.causes.size(), own == asked ? 0U : 1U) << report;
        EXPECT_TRUE(own == asked ? report.passed() : report.causes[0].setting.metric == own)
            << report;
      }
    }
  }
}

TEST(JudgingMetrics, ATimeoutIsAHangOnlyWhereNoSearchIsNeeded) {
  const Oracle oracle = Oracle::in_memory(blank_last(), Metric::tile_number());
  const Oracle& fewest = oracle_for(blank_last());
  const auto hints_for = [&](const Oracle& solver, auto times_out) {
    const auto solve = [&](const Board& start) {
      return times_out(fewest.distance(start).value_or(0))
                 ? Claim{.kind = Claim::Kind::timeout}
                 : make_claim(oracle, start, solver.path(start));
    };
    return check_solver(oracle, solve, {.count = 400}).hints;
  };
  EXPECT_THAT(hints_for(fewest, [](int moves) { return moves > 25; }),
              testing::ElementsAre(HasSubstr("breadth-first"), HasSubstr("hash set")));
  EXPECT_THAT(hints_for(oracle, [](int moves) { return moves == 1; }),
              testing::Contains(HasSubstr("hangs")));
}

TEST(JudgingMetrics, AHeuristicIsHeldToTheCostOfEachMove) {
  const auto manhattan = [](const Board& each) {
    return estimate(Heuristic::manhattan, each, blank_last());
  };
  const auto report =
      check_heuristic(Oracle::in_memory(blank_last(), Metric::multi_tile()), manhattan);
  EXPECT_THAT(report.counterexample.value(), testing::FieldsAre(testing::_, 1, 2));
  EXPECT_THAT(report.likely_cause, HasSubstr("another metric: this is manhattan in single-tile"));

  // The last move is right or down, so only the price of a move down makes this one fall too fast.
  const auto is_not_home = [](const Board& each) { return each == blank_last() ? 0 : 3; };
  const auto drops = [&](const char* metric) {
    return check_heuristic(Oracle::in_memory(blank_last(), Metric::parse(metric)), is_not_home)
        .inconsistent_moves;
  };
  EXPECT_EQ(drops("directions:U1,D3,L1,R3"), 0U);
  EXPECT_EQ(drops("directions:U3,D1,L3,R3"), 1U);
}

}  // namespace
}  // namespace tilebase::test
