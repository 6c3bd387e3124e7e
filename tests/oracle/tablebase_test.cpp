#include "tilebase/oracle/tablebase.hpp"

#include <gmock/gmock.h>

#include "helpers/known.hpp"
#include "tilebase/gtest.hpp"
#include "tilebase/oracle/table_cache.hpp"
#include "tilebase/support/random.hpp"
#include "tilebase/table/compact_table.hpp"

namespace tilebase::test {
namespace {

TEST(CompactTable, GivesThePathsOfTheFullOne) {
  for (const Board& goal : {spiral(), blank_last({3, 2}), board("1 2/0 3/4 5/6 7")}) {
    const CompactTable compact(goal, {});
    for (const Board& start : random_boards(goal, 2000)) {
      ASSERT_EQ(compact.path(start.packed()), oracle_for(goal).path(start));
    }
  }
  EXPECT_EQ(CompactTable(blank_last(), {}).path(board("213456780").packed()), std::nullopt);
}

TEST(TableCache, LetsGoOfWhatWasUsedLongestAgo) {
  struct Contents {
    std::size_t bytes = 10;
    [[nodiscard]] std::size_t held() const { return bytes; }
  };
  TableCache cache(nullptr, {.max_bytes = 20});
  const auto get = [&](const KnownTable& table) {
    return cache.get<Contents>(table, TableForm::full, 0, {},
                               [] { return std::make_shared<Contents>(); });
  };
  const KnownTable first({blank_last()}, Source::memory);
  const KnownTable second({blank_first()}, Source::memory);
  const KnownTable third({spiral()}, Source::memory);
  const std::weak_ptr kept = get(first);
  const std::weak_ptr dropped = get(second);
  EXPECT_EQ(get(first), kept.lock());
  EXPECT_TRUE(get(third));
  EXPECT_TRUE(dropped.expired());
  EXPECT_FALSE(kept.expired());
  EXPECT_TRUE(get(second));
}

TEST(DistanceSource, LiveSearchAgreesWithTheOtherKinds) {
  Random random(3);
  for (const Board& goal : {spiral(), blank_last(fifteen_puzzle)}) {
    const Oracle live = Oracle::live(goal);
    for (int moves = 0; moves < 50; ++moves) {
      const Board start = scrambled(goal, moves, random);
      const Analysis expected = oracle_for(goal).analyse(start, 10);
      const Analysis found = live.analyse(start, 10);
      EXPECT_EQ(live.distance(start), expected.distance);
      EXPECT_EQ(live.path(start), expected.solutions.front());
      EXPECT_EQ(found.solution_count, expected.solution_count);
      EXPECT_EQ(found.solutions, expected.solutions);
    }
  }
}

TEST(DistanceSource, EverySizeGetsAProofOrABound) {
  const Tablebase tablebase;
  for (const Shape shape : {fifteen_puzzle, Shape(3, 5), Shape(5, 5), Shape(30, 40)}) {
    const Board goal = blank_last(shape);
    const Oracle oracle = tablebase.oracle(goal);
    const Board near = follow_path(goal, parse_moves("ULULDR", goal).moves).board;
    EXPECT_EQ(oracle.distance(near), 6);
    EXPECT_THAT("LURDRD", SolvesOptimally(oracle, near));
    EXPECT_THROW(static_cast<void>(oracle.histogram()), InputError);

    std::vector<int> tiles = goal.tiles();
    std::swap(tiles[0], tiles[1]);
    EXPECT_EQ(oracle.distance(Board::from_tiles(shape, tiles)), std::nullopt);

    Random random(4);
    const Board far = scrambled(goal, 20'000, random);
    const Answer bound = oracle.measure(far, {.max_nodes = 50});
    EXPECT_EQ(bound.outcome, Outcome::limit);
    EXPECT_GE(bound.lower_bound, estimate(Heuristic::manhattan, far, goal));
    EXPECT_EQ(oracle.analyse(far, 0, {.max_nodes = 50}).outcome, Outcome::limit);
  }
}

TEST(DistanceSource, ALiveBoundNeverPassesTheDistance) {
  const Oracle live = Oracle::live(spiral());
  for (const Board& start : random_boards(spiral(), 300)) {
    EXPECT_LE(live.measure(start, {.max_nodes = 200}).lower_bound,
              oracle_for(spiral()).distance(start));
  }
  const Oracle stopped = Oracle::live(spiral({5, 5})).with_stop(Stop::after({}));
  Random random(5);
  EXPECT_THROW(static_cast<void>(stopped.distance(scrambled(stopped.goal(), 5000, random))),
               Stopped);
}

TEST(Tablebase, ANearBoardOfTwelveCellsNeedsNoTable) {
  const Tablebase tablebase({.on_compute = [](const Board& /*goal*/) { ADD_FAILURE(); }});
  const Board goal = spiral({3, 4});
  const Oracle oracle = tablebase.oracle(goal);
  Random random(1);
  for (int i = 0; i < 20; ++i) {
    const Board start = scrambled(goal, 25, random);
    EXPECT_THAT(search(start, goal, {.algorithm = Algorithm::bfs}), SolvesOptimally(oracle, start));
    EXPECT_EQ(oracle.analyse(start).distance, oracle.distance(start));
  }
}

// The first boards are searched live, and the later ones are looked up in a full table for the
// first goal, and in a compact one for the second.
TEST(SlowTablebase, EveryWayToProveATwelveCellBoardGivesTheSamePath) {
  int computed = 0;
  const Tablebase tablebase({.on_compute = [&](const Board& /*goal*/) { ++computed; }});
  Random random(2);
  for (const Board& goal : {spiral({2, 6}), blank_first({3, 4})}) {
    const Oracle lazy = tablebase.oracle(goal);
    const Oracle full = Oracle::in_memory(goal);
    const int before = computed;
    for (int i = 0; i < 2000; ++i) {
      EXPECT_TRUE(i > 100 || computed == before);
      const Board start = scrambled(goal, i / 3, random);
      ASSERT_EQ(lazy.path(start), full.path(start));
      ASSERT_EQ(lazy.distance(start), full.distance(start));
    }
    EXPECT_EQ(computed, before + 1);
  }
}

TEST(SlowTablebase, AHardBoardGetsTheFullPatternsAndTheSameAnswerEachTime) {
  const Board hard = board("0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1");
  const Oracle oracle = Oracle::in_memory(blank_last(fifteen_puzzle));
  std::vector<int> bounds;
  const Answer first =
      oracle.solve(hard, {.on_bound = [&](int bound) { bounds.push_back(bound); }});
  EXPECT_EQ(first.distance, 78);
  EXPECT_TRUE(leads_to(hard, first.found_moves, oracle.goal()));
  EXPECT_EQ(std::ranges::adjacent_find(bounds, std::greater_equal()), bounds.end());
  EXPECT_EQ(oracle.solve(hard).found_moves, first.found_moves);
  EXPECT_EQ(oracle.distance(hard), 78);
}

auto throws_code(ErrorCode code) {
  return testing::Throws<Error>(testing::Property(&Error::code, code));
}

TEST(LiveOracle, HasNoListOfBoardsAndStillJudgesASolver) {
  const Oracle live = Oracle::live(blank_last({2, 3}));
  EXPECT_FALSE(live.is_complete());
  EXPECT_THAT([&] { return live.histogram(); }, throws_code(ErrorCode::no_complete_table));
  const auto solver = [](const Board& start) { return oracle_for(blank_last({2, 3})).path(start); };
  EXPECT_THAT(check_solver(live, solver, {.count = 20}), Passes());
}

// The blank winds through the rows, so each move takes another tile one step from its place.
TEST(LiveOracle, GivesUpAtOnceOnAPathThatIsTooLong) {
  const Board goal = blank_first({50, 50});
  Path snake;
  for (int row = 0; row < 41; ++row) {
    snake.insert(snake.end(), 49, row % 2 == 0 ? Move::right : Move::left);
    snake.push_back(Move::down);
  }
  const Answer answer = Oracle::live(goal).solve(follow_path(goal, snake).board);
  EXPECT_EQ(answer.outcome, Outcome::limit);
  EXPECT_EQ(answer.lower_bound, 2050);
}

TEST(Tablebase, MayBeAskedForAnOracleWhileItAnnouncesATable) {
  std::optional<Tablebase> tablebase;
  std::optional<int> inner;
  tablebase = Tablebase({.on_compute = [&](const Board& goal) {
    if (goal.shape() == eight_puzzle) {
      inner = tablebase->oracle(blank_last({2, 2})).distance(board("1 2/0 3"));
    }
  }});
  EXPECT_EQ(tablebase->oracle(blank_last()).distance(board("867254301")), 31);
  EXPECT_EQ(inner, 1);
}

}  // namespace
}  // namespace tilebase::test
