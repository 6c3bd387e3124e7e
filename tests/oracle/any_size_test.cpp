#include <unordered_set>

#include <gmock/gmock.h>

#include "helpers/known.hpp"
#include "tilebase/oracle/scramble.hpp"

namespace tilebase::test {
namespace {

constexpr Shape five_by_five(5, 5);

std::vector<DrawnBoard> drawn_at(const Oracle& oracle, DistanceRange range,
                                 const DrawOptions& options) {
  std::vector<DrawnBoard> boards;
  draw_at_distances(oracle, range, options,
                    [&](const DrawnBoard& next) { boards.push_back(next); });
  return boards;
}

TEST(AnySize, TheBoundsAfterEachMoveHoldItsDistance) {
  const Board goal = spiral({2, 4});
  for (const char* name : {"single-tile", "multi-tile", "tile-number", "directions:U1,D3,L2,R5"}) {
    const Metric metric = Metric::parse(name);
    const Oracle table = Oracle::in_memory(goal, metric);
    for (const Board& start : random_boards(goal, 30)) {
      const Bounds bounds = Oracle::live(goal, metric).bounds(start, {.max_nodes = 10});
      const auto options = rank_by_bounds(start, bounds, metric);
      EXPECT_EQ(options.front().cost + options.front().upper_bound.value(), bounds.upper_bound());
      for (const Successor& next : options) {
        const int distance = table.distance(next.board).value();
        EXPECT_LE(next.lower_bound, distance) << name << ' ' << start;
        EXPECT_GE(next.upper_bound, distance) << name << ' ' << start;
        EXPECT_EQ(next.distance.value_or(distance), distance);
      }
    }
  }
}

TEST(AnySize, FollowingAPathUnderATimeoutNeverLengthensIt) {
  const Oracle oracle = Oracle::live(blank_last({7, 7}));
  Board next = random_boards(oracle.goal(), 1).front();
  for (std::int64_t most = INT_MAX, moves = 0; moves < 30; ++moves) {
    const Bounds found = oracle.near_optimal(next, {.timeout = Seconds(0.002)});
    EXPECT_LT(found.upper_bound(), std::exchange(most, found.upper_bound()));
    next = next.moved(found.found_moves.front()).value();
  }
}

TEST(AnySize, ALiveAnalysisEqualsTheTables) {
  const Board goal = spiral({2, 4});
  for (const Board& start : random_boards(goal, 20)) {
    const Analysis live = Oracle::live(goal).analyse(start, 3);
    const Analysis table = oracle_for(goal).analyse(start, 3);
    EXPECT_EQ(live.solution_count, table.solution_count);
    EXPECT_EQ(live.solutions, table.solutions);
    EXPECT_TRUE(std::ranges::equal(live.options, table.options, {}, &Successor::distance,
                                   &Successor::distance));
    EXPECT_EQ(Oracle::live(goal).optimal_moves(start), oracle_for(goal).optimal_moves(start));
  }
}

TEST(AnySize, BoundsHoldTheDistanceAtEveryLimit) {
  const Board goal = blank_last();
  const Oracle live = Oracle::live(goal);
  for (const Board& start : random_boards(goal, 20)) {
    const int distance = oracle_for(goal).distance(start).value();
    for (const std::uint64_t nodes : {0, 30, 3000}) {
      for (const Bounds& bounds :
           {live.bounds(start, {nodes}), live.near_optimal(start, {nodes})}) {
        EXPECT_TRUE(leads_to(start, bounds.found_moves, goal));
        EXPECT_TRUE(bounds.lower_bound <= distance && distance <= bounds.upper_bound());
        EXPECT_EQ(bounds.outcome == Outcome::solved, bounds.lower_bound == bounds.upper_bound());
      }
    }
  }
  EXPECT_EQ(live.near_optimal(board("213456780")).outcome, Outcome::unsolvable);
  EXPECT_THROW((void)live.bounds(goal, {}, Path{Move::up}), InputError);
}

TEST(AnySize, APathComesAfterTheDeadlineButNotAfterARequestToStop) {
  const Board goal = blank_last({9, 9});
  const Board start = random_boards(goal, 1).front();
  const Bounds late = Oracle::live(goal).with_stop(Stop::after({})).near_optimal(start);
  EXPECT_TRUE(leads_to(start, late.found_moves, goal));
  const std::stop_source source;
  source.request_stop();
  EXPECT_THROW((void)Oracle::live(goal).with_stop({source.get_token()}).near_optimal(start),
               Stopped);
}

// The counts are those of clausecker/24puzzle.
TEST(AnySize, ListsThePublishedNumbersOfNearBoards) {
  const Oracle oracle = Oracle::live(blank_first(five_by_five));
  int distance = 0;
  for (const std::uint64_t count : {1, 2, 4, 10, 26, 64, 159, 366, 862, 1904}) {
    EXPECT_EQ(Population::at_distances(oracle, {distance, distance}).size(), count);
    ++distance;
  }
  EXPECT_EQ(drawn_at(oracle, {6, 6}, {.count = 200}).size(), 159);
  EXPECT_THROW((void)Population::at_distances(oracle, {30, 30}), InputError);

  std::vector<Board> listed;
  Population::at_distances(Oracle::live(spiral()), {7, 9}).for_each([&](const Board& next) {
    listed.push_back(next);
  });
  EXPECT_EQ(listed, oracle_for(spiral()).boards_at({7, 9}));
}

TEST(AnySize, DrawsDifferentBoardsAtTheirDistance) {
  for (const auto& [shape, distance, is_uniform] :
       {std::tuple(five_by_five, 24, true), std::tuple(Shape(2, 9), 20, true),
        std::tuple(fifteen_puzzle, 20, true), std::tuple(five_by_five, 40, false)}) {
    const Oracle oracle = Oracle::live(blank_last(shape));
    const Effort effort{.max_nodes = is_uniform ? no_node_limit : 400'000, .threads = 2};
    std::unordered_set<Board> boards;
    for (const DrawnBoard& next : drawn_at(oracle, {distance, distance}, {3, 1, effort})) {
      EXPECT_EQ(next.is_uniform, is_uniform);
      EXPECT_EQ(next.moves.value().size(), distance);
      EXPECT_EQ(oracle.bounds(next.board, {}, next.moves).lower_bound, distance);
      boards.insert(next.board);
    }
    EXPECT_EQ(boards.size(), 3);
  }
  EXPECT_THROW(drawn_at(Oracle::live(blank_last(five_by_five)), {500, 500}, {.effort = {10'000}}),
               Stopped);
}

TEST(AnySize, ADataSetFromSearchesIsThatFromTheTable) {
  for (const Metric& metric : {Metric(), Metric::multi_tile(), Metric::tile_number()}) {
    const Board goal = spiral({2, 3});
    const DatasetOptions options{.count = 300, .shares = {0.5, 0.5}, .effort = {.threads = 2}};
    const Oracle table = Oracle::in_memory(goal, metric);
    const auto searched = draw_dataset(Oracle::live(goal, metric), options).back();
    EXPECT_TRUE(std::ranges::equal(searched, draw_dataset(table, options).back(), {},
                                   &LabelledBoard::board, &LabelledBoard::board));
    for (const auto& [start, distance, optimal_moves] : searched) {
      EXPECT_EQ(std::pair(table.distance(start).value(), table.optimal_moves(start)),
                std::pair(distance, optimal_moves));
    }
  }
}

TEST(AnySize, ScramblesRepeatOnlyWhenTheyHaveRunOut) {
  const Board goal = blank_last(five_by_five);
  std::vector<Board> boards;
  const auto keep = [&](const Board& end, const Path& back) {
    EXPECT_TRUE(leads_to(end, back, goal));
    EXPECT_EQ(Oracle::live(goal).distance(end), 3);
    boards.push_back(end);
  };
  EXPECT_EQ(draw_scrambles(goal, 3, {.count = 15}, keep), 10);
  ASSERT_EQ(boards.size(), 15);
  EXPECT_EQ(std::unordered_set(boards.begin(), boards.begin() + 10).size(), 10);
}

TEST(AnySize, AGradeAtALimitSaysOnlyWhatIsProved) {
  const Oracle oracle = Oracle::live(blank_last(five_by_five));
  const Board start = random_boards(oracle.goal(), 1).front();
  const auto graded = [&](const auto& answer) {
    return grade(oracle, start, make_claim(oracle, start, answer), {1000});
  };
  Path good = oracle.near_optimal(start, {100'000}).found_moves;
  const Grade open = graded(good);
  EXPECT_EQ(std::tuple(open.verdict, open.distance, open.upper_bound),
            std::tuple(std::nullopt, std::nullopt, good.size()));
  EXPECT_EQ(graded(open.lower_bound.value()).verdict, std::nullopt);
  EXPECT_EQ(graded(open.lower_bound.value() - 1).verdict, Verdict::too_short);
  EXPECT_EQ(graded(1000).verdict, Verdict::too_long);
  good.insert(good.end(), {Move::up, Move::down});
  EXPECT_EQ(graded(good).verdict, Verdict::too_long);
  good.push_back(Move::up);
  EXPECT_EQ(graded(good).verdict, Verdict::wrong_end);
}

TEST(AnySize, AGradeWithinALimitNeverDiffersFromTheTables) {
  const Board goal = blank_last();
  Random random(1);
  for (const Board& start : random_boards(goal, 60)) {
    Path path = Oracle::live(goal).near_optimal(start, {random.below(2) * 3000}).found_moves;
    path.resize(path.size() - (random.below(2) * random.below(path.size() + 1)));
    const Grade truth = grade(oracle_for(goal), start, make_claim(oracle_for(goal), start, path));
    for (const std::uint64_t nodes : {10, 1000, 10'000'000}) {
      const Grade found =
          grade(Oracle::live(goal), start, make_claim(Oracle::live(goal), start, path), {nodes});
      const auto agrees = [&](auto field) {
        return found.*field == truth.*field || (!(found.*field) && nodes <= 1000);
      };
      EXPECT_TRUE(agrees(&Grade::verdict) && agrees(&Grade::distance) &&
                  agrees(&Grade::wasted_moves) && agrees(&Grade::first_wasted_move) &&
                  agrees(&Grade::distance_left))
          << start << ' ' << to_string(path) << ' ' << nodes;
    }
  }
}

TEST(AnySize, ChecksChooseBoardsThatCanBeProved) {
  const Oracle oracle = Oracle::live(blank_last(five_by_five));
  const SolverReport sound =
      check_solver(oracle, [&](const Board& start) { return oracle.path(start); }, {.count = 60});
  EXPECT_TRUE(sound.passed() && sound.checked == 60) << sound;
  EXPECT_EQ(sound.by_distance.size(), 31);

  const auto hasty = [&](const Board& start) {
    return search(start, oracle.goal(), {.weight = 2});
  };
  const SolverReport report = check_solver(oracle, hasty, {.count = 60});
  ASSERT_FALSE(report.causes.empty()) << report;
  EXPECT_EQ(report.causes.front().cause, Cause::not_shortest);

  const auto one_more = [&](const Board& start) {
    return 1 + estimate(Heuristic::manhattan, start, oracle.goal());
  };
  EXPECT_FALSE(check_heuristic(oracle, one_more, {.count = 20}).admissible());
}

}  // namespace
TEST(AnySize, ADistanceThatCannotBeProvedIsNotSaidToHaveNoBoards) {
  const auto ignore = [](const DrawnBoard& /*drawn*/) {};
  const DistanceRange far{5000, 5000};
  EXPECT_THROW(draw_at_distances(Oracle::live(blank_last({64, 64})), far, {}, ignore), InputError);
  EXPECT_TRUE(draw_at_distances(Oracle::live(blank_last({4, 4})), far, {}, ignore).is_every_one);
}

}  // namespace tilebase::test
