#include <iterator>
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "helpers/known.hpp"
#include "tilebase/gtest.hpp"
#include "tilebase/oracle/population.hpp"
#include "tilebase/support/parallel.hpp"

namespace tilebase::test {
namespace {

TEST(Oracle, KnowsTheBoardsThatSolversGotWrong) {
  const auto distance = [](const char* start, const Board& goal) {
    return oracle_for(goal).distance(board(start));
  };
  EXPECT_EQ(distance("187432650", blank_last()), std::nullopt);
  EXPECT_EQ(distance("134802765", blank_last()), std::nullopt);
  EXPECT_EQ(distance("783152604", blank_last()), std::nullopt);
  EXPECT_EQ(distance("134802765", spiral()), 4);
  EXPECT_EQ(distance("283104765", spiral()), 4);
  EXPECT_EQ(distance("283164705", spiral()), 5);
  EXPECT_EQ(distance("012843765", spiral()), 4);
  EXPECT_EQ(distance("763508241", spiral()), 24);
  EXPECT_EQ(distance("173802654", spiral()), 12);
  EXPECT_EQ(distance("567408321", spiral()), 30);
  EXPECT_EQ(distance("102754863", blank_last()), 11);
  EXPECT_EQ(distance("867254301", blank_last()), 31);
  EXPECT_EQ(distance("351420678", blank_first()), 7);
  EXPECT_EQ(distance("724506831", blank_first()), 26);
}

void expect_first_solutions(const Oracle& oracle, std::span<const Board> boards) {
  for (const Board& start : boards) {
    const Analysis analysis = oracle.analyse(start, 1);
    const Answer first = oracle.first_solution(start);
    ASSERT_EQ(first.outcome, analysis.outcome) << start;
    EXPECT_EQ(first.found_moves, analysis.solutions.empty() ? Path() : analysis.solutions[0])
        << start;
    MoveFlags best{};
    for (const Successor& option : analysis.options) {
      best[number(option.move)] = option.distance && option.distance < analysis.distance;
    }
    EXPECT_EQ(oracle.optimal_moves(start), best) << start;
  }
}

// A wide goal is served by a transposed table, whose own paths are not the alphabetically first.
TEST(Oracle, EveryKindGivesTheFirstSolutionAndTheOptimalMoves) {
  const Board wide = blank_last({2, 3});
  const Oracle table = Oracle::in_memory(wide);
  const auto every = table.boards_at({});
  EXPECT_TRUE(std::ranges::any_of(every, [&](const Board& each) {
    return table.path(each) != table.first_solution(each).found_moves;
  }));
  for (const Oracle& oracle : {table, Oracle::live(wide)}) {
    expect_first_solutions(oracle, every);
    expect_first_solutions(oracle, Population::unsolvable(wide).draw(3, 1));
  }
  const Board goal = blank_last(fifteen_puzzle);
  expect_first_solutions(oracle_for(goal),
                         replay(goal, parse_moves("ULDRULLURDLULDRR", goal).moves));
  expect_first_solutions(oracle_for(goal), Population::unsolvable(goal).draw(3, 1));
}

TEST(Oracle, RefusesWhatItCannotAnswer) {
  EXPECT_THROW(static_cast<void>(oracle_for(spiral()).distance(blank_last({2, 3}))), InputError);
  EXPECT_THROW(Oracle::in_memory(blank_last({3, 9})), InputError);
  EXPECT_THROW(static_cast<void>(oracle_for(blank_last(fifteen_puzzle)).histogram()), InputError);
}

TEST(Oracle, StillAnswersAfterAMove) {
  std::vector oracles(3, Oracle::in_memory(spiral()));
  const Oracle constructed = *std::make_move_iterator(oracles.begin());
  std::ranges::move(std::span(oracles).subspan(1, 1), oracles.begin() + 2);
  oracles.push_back(constructed);
  for (const Oracle& oracle : oracles) {
    EXPECT_EQ(oracle.distance(board("283104765")), 4);
  }
}

TEST(WholeSpace, CountsEveryOptimalSolution) {
  const Oracle oracle = oracle_for(blank_last());
  std::uint64_t total = 0;
  std::uint64_t most = 0;
  for (const Board& start : oracle.boards_at({.least = 1})) {
    const std::uint64_t count = oracle.analyse(start).solution_count;
    total += count;
    most = std::max(most, count);
  }
  EXPECT_EQ(total, 500'880);
  EXPECT_EQ(most, 64);
}

TEST(Oracle, ListsSolutionsAlphabeticallyAndRanksMoves) {
  const Oracle oracle = oracle_for(blank_last());
  for (const Board& start : oracle.boards_at({.least = 31})) {
    const Analysis analysis = oracle.analyse(start, 100);
    EXPECT_EQ(std::set(analysis.solutions.begin(), analysis.solutions.end()).size(), 40);
    EXPECT_TRUE(std::ranges::is_sorted(analysis.solutions));
    EXPECT_THAT(analysis.solutions, testing::Each(SolvesOptimally(oracle, start)));
    EXPECT_EQ(oracle.analyse(start, 3).solutions.size(), 3);
  }
  const auto options = oracle_for(spiral()).analyse(board("283104765")).options;
  ASSERT_EQ(options.size(), 4);
  EXPECT_THAT(options.front(),
              testing::FieldsAre(Move::up, Tile{8}, board("203184765"), 3, 1, 1, 0, std::nullopt));
  EXPECT_EQ(options.back().distance, 5);
}

TEST(Oracle, CanBeSharedBetweenThreads) {
  const Oracle oracle = Oracle::in_memory(spiral());
  const auto boards = random_boards(spiral(), 20'000);
  parallel_for(boards.size(), 4, [&](std::size_t i, int /*worker*/) {
    EXPECT_THAT(oracle.path(boards[i]), SolvesOptimally(oracle, boards[i]));
    EXPECT_EQ(oracle.histogram().size(), 31);
  });
}

TEST(Population, DrawsUniformlyWithoutRepeats) {
  const auto population = Population::at_distances(oracle_for(blank_last({2, 3})), {5, 6});
  ASSERT_EQ(population.size(), 17);
  std::map<std::uint64_t, int> times;
  for (std::uint64_t seed = 0; seed < 3400; ++seed) {
    std::set<std::uint64_t> drawn;
    population.draw(5, seed, [&](const Board& each) { drawn.insert(each.word()); });
    ASSERT_EQ(drawn.size(), 5);
    std::ranges::for_each(drawn, [&](std::uint64_t word) { ++times[word]; });
  }
  EXPECT_EQ(times.size(), 17);
  EXPECT_THAT(times, testing::Each(testing::Pair(
                         testing::_, testing::AllOf(testing::Gt(900), testing::Lt(1100)))));
  EXPECT_EQ(population.draw(100, 1).size(), 17);
}

TEST(Population, DrawsLargeBoardsOfTheRightParity) {
  const Board goal = spiral(fifteen_puzzle);
  const auto solvable = testing::Truly([&](const Board& each) { return is_solvable(each, goal); });
  EXPECT_THAT(Population::solvable(goal).draw(500, 1), testing::Contains(solvable).Times(500));
  EXPECT_THAT(Population::unsolvable(goal).draw(500, 1),
              testing::Contains(testing::Not(solvable)).Times(500));
}

}  // namespace
}  // namespace tilebase::test
