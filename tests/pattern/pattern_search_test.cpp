// The search is the same for every shape, so most of these run it where a complete table can check
// it.

#include <set>

#include <gmock/gmock.h>

#include "helpers/known.hpp"
#include "pattern/helpers.hpp"
#include "tilebase/gtest.hpp"
#include "tilebase/pattern/choice.hpp"
#include "tilebase/support/ranges.hpp"

namespace tilebase::test {
namespace {

constexpr std::uint64_t always_split = 1;

TEST(PatternSearch, AgreesWithACompleteTable) {
  for (const Board& goal : {blank_last({3, 2}), blank_first(), spiral(),
                            blank_last().after(Move::left), blank_last({4, 2}), spiral({5, 2})}) {
    const ComputedPatterns patterns(runs_of(3, goal));
    const Oracle oracle = oracle_for(goal);
    for (const Board& start : random_boards(goal, 300)) {
      const Proof proof = patterns.prove(start);
      ASSERT_EQ(proof.distance, oracle.distance(start)) << start;
      ASSERT_THAT(proof.found_moves, SolvesOptimally(oracle, start));
    }
    EXPECT_TRUE(patterns.prove(goal).distance);
  }
}

// The patterns are so many and so weak that the search is long enough to use its cache of slides.
TEST(PatternSearch, AgreesWithACompleteTableOnTheFarthestBoards) {
  const Board goal = blank_last({5, 2});
  const ComputedPatterns patterns(runs_of(2, goal));
  const Oracle oracle = oracle_for(goal);
  std::uint64_t expanded = 0;
  for (const Board& start : oracle.boards_at({.least = 54})) {
    const Proof proof = patterns.prove(start, {.threads = 2}, 200'000);
    ASSERT_THAT(proof.found_moves, SolvesOptimally(oracle, start));
    if (expanded += proof.expanded; expanded > 2'000'000) {
      return;
    }
  }
  FAIL() << "only " << expanded << " nodes";
}

TEST(PatternSearch, GivesThePathsThatAreWanted) {
  const Board goal = blank_last({4, 2});
  const ComputedPatterns patterns(runs_of(3, goal));
  const auto first_moves = [](const std::vector<Path>& paths) {
    const auto moves = each_of(paths, [](const Path& path) { return path.at(0); });
    return std::set(moves.begin(), moves.end());
  };
  for (const Board& start : random_boards(goal, 40)) {
    const std::vector<Path> all = oracle_for(goal).analyse(start, 1000).solutions;
    for (const std::uint64_t split : {usual_least_to_split, always_split}) {
      const auto paths_for = [&](WantedPaths wanted) {
        std::vector<Path> paths;
        const auto keep = [&](const Path& path) { paths.push_back(path); };
        EXPECT_TRUE(patterns.prove(start, {.threads = 3}, split, {0, keep, wanted}).distance);
        std::ranges::sort(paths);
        return paths;
      };
      ASSERT_EQ(paths_for(WantedPaths::all), all) << start;
      ASSERT_EQ(paths_for(WantedPaths::first).front(), all.front()) << start;
      ASSERT_EQ(first_moves(paths_for(WantedPaths::first_moves)), first_moves(all)) << start;
    }
  }
}

// The later split leaves time to turn round first.
TEST(PatternSearch, ASplitSearchIsOptimalAndTheSameOnAnyNumberOfThreads) {
  const Board goal = blank_last({5, 2});
  const ComputedPatterns patterns(runs_of(3, goal));
  for (const Board& start : random_boards(goal, 30)) {
    for (const std::uint64_t split : {always_split, std::uint64_t{5000}}) {
      const Proof alone = patterns.prove(start, {}, split);
      ASSERT_THAT(alone.found_moves, SolvesOptimally(oracle_for(goal), start));
      ASSERT_EQ(patterns.prove(start, {.threads = 3}, split).found_moves, alone.found_moves)
          << start;
    }
  }
}

TEST(PatternSearch, ChoosesPartitionsAndFindsTheSamePaths) {
  const Board goal = blank_last({5, 2});
  std::vector<Partition> partitions;
  for (const int length : {2, 3, 4}) {
    std::ranges::copy(runs_of(length, goal).partitions, std::back_inserter(partitions));
  }
  const ComputedPatterns patterns(PatternSet::of(goal, partitions));
  ASSERT_GT(patterns.databases.patterns.size(), chosen_patterns);
  for (const Board& start : random_boards(goal, 12)) {
    constexpr std::uint64_t split = 2000;
    std::vector<Path> paths;
    const auto keep = [&](const Path& path) { paths.push_back(path); };
    ASSERT_TRUE(patterns.prove(start, {}, split, {0, keep}).distance);
    std::ranges::sort(paths);
    ASSERT_EQ(paths, oracle_for(goal).analyse(start, 1000).solutions) << start;
    ASSERT_EQ(patterns.prove(start, {.threads = 3}, split).found_moves,
              patterns.prove(start, {}, split).found_moves);
  }
}

TEST(PatternSearch, TheBestPartitionIsTheOneThatSeesTheBoardsConflict) {
  const Board goal = blank_first(eight_puzzle);
  const Partition rows{0b000'000'110, 0b000'111'000, 0b111'000'000};
  const Partition columns{0b001'001'000, 0b010'010'010, 0b100'100'100};
  const ComputedPatterns patterns(PatternSet::of(goal, {rows, columns}));
  for (const auto& [text, best] : {std::pair("012354876", rows), std::pair("018375642", columns)}) {
    const std::vector<Position> sample{{board(text), goal}};
    EXPECT_THAT(best_partitions(patterns.databases, sample, {}).front(),
                testing::UnorderedElementsAreArray(best));
  }
}

TEST(PatternSearch, ReachesAGoalNearTheTablesOwn) {
  const ComputedPatterns patterns(runs_of(4, blank_first()));
  const Board target = blank_first().after(Move::right).after(Move::down);
  for (const Board& start : random_boards(target, 100)) {
    ASSERT_THAT(patterns.search.prove({start, target, 2}, {}).found_moves,
                SolvesOptimally(oracle_for(target), start));
  }
}

TEST(PatternSearch, ALimitOfNodesIsKeptAndLeavesAProvedBound) {
  const Board goal = blank_last({5, 2});
  const ComputedPatterns patterns(runs_of(3, goal));
  const Board start = oracle_for(goal).boards_at({.least = 55}).front();
  int bound = 0;
  for (const std::uint64_t limit : {0, 1, 100, 10'000}) {
    const Proof proof = patterns.prove(start, {.max_nodes = limit, .threads = 3}, always_split);
    EXPECT_FALSE(proof.distance);
    EXPECT_LE(proof.expanded, limit);
    EXPECT_THAT(proof.lower_bound, testing::AllOf(testing::Ge(bound), testing::Le(55)));
    bound = proof.lower_bound;
  }
  EXPECT_EQ(patterns.prove(start, {.longest = 48}).lower_bound, 49);
}

TEST(PatternSearch, AStopBetweenThreadsLeavesAProvedBound) {
  const Board goal = blank_last({5, 2});
  const ComputedPatterns patterns(runs_of(2, goal));
  std::stop_source source;
  const auto stop_one_pass_early = [&](int bound) { bound == 53 && source.request_stop(); };
  const Proof proof = patterns.prove(
      oracle_for(goal).boards_at({.least = 55}).front(),
      {.on_bound = stop_one_pass_early, .threads = 3, .stop = {.token = source.get_token()}},
      always_split);
  EXPECT_FALSE(proof.distance);
  EXPECT_EQ(proof.lower_bound, 53);
}

TEST(PatternSearch, WrongBitsEndTheSearch) {
  const PatternSet set = runs_of(4, blank_first());
  Buffer bytes = compute_patterns(set);
  std::ranges::fill(bytes.as(), 0x5A);
  const PatternDatabases tables(set, TableBytes(std::move(bytes)));
  EXPECT_THROW(static_cast<void>(PatternSearch(tables).prove({board("806547231"), set.goal}, {})),
               DatabaseError);
}

/// Gives the tables as if they were stored, and calls `on_read` before each chunk.
TableBytes as_if_stored(const PatternSet& set, const std::function<void()>& on_read) {
  const auto bytes = std::make_shared<Buffer>(compute_patterns(set));
  const auto read = [=](std::size_t first, std::span<std::uint8_t> chunks) {
    on_read();
    std::ranges::copy(bytes->as().subspan(first * chunk_bytes, chunks.size()), chunks.begin());
  };
  return {bytes->size(), {.read = read, .report_damage = {}}};
}

// A second buffer beside the first would need twice the memory for a moment.
TEST(TableBytes, KeepsItsBufferUnlessItIsToHoldLess) {
  TableBytes bytes(3 * chunk_bytes, {});
  const std::uint8_t* const before = bytes.data();
  bytes.keep_only(bytes.size());
  EXPECT_EQ(bytes.data(), before);
  bytes.keep_only(chunk_bytes + 1);
  EXPECT_EQ(bytes.size(), 2 * chunk_bytes);
  EXPECT_TRUE(bytes.has_room());
}

// The root is looked up first, so what follows happens in the middle of a batch.
TEST(PatternSearch, AFaultOrAStopMayComeWhileItReads) {
  const PatternSet set = quick_patterns(blank_first(fifteen_puzzle));
  const Endpoints ends{korf100().front().board, set.goal};
  for (const bool is_fault : {true, false}) {
    std::stop_source source;
    bool is_searching = false;
    const PatternDatabases tables(set, as_if_stored(set, [&] {
                                    if (is_searching && is_fault) {
                                      throw DatabaseError(ErrorCode::database_damaged,
                                                          "a bad chunk");
                                    }
                                    is_searching&& source.request_stop();
                                  }));
    const Effort effort{.on_bound = [&](int /*bound*/) { is_searching = true; },
                        .stop = {.token = source.get_token()}};
    if (is_fault) {
      EXPECT_THROW(static_cast<void>(PatternSearch(tables).prove(ends, effort)), DatabaseError);
      EXPECT_FALSE(tables.bytes().is_whole());
    } else {
      EXPECT_FALSE(PatternSearch(tables).prove(ends, effort).distance);
    }
  }
}

TEST(PatternSearch, BeamsEndOnAnOptimalPathIfNothingLimitsThem) {
  const Board goal = blank_last({4, 2});
  const ComputedPatterns patterns(runs_of(3, goal));

  for (const Board& start : random_boards(goal, 30)) {
    const int distance = oracle_for(goal).distance(start).value();
    // The second known path is longer than a search has room for.
    for (const int known : {distance + 2, distance + 1000}) {
      ASSERT_THAT(patterns.search.shorter_path({start, goal}, known, {}, 0),
                  SolvesOptimally(oracle_for(goal), start));
    }
    ASSERT_THAT(patterns.search.shorter_path({start, goal}, distance, {}, 0), testing::IsEmpty());
  }
}

TEST(PatternSearch, ANodeHoldsAPathOfAnyLengthWithinTheLimit) {
  Random random(1);
  std::array<PatternNode, 2> nodes{};
  Path path;
  for (int depth = 0; depth < max_pattern_distance; ++depth) {
    PatternNode& child = nodes[(depth + 1) % 2];
    child.copy_from(nodes[depth % 2], 1);
    child.push(path.emplace_back(all_moves[random.below(4)]));
    ASSERT_EQ(child.path(), path);
  }
}

TEST(TranspositionTable, LeavesABoardOnlyToAnEarlierOrShallowerVisit) {
  TranspositionTable table;
  table.reserve(100, 1U << 20U);
  const BoardCode code{.low = 0x9E37'79B9'7F4A'7C15, .high = 1};
  EXPECT_TRUE(table.enter(code, 10, {Ticket{5}}));
  table.reserve(10'000, 1U << 20U);
  EXPECT_FALSE(table.enter(code, 10, {Ticket{5}}));
  EXPECT_FALSE(table.enter(code, 10, {Ticket{6}}));
  EXPECT_FALSE(table.enter(code, 12, {Ticket{1}, true}));
  EXPECT_TRUE(table.enter(code, 10, {Ticket{6}, true}));
  EXPECT_TRUE(table.enter(code, 10, {Ticket{4}}));
  EXPECT_TRUE(table.enter(code, 8, {Ticket{9}}));
  EXPECT_TRUE(table.enter({code.low, 2}, 12, {Ticket{9}}));
}

// Only the quick patterns are computed, which the full ones differ from in size alone.
TEST(PatternSearch, AgreesWithLiveSearchOnLargerShapes) {
  Random random(4);
  for (const Board& goal : {spiral(fifteen_puzzle), spiral({3, 5}), blank_last({2, 7})}) {
    const Oracle oracle = Oracle::in_memory(goal);
    for (int trial = 0; trial < 25; ++trial) {
      const Board start = scrambled(goal, 80 + (4 * trial), random);
      const Analysis expected = Oracle::live(goal).analyse(start, 3);
      EXPECT_EQ(oracle.analyse(start, 3).solutions, expected.solutions) << start;
      EXPECT_EQ(oracle.analyse(start).solution_count, expected.solution_count) << start;
      EXPECT_EQ(oracle.first_solution(start).found_moves, expected.solutions.front()) << start;
      EXPECT_EQ(oracle.optimal_moves(start), Oracle::live(goal).optimal_moves(start)) << start;
      EXPECT_THAT(oracle.path(start), SolvesOptimally(Oracle::live(goal), start));
    }
  }
  for (const Board& goal : {spiral({5, 5}), blank_last({8, 3})}) {
    const ComputedPatterns patterns(runs_of(2, goal));
    for (int trial = 0; trial < 10; ++trial) {
      const Board start = scrambled(goal, 60, random);
      EXPECT_THAT(patterns.prove(start).found_moves, SolvesOptimally(Oracle::live(goal), start));
    }
  }
}

TEST(SlowPatternSearch, ABatchGetsTheSameDistancesBeforeAndAfterItsLargerTables) {
  const Board goal = blank_last({2, 7});
  const Oracle oracle = Tablebase().oracle(goal);
  for (const Board& start : random_boards(goal, 60)) {
    ASSERT_EQ(oracle.distance(start), oracle.solve(start).distance) << start;
  }
}

// Many of these boards are searched backwards, with the spare tables.
TEST(SlowPatternSearch, SolvesKorfsHundredWithPinnedWork) {
  const Board goal = blank_first(fifteen_puzzle);
  const ComputedPatterns patterns(stored_patterns(goal));
  std::uint64_t expanded = 0;
  for (const Instance& instance : korf100()) {
    const Proof proof = patterns.prove(instance.board);
    EXPECT_TRUE(leads_to(instance.board, proof.found_moves, goal));
    EXPECT_EQ(proof.found_moves.size(), instance.distance);
    expanded += proof.expanded;
  }
  EXPECT_EQ(expanded, 418'341);
}

}  // namespace
}  // namespace tilebase::test
