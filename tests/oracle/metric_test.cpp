#include <gmock/gmock.h>

#include "helpers/known.hpp"
#include "tilebase/pattern/multi_tile_search.hpp"
#include "tilebase/pattern/partitions.hpp"
#include "tilebase/pattern/pattern_databases.hpp"
#include "tilebase/textbook/dijkstra.hpp"

namespace tilebase::test {
namespace {

using testing::ElementsAre;

/// The last has entries of three bytes.
std::vector<Metric> metrics_for(Shape shape) {
  std::string listed = "tiles:1000";
  for (int tile = 2; tile < shape.cell_count(); ++tile) {
    listed += tile % 3 == 0 ? ",700" : ",350";
  }
  return {Metric::multi_tile(), Metric::tile_number(), Metric::parse("directions:U1,D3,L2,R7"),
          Metric::parse(listed)};
}

void expect_optimal(const Answer& answer, const Board& start, const Oracle& oracle, int distance) {
  ASSERT_EQ(answer.distance, distance) << start << " in " << to_string(oracle.metric());
  EXPECT_TRUE(leads_to(start, answer.found_moves, oracle.goal()));
  EXPECT_EQ(oracle.metric().length(start, answer.found_moves), distance);
}

TEST(Metrics, PriceAPath) {
  const Board start = board("123456780");
  const Path path = parse_moves("LLURD", start).moves;  // It slides 8, 7, 4, 5 and 7.
  const auto length = [&](const char* text) { return Metric::parse(text).length(start, path); };
  EXPECT_EQ(length("single-tile"), 5);
  EXPECT_EQ(length("Multi-Tile"), 4);
  EXPECT_EQ(length("tile-number"), 31);
  EXPECT_EQ(length("tiles:1,1,1,10,100,1,1000,2"), 2112);
  EXPECT_EQ(length("directions: r1000, U1, D10, L100"), 1211);
}

TEST(Metrics, AreReadBackOrRefused) {
  for (const Metric& metric : metrics_for(eight_puzzle)) {
    EXPECT_EQ(Metric::parse(to_string(metric)), metric);
  }
  for (const char* text :
       {"", "multi", "tiles", "tiles:", "tiles:1,0", "tiles:1001", "tiles:1.5", "tile-number:1",
        "directions:U1,D1,L1", "directions:U1,U1,L1,R1", "directions:U1,D1,L1,R1,R2"}) {
    EXPECT_THROW(Metric::parse(text), InputError) << text;
  }
  EXPECT_THROW(Oracle::in_memory(blank_last(), Metric::parse("tiles:1,2,3")), InputError);
  EXPECT_THROW(Oracle::live(blank_last({9, 9}), Metric::parse("tiles:1,2,3")), InputError);
}

/// One Tablebase serves all the goals, so a table that is shared wrongly shows too.
TEST(Metrics, TablesEqualPlainDijkstraOnEveryBoard) {
  const Tablebase tablebase;
  for (const Board& goal : {blank_last(), spiral(), board("876543210"), board("1 0 2/3 4 5"),
                            board("1 2/0 3/4 5"), board("1 2 3 4/5 0 6 7"), blank_last({2, 2})}) {
    for (const Metric& metric : metrics_for(goal.shape())) {
      const Oracle oracle = tablebase.oracle(goal, metric);
      std::vector<std::uint64_t> counts;
      for (const auto& [each, distance] : textbook::dijkstra(goal, metric)) {
        ASSERT_EQ(oracle.distance(each), distance) << each << " in " << to_string(metric);
        counts.resize(std::max<std::size_t>(counts.size(), distance + 1));
        ++counts[distance];
      }
      EXPECT_EQ(oracle.histogram(), counts);
      EXPECT_EQ(oracle.boards_at({.least = static_cast<int>(counts.size()) - 1}).size(),
                counts.back());
    }
  }
}

TEST(Metrics, MultiTileCountsAreThePublishedOnes) {
  for (const Shape shape : {Shape(2, 2), Shape(2, 3), Shape(2, 4), Shape(3, 3), Shape(2, 5),
                            Shape(3, 4), Shape(2, 6)}) {
    EXPECT_EQ(Oracle::in_memory(blank_last(shape), Metric::multi_tile()).histogram(),
              published_histogram(shape, "multi-tile"));
  }
}

TEST(Metrics, SearchWithoutATableAgreesWithIt) {
  for (const Board& goal : {spiral(), blank_last({2, 4})}) {
    for (const Metric& metric : metrics_for(goal.shape())) {
      const Oracle table = Oracle::in_memory(goal, metric);
      const Oracle live = Oracle::live(goal, metric);
      for (const Board& start : random_boards(goal, 25)) {
        const int distance = table.distance(start).value();
        expect_optimal(table.solve(start), start, table, distance);
        expect_optimal(live.solve(start), start, live, distance);
        EXPECT_EQ(live.first_solution(start).found_moves, table.first_solution(start).found_moves);
        EXPECT_EQ(live.optimal_moves(start), table.optimal_moves(start));
        const Analysis searched = live.analyse(start, 100);
        const Analysis looked_up = table.analyse(start, 100);
        EXPECT_EQ(searched.solution_count, looked_up.solution_count);
        EXPECT_EQ(searched.solutions, looked_up.solutions);
        EXPECT_EQ(each_of(searched.options, &Successor::distance),
                  each_of(looked_up.options, &Successor::distance));
        EXPECT_EQ(looked_up.options[0].cost + looked_up.options[0].distance.value(), distance);
      }
    }
  }
}

TEST(Metrics, BuiltInHeuristicsStayAdmissibleAndConsistent) {
  for (const Metric& metric : metrics_for(eight_puzzle)) {
    const Oracle oracle = Oracle::in_memory(spiral(), metric);
    for (const Heuristic name :
         {Heuristic::misplaced, Heuristic::manhattan, Heuristic::linear_conflict}) {
      const auto report = check_heuristic(
          oracle, [&](const Board& each) { return estimate(name, each, spiral(), metric); });
      EXPECT_TRUE(report.exhaustive && report.consistent() && report.mean > 1) << report;
    }
  }
}

TEST(Metrics, LiveSearchesAreOptimalWhereTheyShouldBe) {
  const Board goal = blank_first({2, 3});
  for (const Metric& metric : metrics_for(goal.shape())) {
    const Oracle oracle = Oracle::in_memory(goal, metric);
    for (std::size_t number = 0; number < algorithm_names.size(); ++number) {
      const auto algorithm = static_cast<Algorithm>(number);
      for (const Board& start : random_boards(goal, 30)) {
        SearchTree tree{.max_nodes = 100'000};
        const Path path =
            search(start, goal, {.algorithm = algorithm, .tree = &tree, .metric = metric}).moves;
        ASSERT_TRUE(leads_to(start, path, goal));
        EXPECT_TRUE(!is_optimal(algorithm, metric) ||
                    metric.length(start, path) == oracle.distance(start))
            << algorithm_name(algorithm);
        EXPECT_EQ(std::ranges::count(tree.nodes, true, &SearchTree::Node::on_solution),
                  1 + (metric.has_costs() ? std::ssize(path) : metric.length(start, path)));
      }
    }
  }
}

TEST(Metrics, MultiTile4x4IsOptimalForEveryKindOfGoal) {
  const Tablebase tablebase;
  const Oracle corner = tablebase.oracle(blank_last(fifteen_puzzle), Metric::multi_tile());
  const Board rosetta = board("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2");
  expect_optimal(corner.solve(rosetta), rosetta, corner, 31);  // As Rosetta Code publishes it.

  Random random(1);
  for (const Board& goal :
       {blank_first(fifteen_puzzle), spiral(fifteen_puzzle), corner.goal().after(Move::up)}) {
    const Oracle oracle = tablebase.oracle(goal, Metric::multi_tile());
    const Oracle live = Oracle::live(goal, Metric::multi_tile());
    for (int i = 0; i < 8; ++i) {
      const Board start = scrambled(goal, 30 + i, random);
      const Analysis plain = live.analyse(start, 50);
      expect_optimal(oracle.solve(start), start, oracle, plain.distance.value());
      EXPECT_EQ(oracle.analyse(start, 50).solutions, plain.solutions);
    }
  }
}

/// The oracle proves a near board without its tables, so they are asked here themselves.
TEST(Metrics, MultiTilePatternsFindEveryPath) {
  const Board goal = blank_last(fifteen_puzzle);
  const PatternSet set = quick_patterns(goal, Metric::multi_tile());
  const MultiTileSearch search(set, TableBytes(compute_patterns(set)));
  Random random(2);
  for (int moves = 0; moves < 30; ++moves) {
    const int detour = moves % 3;
    const Board target =
        follow_path(goal, std::span<const Move>(Path{Move::up, Move::left}).first(detour)).board;
    const Board start = scrambled(target, moves, random);
    std::vector<Path> paths;
    const Proof proof =
        search.prove({start, target, detour}, {},
                     {.on_each_path = [&](const Path& path) { paths.push_back(path); }});
    const Analysis plain = Oracle::live(target, Metric::multi_tile()).analyse(start, 1000);
    EXPECT_EQ(proof.distance, plain.distance);
    EXPECT_THAT(paths, testing::UnorderedElementsAreArray(plain.solutions));
  }
}

TEST(Metrics, MultiTilePatternsGiveOnePathOnAnyThreads) {
  const Board goal = blank_last(fifteen_puzzle);
  const PatternSet set = quick_patterns(goal, Metric::multi_tile());
  const MultiTileSearch search(set, TableBytes(compute_patterns(set)));
  for (const Board& start : random_boards(goal, 12)) {
    EXPECT_EQ(search.prove({start, goal}, {.threads = 2}, {}).found_moves,
              search.prove({start, goal}, {}, {}).found_moves);
    EXPECT_EQ(search.prove({start, goal}, {.max_nodes = 10}, {}).outcome, Outcome::limit);
  }
}

TEST(Metrics, AShortPathIsShortInItsOwnMetric) {
  const Board goal = blank_last({5, 5});
  const Effort effort{.max_nodes = 300'000};
  for (const Metric& metric : {Metric::multi_tile(), Metric::parse("directions:U1,D1,L9,R9")}) {
    std::int64_t own = 0;
    std::int64_t borrowed = 0;
    for (const Board& start : random_boards(goal, 8)) {
      const Bounds bounds = Oracle::live(goal, metric).near_optimal(start, effort);
      ASSERT_EQ(metric.length(start, bounds.found_moves), bounds.upper_bound());
      own += bounds.upper_bound();
      borrowed += metric.length(start, Oracle::live(goal).near_optimal(start, effort).found_moves);
    }
    EXPECT_LT(own, borrowed);
  }
}

TEST(Metrics, TheBoundsOfTheLargestBoardDoNotOverflow) {
  const Board goal = blank_last({max_side, max_side});
  const Bounds bounds = Oracle::live(goal, Metric::tile_number())
                            .near_optimal(random_boards(goal, 1)[0], {.max_nodes = 1});
  EXPECT_EQ(bounds.lower_bound, max_lower_bound);
  EXPECT_GT(bounds.upper_bound(), std::int64_t{10} * INT_MAX);
}

TEST(Metrics, DrawnBoardsAreAtTheirDistance) {
  for (const auto& [shape, metric, distance] :
       {std::tuple(fifteen_puzzle, Metric::multi_tile(), 30),
        std::tuple(Shape(5, 5), Metric::multi_tile(), 9),
        std::tuple(fifteen_puzzle, Metric::multi_tile(), 1),
        std::tuple(fifteen_puzzle, Metric::tile_number(), 120)}) {
    const Oracle oracle = Tablebase().oracle(blank_last(shape), metric);
    std::vector<std::optional<int>> distances;
    draw_at_distances(oracle, {distance, distance}, {.count = 2}, [&](const DrawnBoard& drawn) {
      distances.push_back(oracle.distance(drawn.board));
    });
    EXPECT_THAT(distances, ElementsAre(distance, distance));
  }
  EXPECT_EQ(Population::at_distances(Oracle::live(blank_last(fifteen_puzzle), Metric::multi_tile()),
                                     {7, 7})
                .size(),
            4334U);  // OEIS A389728.
}

}  // namespace
}  // namespace tilebase::test
