#include "tilebase/store/store.hpp"

#include <cstdlib>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include "helpers/known.hpp"
#include "tilebase/gtest.hpp"
#include "tilebase/oracle/tablebase.hpp"
#include "tilebase/proof/proof.hpp"
#include "tilebase/store/connect.hpp"
#include "tilebase/store/database.hpp"
#include "tilebase/support/parallel.hpp"
#include "tilebase/support/random.hpp"

namespace tilebase::test {
namespace {

namespace fs = std::filesystem;
using Kind = TableChange::Kind;
using testing::ElementsAre;

class Store : public testing::Test {
 protected:
  Store() {
    std::string name = testing::TempDir() + "tilebase-XXXXXX";
    folder = mkdtemp(name.data());
    path = folder / "test.db";
  }
  ~Store() override { fs::remove_all(folder); }

  fs::path folder;
  fs::path path;
};

/// Each random goal is served from the file, and agrees with a live search.
void expect_any_goal_served(const fs::path& path, Shape shape, std::uint64_t goals) {
  const Tablebase tablebase({.database = path});
  Random random(2);
  const auto any_board = [&] {
    return unrank(shape, Rank{random.below(factorial[shape.cell_count()])});
  };
  while (goals-- > 0) {
    const Board goal = any_board();
    const Oracle oracle = tablebase.oracle(goal);
    ASSERT_EQ(oracle.source(), Source::database);
    const Board start = any_board();
    EXPECT_THAT(search(start, goal), SolvesOptimally(oracle, start));
    EXPECT_THAT(oracle.path(start), SolvesOptimally(oracle, start));
  }
}

MATCHER_P2(IsChange, goal, kind, "") { return arg.goal == goal && arg.kind == kind; }

TEST_F(Store, TheDefaultDatabaseServesEveryGoal) {
  build_database(path, {});
  expect_any_goal_served(path, eight_puzzle, 3000);
}

TEST_F(Store, ATableServesItsShapeEitherWayRound) {
  build_database(path, {.goals = {blank_last({2, 3}), board("1 0 2/3 4 5")}});
  expect_any_goal_served(path, {2, 3}, 300);
  expect_any_goal_served(path, {3, 2}, 300);
}

TEST_F(Store, AGoalThatNoTableServesIsComputed) {
  build_database(path, {.goals = {blank_last({2, 3})}});
  EXPECT_EQ(Oracle::open(path, spiral()).source(), Source::memory);
  EXPECT_EQ(Oracle::open(path, spiral()).distance(board("283104765")), 4);
}

TEST_F(Store, ABuildKeepsWhatIsThere) {
  const Board first = blank_last({2, 3});
  const Board second = spiral({2, 4});
  EXPECT_THAT(build_database(path, {.goals = {first, first}}).tables,
              ElementsAre(IsChange(first, Kind::added)));
  EXPECT_THAT(build_database(path, {.goals = {second}}).tables,
              ElementsAre(IsChange(first, Kind::kept), IsChange(second, Kind::added)));
  EXPECT_THAT(build_database(path, {.goals = {first}, .force = true}).tables,
              ElementsAre(IsChange(first, Kind::rebuilt), IsChange(second, Kind::kept)));
}

TEST_F(Store, AnOpenOracleOutlivesARebuild) {
  build_database(path, {.goals = {spiral({2, 5})}});
  const Oracle oracle = Oracle::open(path, spiral({2, 5}));
  build_database(path, {.goals = {spiral({2, 2})}});
  fs::remove(path);
  const auto boards = random_boards(spiral({2, 5}), 500);
  parallel_for(boards.size(), 4, [&](std::size_t i, int /*worker*/) {
    EXPECT_THAT(oracle.path(boards[i]), SolvesOptimally(oracle, boards[i]));
  });
}

TEST_F(Store, AFailedBuildLeavesNothing) {
  const auto fail = [](BuildOptions::Stage stage, const Board& /*goal*/, double /*done*/) {
    if (stage == BuildOptions::Stage::storing) {
      throw std::bad_alloc();
    }
  };
  EXPECT_THAT([&] { build_database(path, {.progress = fail}); },
              testing::ThrowsMessage<DatabaseError>(testing::HasSubstr("memory")));
  EXPECT_TRUE(fs::is_empty(folder));
}

TEST_F(Store, AStoppedBuildLeavesTheDatabaseAsItWas) {
  build_database(path, {.goals = {spiral({2, 3})}});
  for (const BuildOptions::Stage last :
       {BuildOptions::Stage::computing, BuildOptions::Stage::storing}) {
    std::stop_source source;
    const auto stop_there = [&](BuildOptions::Stage stage, const Board& /*goal*/, double /*done*/) {
      return stage == last && source.request_stop();
    };
    EXPECT_THROW(
        build_database(path,
                       {.goals = {spiral()}, .progress = stop_there, .stop = {source.get_token()}}),
        Stopped);
    EXPECT_EQ(Database::open(path)->tables().size(), 1);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
  }
}

TEST_F(Store, AWaitForALockEndsAtEachOraclesOwnStop) {
  const Board goal = spiral({2, 5});
  build_database(path, {.goals = {goal}});
  const Oracle oracle = Oracle::open(path, goal);
  const Stop soon = Stop::after(std::chrono::milliseconds(20));
  {
    const sqlite::Connection other(path, sqlite::Locking::usual);
    other.execute("BEGIN EXCLUSIVE");
    EXPECT_THROW(static_cast<void>(oracle.with_stop(soon).distance(goal)), Stopped);
    EXPECT_EQ(oracle.with_stop(soon).solve(goal).outcome, Outcome::limit);
    EXPECT_THROW(Oracle::make(goal, {.database = path, .stop = soon}), Stopped);
  }
  EXPECT_EQ(oracle.distance(goal), 0);
}

/// Asks from another process, since a process never stands in its own way.
bool is_locked_for_others(const fs::path& file) {
  const pid_t child = fork();
  if (child == 0) {
    struct flock whole_file{};
    whole_file.l_type = F_WRLCK;
    const bool asked = fcntl(open(file.c_str(), O_RDWR), F_GETLK, &whole_file) == 0;
    _exit(asked && whole_file.l_type != F_UNLCK ? 1 : 0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) && WEXITSTATUS(status) == 1;
}

TEST_F(Store, TheLocksOfTheProgramThatLinksUsSurvive) {
  const Board goal = spiral({2, 3});
  build_database(path, {.goals = {goal}});
  const sqlite::Connection host(path, sqlite::Locking::by_process);
  EXPECT_FALSE(is_locked_for_others(path));
  host.execute("BEGIN IMMEDIATE");
  EXPECT_EQ(Oracle::open(path, goal).distance(goal), 0);
  EXPECT_TRUE(is_sqlite_file(path));
  EXPECT_EQ(verify_database(path).first_fault(), std::nullopt);
  build_database(path, {.goals = {goal}});
  EXPECT_TRUE(is_locked_for_others(path));
}

/// Tells, for each way to hold the database and each way to ask for it, whether the second must
/// wait.
std::string conflicts(const fs::path& path, sqlite::Locking holding, sqlite::Locking asking) {
  constexpr std::array ways{"BEGIN", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"};
  const auto begin = [&](sqlite::Locking locking, const char* way) {
    sqlite::Connection connection(path, locking);
    connection.execute(way);
    connection.execute("SELECT * FROM tables");
    return connection;
  };
  std::string waits;
  for (const char* held : ways) {
    const sqlite::Connection holder = begin(holding, held);
    for (const char* asked : ways) {
      try {
        begin(asking, asked);
        waits += '.';
      } catch (const Locked&) {
        waits += 'W';
      }
    }
  }
  return waits;
}

TEST_F(Store, OurLocksConflictJustWhereSqlitesOwnDo) {
  using enum sqlite::Locking;
  build_database(path, {.goals = {spiral({2, 2})}});
  for (const auto& [journal, expected] :
       {std::pair("delete", "..W.WWWWW"), std::pair("wal", "....WW.WW")}) {
    sqlite::Connection(path, usual).execute(std::string("PRAGMA journal_mode = ") + journal);
    for (const auto holding : {usual, by_process}) {
      EXPECT_EQ(conflicts(path, holding, usual), expected);
      EXPECT_EQ(conflicts(path, holding, by_process), expected);
    }
  }
}

TEST_F(Store, AnOracleReadsOnAfterAFork) {
  const Board goal = spiral({2, 5});
  build_database(path, {.goals = {goal}});
  sqlite::Connection(path, sqlite::Locking::usual).execute("PRAGMA journal_mode = wal");
  std::optional<Oracle> oracle = Tablebase({.database = path}).oracle(goal);
  const pid_t child = fork();
  if (child == 0) {
    const int distance = oracle->distance(goal.after(Move::up)).value_or(0);
    oracle.reset();
    _exit(distance);
  }
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_EQ(WEXITSTATUS(status), 1);
  EXPECT_TRUE(is_locked_for_others(path));
  EXPECT_EQ(oracle->distance(goal), 0);
}

TEST_F(Store, AMissingFileIsNamedAsSuch) {
  EXPECT_THAT([&] { Oracle::open(path, spiral()); },
              testing::Throws<DatabaseError>(
                  testing::Property(&DatabaseError::code, ErrorCode::database_missing)));
}

}  // namespace
}  // namespace tilebase::test
