// Each call here would take seconds or hours if it were not stopped. None is timed: a test shows
// that a call ends early, and scripts/benchmark measures how soon.

#include "tilebase/stop.hpp"

#include <chrono>
#include <limits>
#include <thread>

#include <gmock/gmock.h>

#include "helpers/known.hpp"
#include "tilebase/oracle/population.hpp"
#include "tilebase/search/search.hpp"
#include "tilebase/support/stopping.hpp"

namespace tilebase::test {
namespace {

using namespace std::chrono_literals;

constexpr auto no_node_limit = std::numeric_limits<std::uint64_t>::max();

Stop overdue() { return Stop::after(0s); }
Board hard_board() { return board("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0"); }
Oracle fifteen_oracle() { return oracle_for(blank_last(fifteen_puzzle)); }

TEST(Stop, IsDueOnRequestOrAtItsDeadline) {
  EXPECT_FALSE(Stop().is_due());
  std::stop_source source;  // NOLINT(misc-const-correctness): only libstdc++ would allow it.
  const Stop stop = Stop{.token = source.get_token()}.within(1h);
  EXPECT_FALSE(stop.is_due());
  EXPECT_EQ(stop.within(2h).deadline, stop.deadline);
  EXPECT_TRUE(stop.within(-1s).is_due());
  EXPECT_FALSE(Stop::after(1e300s).is_due());
  source.request_stop();
  EXPECT_THROW(stop.throw_if_due(), Stopped);
}

TEST(Stop, EndsEveryLiveSearch) {
  for (std::size_t algorithm = 0; algorithm < algorithm_names.size(); ++algorithm) {
    const Board unsolvable = board("2 1 3 4/5 6 7 8/9 10 11 12/13 14 15 0");
    const SearchResult result = search(
        unsolvable, blank_last(fifteen_puzzle),
        {.algorithm = static_cast<Algorithm>(algorithm), .parity_check = false, .stop = overdue()});
    EXPECT_EQ(result.outcome, Outcome::limit);
    EXPECT_LT(result.counters.expanded, 10'000);
    EXPECT_EQ(search(board("283104765"), spiral()).moves.size(), 4);  // The pool is usable again.
  }
}

TEST(Stop, TheTimeoutOfADrawEndsALargeTableButNoSmallOne) {
  const auto draw = [](Shape shape) {
    const Oracle oracle = Tablebase().oracle(blank_last(shape));
    return draw_at_distances(oracle, {20, 20}, {.effort = {.timeout = 0s}}, [](const auto&) {});
  };
  EXPECT_THROW(draw({3, 4}), Stopped);
  EXPECT_EQ(draw(eight_puzzle).boards, 10);
}

TEST(Stop, AnotherThreadEndsASearch) {
  SearchResult result;
  {
    const std::jthread worker([&](const std::stop_token& token) {
      result = search(hard_board(), blank_last(fifteen_puzzle),
                      {.algorithm = Algorithm::ids, .max_nodes = no_node_limit, .stop = {token}});
    });
  }
  EXPECT_EQ(result.outcome, Outcome::limit);
}

TEST(Stop, AnOracleKeepsTheBoundThatItProved) {
  std::stop_source source;
  const Oracle oracle = fifteen_oracle().with_stop({source.get_token()});
  const auto stop_at_60 = [&](int bound) { return bound == 60 && source.request_stop(); };
  const Answer answer = oracle.solve(hard_board(), {.on_bound = stop_at_60});
  EXPECT_EQ(answer.outcome, Outcome::limit);
  EXPECT_EQ(answer.lower_bound, 60);
  EXPECT_EQ(answer.distance, std::nullopt);
  EXPECT_EQ(oracle.analyse(hard_board()).outcome, Outcome::limit);
}

TEST(Stop, ACallWithNoWayToSaySoThrows) {
  const Oracle large = fifteen_oracle().with_stop(overdue());
  EXPECT_THROW(static_cast<void>(large.distance(hard_board())), Stopped);
  EXPECT_THROW(static_cast<void>(large.path(hard_board())), Stopped);
  EXPECT_THROW(grade(large, hard_board(), make_claim(large, hard_board(), "U")), Stopped);
  EXPECT_THROW(Oracle::make(blank_last({3, 4}), {.stop = overdue()}), Stopped);
  EXPECT_THROW(Oracle::make(blank_last(fifteen_puzzle), {.stop = overdue()}), Stopped);
  const Oracle small = Oracle::make(spiral(), {.stop = overdue()});
  EXPECT_THROW(static_cast<void>(small.histogram()), Stopped);
  EXPECT_THROW(static_cast<void>(small.boards_at({})), Stopped);
  EXPECT_THROW(static_cast<void>(Population::solvable(spiral(), overdue()).draw(5, 1)), Stopped);
}

TEST(Stop, ALookUpIsAlwaysAnswered) {
  const Oracle oracle = oracle_for(spiral()).with_stop(overdue());
  EXPECT_EQ(oracle.distance(board("283104765")), 4);
  EXPECT_EQ(oracle.solve(board("283104765")).outcome, Outcome::solved);
}

TEST(Stop, AHeuristicIsNotCalledAgain) {
  std::stop_source source;
  int calls = 0;
  const auto heuristic = [&](const Board& /*board*/) {
    return ++calls == 3 && source.request_stop() ? 1 : 0;
  };
  EXPECT_THROW(
      check_heuristic(oracle_for(spiral({2, 3})).with_stop({source.get_token()}), heuristic),
      Stopped);
  EXPECT_EQ(calls, 3);
}

TEST(Stop, AStoppedCheckNeitherPassesNorBlamesTheSolver) {
  std::stop_source source;
  const Oracle oracle = oracle_for(spiral({2, 3})).with_stop({source.get_token()});
  int calls = 0;
  const auto solver = [&](const Board& start) {
    if (++calls == 5) {
      source.request_stop();
    }
    oracle.stop().throw_if_due();
    return oracle.path(start);
  };
  const SolverReport report = check_solver(oracle, solver, {.count = 50});
  EXPECT_EQ(calls, 5);
  EXPECT_THAT((std::array{report.checked, report.failed, report.untried}),
              testing::ElementsAre(4, 0, 46));
  EXPECT_FALSE(report.passed());
  EXPECT_THAT(describe(report), testing::HasSubstr("stopped"));
}

TEST(Stop, IsSeenByASearchWhoseCountOfNodesJumps) {
  const Stop stop = overdue();
  SearchLimit limit(no_node_limit, stop);
  EXPECT_FALSE(limit.is_reached(0));
  EXPECT_TRUE(limit.is_reached(steps_between_looks + 1));
}

TEST(Stop, ACheckTellsTheOraclesDeadlineFromItsBudget) {
  const Oracle oracle = oracle_for(spiral({2, 3}));
  const auto solver = [&](const Board& start) { return oracle.path(start); };
  constexpr std::chrono::seconds no_time(0);
  EXPECT_THAT(describe(check_solver(oracle.with_stop(Stop::after(no_time)), solver)),
              testing::HasSubstr("stopped"));
  EXPECT_THAT(describe(check_solver(oracle, solver, {.budget = no_time})),
              testing::HasSubstr("budget"));
}

}  // namespace
}  // namespace tilebase::test
