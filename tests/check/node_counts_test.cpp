#include <queue>
#include <unordered_map>
#include <unordered_set>

#include <gmock/gmock.h>

#include "helpers/known.hpp"
#include "tilebase/gtest.hpp"

namespace tilebase::test {
namespace {

using testing::HasSubstr;

/// A Habit is one of the ways in which people write a right search, and count its nodes.
struct Habit {
  enum class Repeats : std::uint8_t {
    never_queued,    ///< Only a cheaper path is queued, and a stale entry is skipped in silence.
    counted,         ///< A board that is not closed is queued, and counted each time it comes out.
    all_queued,      ///< Every successor is queued, the parent too, and counted when it comes out.
    expanded_again,  ///< Only a successor is checked against the closed boards.
    tree             ///< It remembers only the parent.
  };

  std::vector<Move> order;
  int ties;  ///< Oldest, newest, deepest, shallowest, or by the tiles.
  Repeats repeats;
  bool tests_early;
  int offset;  ///< 1 counts the goal, and -1 leaves out the start.

  static Habit drawn(int number, Random& random) {
    return {random.shuffled(std::vector(all_moves.begin(), all_moves.end())), number % 5,
            static_cast<Repeats>(number / 5 % 5), number % 2 == 0, (number % 3) - 1};
  }
};

/// It shares no code with the library's searches.
class HonestSearch {
 public:
  HonestSearch(const Oracle& oracle, SearchOptions search, Habit habit)
      : goal_(oracle.goal()),
        metric_(oracle.metric()),
        search_(std::move(search)),
        habit_(std::move(habit)) {}

  Claim solve(const Board& start) && {
    push({start, 0, {}, start});
    // With costs, a search that tests early is not optimal.
    const bool tests_early = habit_.tests_early && !metric_.has_costs();
    for (std::int64_t count = habit_.offset; true;) {
      const Node node = nodes_[std::get<2>(open_.top())];
      open_.pop();
      const bool is_new = closed_.insert(node.board).second;
      const bool skips = !is_new && habit_.repeats < Habit::Repeats::expanded_again;
      count +=
          node.board == goal_ || (skips && habit_.repeats == Habit::Repeats::never_queued) ? 0 : 1;
      const std::size_t first = nodes_.size();
      skips || node.board == goal_ ? void() : expand(node);
      const auto found = std::ranges::find(nodes_.begin() + static_cast<std::ptrdiff_t>(first),
                                           nodes_.end(), goal_, &Node::board);
      if (node.board == goal_ || (tests_early && found != nodes_.end())) {
        return {.moves = node.board == goal_ ? node.path : found->path,
                .expanded = std::max<std::int64_t>(count, 0)};
      }
    }
  }

 private:
  struct Node {
    Board board;
    int g;
    Path path;
    Board parent;
  };

  void expand(const Node& node) {
    const auto visit = [&](const Successor& next) {
      const int g = node.g + next.cost;
      const std::array is_wanted{!best_.contains(next.board) || best_[next.board] > g,
                                 !closed_.contains(next.board), true, !closed_.contains(next.board),
                                 next.board != node.parent};
      if (is_wanted.at(static_cast<std::size_t>(habit_.repeats))) {
        Path path = node.path;
        path.insert(path.end(), next.tiles, next.move);
        push({next.board, g, path, node.board});
      }
    };
    metric_.for_each_successor(node.board, visit, habit_.order);
  }

  void push(const Node& node) {
    const auto age = static_cast<std::int64_t>(nodes_.size());
    const std::array<std::int64_t, 5> ties{age, -age, -node.g, node.g,
                                           static_cast<std::int64_t>(node.board.word() % 1009)};
    const int h = is_informed(search_.algorithm)
                      ? estimate(search_.heuristic, node.board, goal_, metric_)
                      : 0;
    open_.emplace(node.g + h, ties.at(habit_.ties), nodes_.size());
    best_[node.board] = node.g;
    nodes_.push_back(node);
  }

  using Entry = std::tuple<int, std::int64_t, std::size_t>;

  Board goal_;
  Metric metric_;
  SearchOptions search_;
  Habit habit_;
  std::vector<Node> nodes_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
  std::unordered_set<Board> closed_;
  std::unordered_map<Board, int> best_;
};

const SearchOptions as_bfs{.algorithm = Algorithm::bfs};
const SearchOptions as_misplaced{.heuristic = Heuristic::misplaced};
const SearchOptions as_manhattan{};
const SearchOptions as_conflicts{.heuristic = Heuristic::linear_conflict};

SolverReport judged_as(const SearchOptions& said, const SearchOptions& used, const Habit& habit,
                       CheckOptions options, const Oracle& oracle = oracle_for(blank_last())) {
  options.nodes = said;
  options.unsolvable = false;
  return check_solver(
      oracle, [&](const Board& start) { return HonestSearch(oracle, used, habit).solve(start); },
      options);
}

/// Over 25 seeds each rule for ties meets each way with repeats, and over 150 every habit is there.
void expect_honest_programs_to_pass(int seeds, std::uint64_t count, int farthest) {
  Random random(1);
  for (int seed = 0; seed < seeds; ++seed) {
    const Habit habit = Habit::drawn(seed, random);
    int most = farthest;
    for (const SearchOptions& search : {as_bfs, as_misplaced, as_manhattan, as_conflicts}) {
      const CheckOptions options{.count = count,
                                 .seed = static_cast<std::uint64_t>(seed),
                                 .max_distance = std::exchange(most, most + 4),
                                 .jobs = 2};
      EXPECT_THAT(judged_as(search, search, habit, options), Passes())
          << seed << search_name(search);
    }
  }
}

TEST(NodeCounts, HonestProgramsPass) { expect_honest_programs_to_pass(25, 16, 11); }

TEST(SlowNodeCounts, HonestProgramsPassOnFarBoards) { expect_honest_programs_to_pass(25, 32, 19); }

TEST(NodeCounts, HonestProgramsPassInOtherMetrics) {
  Random random(2);
  for (const char* name : {"multi-tile", "tile-number", "directions:U1,D3,L2,R2"}) {
    const Oracle oracle = Oracle::in_memory(blank_last(Shape(2, 3)), Metric::parse(name));
    for (int seed = 0; seed < 25; ++seed) {
      for (const SearchOptions& search :
           {SearchOptions{.algorithm = Algorithm::ucs}, as_misplaced, as_conflicts}) {
        EXPECT_THAT(
            judged_as(search, search, Habit::drawn(seed, random),
                      {.count = 12, .max_distance = 3 * oracle.histogram().size() / 5}, oracle),
            Passes())
            << name << seed << search_name(search);
      }
    }
  }
}

TEST(NodeCounts, ABlindSearchMayCountAllThatItHasSeen) {
  for (const Board& start : oracle_for(blank_last()).boards_at({1, 9})) {
    const Counters counters = search(start, blank_last(), as_bfs).counters;
    EXPECT_TRUE(is_possible_count(counters.enqueued, start, blank_last(), as_bfs, {}));
  }
}

TEST(NodeCounts, AnotherSearchFailsAndIsNamed) {
  Random random(3);
  for (int seed = 0; seed < 20; ++seed) {
    const Habit habit = Habit::drawn(seed, random);
    const CheckOptions options{.count = 12,
                               .seed = static_cast<std::uint64_t>(seed),
                               .max_distance = 14,
                               .min_distance = 12};
    for (const auto& [said, used] : {std::pair(as_manhattan, as_bfs),
                                     {as_misplaced, as_bfs},
                                     {as_manhattan, as_misplaced},
                                     {as_misplaced, as_manhattan},
                                     {as_bfs, as_manhattan}}) {
      const SolverReport report = judged_as(said, used, habit, options);
      ASSERT_EQ(report.causes.size(), 1) << seed;
      EXPECT_EQ(report.causes[0].name(), "node-count");
      EXPECT_THAT(report.causes[0].evidence, HasSubstr("They all fit " + search_name(used)));
      if (said.algorithm != used.algorithm) {
        EXPECT_EQ(report.verdicts.at(Verdict::wrong_count), report.checked);
      }
    }
  }
}

TEST(NodeCounts, AMadeUpCountFails) {
  const Oracle oracle = oracle_for(blank_last());
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Exam exam(oracle,
                    {.boards = random_boards(blank_last(), 8, seed), .nodes = as_manhattan});
    for (int forgery = 0; forgery < 7; ++forgery) {
      const SolverReport report = exam.judge([&](const Board& start, int /*job*/) {
        const Path path = oracle.path(start).value();
        const std::size_t moves = path.size();
        const std::array<std::optional<std::uint64_t>, 7> counts{
            std::nullopt, 0, 100, UINT64_MAX, moves, 3 * moves, moves * moves};
        return Claim{.moves = path, .expanded = counts.at(forgery)};
      });
      ASSERT_EQ(report.causes.size(), 1) << seed << ' ' << forgery;
      EXPECT_EQ(report.causes[0].cause, Cause::node_count);
    }
  }
}

/// The table of the start, taken as a goal, has each board's g.
TEST(NodeCounts, TheBoundsAreThoseThatTheTablesGive) {
  for (const Board& start : random_boards(spiral(), 4)) {
    const Oracle from_start = Oracle::in_memory(start);
    const int distance = from_start.distance(spiral()).value();
    for (const SearchOptions& search : {as_bfs, as_misplaced, as_manhattan}) {
      std::uint64_t below = 0;
      std::uint64_t within = 0;
      for (const Board& each : from_start.boards_at({0, distance})) {
        const int f =
            *from_start.distance(each) +
            (is_informed(search.algorithm) ? estimate(search.heuristic, each, spiral()) : 0);
        below += f < distance ? 1 : 0;
        within += f <= distance ? 1 : 0;
      }
      const auto [least, most] = expansion_bounds(start, spiral(), search).value();
      EXPECT_EQ(least, std::max<std::uint64_t>(below, distance));
      EXPECT_EQ(most, within - 1);
    }
  }
}

TEST(NodeCounts, TheBoundsHoldForEveryOrderAndTieRule) {
  const Board goal = blank_last(Shape(2, 3));
  for (const char* name : {"single-tile", "multi-tile", "tile-number", "directions:U1,D3,L2,R2"}) {
    SearchOptions options{.order = all_moves, .metric = Metric::parse(name)};
    for (int turn = 0; const Board& start : oracle_for(goal).boards_at({})) {
      std::ranges::next_permutation(*options.order);
      options.ties = static_cast<Ties>(++turn % 2);
      options.goal_test = static_cast<GoalTest>(turn / 2 % 2);
      options.heuristic = static_cast<Heuristic>(turn % 3);
      for (const Algorithm algorithm : {Algorithm::astar, Algorithm::bfs, Algorithm::ucs}) {
        options.algorithm = algorithm;
        const auto [least, most] = expansion_bounds(start, goal, options).value();
        EXPECT_THAT(search(start, goal, options).counters.expanded,
                    testing::AllOf(testing::Ge(least), testing::Le(most)))
            << name << ' ' << to_string(start) << search_name(options);
      }
    }
  }
}

TEST(NodeCounts, OtherSearchesHaveNoBounds) {
  EXPECT_FALSE(expansion_bounds(spiral(), blank_last(), {}));
  for (const SearchOptions& search : {SearchOptions{.algorithm = Algorithm::dfs},
                                      {.algorithm = Algorithm::idastar},
                                      {.weight = 2}}) {
    EXPECT_FALSE(expansion_bounds(blank_last(), blank_last(), search));
  }
  const Oracle large = Oracle::live(blank_last(fifteen_puzzle));
  EXPECT_THROW(Exam(large, {.nodes = as_bfs}), InputError);
}

TEST(NodeCounts, ACountIsFoundByItsLabel) {
  for (const char* text :
       {"Nodes expanded: 1234",
        "nodes_expanded = 1234",
        "nodesExpanded=1234",
        "Expanded nodes: 1,234",
        "expanded 1234",
        "RD\n1234 nodes expanded in 3 ms",
        "Number of nodes expanded by A*: 1234",
        "It expanded a total of 1234 nodes.",
        R"({"moves": "RD", "expanded": 1234, "generated": 5})",
        "generated 30 expanded 1234",
        "1234 expanded 30 generated",
        "depth 5, 1234 states were explored",
        "Nodes Popped: 9\nNodes Expanded: 1234\nNodes Generated: 7",
        "nodes: 1234\nmax nodes: 5\nnodes generated: 9",
        "expanded: 1\nexpanded: 1234\nexpanded per second: 7",
        "Expanding node 5\nvisited=1234,frontier=7",
        "moves: 5 expanded: 1234 time: 0.25",
        "expansions: 1234.0",
        "1234 nodes expanded. Time: 5 ms",
        "1234 nodes expanded (cost = 1)",
        "1234 nodes expanded\n5 moves",
        "1 moves 1234 expanded 5000 generated",
        "Expanded: 1234\nNodes expanded/sec: 9\nUnexpanded nodes: 77\nRe-expanded: 0",
        "Nodes expanded: 1_234",
        "A* search: 1234 nodes expanded",
        "Nodes expanded (h2): 1234",
        "Nodes expanded - 1234",
        "expanded => 1234",
        "expanded ..... 1234",
        "| expanded | 1234 |",
        "Nodes expanded:\n1234",
        "Expanded nodes:\n1234",
        "expanded/generated: 1234/5000",
        "dequeued: 1234, enqueued: 5000",
        "Closed list size: 1234",
        "Nodes expanded from the frontier: 1234",
        "Nodes popped from queue: 1234",
        "expanded: \033[1m1234\033[0m",
        "cost: 5 nodes expanded: 1234",
        "1234 states were expanded",
        "Solved in 5 moves with 1234 nodes expanded",
        "Nodes expanded  :\t1234\r\n"}) {
    EXPECT_EQ(find_expanded(text), 1234) << text;
  }
  for (const char* text :
       {"", "RD", "expanded", "12 nodes generated", "max nodes in queue: 4", "expanded: 1.5",
        "cost: 12 expanded", "expanded: -5", "Generated/expanded: 5000/1234",
        "Nodes expanded: 1 234", "length expanded\n5 12", "nodes in frontier: 3"}) {
    EXPECT_EQ(find_expanded(text), std::nullopt) << text;
  }
}

TEST(NodeCounts, ACountHidesNoMovesAndNoFalseLength) {
  const Oracle oracle = oracle_for(blank_last());
  for (const char* text :
       {"RD expanded=2", "RD, nodes expanded: 2", "expanded=2 RD", "RD 7 nodes expanded"}) {
    EXPECT_THAT(text, SolvesOptimally(oracle, board("123405786")));
  }
  EXPECT_THAT("RD expanded=2 length=4", testing::Not(SolvesOptimally(oracle, board("123405786"))));
}

TEST(Accept, PassesOnlyALegalPathWithinTheFactor) {
  const Oracle oracle = oracle_for(blank_last());
  const auto passes = [&](const char* text, double accept) {
    const auto solve = [&](const Board&) { return text; };
    return check_solver(oracle, solve, {.boards = {board("123405786")}, .accept = accept}).passed();
  };
  EXPECT_TRUE(passes("RD", 1.5));
  EXPECT_FALSE(passes("RLRD", 1.5));
  EXPECT_TRUE(passes("RLRD", 2));
  EXPECT_TRUE(passes("RLRLRLRD", any_path));
  for (const char* text : {"4", "RL", "RDD", "unsolvable", "RLRD\nlength: 2"}) {
    EXPECT_FALSE(passes(text, any_path)) << text;
  }
}

TEST(Accept, WithoutTheDistanceItGoesByTheBounds) {
  const auto passes = [](std::uint64_t length, double accept) {
    return Grade{.verdict = Verdict::too_long,
                 .length = length,
                 .distance_left = 0,
                 .lower_bound = 20,
                 .upper_bound = 40,
                 .accept = accept}
        .passes();
  };
  EXPECT_EQ(passes(42, 2.1), true);
  EXPECT_EQ(passes(42, 2), std::nullopt);
  EXPECT_EQ(passes(82, 2), false);
  EXPECT_EQ(passes(1000, any_path), true);
}

TEST(Accept, ALongPathInAnotherNotationIsAConvention) {
  const auto solve = [](const Board& start) {
    return format_moves(start, search(start, blank_last(), {.algorithm = Algorithm::greedy}).moves,
                        Notation::tile);
  };
  const SolverReport report = check_solver(oracle_for(blank_last()), solve,
                                           {.count = 40, .unsolvable = false, .accept = any_path});
  ASSERT_EQ(report.causes.size(), 1);
  EXPECT_EQ(report.causes[0].cause, Cause::convention);
}

}  // namespace
}  // namespace tilebase::test
